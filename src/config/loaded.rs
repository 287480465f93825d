//! Settings that have been loaded: getting, setting and printing them by name.

use std::collections::HashMap;
use std::fmt;
use std::ops::Deref;

use super::file::quoted;
use super::problem::{ConfigError, Origin, Problem, ProblemKind};
use super::table::{Schema, Settings, Spec};
use super::value::ValueError;
use crate::text::{is_unsafe, shortened};

/// No setting's name is longer, and it bounds the search for the nearest one.
const MAX_NAME: usize = 128;

#[derive(Clone, Debug)]
pub(super) struct Given {
    text: String,
    pub(super) printed: String,
    pub(super) origin: Origin,
}

/// Each setting with the text in effect.
#[derive(Clone, Debug)]
pub(super) struct Rows {
    prefix: String,
    schema: Schema,
    positions: HashMap<String, usize>,
    pub(super) values: Vec<Given>,
}

impl Rows {
    /// The rows with their defaults, which go through the same reader as any other value.
    pub(super) fn declared<T: Settings>(prefix: &str, errors: &mut Vec<Problem>) -> Rows {
        let mut schema = Schema::default();
        T::declare(prefix, &mut schema);
        let blank = Given { text: String::new(), printed: String::new(), origin: Origin::Default };
        let values = vec![blank; schema.specs.len()];
        let mut rows = Rows {
            prefix: prefix.to_owned(),
            schema: schema.clone(),
            positions: HashMap::new(),
            values,
        };
        let mut report = |kind: ProblemKind| errors.push(Problem::error(Origin::Default, kind));
        for (at, spec) in schema.specs.into_iter().enumerate() {
            if let Err(kind) = rows.assign(at, &spec.names[0], spec.default, Origin::Default) {
                report(kind);
            }
            for name in spec.names {
                if rows.positions.insert(name.clone(), at).is_some() {
                    report(ProblemKind::DeclaredTwice { name });
                }
            }
        }
        rows
    }

    /// The row with this full name or alias, in any letter case.
    pub(super) fn position(&self, name: &str) -> Result<usize, ProblemKind> {
        let name = shortened(name, MAX_NAME).into_owned();
        let upper = name.to_ascii_uppercase();
        if let Some(&at) = self.positions.get(&upper) {
            return Ok(at);
        }
        if let Some(&(_, advice)) = self.schema.deprecated.iter().find(|(old, _)| *old == upper) {
            return Err(ProblemKind::Deprecated { name, advice });
        }
        let short = upper.strip_prefix(&self.prefix).unwrap_or(&upper);
        let distance = |known: &&String| strsim::osa_distance(short, &known[self.prefix.len()..]);
        let nearest =
            self.schema.specs.iter().flat_map(|spec| &spec.names).min_by_key(distance).cloned();
        Err(ProblemKind::Unknown { name, nearest })
    }

    /// Replaces a row's value if the text is good, and gives the old one.
    pub(super) fn assign(
        &mut self,
        at: usize,
        name: &str,
        text: &str,
        origin: Origin,
    ) -> Result<Given, ProblemKind> {
        let printed = match (self.schema.specs[at].normalize)(text) {
            Ok(printed)
                if printed.contains(|c| is_unsafe(c) || c == char::REPLACEMENT_CHARACTER) =>
            {
                Err(ValueError::new(text, "UTF-8 text with no control characters"))
            }
            printed => printed,
        };
        let printed =
            printed.map_err(|error| ProblemKind::BadValue { name: name.to_owned(), error })?;
        Ok(std::mem::replace(
            &mut self.values[at],
            Given { text: text.to_owned(), printed, origin },
        ))
    }

    /// As [`Rows::position`], for a program, which may leave the prefix out.
    fn position_with_or_without_prefix(&self, name: &str) -> Result<usize, ProblemKind> {
        match self.position(&format!("{}{name}", self.prefix)) {
            Err(ProblemKind::Unknown { .. }) => self.position(name),
            found => found,
        }
    }

