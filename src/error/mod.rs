//! The one error type of a runtime or binding.

mod context;
mod driver;
mod io;

use std::borrow::Cow;
use std::error::Error as StdError;
use std::fmt;

use crate::abi::Abi;
use crate::class::Class;
use crate::table::{Entry, Table};
use crate::tables::provider_entry;
use crate::text::Escaped;
pub use context::ResultExt;
pub use driver::{Driver, DriverError, OpQueryError};

/// `Result` with this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure with an MPI class, and whatever else is known about it.
///
/// It is two words wide and allocates nothing until detail is attached. `?` makes one from an
/// [`Entry`], a [`Class`] or an [`io::Error`](std::io::Error). It prints on one line; `{:#}` adds
/// the chain of sources. It never means success: made from a success value, its class is
/// `Unknown`.
///
/// ```
/// use mpi_errcode::{Abi, Class, Error, tables::ucx};
///
/// let error = Error::provider(&ucx::TABLE, -9).in_call("MPI_Recv").on_rank(3);
/// assert_eq!(error.class(), Class::Truncate);
/// assert_eq!(error.mpi_code(&Abi::MPICH), 14);
/// assert!(error.to_string().starts_with("rank 3: MPI_Recv: UCS_ERR_MESSAGE_TRUNCATED"));
/// ```
pub struct Error(Repr);

enum Repr {
    Bare(Kind),
    Detailed(Box<Detail>),
}

/// Where the failure came from.
#[derive(Clone, Copy)]
enum Kind {
    Class(Class),
    Entry(&'static Entry),
    /// An MPI library's return code.
    Raw(Class, i32),
    /// A code that the program added.
    Added(Class, i32),
    Provider(&'static Table, i32),
    /// An error number of a system whose numbers are not Linux's.
    Os(Class, i32),
}

struct Detail {
    kind: Kind,
    call: Option<Cow<'static, str>>,
    rank: Option<i32>,
    /// Innermost first.
    texts: Vec<Cow<'static, str>>,
    driver: Option<DriverError>,
    sources: Vec<Box<dyn StdError + Send + Sync>>,
}

impl Error {
    /// Wraps another library's code, and keeps it. errno and libfabric codes may have either
    /// sign. A code that the table lacks has the class `Unknown`.
    #[inline]
    pub const fn provider(table: &'static Table, code: i32) -> Error {
        Error(Repr::Bare(Kind::Provider(table, code)))
    }

    #[inline]
    pub(crate) const fn added(class: Class, code: i32) -> Error {
        Error(Repr::Bare(Kind::Added(class, code)))
    }

    /// The MPI class. It is never [`Class::Success`].
    #[inline]
    pub fn class(&self) -> Class {
        let class = match self.kind() {
            Kind::Class(class)
            | Kind::Raw(class, _)
            | Kind::Added(class, _)
            | Kind::Os(class, _) => class,
            Kind::Entry(_) | Kind::Provider(..) => {
                self.entry().map_or(Class::Unknown, Entry::class)
            }
        };
        if class == Class::Success { Class::Unknown } else { class }
    }

    /// The table row that the error was made from.
    #[inline]
    pub fn entry(&self) -> Option<&'static Entry> {
        match self.kind() {
            Kind::Entry(entry) => Some(entry),
            Kind::Provider(table, code) => provider_entry(table, code),
            _ => None,
        }
    }

    /// The number that the error was made from, as it was given.
    pub fn raw_code(&self) -> Option<i32> {
        match self.kind() {
            Kind::Class(_) => None,
            Kind::Entry(entry) => Some(entry.code()),
            Kind::Raw(_, code)
            | Kind::Added(_, code)
            | Kind::Provider(_, code)
            | Kind::Os(_, code) => Some(code),
        }
    }

    /// The number to return to a caller that speaks this ABI. It is never 0.
    ///
    /// A library's code or an added code is kept if it means the same there. Otherwise this is
    /// the class's number, or that of `MPI_ERR_OTHER` if the ABI lacks the class.
    #[inline]
    pub fn mpi_code(&self, abi: &Abi) -> i32 {
        match self.kind() {
            Kind::Raw(class, code) if abi.class(code) == Some(class) => code,
            Kind::Added(_, code) if code > abi.last_reserved() => code,
            _ => abi.number_or_other(self.class()),
        }
    }

    /// The exit status of a process that aborts with this error. See [`exit_status`].
    pub fn exit_status(&self, abi: &Abi) -> u8 {
        exit_status(self.mpi_code(abi))
    }

    /// The call that failed, if it was noted.
    #[inline]
    pub fn call(&self) -> Option<&str> {
        self.detail()?.call.as_deref()
    }

    /// The rank that failed, if it was noted.
    pub fn rank(&self) -> Option<i32> {
        self.detail()?.rank
    }

    /// Notes the call that failed, such as `"MPI_Recv"`. An outer call replaces an inner one.
    #[must_use]
    pub fn in_call(self, call: impl Into<Cow<'static, str>>) -> Error {
        self.detailed(|detail| detail.call = Some(call.into()))
    }

    /// Notes the rank that failed.
    #[must_use]
    pub fn on_rank(self, rank: i32) -> Error {
        self.detailed(|detail| detail.rank = Some(rank))
    }

    /// Adds free text. Earlier text is kept, and is printed after it.
    #[must_use]
    pub fn context(self, text: impl Into<Cow<'static, str>>) -> Error {
        self.detailed(|detail| detail.texts.push(text.into()))
    }

    /// Attaches the cause. The first one attached is the error's `source()`; `{:#}` prints all.
    #[must_use]
    pub fn with_source(self, source: impl Into<Box<dyn StdError + Send + Sync>>) -> Error {
        self.detailed(|detail| detail.sources.push(source.into()))
    }

    #[inline]
    fn kind(&self) -> Kind {
        match &self.0 {
            Repr::Bare(kind) => *kind,
            Repr::Detailed(detail) => detail.kind,
        }
    }

    #[inline]
    fn detail(&self) -> Option<&Detail> {
        match &self.0 {
            Repr::Bare(_) => None,
            Repr::Detailed(detail) => Some(detail),
        }
    }

    fn detailed(self, change: impl FnOnce(&mut Detail)) -> Error {
        let mut detail = match self.0 {
            Repr::Bare(kind) => Box::new(Detail {
                kind,
                call: None,
                rank: None,
                texts: Vec::new(),
                driver: None,
                sources: Vec::new(),
            }),
            Repr::Detailed(detail) => detail,
        };
        change(&mut detail);
        Error(Repr::Detailed(detail))
    }

    fn write_line(&self, f: &mut fmt::Formatter<'_>, with_sources: bool) -> fmt::Result {
        if let Some(rank) = self.rank() {
            write!(f, "rank {rank}: ")?;
        }
        if let Some(call) = self.call() {
            write!(f, "{}: ", Escaped(call))?;
        }
        let class = self.class();
        match (self.entry(), self.kind()) {
            (Some(entry), _) => {
                write!(f, "{} ({class}): {}", entry.name(), Escaped(entry.message()))
            }
            (_, Kind::Provider(table, code)) => {
                write!(f, "{class}: {} has no code {code}", table.name())
            }
            (_, Kind::Os(_, code)) => {
                write!(f, "{class}: {}", std::io::Error::from_raw_os_error(code))
            }
            (_, Kind::Raw(_, code) | Kind::Added(_, code)) => {
                write!(f, "{class} (code {code}): {}", class.message())
            }
            _ => write!(f, "{class}: {}", class.message()),
        }?;
        let Some(detail) = self.detail() else { return Ok(()) };
        for text in detail.texts.iter().rev() {
            write!(f, "; {}", Escaped(text))?;
        }
        if let Some(driver) = &detail.driver {
            write!(f, "; {driver}")?;
        }
        for source in detail.sources.iter().filter(|_| with_sources) {
            let first: &dyn StdError = &**source;
            for cause in std::iter::successors(Some(first), |&cause| cause.source()) {
                write!(f, "; caused by: {}", Escaped(cause))?;
            }
        }
        Ok(())
    }
}

/// The exit status for `MPI_Abort` with this code: its low 8 bits, or 1 where those are 0, so
/// that a failure never looks like success.
///
/// ```
/// assert_eq!([13, -1, 0, 16384].map(mpi_errcode::exit_status), [13, 255, 1, 1]);
/// ```
pub const fn exit_status(code: i32) -> u8 {
    if code as u8 == 0 { 1 } else { code as u8 }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_line(f, f.alternate())
    }
}

