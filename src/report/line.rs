//! What a reporter prints.

use std::fmt;

use super::Reporter;

/// What a [`Line`] is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LineKind {
    /// The first occurrence of a failure.
    Report,
    /// How many errors were held back.
    Summary,
    /// The one line that says that no more failures will be printed.
    Cap,
}

/// One line of a reporter's output. It prints without a line end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    kind: LineKind,
    text: String,
    count: u64,
    /// The failure whose count this line took.
    place: Option<usize>,
}

impl Line {
    /// What the line is for.
    pub fn kind(&self) -> LineKind {
        self.kind
    }

    /// How many of the reported errors this line accounts for.
    pub fn count(&self) -> u64 {
        self.count
    }

    pub(super) fn place(&self) -> Option<usize> {
        self.place
    }

    pub(super) fn report(text: String, place: usize) -> Line {
        Line { kind: LineKind::Report, text, count: 1, place: Some(place) }
    }

    pub(super) fn repeats(title: &str, count: u64, place: usize) -> Line {
        Line {
            kind: LineKind::Summary,
            text: format!("{title}: {count} more"),
            count,
            place: Some(place),
        }
    }

    pub(super) fn unprinted(count: u64) -> Line {
        let text = format!("failures that were not printed: {count} more");
        Line { kind: LineKind::Summary, text, count, place: None }
    }

    pub(super) fn cap(printed: u64, max_reports: u64, setting: &str) -> Line {
        let reason = if printed == max_reports {
            format!("to see more, raise {setting} or set it to inf")
        } else {
            format!("a reporter tells at most {} apart", Reporter::MAX_FAILURES)
        };
        let text = format!(
            "the limit of {printed} reports is reached, so further failures are only counted; {reason}"
        );
        Line { kind: LineKind::Cap, text, count: 0, place: None }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}
