//! The libraries whose numbers the program knows.

use super::reading::{Meaning, Reading};
use crate::abi::Abi;
use crate::class::Class;
use crate::table::Table;
use crate::tables::{errno, libfabric, ompi, ompi4, opal, orte, pmix, ucx};

/// A library's numbering.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    clap::ValueEnum,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Source {
    /// The standard ABI of MPI 5.0
    Standard,
    /// MPICH, Intel MPI, Cray MPICH and MVAPICH
    Mpich,
    /// MPICH built for the standard ABI
    MpichAbi,
    /// Open MPI 5, with OMPI's and OPAL's codes
    Openmpi,
    /// Open MPI 4, with OMPI's, OPAL's and ORTE's codes
    Openmpi4,
    /// Linux's errno, with either sign
    Errno,
    /// UCX
    Ucx,
    /// libfabric, with either sign
    Libfabric,
    /// PMIx
    Pmix,
}

impl Source {
    pub(super) fn abi(self) -> Option<&'static Abi> {
        match self {
            Source::Standard => Some(&Abi::STANDARD),
            Source::Mpich => Some(&Abi::MPICH),
            Source::MpichAbi => Some(&Abi::MPICH_ABI),
            Source::Openmpi => Some(&Abi::OPENMPI),
            Source::Openmpi4 => Some(&Abi::OPENMPI4),
            _ => None,
        }
    }

    fn tables(self) -> &'static [&'static Table] {
        match self {
            Source::Standard | Source::Mpich | Source::MpichAbi => &[],
            Source::Openmpi => const { &[&ompi::TABLE, &opal::TABLE] },
            Source::Openmpi4 => const { &[&ompi4::TABLE, &opal::TABLE, &orte::TABLE] },
            Source::Errno => const { &[&errno::TABLE] },
            Source::Ucx => const { &[&ucx::TABLE] },
            Source::Libfabric => const { &[&libfabric::TABLE] },
            Source::Pmix => const { &[&pmix::TABLE] },
        }
    }

    /// What the number means in this library.
    pub(super) fn read(self, code: i32) -> Option<Reading> {
        let class = self.abi().and_then(|abi| abi.class(code));
        let entry = || self.tables().iter().find_map(|table| table.get_as_passed(code));
        let reading =
            class.map(|class| Reading { source: self, code, meaning: Meaning::Class(class) });
        reading.or_else(|| entry().map(|entry| Reading::of_entry(self, entry)))
    }

    /// The class under this library's number for it.
    pub(super) fn class(self, class: Class) -> Option<Reading> {
        Some(Reading {
            source: self,
            code: self.abi()?.number(class)?,
            meaning: Meaning::Class(class),
        })
    }

    /// The class or the row with exactly this C name.
    pub(super) fn named(self, name: &str) -> Option<Reading> {
        if name.starts_with("MPI") {
            return self.class(
                Class::predefined()
                    .find(|&class| Meaning::Class(class).names().any(|own| own == name))?,
            );
        }
        self.tables()
            .iter()
            .find_map(|table| table.get_named(name))
            .map(|entry| Reading::of_entry(self, entry))
    }

    /// The classes by number, and then the tables' rows from 0 outwards.
    pub(super) fn readings(self) -> Vec<Reading> {
        let classes = Class::predefined().filter_map(|class| self.class(class));
        let entries =
            self.tables().iter().copied().flatten().map(|entry| Reading::of_entry(self, entry));
        let mut readings: Vec<Reading> = classes.chain(entries).collect();
        readings.sort_by_key(|reading| {
            (matches!(reading.meaning, Meaning::Entry(_)), reading.code.abs())
        });
        readings
    }
}
