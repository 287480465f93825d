//! Tables that are too large or too many to write out.

use mpi_errcode::__private::index;
use mpi_errcode::{Class, Entry, Table};

/// The class of the row at this position.
pub fn class_at(row: usize) -> Class {
    Class::predefined().nth(1 + row % 50).unwrap()
}

/// What `error_table!` would make of rows named `{name}_{position}`. `PLACES`, the length of
/// each index, is a power of two and at least twice the number of codes.
pub fn table<const PLACES: usize>(
    name: &str,
    codes: impl IntoIterator<Item = i32>,
) -> &'static Table {
    let row = |(row, code): (usize, i32)| -> Entry {
        let names: &[&str] = vec![&*format!("{name}_{row}").leak()].leak();
        let errstring = format!("{}: the failure in row {row}", names[0]).leak();
        Entry::__new(code, row as u32, class_at(row), errstring, names)
    };
    let rows: &[Entry] = codes.into_iter().enumerate().map(row).collect::<Vec<Entry>>().leak();
    let by_code = index::by_code::<PLACES>(rows).to_vec().leak();
    let by_name = index::by_name::<PLACES>(rows).to_vec().leak();
    Box::leak(Box::new(Table::__new(name.to_owned().leak(), rows, by_code, by_name)))
}
