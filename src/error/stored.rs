//! The form in which an [`Error`] is stored or sent. docs/errors.md describes it for users.
//!
//! Binary formats go by the order of the fields and variants, so any change needs a new version.
//! No record holds another, so damaged input cannot make the reader recurse.

use std::error::Error as StdError;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::detail::{Argument, Heading, MAX_CAUSES};
use super::{DriverError, Error, Kind, Repr, Requests};
use crate::class::Class;
use crate::tables;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    error: Record,
    #[serde(deserialize_with = "Option::deserialize")]
    requests: Option<StoredRequests>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredRequests {
    total: usize,
    failed: Vec<(usize, Record)>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Origin {
    Class,
    Row,
    Mpi,
    Added,
    Other,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Record {
    origin: Origin,
    class: String,
    name: String,
    code: Option<i32>,
    message: String,
    abi: Option<String>,
    call: Option<String>,
    rank: Option<i32>,
    contexts: Vec<String>,
    argument: Option<Argument>,
    library_message: Option<String>,
    driver: Option<DriverError>,
    causes: Vec<String>,
}

/// A source that was left in another process.
#[derive(Debug, thiserror::Error)]
#[error("{text}")]
struct Cause {
    text: String,
    source: Option<Box<dyn StdError + Send + Sync>>,
}

fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        VERSION => Ok(VERSION),
        version => Err(D::Error::custom(format_args!(
            "the error is stored in version {version}, and this release reads version {VERSION}"
        ))),
    }
}

impl Record {
    fn of(error: &Error) -> Record {
        let origin = match error.kind() {
            _ if error.row_name().is_some() => Origin::Row,
            Kind::Class(_) => Origin::Class,
            Kind::Mpi(..) if error.is_added() => Origin::Added,
            Kind::Mpi(..) => Origin::Mpi,
            _ => Origin::Other,
        };
        Record {
            origin,
            class: error.class().to_string(),
            name: error.name().to_owned(),
            code: error.raw_code(),
            message: error.message().into_owned(),
            abi: error.detail().and_then(|detail| detail.abi.as_deref()).map(str::to_owned),
            call: error.call().map(str::to_owned),
            rank: error.rank(),
            contexts: error.contexts().map(str::to_owned).collect(),
            argument: error.detail().and_then(|detail| detail.argument.clone()),
            library_message: error.library_message().map(str::to_owned),
            driver: error.driver_error().cloned(),
            causes: error.causes().map(ToString::to_string).collect(),
        }
    }

    fn kind(&self) -> Result<Kind, String> {
        let class: Class = self.class.parse().map_err(|error| format!("{error}"))?;
        if class == Class::Success {
            return Err("an error's class cannot be MPI_SUCCESS".into());
        }
        if self.origin != Origin::Row && self.name != class.name() {
            return Err(format!("an error of class {class} with no row has another name"));
        }
        match (self.origin, self.code) {
            (Origin::Class, None) => Ok(Kind::Class(class)),
            (Origin::Class, Some(_)) => Err("an error that is only a class has a code".into()),
            (_, None) => Err("the error's code is missing".into()),
            (Origin::Mpi | Origin::Added, Some(code)) => Ok(Kind::Mpi(class, code)),
            (Origin::Other, Some(code)) => Ok(Kind::Foreign(class, code)),
            (Origin::Row, Some(code)) => {
                let mut rows = tables::ALL.into_iter().map(|table| Error::provider(table, code));
                let same = rows.find(|row| row.name() == self.name && row.class() == class);
                Ok(same.map_or(Kind::Foreign(class, code), |row| row.kind()))
            }
        }
    }

    fn into_error(self) -> Result<Error, String> {
        if self.causes.len() > MAX_CAUSES {
            return Err(format!("the error has more than {MAX_CAUSES} causes"));
        }
        let bare = Error(Repr::Bare(self.kind()?));
        let mut error = bare.clone().detailed(|detail| {
            detail.abi = self.abi.map(Into::into);
            detail.is_added = self.origin == Origin::Added;
            detail.call = self.call.map(Into::into);
            detail.rank = self.rank;
            detail.contexts = self.contexts.into_iter().rev().map(Into::into).collect();
            detail.argument = self.argument;
            detail.library_message = self.library_message;
            detail.driver = self.driver;
        });
        let chain = self.causes.into_iter().rev().fold(None, |source, text| {
            Some(Box::new(Cause { text, source }) as Box<dyn StdError + Send + Sync>)
        });
        if let Some(source) = chain {
            error = error.with_source(source);
        }
        if matches!(error.kind(), Kind::Foreign(..)) || error.message() != self.message {
            let name = (self.origin == Origin::Row).then_some(self.name);
            let heading = Box::new(Heading { name, message: self.message });
            return Ok(error.detailed(|detail| detail.heading = Some(heading)));
        }
        let has_abi = error.detail().is_some_and(|detail| detail.abi.is_some());
        Ok(if error == bare && !has_abi { bare } else { error })
    }
}

impl Stored {
    fn into_error(self) -> Result<Error, String> {
        let error = self.error.into_error()?;
        let Some(StoredRequests { total, failed }) = self.requests else { return Ok(error) };
        let is_in_order = failed.is_sorted_by(|one, next| one.0 < next.0);
        if !is_in_order || failed.last().is_none_or(|&(index, _)| index >= total) {
            return Err(format!("the failed requests are not rising indexes below {total}"));
        }
        let failed = failed.into_iter().map(|(index, record)| Ok((index, record.into_error()?)));
        let failed = failed.collect::<Result<Vec<(usize, Error)>, String>>()?;
        Ok(error.with_requests(Requests { total, failed, first_code: None }))
    }
}

impl Serialize for Error {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let requests = self.requests().map(|requests| StoredRequests {
            total: requests.total,
            failed: requests.failed.iter().map(|(at, error)| (*at, Record::of(error))).collect(),
        });
        Stored { version: VERSION, error: Record::of(self), requests }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Error {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Error, D::Error> {
        Stored::deserialize(deserializer)?.into_error().map_err(D::Error::custom)
    }
}
