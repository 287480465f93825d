//! `scan`'s summary, its files and its exit status.

use std::fmt::Write as _;
use std::io::{BufRead, BufReader, Write};

use crate::{program, run, scan};

fn abort(rank: u32, call: &str) -> String {
    let code = 0x09e504 + (rank % 16) * 0x400_0000;
    format!(
        "Abort({code}) on node {rank} (rank {rank} in comm 0): Fatal error in {call}: Invalid tag, error stack:\n"
    )
}

#[test]
fn failures_are_grouped_by_class_and_call_with_their_ranks() {
    let mut log = "step 1\n[1.0] [n:1:0] ep.c:1 UCX  ERROR Endpoint timeout\n".to_owned();
    for rank in [9, 2, 0, 1, 1, 7, 8, 4, u32::MAX] {
        log += &abort(rank, if rank % 2 == 0 { "PMPI_Send" } else { "internal_Send" });
    }
    let summary = scan(&[], log + &abort(3, "PMPI_Recv") + "with errorcode 59.");
    assert_eq!(summary.status, 0);
    assert!(summary.out.starts_with("First error: UCS_ERR_ENDPOINT_TIMEOUT at -:2\n"));
    let heads: Vec<&str> =
        summary.out.lines().skip(3).filter(|line| !line.starts_with("      ")).collect();
    let expected = [
        "12 errors, 4 distinct failures",
        "  UCS_ERR_ENDPOINT_TIMEOUT: once, first at -:2",
        "  MPI_ERR_TAG in MPI_Send: 9 times, ranks 0-2,4,7-9,4294967295, first at -:3",
        "  MPI_ERR_TAG in MPI_Recv: once, rank 3, first at -:12",
        "  the program's own MPI_Abort(59): once, first at -:13",
    ];
    assert_eq!(heads, expected);
    assert!(summary.out.contains("hint: a computed tag"));
}

#[test]
fn a_stacks_last_line_is_found_among_other_output() {
    let ends = |log: String| -> Vec<String> {
        scan(&[], log)
            .out
            .lines()
            .filter_map(|line| Some(line.split_once("stack ends: ")?.1.to_owned()))
            .collect()
    };
    let (send, recv) = (abort(0, "PMPI_Send"), abort(1, "PMPI_Recv"));
    let plain = format!(
        "{send}PMPI_Send(126): MPI_Send(count=1) failed\nstep 7\nhelper(79)....: value is -5\nMPIR_Wait(7)..: \nsolve(3): done\n\
         {}PMPI_Send(79).: value is -6\n{recv}PMPI_Recv(1): failed\r\n(unknown)(): the end",
        abort(2, "PMPI_Send")
    );
    assert_eq!(ends(plain), ["value is -5", "the end"]);
    let noise = "7: step\n".repeat(5000);
    let labelled = format!(
        "0: {send}1: {recv}1: PMPI_Recv(1): one\n{noise}0: PMPI_Send(1): two\n1: PMPI_Recv(2): three\n"
    );
    assert_eq!(ends(labelled), ["two", "three"]);
    assert!(ends(format!("{send}{noise}MPI_Other(1): far away\n")).is_empty());
}

#[test]
fn what_passes_the_limits_is_folded_and_said_to_be() {
    let mut log = String::new();
    (0..1500).for_each(|at| log += &abort(0, &format!("MPI_Call_{at}")));
    (1..100).for_each(|at| {
        writeln!(log, "{}: Fatal error in MPI_Call_0: Invalid tag", 2 * at).unwrap()
    });
    let summary = scan(&[], &log).out;
    assert!(
        summary.contains("1599 errors, 1000 distinct failures")
            && summary.contains("500 errors of other failures folded")
    );
    assert!(summary.contains("100 times, ranks 0,2,4,6,8,10,12,14,16,18,20,22 and 88 more,"));
    assert_eq!(scan(&["--json"], &log).objects().len(), 1599);
}

#[test]
fn a_missing_file_is_named_and_the_others_are_scanned() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    std::fs::write(path("clean.log"), "all is well\n").unwrap();
    std::fs::write(path("job.log"), format!("\n{}", abort(4, "MPI_Send"))).unwrap();
    let mixed = run(&[
        "scan",
        "--json",
        &path("gone.log"),
        &path(""),
        &path("clean.log"),
        &path("job.log"),
    ]);
    assert_eq!(
        (mixed.status, mixed.fields(&["file", "line", "rank"])),
        (2, vec![format!("{} 2 4", path("job.log"))])
    );
    assert!(mixed.err.contains("gone.log") && mixed.err.lines().count() == 2);
    let clean = run(&["scan", &path("clean.log")]);
    assert!(clean.status == 1 && clean.out.starts_with("No error codes found."));
    assert_eq!(run(&["scan", &path("gone.log")]).out, "");
}

#[test]
fn json_streams_from_a_pipe_that_stays_open() {
    let mut child = program(&["scan", "--json"]).spawn().unwrap();
    let (mut input, mut lines) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for rank in 0..3 {
        input.write_all(abort(rank, "MPI_Send").as_bytes()).unwrap();
        assert!(lines.next().unwrap().unwrap().contains(&format!("\"rank\":{rank},")));
    }
    drop(lines);
    input.write_all(abort(9, "MPI_Send").as_bytes()).unwrap();
    let ended = child.wait_with_output().unwrap();
    assert!(ended.status.success() && ended.stderr.is_empty());
}
