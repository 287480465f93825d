//! The communicators, and the error handler that each one has.

use std::ffi::c_int;

use mpi_errcode::check::Comm;
use mpi_errcode::{CHandler, Class, Error, Handler, Result};
use parking_lot::RwLock;

use crate::{ERRORS, give};

const WORLD: usize = 0x101;
const SELF: usize = 0x102;
const ERRHANDLER_NULL: usize = 0x140;

/// Handles below this are the standard ABI's own.
const FIRST_CREATED: usize = 0x1000;

/// The handlers of `MPI_COMM_WORLD` and `MPI_COMM_SELF`, each with its handle.
static HANDLERS: RwLock<[(usize, Handler); 2]> =
    RwLock::new([(0x141, Handler::Fatal), (0x141, Handler::Fatal)]);

/// What `MPI_Comm_create_errhandler` made. A toy never frees them.
static CREATED: RwLock<Vec<Handler>> = RwLock::new(Vec::new());

fn position(comm: usize) -> Result<usize> {
    let position = [WORLD, SELF].iter().position(|&known| known == comm);
    position.ok_or_else(|| {
        Error::from(Class::Comm).with_argument("comm", comm as i64, "a communicator")
    })
}

/// An error on an invalid communicator, or on none, goes to the handler of `MPI_COMM_SELF`.
fn handler_of(comm: usize) -> (usize, Handler) {
    let (comm, at) = position(comm).map_or((SELF, 1), |at| (comm, at));
    (comm, HANDLERS.read()[at].1.clone())
}

pub fn handler_of_self() -> (usize, Handler) {
    handler_of(SELF)
}

/// The whole of an MPI function that is called on a communicator.
pub fn on_comm(call: &'static str, comm: usize, body: impl FnOnce(Comm) -> Result<()>) -> c_int {
    ERRORS.guard_on(call, || handler_of(comm), || position(comm).and_then(|_| body(Comm::intra(1))))
}

pub fn on_no_object(call: &'static str, body: impl FnOnce() -> Result<()>) -> c_int {
    on_comm(call, SELF, |_| body())
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn MPI_Comm_create_errhandler(
    function: Option<CHandler>,
    handle: *mut usize,
) -> c_int {
    on_no_object("MPI_Comm_create_errhandler", || {
        let null = || Error::from(Class::Arg).with_argument("function", 0, "a function");
        let mut created = CREATED.write();
        // SAFETY: the C caller's promise.
        unsafe {
            created.push(Handler::from_c(function.ok_or_else(null)?));
            give("errhandler", handle, FIRST_CREATED + created.len() - 1)
        }
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn MPI_Comm_set_errhandler(comm: usize, handle: usize) -> c_int {
    on_comm("MPI_Comm_set_errhandler", comm, |_| {
        let created = || CREATED.read().get(handle.wrapping_sub(FIRST_CREATED)).cloned();
        let handler = Handler::from_standard_handle(handle).or_else(created).ok_or_else(|| {
            Error::from(Class::Errhandler).with_argument("errhandler", handle as i64, "a handler")
        })?;
        HANDLERS.write()[position(comm)?] = (handle, handler);
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn MPI_Comm_get_errhandler(comm: usize, handle: *mut usize) -> c_int {
    on_comm("MPI_Comm_get_errhandler", comm, |_| {
        // SAFETY: the C caller's promise.
        unsafe { give("errhandler", handle, HANDLERS.read()[position(comm)?].0) }
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn MPI_Errhandler_free(handle: *mut usize) -> c_int {
    // SAFETY: the C caller's promise.
    on_no_object("MPI_Errhandler_free", || unsafe { give("errhandler", handle, ERRHANDLER_NULL) })
}

#[unsafe(no_mangle)]
pub extern "C" fn MPI_Comm_call_errhandler(comm: usize, code: c_int) -> c_int {
    const CALL: &str = "MPI_Comm_call_errhandler";
    on_comm(CALL, comm, |_| {
        ERRORS.call_handler(CALL, comm, &handler_of(comm).1, code);
        Ok(())
    })
}
