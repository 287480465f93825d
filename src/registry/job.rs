//! What a runtime tells its registry about the job that it runs in.

use super::Registry;

/// What an error handler asks the runtime to end. The error has been printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Ending {
    /// Under `MPI_ERRORS_ABORT`, the handle of the object whose processes must end. Under
    /// `MPI_ERRORS_ARE_FATAL` it is `None`: all connected processes must.
    pub object: Option<usize>,
    /// The error's code.
    pub code: i32,
    /// The status to exit with. It is never 0.
    pub exit_status: u8,
}

impl Registry {
    /// Says how to end the job. Without this, a fatal error exits the process.
    ///
    /// Only the first thread with a fatal error calls `end`; the others wait for the exit.
    #[must_use]
    pub const fn with_end_job(mut self, end: fn(Ending) -> !) -> Registry {
        self.end_job = Some(end);
        self
    }

    /// Says how to get the caller's rank in `MPI_COMM_WORLD`, for the line of a fatal error.
    #[must_use]
    pub const fn with_rank(mut self, rank: fn() -> Option<i32>) -> Registry {
        self.rank = Some(rank);
        self
    }
}
