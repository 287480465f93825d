//! Tables of internal codes, and the macro that declares them.

mod entry;
pub mod index;
mod macros;

use std::fmt;

pub use entry::Entry;

/// The rows of one [`error_table!`](crate::error_table). It answers with no registry.
///
/// ```
/// use mpi_errcode::{Class, tables::ucx};
///
/// assert_eq!(ucx::TABLE.get(-9).unwrap().class(), Class::Truncate);
/// assert_eq!(ucx::TABLE.get_named("UCS_ERR_TIMED_OUT").unwrap().code(), -20);
/// ```
pub struct Table {
    name: &'static str,
    entries: &'static [Entry],
    by_code: &'static [u32],
    by_name: &'static [u32],
    span: index::Span,
    either_sign: bool,
}

impl Table {
    /// For `error_table!` only.
    #[doc(hidden)]
    pub const fn __new(
        name: &'static str,
        entries: &'static [Entry],
        by_code: &'static [u32],
        by_name: &'static [u32],
    ) -> Table {
        let span = index::Span::of(entries);
        Table { name, entries, by_code, by_name, span, either_sign: false }
    }

    /// For `error_table!` only.
    #[doc(hidden)]
    pub const fn either_sign(self) -> Table {
        Table { either_sign: true, ..self }
    }

    /// The name that the table was declared with.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The rows, in declared order.
    pub const fn entries(&self) -> &'static [Entry] {
        self.entries
    }

    /// The row for a code, in constant time.
    #[inline]
    pub const fn get(&self, code: i32) -> Option<&'static Entry> {
        index::find_code(self.by_code, self.entries, self.span, code)
    }

    /// The row for a code as people pass it on: with either sign, if the table was declared so.
    #[inline]
    pub const fn get_as_passed(&self, code: i32) -> Option<&'static Entry> {
        match self.get(code) {
            None if self.either_sign => self.get(code.wrapping_neg()),
            found => found,
        }
    }

    /// The row with exactly this name or alias, in constant time.
    pub fn get_named(&self, name: &str) -> Option<&'static Entry> {
        index::find_name(self.by_name, self.entries, name)
    }
}

/// A table is equal to itself only.
impl PartialEq for Table {
    fn eq(&self, other: &Table) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Table {}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table")
            .field("name", &self.name)
            .field("rows", &self.entries.len())
            .finish()
    }
}

impl IntoIterator for &Table {
    type Item = &'static Entry;
    type IntoIter = std::slice::Iter<'static, Entry>;

    fn into_iter(self) -> Self::IntoIter {
        self.entries.iter()
    }
}
