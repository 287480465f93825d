//! Where settings are looked for, and in what order.

use std::collections::HashMap;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::file;
use super::loaded::{Config, Rows};
use super::problem::{ConfigError, Origin, Problem, ProblemKind};
use super::table::Settings;

/// The places that settings come from.
///
/// Weakest first: the defaults, the file in `/etc`, in `$HOME`, in `$PREFIX_CONFIG_DIR` and in the
/// working directory, the environment, and then [`Config::set`]. A missing file is fine.
#[derive(Clone, Debug)]
pub struct Loader {
    prefix: String,
    file_name: Option<PathBuf>,
    env: Vec<(OsString, OsString)>,
    search_path: Option<Vec<PathBuf>>,
}

impl Loader {
    /// Reads the process's environment and the usual directories. `prefix` starts every name, as
    /// in `"MYMPI_"`.
    pub fn new(prefix: &str, file_name: impl Into<PathBuf>) -> Loader {
        Loader { file_name: Some(file_name.into()), ..Loader::isolated(prefix) }.env(env::vars_os())
    }

    /// Reads no file, and no environment until [`env`](Loader::env) gives one.
    pub fn isolated(prefix: &str) -> Loader {
        Loader {
            prefix: prefix.to_ascii_uppercase(),
            file_name: None,
            env: Vec::new(),
            search_path: None,
        }
    }

    /// Uses these variables instead of the process's, for `HOME` too.
    #[must_use]
    pub fn env(
        mut self,
        variables: impl IntoIterator<Item = (impl Into<OsString>, impl Into<OsString>)>,
    ) -> Loader {
        let all = variables.into_iter().map(|(name, value)| (name.into(), value.into()));
        // The rest is dropped, so that `Debug` shows none of a process's secrets.
        self.env = all.filter(|(name, _)| name == "HOME" || self.has_prefix(name)).collect();
        self.env.sort_by(|one, other| one.0.cmp(&other.0));
        self
    }

    /// Looks for the file in these directories, weakest first, instead of the usual ones.
    #[must_use]
    pub fn search_path(
        mut self,
        directories: impl IntoIterator<Item = impl Into<PathBuf>>,
    ) -> Loader {
        self.search_path = Some(directories.into_iter().map(Into::into).collect());
        self
    }

    /// The files that are looked for, weakest first.
    pub fn files(&self) -> Vec<PathBuf> {
        let usual = || -> Vec<PathBuf> {
            let directories = [
                Some(Path::new("/etc")),
                self.directory("HOME"),
                self.named_directory(),
                Some(Path::new(".")),
            ];
            directories.into_iter().flatten().map(Path::to_owned).collect()
        };
        let directories = self.search_path.clone().unwrap_or_else(usual);
        directories
            .iter()
            .filter_map(|directory| Some(directory.join(self.file_name.as_ref()?)))
            .collect()
    }

    /// Reads the settings. Unknown and deprecated names become [warnings](Config::warnings).
    ///
    /// # Errors
    /// With every bad value and unreadable line, even one that a stronger place replaces.
    pub fn load<T: Settings>(&self) -> Result<Config<T>, ConfigError> {
        let mut errors = Vec::new();
        let rows = Rows::declared::<T>(&self.prefix, &mut errors);
        let mut load = Load { rows, errors, warnings: Vec::new(), given: HashMap::new() };
        if let Some(directory) = self.named_directory().filter(|directory| !directory.is_dir()) {
            let text = format!(
                "{} is {}, which is not a directory",
                self.directory_variable(),
                directory.display()
            );
            load.warnings
                .push(Problem { origin: Origin::Environment, kind: ProblemKind::Unreadable(text) });
        }
        let files = self.files();
        let real: Vec<Option<PathBuf>> =
            files.iter().map(|path| path.canonicalize().ok()).collect();
        // A file that is found twice, as when working in the home directory, counts once.
        for (at, path) in files.iter().enumerate() {
            if real[at].is_none() || !real[at + 1..].contains(&real[at]) {
                load.file(path.as_path().into());
            }
        }
        load.given.clear();
        for (name, value) in &self.env {
            if self.has_prefix(name) && *name != *self.directory_variable() {
                load.assign(&name.to_string_lossy(), &value.to_string_lossy(), Origin::Environment);
            }
        }
        if !load.errors.is_empty() {
            return Err(ConfigError([load.errors, load.warnings].concat()));
        }
        Config::new(load.rows, load.warnings)
    }

    fn has_prefix(&self, name: &OsString) -> bool {
        name.to_string_lossy().to_ascii_uppercase().starts_with(&self.prefix)
    }

    /// The variable that names a directory to search.
    fn directory_variable(&self) -> String {
        format!("{}CONFIG_DIR", self.prefix)
    }

    fn directory(&self, variable: &str) -> Option<&Path> {
        self.env
            .iter()
            .find(|(name, value)| name == variable && !value.is_empty())
            .map(|(_, value)| Path::new(value))
    }

    fn named_directory(&self) -> Option<&Path> {
        self.directory(&self.directory_variable())
    }
}

/// One load in progress.
struct Load {
    rows: Rows,
    errors: Vec<Problem>,
    warnings: Vec<Problem>,
    /// The rows that the present file or the environment has set, and by which name.
    given: HashMap<usize, String>,
}

impl Load {
    fn file(&mut self, path: Arc<Path>) {
        let origin = |line: usize| Origin::File { path: Arc::clone(&path), line };
        let unreadable = |line: usize, text: String| Problem {
            origin: origin(line),
            kind: ProblemKind::Unreadable(text),
        };
        let text = file::read(&path).unwrap_or_else(|error| {
            self.errors.push(unreadable(0, format!("cannot read the file: {error}")));
            None
        });
        self.given.clear();
        for (line, text) in (1..).zip(text.unwrap_or_default().lines()) {
            match file::assignment(text) {
                Ok(Some((name, value))) => self.assign(name, &value, origin(line)),
                Ok(None) => {}
                Err(text) => self.errors.push(unreadable(line, text.to_owned())),
            }
        }
    }

    fn assign(&mut self, name: &str, text: &str, origin: Origin) {
        let at = match self.rows.position(name) {
            Ok(at) => at,
            Err(kind) => return self.warnings.push(Problem { origin, kind }),
        };
        let old = match self.rows.assign(at, name, text, origin.clone()) {
            Ok(old) => old,
            Err(kind) => return self.errors.push(Problem { origin, kind }),
        };
        let (other, name) = (self.given.insert(at, name.to_owned()), name.to_owned());
        match other.filter(|_| old.printed != self.rows.values[at].printed) {
            Some(other) if origin != Origin::Environment && other.eq_ignore_ascii_case(&name) => {
                self.warnings.push(Problem {
                    origin,
                    kind: ProblemKind::Repeated { name, earlier: old.origin },
                });
            }
            Some(other) => {
                self.errors.push(Problem { origin, kind: ProblemKind::Conflict { name, other } })
            }
            None => {}
        }
    }
}
