//! The failures that have been printed, with their counts. Finding and counting take no lock.

use std::hash::Hasher;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};

use once_cell::race::OnceBox;
use rustc_hash::FxHasher;

use super::Reporter;
use crate::class::Class;
use crate::error::Error;
use crate::table::Entry;
use crate::text::Escaped;

const PLACES: usize = 2 * Reporter::MAX_FAILURES;
const STRIPES: usize = 8;

/// Calls are told apart by this many bytes, which bounds what a failure keeps.
const MAX_CALL: usize = 256;

/// A count that threads add to on different cache lines.
#[derive(Default)]
pub(super) struct Counter([Stripe; STRIPES]);

#[derive(Default)]
#[repr(align(128))]
struct Stripe(AtomicU64);

impl Counter {
    #[inline]
    pub(super) fn add(&self, count: u64) {
        static THREADS: AtomicUsize = AtomicUsize::new(0);
        thread_local! {
            static STRIPE: usize = THREADS.fetch_add(1, Ordering::Relaxed);
        }
        self.0[STRIPE.with(|stripe| stripe % STRIPES)].0.fetch_add(count, Ordering::Relaxed);
    }

    pub(super) fn take(&self) -> u64 {
        self.0.iter().map(|stripe| stripe.0.swap(0, Ordering::Relaxed)).sum()
    }
}

/// What makes two errors the same failure.
pub(super) struct Key<'a> {
    entry: Option<&'static Entry>,
    class: Class,
    call: &'a [u8],
}

impl Key<'_> {
    #[inline]
    pub(super) fn of(error: &Error) -> Key<'_> {
        let call = error.call().unwrap_or_default().as_bytes();
        let entry = error.entry();
        // An entry settles the class.
        let class = entry.map_or_else(|| error.class(), Entry::class);
        Key { entry, class, call: &call[..call.len().min(MAX_CALL)] }
    }

    #[inline]
    fn places(&self) -> impl Iterator<Item = usize> + use<> {
        let mut hasher = FxHasher::default();
        hasher.write_i32(self.entry.map_or(self.class.id().into(), Entry::code));
        hasher.write(self.call);
        let first = hasher.finish() as usize % PLACES;
        (first..).map(|place| place % PLACES)
    }
}

pub(super) struct Failure {
    entry: Option<&'static Entry>,
    class: Class,
    call: Box<[u8]>,
    /// How many failures came before it.
    serial: u64,
    pub(super) held: Counter,
}

impl Failure {
    pub(super) fn title(&self) -> String {
        let name =
            self.entry.map_or_else(|| self.class.to_string(), |entry| entry.name().to_owned());
        if self.call.is_empty() {
            name
        } else {
            format!("{}: {name}", Escaped(String::from_utf8_lossy(&self.call)))
        }
    }

    #[inline]
    fn is(&self, key: &Key<'_>) -> bool {
        // A constant may have several addresses, so equal ones are only the quick way.
        let same_entry = self.entry.map(std::ptr::from_ref) == key.entry.map(std::ptr::from_ref)
            || self.entry == key.entry;
        self.class == key.class && same_entry && *self.call == *key.call
    }
}

/// A hash table that is at most half full and only grows.
pub(super) struct Failures {
    places: Box<[OnceBox<Failure>]>,
    closed: AtomicBool,
}

impl Failures {
    pub(super) fn new() -> Failures {
        Failures {
            places: (0..PLACES).map(|_| OnceBox::new()).collect(),
            closed: AtomicBool::new(false),
        }
    }

    #[inline]
    pub(super) fn at(&self, place: usize) -> Option<&Failure> {
        self.places[place].get()
    }

    #[inline]
    pub(super) fn find(&self, key: &Key<'_>) -> Option<&Failure> {
        key.places().map_while(|place| self.at(place)).find(|failure| failure.is(key))
    }

    /// Gives the failure's place. One thread at a time, and at most `MAX_FAILURES` times.
    pub(super) fn insert(&self, key: &Key<'_>, serial: u64) -> usize {
        let place = key.places().find(|&place| self.at(place).is_none()).unwrap_or_default();
        self.places[place].get_or_init(|| {
            Box::new(Failure {
                entry: key.entry,
                class: key.class,
                call: key.call.into(),
                serial,
                held: Counter::default(),
            })
        });
        place
    }

    /// Says that nothing more will be inserted. `false` means that this was said before.
    pub(super) fn close(&self) -> bool {
        !self.closed.swap(true, Ordering::Relaxed)
    }

    #[inline]
    pub(super) fn is_closed(&self) -> bool {
        self.closed.load(Ordering::Relaxed)
    }

    /// The failures and their places, oldest first.
    pub(super) fn in_order(&self) -> Vec<(usize, &Failure)> {
        let mut failures: Vec<(usize, &Failure)> =
            (0..PLACES).filter_map(|place| Some((place, self.at(place)?))).collect();
        failures.sort_by_key(|(_, failure)| failure.serial);
        failures
    }
}
