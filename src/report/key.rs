//! What makes two errors the same failure.

use std::fmt::{self, Write};
use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use crate::class::Class;
use crate::error::Error;
use crate::text::WithoutNumbers;

/// The same number for errors of one failure, whatever their ranks.
#[inline]
pub(super) fn key(error: &Error) -> u64 {
    let mut hasher = FxHasher::default();
    error.call().hash(&mut hasher);
    hash_cause(error, &mut hasher);
    if let Some((_, first)) = error.failed_requests().first() {
        hash_cause(first, &mut hasher);
    }
    hasher.finish()
}

#[inline]
fn hash_cause(error: &Error, hasher: &mut FxHasher) {
    let (class, row) = (error.class(), error.row_name());
    (class, row).hash(hasher);
    // A library's codes for one failure differ from rank to rank, unless it has no class for them.
    let code = error.raw_code().unwrap_or_default();
    let is_own_code = error.is_added() || code >= 1 << 30 || class == Class::Unknown;
    if row.is_none() && is_own_code && (error.library_message().is_none() || error.is_added()) {
        code.hash(hasher);
    }
    if error.has_detail_on_cause() {
        error.argument().map(|(name, _)| name).hash(hasher);
        error.driver_error().map(|driver| driver.code).hash(hasher);
        // Only a source that fails to print can fail this, and what it did print counts.
        let _ = write_cause(error, &mut WithoutNumbers::new(hasher));
    }
}

/// The innermost text that says more than the error's row or class does.
pub(super) fn write_cause(error: &Error, out: &mut impl Write) -> fmt::Result {
    if let Some(cause) = error.causes().last() {
        write!(out, "{cause}")
    } else if error.library_message().is_some() {
        out.write_str(&error.message())
    } else if let Some(driver) = error.driver_error() {
        out.write_str(&driver.message)
    } else if let Some((name, _)) = error.argument() {
        out.write_str(name)
    } else if error.row_name().is_none() {
        out.write_str(error.contexts().next_back().unwrap_or_default())
    } else {
        Ok(())
    }
}
