//! Reads and searches a log on several threads, and hands the pieces on in order.

use std::io::{self, Read};
use std::sync::{Arc, mpsc};
use std::thread;

use parking_lot::Mutex;

use super::chunks::{Chunk, Chunks};
use super::finder::{Finder, Hit};
use crate::cli::source::Source;

/// The reading is not parallel, so more threads gain little.
const MAX_THREADS: usize = 4;

/// How many pieces may wait to be handed on. This bounds the memory.
const WAITING: usize = 3;

pub(super) enum Failure {
    Read(io::Error),
    Write(io::Error),
}

pub(super) type Take<'a> = &'a mut dyn FnMut(&Chunk, Vec<Hit>) -> io::Result<()>;

/// For a small log, which is done before threads would have started.
pub(super) fn in_turn(log: impl Read, finder: &mut Finder, take: Take<'_>) -> Result<(), Failure> {
    let (mut chunks, mut chunk) = (Chunks::new(log), Chunk::default());
    while chunks.next(&mut chunk).map_err(Failure::Read)? {
        take(&chunk, finder.hits(&chunk)).map_err(Failure::Write)?;
    }
    Ok(())
}

pub(super) fn in_parallel(
    log: impl Read + Send + 'static,
    from: Option<Source>,
    take: Take<'_>,
) -> Result<(), Failure> {
    // Whoever reads a piece queues a channel for it before the next is read, so the order holds.
    let (queue, queued) =
        mpsc::sync_channel::<io::Result<mpsc::Receiver<(Chunk, Vec<Hit>)>>>(WAITING);
    let (chunks, spare) =
        (Arc::new(Mutex::new(Chunks::new(log))), Arc::new(Mutex::new(Vec::new())));
    for _ in 0..thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS) {
        let (chunks, spare, queue) = (Arc::clone(&chunks), Arc::clone(&spare), queue.clone());
        let work = move || -> Option<()> {
            let mut finder = Finder::new(from);
            loop {
                let (mut chunk, (done, result)) =
                    (spare.lock().pop().unwrap_or_default(), mpsc::sync_channel(1));
                let mut chunks = chunks.lock();
                let read =
                    chunks.next(&mut chunk).map(|more| more.then_some(result)).transpose()?;
                let failed = read.is_err();
                queue.send(read).ok().filter(|()| !failed)?;
                drop(chunks);
                let hits = finder.hits(&chunk);
                done.send((chunk, hits)).ok()?;
            }
        };
        // Never joined: after a failed write, it may be waiting on a pipe that stays open.
        thread::Builder::new().spawn(work).map_err(Failure::Read)?;
    }
    drop(queue);
    for result in queued {
        let searched = result.and_then(|result| result.recv().map_err(io::Error::other));
        let (chunk, hits) = searched.map_err(Failure::Read)?;
        take(&chunk, hits).map_err(Failure::Write)?;
        spare.lock().push(chunk);
    }
    Ok(())
}
