//! Finds the lines that hold a trigger, and the formats that match them.

use std::ops::Range;

use aho_corasick::{AhoCorasick, MatchKind};
use once_cell::sync::{Lazy, OnceCell};
use regex::bytes::{CaptureLocations, Regex, RegexBuilder};

use super::formats::FORMATS;
use super::verdict::Words;
use crate::cli::output::grouped;

/// How far from its place a label is looked for.
const REACH: usize = 400;

#[derive(Clone, Copy, strum::EnumCount, strum::VariantNames)]
#[strum(serialize_all = "snake_case")]
enum Group {
    Code,
    Label,
    Text,
    LabelEnd,
    Call,
    Rank,
    OrRank,
}

const GROUPS: usize = <Group as strum::EnumCount>::COUNT;

/// Compiles one of this program's own patterns, for bytes. Each thread has a cache for each
/// pattern, so the caches are kept small.
pub(super) fn compile(pattern: &str) -> Regex {
    RegexBuilder::new(pattern)
        .unicode(false)
        .dfa_size_limit(1 << 18)
        .build()
        .expect("the tests compile every pattern")
}

pub(super) fn number<T: std::str::FromStr>(digits: &[u8]) -> Option<T> {
    str::from_utf8(digits).ok()?.parse().ok()
}

/// One format's match in a line.
#[derive(Clone)]
pub(super) struct Match {
    pub(super) span: Range<usize>,
    groups: [Option<(usize, usize)>; GROUPS],
}

impl Match {
    fn group<'a>(&self, group: Group, line: &'a [u8]) -> Option<&'a [u8]> {
        self.groups[group as usize].map(|(start, end)| &line[start..end])
    }

    pub(super) fn code(&self, line: &[u8]) -> Option<i32> {
        number(self.group(Group::Code, line)?)
    }

    pub(super) fn rank(&self, line: &[u8]) -> Option<u32> {
        number(self.group(Group::Rank, line).or(self.group(Group::OrRank, line))?)
    }

    /// The call, with MPICH's inner names for an MPI function changed to the outer one.
    pub(super) fn call(&self, line: &[u8]) -> Option<String> {
        let call = self.group(Group::Call, line)?;
        let call = str::from_utf8(&call[..call.len().min(80)]).ok()?;
        let inner = call.strip_prefix("internal_").or(call.strip_prefix("PMPI_"));
        Some(inner.map_or_else(|| call.to_owned(), |name| ["MPI_", name].concat()))
    }

    pub(super) fn words<'a>(&self, line: &'a [u8]) -> Words<'a> {
        let after = |group: Group| {
            self.groups[group as usize].map(|(at, _)| &line[at..line.len().min(at + REACH)])
        };
        let words =
            after(Group::Label).map(Words::AtStart).or(after(Group::Text).map(Words::Within));
        let before = self.groups[Group::LabelEnd as usize]
            .map(|(at, _)| &line[at.saturating_sub(REACH / 4)..at]);
        words.or(before.map(Words::AtEnd)).unwrap_or(Words::None)
    }
}

/// The searcher for all triggers, and each trigger's rows.
static TRIGGERS: Lazy<(AhoCorasick, Vec<Vec<usize>>)> = Lazy::new(|| {
    let pairs = FORMATS
        .iter()
        .enumerate()
        .flat_map(|(row, format)| format.triggers.iter().map(move |&trigger| (trigger, row)));
    let groups = grouped(pairs, |&(trigger, _)| trigger);
    let mut builder = AhoCorasick::builder();
    let searcher =
        builder.match_kind(MatchKind::LeftmostFirst).build(groups.iter().map(|group| group[0].0));
    let rows = groups.iter().map(|group| group.iter().map(|&(_, row)| row).collect());
    (searcher.expect("a few short patterns"), rows.collect())
});

/// Where the first trigger starts, and the rows that have it.
pub(super) fn first_trigger(text: &[u8]) -> Option<(usize, &'static [usize])> {
    TRIGGERS.0.find(text).map(|found| (found.start(), &*TRIGGERS.1[found.pattern()]))
}

/// By row. Most logs need few of them, so each is compiled on first use.
static REGEXES: [OnceCell<Regex>; FORMATS.len()] = [const { OnceCell::new() }; FORMATS.len()];

struct Pattern {
    regex: Regex,
    locations: CaptureLocations,
    groups: [Option<usize>; GROUPS],
    /// The line that was last searched, and the match ahead in it. With this, a long line with
    /// many triggers is still searched only once.
    ahead: (u64, Option<Match>),
}

impl Pattern {
    fn new(row: usize) -> Pattern {
        let regex = REGEXES[row].get_or_init(|| compile(FORMATS[row].pattern)).clone();
        let names = <Group as strum::VariantNames>::VARIANTS;
        let groups = std::array::from_fn(|group| {
            regex.capture_names().position(|name| name == Some(names[group]))
        });
        Pattern { groups, locations: regex.capture_locations(), regex, ahead: (0, None) }
    }

    fn search(&mut self, line: &[u8], at: usize) -> Option<Match> {
        let span = self.regex.captures_read_at(&mut self.locations, line, at)?.range();
        Some(Match { span, groups: self.groups.map(|group| self.locations.get(group?)) })
    }
}

/// One thread's copies of the patterns.
pub(super) struct Matcher {
    patterns: Vec<Option<Pattern>>,
    line: u64,
}

impl Matcher {
    pub(super) fn new() -> Matcher {
        Matcher { patterns: FORMATS.iter().map(|_| None).collect(), line: 0 }
    }

    pub(super) fn next_line(&mut self) {
        self.line += 1;
    }

    /// The row's match that starts at `from` or later and holds the byte at `trigger`. Within a
    /// line, neither may go back from call to call.
    pub(super) fn around(
        &mut self,
        row: usize,
        line: &[u8],
        from: usize,
        trigger: usize,
    ) -> Option<Match> {
        let pattern = self.patterns[row].get_or_insert_with(|| Pattern::new(row));
        if pattern.ahead.0 != self.line {
            pattern.ahead = (self.line, pattern.search(line, from));
        }
        loop {
            let span = pattern.ahead.1.as_ref()?.span.clone();
            pattern.ahead.1 = match span {
                _ if span.start < from => pattern.search(line, from),
                _ if span.end <= trigger => pattern.search(line, span.end),
                _ => return pattern.ahead.1.clone().filter(|_| span.start <= trigger),
            };
        }
    }
}
