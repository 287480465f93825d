//! The numbers in a C header, and assertions that ours are the same.

use std::collections::HashMap;
use std::path::Path;

use super::definitions::{self, HeaderError, Number};
use super::fail_on;
use crate::abi::Abi;
use crate::class::Class;
use crate::table::Table;
use crate::text::Escaped;

/// The `#define`s and enumerators of C headers.
///
/// Values may use integer arithmetic, casts and other names. `#include` is not followed, so pass
/// every header that is needed. Of the conditions, only `#if 0` and `#if 1` are decided.
///
/// ```
/// use mpi_errcode::testing::Header;
///
/// let header = Header::parse("#define BASE (-100)\nenum { FIRST = BASE - 1, NEXT };");
/// assert_eq!(header.number("NEXT"), Ok(-100));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Header {
    numbers: HashMap<String, Number>,
}

impl Header {
    /// Reads C source.
    pub fn parse(source: &str) -> Header {
        Header { numbers: definitions::numbers(source) }
    }

    /// Reads several files as one header, in this order.
    ///
    /// # Panics
    /// If a file cannot be read.
    #[track_caller]
    pub fn read(paths: &[impl AsRef<Path>]) -> Header {
        let mut source = String::new();
        for path in paths {
            match std::fs::read(path) {
                Ok(bytes) => source.extend([&String::from_utf8_lossy(&bytes), "\n"]),
                Err(error) => panic!("cannot read {}: {error}", Escaped(path.as_ref().display())),
            }
        }
        Header::parse(&source)
    }

    /// Changes every sign, for a header like libfabric's, whose calls return `-FI_EINVAL`.
    #[must_use]
    pub fn negated(mut self) -> Header {
        for number in self.numbers.values_mut().flatten() {
            *number = number.wrapping_neg();
        }
        self
    }

    /// The value of a macro or an enumerator.
    ///
    /// # Errors
    /// If the header gives it no one number.
    pub fn number(&self, name: &str) -> Result<i64, HeaderError> {
        self.numbers.get(name).copied().unwrap_or(Err(HeaderError::Undefined))
    }

    /// Asserts that the header has each row under at least one of its names, with its code.
    ///
    /// # Panics
    /// With every row that differs or is missing.
    #[track_caller]
    pub fn assert_table(&self, table: &Table) {
        self.assert_table_except(table, &[]);
    }

    /// As [`assert_table`](Header::assert_table), for an older header that may lack these rows.
    ///
    /// # Panics
    /// With every row that differs or is missing.
    #[track_caller]
    pub fn assert_table_except(&self, table: &Table, may_lack: &[&str]) {
        let mut problems = Vec::new();
        for entry in table {
            let names = [&[entry.name()], entry.aliases()].concat();
            self.compare(&names, Some(entry.code()), may_lack, &mut problems);
        }
        fail_on(&problems, &format!("table \"{}\" differs from the header", table.name()));
    }

    /// Asserts that the header has the ABI's classes, last code, string limit and sentinels, with
    /// their numbers, and no class that the ABI lacks.
    ///
    /// # Panics
    /// With every name that differs, is missing or is extra.
    #[track_caller]
    pub fn assert_abi(&self, abi: &Abi) {
        self.assert_abi_except(abi, &[]);
    }

    /// As [`assert_abi`](Header::assert_abi), for an older header that may lack these names.
    ///
    /// # Panics
    /// With every name that differs, is missing or is extra.
    #[track_caller]
    pub fn assert_abi_except(&self, abi: &Abi, may_lack: &[&str]) {
        let mut problems = Vec::new();
        for class in Class::predefined() {
            // A class that is not yet standard is spelled MPIX_. Only a class that the ABI has is
            // looked for so: libraries define MPIX_ names for others as stand-ins.
            let (number, extension) =
                (abi.number(class), class.name().replacen("MPI_", "MPIX_", 1));
            let known = self.number(class.name()) != Err(HeaderError::Undefined);
            let names = [class.name(), &extension];
            self.compare(
                &names[..if known || number.is_none() { 1 } else { 2 }],
                number,
                may_lack,
                &mut problems,
            );
        }
        let sentinels = abi.sentinels();
        for (name, number) in [
            ("MPI_ERR_LASTCODE", abi.last_code()),
            ("MPI_MAX_ERROR_STRING", abi.max_error_string() as i32),
            ("MPI_ANY_SOURCE", sentinels.any_source),
            ("MPI_ANY_TAG", sentinels.any_tag),
            ("MPI_PROC_NULL", sentinels.proc_null),
            ("MPI_ROOT", sentinels.root),
        ] {
            self.compare(&[name], Some(number), may_lack, &mut problems);
        }
        fail_on(&problems, &format!("ABI \"{abi}\" differs from the header"));
    }

    /// Compares our number for one thing with the header's under each of its names.
    fn compare(
        &self,
        names: &[&str],
        ours: Option<i32>,
        may_lack: &[&str],
        problems: &mut Vec<String>,
    ) {
        let mut defined = false;
        for name in names {
            let theirs = self.number(name);
            defined |= theirs != Err(HeaderError::Undefined);
            problems.extend(match (ours, theirs) {
                (_, Err(HeaderError::Undefined)) => None,
                (Some(ours), Ok(theirs)) if i64::from(ours) == theirs => None,
                (Some(ours), Ok(theirs)) => {
                    Some(format!("changed: {name} is {ours} here and {theirs} in the header"))
                }
                (None, Ok(theirs)) => {
                    Some(format!("extra:   {name} is {theirs} in the header and absent here"))
                }
                (_, Err(error)) => Some(format!("unclear: {name}: {error}")),
            });
        }
        if let (false, Some(ours)) =
            (defined || names.iter().any(|name| may_lack.contains(name)), ours)
        {
            problems.push(format!(
                "missing: {} is {ours} here, and the header does not define it",
                names[0]
            ));
        }
    }
}