/// The line with its sources, since this is what `unwrap` and `main` print.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_line(f, true)
    }
}

impl StdError for Error {
    fn source(&self) -> Option<&(dyn StdError + 'static)> {
        Some(&**self.detail()?.sources.first()?)
    }
}

impl From<&'static Entry> for Error {
    #[inline]
    fn from(entry: &'static Entry) -> Error {
        Error(Repr::Bare(Kind::Entry(entry)))
    }
}

impl From<Class> for Error {
    #[inline]
    fn from(class: Class) -> Error {
        Error(Repr::Bare(Kind::Class(class)))
    }
}

impl Abi {
    /// Turns the return code of this library's MPI call into a `Result`. The error keeps the code;
    /// its class is `Unknown` if the ABI has none for it.
    ///
    /// ```
    /// use mpi_errcode::{Abi, Class};
    ///
    /// let error = Abi::MPICH.check(470409475).unwrap_err();
    /// assert_eq!((error.class(), error.raw_code()), (Class::Type, Some(470409475)));
    /// ```
    ///
    /// # Errors
    /// If the code is not 0.
    #[inline]
    pub fn check(&self, code: i32) -> Result<()> {
        match code {
            0 => Ok(()),
            _ => {
                Err(Error(Repr::Bare(Kind::Raw(self.class(code).unwrap_or(Class::Unknown), code))))
            }
        }
    }

    /// The other way: what an MPI function of this ABI returns for a result.
    ///
    /// ```
    /// use mpi_errcode::{Abi, Class};
    ///
    /// assert_eq!(Abi::MPICH.return_code(&Ok(())), 0);
    /// assert_eq!(Abi::MPICH.return_code::<()>(&Err(Class::Truncate.into())), 14);
    /// ```
    #[inline]
    pub fn return_code<T>(&self, result: &Result<T>) -> i32 {
        result.as_ref().map_or_else(|error| error.mpi_code(self), |_| 0)
    }
}

impl Table {
    /// Turns another library's status into a `Result`, as [`Error::provider`] does.
    ///
    /// Pass a status, not a count: a positive libfabric or errno number is an error too.
    ///
    /// ```
    /// use mpi_errcode::tables::ucx;
    ///
    /// assert!(ucx::TABLE.check(ucx::UCS_INPROGRESS.code()).is_ok());
    /// assert_eq!(ucx::TABLE.check(-6).unwrap_err().entry(), Some(ucx::UCS_ERR_UNREACHABLE));
    /// ```
    ///
    /// # Errors
    /// Unless the code is 0 or its row's class is `Success`.
    #[inline]
    pub fn check(&'static self, code: i32) -> Result<()> {
        if code == 0 || self.get(code).is_some_and(|entry| entry.class() == Class::Success) {
            return Ok(());
        }
        Err(Error::provider(self, code))
    }
}
