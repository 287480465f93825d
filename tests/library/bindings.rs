//! `Library`, on stand-ins for a library's two functions. tests/mpi/binding tries real ones.

#![allow(unsafe_code, clippy::undocumented_unsafe_blocks)]

use std::ffi::{c_char, c_int};

use mpi_errcode::{Abi, Class, Error, Library, abi_from_header};

const STACK: &str = "Invalid tag, error stack:
internal_Send(120): MPI_Send(buf=0x7ffd, count=1, MPI_INT, 1, -5, MPI_COMM_WORLD) failed
internal_Send(79).: Invalid tag, value is -5
MPIR_Wait(7)......: 
(unknown)(): Invalid tag";

/// Code, class and text, as Open MPI would give them.
const ANSWERS: [(c_int, c_int, &[u8]); 7] = [
    (4, 4, b"MPI_ERR_TAG: invalid tag"),
    (18, 18, b"MPI_ERR_IN_STATUS: error code in status"),
    (19, 19, b"MPI_ERR_PENDING: pending request"),
    (94, 93, b"the mesh is tangled"),
    (95, 35, b"caf\xe9"),
    (96, 93, b""),
    (97, 35, &[b'x'; 1024]),
];

unsafe extern "C" fn error_class(code: c_int, class: *mut c_int) -> c_int {
    let Some(answer) = ANSWERS.iter().find(|answer| answer.0 == code) else { return 13 };
    unsafe { class.write(answer.1) };
    0
}

unsafe extern "C" fn error_string(code: c_int, text: *mut c_char, len: *mut c_int) -> c_int {
    let Some(answer) = ANSWERS.iter().find(|answer| answer.0 == code) else { return 13 };
    unsafe {
        text.copy_from(answer.2.as_ptr().cast(), answer.2.len());
        len.write(answer.2.len() as c_int);
    }
    0
}

static MPI: Library = unsafe { Library::new(&Abi::OPENMPI, error_class, error_string) };

#[test]
fn the_class_and_the_text_are_the_librarys() {
    assert_eq!(MPI.check(0), Ok(()));
    let lines = [4, 94, 95, 96, 15, -7].map(|code| MPI.check(code).unwrap_err().to_string());
    assert_eq!(
        lines,
        [
            "MPI_ERR_TAG: invalid tag",
            "USER_CLASS(93): the mesh is tangled",
            "MPI_ERR_IO: caf\u{fffd}",
            "USER_CLASS(93) (code 96): an error of a class that the program added",
            "MPI_ERR_TRUNCATE (code 15): the message is longer than the receive buffer",
            "MPI_ERR_UNKNOWN (code -7): the call failed and the library cannot tell why",
        ]
    );
    assert_eq!(MPI.check(97).unwrap_err().library_message().map(str::len), Some(1024));
    let added = MPI.check(94).unwrap_err();
    assert_eq!([MPI.abi(), &Abi::STANDARD].map(|abi| added.mpi_code(abi)), [94, 16]);
}

#[test]
fn a_stack_prints_as_its_cause_and_in_full_on_one_line() {
    let error = Error::from_library(&Abi::MPICH, 134892036, 4, STACK).in_call("MPI_Send");
    assert_eq!(error.to_string(), "MPI_Send: MPI_ERR_TAG: Invalid tag, value is -5");
    assert_eq!(
        (error.library_message(), &*error.message()),
        (Some(STACK), "Invalid tag, value is -5")
    );
    let full = format!("{error:#}");
    assert!(full.contains("code 134892036") && full.contains("MPI_Send(buf=0x7ffd"), "{full}");
    assert!(!full.contains(['\n', '\\']) && full.matches("value is -5").count() == 1, "{full}");
    for (text, cause) in [
        ("Other MPI error", "Other MPI error"),
        (
            "Message truncated, error stack:\nf(1): MPI_Recv(count=2) failed\n(unknown)(): Message truncated",
            "Message truncated",
        ),
        ("Invalid rank, error stack:\r\n", "Invalid rank"),
    ] {
        assert_eq!(Error::from_library(&Abi::MPICH, 15, 15, text).message(), cause);
    }
}

#[test]
fn after_in_status_each_failed_request_is_listed() {
    assert_eq!(MPI.check_all(0, std::iter::repeat_with(|| unreachable!())), Ok(()));
    assert!(MPI.check_all(4, [94]).unwrap_err().failed_requests().is_empty());
    let error = MPI.check_all(18, [0, 4, 19, 94, 4, 4, 4]).unwrap_err();
    let failed: Vec<(usize, Class)> =
        error.failed_requests().iter().map(|(at, error)| (*at, error.class())).collect();
    assert_eq!(failed[..2], [(1, Class::Tag), (3, Class::User(93))]);
    let line = error.to_string();
    assert!(line.contains("5 of 7 failed, first request 1: MPI_ERR_TAG: invalid tag; request 3: "));
    assert!(line.ends_with("; and 1 more"), "{line}");
}

#[allow(dead_code)]
mod site_header {
    macro_rules! constants {
        ($number:expr;) => {};
        ($number:expr; $name:ident $($rest:ident)*) => {
            pub const $name: u32 = $number;
            constants!($number - 1; $($rest)*);
        };
    }
    constants!(100; MPI_ERR_LASTCODE MPI_ERR_RMA_RANGE
        MPI_ERR_BUFFER MPI_ERR_COUNT MPI_ERR_TYPE MPI_ERR_TAG MPI_ERR_COMM MPI_ERR_RANK
        MPI_ERR_REQUEST MPI_ERR_ROOT MPI_ERR_GROUP MPI_ERR_OP MPI_ERR_TOPOLOGY MPI_ERR_DIMS
        MPI_ERR_ARG MPI_ERR_UNKNOWN MPI_ERR_TRUNCATE MPI_ERR_OTHER MPI_ERR_INTERN MPI_ERR_PENDING
        MPI_ERR_IN_STATUS MPI_ERR_ACCESS MPI_ERR_AMODE MPI_ERR_ASSERT MPI_ERR_BAD_FILE
        MPI_ERR_BASE MPI_ERR_CONVERSION MPI_ERR_DISP MPI_ERR_DUP_DATAREP MPI_ERR_FILE_EXISTS
        MPI_ERR_FILE_IN_USE MPI_ERR_FILE MPI_ERR_INFO_KEY MPI_ERR_INFO_NOKEY MPI_ERR_INFO_VALUE
        MPI_ERR_INFO MPI_ERR_IO MPI_ERR_KEYVAL MPI_ERR_LOCKTYPE MPI_ERR_NAME MPI_ERR_NO_MEM
        MPI_ERR_NOT_SAME MPI_ERR_NO_SPACE MPI_ERR_NO_SUCH_FILE MPI_ERR_PORT MPI_ERR_QUOTA
        MPI_ERR_READ_ONLY MPI_ERR_RMA_CONFLICT MPI_ERR_RMA_SYNC MPI_ERR_SERVICE MPI_ERR_SIZE
        MPI_ERR_SPAWN MPI_ERR_UNSUPPORTED_DATAREP MPI_ERR_UNSUPPORTED_OPERATION MPI_ERR_WIN);
}

#[test]
fn an_unknown_library_gets_its_abi_from_its_header() {
    static SITE: Abi = abi_from_header!("site", site_header, RmaRange = MPI_ERR_RMA_RANGE);
    let truncate = site_header::MPI_ERR_TRUNCATE as i32;
    assert_eq!(Error::from_library(&SITE, 7000, truncate, "cut"), Class::Truncate);
    assert_eq!((SITE.class(99), SITE.last_code()), (Some(Class::RmaRange), 100));
}
