//! `config`.

use crate::{finish, program};

#[test]
fn the_settings_in_effect_are_printed_with_their_origin() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mpi-errcode.conf");
    let config = |arguments: &[&str], env: &[(&str, &str)]| {
        finish(program(arguments).current_dir(&folder).envs(env.iter().copied()), b"")
    };
    let printed =
        config(&["config"], &[("MPI_ERRCODE_MAX_REPORTS", "INF"), ("MPI_ERRCODE_MAX_REPORT", "1")]);
    assert!(printed.out.contains("# from: the environment\nMPI_ERRCODE_MAX_REPORTS=inf\n"));
    assert!(printed.status == 0 && printed.err.contains("the nearest is MPI_ERRCODE_MAX_REPORTS"));
    std::fs::write(&file, printed.out).unwrap();
    assert_eq!(
        config(&["config", "--json"], &[]).fields(&["value", "origin"]),
        ["inf ./mpi-errcode.conf:5", "10s ./mpi-errcode.conf:11"]
    );
    let refused = config(
        &["config"],
        &[("MPI_ERRCODE_MAX_REPORTS", "-1"), ("MPI_ERRCODE_REPORT_INTERVAL", "soon")],
    );
    assert_eq!((refused.status, &*refused.out, refused.err.lines().count()), (2, "", 2));
}
