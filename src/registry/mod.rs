//! The registry and its lookups.

mod added;
mod atomic_ref;
mod errstring;
mod init;
mod pages;
#[cfg(test)]
mod tests;
mod window;

use std::fmt;
use std::panic::RefUnwindSafe;

use crate::abi::Abi;
use crate::class::Class;
use crate::table::{Entry, Table};
pub(crate) use added::Buffer;
pub use added::UserCodeError;
pub use errstring::ErrString;
pub use init::InitError;
use window::{Answer, Window};

/// Fills the unused places in the list of base tables.
static NO_TABLE: Table = Table::__new("", &[], &[], &[]);

/// The tables of one number space, the classes of one ABI, and what the program added to them.
///
/// Looking up a code never locks, allocates or panics, and needs no [`init`](Registry::init).
///
/// ```
/// use mpi_errcode::{Abi, Class, Registry, tables};
///
/// static ERRORS: Registry = Registry::new(Abi::MPICH, &[&tables::ompi::TABLE]);
///
/// assert_eq!(ERRORS.class_of(-5), Some(Class::Arg));
/// assert_eq!(ERRORS.mpi_code(-5), 12);
/// assert!(ERRORS.errstring(-5).starts_with("OMPI_ERR_BAD_PARAM: "));
/// ```
pub struct Registry {
    abi: Abi,
    base: [&'static Table; Registry::MAX_BASE_TABLES],
    base_len: usize,
    window: Window,
    initialized: init::Initialized,
    added: added::Added,
}

/// No caller's code runs while a lock is held, so a panic cannot leave a change half made.
impl RefUnwindSafe for Registry {}

impl Registry {
    /// How many tables [`Registry::new`] takes.
    pub const MAX_BASE_TABLES: usize = 32;

    /// How many more tables [`Registry::init`] can hold at once.
    pub const MAX_TABLES: usize = 4096;

    /// A registry whose base tables answer at all times.
    ///
    /// # Panics
    /// Or fails to compile, in a `static`: if [`init`](Registry::init) would refuse the tables, or
    /// there are more than [`Registry::MAX_BASE_TABLES`]. Tables that are chosen at run time go
    /// through `init`, which returns an error.
    #[track_caller]
    pub const fn new(abi: Abi, tables: &[&'static Table]) -> Registry {
        assert!(
            tables.len() <= Registry::MAX_BASE_TABLES,
            "Registry::new takes at most 32 tables; pass the others to init"
        );
        let mut base = [&NO_TABLE; Registry::MAX_BASE_TABLES];
        let mut window = Window::new(&abi);
        let mut at = 0;
        while at < tables.len() {
            base[at] = tables[at];
            let earlier = tables.split_at(at).0;
            let mut rows = tables[at].entries();
            while let [entry, rest @ ..] = rows {
                if let Err(error) = init::admit(tables[at], entry, earlier) {
                    error.describe().fail();
                }
                window.preset(&abi, entry);
                rows = rest;
            }
            at += 1;
        }
        let initialized = init::Initialized::new();
        let added = added::Added::new(&abi);
        Registry { abi, base, base_len: tables.len(), window, initialized, added }
    }

    /// The ABI whose numbers this registry speaks.
    #[inline]
    pub const fn abi(&self) -> &Abi {
        &self.abi
    }

    /// The class of an internal code, one of the ABI's codes, or an added class or code.
    #[inline]
    pub fn class_of(&self, code: i32) -> Option<Class> {
        match code {
            ..=window::TOP => {
                self.window.answer(code).map_or_else(|| self.rare_class(code), Answer::class)
            }
            _ => self.added.class(code).or_else(|| self.rare_class(code)),
        }
    }

    /// The number to return to an MPI caller.
    ///
    /// A code from 0 up passes through. A negative one gives its class's number: that of
    /// `MPI_ERR_UNKNOWN` if no table has the code, and of `MPI_ERR_OTHER` if the ABI lacks the
    /// class.
    #[inline]
    pub fn mpi_code(&self, code: i32) -> i32 {
        match self.window.answer(code) {
            Some(answer) => answer.number(),
            None if code >= 0 => code,
            None => self.rare_mpi_code(code),
        }
    }

    /// The row for an internal code. For 0, the first table's that has one.
    #[inline]
    pub fn entry(&self, code: i32) -> Option<&'static Entry> {
        match code {
            0 => self.find(|table| table.get(0)),
            _ => self.entry_below_zero(code),
        }
    }

