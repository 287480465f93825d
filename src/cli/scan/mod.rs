//! `scan`: from a failed job's logs to what failed first.

mod chunks;
mod finder;
mod format;
mod formats;
mod json;
mod matcher;
mod pipeline;
mod prefix;
mod progress;
mod ranks;
mod scanner;
mod stacks;
mod summary;
mod verdict;

use std::fs::{File, Metadata};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use super::Outcome;
use super::output::{Output, complain};
use super::source::Source;
use crate::text::Escaped;
use chunks::Chunk;
use finder::{Finder, Hit};
use json::Json;
use pipeline::{Failure, Take};
use progress::Progress;
use scanner::Scanner;
use summary::Summary;

/// A log of up to this many bytes is searched on one thread.
const SMALL: u64 = 1 << 20;

pub(super) fn run(
    files: &[PathBuf],
    from: Option<Source>,
    output: &mut Output,
) -> io::Result<Outcome> {
    if files.is_empty() && io::stdin().is_terminal() {
        complain("reading standard input; paste the log, then press Ctrl-D");
    }
    let settled = matches!(from, Some(Source::Mpich | Source::MpichAbi));
    let (mut finder, mut summary, mut progress) =
        (Finder::new(from), Summary::new(), Progress::new(output.json));
    let (mut found, mut trouble) = (false, false);
    for path in files.iter().map(PathBuf::as_path).chain(files.is_empty().then_some(Path::new("-")))
    {
        let file = Escaped(path.display()).to_string();
        summary.file.clone_from(&file);
        let mut scanner = Scanner::default();
        let result = search(path, &mut finder, |chunk, hits, size| {
            progress.update(chunk.position, size);
            if !output.json {
                return scanner.chunk(chunk, hits, &mut summary);
            }
            scanner.chunk(
                chunk,
                hits,
                &mut Json { file: &file, settled, found: &mut found, output },
            )?;
            output.flush()
        });
        match result {
            Ok(()) => {}
            Err(Failure::Write(error)) => return Err(error),
            Err(Failure::Read(error)) => {
                progress.wipe();
                complain(format_args!("cannot scan {}: {error}", path.display()));
                trouble = true;
            }
        }
    }
    drop(progress);
    summary.print(settled, output)?;
    Ok(match (trouble, found || summary.errors() > 0) {
        (true, _) => Outcome::Trouble,
        (_, true) => Outcome::Found,
        _ if output.json => Outcome::Nothing,
        _ => {
            writeln!(output, "No error codes found. A crash, a signal or a time limit leaves none.")
                .map(|()| Outcome::Nothing)?
        }
    })
}

/// Hands `take` each piece of the log with its hits, and the log's size if it has one.
fn search(
    path: &Path,
    finder: &mut Finder,
    mut take: impl FnMut(&Chunk, Vec<Hit>, Option<u64>) -> io::Result<()>,
) -> Result<(), Failure> {
    if path == Path::new("-") {
        return pipeline::in_parallel(io::stdin(), finder.from, &mut |chunk, hits| {
            take(chunk, hits, None)
        });
    }
    let file = File::open(path).map_err(Failure::Read)?;
    let size = file.metadata().ok().filter(Metadata::is_file).map(|metadata| metadata.len());
    let take: Take<'_> = &mut |chunk, hits| take(chunk, hits, size);
    match size {
        Some(..=SMALL) => pipeline::in_turn(file, finder, take),
        _ => pipeline::in_parallel(file, finder.from, take),
    }
}

/// A function that counts the errors of a log in memory, for the fuzzer.
pub fn error_counter() -> impl FnMut(&[u8]) -> Option<u64> {
    let mut finder = Finder::new(None);
    move |log| {
        let (mut scanner, mut summary) = (Scanner::default(), Summary::new());
        pipeline::in_turn(log, &mut finder, &mut |chunk, hits| {
            scanner.chunk(chunk, hits, &mut summary)
        })
        .ok()?;
        Some(summary.errors())
    }
}
