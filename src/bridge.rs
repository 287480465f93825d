//! From a registry's codes and refusals to [`Error`]. Neither side depends on the other.

use crate::class::Class;
use crate::error::{Error, Result};
use crate::registry::{InitError, Registry, UserCodeError};

impl Registry {
    /// Turns any code of this registry into a `Result`: an internal code, one of the ABI's, or an
    /// added one, whose string the error keeps.
    ///
    /// ```
    /// use mpi_errcode::{Class, GLOBAL};
    ///
    /// assert_eq!(GLOBAL.check(-5).unwrap_err().class(), Class::Arg);
    /// ```
    ///
    /// # Errors
    /// Unless the code's class is `Success`.
    #[inline]
    pub fn check(&self, code: i32) -> Result<()> {
        match (self.class_of(code), code) {
            (Some(Class::Success), _) => Ok(()),
            (Some(class), _) if code > self.abi().last_reserved() => {
                let (error, text) = (Error::added(class, code), self.errstring(code));
                Err(if text.is_empty() { error } else { error.context(String::from(text)) })
            }
            _ => self.entry(code).map_or_else(|| self.abi().check(code), |entry| Err(entry.into())),
        }
    }
}

impl From<UserCodeError> for Error {
    fn from(error: UserCodeError) -> Error {
        Error::from(error.class()).context(error.to_string())
    }
}

/// Tables that do not fit together are the runtime's own fault, so the class is `Intern`.
impl From<InitError> for Error {
    fn from(error: InitError) -> Error {
        Error::from(Class::Intern).context(error.to_string())
    }
}
