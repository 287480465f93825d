//! What can be wrong with settings, and where.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::value::ValueError;
use crate::text::Escaped;

/// Where a value came from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Origin {
    /// The setting's row.
    Default,
    /// A file.
    File {
        /// The file.
        path: Arc<Path>,
        /// The line, from 1. 0 stands for the file as a whole.
        line: usize,
    },
    /// An environment variable.
    Environment,
    /// [`Config::set`](super::Config::set).
    Set,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Origin::Default => f.write_str("the default"),
            Origin::File { path, line: 0 } => write!(f, "{}", Escaped(path.display())),
            Origin::File { path, line } => write!(f, "{}:{line}", Escaped(path.display())),
            Origin::Environment => f.write_str("the environment"),
            Origin::Set => f.write_str("the program"),
        }
    }
}

/// One error or warning about the settings.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{origin}: {kind}")]
#[non_exhaustive]
pub struct Problem {
    /// Where it is.
    pub origin: Origin,
    /// What it is.
    pub kind: ProblemKind,
    /// Whether it fails the load.
    pub severity: Severity,
}

/// Whether a [`Problem`] fails the load.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// It does.
    Error,
    /// It does not, but the user should be told.
    Warning,
}

impl Problem {
    pub(super) fn error(origin: Origin, kind: ProblemKind) -> Problem {
        Problem { origin, kind, severity: Severity::Error }
    }

    pub(super) fn warning(origin: Origin, kind: ProblemKind) -> Problem {
        Problem { origin, kind, severity: Severity::Warning }
    }

    /// Whether it fails the load.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// What is wrong. A name is given as it was written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ProblemKind {
    /// The value is not of the setting's type.
    #[error("{name}: {error}")]
    BadValue { name: String, error: ValueError },
    /// No setting has this name. A warning, except from `set`.
    #[error("{} is not a setting{}", Escaped(name), nearest.as_ref().map_or(String::new(), |known| format!("; the nearest is {known}")))]
    Unknown { name: String, nearest: Option<String> },
    /// The name is no longer read. A warning, except from `set`.
    #[error("{name} is deprecated and has no effect: {advice}")]
    Deprecated { name: String, advice: &'static str },
    /// Two names of one setting have different values in one file, or in the environment.
    #[error("{name} and {other} are one setting, but have different values")]
    Conflict { name: String, other: String },
    /// A file has the name twice with different values. A warning: the later one holds.
    #[error("{name} replaces its value from {earlier}")]
    Repeated { name: String, earlier: Origin },
    /// Two rows of the tables make the same name.
    #[error("two settings are called {name}")]
    DeclaredTwice { name: String },
    /// A file, a line or a directory cannot be read.
    #[error("{}", Escaped(.0))]
    Unreadable(String),
    /// A file in the working directory is not the user's alone. A warning: it was not read.
    #[error("the file was passed over, because {reason}")]
    NotTrusted { reason: &'static str },
    /// A file has this many problems beside those that are listed.
    #[error("{count} more like these; is this a settings file?")]
    More { count: usize },
}

/// Everything that is wrong with the settings, one problem to a line. Nothing was applied.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ConfigError(pub(super) Vec<Problem>);

impl ConfigError {
    /// The errors, and then the warnings. Each has its [`Severity`].
    pub fn problems(&self) -> &[Problem] {
        &self.0
    }

    /// The problems that failed the load.
    pub fn errors(&self) -> &[Problem] {
        &self.0[..self.0.partition_point(Problem::is_error)]
    }

    /// The others.
    pub fn warnings(&self) -> &[Problem] {
        &self.0[self.errors().len()..]
    }
}

impl fmt::Display for ConfigError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let errors = self.errors().iter().map(Problem::to_string);
        let warnings = self.warnings().iter().map(|warning| format!("warning: {warning}"));
        f.write_str(&errors.chain(warnings).collect::<Vec<String>>().join("\n"))
    }
}
