//! The indexed array that `init` fills, which answers the usual codes with one read.
//!
//! It covers the class numbers from [`TOP`] down to 0, and the internal codes below. It lies in
//! the registry itself, so the base tables are entered at compile time.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::atomic_ref::AtomicRef;
use crate::abi::Abi;
use crate::class::{self, Class};
use crate::table::Entry;

/// The highest code in the array. It is Open MPI's last code: added values start above it.
pub(super) const TOP: i32 = 92;
pub(super) const LEN: usize = 2048;

/// A row for each class, by id, so that a class number's text is found as an internal code's is.
static CLASS_ROWS: [Entry; class::IDS] = {
    let mut rows = [Entry::__new(0, 0, Class::Success, "", &[]); class::IDS];
    let mut id = 1;
    while let Some(class) = Class::from_id(id) {
        rows[id as usize] = Entry::__new(0, 0, class, class.errstring(), &[]);
        id += 1;
    }
    rows
};

/// The code's place, if the array covers it.
#[inline]
pub(super) const fn place(code: i32) -> Option<usize> {
    let place = TOP.wrapping_sub(code) as u32 as usize;
    if place < LEN { Some(place) } else { None }
}

/// What `mpi_code` and `class_of` say about one code: a number, and a class's id.
#[derive(Clone, Copy)]
pub(super) struct Answer(u32);

impl Answer {
    const fn new(number: i32, class_id: u8) -> Answer {
        Answer((number as u32) << 8 | class_id as u32)
    }

    /// The answer for a negative code.
    #[inline]
    pub(super) const fn internal(abi: &Abi, row: Option<&Entry>) -> Answer {
        match row {
            Some(row) => Answer::new(abi.number_or_other(row.class()), row.class().id()),
            None => Answer::new(abi.number_or_other(Class::Unknown), 0),
        }
    }

    #[inline]
    pub(super) fn number(self) -> i32 {
        (self.0 >> 8) as i32
    }

    #[inline]
    pub(super) fn class(self) -> Option<Class> {
        Class::from_id(self.0 as u8)
    }
}

pub(super) struct CodeArray {
    rows: [AtomicRef<Entry>; LEN],
    /// Worked out from the rows, which saves a lookup two dependent reads.
    answers: [AtomicU32; LEN],
}

impl CodeArray {
    /// An array that knows the ABI's classes and no internal code.
    pub(super) const fn new(abi: &Abi) -> CodeArray {
        let mut array = CodeArray {
            rows: [const { AtomicRef::new(None) }; LEN],
            answers: [const { AtomicU32::new(0) }; LEN],
        };
        let unknown = Answer::internal(abi, None);
        let mut code = TOP;
        while let Some(at) = place(code) {
            let answer = if code < 0 {
                unknown
            } else if let Some(class) = abi.bare_class(code) {
                array.rows[at] = AtomicRef::new(Some(&CLASS_ROWS[class.id() as usize]));
                Answer::new(code, class.id())
            } else {
                Answer::new(code, 0)
            };
            array.answers[at] = AtomicU32::new(answer.0);
            code -= 1;
        }
        array
    }

    /// Enters a base table's row, if the array covers its code.
    pub(super) const fn preset(&mut self, abi: &Abi, row: &'static Entry) {
        if let (..0, Some(at)) = (row.code(), place(row.code())) {
            self.rows[at] = AtomicRef::new(Some(row));
            self.answers[at] = AtomicU32::new(Answer::internal(abi, Some(row)).0);
        }
    }

    /// Enters or clears a code, if the array covers it. One writer at a time.
    #[inline]
    pub(super) fn set(&self, abi: &Abi, code: i32, row: Option<&'static Entry>) {
        // 0 is MPI_SUCCESS, whatever rows the tables have for it.
        if let (..0, Some(at)) = (code, place(code)) {
            self.rows[at].set(row);
            self.answers[at].store(Answer::internal(abi, row).0, Relaxed);
        }
    }

    /// The row for an internal code or a class number. A class's row has no name and no code.
    #[inline]
    pub(super) fn row(&self, code: i32) -> Option<&'static Entry> {
        self.rows[place(code)?].get()
    }

    /// `None` means that the array does not cover the code.
    #[inline]
    pub(super) fn answer(&self, code: i32) -> Option<Answer> {
        Some(Answer(self.answers[place(code)?].load(Relaxed)))
    }
}
