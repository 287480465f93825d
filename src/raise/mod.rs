//! An error's way out of a runtime: to a code that keeps its text, through an error handler, and
//! back from the code to an [`Error`].

mod fatal;
mod guard;
mod handler;
mod shorten;

use crate::class::Class;
use crate::error::{Error, Line, Result};
use crate::memory;
use crate::registry::{Buffer, InitError, Registry, Text, UserCodeError};
use crate::status::{self, ErrorField};
pub use handler::{CHandler, Handler, ObjectKind, Raised};

impl Registry {
    /// Turns any code of this registry into a `Result`: an internal code, one of the ABI's, or an
    /// added or instance code, whose string the error keeps.
    ///
    /// ```
    /// use mpi_errcode::{Class, GLOBAL};
    ///
    /// assert_eq!(GLOBAL.check(-5).unwrap_err().class(), Class::Arg);
    /// ```
    ///
    /// # Errors
    /// Unless the code's class is `Success`. If it has none, the error's is `Unknown`.
    #[inline]
    pub fn check(&self, code: i32) -> Result<()> {
        match self.class_of(code) {
            Some(Class::Success) => Ok(()),
            Some(class) => Err(self.error(class, code)),
            None => Err(Error::returned(Class::Unknown, code)),
        }
    }

    /// The code to return to an MPI caller, whose [`errstring`](Registry::errstring) is this
    /// error's own line.
    ///
    /// A bare class gives its number, an added code itself, and the error of [`fold`](Self::fold)
    /// `MPI_ERR_IN_STATUS`, which callers compare with. Any other error gets an instance code.
    /// The last 1,000 of those keep their text, and older ones give their class's.
    ///
    /// ```
    /// use mpi_errcode::{Class, Error, GLOBAL};
    ///
    /// let code = GLOBAL.code_for(&Error::from(Class::Io).context("the tape tore"));
    /// assert_eq!(GLOBAL.class_of(code), Some(Class::Io));
    /// assert!(GLOBAL.errstring(code).ends_with("; the tape tore"));
    /// ```
    pub fn code_for(&self, error: &Error) -> i32 {
        self.code_in_call(error, None)
    }

    /// As [`status::fold`], but each failed request's status gets a code that keeps its text.
    ///
    /// # Errors
    /// `InStatus` if an operation failed. `Arg` if there are statuses, but fewer than outcomes.
    pub fn fold(
        &self,
        outcomes: &[Option<Result<()>>],
        statuses: &mut [impl ErrorField],
    ) -> Result<()> {
        status::fold_with(self.abi(), outcomes, statuses, |error| self.code_for(error))
    }

    /// `call` replaces the error's own. Noting it in the error would need memory.
    fn code_in_call(&self, error: &Error, call: Option<&str>) -> i32 {
        let (abi, class) = (self.abi(), error.class());
        let own_code = error.mpi_code(abi);
        let is_ours = error.is_added() && error.library_message().is_none();
        if is_ours && self.is_added(own_code) && self.class_of(own_code) == Some(class) {
            return own_code;
        }
        let class_number = match class {
            Class::User(number) if self.class_of(own_code) == Some(class) => return number,
            Class::User(_) => abi.number_or_other(Class::Other),
            _ => abi.number_or_other(class),
        };
        if error.requests().is_some() || (call.is_none() && error.is_bare_class(abi)) {
            return class_number;
        }
        let line = Line { call: call.or(error.call()), ..Line::new(error, true) };
        let mut buffer = Buffer::new();
        shorten::write_within(line, abi.max_error_string() - 1, &mut buffer)
            .and_then(|()| self.issue_instance(class_number, buffer.text()))
            .unwrap_or(class_number)
    }

    #[cold]
    fn error(&self, class: Class, code: i32) -> Error {
        if let Some(entry) = self.entry(code) {
            return entry.into();
        }
        let (error, mut buffer) = (Error::returned(class, code), Buffer::new());
        match (self.text(code, &mut buffer), buffer.text()) {
            (Some(Text::InBuffer), "") => error.answered(self.abi(), None),
            (Some(Text::InBuffer), text) if self.is_added(code) => {
                error.answered(self.abi(), None).explained(text)
            }
            (Some(Text::InBuffer), text) => error.answered(self.abi(), memory::string(text)),
            _ => error,
        }
    }
}

impl From<UserCodeError> for Error {
    fn from(error: UserCodeError) -> Error {
        Error::from(error.class()).explained(error)
    }
}

/// Tables that do not fit together are the runtime's own fault, so the class is `Intern`.
impl From<InitError> for Error {
    fn from(error: InitError) -> Error {
        Error::from(Class::Intern).explained(error)
    }
}
