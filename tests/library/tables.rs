//! `error_table!`, and the built-in tables against their libraries' numbers.

use std::collections::HashSet;

use mpi_errcode::tables::{errno, libfabric, ompi, ompi4, opal, orte, pmix, ucx};
use mpi_errcode::{Abi, Class, Entry, Registry, Table};

use crate::data::{Row, rows};
use crate::generated;

const BASE: i32 = -1 << 20;

mpi_errcode::error_table! {
    static DISK: "disk" {
        DISK_ERR_FULL | DISK_ERR_NO_ROOM | DISK_ERR_BRIM = BASE - 1 => NoSpace, "no room: none";
        DISK_ERR_NEXT = DISK_ERR_FULL.code() - 1 => Io, concat!("the next ", "one");
        DISK_ERR_LOWEST = i32::MIN => Io, "";
    }
    static EMPTY: "empty" {}

    static SOME_OFF: "some off", either_sign {
        #[cfg(false)]
        OFF | OFF_ALIAS = NO_SUCH_CONSTANT => Io, "off";
        #[cfg(false)]
        EITHER = -2 => Io, "one way";
        /// It has docs too.
        #[cfg(true)]
        EITHER | EITHER_ALIAS = -2 => Class::Tag, "the other way";
        #[deprecated]
        OLD = -3 => mpi_errcode::Class::Rank, "old";
    }
    static MISTYPED: "mistyped" { COMMA = -1 => Io, "a", NEITHER = -2 => Io "b"; LAST = -3 => Io, "c" }
}

#[test]
fn a_row_gives_everything_about_its_entry() {
    let entry = DISK_ERR_BRIM;
    assert_eq!(
        (entry.name(), entry.code(), entry.class()),
        ("DISK_ERR_FULL", BASE - 1, Class::NoSpace)
    );
    assert_eq!(entry.aliases(), ["DISK_ERR_NO_ROOM", "DISK_ERR_BRIM"]);
    assert_eq!(
        (entry.message(), entry.errstring()),
        ("no room: none", "DISK_ERR_FULL: no room: none")
    );
    assert_eq!(DISK_ERR_NEXT.to_string(), "DISK_ERR_NEXT: the next one");
    assert_eq!(format!("{DISK_ERR_LOWEST:?}"), "DISK_ERR_LOWEST = -2147483648 => Io");
    assert_eq!(DISK.into_iter().map(Entry::index).collect::<Vec<usize>>(), [0, 1, 2]);
    assert_eq!(format!("{DISK:?}"), r#"Table { name: "disk", rows: 3 }"#);
}

#[test]
fn rows_may_be_turned_off_and_slips_in_punctuation_do_no_harm() {
    let rows = |table: &Table| -> Vec<String> {
        table.into_iter().map(|row| format!("{} {row:?}", row.index())).collect()
    };
    assert_eq!(rows(&SOME_OFF), ["0 EITHER = -2 => Tag", "1 OLD = -3 => Rank"]);
    assert_eq!(
        rows(&MISTYPED),
        ["0 COMMA = -1 => Io", "1 NEITHER = -2 => Io", "2 LAST = -3 => Io"]
    );
    assert_eq!((SOME_OFF.get_as_passed(2), SOME_OFF.get(2)), (Some(EITHER_ALIAS), None));
    assert_eq!(MISTYPED.get_as_passed(2), None);
}

#[test]
fn a_table_answers_with_no_registry() {
    assert!(matches!(DISK.get(BASE - 2), Some(DISK_ERR_NEXT)));
    assert_eq!(DISK.get(i32::MIN), Some(DISK_ERR_LOWEST));
    assert_eq!(DISK.get_named("DISK_ERR_NO_ROOM"), Some(DISK_ERR_FULL));
    assert_eq!(
        (DISK.get(0), DISK.get_named(""), DISK.get_named("disk_err_full")),
        (None, None, None)
    );
    assert_eq!((EMPTY.get(0), EMPTY.get_named("X"), EMPTY.entries().len()), (None, None, 0));
}

#[test]
fn codes_at_any_stride_are_found() {
    for stride in [1, 1000, 1 << 16, 1 << 20] {
        let table = generated::table::<4096>("ROW", (1..=2000).map(|row| -row * stride));
        for entry in table {
            assert_eq!(
                (table.get(entry.code()), table.get_named(entry.name())),
                (Some(entry), Some(entry))
            );
            assert_eq!(table.get(-entry.code()), None);
        }
    }
}

#[test]
fn open_mpis_codes_have_its_names_order_and_mapping() {
    let versions: [(&str, &[&Table]); 2] =
        [("5", &[&ompi::TABLE, &opal::TABLE]), ("4", &[&ompi4::TABLE, &opal::TABLE, &orte::TABLE])];
    for (version, tables) in versions {
        let registry = Registry::new(Abi::OPENMPI, tables);
        let mut codes = HashSet::new();
        for row in rows("openmpi-codes").iter().filter(|row| row["version"] == version) {
            let entry = registry.entry_named(&row["name"]).expect(&row["name"]);
            assert_eq!(
                (entry.code().to_string(), entry.class().name()),
                (row["code"].clone(), &*row["mpi_class"])
            );
            assert_eq!(tables[0].get(entry.code()).map(Entry::index), row["index"].parse().ok());
            assert_eq!(Some(registry.mpi_code(entry.code())), Abi::OPENMPI.number(entry.class()));
            codes.insert(entry.code());
        }
        assert_eq!((tables[0].entries().len(), registry.len()), (23, codes.len()));
        assert!(tables[0].into_iter().all(|entry| entry.name().starts_with("OMPI_")));
        for code in (-1000..1000).chain([i32::MIN, i32::MAX]).filter(|code| !codes.contains(code)) {
            assert_eq!(registry.mpi_code(code), if code < 0 { 14 } else { code });
        }
    }
}

#[test]
fn other_libraries_tables_are_complete() {
    let is_code = |row: &&Row| -> bool {
        let markers = ["_BASE", "_SYS_OTHER"];
        row.get("kind").is_none_or(|kind| kind == "status")
            && !markers.iter().any(|end| row["name"].ends_with(end))
    };
    for (table, column) in [
        (&errno::TABLE, "number"),
        (&ucx::TABLE, "code"),
        (&libfabric::TABLE, "code"),
        (&pmix::TABLE, "code"),
    ] {
        let rows = rows(table.name());
        let names: usize = table.into_iter().map(|entry| 1 + entry.aliases().len()).sum();
        assert_eq!(rows.iter().filter(is_code).count(), names, "{table:?}");
        for row in rows.iter().filter(is_code) {
            let entry = table.get_named(&row["name"]).expect(&row["name"]);
            assert_eq!(entry.code().to_string(), row[column]);
            if let Some(current) = row.get("alias_of").filter(|name| *name != "-") {
                assert_eq!(entry.name(), current);
            }
        }
    }
}

#[test]
fn file_errors_follow_romio_then_open_mpi_and_socket_errors_are_not_io() {
    for row in rows("errno") {
        let entry = errno::TABLE.get_named(&row["name"]).unwrap();
        if let Some(class) =
            [&row["romio_class"], &row["ompio_class"]].into_iter().find(|class| *class != "-")
        {
            assert_eq!(entry.class().name(), class);
        }
        if (88..=115).contains(&entry.code()) || entry == errno::EPIPE {
            assert!(matches!(
                entry.class(),
                Class::Other | Class::NoMem | Class::UnsupportedOperation
            ));
        }
    }
}
