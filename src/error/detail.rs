//! What can be attached to an [`Error`], and how to read it back.

use std::borrow::Cow;
use std::error::Error as StdError;
use std::fmt::Display;
use std::sync::Arc;

use super::{DriverError, Error, Kind};
use crate::abi::{Abi, instance};
use crate::memory;

/// An error shows and stores this many causes. It also ends a chain of sources that loops.
pub(super) const MAX_CAUSES: usize = 64;

#[derive(Clone)]
pub(super) struct Detail {
    pub(super) kind: Kind,
    /// The name of the ABI that a [`Kind::Mpi`] code belongs to, if that is known.
    pub(super) abi: Option<Cow<'static, str>>,
    pub(super) is_added: bool,
    pub(super) heading: Option<Box<Heading>>,
    pub(super) call: Option<Cow<'static, str>>,
    pub(super) rank: Option<i32>,
    /// Innermost first.
    pub(super) contexts: Vec<Cow<'static, str>>,
    pub(super) argument: Option<Argument>,
    pub(super) library_message: Option<String>,
    pub(super) driver: Option<DriverError>,
    pub(super) requests: Option<Requests>,
    pub(super) sources: Vec<Arc<dyn StdError + Send + Sync>>,
}

/// The name and the message that another process had for the error, where ours differ.
#[derive(Clone)]
#[cfg_attr(not(feature = "serde"), allow(dead_code))]
pub(super) struct Heading {
    pub(super) name: Option<String>,
    pub(super) message: String,
}

#[derive(Clone)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub(super) struct Argument {
    pub(super) name: Cow<'static, str>,
    pub(super) value: i64,
    /// The whole sentence that says what is wrong with it.
    pub(super) complaint: String,
}

/// The requests behind an `MPI_ERR_IN_STATUS`.
#[derive(Clone)]
pub(crate) struct Requests {
    pub(crate) total: usize,
    /// By rising index. None of these errors has requests of its own.
    pub(crate) failed: Vec<(usize, Error)>,
    /// What the first failed request's status was given, if a registry filled it.
    pub(crate) first_code: Option<i32>,
}

impl Detail {
    pub(super) fn new(kind: Kind) -> Detail {
        Detail {
            kind,
            abi: None,
            is_added: false,
            heading: None,
            call: None,
            rank: None,
            contexts: Vec::new(),
            argument: None,
            library_message: None,
            driver: None,
            requests: None,
            sources: Vec::new(),
        }
    }
}

impl Error {
    /// The call that failed, if it was noted.
    #[inline]
    pub fn call(&self) -> Option<&str> {
        self.detail()?.call.as_deref()
    }

    /// The rank that failed, if it was noted.
    pub fn rank(&self) -> Option<i32> {
        self.detail()?.rank
    }

    /// The texts from [`context`](Error::context), outermost first.
    pub fn contexts(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.detail()
            .into_iter()
            .flat_map(|detail| detail.contexts.iter().rev().map(|text| &**text))
    }

    /// The argument that a check refused, such as `("tag", -5)`. A null handle's value is 0.
    pub fn argument(&self) -> Option<(&str, i64)> {
        let argument = self.detail()?.argument.as_ref()?;
        Some((&argument.name, argument.value))
    }

    /// What the library's `MPI_Error_string` said, unchanged.
    pub fn library_message(&self) -> Option<&str> {
        self.detail()?.library_message.as_deref()
    }

    /// After `MPI_ERR_IN_STATUS`, each failed request's index and own error.
    pub fn failed_requests(&self) -> &[(usize, Error)] {
        self.requests().map_or(&[], |requests| &requests.failed)
    }

