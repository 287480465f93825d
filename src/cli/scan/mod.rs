//! `scan`: from a failed job's logs to what failed first.

mod chunks;
mod format;
mod formats;
mod json;
mod matcher;
mod prefix;
mod progress;
mod ranks;
mod scanner;
mod stacks;
mod summary;
mod verdict;

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread;

use super::Outcome;
use super::output::{Output, complain};
use super::source::Source;
use crate::text::Escaped;
use chunks::{Chunk, Chunks};
use json::Json;
use progress::Progress;
use scanner::Scanner;
use summary::Summary;

/// How many pieces are under way between the reading thread and the scanning one.
const CHUNKS: usize = 4;

/// A log of up to this many bytes is read with no second thread.
const SMALL: u64 = 1 << 20;

enum Failure {
    Read(io::Error),
    Write(io::Error),
}

pub(super) fn run(
    files: &[PathBuf],
    from: Option<Source>,
    output: &mut Output,
) -> io::Result<Outcome> {
    if files.is_empty() && io::stdin().is_terminal() {
        complain("reading standard input; paste the log, then press Ctrl-D");
    }
    let settled = matches!(from, Some(Source::Mpich | Source::MpichAbi));
    let (mut scanner, mut summary, mut progress) =
        (Scanner::new(from), Summary::new(), Progress::new(output.json));
    let (mut found, mut trouble) = (false, false);
    for path in files.iter().map(PathBuf::as_path).chain(files.is_empty().then_some(Path::new("-")))
    {
        let file = Escaped(path.display()).to_string();
        summary.file.clone_from(&file);
        scanner.next_log();
        let result = each_chunk(path, |chunk, size| {
            progress.update(chunk.position, size);
            if !output.json {
                return scanner.chunk(chunk, &mut summary);
            }
            scanner.chunk(chunk, &mut Json { file: &file, settled, found: &mut found, output })?;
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
        _ => writeln!(output, "No errors found.").map(|()| Outcome::Nothing)?,
    })
}

/// Hands `scan` each piece of the log, and the log's size if it has one.
fn each_chunk(
    path: &Path,
    mut scan: impl FnMut(&Chunk, Option<u64>) -> io::Result<()>,
) -> Result<(), Failure> {
    let (log, size): (Box<dyn Read + Send>, Option<u64>) = if path == Path::new("-") {
        (Box::new(io::stdin()), None)
    } else {
        let file = File::open(path).map_err(Failure::Read)?;
        let size = file
            .metadata()
            .ok()
            .filter(|metadata| metadata.is_file())
            .map(|metadata| metadata.len());
        (Box::new(file), size)
    };
    let mut chunks = Chunks::new(log);
    if size.is_some_and(|size| size <= SMALL) {
        let mut chunk = Chunk::default();
        while chunks.next(&mut chunk).map_err(Failure::Read)? {
            scan(&chunk, size).map_err(Failure::Write)?;
        }
        return Ok(());
    }
    let ((send_full, full), (send_empty, empty)) = (mpsc::channel(), mpsc::channel());
    // Not joined after a failed write: it may be waiting on a pipe that stays open.
    let reader = thread::Builder::new().spawn(move || -> io::Result<()> {
        for mut chunk in std::iter::repeat_with(Chunk::default).take(CHUNKS).chain(empty) {
            if !chunks.next(&mut chunk)? || send_full.send(chunk).is_err() {
                break;
            }
        }
        Ok(())
    });
    let reader = reader.map_err(Failure::Read)?;
    for chunk in full {
        scan(&chunk, size).map_err(Failure::Write)?;
        // The reader is gone once the log has ended.
        let _ = send_empty.send(chunk);
    }
    reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).map_err(Failure::Read)
}

/// How many errors a log in memory has. The fuzzer calls this.
///
/// # Errors
/// If the log is compressed.
pub fn count_errors(log: &[u8]) -> io::Result<u64> {
    thread_local! {
        static SCANNER: std::cell::RefCell<Scanner> = Scanner::new(None).into();
    }
    let (mut chunks, mut chunk, mut summary) = (Chunks::new(log), Chunk::default(), Summary::new());
    SCANNER.with_borrow_mut(|scanner| {
        scanner.next_log();
        while chunks.next(&mut chunk)? {
            scanner.chunk(&chunk, &mut summary)?;
        }
        Ok(summary.errors())
    })
}
