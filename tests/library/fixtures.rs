//! The assertions in `testing`, and the header reader behind them.

use mpi_errcode::testing::{self, Header, HeaderError};
use mpi_errcode::{Abi, Class, error_table, tables::errno};

use crate::{TINY, panic_text};

error_table! {
    static NET: "net" {
        NET_ERR_A | NET_ERR_OLD_A = -1 => Tag, "a";
        NET_ERR_B = -2 => Rank, "b";
        NET_ERR_C = -3 => Root, "c";
    }
}

#[test]
fn a_wrong_class_names_the_entry() {
    let registry = testing::registry(&[&NET]);
    testing::assert_class(&registry, NET_ERR_C, Class::Root);
    testing::assert_class_in(&registry, NET_ERR_B, &[Class::Tag, Class::Rank]);
    let text = panic_text(|| testing::assert_class_in(&registry, -3, &[Class::Tag, Class::Rank]));
    assert_eq!(text, "NET_ERR_C (-3) maps to MPI_ERR_ROOT; expected MPI_ERR_TAG or MPI_ERR_RANK");
    assert_eq!(
        panic_text(|| testing::assert_class(&registry, -9, Class::Tag)),
        "code (-9) is not registered; expected MPI_ERR_TAG"
    );
    assert!(panic_text(|| testing::registry(&[&errno::TABLE])).contains("EPERM"));
}

#[test]
fn another_tables_row_with_the_same_number_does_not_pass() {
    error_table! { static TWIN: "twin" { TWIN_ERR = -3 => Root, "c"; TWIN_OK = 0 => Success, "ok"; } }
    let registry = testing::registry(&[&NET]);
    assert_eq!(
        panic_text(|| testing::assert_class(&registry, TWIN_ERR, Class::Root)),
        "TWIN_ERR (-3) is not registered: there the code is NET_ERR_C; expected MPI_ERR_ROOT"
    );
    assert!(
        panic_text(|| testing::assert_class(&registry, TWIN_OK, Class::Success))
            .contains("not reg")
    );
    testing::assert_class(&testing::registry(&[&TWIN]), TWIN_OK, Class::Success);
}

#[test]
fn a_wrong_error_is_shown_in_full_beside_what_was_expected() {
    let failed = || Err::<(), _>(mpi_errcode::Error::from(NET_ERR_B).with_source("why"));
    assert_eq!(
        testing::assert_err(failed(), Class::Rank),
        testing::assert_err(failed(), NET_ERR_B)
    );
    let text = "the call failed with another error
  expected: NET_ERR_C: c
  found:    NET_ERR_B (MPI_ERR_RANK): b; caused by: why";
    assert_eq!(panic_text(|| testing::assert_err(failed(), NET_ERR_C)), text);
    assert_eq!(
        panic_text(|| testing::assert_err(NET.check(0), Class::Tag)),
        "the call succeeded\n  expected: MPI_ERR_TAG"
    );
}

#[test]
fn every_difference_from_an_expected_table_is_shown_at_once() {
    let expected = [
        ("NET_ERR_OLD_A", -1, Class::Tag),
        ("NET_ERR_B", -2, Class::Comm),
        ("NET_ERR_D", -4, Class::Io),
    ];
    let text = "table \"net\" is not as expected:
  changed: NET_ERR_B = -2 => MPI_ERR_RANK; expected -2 => MPI_ERR_COMM
  missing: NET_ERR_D = -4 => MPI_ERR_IO
  extra:   NET_ERR_C = -3 => MPI_ERR_ROOT";
    assert_eq!(panic_text(|| testing::assert_table(&NET, &expected)), text);
}

#[test]
fn every_difference_from_a_header_is_shown_at_once() {
    Header::parse("enum { NET_ERR_OLD_A = 1, NET_ERR_B };")
        .negated()
        .assert_table_except(&NET, &["NET_ERR_C"]);
    let header = Header::parse(
        "#define NET_ERR_A -1\n#define NET_ERR_OLD_A -7\n#define NET_ERR_B (BASE) - 2",
    );
    let text = panic_text(|| header.assert_table(&NET));
    let lines: Vec<&str> = text.lines().skip(1).map(|line| &line[2..25]).collect();
    assert_eq!(
        lines,
        ["changed: NET_ERR_OLD_A ", "unclear: NET_ERR_B: its", "missing: NET_ERR_C is -"]
    );
}

