//! What each type reads, refuses and prints.

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::ops::RangeInclusive;
use std::time::Duration;

use mpi_errcode::config::{AllowList, Amount, Bandwidth, Bytes, OnOffAuto, Ternary, Value};

use crate::data::rows;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, strum::VariantArray, strum::Display)]
#[strum(serialize_all = "lowercase")]
enum Level {
    None,
    Warn,
    Info,
    Debug,
}
mpi_errcode::value_enum!(Level);

#[track_caller]
fn assert_round_trip<T: Value + PartialEq + Debug>(value: &T) {
    assert_eq!(T::parse(&value.print()).as_ref(), Ok(value), "{}", value.print());
}

/// The value as `show` gives it, or `error`.
fn read<T: Value + PartialEq + Debug>(text: &str, show: impl Fn(T) -> String) -> String {
    T::parse(text).inspect(assert_round_trip).map_or("error".into(), show)
}

fn printed<T: Value + PartialEq + Debug>(text: &str) -> String {
    read(text, |value: T| value.print())
}

fn amount<T: Value + PartialEq + Debug>(text: &str, show: fn(T) -> String) -> String {
    read(
        text,
        |amount: Amount<T>| {
            if let Amount::Value(value) = amount { show(value) } else { amount.to_string() }
        },
    )
}

#[test]
fn values_as_people_type_them_are_read_or_refused() {
    for row in rows("config-values") {
        let text = &row["input"].trim_matches('"').replace("<empty>", "");
        let got = match &*row["type"] {
            "uint" => printed::<Amount<u64>>(text),
            "int" => printed::<i32>(text),
            "bool" => read(text, |value: bool| value.to_string()),
            "ternary" => printed::<Ternary>(text),
            "on_off_auto" => printed::<OnOffAuto>(text),
            "memunits" => amount(text, |size: Bytes| size.0.to_string()),
            "time" => amount(text, |time: Duration| time.as_nanos().to_string()),
            "bandwidth" => amount(text, |rate: Bandwidth| rate.0.to_string()),
            "enum" => printed::<Level>(text),
            "string-array" => printed::<Vec<String>>(text),
            "allow-list" => printed::<AllowList>(text),
            other => panic!("{other}"),
        };
        assert!(
            row["want"].replace("<empty>", "").split('|').any(|want| want == got),
            "{row:?} gave {got}"
        );
    }
}

#[test]
fn near_misses_are_never_misread() {
    for text in [
        "8 16", "1 2k", "1,5k", "1.2.3", "++1", "+-1", "-0x-1", "0x", "1e", "", ".", "é",
        "1ms500us", "inf", "nan",
    ] {
        let all = [
            printed::<i64>,
            printed::<f64>,
            printed::<Bytes>,
            printed::<Duration>,
            printed::<Bandwidth>,
        ];
        assert_eq!(all.map(|printed| printed(text)), ["error"; 5], "{text}");
    }
    assert_eq!(["010", "0xFF", "256"].map(printed::<u8>), ["10", "255", "error"]);
    assert_eq!(
        [".5k", "+8k", "1e3", "1024 b", "16383P"].map(printed::<Bytes>),
        ["512", "8K", "1000", "1K", "16383P"]
    );
    assert_eq!(
        ["100G", "8 Gbit/s", "1 Mbytes/sec", "1iB/s", "1e308TB/s"].map(printed::<Bandwidth>),
        ["error", "1GB/s", "1MB/s", "error", "error"]
    );
    assert_eq!(
        ["4ns", "90s", "0.1µs", "48 hours", "-1s", "1e20s"].map(printed::<Duration>),
        ["4ns", "90s", "100ns", "2d", "error", "error"]
    );
    assert_eq!([" a ", "a\nb"].map(printed::<String>), [" a ", "error"]);
}

#[test]
fn ranges_sets_and_allow_lists() {
    assert_eq!(
        ["1-5", "-5--1", "7", "-7", "1 .. 2", "5-1", "1-"].map(printed::<RangeInclusive<i32>>),
        ["1..5", "-5..-1", "7..7", "-7..-7", "1..2", "error", "error"]
    );
    assert_eq!(printed::<RangeInclusive<Duration>>("1e-3-2s"), "1ms..2s");
    assert_eq!(
        ["debug, WARN,debug", "", "warn,loud"].map(printed::<BTreeSet<Level>>),
        ["warn,debug", "", "error"]
    );
    let allows =
        |text: &str| ["a", "c"].map(|item| AllowList::<String>::parse(text).unwrap().allows(item));
    assert_eq!(
        ["all", "a,b", "^a,b", ""].map(allows),
        [[true, true], [true, false], [false, true], [false, false]]
    );
    assert_eq!(
        Vec::<Level>::parse("info,loud").unwrap_err().to_string(),
        "cannot read \"loud\": expected one of none, warn, info, debug"
    );
}

#[test]
fn every_value_prints_as_text_that_reads_back() {
    let mut rng = fastrand::Rng::with_seed(6);
    for _ in 0..5000 {
        let number = rng.u64(..) >> rng.u32(..64) << rng.u32(..64);
        assert_round_trip(&Bytes(number));
        assert_round_trip(&(number as i64..=i64::MAX));
        assert_round_trip(
            &[Duration::from_secs(number), Duration::new(number, rng.u32(..1_000_000_000))]
                .to_vec(),
        );
        for float in [number as f64, f64::from_bits(rng.u64(..0x7ff << 52))] {
            assert_round_trip(&Bandwidth(float));
            assert_round_trip(&(-float..=float));
        }
    }
}

#[test]
fn spaces_and_semicolons_never_make_two_items_one() {
    for text in ["tcp shm", "tcp;shm", " tcp ; shm ", "tcp\tshm", "tcp, shm;"] {
        assert_eq!([printed::<Vec<String>>(text), printed::<AllowList>(text)], ["tcp,shm"; 2]);
    }
    assert_eq!(["^tcp shm", "all tcp"].map(printed::<AllowList>), ["^tcp,shm", "error"]);
    assert_eq!(printed::<BTreeSet<Level>>("debug warn"), "warn,debug");
    assert_eq!(
        ["1.5 MB", "1 k, 2 k", "1k 2k"].map(printed::<Vec<Bytes>>),
        ["1536K", "1K,2K", "1K,2K"]
    );
    let refusal = Vec::<String>::parse("self,tcp shm").unwrap_err().to_string();
    assert!(refusal.starts_with("cannot read \"tcp shm\": expected a comma"), "{refusal}");
    let kept = Vec::<String>::parse("'New York', /my files/a,'a;b','q'").unwrap();
    assert_eq!(kept, ["New York", "/my files/a", "a;b", "'q'"]);
    assert_eq!(Vec::<String>::parse(&kept.print()), Ok(kept));
}
