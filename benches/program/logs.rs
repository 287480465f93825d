//! Writes the logs that the program is timed on.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

/// A job's ordinary output, with the words that a careless search trips over.
fn ordinary(rng: &mut fastrand::Rng) -> String {
    let (rank, step, value) = (rng.u32(..10_000), rng.u32(..1_000_000), rng.f64());
    match rng.u8(..8) {
        0 => format!("{rank}: step {step} time {value:.6} dt 1.0e-04 L2 error {:.4e}", value / 7.0),
        1 => format!("{rank}:   {} KSP Residual norm {value:.12e}", step % 100),
        2 => format!(
            "{rank}: [2024-01-01 10:{:02}:00] INFO wrote checkpoint /scratch/run/state_{step}.h5",
            step % 60
        ),
        3 => format!(
            "{rank}: MPI_Allreduce took {value:.3} ms on communicator 0x84000003, imbalance 1.07"
        ),
        4 => format!(
            "{rank}: {step:>10} {value:>14.8} {:>14.8} {:>14.8} {:>14.8}",
            value * 3.0,
            -value,
            value * value
        ),
        5 => {
            format!("{rank}: Linear solve converged due to CONVERGED_RTOL iterations {}", step % 50)
        }
        6 => format!(
            "{rank}: refining level 3: {step} cells tagged, load balance efficiency {value:.2}"
        ),
        _ => format!(
            "{rank}: Total energy = {:.10} Ry, estimated accuracy < {value:.2e} Ry",
            -value * 900.0
        ),
    }
}

/// The lines of the test data that report an error.
fn error_lines() -> Vec<&'static str> {
    let rows = include_str!("../../tests/data/log-lines.tsv").lines().skip(1);
    rows.filter(|row| !row.contains("\tnone\t")).filter_map(|row| row.split('\t').next()).collect()
}

/// Writes about `bytes` bytes, in which one line in `one_in` reports an error.
pub fn write_long_run(path: &Path, bytes: usize, one_in: u32) -> io::Result<()> {
    let (mut rng, errors) = (fastrand::Rng::new(), error_lines());
    let (mut file, mut written) = (BufWriter::new(File::create(path)?), 0);
    while written < bytes {
        let line = match rng.u32(..one_in) {
            0 => format!("{}: {}", rng.u32(..10_000), errors[rng.usize(..errors.len())]),
            _ => ordinary(&mut rng),
        };
        writeln!(file, "{line}")?;
        written += line.len() + 1;
    }
    file.into_inner()?.sync_all()
}

/// Writes a job in which every rank prints an error stack, so many `at_once` through each other.
pub fn write_stacks(path: &Path, ranks: u32, at_once: u32) -> io::Result<()> {
    let (mut rng, mut file) = (fastrand::Rng::new(), BufWriter::new(File::create(path)?));
    for first in (0..ranks).step_by(at_once as usize) {
        for (line, rank) in
            (0..4).flat_map(|line| (first..first + at_once).map(move |rank| (line, rank)))
        {
            let (code, address) = (0x09e50e + rng.u32(..16) * 0x400_0000, rng.u32(..));
            let (peer, tag) = ((rank + 1) % ranks, rank % 27);
            match line {
                0 => writeln!(
                    file,
                    "{rank}: Abort({code}) on node {rank} (rank {rank} in comm 0): Fatal error in internal_Recv: Message truncated, error stack:"
                ),
                1 => writeln!(
                    file,
                    "{rank}: internal_Recv(127).........: MPI_Recv(buf=0x7ffc{address:x}, count=2, MPI_INT, {peer}, {tag}, MPI_COMM_WORLD, status=0x1) failed"
                ),
                2 => writeln!(file, "{rank}: MPIR_Wait_impl(41).........: "),
                _ => writeln!(
                    file,
                    "{rank}: MPIDIG_recv_type_init(72)..: Message from rank {peer} and tag {tag} truncated; 32 bytes received but buffer size is 8"
                ),
            }?;
        }
    }
    file.into_inner()?.sync_all()
}

/// Texts that cost the most when a log holds nothing else: messages, and the starts of messages.
pub fn floods() -> Vec<String> {
    let starts = [
        "UCX ERROR A ",
        "UCX ",
        "bort(",
        "MPI_ERR_",
        " (MPI_",
        "errno",
        "errno 1",
        "errno=1",
        " more",
        "A_: 1 more",
        "Killed",
        "STOP 1",
        "failed: ",
        "srun: error: ",
        "Returned ",
        "MPI error 1",
        ", error stack:",
        "signal (",
        "PMIx_",
        " fi_",
        "Traceback (most recent call",
        "*** An error occurred",
        "Fatal error in MPI_A",
        "panicked at ",
        "<warn>",
        "\n",
        "\r",
        "\x1b[0m",
        "\u{a0}",
    ];
    let jobs = include_str!("../../tests/data/jobs.txt")
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with("@@"));
    let mut texts: Vec<&str> = starts.into_iter().chain(jobs).collect();
    texts.sort_unstable();
    texts.dedup();
    texts.into_iter().flat_map(|text| [text.to_owned(), format!("{text}\n")]).collect()
}
