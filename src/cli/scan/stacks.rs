//! Follows MPICH's error stacks to their last line, through other ranks' output.

use once_cell::sync::Lazy;
use regex::bytes::Regex;

use super::matcher::compile;
use super::prefix;

/// `function(line)....:`, with dots up to the stack's widest function.
static FRAME: Lazy<Regex> = Lazy::new(|| compile(r"(?:\(unknown\)\(\)|\w+\(\d+\))\.*:"));

/// How many foreign lines may come between two frames, with and without ranks in the prefix.
const PATIENCE: [u32; 2] = [4, 20_000];

struct Stack {
    /// The caller's name for it.
    id: usize,
    /// The rank in its lines' prefix.
    rank: Option<u32>,
    frame_width: Option<usize>,
    patience: u32,
}

#[derive(Default)]
pub(super) struct Stacks(Vec<Stack>);

impl Stacks {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    /// A message that may have a stack ends its writer's last one. With an `id`, it is followed.
    pub(super) fn begin(&mut self, prefix: &[u8], id: Option<usize>) {
        if self.0.is_empty() && id.is_none() {
            return;
        }
        let rank = prefix::launcher_rank(prefix);
        self.0.retain(|stack| stack.rank != rank);
        if let Some(id) = id.filter(|&id| self.0.iter().all(|stack| stack.id != id)) {
            self.0.push(Stack {
                id,
                rank,
                frame_width: None,
                patience: PATIENCE[usize::from(rank.is_some())],
            });
        }
    }

    /// If the line is a frame with text, gives its stack's id and that text.
    pub(super) fn follow<'a>(&mut self, line: &'a [u8]) -> Option<(usize, &'a [u8])> {
        self.0.retain_mut(|stack| {
            stack.patience -= 1;
            stack.patience > 0
        });
        let frame = FRAME.find(line)?;
        let rank = prefix::launcher_rank(&line[..frame.start()]);
        let stack = self.0.iter_mut().find(|stack| stack.rank == rank)?;
        // A program's own `solve(12): …` has the form of a frame too.
        let is_mpichs = ["MPI", "PMPI", "internal_", "ADIO", "(unknown)"]
            .iter()
            .any(|start| frame.as_bytes().starts_with(start.as_bytes()));
        if !is_mpichs
            && !frame.as_bytes().ends_with(b".:")
            && stack.frame_width.is_some_and(|width| width != frame.len())
        {
            return None;
        }
        stack.frame_width.get_or_insert(frame.len());
        stack.patience = PATIENCE[usize::from(rank.is_some())];
        Some((stack.id, line[frame.end()..].trim_ascii())).filter(|(_, text)| !text.is_empty())
    }
}
