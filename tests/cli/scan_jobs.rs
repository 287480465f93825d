//! The verdict on whole jobs, cut down to the lines that matter.

use crate::{is_named, scan};

#[test]
fn each_job_gets_its_labelled_verdict() {
    let jobs = include_str!("../data/jobs.txt").replace("\r\n", "\n");
    let mut wrong = Vec::new();
    for job in jobs.split("@@ ").skip(1) {
        let (heading, log) = job.split_once('\n').unwrap();
        let [_, status, kinds, names, rank] = heading.split('\t').collect::<Vec<&str>>()[..] else {
            panic!("{heading}")
        };
        let options = ["--verdict", "--json", "--status", status];
        let found = &scan(&options[..if status == "-" { 2 } else { 4 }], log).objects()[0];
        let is_right = kinds.split('|').any(|kind| found["kind"] == kind)
            && (names == "-" || names.split('|').any(|name| is_named(found, name)))
            && (rank == "-" || found["rank"].as_u64() == rank.parse().ok());
        if !is_right {
            wrong.push(format!("{heading}: {found}"));
        }
    }
    assert!(jobs.len() > 10_000 && wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_programs_errors_are_told_from_its_measures_of_error() {
    let abort = "application called MPI_Abort(MPI_COMM_WORLD, 1) - process 0\n";
    let kind = |log: String| scan(&["--verdict", "--json"], log).fields(&["kind"]).concat();
    for row in include_str!("../data/last-words.tsv").lines().skip(1) {
        let (sense, line) = row.split_once('\t').unwrap();
        let before_abort = kind(format!("step 1\n{line}\n{abort}"));
        if sense == "error" {
            assert_eq!(before_abort, "app-error", "{line}");
        } else {
            assert_eq!([before_abort, kind(format!("{line}\n"))], ["app-abort", "none"], "{line}");
        }
    }
}
