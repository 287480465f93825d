//! The indexed arrays that answer the usual codes with one read.
//!
//! They cover the class numbers up to [`TOP`] and the internal codes below. The near part lies in
//! the registry, so that it can be filled at compile time. `init` makes the wide part, which then
//! replaces it, when a table reaches further down.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use once_cell::race::OnceBox;

use super::atomic_ref::AtomicRef;
use super::pages::boxed_array;
use crate::abi::Abi;
use crate::class::{self, Class};
use crate::table::Entry;

/// The highest code in the window. It is Open MPI's last code: added values start above it.
pub(super) const TOP: i32 = 92;
const NEAR: usize = 2048;
const WIDE: usize = 32768;

/// Stand-ins, by class id, so that a class number's string is found as an internal code's is.
static CLASS_ENTRIES: [Entry; class::IDS] = {
    let mut entries = [Entry::__new(0, 0, Class::Success, "", &[]); class::IDS];
    let mut id = 1;
    while let Some(class) = Class::from_id(id) {
        entries[id as usize] = Entry::__new(0, 0, class, class.errstring(), &[]);
        id += 1;
    }
    entries
};

#[inline]
const fn place(code: i32) -> usize {
    TOP.wrapping_sub(code) as u32 as usize
}

/// Whether `init` can put this code in the window.
#[inline]
pub(super) const fn reaches(code: i32) -> bool {
    place(code) < WIDE
}

/// What `mpi_code` and `class_of` say about one code.
#[derive(Clone, Copy)]
pub(super) struct Answer(u32);

impl Answer {
    #[inline]
    const fn new(number: i32, class_id: u8) -> Answer {
        Answer((number as u32) << 8 | class_id as u32)
    }

    /// The answer for a negative code.
    #[inline]
    pub(super) const fn internal(abi: &Abi, entry: Option<&Entry>) -> Answer {
        match entry {
            Some(entry) => Answer::new(abi.number_or_other(entry.class()), entry.class().id()),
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

struct Column<T> {
    near: [T; NEAR],
    wide: OnceBox<[T; WIDE]>,
}

impl<T> Column<T> {
    #[inline]
    fn get(&self, code: i32) -> Option<&T> {
        // Choosing the part without a branch keeps near and wide codes equally quick.
        self.wide.get().map_or(&self.near[..], |wide| &wide[..]).get(place(code))
    }
}

pub(super) struct Window {
    answers: Column<AtomicU32>,
    entries: Column<AtomicRef<Entry>>,
    /// A base table has a row for the wide part, which only `init` can make.
    pub(super) base_is_wide: bool,
}

impl Window {
    /// A window that knows the ABI's classes and no internal code.
    pub(super) const fn new(abi: &Abi) -> Window {
        let mut window = Window {
            answers: Column { near: [const { AtomicU32::new(0) }; NEAR], wide: OnceBox::new() },
            entries: Column { near: [const { AtomicRef::new(None) }; NEAR], wide: OnceBox::new() },
            base_is_wide: false,
        };
        let unknown = Answer::internal(abi, None);
        let mut at = 0;
        while at < NEAR {
            let code = TOP - at as i32;
            let answer = if code < 0 {
                unknown
            } else if let Some(class) = abi.bare_class(code) {
                window.entries.near[at] = AtomicRef::new(Some(&CLASS_ENTRIES[class.id() as usize]));
                Answer::new(code, class.id())
            } else {
                Answer::new(code, 0)
            };
            window.answers.near[at] = AtomicU32::new(answer.0);
            at += 1;
        }
        window
    }

    /// Enters a base table's row, if it lies in the near part.
    pub(super) const fn preset(&mut self, abi: &Abi, entry: &'static Entry) {
        let at = place(entry.code());
        self.base_is_wide |= NEAR <= at && at < WIDE;
        if entry.code() < 0 && at < NEAR {
            self.answers.near[at] = AtomicU32::new(Answer::internal(abi, Some(entry)).0);
            self.entries.near[at] = AtomicRef::new(Some(entry));
        }
    }

    #[inline]
    pub(super) fn answer(&self, code: i32) -> Option<Answer> {
        self.answers.get(code).map(|answer| Answer(answer.load(Relaxed)))
    }

    /// Whether a number from 0 to [`TOP`] is a class. That never changes, so the near part knows.
    #[inline]
    pub(super) fn is_class(&self, number: i32) -> bool {
        self.answers.near[place(number)].load(Relaxed) as u8 != 0
    }

    /// The outer `None` means that the code is outside the window. A code from 0 up gives a
    /// stand-in that has only a class and a string.
    #[inline]
    pub(super) fn entry(&self, code: i32) -> Option<Option<&'static Entry>> {
        self.entries.get(code).map(AtomicRef::get)
    }

    /// Makes the wide part. `far` knows the codes beyond the near part. One writer at a time.
    pub(super) fn widen(&self, abi: &Abi, far: impl Fn(i32) -> Option<&'static Entry>) {
        let entries = self.entries.wide.get_or_init(|| {
            boxed_array(|at| {
                let code = TOP - at as i32;
                AtomicRef::new(self.entry(code).unwrap_or_else(|| far(code)))
            })
        });
        self.answers.wide.get_or_init(|| {
            boxed_array(|at| {
                let near = self.answer(TOP - at as i32);
                AtomicU32::new(near.unwrap_or_else(|| Answer::internal(abi, entries[at].get())).0)
            })
        });
    }

    /// Enters or clears a code. `false` means that it is outside the window. One writer at a time.
    #[inline]
    pub(super) fn set(&self, abi: &Abi, code: i32, entry: Option<&'static Entry>) -> bool {
        let (Some(answer), Some(place)) = (self.answers.get(code), self.entries.get(code)) else {
            return false;
        };
        // 0 is MPI_SUCCESS, whatever rows the tables have for it.
        if code < 0 {
            place.set(entry);
            answer.store(Answer::internal(abi, entry).0, Relaxed);
        }
        true
    }
}