    /// The first row that has exactly this name or alias.
    pub fn entry_named(&self, name: &str) -> Option<&'static Entry> {
        self.find(|table| table.get_named(name))
    }

    /// The row at this position of [`entries`](Registry::entries).
    pub fn entry_at(&self, mut index: usize) -> Option<&'static Entry> {
        self.find(|table| {
            let entry = table.entries().get(index);
            index = index.saturating_sub(table.entries().len());
            entry
        })
    }

    /// How many rows the tables have.
    pub fn len(&self) -> usize {
        let list = self.initialized.list.read();
        self.base().iter().chain(&list.tables).map(|table| table.entries().len()).sum()
    }

    /// Whether the tables have no rows.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The rows as they are now: those of the base tables, then the others in init order.
    pub fn entries(&self) -> impl Iterator<Item = &'static Entry> + use<> {
        self.tables().into_iter().flatten()
    }

    /// The tables as they are now: the base tables, then the others in init order.
    pub fn tables(&self) -> Vec<&'static Table> {
        [self.base(), &self.initialized.list.read().tables].concat()
    }

    /// The number of the class of a code from 0 up, if one read settles it.
    #[inline(always)]
    pub(crate) fn quick_class_number(&self, code: i32) -> Option<i32> {
        match code {
            0..=window::TOP => self.window.is_class(code).then_some(code),
            _ => self.added.class_number(code, &self.abi),
        }
    }

    /// The text for a class number, if one read settles it.
    #[inline(always)]
    pub(crate) fn quick_class_string(&self, code: i32) -> Option<&'static str> {
        (0..=window::TOP).contains(&code).then(|| self.window.entry(code))??.map(Entry::errstring)
    }

    /// The text for a code from 0 up, or `None` if the code is not live.
    pub(crate) fn mpi_string<'a>(&self, code: i32, buffer: &'a mut Buffer) -> Option<&'a str> {
        let predefined = || self.rare_class(code).filter(|_| code >= 0).map(Class::errstring);
        self.added.read(code, buffer).or_else(predefined)
    }

    #[inline]
    fn base(&self) -> &[&'static Table] {
        &self.base[..self.base_len]
    }

    /// Asks each table in order. The base tables are asked without the lock.
    fn find(
        &self,
        mut ask: impl FnMut(&Table) -> Option<&'static Entry>,
    ) -> Option<&'static Entry> {
        let base = self.base().iter().find_map(|table| ask(table));
        base.or_else(|| self.initialized.list.read().tables.iter().find_map(|table| ask(table)))
    }

    #[inline]
    fn entry_below_zero(&self, code: i32) -> Option<&'static Entry> {
        if code >= 0 {
            return None;
        }
        self.window.entry(code).unwrap_or_else(|| self.far_entry(code))
    }

    #[inline]
    fn base_entry(&self, code: i32) -> Option<&'static Entry> {
        self.base().iter().find_map(|table| table.get(code))
    }

    fn far_entry(&self, code: i32) -> Option<&'static Entry> {
        self.base_entry(code).or_else(|| self.initialized.far_entry(code))
    }

    #[cold]
    fn rare_mpi_code(&self, code: i32) -> i32 {
        Answer::internal(&self.abi, self.far_entry(code)).number()
    }

    /// The class of a code that is outside the window and is not a live added value.
    #[cold]
    fn rare_class(&self, code: i32) -> Option<Class> {
        match code {
            ..0 => self.far_entry(code).map(Entry::class),
            _ if code > self.abi.last_reserved() => None,
            _ => self.abi.class(code),
        }
    }
}

impl fmt::Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Registry").field("abi", &self.abi).field("tables", &self.tables()).finish()
    }
}
