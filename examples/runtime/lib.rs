//! A one-process MPI runtime, as a shared library with the standard C ABI. Its errors, handlers,
//! checks, statuses and settings all come from this crate.
//!
//! `cargo build --features config --example runtime` builds it, and tests/mpi/handlers.c uses it.
//! Each function trusts its pointers as the MPI standard allows.

#![allow(unsafe_code, missing_docs, clippy::missing_safety_doc)]

mod errors;
mod handlers;
mod messages;

use std::ffi::{c_char, c_int};

use mpi_errcode::config::{Bytes, Loader};
use mpi_errcode::{Abi, Class, Ending, Error, Registry, Result, exit_status};
use once_cell::sync::OnceCell;

use errors::{TOY, TOY_ERR_NOT_STARTED, TOY_ERR_SETTINGS};
use handlers::{handler_of_self, on_comm, on_no_object};

static ERRORS: Registry =
    Registry::new(Abi::STANDARD, &[&TOY]).with_rank(|| Some(0)).with_end_job(end_job);

mpi_errcode::export_c_api!(ERRORS, handler = handler_of_self);

mpi_errcode::settings! {
    struct Settings {
        /// The largest message.
        max_message: Bytes = "1k";
    }
}

static SETTINGS: OnceCell<Settings> = OnceCell::new();

fn settings() -> Result<&'static Settings> {
    Ok(SETTINGS.get().ok_or(TOY_ERR_NOT_STARTED)?)
}

/// A real runtime tells its launcher here: about `ending.object`'s processes, or about all.
fn end_job(ending: Ending) -> ! {
    std::process::exit(ending.exit_status.into())
}

/// Stores a call's result where the caller wants it.
unsafe fn give<T>(name: &'static str, place: *mut T, value: T) -> Result<()> {
    // SAFETY: the C caller's promise.
    let place = unsafe { place.as_mut() };
    *place.ok_or_else(|| Error::from(Class::Arg).with_argument(name, 0, "an address"))? = value;
    Ok(())
}

#[unsafe(no_mangle)]
pub extern "C" fn MPI_Init(_argc: *mut c_int, _argv: *mut *mut *mut c_char) -> c_int {
    on_no_object("MPI_Init", || {
        let loaded = Loader::new("TOY_", "toy.conf").load::<Settings>();
        let config = loaded.map_err(|error| Error::from(TOY_ERR_SETTINGS).with_source(error))?;
        config.warnings().iter().for_each(|warning| eprintln!("warning: {warning}"));
        SETTINGS.get_or_init(|| config.into_inner());
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn MPI_Finalize() -> c_int {
    on_no_object("MPI_Finalize", || settings().map(|_| ()))
}

#[unsafe(no_mangle)]
pub extern "C" fn MPI_Abort(_comm: usize, code: c_int) -> c_int {
    std::process::exit(exit_status(code).into())
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn MPI_Comm_rank(comm: usize, rank: *mut c_int) -> c_int {
    // SAFETY: the C caller's promise.
    on_comm("MPI_Comm_rank", comm, |_| unsafe { give("rank", rank, 0) })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn MPI_Comm_size(comm: usize, size: *mut c_int) -> c_int {
    // SAFETY: the C caller's promise.
    on_comm("MPI_Comm_size", comm, |_| unsafe { give("size", size, 1) })
}
