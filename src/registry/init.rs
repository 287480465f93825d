//! Putting tables into a registry and taking them out.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicUsize, Ordering};

use once_cell::race::OnceBox;
use parking_lot::RwLock;

use super::atomic_ref::AtomicRef;
use super::init_error::{InitError, MAX_TABLES, admit};
use super::{Registry, array};
use crate::table::{Entry, Table};

/// The tables that `init` added.
pub(super) struct Initialized {
    pub(super) held: RwLock<Held>,
    /// The tables with a row below the array, in no order, for readers that take no lock.
    low_tables: OnceBox<Vec<AtomicRef<Table>>>,
    /// How many of those places have ever been used.
    low_len: AtomicUsize,
}

/// The writer's records. Each is a tree or an array, so that no call's time is quadratic.
pub(super) struct Held {
    /// By the number of the init that brought them.
    in_order: BTreeMap<u64, &'static Table>,
    inits: u64,
    /// By the table's address.
    uses: BTreeMap<usize, Use>,
    /// The tables' codes: a flag for each place in the array, and a set of those below it.
    array_codes: [bool; array::LEN],
    low_codes: BTreeSet<i32>,
    free_low_places: Vec<usize>,
}

struct Use {
    /// The table's key in `in_order`.
    init: u64,
    /// Its inits less its finalizes.
    count: u64,
    /// Its place in `low_tables`.
    low_place: Option<usize>,
}

fn address(table: &Table) -> usize {
    std::ptr::from_ref(table).addr()
}

impl Held {
    pub(super) fn tables(&self) -> impl Iterator<Item = &'static Table> {
        self.in_order.values().copied()
    }

    /// Marks a code as taken or free, and tells whether that changed anything. 0 is never taken.
    #[inline(always)]
    fn mark(&mut self, code: i32, taken: bool) -> bool {
        match array::place(code) {
            _ if code == 0 => true,
            Some(place) => std::mem::replace(&mut self.array_codes[place], taken) != taken,
            None if taken => self.low_codes.insert(code),
            None => self.low_codes.remove(&code),
        }
    }

    fn free_codes(&mut self, rows: &[Entry]) {
        for row in rows {
            self.mark(row.code(), false);
        }
    }

    /// Undoes one init in the records. Gives the table's record if that was its last one.
    fn release(&mut self, table: &'static Table) -> Option<Use> {
        let used = self.uses.get_mut(&address(table))?;
        used.count -= 1;
        if used.count > 0 {
            return None;
        }
        self.in_order.remove(&used.init);
        self.free_codes(table.entries());
        self.uses.remove(&address(table))
    }
}

impl Initialized {
    pub(super) const fn new() -> Initialized {
        Initialized {
            held: RwLock::new(Held {
                in_order: BTreeMap::new(),
                inits: 0,
                uses: BTreeMap::new(),
                array_codes: [false; array::LEN],
                low_codes: BTreeSet::new(),
                free_low_places: Vec::new(),
            }),
            low_tables: OnceBox::new(),
            low_len: AtomicUsize::new(0),
        }
    }

    #[inline]
    pub(super) fn search_low_tables(&self, code: i32) -> Option<&'static Entry> {
        let places = &self.low_tables.get()?[..self.low_len.load(Ordering::Acquire)];
        places.iter().find_map(|place| place.get()?.get(code))
    }

    fn low_place(&self, place: usize) -> &AtomicRef<Table> {
        let make = || Box::new((0..MAX_TABLES).map(|_| AtomicRef::new(None)).collect());
        &self.low_tables.get_or_init(make)[place]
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
        let held = &mut *self.initialized.held.write();
        let first_new = held.inits;
        for (done, table) in tables.iter().enumerate() {
            if let Err(error) = self.record(held, table) {
                for table in &tables[..done] {
                    held.release(table);
                }
                return Err(error);
            }
        }
        for (_, &table) in held.in_order.range(first_new..) {
            for row in table {
                self.array.set(&self.abi, row.code(), Some(row));
            }
            if table.into_iter().any(|row| array::place(row.code()).is_none()) {
                let unused = self.initialized.low_len.load(Ordering::Relaxed);
                let place = held.free_low_places.pop().unwrap_or(unused);
                self.initialized.low_place(place).set(Some(table));
                self.initialized.low_len.store(unused.max(place + 1), Ordering::Release);
                held.uses.entry(address(table)).and_modify(|used| used.low_place = Some(place));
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
        let held = &mut *self.initialized.held.write();
        self.check_counts(held, tables)?;
        for table in tables {
            let Some(last_use) = held.release(table) else { continue };
            for row in *table {
                self.array.set(&self.abi, row.code(), None);
            }
            if let Some(place) = last_use.low_place {
                self.initialized.low_place(place).set(None);
                held.free_low_places.push(place);
            }
        }
        Ok(())
    }

    /// Checks a table and counts its init, in the records only. Readers see nothing yet.
    fn record(&self, held: &mut Held, table: &'static Table) -> Result<(), InitError> {
        if self.base().contains(&table) {
            return Ok(());
        }
        if let Some(used) = held.uses.get_mut(&address(table)) {
            used.count += 1;
            return Ok(());
        }
        if held.uses.len() == MAX_TABLES {
            return Err(InitError::TooManyTables);
        }
        for (done, row) in table.into_iter().enumerate() {
            let mut admitted = admit(table, row, self.base());
            if admitted.is_ok() && !held.mark(row.code(), true) {
                admitted = admit(table, row, &Vec::from_iter(held.tables()));
            }
            admitted.inspect_err(|_| held.free_codes(&table.entries()[..done]))?;
        }
        held.in_order.insert(held.inits, table);
        held.uses.insert(address(table), Use { init: held.inits, count: 1, low_place: None });
        held.inits += 1;
        Ok(())
    }

    /// Checks that each table has an init for every time that it is listed.
    fn check_counts(&self, held: &mut Held, tables: &[&'static Table]) -> Result<(), InitError> {
        let mut counted = 0;
        for table in tables {
            match held.uses.get_mut(&address(table)) {
                Some(used) if used.count > 0 => used.count -= 1,
                _ if self.base().contains(table) => {}
                _ => break,
            }
            counted += 1;
        }
        for table in &tables[..counted] {
            held.uses.entry(address(table)).and_modify(|used| used.count += 1);
        }
        match tables.get(counted) {
            Some(table) => Err(InitError::NotInitialized { table }),
            None => Ok(()),
        }
    }
}
