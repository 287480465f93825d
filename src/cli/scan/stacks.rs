//! Follows MPICH's error stacks to their last line, through other ranks' output.

use memchr::memchr_iter;
use once_cell::sync::Lazy;
use regex::bytes::Regex;
use rustc_hash::FxHashMap;

use super::matcher::compile;
use super::prefix;

/// `function(line)....:`, with dots up to the stack's widest function.
static FRAME: Lazy<Regex> = Lazy::new(|| compile(r"(?:\(unknown\)\(\)|\w+\(\d+\))\.*:"));

struct Stack {
    /// The caller's name for it.
    id: usize,
    frame_width: Option<usize>,
    /// The last line that its next frame may be on.
    deadline: u64,
}

/// With ranks in the prefix, every other rank's output may come between two frames.
fn deadline(rank: Option<u32>, line: u64) -> u64 {
    line + if rank.is_some() { 20_000 } else { 4 }
}

#[derive(Default)]
pub(super) struct Stacks {
    /// By the rank in their lines' prefix. There is at most one for each id.
    open: FxHashMap<Option<u32>, Stack>,
    latest_deadline: u64,
}

impl Stacks {
    /// Whether a frame on this line or a later one could belong to a stack.
    pub(super) fn is_following(&self, line: u64) -> bool {
        line <= self.latest_deadline && !self.open.is_empty()
    }

    /// Where the text first looks like a frame.
    pub(super) fn first_frame(text: &[u8]) -> Option<usize> {
        memchr_iter(b')', text)
            .find(|&at| text[at + 1..].iter().find(|&&byte| byte != b'.') == Some(&b':'))
    }

    /// A message that may have a stack ends its writer's last one. With an `id`, it is followed.
    pub(super) fn begin(&mut self, prefix: &[u8], line: u64, id: Option<usize>) {
        if id.is_none() && !self.is_following(line) {
            return;
        }
        let rank = prefix::launcher_rank(prefix);
        self.open.remove(&rank);
        let Some(id) = id else { return };
        self.open.retain(|_, stack| line <= stack.deadline);
        if self.open.values().all(|stack| stack.id != id) {
            self.open.insert(rank, Stack { id, frame_width: None, deadline: deadline(rank, line) });
            self.latest_deadline = self.latest_deadline.max(deadline(rank, line));
        }
    }

    /// If the text is a frame that says something, gives its stack's id and what it says.
    pub(super) fn follow<'a>(&mut self, text: &'a [u8], line: u64) -> Option<(usize, &'a [u8])> {
        let frame = self.is_following(line).then(|| FRAME.find(text))??;
        let rank = prefix::launcher_rank(&text[..frame.start()]);
        let stack = self.open.get_mut(&rank).filter(|stack| line <= stack.deadline)?;
        // A program's own `solve(12): …` has the form of a frame too.
        let starts = ["MPI", "PMPI", "internal_", "ADIO", "(unknown)"];
        let is_mpichs = frame.as_bytes().ends_with(b".:")
            || starts.iter().any(|start| frame.as_bytes().starts_with(start.as_bytes()));
        if *stack.frame_width.get_or_insert(frame.len()) != frame.len() && !is_mpichs {
            return None;
        }
        stack.deadline = deadline(rank, line);
        self.latest_deadline = self.latest_deadline.max(stack.deadline);
        Some((stack.id, text[frame.end()..].trim_ascii())).filter(|(_, text)| !text.is_empty())
    }
}
