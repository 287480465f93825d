//! From `io::Error`, on systems whose numbers are Linux's and on those whose are not.

use std::io::{self, ErrorKind, Write};

use super::{Error, Kind, Repr};
use crate::class::Class;
use crate::table::Entry;
use crate::tables::errno::{self, *};

/// How a system numbers its errors.
#[derive(Clone, Copy, PartialEq)]
enum Numbering {
    Linux,
    /// macOS and the BSDs.
    Bsd,
    Other,
}

const HERE: Numbering = if cfg!(all(
    any(target_os = "linux", target_os = "android"),
    not(any(
        target_arch = "mips",
        target_arch = "mips64",
        target_arch = "sparc",
        target_arch = "sparc64"
    ))
)) {
    Numbering::Linux
} else if cfg!(any(
    target_vendor = "apple",
    target_os = "freebsd",
    target_os = "netbsd",
    target_os = "openbsd"
)) {
    Numbering::Bsd
} else {
    Numbering::Other
};

/// The class for a number of macOS or a BSD. Up to 34 they have Linux's classes, and then come
/// the socket errors. `None` leaves it to the error's kind.
fn bsd_class(code: i32) -> Option<Class> {
    let entry = match code {
        1..=34 => errno::TABLE.get(code)?,
        45 => EOPNOTSUPP,
        55 => ENOBUFS,
        62 => ELOOP,
        63 => ENAMETOOLONG,
        66 => ENOTEMPTY,
        69 => EDQUOT,
        70 => ESTALE,
        77 => ENOLCK,
        78 => ENOSYS,
        35..=65 => return Some(Class::Other),
        _ => return None,
    };
    Some(entry.class())
}

/// The class of the `errno` value behind each kind.
fn kind_class(kind: ErrorKind) -> Class {
    let entry: &Entry = match kind {
        ErrorKind::NotFound => ENOENT,
        ErrorKind::PermissionDenied => EACCES,
        ErrorKind::AlreadyExists => EEXIST,
        ErrorKind::NotADirectory => ENOTDIR,
        ErrorKind::IsADirectory => EISDIR,
        ErrorKind::InvalidFilename => ENAMETOOLONG,
        ErrorKind::DirectoryNotEmpty => ENOTEMPTY,
        ErrorKind::ReadOnlyFilesystem => EROFS,
        ErrorKind::StaleNetworkFileHandle => ESTALE,
        ErrorKind::StorageFull => ENOSPC,
        ErrorKind::QuotaExceeded => EDQUOT,
        ErrorKind::FileTooLarge => EFBIG,
        ErrorKind::NotSeekable => ESPIPE,
        ErrorKind::ExecutableFileBusy => ETXTBSY,
        ErrorKind::CrossesDevices => EXDEV,
        ErrorKind::TooManyLinks => EMLINK,
        ErrorKind::InvalidInput => EINVAL,
        ErrorKind::ArgumentListTooLong => E2BIG,
        ErrorKind::Unsupported => ENOSYS,
        ErrorKind::OutOfMemory => ENOMEM,
        ErrorKind::UnexpectedEof | ErrorKind::WriteZero | ErrorKind::InvalidData => EIO,
        _ => return Class::Other,
    };
    entry.class()
}

/// Whether the error says no more than its kind does. `io::Error` only tells by how it prints.
fn is_bare(error: &io::Error) -> bool {
    let (mut own, mut kinds) = ([0; 128], [0; 128]);
    error.get_ref().is_none()
        && write!(&mut own[..], "{error}").is_ok()
        && write!(&mut kinds[..], "{}", error.kind()).is_ok()
        && own == kinds
}

/// A system's error keeps its number, and one with a message of its own becomes the source.
impl From<io::Error> for Error {
    #[inline]
    fn from(error: io::Error) -> Error {
        match (error.raw_os_error(), HERE) {
            (Some(code), Numbering::Linux) => Error::provider(&errno::TABLE, code),
            (Some(code), numbering) => {
                let class = bsd_class(code).filter(|_| numbering == Numbering::Bsd);
                Error(Repr::Bare(Kind::Os(class.unwrap_or_else(|| kind_class(error.kind())), code)))
            }
            (None, _) if is_bare(&error) => kind_class(error.kind()).into(),
            (None, _) => Error::from(kind_class(error.kind())).with_source(error),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn macos_numbers_get_the_class_of_their_own_name() {
        let rows = [
            (2, ENOENT),
            (9, EBADF),
            (11, EDEADLK),
            (13, EACCES),
            (28, ENOSPC),
            (35, EAGAIN),
            (36, EINPROGRESS),
            (38, ENOTSOCK),
            (39, EDESTADDRREQ),
            (40, EMSGSIZE),
            (45, ENOTSUP),
            (54, ECONNRESET),
            (55, ENOBUFS),
            (61, ECONNREFUSED),
            (62, ELOOP),
            (63, ENAMETOOLONG),
            (66, ENOTEMPTY),
            (69, EDQUOT),
            (70, ESTALE),
            (77, ENOLCK),
            (78, ENOSYS),
        ];
        for (code, entry) in rows {
            assert_eq!(bsd_class(code), Some(entry.class()), "{}", entry.name());
        }
        assert_eq!(bsd_class(122), None);
        let error = Error(Repr::Bare(Kind::Os(Class::Access, 13)));
        assert!(
            error.to_string().starts_with("MPI_ERR_ACCESS: ") && error.to_string().ends_with("13)")
        );
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_kind_has_the_class_of_its_number() {
        for entry in &errno::TABLE {
            let kind = io::Error::from_raw_os_error(entry.code()).kind();
            // These two kinds cannot be named on stable Rust.
            if !["Uncategorized", "FilesystemLoop"].contains(&&*format!("{kind:?}")) {
                assert_eq!(kind_class(kind), entry.class(), "{}", entry.name());
            }
        }
    }
}
