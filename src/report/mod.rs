//! Reporting errors without floods: one failing link does not print a million lines.
//!
//! ```
//! use mpi_errcode::report::Reporter;
//! use mpi_errcode::{Error, tables::ucx};
//!
//! let reporter = Reporter::from_env()?;
//! for rank in 0..10_000 {
//!     // Prints the first, and counts the rest.
//!     reporter.report(&Error::from(ucx::UCS_ERR_UNREACHABLE).in_call("MPI_Send").on_rank(rank));
//! }
//! // Prints "MPI_Send: UCS_ERR_UNREACHABLE: 9999 more".
//! drop(reporter);
//! # Ok::<(), mpi_errcode::config::ConfigError>(())
//! ```

mod failures;
mod line;
mod outbox;
mod settings;

use std::fmt;
use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use parking_lot::Mutex;

use crate::config::ConfigError;
use crate::error::Error;
use failures::{Counter, Failures, Key};
pub use line::{Line, LineKind};
use outbox::Outbox;
pub use settings::ReportSettings;

type Sink = Box<dyn Fn(&Line) -> io::Result<()> + Send + Sync>;
type Clock = Box<dyn Fn() -> Duration + Send + Sync>;

/// Prints the first occurrence of each failure at once, and sums up its repeats at an interval.
///
/// A repeat has the same entry, or else the same class, and the same call, whatever the rank.
/// After `max_reports` first occurrences, one line says so, and nothing more comes until
/// [`flush`](Reporter::flush) or the drop. The [counts](Line::count) of all lines add up to the
/// errors reported. A reporter in a `static` is never dropped, so flush it before the exit.
pub struct Reporter {
    max_reports: u64,
    interval: Duration,
    /// What the line about the cap tells the user to raise.
    cap_name: String,
    sink: Sink,
    /// `None` is the system's coarse clock, which is several times cheaper than `Instant`.
    clock: Option<Clock>,
    failures: Failures,
    /// The errors of failures that were never printed.
    unprinted: Counter,
    /// When the next summary is due, in nanoseconds of the clock.
    due: AtomicU64,
    /// How many first occurrences have come. The lock also orders the adding of failures.
    firsts: Mutex<u64>,
    outbox: Outbox,
}

const NEVER: u64 = u64::MAX;

impl Reporter {
    /// How many distinct failures are told apart. Further ones are counted together.
    pub const MAX_FAILURES: usize = 4096;

    /// A reporter that writes to standard error.
    pub fn new(settings: &ReportSettings) -> Reporter {
        Reporter {
            max_reports: settings.cap(),
            interval: settings.period(),
            cap_name: format!("{}MAX_REPORTS", settings::PREFIX),
            // One write for each line, so that the ranks' lines do not mix.
            sink: Box::new(|line| io::stderr().write_all(format!("{line}\n").as_bytes())),
            clock: None,
            failures: Failures::new(),
            unprinted: Counter::default(),
            due: AtomicU64::new(NEVER),
            firsts: Mutex::new(0),
            outbox: Outbox::default(),
        }
    }

    /// A reporter with the settings of [`ReportSettings::loader`]. It prints their warnings.
    ///
    /// # Errors
    /// If a setting is bad.
    pub fn from_env() -> Result<Reporter, ConfigError> {
        let config = ReportSettings::loader().load::<ReportSettings>()?;
        for warning in config.warnings() {
            // There is nowhere to report that standard error is closed.
            let _ = writeln!(io::stderr(), "warning: {warning}");
        }
        Ok(Reporter::new(&config))
    }

    /// Sends the lines elsewhere. The sink gets them in order, one at a time, with no lock held,
    /// and may itself report. If it fails or panics, the line's errors are counted again later.
    #[must_use]
    pub fn with_sink(
        mut self,
        sink: impl Fn(&Line) -> io::Result<()> + Send + Sync + 'static,
    ) -> Reporter {
        self.sink = Box::new(sink);
        self
    }

