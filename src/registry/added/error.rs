//! Why a call on added classes, codes and strings was refused.

use crate::class::Class;

/// How many added classes and codes can be live at once.
pub(super) const MAX_VALUES: usize = 1 << 21;

/// The rule that an add or a removal broke. The call changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum UserCodeError {
    /// No number is left for a new class or code.
    #[error(
        "no number is left for a class or code: a registry holds {} at once, none above {}",
        MAX_VALUES,
        i32::MAX
    )]
    Exhausted,
    /// There is no memory for a new class, code or string.
    #[error("there is no memory for a new class, code or string")]
    OutOfMemory,
    /// A code can only be added to a predefined error class or a live added class.
    #[error("{0} is neither a predefined error class nor a live added class")]
    NotAClass(i32),
    /// Strings belong to live added classes and codes only.
    #[error("{0} is not a live added class or code")]
    NotAdded(i32),
    /// Only a live added class can be removed as a class.
    #[error("{0} is not a live added class")]
    NotAnAddedClass(i32),
    /// Only a live added code can be removed as a code.
    #[error("{0} is not a live added code")]
    NotAnAddedCode(i32),
    /// The string is longer than the ABI's `MPI_MAX_ERROR_STRING`.
    #[error("the string has {len} bytes, and MPI_MAX_ERROR_STRING is {limit}")]
    StringTooLong {
        /// The string's length in bytes.
        len: usize,
        /// The ABI's limit.
        limit: usize,
    },
    /// The string holds a NUL, where C would take it to end.
    #[error("the string has a NUL at byte {0}")]
    StringHasNul(usize),
    /// There is no string to remove.
    #[error("{0} has no string to remove")]
    NoString(i32),
    /// A string must be removed before its class or code.
    #[error("{0} still has a string; remove that first")]
    StillHasString(i32),
    /// A class's codes must be removed before it.
    #[error("class {class} still has {codes} code(s); remove them first")]
    StillHasCodes {
        /// The class.
        class: i32,
        /// How many codes it has.
        codes: u32,
    },
}

impl UserCodeError {
    /// The class that the MPI call returns.
    pub const fn class(&self) -> Class {
        match self {
            UserCodeError::Exhausted => Class::Other,
            UserCodeError::OutOfMemory => Class::NoMem,
            _ => Class::Arg,
        }
    }
}
