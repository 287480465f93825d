//! What launchers and libraries put before a message: the rank, and the process.

use std::hash::BuildHasher;

use once_cell::sync::Lazy;
use regex::bytes::Regex;
use rustc_hash::FxBuildHasher;

use super::matcher::{compile, number};

/// No launcher's prefix is longer.
const MAX_PREFIX: usize = 256;

/// What a launcher puts before every line. In each, the last number is the rank.
const LAUNCHERS: [&str; 3] = [
    // srun --label, and Cray's PALS with its host name. A BOM may come first.
    r"^[\s\x80-\xff]*(?:[a-z][\w-]*[\d.][\w.-]* )?\d+: ",
    // Hydra's -prepend-rank, and MS-MPI.
    r"^[\s\x80-\xff]*\[\d+\] ",
    // Open MPI's --tag-output.
    r",\d+\]<std",
];

/// What a library puts before the first line of its message.
const LIBRARIES: [&str; 3] = [
    // PETSc, MPICH's PMI client and mpi4jax.
    r"\[\d+\]PETSC|\[cli_\d+\]|^r\d+ \|",
    // Open MPI's process name. Job 0 is its daemons, which have no ranks.
    r"\[\[\d+,[1-9]\d*\],\d+\]",
    // Cray, MVAPICH and many programs.
    r"(?i:rank)[ _:=]?\d+",
];

static LAUNCHER: Lazy<Regex> = Lazy::new(|| compile(&LAUNCHERS.join("|")));
static LIBRARY: Lazy<Regex> = Lazy::new(|| compile(&LIBRARIES.join("|")));
static PROCESS: Lazy<Regex> = Lazy::new(|| compile(r"\[[\w.-]+:\d+\]"));

fn find<'a>(regex: &Lazy<Regex>, prefix: &'a [u8]) -> Option<&'a [u8]> {
    let prefix = &prefix[..prefix.len().min(MAX_PREFIX)];
    prefix.iter().any(u8::is_ascii_digit).then(|| Some(regex.find(prefix)?.as_bytes()))?
}

fn last_number(text: &[u8]) -> Option<u32> {
    number(text.rsplit(|byte| !byte.is_ascii_digit()).find(|digits| !digits.is_empty())?)
}

pub(super) fn launcher_rank(prefix: &[u8]) -> Option<u32> {
    last_number(find(&LAUNCHER, prefix)?)
}

pub(super) fn rank(prefix: &[u8]) -> Option<u32> {
    find(&LIBRARY, prefix).and_then(last_number).or_else(|| launcher_rank(prefix))
}

/// The same number for the lines of one process, whatever times they carry.
pub(super) fn writer(prefix: &[u8]) -> u64 {
    FxBuildHasher.hash_one((launcher_rank(prefix), find(&PROCESS, prefix)))
}
