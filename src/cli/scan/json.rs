//! `--json`: one object for each finding, as it is found.

use std::io;

use serde::Serialize;

use super::scanner::{Finding, Sink, excerpt};
use crate::cli::output::Output;
use crate::cli::reading::Object;

#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    object: Object,
    file: &'a str,
    line: u64,
    rank: Option<u32>,
    call: Option<String>,
    format: &'static str,
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    class_if_mpich_abi: Option<&'static str>,
}

pub(super) struct Json<'a> {
    pub(super) file: &'a str,
    /// `--from` chose MPICH's build.
    pub(super) settled: bool,
    pub(super) found: &'a mut bool,
    pub(super) output: &'a mut Output,
}

impl Sink for Json<'_> {
    fn finding(&mut self, finding: Finding<'_>) -> io::Result<Option<usize>> {
        let Finding { verdict, format, line, rank, call, text } = finding;
        let class_if_mpich_abi =
            verdict.in_abi_build().filter(|_| !self.settled).map(|class| class.name());
        let (object, file, text) = (verdict.object(), self.file, excerpt(text));
        *self.found = true;
        self.output
            .object(&Line { object, file, line, rank, call, format, text, class_if_mpich_abi })
            .map(|()| None)
    }
}
