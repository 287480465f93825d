//! Finds the errors in one piece of a log. It keeps nothing between pieces, so threads can share
//! the work.

use std::ops::Range;

use memchr::{memchr_iter, memchr2, memmem, memrchr2};

use super::chunks::Chunk;
use super::format::{Format, Reads};
use super::formats::FORMATS;
use super::matcher::{Matcher, first_trigger};
use super::prefix;
use super::verdict::{Verdict, weigh};
use crate::cli::source::Source;

/// A match that starts within this many bytes after an error is taken to be a part of it.
const MESSAGE: usize = 512;

/// A match that counts. Its ranges are in the piece's text.
pub(super) struct Hit {
    pub(super) format: &'static Format,
    /// `None` for a [`Reads::Context`].
    pub(super) verdict: Option<Verdict>,
    pub(super) call: Option<String>,
    /// The rank that the message names, and that in its prefix.
    pub(super) ranks: (Option<u32>, Option<u32>),
    /// From the line's start, or the last error on it, to the match.
    pub(super) prefix: Range<usize>,
    pub(super) line_end: usize,
    pub(super) line: u64,
    pub(super) has_stack: bool,
}

/// Goes forwards through a text from line to line, and counts the lines.
pub(super) struct Lines<'a> {
    text: &'a [u8],
    /// Where the lines that are left start.
    at: usize,
    counted: usize,
    number: u64,
}

impl<'a> Lines<'a> {
    pub(super) fn new(text: &'a [u8], at: usize, number: u64) -> Lines<'a> {
        Lines { text, at, counted: at, number }
    }

    /// The next line in which `find` finds something, and its number. A lone CR starts a new
    /// line, as it does on the screen, but is not counted.
    pub(super) fn next(
        &mut self,
        find: impl FnOnce(&[u8]) -> Option<usize>,
    ) -> Option<(Range<usize>, u64)> {
        let rest = self.text.get(self.at..)?;
        let found = find(rest)?;
        let start = self.at + memrchr2(b'\n', b'\r', &rest[..found]).map_or(0, |end| end + 1);
        let end =
            self.at + memchr2(b'\n', b'\r', &rest[found..]).map_or(rest.len(), |len| found + len);
        self.number += memchr_iter(b'\n', &self.text[self.counted..start]).count() as u64;
        (self.counted, self.at) = (start, end + 1);
        Some((start..end, self.number))
    }
}

pub(super) struct Finder {
    pub(super) from: Option<Source>,
    matcher: Matcher,
    stack_mark: memmem::Finder<'static>,
}

/// The last error that was found on a line.
struct Last {
    row: usize,
    end: usize,
    verdict: Verdict,
}

impl Finder {
    pub(super) fn new(from: Option<Source>) -> Finder {
        Finder { from, matcher: Matcher::new(), stack_mark: memmem::Finder::new("error stack:") }
    }

    pub(super) fn hits(&mut self, chunk: &Chunk) -> Vec<Hit> {
        let (mut lines, mut hits) = (Lines::new(chunk.text(), 0, chunk.first_line), Vec::new());
        while let Some((range, number)) = lines.next(|text| Some(first_trigger(text)?.0)) {
            self.line(chunk, range, number, &mut hits);
        }
        hits
    }

    /// Goes from trigger to trigger. At each, the first row that proves an error wins.
    fn line(&mut self, chunk: &Chunk, range: Range<usize>, number: u64, hits: &mut Vec<Hit>) {
        let line = &chunk.text()[range.clone()];
        let (mut at, mut last): (usize, Option<Last>) = (0, None);
        self.matcher.next_line();
        while let Some((skipped, rows)) = first_trigger(&line[at..]) {
            let (trigger, last_end) = (at + skipped, last.as_ref().map_or(0, |last| last.end));
            // Triggers may overlap.
            at = trigger + 1;
            for &row in rows {
                let format = &FORMATS[row];
                let part_of =
                    last.as_ref().filter(|_| !format.opens && trigger < last_end + MESSAGE);
                if part_of.is_some_and(|last| last.row != row) {
                    continue;
                }
                let Some(found) = self.matcher.around(row, line, last_end, trigger) else {
                    continue;
                };
                let verdict = weigh(format, found.code(line), found.words(line), self.from);
                if verdict.is_none() && !matches!(format.reads, Reads::Context) {
                    continue;
                }
                let is_repeat = part_of.is_some_and(|last| Some(&last.verdict) == verdict.as_ref());
                if !is_repeat && chunk.own.contains(&(range.start + trigger)) {
                    // A pattern may take in the byte before its first word, which ends the prefix.
                    let (start, rank) = (found.span.start, found.rank(line));
                    let message = &line[start..line.len().min(start + MESSAGE)];
                    hits.push(Hit {
                        format,
                        verdict: verdict.clone(),
                        call: found.call(line),
                        ranks: (rank, rank.or_else(|| prefix::rank(&line[last_end..=start]))),
                        prefix: range.start + last_end..range.start + start + 1,
                        line_end: range.end,
                        line: number,
                        has_stack: format.stacks && self.stack_mark.find(message).is_some(),
                    });
                }
                at = found.span.end;
                last = verdict.map(|verdict| Last { row, end: at, verdict }).or(last);
                break;
            }
        }
    }
}
