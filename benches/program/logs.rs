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
pub fn write(path: &Path, bytes: usize, one_in: u32) -> io::Result<()> {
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
