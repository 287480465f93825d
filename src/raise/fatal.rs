//! Printing a fatal error and ending the job, once, however many threads fail.

use std::cell::Cell;
use std::fmt::Write as _;
use std::io::{self, Write as _};
use std::panic::{AssertUnwindSafe, catch_unwind};

use parking_lot::ReentrantMutex;

use super::handler::Raised;
use crate::class::Class;
use crate::error::{Line, exit_status};
use crate::memory;
use crate::registry::{Buffer, Ending, Registry};

/// Held until the process is gone. The flag says that its holder is ending the job already.
static ENDING: ReentrantMutex<Cell<bool>> = ReentrantMutex::new(Cell::new(false));

#[allow(unsafe_code)]
unsafe extern "C" {
    safe fn _exit(status: std::ffi::c_int) -> !;
}

/// Clears the flag if the runtime's own function unwinds.
struct Reset<'a>(&'a Cell<bool>);

impl Drop for Reset<'_> {
    fn drop(&mut self) {
        self.0.set(false);
    }
}

pub(super) fn end(registry: &Registry, raised: Raised<'_>, object: Option<usize>) -> ! {
    let ending = ENDING.lock();
    let _ = catch_unwind(AssertUnwindSafe(|| print(registry, raised)));
    let class = registry.class_of(raised.code).filter(|&class| class != Class::Success);
    let exit_status =
        exit_status(class.map_or(raised.code, |class| registry.abi().number_or_other(class)));
    if ending.replace(true) {
        // Ending the job, or an exit handler, made a call that failed. `exit` may not run twice.
        _exit(exit_status.into());
    }
    let _reset = Reset(&ending);
    match registry.end_job {
        Some(end_job) => end_job(Ending { object, code: raised.code, exit_status }),
        None => std::process::exit(exit_status.into()),
    }
}

/// One write, so that the lines of several ranks do not mix.
fn print(registry: &Registry, raised: Raised<'_>) {
    let rank = raised.error.rank().or_else(|| registry.rank?());
    let line = Line { rank, call: Some(raised.call), ..Line::new(raised.error, true) };
    let (whole, mut start) = (memory::string(format_args!("{line}\n")), Buffer::new());
    if whole.is_none() {
        let _ = writeln!(start, "{line}");
    }
    // There is nowhere to report that standard error is closed.
    let _ = io::stderr().write_all(whole.as_deref().unwrap_or(start.text()).as_bytes());
}
