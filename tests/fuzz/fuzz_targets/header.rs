//! No header makes the reader panic, and CRLF line ends change nothing.

#![no_main]

use mpi_errcode::testing::Header;

libfuzzer_sys::fuzz_target!(|source: &str| {
    let source = source.replace('\r', "");
    let headers = [Header::parse(&source), Header::parse(&source.replace('\n', "\r\n"))];
    for name in source.split(|c: char| !c.is_ascii_alphanumeric() && c != '_') {
        assert_eq!(headers[0].number(name), headers[1].number(name));
    }
});
