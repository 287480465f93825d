//! Hands lines to the sink in order, without holding a lock while it runs.
//!
//! Whoever finds no sender at work becomes the sender. Others leave their lines and go on, so
//! nobody waits for a sink, not even the sink itself.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread::{self, ThreadId};

use parking_lot::{Mutex, MutexGuard};

use super::{Line, Sink};

#[derive(Default)]
pub(super) struct Outbox(Mutex<State>);

#[derive(Default)]
struct State {
    lines: VecDeque<Line>,
    sender: Option<ThreadId>,
}

impl Outbox {
    pub(super) fn post(&self, line: Line) {
        self.0.lock().lines.push_back(line);
    }

    pub(super) fn is_sending(&self) -> bool {
        self.0.lock().sender.is_some()
    }

    pub(super) fn is_sending_on_this_thread(&self) -> bool {
        self.0.lock().sender == Some(thread::current().id())
    }

    /// `lost` gets each line that the sink did not take.
    pub(super) fn send(&self, sink: &Sink, lost: impl Fn(&Line)) {
        let mut state = self.0.lock();
        if state.sender.is_some() {
            return;
        }
        state.sender = Some(thread::current().id());
        while let Some(line) = state.lines.pop_front() {
            MutexGuard::unlocked(&mut state, || {
                if !matches!(catch_unwind(AssertUnwindSafe(|| sink(&line))), Ok(Ok(()))) {
                    lost(&line);
                }
            });
        }
        state.sender = None;
    }
}
