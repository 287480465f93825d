//! Finding the cause in what `MPI_Error_string` gave.

use super::Error;
use crate::stack::{frame, is_the_call};

/// The text's lines that say something.
pub(super) fn lines(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

/// The line that holds the cause, and the cause: the end of a stack, or else the first line.
pub(super) fn cause(text: &str) -> Option<(&str, &str)> {
    let first = lines(text).next()?;
    let label = first.trim_end_matches("error stack:").trim_end_matches([',', ' ']);
    for line in lines(text).rev().take_while(|&line| line != first) {
        let Some(frame) = frame(line.as_bytes()) else { continue };
        let said = line[frame.width + 1..].trim_ascii();
        // A stack may hold no more than the call with its arguments, and the class's label.
        if !said.is_empty() && said != label && !is_the_call(frame.said) {
            return Some((line, said));
        }
    }
    Some((first, label))
}

impl Error {
    /// The cause in the library's text, less the class's name that Open MPI starts with.
    pub(super) fn library_cause(&self) -> Option<&str> {
        let (_, cause) = cause(self.library_message()?)?;
        let after_name =
            cause.strip_prefix(self.class().name()).and_then(|rest| rest.strip_prefix(": "));
        Some(after_name.unwrap_or(cause))
    }
}
