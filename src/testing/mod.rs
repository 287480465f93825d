//! Assertions for a runtime's own tests. A failure names the entry and the caller's line.
//!
//! ```
//! use mpi_errcode::{Class, error_table, testing};
//!
//! error_table! {
//!     static NET: "net" { NET_ERR_TOO_LONG = -301 => Truncate, "the message is too long"; }
//! }
//!
//! let errors = testing::registry(&[&NET]);
//! testing::assert_class(&errors, -301, Class::Truncate);
//! testing::assert_table(&NET, &[("NET_ERR_TOO_LONG", -301, Class::Truncate)]);
//! testing::Header::parse("#define NET_ERR_TOO_LONG (-301)").assert_table(&NET);
//! ```

mod definitions;
mod expression;
mod header;
mod tokens;

use std::collections::HashSet;

use crate::abi::Abi;
use crate::class::Class;
use crate::registry::Registry;
use crate::table::Table;
use crate::text::Escaped;
pub use definitions::HeaderError;
pub use header::Header;

/// A registry of the test's own, with the standard ABI and these tables initialized. Tests that
/// run in parallel share nothing. For another ABI, call [`Registry::new`].
///
/// # Panics
/// If `init` refuses the tables.
#[track_caller]
pub fn registry(tables: &[&'static Table]) -> Registry {
    let registry = Registry::new(Abi::STANDARD, &[]);
    if let Err(error) = registry.init(tables) {
        panic!("{error}");
    }
    registry
}

/// Asserts that a code, or an entry's code, has this class in the registry.
///
/// # Panics
/// If it has another, or none.
#[track_caller]
pub fn assert_class(registry: &Registry, code: impl Into<i32>, class: Class) {
    assert_class_in(registry, code, &[class]);
}

/// Asserts that a code, or an entry's code, has one of these classes in the registry.
///
/// # Panics
/// If it has another, or none.
#[track_caller]
pub fn assert_class_in(registry: &Registry, code: impl Into<i32>, classes: &[Class]) {
    let code = code.into();
    let found = match registry.class_of(code) {
        Some(class) if classes.contains(&class) => return,
        Some(class) => format!("maps to {class}"),
        None => "is not registered".to_owned(),
    };
    let name = registry.entry(code).map_or("code", |entry| entry.name());
    let wanted: Vec<String> = classes.iter().map(Class::to_string).collect();
    panic!("{name} ({code}) {found}; expected {}", wanted.join(" or "));
}

/// Asserts that a table has exactly these rows of name, code and class, in any order.
///
/// # Panics
/// With every missing, extra and changed row.
#[track_caller]
pub fn assert_table(table: &Table, expected: &[(&str, i32, Class)]) {
    let mut problems = Vec::new();
    let mut seen = HashSet::new();
    for &(name, code, class) in expected {
        let wanted = format!("{code} => {class}");
        let Some(entry) = table.get_named(name) else {
            problems.push(format!("missing: {} = {wanted}", Escaped(name)));
            continue;
        };
        seen.insert(entry.index());
        if (entry.code(), entry.class()) != (code, class) {
            problems.push(format!(
                "changed: {name} = {} => {}; expected {wanted}",
                entry.code(),
                entry.class()
            ));
        }
    }
    for entry in table.into_iter().filter(|entry| !seen.contains(&entry.index())) {
        problems.push(format!("extra:   {} = {} => {}", entry.name(), entry.code(), entry.class()));
    }
    fail_on(&problems, &format!("table \"{}\" is not as expected", table.name()));
}

#[track_caller]
fn fail_on(problems: &[String], title: &str) {
    assert!(problems.is_empty(), "{title}:\n  {}", problems.join("\n  "));
}
