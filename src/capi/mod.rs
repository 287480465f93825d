//! What the functions of [`export_c_api!`](crate::export_c_api) do.

#![allow(unsafe_code)]

mod macros;

use std::ffi::{CStr, c_char, c_int};
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::slice;

use crate::class::Class;
use crate::registry::{Buffer, Registry, UserCodeError};

/// A C call's success, or the class of its failure.
pub type Outcome = Result<(), Class>;

const LAST_CODE: &str = "MPI_ERR_LASTCODE: the upper bound of the predefined error codes";

/// Runs one C call and gives its return value. No panic gets out.
#[inline(always)]
pub fn call(
    registry: &Registry,
    name: &'static str,
    on_error: fn(&'static str, c_int) -> c_int,
    body: impl FnOnce() -> Outcome,
) -> c_int {
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => 0,
        Ok(Err(class)) => fail(registry, name, on_error, class),
        Err(_) => fail(registry, name, on_error, Class::Intern),
    }
}

#[cold]
fn fail(
    registry: &Registry,
    name: &'static str,
    on_error: fn(&'static str, c_int) -> c_int,
    class: Class,
) -> c_int {
    let code = registry.abi().number_or_other(class);
    catch_unwind(|| on_error(name, code)).unwrap_or(code)
}

/// The handler of `MPI_ERRORS_RETURN`.
pub fn errors_return(_call: &'static str, code: c_int) -> c_int {
    code
}

/// Keeps only the class of a failure.
#[inline]
pub fn classed<T>(result: Result<T, UserCodeError>) -> Result<T, Class> {
    result.map_err(|error| error.class())
}

/// Stores what `make` gives, and does not call it if there is nowhere to store.
///
/// # Safety
/// `out` is null or can be written.
#[inline]
pub unsafe fn store(out: *mut c_int, make: impl FnOnce() -> Result<c_int, Class>) -> Outcome {
    if out.is_null() {
        return Err(Class::Arg);
    }
    let value = make()?;
    // SAFETY: the caller's promise, and `out` is not null.
    unsafe { out.write(value) };
    Ok(())
}

/// The answer of `MPI_Error_class`.
pub fn class_number(registry: &Registry, code: c_int) -> Result<c_int, Class> {
    match registry.class_of(code) {
        Some(class) if code >= 0 => Ok(registry.abi().number_or_other(class)),
        _ if code == registry.abi().last_code() => Ok(code),
        _ => Err(Class::Arg),
    }
}

/// Answers `MPI_Error_class` if one read does, and else jumps to `full`. The usual case then
/// needs no stack frame, which would cost as much as the lookup.
///
/// # Safety
/// `out` is null or can be written.
#[inline(always)]
pub unsafe fn quick_class(
    registry: &Registry,
    code: c_int,
    out: *mut c_int,
    full: unsafe extern "C" fn(c_int, *mut c_int) -> c_int,
) -> c_int {
    // SAFETY: the caller's promise, which is all that `full` asks for.
    unsafe {
        match store(out, || registry.quick_class_number(code).ok_or(Class::Arg)) {
            Ok(()) => 0,
            Err(_) => full(code, out),
        }
    }
}

/// `MPI_Error_string`.
///
/// # Safety
/// Each pointer is null or can be written, `string` for the ABI's `MPI_MAX_ERROR_STRING` bytes.
#[inline(always)]
pub unsafe fn error_string(
    registry: &Registry,
    code: c_int,
    string: *mut c_char,
    len: *mut c_int,
) -> Outcome {
    if string.is_null() || len.is_null() {
        return Err(Class::Arg);
    }
    // SAFETY: the caller's promise, and it is not null. The last byte is kept for the NUL.
    let room =
        unsafe { slice::from_raw_parts_mut(string.cast(), registry.abi().max_error_string() - 1) };
    let end = match registry.quick_class_string(code) {
        Some(text) => copy(text, room),
        None => registry
            .copy_added(code, room)
            .or_else(|| rare_string(registry, code, room))
            .ok_or(Class::Arg)?,
    };
    // SAFETY: the caller's promise; neither is null, and `end` is at most the room's length.
    unsafe {
        string.add(end).write(0);
        len.write(end as c_int);
    }
    Ok(())
}

#[cold]
fn rare_string(registry: &Registry, code: c_int, room: &mut [MaybeUninit<u8>]) -> Option<usize> {
    let last_code = (code == registry.abi().last_code()).then_some(LAST_CODE);
    Some(copy(registry.mpi_string(code, &mut Buffer::new()).or(last_code)?, room))
}

/// Copies as many whole characters as fit, and gives their length.
#[inline(always)]
fn copy(text: &str, room: &mut [MaybeUninit<u8>]) -> usize {
    const STEP: usize = 32;
    let mut len = text.len().min(room.len());
    while !text.is_char_boundary(len) {
        len -= 1;
    }
    let (from, to) = (text.as_ptr(), room.as_mut_ptr().cast::<u8>());
    // SAFETY: each piece lies within the first `len` bytes, which both slices have.
    unsafe {
        // The usual lengths take no branch: mispredicting one costs more than the copy.
        if (STEP..=4 * STEP).contains(&len) {
            for at in [0, STEP, 2 * STEP, 3 * STEP].map(|at| at.min(len - STEP)) {
                to.add(at).copy_from_nonoverlapping(from.add(at), STEP);
            }
        } else {
            to.copy_from_nonoverlapping(from, len);
        }
    }
    len
}

/// `MPI_Add_error_class`.
///
/// # Safety
/// `class` is null or can be written.
pub unsafe fn add_class(registry: &Registry, class: *mut c_int) -> Outcome {
    // SAFETY: the caller's promise.
    unsafe { store(class, || classed(registry.add_class())) }
}

/// `MPI_Add_error_code`.
///
/// # Safety
/// `code` is null or can be written.
pub unsafe fn add_code(registry: &Registry, class: c_int, code: *mut c_int) -> Outcome {
    // SAFETY: the caller's promise.
    unsafe { store(code, || classed(registry.add_code(class))) }
}

/// `MPI_Add_error_string`. Text that is not UTF-8 is refused.
///
/// # Safety
/// `string` is null or ends with a NUL.
pub unsafe fn add_string(registry: &Registry, value: c_int, string: *const c_char) -> Outcome {
    if string.is_null() {
        return Err(Class::Arg);
    }
    // SAFETY: the caller's promise, and `string` is not null.
    let text = unsafe { CStr::from_ptr(string) }.to_str().map_err(|_| Class::Arg)?;
    classed(registry.add_string(value, text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_of_any_length_is_exact() {
        let text: String = (0..200).map(|at| char::from(b'a' + at % 23)).collect();
        for len in 0..text.len() {
            let mut room = [MaybeUninit::new(b'#'); 300];
            assert_eq!(copy(&text[..len], &mut room), len);
            // SAFETY: every byte was initialized above.
            let bytes = room.map(|byte| unsafe { byte.assume_init() });
            assert_eq!(bytes, format!("{:#<300}", &text[..len]).as_bytes());
        }
    }
}
