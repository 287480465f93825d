//! Running the body of an MPI function, and its handler if it fails.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::fatal;
use super::handler::{Handler, Raised};
use crate::class::Class;
use crate::error::{Error, Result};
use crate::registry::Registry;

impl Registry {
    /// Runs the body of one MPI function, and gives what the function returns: 0, or after the
    /// handler has run, the error's [code](Registry::code_for). A panic is an `Intern` error.
    ///
    /// ```
    /// use mpi_errcode::check::{Buffer, Checker, Comm};
    /// use mpi_errcode::{Abi, GLOBAL, Handler};
    ///
    /// let code = GLOBAL.guard("MPI_Send", &Handler::Return, || {
    ///     Checker::new(&Abi::STANDARD).send(Some(Comm::intra(2)), Buffer::bytes_of(&[1]), 1, -5)?;
    ///     Ok(())
    /// });
    /// assert!(GLOBAL.errstring(code).starts_with("MPI_Send: MPI_ERR_TAG: "));
    /// assert!(GLOBAL.errstring(code).ends_with("tag is -5, but must be 0 to 32767"));
    /// ```
    #[inline(always)]
    pub fn guard(
        &self,
        call: &'static str,
        handler: &Handler,
        body: impl FnOnce() -> Result<()>,
    ) -> i32 {
        match caught(body) {
            None => 0,
            Some(error) => self.raise(call, 0, handler, error),
        }
    }

    /// As [`guard`](Registry::guard), for a runtime whose objects have handlers.
    ///
    /// `handler` is only asked after a failure. It gives the handle of the object that the call
    /// is on, which a C handler and [`Ending`](crate::Ending) get, and that object's handler.
    #[inline(always)]
    pub fn guard_on(
        &self,
        call: &'static str,
        handler: impl FnOnce() -> (usize, Handler),
        body: impl FnOnce() -> Result<()>,
    ) -> i32 {
        match caught(body) {
            None => 0,
            Some(error) => {
                let found = catch_unwind(AssertUnwindSafe(handler));
                let (object, handler) = found.unwrap_or((0, Handler::Return));
                self.raise(call, object, &handler, error)
            }
        }
    }

    /// What `MPI_Comm_call_errhandler` and its kin do: runs an object's handler on a program's
    /// code. If this returns, the call succeeds.
    pub fn call_handler(&self, call: &'static str, object: usize, handler: &Handler, code: i32) {
        let error = self.check(code).err().unwrap_or(Error::returned(Class::Unknown, code));
        self.run(handler, Raised { call, object, code, error: &error });
    }

    #[cold]
    #[inline(never)]
    fn raise(&self, call: &'static str, object: usize, handler: &Handler, error: Error) -> i32 {
        // Printing the error runs its sources' own code.
        let code = catch_unwind(AssertUnwindSafe(|| self.code_in_call(&error, Some(call))));
        let code = code.unwrap_or_else(|_| self.abi().number_or_other(Class::Intern));
        let own_code = match (handler, error.requests()) {
            (Handler::Return, _) => return code,
            (_, None) => code,
            (_, Some(requests)) => requests
                .first_code
                .unwrap_or_else(|| self.code_in_call(&requests.failed[0].1, Some(call))),
        };
        self.run(handler, Raised { call, object, code: own_code, error: &error.in_call(call) });
        code
    }

    fn run(&self, handler: &Handler, raised: Raised<'_>) {
        match handler {
            Handler::Fatal => fatal::end(self, raised, None),
            Handler::Abort => fatal::end(self, raised, Some(raised.object)),
            Handler::Return => {}
            // The panic hook has shown a panic, and the caller is C.
            Handler::Function(function) => _ = catch_unwind(AssertUnwindSafe(|| function(&raised))),
        }
    }
}

#[inline(always)]
fn caught(body: impl FnOnce() -> Result<()>) -> Option<Error> {
    // Passing the whole `Result` through `catch_unwind` would copy it, at 4 ns for each success.
    let mut failure = None;
    let run = || {
        if let Err(error) = body() {
            failure = Some(error);
        }
    };
    match catch_unwind(AssertUnwindSafe(run)) {
        Ok(()) => failure,
        Err(payload) => Some(panicked(payload)),
    }
}

#[cold]
fn panicked(payload: Box<dyn Any + Send>) -> Error {
    let text = payload.downcast_ref::<&str>().copied();
    let text = text.or(payload.downcast_ref::<String>().map(String::as_str));
    Error::from(Class::Intern).explained(format_args!("panic: {}", text.unwrap_or("no message")))
}
