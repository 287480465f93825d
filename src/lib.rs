//! The error-code registry for MPI runtimes and bindings.

mod abi;
mod bridge;
mod capi;
pub mod check;
mod class;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "config")]
pub mod config;
mod error;
mod global;
mod registry;
#[cfg(feature = "config")]
pub mod report;
pub mod status;
mod table;
pub mod tables;
pub mod testing;
mod text;

pub use abi::{Abi, Packed, Sentinels};
pub use class::{Class, ParseClassError};
pub use error::{Driver, DriverError, Error, OpQueryError, Result, ResultExt, exit_status};
pub use global::{GLOBAL, class_of, errstring, finalize, init, mpi_code};
pub use registry::{ErrString, InitError, Registry, UserCodeError};
pub use table::{Entry, Table};

/// What the macros expand to. Not part of the API.
#[doc(hidden)]
pub mod __private {
    pub use crate::table::index;
    #[cfg(feature = "config")]
    pub mod settings {
        pub use crate::config::table::{Schema, next, variant, variants};
    }
    pub mod capi {
        pub use crate::capi::*;
    }
}
