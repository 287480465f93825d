//! Attaching detail to the error in a `Result`.

use std::borrow::Cow;

use super::{Error, Result};

/// Attaches detail to any `Result` whose error converts to an [`Error`]. Success costs nothing.
///
/// ```
/// use mpi_errcode::{Class, ResultExt};
///
/// let path = "no/such/mesh.h5";
/// let opened = std::fs::File::open(path).in_call("MPI_File_open").detail(|| path);
/// assert_eq!(opened.unwrap_err().class(), Class::NoSuchFile);
/// ```
#[allow(clippy::missing_errors_doc)]
pub trait ResultExt<T> {
    /// See [`Error::in_call`].
    fn in_call(self, call: &'static str) -> Result<T>;

    /// See [`Error::on_rank`].
    fn on_rank(self, rank: i32) -> Result<T>;

    /// See [`Error::context`]. The name differs so that it can be in scope beside anyhow's.
    fn detail<S: Into<Cow<'static, str>>>(self, text: impl FnOnce() -> S) -> Result<T>;
}

impl<T, E: Into<Error>> ResultExt<T> for Result<T, E> {
    #[inline]
    fn in_call(self, call: &'static str) -> Result<T> {
        self.map_err(|error| error.into().in_call(call))
    }

    #[inline]
    fn on_rank(self, rank: i32) -> Result<T> {
        self.map_err(|error| error.into().on_rank(rank))
    }

    #[inline]
    fn detail<S: Into<Cow<'static, str>>>(self, text: impl FnOnce() -> S) -> Result<T> {
        self.map_err(|error| error.into().context(text()))
    }
}
