//! Putting tables into a registry and taking them out.

use std::sync::atomic::{AtomicUsize, Ordering};

use parking_lot::RwLock;

use super::atomic_ref::AtomicRef;
use super::pages::Pages;
use super::{Registry, window};
use crate::table::{Entry, Table};
use crate::text::{Joined, complaint};

/// Why [`Registry::init`] or [`Registry::finalize`] was refused. Nothing was changed.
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
    /// The registry would hold more than [`Registry::MAX_TABLES`] initialized tables.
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
                text.text("a registry holds at most ").number(Registry::MAX_TABLES as i32);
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

const FAR_PAGE: usize = 256;

/// The tables that `init` added.
pub(super) struct Initialized {
    pub(super) list: RwLock<List>,
    /// Those with a row that the window cannot hold, in no order, for readers that take no lock.
    far: Pages<AtomicRef<Table>, FAR_PAGE, { Registry::MAX_TABLES / FAR_PAGE }>,
    far_len: AtomicUsize,
}

pub(super) struct List {
    /// In init order.
    pub(super) tables: Vec<&'static Table>,
    /// For each table, its inits less its finalizes.
    users: Vec<u64>,
}

impl List {
    fn position(&self, table: &Table) -> Option<usize> {
        self.tables.iter().position(|&held| held == table)
    }
}

impl Initialized {
    pub(super) const fn new() -> Self {
        Initialized {
            list: RwLock::new(List { tables: Vec::new(), users: Vec::new() }),
            far: Pages::new(),
            far_len: AtomicUsize::new(0),
        }
    }

    #[inline]
    pub(super) fn far_entry(&self, code: i32) -> Option<&'static Entry> {
        self.far_places().find_map(|place| place.get()?.get(code))
    }

    #[inline]
    fn far_places(&self) -> impl Iterator<Item = &AtomicRef<Table>> {
        (0..self.far_len.load(Ordering::Acquire)).filter_map(|at| self.far.get(at))
    }

    /// Replaces `old` with `new` among the far tables, where `None` is a free place.
    fn swap_far(&self, old: Option<&'static Table>, new: Option<&'static Table>) {
        if let Some(place) = self.far_places().find(|place| place.get() == old) {
            place.set(new);
        } else if new.is_some() {
            self.far.get_or_make(self.far_len.load(Ordering::Relaxed)).set(new);
            self.far_len.fetch_add(1, Ordering::Release);
        }
    }
}

impl Registry {
    /// Adds tables, all or none. Other threads may look codes up meanwhile.
    ///
    /// Calls are counted: a table stays until it has been finalized as often as it was
    /// initialized. A base table is passed over.
    ///
    /// # Errors
    /// If a code is above 0, or another table has it. Rows for 0 never clash.
    pub fn init(&self, tables: &[&'static Table]) -> Result<(), InitError> {
        let mut list = self.initialized.list.write();
        let held = list.tables.len();
        if let Err(error) = tables.iter().try_for_each(|table| self.enlist(&mut list, held, table))
        {
            list.tables.truncate(held);
            return Err(error);
        }
        if self.window.base_is_wide {
            self.widen();
        }
        for table in &list.tables[held..] {
            self.publish(table);
        }
        let List { tables: all, users } = &mut *list;
        users.resize(all.len(), 0);
        for table in tables {
            if let Some(at) = list.position(table) {
                list.users[at] += 1;
            }
        }
        Ok(())
    }

    /// Undoes one [`init`](Registry::init) of each table, all or none. A base table is passed
    /// over, and added classes and codes stay.
    ///
    /// # Errors
    /// If a table has no init left to undo.
    pub fn finalize(&self, tables: &[&'static Table]) -> Result<(), InitError> {
        let mut list = self.initialized.list.write();
        for (done, &table) in tables.iter().enumerate() {
            match list.position(table) {
                Some(at) if list.users[at] > 0 => list.users[at] -= 1,
                _ if self.base().contains(&table) => {}
                _ => {
                    for table in &tables[..done] {
                        if let Some(at) = list.position(table) {
                            list.users[at] += 1;
                        }
                    }
                    return Err(InitError::NotInitialized { table });
                }
            }
        }
        while let Some(at) = list.users.iter().position(|&users| users == 0) {
            list.users.remove(at);
            let table = list.tables.remove(at);
            for entry in table {
                self.window.set(&self.abi, entry.code(), None);
            }
            self.initialized.swap_far(Some(table), None);
        }
        Ok(())
    }

    /// Checks a table and appends it to the list, of which the first `held` are published.
    fn enlist(&self, list: &mut List, held: usize, table: &'static Table) -> Result<(), InitError> {
        if self.base().contains(&table) || list.tables.contains(&table) {
            return Ok(());
        }
        if list.tables.len() == Registry::MAX_TABLES {
            return Err(InitError::TooManyTables);
        }
        for entry in table {
            // One lookup clears the row against every published table.
            if self.entry_below_zero(entry.code()).is_some() {
                admit(table, entry, self.base())?;
                admit(table, entry, &list.tables)?;
            }
            admit(table, entry, &list.tables[held..])?;
        }
        list.tables.push(table);
        Ok(())
    }

    fn widen(&self) {
        self.window.widen(&self.abi, |code| self.base_entry(code));
    }

    fn publish(&self, table: &'static Table) {
        let set = |entry: &'static Entry| self.window.set(&self.abi, entry.code(), Some(entry));
        let mut far = false;
        for entry in table.into_iter().filter(|entry| !set(entry)) {
            if window::reaches(entry.code()) {
                self.widen();
            }
            far |= !set(entry);
        }
        if far {
            self.initialized.swap_far(None, Some(table));
        }
    }
}
