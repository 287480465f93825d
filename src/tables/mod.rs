//! The codes of Open MPI and of the libraries under an MPI.
//!
//! [`ompi`] and [`opal`], or [`ompi4`], [`opal`] and [`orte`], share one number space and can go
//! into a [`Registry`](crate::Registry). The numbers of the others overlap (-12 means something
//! else in each), so they are converted where they arrive, by
//! [`Error::provider`](crate::Error::provider).

pub mod errno;
pub mod libfabric;
pub mod ompi;
pub mod ompi4;
mod ompi_rows;
pub mod opal;
pub mod orte;
pub mod pmix;
pub mod ucx;

use crate::table::{Entry, Table};

/// The row for a code as people pass it on: errno's and libfabric's come with either sign.
#[inline]
pub(crate) fn provider_entry(table: &Table, code: i32) -> Option<&'static Entry> {
    let either_sign = table == &errno::TABLE || table == &libfabric::TABLE;
    table.get(code).or_else(|| either_sign.then(|| table.get(code.wrapping_neg()))?)
}
