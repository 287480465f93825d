//! Why a registry refuses a table.

use crate::table::{Entry, Table};
use crate::text::{Joined, complaint};

pub(super) const MAX_TABLES: usize = 4096;

/// Why [`init`](crate::Registry::init) or [`finalize`](crate::Registry::finalize) was refused.
/// Nothing was changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.describe().as_str())]
#[non_exhaustive]
pub enum InitError {
    /// Two tables have a row for one code.
    Clash {
        /// The table that was refused.
        table: &'static Table,
        /// Its row.
        entry: &'static Entry,
        /// The table that has the code already.
        other_table: &'static Table,
        /// That table's row.
        other: &'static Entry,
    },
    /// A row's code is above 0, where MPI's own numbers are.
    PositiveCode {
        /// The table that was refused.
        table: &'static Table,
        /// Its row.
        entry: &'static Entry,
    },
    /// The table was finalized more often than it was initialized.
    NotInitialized {
        /// The table.
        table: &'static Table,
    },
    /// The registry would hold too many [initialized tables](crate::Registry::MAX_TABLES).
    TooManyTables,
}

impl InitError {
    /// In `const`, because `Registry::new` refuses a table with the same words.
    pub(super) const fn describe(&self) -> Joined<512> {
        const fn row(text: &mut Joined<512>, table: &Table, entry: &Entry) {
            text.text(entry.name()).text(" of table \"").text(table.name()).text("\"");
        }
        let mut text = complaint();
        match *self {
            InitError::Clash { table, entry, other_table, other } => {
                row(&mut text, table, entry);
                row(
                    text.text(" has the code ").number(entry.code()).text(", as has "),
                    other_table,
                    other,
                );
            }
            InitError::PositiveCode { table, entry } => {
                row(&mut text, table, entry);
                text.text(" has the code ").number(entry.code());
                text.text(", but codes above 0 belong to MPI");
            }
            InitError::NotInitialized { table } => {
                text.text("table \"").text(table.name()).text("\" has no init left to finalize");
            }
            InitError::TooManyTables => {
                text.text("a registry holds at most ").number(MAX_TABLES as i32);
                text.text(" initialized tables");
            }
        }
        text
    }
}

/// Checks one row of `table` against the tables that come before it.
#[inline]
pub(super) const fn admit(
    table: &'static Table,
    entry: &'static Entry,
    mut others: &[&'static Table],
) -> Result<(), InitError> {
    if entry.code() > 0 {
        return Err(InitError::PositiveCode { table, entry });
    }
    while let (..0, [other_table, rest @ ..]) = (entry.code(), others) {
        if let Some(other) = other_table.get(entry.code()) {
            return Err(InitError::Clash { table, entry, other_table, other });
        }
        others = rest;
    }
    Ok(())
}
