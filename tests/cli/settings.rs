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
    #[cfg(unix)]
    std::fs::set_permissions(&file, std::os::unix::fs::PermissionsExt::from_mode(0o644)).unwrap();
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

#[test]
#[cfg(unix)]
fn a_file_in_the_working_directory_counts_only_if_it_is_the_users_alone() {
    use std::fs::{Permissions, set_permissions};
    use std::os::unix::fs::{PermissionsExt, chown};

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mpi-errcode.conf");
    std::fs::write(&path, "MPI_ERRCODE_MAX_REPORTS=0").unwrap();
    let outcome = |home: &std::path::Path| {
        let run = finish(program(&["config"]).current_dir(&folder).env("HOME", home), b"");
        (run.status, run.out.contains("MAX_REPORTS=0"), run.err.contains("passed over"))
    };
    for (mode, is_read) in [(0o646, false), (0o664, false), (0o644, true)] {
        set_permissions(&path, Permissions::from_mode(mode)).unwrap();
        assert_eq!(outcome("".as_ref()), (0, is_read, !is_read));
        assert_eq!(outcome(folder.path()), (0, true, false));
    }
    // Only root can give a file away.
    if chown(&path, Some(65534), None).is_ok() {
        assert_eq!(outcome("".as_ref()), (0, false, true));
    }
}
