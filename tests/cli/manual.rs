//! Keeps the manual true. With `UPDATE_DOCS=1`, what is stale is rewritten.

use std::fmt::Write;
use std::fs;

use mpi_errcode::tables::{errno, libfabric, ompi, ompi4, opal, orte, pmix, ucx};
use mpi_errcode::{Abi, Class};

use crate::run;

fn assert_current(path: &str, expected: &str) {
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(path, expected).unwrap();
    }
    let found = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(found == expected, "{path} is stale; run this test with UPDATE_DOCS=1");
}

#[test]
fn each_command_in_the_manual_prints_what_is_shown() {
    for path in ["README.md", "docs/command-line.md", "docs/settings.md"] {
        let (mut expected, mut in_console) = (String::new(), false);
        for line in fs::read_to_string(path).unwrap().lines() {
            match line.strip_prefix("$ mpi-errcode ") {
                Some(command) => write!(
                    expected,
                    "{line}\n{}",
                    run(&command.split(' ').collect::<Vec<&str>>()).out
                )
                .unwrap(),
                None if in_console && line != "```" => {}
                None => {
                    in_console = line == "```console";
                    writeln!(expected, "{line}").unwrap();
                }
            }
        }
        assert!(expected.contains("$ mpi-errcode "));
        assert_current(path, &expected);
    }
}

#[test]
fn the_reference_is_what_the_code_says() {
    let mut page = "# Reference

Generated from the code by `tests/cli/manual.rs`. The classes of `ompi`, `ompi4`, `opal` and `orte`
are Open MPI's. errno's file errors map as in ROMIO or Open MPI. Every other mapping, and every
message, is this crate's own.

## Classes

| Name | `Class` | standard | openmpi | openmpi4 | mpich | mpich-abi | Message |
|---|---|--:|--:|--:|--:|--:|---|
"
    .to_owned();
    for class in Class::predefined() {
        let abis = [Abi::STANDARD, Abi::OPENMPI, Abi::OPENMPI4, Abi::MPICH, Abi::MPICH_ABI];
        let numbers =
            abis.map(|abi| abi.number(class).map_or(String::new(), |number| number.to_string()));
        writeln!(
            page,
            "| `{class}` | `{class:?}` | {} | {} |",
            numbers.join(" | "),
            class.message()
        )
        .unwrap();
    }
    for table in [
        &ompi::TABLE,
        &ompi4::TABLE,
        &opal::TABLE,
        &orte::TABLE,
        &errno::TABLE,
        &ucx::TABLE,
        &libfabric::TABLE,
        &pmix::TABLE,
    ] {
        writeln!(
            page,
            "\n## {}\n\n| Code | Names | Class | Message |\n|--:|---|---|---|",
            table.name()
        )
        .unwrap();
        for entry in table {
            let names = [&[entry.name()], entry.aliases()].concat().join("`, `");
            writeln!(
                page,
                "| {} | `{names}` | `{:?}` | {} |",
                entry.code(),
                entry.class(),
                entry.message()
            )
            .unwrap();
        }
    }
    assert_current("docs/reference.md", &page);
}
