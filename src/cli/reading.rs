//! One meaning of a number in one library.

use std::borrow::Cow;

use serde::Serialize;

use super::hints::hint;
use super::source::Source;
use crate::abi::Packed;
use crate::class::Class;
use crate::table::Entry;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Meaning {
    Class(Class),
    Entry(&'static Entry),
}

impl Meaning {
    pub(super) fn name(self) -> &'static str {
        match self {
            Meaning::Class(class) => class.name(),
            Meaning::Entry(entry) => entry.name(),
        }
    }

    pub(super) fn aliases(self) -> &'static [&'static str] {
        match self {
            Meaning::Class(Class::ProcFailed) => &["MPIX_ERR_PROC_FAILED"],
            Meaning::Class(Class::ProcFailedPending) => &["MPIX_ERR_PROC_FAILED_PENDING"],
            Meaning::Class(Class::Revoked) => &["MPIX_ERR_REVOKED"],
            Meaning::Class(_) => &[],
            Meaning::Entry(entry) => entry.aliases(),
        }
    }

    pub(super) fn names(self) -> impl Iterator<Item = &'static str> {
        std::iter::once(self.name()).chain(self.aliases().iter().copied())
    }

    pub(super) fn class(self) -> Class {
        match self {
            Meaning::Class(class) => class,
            Meaning::Entry(entry) => entry.class(),
        }
    }

    pub(super) fn message(self) -> &'static str {
        match self {
            Meaning::Class(class) => class.message(),
            Meaning::Entry(entry) => entry.message(),
        }
    }
}

/// A number, the library whose numbering is used, and what the number means there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reading {
    pub(super) source: Source,
    pub(super) code: i32,
    pub(super) meaning: Meaning,
}

/// The JSON fields that every command prints.
#[derive(Clone, Serialize)]
pub(super) struct Object {
    pub(super) source: &'static str,
    pub(super) code: Option<i32>,
    pub(super) name: Cow<'static, str>,
    pub(super) aliases: &'static [&'static str],
    pub(super) class: Option<Cow<'static, str>>,
    pub(super) message: Cow<'static, str>,
    pub(super) hint: Option<&'static str>,
    /// Only for a packed code.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) flags: Option<Flags>,
}

#[derive(Clone, Copy, Serialize)]
pub(super) struct Flags {
    fatal: bool,
    added: bool,
}

impl Reading {
    pub(super) fn of_entry(source: Source, entry: &'static Entry) -> Reading {
        Reading { source, code: entry.code(), meaning: Meaning::Entry(entry) }
    }

    /// The code's fields, if it holds more than a predefined class.
    pub(super) fn packed(self) -> Option<Packed> {
        let abi = self.source.abi().filter(|abi| abi.packs_codes())?;
        Packed::new(self.code).filter(|_| abi.bare_class(self.code).is_none())
    }

    /// Whether the library could have made this code. Nearly any number has class bits.
    pub(super) fn can_be(self) -> bool {
        self.packed().is_none_or(|packed| match packed.is_added() {
            true => !packed.has_instance(),
            false => packed.has_message() && !self.meaning.name().starts_with("MPI_T_"),
        })
    }

    pub(super) fn object(self) -> Object {
        Object {
            source: self.source.into(),
            code: Some(self.code),
            name: self.meaning.name().into(),
            aliases: self.meaning.aliases(),
            class: Some(self.meaning.class().name().into()),
            message: self.meaning.message().into(),
            hint: hint(self.meaning.name()),
            flags: self
                .packed()
                .map(|packed| Flags { fatal: packed.is_fatal(), added: packed.is_added() }),
        }
    }
}
