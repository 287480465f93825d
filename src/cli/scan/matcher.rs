//! Finds the lines that hold a trigger, and the formats that match them.

use std::ops::Range;

use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};
use regex::bytes::{CaptureLocations, Regex, RegexBuilder};

use super::format::Format;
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

/// Compiles one of this program's own patterns, for bytes.
pub(super) fn compile(pattern: &str) -> Regex {
    RegexBuilder::new(pattern).unicode(false).build().expect("the tests compile every pattern")
}

pub(super) fn number<T: std::str::FromStr>(digits: &[u8]) -> Option<T> {
    str::from_utf8(digits).ok()?.parse().ok()
}

struct Pattern {
    regex: Regex,
    locations: CaptureLocations,
    groups: [Option<usize>; GROUPS],
}

/// Where a format matches in a line.
pub(super) struct Match {
    pub(super) row: usize,
    pub(super) span: Range<usize>,
}

/// Where the groups of a match are.
pub(super) struct Groups([Option<(usize, usize)>; GROUPS]);

impl Groups {
    fn group<'a>(&self, group: Group, line: &'a [u8]) -> Option<&'a [u8]> {
        self.0[group as usize].map(|(start, end)| &line[start..end])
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
            self.0[group as usize].map(|(at, _)| &line[at..line.len().min(at + REACH)])
        };
        let words =
            after(Group::Label).map(Words::AtStart).or(after(Group::Text).map(Words::Within));
        let before =
            self.0[Group::LabelEnd as usize].map(|(at, _)| &line[at.saturating_sub(REACH / 4)..at]);
        words.or(before.map(Words::AtEnd)).unwrap_or(Words::None)
    }
}

pub(super) struct Matcher {
    triggers: AhoCorasick,
    /// For each trigger, a bit for each row that has it.
    rows: Vec<u64>,
    /// By row. Most logs need few of them, so each is compiled on first use.
    patterns: Vec<Option<Pattern>>,
}

const _: () = assert!(FORMATS.len() <= u64::BITS as usize);

impl Matcher {
    pub(super) fn new() -> Matcher {
        let pairs = FORMATS
            .iter()
            .enumerate()
            .flat_map(|(row, format)| format.triggers.iter().map(move |&trigger| (trigger, row)));
        let groups = grouped(pairs, |&(trigger, _)| trigger);
        let mut builder = AhoCorasick::builder();
        builder.match_kind(MatchKind::LeftmostFirst).kind(Some(AhoCorasickKind::DFA));
        Matcher {
            triggers: builder
                .build(groups.iter().map(|group| group[0].0))
                .expect("a few short patterns"),
            rows: groups
                .iter()
                .map(|group| group.iter().fold(0, |rows, (_, row)| rows | 1 << row))
                .collect(),
            patterns: FORMATS.iter().map(|_| None).collect(),
        }
    }

    /// Where the first trigger starts.
    pub(super) fn first_trigger(&self, text: &[u8]) -> Option<usize> {
        self.triggers.find(text).map(|found| found.start())
    }

    /// Replaces `matches` with those in the line, from left to right.
    pub(super) fn matches(&mut self, line: &[u8], matches: &mut Vec<Match>) {
        let (mut rows, mut at) = (0, 0);
        // Triggers may overlap, so each search starts just after the last one's first byte.
        while let Some(found) = self.triggers.find(&line[at..]) {
            rows |= self.rows[found.pattern()];
            at += found.start() + 1;
        }
        matches.clear();
        while rows != 0 {
            let row = rows.trailing_zeros() as usize;
            rows &= rows - 1;
            let pattern = self.patterns[row].get_or_insert_with(|| Pattern::new(&FORMATS[row]));
            matches.extend(
                pattern.regex.find_iter(line).map(|found| Match { row, span: found.range() }),
            );
        }
        matches.sort_by_key(|found| (found.span.start, found.row));
    }

    /// Finding the groups takes several times longer than finding the match, and most matches
    /// turn out to be parts of another.
    pub(super) fn groups(&mut self, found: &Match, line: &[u8]) -> Groups {
        let Some(Pattern { regex, locations, groups }) = &mut self.patterns[found.row] else {
            return Groups([None; GROUPS]);
        };
        regex.captures_read_at(locations, line, found.span.start);
        Groups(groups.map(|group| locations.get(group?)))
    }
}

impl Pattern {
    fn new(format: &Format) -> Pattern {
        let regex = compile(format.pattern);
        let position = |group: usize| {
            regex
                .capture_names()
                .position(|name| name == Some(<Group as strum::VariantNames>::VARIANTS[group]))
        };
        Pattern {
            groups: std::array::from_fn(position),
            locations: regex.capture_locations(),
            regex,
        }
    }
}
