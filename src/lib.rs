//! The error-code registry for MPI runtimes and bindings.

mod abi;
mod capi;
mod class;
mod global;
mod registry;
mod table;
pub mod tables;
mod text;

pub use abi::{Abi, Packed, Sentinels};
pub use class::{Class, ParseClassError};
pub use global::{GLOBAL, class_of, errstring, finalize, init, mpi_code};
pub use registry::{ErrString, InitError, Registry, UserCodeError};
pub use table::{Entry, Table};

/// What the macros expand to. Not part of the API.
#[doc(hidden)]
pub mod __private {
    pub use crate::table::index;
    pub mod capi {
        pub use crate::capi::*;
    }
}
