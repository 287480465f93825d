//! The default output: the first error, and each distinct failure once.

use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::ranks::Ranks;
use super::scanner::{Finding, Sink, excerpt};
use super::verdict::Verdict;
use crate::cli::output::{HEADING, NAME, Output, PLACE};
use crate::cli::source::Source;

/// These two bound the memory. What is past them is folded.
const MAX_FAILURES: usize = 1000;
const MAX_RANGES: usize = 1 << 18;

/// A failure's stack is looked for after this many of its errors.
const STACK_TRIES: u64 = 100;

/// What makes errors one failure, beside their call. Raw codes differ from rank to rank.
#[derive(PartialEq, Eq, Hash)]
enum Kind {
    Name(&'static str),
    Open(Vec<&'static str>),
    Unknown(Source),
    App(Option<i32>),
}

struct Failure {
    verdict: Verdict,
    call: Option<String>,
    /// Its first error's file and line.
    place: String,
    text: String,
    count: u64,
    ranks: Ranks,
    stack_end: Option<String>,
}

pub(super) struct Summary {
    /// The log that is being scanned.
    pub(super) file: String,
    failures: Vec<Failure>,
    ids: FxHashMap<(Kind, Option<String>), usize>,
    spare_ranges: usize,
    folded: u64,
}

impl Sink for Summary {
    fn finding(&mut self, finding: Finding<'_>) -> io::Result<Option<usize>> {
        let Finding { verdict, call, line, rank, text, .. } = finding;
        let kind = match &verdict {
            Verdict::Known(reading) => Kind::Name(reading.meaning.name()),
            Verdict::Open(readings) => {
                Kind::Open(readings.iter().map(|reading| reading.meaning.name()).collect())
            }
            Verdict::Unknown(source, _) => Kind::Unknown(*source),
            Verdict::App(code) => Kind::App(*code),
        };
        let key = (kind, call);
        let id = self.ids.get(&key).copied().unwrap_or(self.failures.len());
        if id == MAX_FAILURES {
            self.folded += 1;
            return Ok(None);
        }
        if id == self.failures.len() {
            let (call, place, text) =
                (key.1.clone(), format!("{}:{line}", self.file), excerpt(text));
            self.failures.push(Failure {
                verdict,
                call,
                place,
                text,
                count: 0,
                ranks: Ranks::default(),
                stack_end: None,
            });
            self.ids.insert(key, id);
        }
        let failure = &mut self.failures[id];
        failure.count += 1;
        if let Some(rank) = rank {
            failure.ranks.insert(rank, &mut self.spare_ranges);
        }
        Ok((failure.stack_end.is_none() && failure.count <= STACK_TRIES).then_some(id))
    }

    fn frame(&mut self, id: usize, text: &[u8]) {
        self.failures[id].stack_end = Some(excerpt(text));
    }
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl Summary {
    pub(super) fn new() -> Summary {
        Summary {
            file: String::new(),
            failures: Vec::new(),
            ids: FxHashMap::default(),
            spare_ranges: MAX_RANGES,
            folded: 0,
        }
    }

    pub(super) fn errors(&self) -> u64 {
        self.folded + self.failures.iter().map(|failure| failure.count).sum::<u64>()
    }

    /// Prints nothing if there was no error. `settled` says that `--from` chose MPICH's build.
    pub(super) fn print(&self, settled: bool, output: &mut Output) -> io::Result<()> {
        let Some(first) = self.failures.first() else { return Ok(()) };
        let (heading, place) =
            (output.styled(HEADING, "First error"), output.styled(PLACE, &first.place));
        writeln!(output, "{heading}: {} at {place}\n  {}\n", first.title(), first.text)?;
        let failures = counted(self.failures.len() as u64, "distinct failure");
        writeln!(
            output,
            "{}",
            output.styled(HEADING, format!("{}, {failures}", counted(self.errors(), "error")))
        )?;
        for failure in &self.failures {
            let (title, place) =
                (output.styled(NAME, failure.title()), output.styled(PLACE, &failure.place));
            writeln!(
                output,
                "  {title}: {}{}, first at {place}",
                if failure.count == 1 { "once".into() } else { counted(failure.count, "time") },
                failure.ranks
            )?;
            let object = failure.verdict.object();
            writeln!(output, "      {}", object.message)?;
            output.detail(
                "line",
                matches!(failure.verdict, Verdict::Unknown(..)).then_some(&failure.text),
            )?;
            output.detail("stack ends", failure.stack_end.as_ref())?;
            output.detail("hint", object.hint)?;
        }
        if self.folded > 0 {
            let folded = counted(self.folded, "error");
            writeln!(
                output,
                "  {folded} of other failures folded, past the first {MAX_FAILURES}; --json lists every one"
            )?;
        }
        if !settled && self.failures.iter().any(|failure| failure.verdict.in_abi_build().is_some())
        {
            writeln!(
                output,
                "\nIf this is MPICH's standard-ABI build, whose numbers differ, pass --from mpich-abi."
            )?;
        }
        Ok(())
    }
}

impl Failure {
    fn title(&self) -> String {
        match (&self.verdict, &self.call) {
            (Verdict::App(Some(code)), _) => format!("the program's own MPI_Abort({code})"),
            (verdict, Some(call)) => format!("{} in {call}", verdict.object().name),
            (verdict, None) => verdict.object().name.into_owned(),
        }
    }
}
