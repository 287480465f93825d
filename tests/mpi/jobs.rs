//! Real jobs fail in every common way, and `scan` names the cause.

use std::process::Command;

use serde_json::Value;

use crate::{compile, run};

/// Each library, with its launcher's option for labelled output.
const LIBRARIES: [(&str, &str); 2] = [("openmpi", "--tag-output"), ("mpich", "-prepend-rank")];

/// A job's output and the verdict on it, given its exit status.
fn judge(library: &str, arguments: &[&str]) -> (String, Value) {
    let mut job = Command::new("sh");
    job.args(["-c", r#"timeout 60 "$@" 2>&1"#, "sh", &format!("mpiexec.{library}"), "-n", "2"]);
    let limit = if arguments.contains(&"hang") { "2" } else { "50" };
    let ended = run(job.args(arguments).env("MPIEXEC_TIMEOUT", limit), b"");
    let status = ended.status.code().unwrap().to_string();
    let mut scan = Command::new(env!("CARGO_BIN_EXE_mpi-errcode"));
    let verdict =
        run(scan.args(["scan", "--verdict", "--json", "--status", &status]), &ended.stdout);
    (String::from_utf8(ended.stdout).unwrap(), serde_json::from_slice(&verdict.stdout).unwrap())
}

#[test]
#[ignore = "needs MPI"]
fn scan_tells_what_real_jobs_died_of() {
    // The mistake, a word that the log must have, and the verdict's kind, name and call.
    let cases = [
        ("count", "MPI_Send", "mpi-error MPI_ERR_COUNT MPI_Send"),
        ("tag", "MPI_Send", "mpi-error MPI_ERR_TAG MPI_Send"),
        ("rank", "MPI_Send", "mpi-error MPI_ERR_RANK MPI_Send"),
        ("type", "MPI_Send", "mpi-error MPI_ERR_TYPE MPI_Send"),
        ("root", "MPI_Bcast", "mpi-error MPI_ERR_ROOT MPI_Bcast"),
        ("truncate", "MPI_Recv", "mpi-error MPI_ERR_TRUNCATE MPI_Recv"),
        ("early", "Barrier", "mpi-error - MPI_Barrier"),
        ("abort", "MPI_A", "app-abort MPI_Abort -"),
        ("words", "mesh", "app-error - -"),
        ("assert", "Assertion", "app-error - -"),
        ("crash", "", "signal SIGSEGV -"),
        ("divide", "", "signal SIGFPE -"),
        ("killed", "", "signal SIGKILL -"),
        ("exit", "", "exit-code - -"),
        ("hang", "", "time-limit - -"),
        ("nothing", "", "none - -"),
    ];
    let mut wrong = Vec::new();
    for (library, label) in LIBRARIES {
        let program = compile(&format!("mpicc.{library}"), "die", &[]);
        for (mistake, word, expected) in cases {
            let arguments = [label, program.to_str().unwrap(), mistake];
            for arguments in [&arguments[..], &arguments[1..]] {
                // Both launchers now and then lose a dying rank's message; such a log tests nothing.
                let mut runs = (0..20).map(|_| judge(library, arguments));
                let (log, verdict) = runs.find(|(log, _)| log.contains(word)).expect(mistake);
                let found =
                    ["kind", "name", "call"].map(|key| verdict[key].as_str().unwrap_or("-"));
                let names_rank = expected.contains("MPI_ERR") || mistake == "abort";
                let is_right_rank =
                    verdict["rank"] == 1 || (verdict["rank"].is_null() && !names_rank);
                if found.join(" ") != expected || !(is_right_rank || mistake == "early") {
                    wrong.push(format!("{library} {arguments:?}: {verdict}\n{log}"));
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
#[ignore = "needs MPI"]
fn scan_tells_that_a_real_job_never_started() {
    for (library, _) in LIBRARIES {
        for arguments in [
            &["./no-such-program"][..],
            &["--no-such-option", "true"],
            &["-wdir", "/no/such/folder", "./a"],
        ] {
            let (log, verdict) = judge(library, arguments);
            assert_eq!(verdict["kind"], "launch", "{log}");
        }
    }
}