    /// Every source and its own sources, outermost first, up to 64.
    pub fn causes(&self) -> impl Iterator<Item = &(dyn StdError + 'static)> {
        let sources = self.detail().into_iter().flat_map(|detail| &detail.sources);
        let chains = sources.flat_map(|source| {
            let first: &(dyn StdError + 'static) = &**source;
            std::iter::successors(Some(first), |&cause| cause.source())
        });
        chains.take(MAX_CAUSES)
    }

    /// Notes the call that failed, such as `"MPI_Recv"`. An outer call replaces an inner one.
    #[must_use]
    pub fn in_call(self, call: impl Into<Cow<'static, str>>) -> Error {
        self.detailed(|detail| detail.call = Some(call.into()))
    }

    /// Notes the rank that failed.
    #[must_use]
    pub fn on_rank(self, rank: i32) -> Error {
        self.detailed(|detail| detail.rank = Some(rank))
    }

    /// Adds free text. Earlier text is kept, and is printed after it.
    #[must_use]
    pub fn context(self, text: impl Into<Cow<'static, str>>) -> Error {
        self.detailed(|detail| _ = memory::push(&mut detail.contexts, text.into()))
    }

    /// Notes the argument that was refused, and what would be valid.
    ///
    /// ```
    /// use mpi_errcode::{Class, Error};
    ///
    /// let error = Error::from(Class::Dims).with_argument("ndims", -1, "0 or more");
    /// assert_eq!(error.argument(), Some(("ndims", -1)));
    /// assert!(error.to_string().ends_with("; ndims is -1, but must be 0 or more"));
    /// ```
    #[must_use]
    pub fn with_argument(self, name: &'static str, value: i64, valid: impl Display) -> Error {
        self.refusing(name, value, format_args!("{name} is {value}, but must be {valid}"))
    }

    /// Attaches the cause. The first one attached is the error's `source()`; `{:#}` prints all.
    #[must_use]
    pub fn with_source(self, source: impl Into<Box<dyn StdError + Send + Sync>>) -> Error {
        self.detailed(|detail| _ = memory::push(&mut detail.sources, Arc::from(source.into())))
    }

    /// As [`context`](Error::context), for text that is yet to be formatted.
    pub(crate) fn explained(self, text: impl Display) -> Error {
        match memory::string(text) {
            Some(text) => self.context(text),
            None => self,
        }
    }

    /// As [`with_argument`](Error::with_argument), in other words.
    pub(crate) fn refusing(self, name: &'static str, value: i64, complaint: impl Display) -> Error {
        let argument = memory::string(complaint).map(|complaint| Argument {
            name: name.into(),
            value,
            complaint,
        });
        self.detailed(|detail| detail.argument = argument)
    }

    /// Notes whose code this is, and what that library or registry said about it.
    pub(crate) fn answered(self, abi: &Abi, library_message: Option<String>) -> Error {
        let code = self.raw_code().unwrap_or_default();
        self.detailed(|detail| {
            detail.abi = Some(abi.name().into());
            detail.is_added = code > abi.last_reserved() && instance::unpack(code).is_none();
            detail.library_message = library_message;
        })
    }

    /// Whether the error's code is known to be one that a program added.
    pub(crate) fn is_added(&self) -> bool {
        self.detail().is_some_and(|detail| detail.is_added)
    }

    /// Whether anything is attached beside a call and a rank.
    #[cfg(feature = "config")]
    #[inline]
    pub(crate) fn has_detail_on_cause(&self) -> bool {
        self.detail().is_some_and(|detail| {
            !(detail.contexts.is_empty() && detail.sources.is_empty())
                || detail.argument.is_some()
                || detail.library_message.is_some()
                || detail.driver.is_some()
        })
    }

    pub(crate) fn requests(&self) -> Option<&Requests> {
        self.detail()?.requests.as_ref()
    }

    /// Lists the failed requests. A list that one of them has itself becomes its text.
    pub(crate) fn with_requests(self, mut requests: Requests) -> Error {
        for (_, error) in &mut requests.failed {
            if let Some(inner) = error.requests().and_then(memory::string) {
                *error = error.clone().detailed(|detail| detail.requests = None).context(inner);
            }
        }
        self.detailed(|detail| detail.requests = Some(requests))
    }
}
