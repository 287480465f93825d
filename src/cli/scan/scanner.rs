//! Joins the hits in a log into findings: a message's earlier lines, and its stack's later ones.

use std::io;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::chunks::Chunk;
use super::finder::{Hit, Lines};
use super::prefix;
use super::stacks::Stacks;
use super::verdict::Verdict;
use crate::text::Escaped;

/// How many processes' unfinished messages are kept, and for how many lines.
const MAX_CONTEXTS: usize = 1 << 16;
const CONTEXT_LINES: u64 = 1 << 18;

/// How much of a line is shown.
const EXCERPT: usize = 400;

/// One error in a log.
pub(super) struct Finding<'a> {
    pub(super) verdict: Verdict,
    pub(super) format: &'static str,
    pub(super) line: u64,
    pub(super) rank: Option<u32>,
    pub(super) call: Option<String>,
    /// The line from a little before the match.
    pub(super) text: &'a [u8],
}

/// The start of a log's text, made safe to print.
pub(super) fn excerpt(text: &[u8]) -> String {
    let shown = String::from_utf8_lossy(&text[..text.len().min(EXCERPT)]);
    let shown = shown.trim_start_matches(['\u{feff}', char::REPLACEMENT_CHARACTER]).trim();
    format!("{}{}", Escaped(shown), if text.len() > EXCERPT { "…" } else { "" })
}

/// Takes what the scanner finds.
pub(super) trait Sink {
    /// Gives an id if it wants the finding's error stack.
    fn finding(&mut self, finding: Finding<'_>) -> io::Result<Option<usize>>;

    /// A line of the stack with this id. The last one counts.
    fn frame(&mut self, _id: usize, _text: &[u8]) {}
}

/// What a process's earlier lines said about the error that it is reporting.
#[derive(Default)]
struct Context {
    call: Option<String>,
    rank: Option<u32>,
    line: u64,
}

/// The unfinished messages of one log.
#[derive(Default)]
pub(super) struct Scanner {
    contexts: FxHashMap<u64, Context>,
    stacks: Stacks,
}

impl Scanner {
    pub(super) fn chunk(
        &mut self,
        chunk: &Chunk,
        hits: Vec<Hit>,
        sink: &mut dyn Sink,
    ) -> io::Result<()> {
        let text = chunk.text();
        let (mut at, mut line) = (0, chunk.first_line);
        for hit in hits {
            // A hit that begins no stack may be on a frame, as libfabric's errors are.
            let end = if hit.format.stacks { hit.prefix.start } else { hit.line_end };
            self.frames(text, at..end, line, sink);
            (at, line) = (hit.line_end, hit.line);
            self.hit(text, hit, sink)?;
        }
        self.frames(text, at..text.len(), line, sink);
        Ok(())
    }

    /// Gives the sink the frames in a range of the text, which starts on line `first`.
    fn frames(&mut self, text: &[u8], range: Range<usize>, first: u64, sink: &mut dyn Sink) {
        let (mut lines, mut line) = (Lines::new(&text[..range.end], range.start, first), first);
        while self.stacks.is_following(line)
            && let Some((frame, number)) = lines.next(Stacks::first_frame)
        {
            line = number;
            if let Some((id, text)) = self.stacks.follow(&text[frame], line) {
                sink.frame(id, text);
            }
        }
    }

    fn hit(&mut self, text: &[u8], hit: Hit, sink: &mut dyn Sink) -> io::Result<()> {
        let Hit { format, call, ranks: (rank, prefix_rank), line, .. } = hit;
        let prefix = &text[hit.prefix.clone()];
        let Some(verdict) = hit.verdict else {
            self.note_context(prefix, call, rank, line);
            return Ok(());
        };
        let context =
            if format.continues { self.take_context(prefix, line) } else { Context::default() };
        let (rank, call) = (rank.or(context.rank).or(prefix_rank), call.or(context.call));
        let text =
            &text[hit.prefix.end.saturating_sub(EXCERPT / 2).max(hit.prefix.start)..hit.line_end];
        let wanted =
            sink.finding(Finding { verdict, format: format.name, line, rank, call, text })?;
        if format.stacks {
            self.stacks.begin(prefix, line, wanted.filter(|_| hit.has_stack));
        }
        Ok(())
    }

    fn note_context(&mut self, prefix: &[u8], call: Option<String>, rank: Option<u32>, line: u64) {
        if self.contexts.len() == MAX_CONTEXTS {
            self.contexts.clear();
        }
        let context = self.contexts.entry(prefix::writer(prefix)).or_default();
        // The call comes first in its message, so it ends what an earlier one left.
        *context = Context { rank, call: call.or(context.call.take()), line };
    }

    fn take_context(&mut self, prefix: &[u8], line: u64) -> Context {
        let context =
            (!self.contexts.is_empty()).then(|| self.contexts.remove(&prefix::writer(prefix)));
        context.flatten().filter(|context| line - context.line <= CONTEXT_LINES).unwrap_or_default()
    }
}
