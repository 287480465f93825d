//! What the functions of [`export_c_api!`](crate::export_c_api) do.

#![allow(unsafe_code)]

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

/// Exports the MPI standard's eight error-code functions for a `static` [`Registry`].
///
/// They are `MPI_Error_class`, `MPI_Error_string`, and `MPI_Add_error_` and `MPI_Remove_error_`
/// `class`, `code` and `string`, each with its `PMPI_` twin. Use the macro once, in the crate that
/// builds the library; this crate exports no MPI symbol by itself.
///
/// A null pointer, a negative code, a value that is not live and a string that is not UTF-8 give
/// `MPI_ERR_ARG`. `MPI_Error_string` writes at most [`Abi::max_error_string`] bytes, the NUL
/// included.
///
/// `on_error` is optional. It gets the name of each call that fails and its error code, and gives
/// the code to return. If it panics, the call returns the error code.
///
/// ```
/// use mpi_errcode::{Abi, Registry, export_c_api};
///
/// static ERRORS: Registry = Registry::new(Abi::STANDARD, &[]);
///
/// fn call_handler(call: &'static str, code: i32) -> i32 {
///     eprintln!("{call}: {}", ERRORS.errstring(code));
///     code
/// }
///
/// export_c_api!(ERRORS, on_error = call_handler);
/// ```
///
/// [`Abi::max_error_string`]: crate::Abi::max_error_string
#[macro_export]
macro_rules! export_c_api {
    ($registry:expr $(,)?) => {
        $crate::export_c_api!($registry, on_error = $crate::__private::capi::errors_return);
    };
    ($registry:expr, on_error = $on_error:path $(,)?) => {
        const _: () = {
            use ::std::ffi::{c_char, c_int};
            use $crate::__private::capi as __capi;

            #[inline(always)]
            fn __registry() -> &'static $crate::Registry {
                &$registry
            }

            #[inline(always)]
            fn __call(name: &'static str, body: impl FnOnce() -> __capi::Outcome) -> c_int {
                __capi::call(__registry(), name, $on_error, body)
            }

            #[cold]
            #[inline(never)]
            unsafe extern "C" fn __error_class(code: c_int, class: *mut c_int) -> c_int {
                let number = || __capi::class_number(__registry(), code);
                // SAFETY: the C caller's promise about the pointer is passed on.
                __call("MPI_Error_class", || unsafe { __capi::store(class, number) })
            }

            $crate::__export_twins! {
                MPI_Error_class PMPI_Error_class (code: c_int, class: *mut c_int)
                    |_name| __capi::quick_class(__registry(), code, class, __error_class);
                MPI_Error_string PMPI_Error_string (code: c_int, string: *mut c_char, len: *mut c_int)
                    |name| __call(name, || __capi::error_string(__registry(), code, string, len));
                MPI_Add_error_class PMPI_Add_error_class (class: *mut c_int)
                    |name| __call(name, || __capi::store(class, || __capi::classed(__registry().add_class())));
                MPI_Add_error_code PMPI_Add_error_code (class: c_int, code: *mut c_int)
                    |name| __call(name, || __capi::store(code, || __capi::classed(__registry().add_code(class))));
                MPI_Add_error_string PMPI_Add_error_string (code: c_int, string: *const c_char)
                    |name| __call(name, || __capi::add_string(__registry(), code, string));
                MPI_Remove_error_class PMPI_Remove_error_class (class: c_int)
                    |name| __call(name, || __capi::classed(__registry().remove_class(class)));
                MPI_Remove_error_code PMPI_Remove_error_code (code: c_int)
                    |name| __call(name, || __capi::classed(__registry().remove_code(code)));
                MPI_Remove_error_string PMPI_Remove_error_string (code: c_int)
                    |name| __call(name, || __capi::classed(__registry().remove_string(code)));
            }
        };
    };
}

/// Defines each function under both its names. The body gets the `MPI_` name as text.
#[doc(hidden)]
#[macro_export]
macro_rules! __export_twins {
    ($($call:ident $twin:ident $parameters:tt |$name:ident| $body:expr;)*) => {$(
        $crate::__export_twins!(@one $call $call $parameters $name $body);
        $crate::__export_twins!(@one $call $twin $parameters $name $body);
    )*};
    (@one $call:ident $symbol:ident ($($parameter:tt)*) $name:ident $body:expr) => {
        #[unsafe(no_mangle)]
        #[allow(unused_unsafe)]
        unsafe extern "C" fn $symbol($($parameter)*) -> ::std::ffi::c_int {
            let $name = stringify!($call);
            // SAFETY: the C caller's promise about the pointers is passed on.
            unsafe { $body }
        }
    };
}
