//! Times the program, and `scan` beside `grep -E` and ripgrep, and prints Markdown tables.
//!
//! `cargo bench --all-features --bench program`. It needs 2 GB of disk for a while.

mod logs;

use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const PROGRAM: &str = env!("CARGO_BIN_EXE_mpi-errcode");

/// What a person would search for to get the same lines, without decoding them.
const SEARCH: &str = "bort\\(|Fatal error in |MPI_ERR_|MPI[ -][Ee]rror|Returned |ORTE_ERROR_LOG|(OPAL|PMIX) ERROR\
                      |UCX +(ERROR|WARN|DIAG)|libfabric:|errno|errorcode";

/// The best of several runs in milliseconds, or NaN if the command is not installed.
fn time(runs: usize, command: &[&str]) -> f64 {
    let run = || -> io::Result<f64> {
        let began = Instant::now();
        // A pipe, because grep stops at the first match when it writes to /dev/null.
        let mut child = Command::new(command[0])
            .args(&command[1..])
            .env("LC_ALL", "C")
            .stdout(Stdio::piped())
            .spawn()?;
        io::copy(&mut child.stdout.take().unwrap(), &mut io::sink())?;
        assert!(child.wait()?.success(), "{command:?} failed");
        Ok(began.elapsed().as_secs_f64() * 1e3)
    };
    (0..runs).map(|_| run().unwrap_or(f64::NAN)).fold(f64::NAN, f64::min)
}

fn main() -> io::Result<()> {
    println!("| command | ms |\n|---|--:|");
    for command in [
        "explain 470409475",
        "explain truncated",
        "list pmix",
        "convert 15 --from openmpi --to mpich",
        "config",
    ] {
        let arguments: Vec<&str> = [PROGRAM].into_iter().chain(command.split(' ')).collect();
        println!("| `{command}` | {:.1} |", time(100, &arguments));
    }
    println!(
        "\n| log | `scan`, ms | GB/s | `--json` | `grep -E` | ratio | ripgrep | ratio |\n|---|--:|--:|--:|--:|--:|--:|--:|"
    );
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("job.log");
    let log = &*path.to_string_lossy();
    for (megabytes, one_in, runs) in [(2, 2000, 20), (200, 2000, 10), (2000, 2000, 3), (200, 1, 2)]
    {
        logs::write(&path, megabytes * 1_000_000, one_in)?;
        let commands: [&[&str]; 4] = [
            &[PROGRAM, "scan", log],
            &[PROGRAM, "scan", "--json", log],
            &["grep", "-nE", SEARCH, log],
            &["rg", "-n", SEARCH, log],
        ];
        let [ours, json, grep, ripgrep] = commands.map(|command| time(runs, command));
        println!(
            "| {megabytes} MB, 1 error in {one_in} | {ours:.0} | {:.2} | {json:.0} | {grep:.0} | {:.2}x | {ripgrep:.0} | {:.2}x |",
            megabytes as f64 / ours,
            grep / ours,
            ripgrep / ours
        );
    }
    std::fs::remove_file(path)
}
