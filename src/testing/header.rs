//! The numbers in a C header, and assertions that ours are the same.

use std::collections::HashMap;
use std::path::Path;

use super::compiler::{Compiled, HeaderError, Number};
use super::fail_on;
use crate::abi::Abi;
use crate::class::Class;
use crate::names::mpix_twin;
use crate::table::Table;
use crate::text::Escaped;

/// The `#define`s and enumerators of C headers, as the C compiler reads them.
///
/// The compiler is `$CC`, which may have flags, or else `cc`.
///
/// ```
/// use mpi_errcode::testing::Header;
///
/// let header = Header::parse("#define BASE (-100)\nenum { FIRST = BASE - 1, NEXT };");
/// assert_eq!(header.number("NEXT"), Ok(-100));
/// ```
#[derive(Clone, Debug)]
pub struct Header {
    /// The error is what the compiler said.
    compiled: Result<Compiled, String>,
    is_negated: bool,
}

/// One thing's names, and our number for it, if we have it.
type Expected<'a> = (Vec<&'a str>, Option<i32>);

impl Header {
    /// Reads C source.
    pub fn parse(source: &str) -> Header {
        Header { compiled: Compiled::new(source.to_owned(), Vec::new()), is_negated: false }
    }

    /// Reads several files as one header, in this order. Their folders are searched for includes.
    ///
    /// # Panics
    /// If a file cannot be read.
    #[track_caller]
    pub fn read(paths: &[impl AsRef<Path>]) -> Header {
        let (mut source, mut folders) = (String::new(), Vec::new());
        for path in paths {
            let path = path.as_ref();
            let path = std::fs::read(path)
                .and_then(|_| std::path::absolute(path))
                .unwrap_or_else(|error| panic!("cannot read {}: {error}", Escaped(path.display())));
            source += &format!("#include \"{}\"\n", path.display());
            folders.extend(path.parent().map(Path::to_owned));
        }
        Header { compiled: Compiled::new(source, folders), is_negated: false }
    }

    /// Changes every sign, for a header like libfabric's, whose calls return `-FI_EINVAL`.
    #[must_use]
    pub fn negated(mut self) -> Header {
        self.is_negated = !self.is_negated;
        self
    }

    /// The value of a macro or an enumerator.
    ///
    /// # Errors
    /// If the header gives it no one number.
    pub fn number(&self, name: &str) -> Result<i64, HeaderError> {
        self.numbers(&[name]).map_or(Err(HeaderError::DoesNotCompile), |numbers| numbers[name])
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
        let expected: Vec<Expected<'_>> = table
            .into_iter()
            .map(|row| ([&[row.name()], row.aliases()].concat(), Some(row.code())))
            .collect();
        self.assert_all(&format!("table \"{}\"", table.name()), &expected, may_lack);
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
        let twins: Vec<String> = Class::predefined().map(|class| mpix_twin(class.name())).collect();
        let mut expected: Vec<Expected<'_>> = Vec::new();
        for (class, twin) in Class::predefined().zip(&twins) {
            // Libraries define MPIX_ names as stand-ins for classes that they lack, and keep them
            // with other numbers once they have the standard's.
            let number = abi.number(class);
            let is_defined =
                self.compiled.as_ref().is_ok_and(|header| header.mentions(class.name()));
            let mut names = vec![class.name()];
            if number.is_some() && !is_defined {
                names.push(twin);
            }
            expected.push((names, number));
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
            expected.push((vec![name], Some(number)));
        }
        self.assert_all(&format!("ABI \"{abi}\""), &expected, may_lack);
    }

    fn numbers<'a>(&self, names: &[&'a str]) -> Result<HashMap<&'a str, Number>, &String> {
        let mut numbers = self.compiled.as_ref()?.numbers(names);
        for number in numbers.values_mut().flatten().filter(|_| self.is_negated) {
            *number = number.wrapping_neg();
        }
        Ok(numbers)
    }

    #[track_caller]
    fn assert_all(&self, subject: &str, expected: &[Expected<'_>], may_lack: &[&str]) {
        let all_names: Vec<&str> = expected.iter().flat_map(|(names, _)| names).copied().collect();
        let numbers = match self.numbers(&all_names) {
            Ok(numbers) => numbers,
            Err(said) => panic!("{}:\n{said}", HeaderError::DoesNotCompile),
        };
        let mut problems = Vec::new();
        for (names, ours) in expected {
            problems.extend(names.iter().filter_map(|name| difference(name, *ours, numbers[name])));
            let is_missing = names.iter().all(|name| {
                numbers[name] == Err(HeaderError::Undefined) && !may_lack.contains(name)
            });
            if let (true, Some(ours)) = (is_missing, ours) {
                problems.push(format!(
                    "missing: {} is {ours} here, and the header does not define it",
                    names[0]
                ));
            }
        }
        fail_on(&problems, &format!("{subject} differs from the header"));
    }
}

/// The empty header.
impl Default for Header {
    fn default() -> Header {
        Header::parse("")
    }
}

fn difference(name: &str, ours: Option<i32>, theirs: Number) -> Option<String> {
    match (ours, theirs) {
        (_, Err(HeaderError::Undefined)) => None,
        (Some(ours), Ok(theirs)) if i64::from(ours) == theirs => None,
        (Some(ours), Ok(theirs)) => {
            Some(format!("changed: {name} is {ours} here and {theirs} in the header"))
        }
        (None, Ok(theirs)) => {
            Some(format!("extra:   {name} is {theirs} in the header and absent here"))
        }
        (_, Err(error)) => Some(format!("unclear: {name}: {error}")),
    }
}
