//! From the pieces of a log to findings.

use std::io;
use std::ops::Range;

use memchr::{memchr_iter, memchr2, memrchr2};
use rustc_hash::FxHashMap;

use super::chunks::Chunk;
use super::format::Reads;
use super::formats::FORMATS;
use super::matcher::{Match, Matcher};
use super::prefix;
use super::stacks::Stacks;
use super::verdict::{Verdict, weigh};
use crate::cli::source::Source;
use crate::text::Escaped;

/// A match that starts within this many bytes after an error is taken to be a part of it.
const MESSAGE: usize = 512;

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

pub(super) struct Scanner {
    from: Option<Source>,
    matcher: Matcher,
    matches: Vec<Match>,
    contexts: FxHashMap<u64, Context>,
    stacks: Stacks,
}

impl Scanner {
    pub(super) fn new(from: Option<Source>) -> Scanner {
        Scanner {
            from,
            matcher: Matcher::new(),
            matches: Vec::new(),
            contexts: FxHashMap::default(),
            stacks: Stacks::default(),
        }
    }

    /// Forgets the unfinished messages of the last log.
    pub(super) fn next_log(&mut self) {
        self.contexts.clear();
        self.stacks.clear();
    }

    pub(super) fn chunk(&mut self, chunk: &Chunk, sink: &mut dyn Sink) -> io::Result<()> {
        let text = chunk.text();
        let (mut at, mut counted, mut number) = (0, 0, chunk.first_line);
        while at < text.len() {
            // A stack's lines have no trigger, so while one is followed no line is skipped.
            if self.stacks.is_empty() {
                let Some(trigger) = self.matcher.first_trigger(&text[at..]) else { break };
                at += memrchr2(b'\n', b'\r', &text[at..at + trigger]).map_or(0, |end| end + 1);
            }
            // A lone CR starts a new line on the screen, but is not counted as one.
            let end = memchr2(b'\n', b'\r', &text[at..]).map_or(text.len(), |len| at + len);
            number += memchr_iter(b'\n', &text[counted..at]).count() as u64;
            counted = at;
            if end > at {
                let own = chunk.own.start.saturating_sub(at)..chunk.own.end.saturating_sub(at);
                self.line(&text[at..end], number, own, sink)?;
            }
            at = end + 1;
        }
        Ok(())
    }

    fn line(
        &mut self,
        line: &[u8],
        number: u64,
        own: Range<usize>,
        sink: &mut dyn Sink,
    ) -> io::Result<()> {
        let mut matches = std::mem::take(&mut self.matches);
        self.matcher.matches(line, &mut matches);
        let mut last: Option<(&Match, Verdict)> = None;
        let mut begins_stack = false;
        for found in &matches {
            let (format, start) = (&FORMATS[found.row], found.span.start);
            let last_end = last.as_ref().map_or(0, |(last, _)| last.span.end);
            let is_part = last.as_ref().filter(|_| !format.opens && start < last_end + MESSAGE);
            if start < last_end || is_part.is_some_and(|(last, _)| last.row != found.row) {
                continue;
            }
            let (prefix, groups) = (&line[last_end..start], self.matcher.groups(found, line));
            if let Reads::Context = format.reads {
                self.note_context(prefix, groups.call(line), groups.rank(line), number);
                continue;
            }
            let Some(verdict) = weigh(format, groups.code(line), groups.words(line), self.from)
            else {
                continue;
            };
            if own.contains(&start) && is_part.is_none_or(|(_, last)| *last != verdict) {
                let context = if format.continues {
                    self.take_context(prefix, number)
                } else {
                    Context::default()
                };
                // Some patterns take in the byte before their first word, which may end the prefix.
                let prefix = &line[last_end..start + 1];
                let wanted = sink.finding(Finding {
                    verdict: verdict.clone(),
                    format: format.name,
                    line: number,
                    rank: groups.rank(line).or(context.rank).or_else(|| prefix::rank(prefix)),
                    call: groups.call(line).or(context.call),
                    text: &line[start.saturating_sub(EXCERPT / 2).max(last_end)..],
                })?;
                if format.stacks {
                    let has_stack = || {
                        memchr::memmem::find(
                            &line[start..line.len().min(start + MESSAGE)],
                            b"error stack:",
                        )
                        .is_some()
                    };
                    self.stacks.begin(prefix, wanted.filter(|_| has_stack()));
                    begins_stack = true;
                }
            }
            last = Some((found, verdict));
        }
        self.matches = matches;
        if !begins_stack
            && !self.stacks.is_empty()
            && let Some((id, text)) = self.stacks.follow(line)
        {
            sink.frame(id, text);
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
