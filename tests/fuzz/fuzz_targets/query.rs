//! No argument makes `explain` panic, and a suggested name is one that it knows.

#![no_main]

use mpi_errcode::__private::fuzz::{readings, suggestion};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if readings(text, None, true).is_ok_and(|found| found.is_empty())
        && let Some(name) = suggestion(text, None)
    {
        assert!(!readings(name, None, false).unwrap().is_empty());
    }
});
