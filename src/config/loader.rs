//! Where settings are looked for, and in what order.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::load::Load;
use super::loaded::Config;
use super::problem::{ConfigError, Origin, Problem, ProblemKind};
use super::table::Settings;

/// The places that settings come from.
///
/// Weakest first: the defaults, the file in `/etc`, in `$HOME`, in `$PREFIX_CONFIG_DIR` and in the
/// working directory, the environment, and then [`Config::set`]. A missing file is fine. One in
/// the working directory that others own or can write is passed over, with a warning.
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
    /// With each bad value and unreadable line, up to 20 for a file, even one that a stronger place
    /// replaces.
    pub fn load<T: Settings>(&self) -> Result<Config<T>, ConfigError> {
        let mut load = Load::new::<T>(&self.prefix);
        if let Some(directory) = self.named_directory().filter(|directory| !directory.is_dir()) {
            let text = format!(
                "{} is {}, which is not a directory",
                self.directory_variable(),
                directory.display()
            );
            load.note(Problem::warning(Origin::Environment, ProblemKind::Unreadable(text)));
        }
        load.files(&self.files());
        for (name, value) in &self.env {
            if self.has_prefix(name) && *name != *self.directory_variable() {
                load.assign(&name.to_string_lossy(), &value.to_string_lossy(), Origin::Environment);
            }
        }
        load.finish()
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
