//! What the functions of [`export_c_api!`](crate::export_c_api) do.

#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_int};
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::class::Class;
use crate::registry::{Registry, Text, UserCodeError};

/// A C call's success, or the class of its failure.
pub type Outcome = Result<(), Class>;

const LAST_CODE: &str = "MPI_ERR_LASTCODE: the upper bound of the predefined error codes";

/// Runs one C call and gives its return value. No panic gets out.
#[inline]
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

/// Gives the outcome of a removal.
pub fn outcome(result: Result<(), UserCodeError>) -> Outcome {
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
#[inline]
pub fn class_number(registry: &Registry, code: c_int) -> Result<c_int, Class> {
    match registry.mpi_class(code) {
        Some(number) => Ok(number),
        None if code == registry.abi().last_code() => Ok(code),
        None => Err(Class::Arg),
    }
}

/// `MPI_Error_string`.
///
/// # Safety
/// Each pointer is null or can be written, `string` for the ABI's `MPI_MAX_ERROR_STRING` bytes.
#[inline]
pub unsafe fn error_string(
    registry: &Registry,
    code: c_int,
    string: *mut c_char,
    len: *mut c_int,
) -> Outcome {
    if string.is_null() || len.is_null() {
        return Err(Class::Arg);
    }
    let mut copy = Text::new();
    let text = match registry.mpi_string(code, &mut copy) {
        Some(text) => text,
        None if code == registry.abi().last_code() => LAST_CODE,
        None => return Err(Class::Arg),
    };
    let mut end = text.len().min(registry.abi().max_error_string() - 1);
    while !text.is_char_boundary(end) {
        end -= 1;
    }
    // SAFETY: the caller's promise; neither is null, and `end` is below the buffer's size.
    unsafe {
        string.copy_from_nonoverlapping(text.as_ptr().cast(), end);
        string.add(end).write(0);
        len.write(end as c_int);
    }
    Ok(())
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
    outcome(registry.add_string(value, text))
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
        $crate::export_c_api! { @functions $registry, $on_error, registry;
            MPI_Error_class PMPI_Error_class (code: ::std::ffi::c_int, class: *mut ::std::ffi::c_int)
                $crate::__private::capi::store(class, || $crate::__private::capi::class_number(registry, code));
            MPI_Error_string PMPI_Error_string
                (code: ::std::ffi::c_int, string: *mut ::std::ffi::c_char, len: *mut ::std::ffi::c_int)
                $crate::__private::capi::error_string(registry, code, string, len);
            MPI_Add_error_class PMPI_Add_error_class (class: *mut ::std::ffi::c_int)
                $crate::__private::capi::store(class, || registry.add_class().map_err(|e| e.class()));
            MPI_Add_error_code PMPI_Add_error_code (class: ::std::ffi::c_int, code: *mut ::std::ffi::c_int)
                $crate::__private::capi::store(code, || registry.add_code(class).map_err(|e| e.class()));
            MPI_Add_error_string PMPI_Add_error_string (code: ::std::ffi::c_int, string: *const ::std::ffi::c_char)
                $crate::__private::capi::add_string(registry, code, string);
            MPI_Remove_error_class PMPI_Remove_error_class (class: ::std::ffi::c_int)
                $crate::__private::capi::outcome(registry.remove_class(class));
            MPI_Remove_error_code PMPI_Remove_error_code (code: ::std::ffi::c_int)
                $crate::__private::capi::outcome(registry.remove_code(code));
            MPI_Remove_error_string PMPI_Remove_error_string (code: ::std::ffi::c_int)
                $crate::__private::capi::outcome(registry.remove_string(code));
        }
    };
    (@functions $registry:expr, $on_error:path, $local:ident;
        $($name:ident $twin:ident $parameters:tt $body:expr;)*
    ) => {$(
        $crate::export_c_api!(@function $registry, $on_error, $local, $name, $name $parameters $body);
        $crate::export_c_api!(@function $registry, $on_error, $local, $name, $twin $parameters $body);
    )*};
    (@function $registry:expr, $on_error:path, $local:ident, $call:ident,
        $symbol:ident ($($parameter:tt)*) $body:expr
    ) => {
        #[doc = concat!("`", stringify!($call), "` of the MPI standard.")]
        ///
        /// # Safety
        /// Each pointer is null, or valid as the standard demands.
        #[unsafe(no_mangle)]
        #[allow(unused_unsafe)]
        pub unsafe extern "C" fn $symbol($($parameter)*) -> ::std::ffi::c_int {
            let $local: &$crate::Registry = &$registry;
            // SAFETY: the C caller's promise about the pointers is passed on.
            $crate::__private::capi::call($local, stringify!($call), $on_error, || unsafe { $body })
        }
    };
}