#[test]
fn an_abi_is_compared_with_its_constants() {
    let source = "enum { MPI_SUCCESS, MPI_ERR_ARG, MPI_ERR_OTHER, MPI_ERR_UNKNOWN, MPIX_ERR_IO = 5, MPI_ERR_LASTCODE = 9,
        MPI_MAX_ERROR_STRING = 100, MPI_ROOT = -4, MPI_PROC_NULL, MPI_ANY_TAG, MPI_ANY_SOURCE };\n";
    Header::parse(source).assert_abi(&TINY);
    let text =
        panic_text(|| Header::parse(&format!("{source}#define MPI_ERR_TAG 7")).assert_abi(&TINY));
    assert!(
        text.ends_with(":\n  extra:   MPI_ERR_TAG is 7 in the header and absent here"),
        "{text}"
    );
    assert!(
        panic_text(|| Header::parse(source).assert_abi(&Abi::STANDARD))
            .contains("MPI_ERR_LASTCODE is 16383 here and 9")
    );
}

const HEADER: &str = r#"/* #define GHOST 1 */
#ifndef GUARD
#define GUARD
  #  define BASE (-100) // the "base"
#define TEXT "/* \" "
#define SUM 1 + 2
#define PRODUCT SUM * \
    3
#define MIXED (0x10UL | 010 ^ 9 & ~8) + (1 << 4 >> 2) - 7 / 2 % 2 * +(int32_t)-1
#define CALL(x) 5
#define LATE LAST
#if 0
#define BASE 1
#elif 1
#define LIVE 1
#else
#define LIVE 2
#endif
#define TORN 1
#define TORN 2
enum {
    ZERO,
#ifdef OTHER
    SKIPPED,
#endif
    AFTER_IFDEF,
#define LIST LISTED_A, LISTED_B,
    LIST AFTER_LIST
};
#define NARROW ((unsigned char)-1)
#define REDONE 1
#undef REDONE
#define REDONE 2
#define GONE 1
#undef GONE
int f(int GHOST);
typedef enum __attribute__((packed)) {
    FIRST = BASE - 1,
#define FIRST FIRST
    SECOND, /* , GHOST */
    OLD __attribute__((deprecated)) = (long int) SECOND * 2,
    LAST,
} status_t;
#endif
"#;

#[test]
fn headers_are_read_as_c_does_however_they_were_saved() {
    for source in
        [HEADER, &format!("\u{feff}{}", HEADER.replace('\n', "\r\n")), &HEADER.replace('\n', "\r")]
    {
        let header = Header::parse(source);
        let names = ["BASE", "PRODUCT", "MIXED", "LIVE", "FIRST", "SECOND", "OLD", "LAST", "LATE"];
        assert_eq!(
            names.map(|name| header.number(name).expect(name)),
            [-100, 7, 30, 1, -101, -100, -200, -199, -199]
        );
        assert_eq!(
            ["GHOST", "CALL", "SKIPPED", "GONE"].map(|name| header.number(name)),
            [Err(HeaderError::Undefined); 4]
        );
        assert_eq!(
            ["TEXT", "GUARD"].map(|name| header.number(name)),
            [Err(HeaderError::NotANumber); 2]
        );
        let names = ["AFTER_IFDEF", "AFTER_LIST", "NARROW", "REDONE"];
        assert_eq!(names.map(|name| header.number(name).expect(name)), [1, 4, 255, 2]);
        assert_eq!(header.number("TORN"), Err(HeaderError::Ambiguous));
    }
}

#[test]
fn what_is_no_integer_constant_is_no_number() {
    for value in
        ["1 / 0", "1 << 64", "9223372036854775807 + 1", "X + 1", "(1", "1 2", "1.5", "((void *)8)"]
    {
        let header = Header::parse(&format!("#define X {value}\n#define Y 16"));
        assert_eq!(
            [header.number("X"), header.number("Y")],
            [Err(HeaderError::NotANumber), Ok(16)],
            "{value}"
        );
    }
    let broken = Header::parse("#error out of order");
    assert_eq!(broken.number("X"), Err(HeaderError::DoesNotCompile));
    assert!(panic_text(|| broken.assert_table(&NET)).contains("out of order"));
}

#[test]
fn several_files_are_read_as_one_and_a_missing_one_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["a.h", "b.h"].map(|name| folder.path().join(name));
    std::fs::write(&paths[0], b"/* caf\xe9 */\n#define A 2").unwrap();
    assert!(panic_text(|| Header::read(&paths)).contains("b.h"));
    std::fs::write(&paths[1], "#define B A + 1").unwrap();
    assert_eq!(Header::read(&paths).number("B"), Ok(3));
}