    /// Every text has parsed before, so only a `Value` that changes its mind fails here.
    fn build<T: Settings>(&self) -> Result<T, ConfigError> {
        T::build(&mut self.values.iter().map(|value| &*value.text)).map_err(|error| {
            let kind = ProblemKind::Unreadable(error.to_string());
            ConfigError(vec![Problem::error(Origin::Set, kind)])
        })
    }
}

/// Loaded settings. It dereferences to their struct.
///
/// It prints as a file that reads back to the same values: `NAME=value` lines, and with `{:#}`,
/// each setting's docs, syntax and origin as comments.
#[derive(Clone, Debug)]
pub struct Config<T> {
    values: T,
    rows: Rows,
    warnings: Vec<Problem>,
}

impl<T: Settings> Config<T> {
    pub(super) fn new(rows: Rows, warnings: Vec<Problem>) -> Result<Config<T>, ConfigError> {
        Ok(Config { values: rows.build()?, rows, warnings })
    }

    /// Changes a setting. The name may be an alias, in any letter case, with or without the prefix.
    ///
    /// # Errors
    /// If the name is unknown or deprecated, or the value is bad. Nothing is changed then.
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), ConfigError> {
        let refused = |kind: ProblemKind| ConfigError(vec![Problem::error(Origin::Set, kind)]);
        let at = self.rows.position_with_or_without_prefix(name).map_err(refused)?;
        let name = self.rows.schema.specs[at].names[0].clone();
        let old = self.rows.assign(at, &name, text, Origin::Set).map_err(refused)?;
        self.values = self.rows.build().inspect_err(|_| self.rows.values[at] = old)?;
        Ok(())
    }
}

impl<T> Config<T> {
    /// The setting with this name, which is understood as by [`set`](Config::set).
    pub fn get(&self, name: &str) -> Option<Setting<'_>> {
        self.settings().nth(self.rows.position_with_or_without_prefix(name).ok()?)
    }

    /// Every setting, in declared order.
    pub fn settings(&self) -> impl Iterator<Item = Setting<'_>> {
        self.rows
            .schema
            .specs
            .iter()
            .zip(&self.rows.values)
            .map(|(spec, given)| Setting { spec, given })
    }

    /// Unknown, deprecated and repeated names, and files that were passed over. Show these to the user.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    /// The plain struct.
    pub fn into_inner(self) -> T {
        self.values
    }
}

impl<T> Deref for Config<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.values
    }
}

impl<T> fmt::Display for Config<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (at, setting) in self.settings().enumerate() {
            if f.alternate() {
                f.write_str(if at == 0 { "" } else { "\n" })?;
                setting.docs().lines().try_for_each(|line| writeln!(f, "# {line}"))?;
                writeln!(f, "# syntax: {}", setting.syntax())?;
                setting.aliases().iter().try_for_each(|alias| writeln!(f, "# alias: {alias}"))?;
                writeln!(f, "# default: {}\n# from: {}", setting.default(), setting.origin())?;
            }
            writeln!(f, "{}={}", setting.name(), quoted(setting.value()))?;
        }
        Ok(())
    }
}

/// One setting of a [`Config`].
#[derive(Clone, Copy, Debug)]
pub struct Setting<'a> {
    spec: &'a Spec,
    given: &'a Given,
}

impl<'a> Setting<'a> {
    /// The full name.
    pub fn name(&self) -> &'a str {
        &self.spec.names[0]
    }

    /// Its other full names.
    pub fn aliases(&self) -> &'a [String] {
        &self.spec.names[1..]
    }

    /// The value in effect, as text that parses back.
    pub fn value(&self) -> &'a str {
        &self.given.printed
    }

    /// Where the value came from.
    pub fn origin(&self) -> &'a Origin {
        &self.given.origin
    }

    /// The default, as it was declared.
    pub fn default(&self) -> &'static str {
        self.spec.default
    }

    /// What is accepted.
    pub fn syntax(&self) -> String {
        (self.spec.syntax)()
    }

    /// The row's doc comment.
    pub fn docs(&self) -> String {
        self.spec.docs.iter().map(|line| line.trim()).collect::<Vec<&str>>().join("\n")
    }
}
