//! The `config` feature: values, loading, and the reporter.

#[path = "../common/data.rs"]
mod data;
mod loading;
mod reporter;
mod values;
