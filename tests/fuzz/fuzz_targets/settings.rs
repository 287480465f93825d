//! No file makes the loader panic, and what was loaded prints as a file with the same values.

#![no_main]

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::time::Duration;

use mpi_errcode::config::{AllowList, Amount, Bandwidth, Bytes, Loader, Ternary};

mpi_errcode::settings! {
    #[derive(PartialEq)]
    struct All {
        a: String = "";
        b: Amount<Bytes> = "1";
        c: Amount<Duration> = "1";
        d: Bandwidth = "1";
        e | f: RangeInclusive<f64> = "1";
        g: AllowList = "all";
        h: BTreeSet<i64> = "";
        i: Vec<Ternary> = "";
    }
}

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    let load = |contents: &[u8]| {
        std::fs::write(folder.path().join("x.conf"), contents).unwrap();
        Loader::new("X_", "x.conf").env([("", ""); 0]).search_path([folder.path()]).load::<All>()
    };
    match load(file) {
        Ok(config) => assert_eq!(*load(format!("{config:#}").as_bytes()).unwrap(), *config),
        Err(error) => assert!(!error.to_string().contains(|c: char| c.is_control() && c != '\n')),
    }
});
