//! Statuses, and folding several operations' results into `MPI_ERR_IN_STATUS`.
//!
//! A call with one status (`MPI_Recv`, `MPI_Wait`, `MPI_Waitany`) returns its operation's own
//! error and leaves [`Status::error`] alone. Only [`fold`] writes that field.

use crate::abi::Abi;
use crate::class::Class;
use crate::error::{Error, Result};

/// What `MPI_Status` holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Status {
    /// The rank that really sent the message.
    pub source: i32,
    /// The tag that it really had.
    pub tag: i32,
    /// The bytes that were stored.
    pub bytes: usize,
    /// `MPI_ERROR`. It only has a meaning after a call that returned `MPI_ERR_IN_STATUS`.
    pub error: i32,
}

impl Status {
    /// The status of a null or inactive request.
    pub const fn empty(abi: &Abi) -> Status {
        Status {
            source: abi.sentinels().any_source,
            tag: abi.sentinels().any_tag,
            bytes: 0,
            error: 0,
        }
    }

    /// Records a finished receive, whether or not it failed. `error` is left alone.
    pub const fn received(&mut self, source: i32, tag: i32, bytes: usize) {
        *self = Status { source, tag, bytes, error: self.error };
    }

    /// Records a receive from `MPI_PROC_NULL`. `error` is left alone.
    pub const fn proc_null(&mut self, abi: &Abi) {
        self.received(abi.sentinels().proc_null, abi.sentinels().any_tag, 0);
    }
}

/// The result of `MPI_Waitall`, `MPI_Testall`, `MPI_Waitsome` or `MPI_Testsome`.
///
/// Each outcome is an operation's result, or `None` if it has not finished; the `some` calls list
/// finished operations only. If none failed, no status is touched. Otherwise each status's
/// `error` becomes 0, its operation's code, or `MPI_ERR_PENDING`. For `MPI_STATUSES_IGNORE`,
/// pass no statuses.
///
/// ```
/// use mpi_errcode::status::{Status, fold};
/// use mpi_errcode::{Abi, Class};
///
/// let outcomes = [Some(Ok(())), Some(Err(Class::Truncate.into())), None];
/// let mut statuses = [Status::default(); 3];
/// let error = fold(&Abi::STANDARD, &outcomes, &mut statuses).unwrap_err();
/// assert_eq!(error.class(), Class::InStatus);
/// assert_eq!(statuses.map(|status| status.error), [0, 15, 18]);
/// ```
///
/// # Errors
/// `InStatus` if an operation failed. Its text shows the first failure, which the class hides.
/// `Arg` if there are statuses, but fewer than outcomes.
pub fn fold(abi: &Abi, outcomes: &[Option<Result<()>>], statuses: &mut [Status]) -> Result<()> {
    let (have, need) = (statuses.len(), outcomes.len());
    if (1..need).contains(&have) {
        let text = format!("the number of statuses is {have}, but must be 0 or at least {need}");
        return Err(Error::from(Class::Arg).context(text));
    }
    let mut failures = outcomes
        .iter()
        .enumerate()
        .filter_map(|(at, outcome)| Some((at, outcome.as_ref()?.as_ref().err()?)));
    let Some((at, first)) = failures.next() else { return Ok(()) };
    for (status, outcome) in statuses.iter_mut().zip(outcomes) {
        let pending = abi.number_or_other(Class::Pending);
        status.error = outcome.as_ref().map_or(pending, |result| abi.return_code(result));
    }
    let failed = 1 + failures.count();
    Err(Error::from(Class::InStatus)
        .context(format!("{failed} of {need} failed, first request {at}: {first:#}")))
}