    /// Replaces the clock, for tests. It gives the time since any fixed moment.
    #[must_use]
    pub fn with_clock(mut self, clock: impl Fn() -> Duration + Send + Sync + 'static) -> Reporter {
        self.clock = Some(Box::new(clock));
        self
    }

    /// Names the setting that raises the cap, for a runtime that nests [`ReportSettings`] under
    /// its own prefix.
    #[must_use]
    pub fn with_cap_name(mut self, name: impl Into<String>) -> Reporter {
        self.cap_name = name.into();
        self
    }

    /// Prints or counts one error. A repeat takes no lock and allocates nothing.
    pub fn report(&self, error: &Error) {
        let key = Key::of(error);
        match self.failures.find(&key) {
            Some(failure) => failure.held.add(1),
            None if self.failures.is_closed() => self.unprinted.add(1),
            None => self.first(&key, error),
        }
        let due = self.due.load(Relaxed);
        if due != NEVER && self.now() >= due {
            self.summarize(due);
        }
    }

    /// Prints the counts of everything that was held back.
    pub fn flush(&self) {
        // A sink that reported and flushed for each line would otherwise never finish.
        if !self.outbox.is_sending_on_this_thread() {
            self.post_counts();
            self.send();
        }
    }

    #[cold]
    fn first(&self, key: &Key<'_>, error: &Error) {
        // Formatting runs the sources' own code, so it comes before the lock.
        let (text, now) = (format!("{error:#}"), self.now());
        let mut firsts = self.firsts.lock();
        if let Some(failure) = self.failures.find(key) {
            return failure.held.add(1);
        }
        if *firsts < self.max_reports.min(Reporter::MAX_FAILURES as u64) {
            let place = self.failures.insert(key, *firsts);
            self.outbox.post(Line::report(text, place));
            if *firsts == 0 {
                self.due.store(self.after_interval(now), Relaxed);
            }
        } else {
            self.unprinted.add(1);
            if self.failures.close() {
                self.due.store(NEVER, Relaxed);
                self.outbox.post(Line::cap(*firsts, self.max_reports, &self.cap_name));
            }
        }
        *firsts += 1;
        drop(firsts);
        self.send();
    }

    #[cold]
    fn summarize(&self, due: u64) {
        let next = self.after_interval(self.now());
        // While lines are being sent, no more are made: the sink may be the one that reports.
        if !self.outbox.is_sending()
            && self.due.compare_exchange(due, next, Relaxed, Relaxed).is_ok()
        {
            self.post_counts();
            self.send();
        }
    }

    fn post_counts(&self) {
        // With the lock, a count cannot overtake the report that it belongs to.
        let _firsts = self.firsts.lock();
        for (place, failure) in self.failures.in_order() {
            if let count @ 1.. = failure.held.take() {
                self.outbox.post(Line::repeats(&failure.title(), count, place));
            }
        }
        if let count @ 1.. = self.unprinted.take() {
            self.outbox.post(Line::unprinted(count));
        }
    }

    fn send(&self) {
        self.outbox.send(&self.sink, |line| {
            let failure = line.place().and_then(|place| self.failures.at(place));
            failure.map_or(&self.unprinted, |failure| &failure.held).add(line.count());
        });
    }

    #[inline]
    fn now(&self) -> u64 {
        match &self.clock {
            Some(clock) => nanos(clock()),
            None => coarsetime::Duration::from_ticks(
                coarsetime::Instant::now_without_cache_update().as_ticks(),
            )
            .as_nanos(),
        }
    }

    fn after_interval(&self, now: u64) -> u64 {
        now.saturating_add(nanos(self.interval))
    }
}

fn nanos(time: Duration) -> u64 {
    time.as_nanos().try_into().unwrap_or(NEVER)
}

/// The default settings, whatever the environment says.
impl Default for Reporter {
    fn default() -> Reporter {
        Reporter::new(&ReportSettings::default())
    }
}

impl Drop for Reporter {
    fn drop(&mut self) {
        self.flush();
    }
}

impl fmt::Debug for Reporter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Reporter");
        fields
            .field("max_reports", &self.max_reports)
            .field("interval", &self.interval)
            .finish_non_exhaustive()
    }
}
