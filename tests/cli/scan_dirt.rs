//! Logs as they really come.

use crate::{run, scan};

const LOG: &str = "3: Fatal error in MPI_Send: Invalid tag, error stack:\n\n4: [n:1] PMIX ERROR: UNREACHABLE in file x.c\n5: with errorcode 59.\n";
const FOUND: [&str; 3] = ["MPI_ERR_TAG 1 3", "PMIX_ERR_UNREACH 3 4", "MPI_Abort 4 5"];

fn found(log: impl AsRef<[u8]>) -> Vec<String> {
    scan(&["--json"], log).fields(&["name", "line", "rank"])
}

#[test]
fn dirt_changes_no_finding() {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("\u{feff}{LOG}").encode_utf16().flat_map(bytes).collect()
    };
    let logs: [Vec<u8>; 10] = [
        LOG.replace('\n', "\r").into(),
        LOG.replace(' ', "\u{a0}").into(),
        LOG.trim_end().into(),
        format!("\u{feff}{}", LOG.replace('\n', "\r\n")).into(),
        LOG.replace(' ', "\x1b[0m \x1b[1;31m").replace("tag", "tag\x1b(B\x1b[K").into(),
        LOG.replace('\n', "\n\0\0\0\0").into(),
        LOG.replace("4: ", "10%\r20%\r4: ").into(),
        LOG.replace('\n', " \x7f\n")
            .bytes()
            .map(|byte| if byte == 0x7f { 0xff } else { byte })
            .collect(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for log in logs {
        assert_eq!(found(&log), FOUND, "{}", log.escape_ascii());
    }
}

#[test]
fn each_error_in_a_very_long_line_is_found_once() {
    let mut rng = fastrand::Rng::with_seed(5);
    let messages = [
        "Abort(469989892) on node 1 (rank 1 in comm 0): \x1b[1mFatal error in MPI_Send: Invalid tag, error stack: ",
        " errno=5 ",
    ];
    let line: String =
        (0..3000).map(|at| ".".repeat(rng.usize(600..2000)) + messages[at % 2]).collect();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("long.log");
    std::fs::write(&path, format!("\n{line}\n{LOG}")).unwrap();
    let found = run(&["scan", "--json", path.to_str().unwrap()]).fields(&["name", "line"]);
    assert_eq!(found[..3000], ["MPI_ERR_TAG 2", "EIO 2"].repeat(1500));
    assert_eq!(found[3000..], ["MPI_ERR_TAG 3", "PMIX_ERR_UNREACH 5", "MPI_Abort 6"]);
}

#[test]
fn messages_that_ranks_ran_together_are_told_apart() {
    assert_eq!(
        found("1: Fatal error in MPI_Send: Invalid tag[n:1] *** MPI_ERR_WIN: invalid window").len(),
        2
    );
    assert_eq!(
        found(
            "application called MPI_Abort(MPI_COMM_WORLD, 0) - process 3application called MPI_Abort(MPI_COMM_WORLD, 0) - process 7"
        ),
        ["MPI_Abort 1 3", "MPI_Abort 1 7"]
    );
}

#[test]
fn a_label_within_a_line_names_the_rank_from_there_on() {
    let error = "Fatal error in MPI_Send: Invalid tag";
    assert_eq!(found(format!("[0] step 5[12] {error}")), ["MPI_ERR_TAG 1 12"]);
    let thrown = "[2] terminate called after throwing an instance of '[2] std::bad_alloc'";
    assert_eq!(found(thrown), ["std::bad_alloc 1 2"]);
    assert_eq!(found(format!("[0] [12] {error}")), ["MPI_ERR_TAG 1 0"]);
    assert_eq!(found(format!("[0] tag[12] = -5: {error}")), ["MPI_ERR_TAG 1 0"]);
}

#[test]
fn line_numbers_hold_across_many_pieces() {
    let log = ("residual 1.5e-3\n".repeat(9_996) + LOG).repeat(30);
    let lines: Vec<String> = (1..=30)
        .flat_map(|block| [3, 1, 0].map(|back| (block * 10_000 - back).to_string()))
        .collect();
    assert_eq!(scan(&["--json"], log).fields(&["line"]), lines);
}

#[test]
fn log_text_cannot_drive_the_terminal() {
    let evil = "\x1b]0;title\x07\u{9b}2J\u{202e}\x08\x7f";
    let log = format!(
        "{evil}Fatal error in MPI_Send: Invalid tag, error stack:{evil}\nMPI_Send(1): {evil}\n"
    );
    let outputs = [
        scan(&[], &log).out,
        scan(&["--json"], &log).out,
        scan(&["--verdict"], &log).out,
        run(&["scan", evil]).err,
        run(&["scan", "--status", evil]).err,
        run(&["scan", &format!("--{evil}")]).err,
        run(&[evil]).err,
    ];
    for output in outputs {
        assert!(
            output.contains("title")
                && output.chars().all(|c| c == '\n' || (c.is_ascii() && !c.is_control())),
            "{output:?}"
        );
    }
}

#[test]
fn a_log_in_a_compression_that_is_not_read_is_called_that() {
    for (magic, name) in
        [(&b"\x28\xb5\x2f\xfd\0"[..], "zstd"), (b"\xfd7zXZ\0", "xz"), (b"BZh91AY&SY", "bzip2")]
    {
        let refused = scan(&[], magic);
        assert!(refused.status == 2 && refused.out.is_empty() && refused.err.contains(name));
    }
}
