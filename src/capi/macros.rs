//! The macro that exports the C functions. It only forwards.

/// Exports the MPI standard's eight error-code functions for a `static` [`Registry`](crate::Registry).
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

            $crate::__c_functions!(__define_c_function);
        };

        // Declared once more, so that Rust can call them too. A glob gives way to other items.
        #[doc(hidden)]
        pub mod __mpi_errcode_c_api {
            use ::std::ffi::{c_char, c_int};
            $crate::__c_functions!(__declare_c_function);
        }
        #[allow(unused_imports)]
        pub use __mpi_errcode_c_api::*;
    };
}

/// Hands each function, under both its names, to a macro. A body gets the `MPI_` name as text.
#[doc(hidden)]
#[macro_export]
macro_rules! __c_functions {
    ($make:ident) => {
        $crate::__c_functions! { $make:
            MPI_Error_class PMPI_Error_class (code: c_int, class: *mut c_int)
                |_name| __capi::quick_class(__registry(), code, class, __error_class);
            MPI_Error_string PMPI_Error_string (code: c_int, string: *mut c_char, len: *mut c_int)
                |name| __call(name, || __capi::error_string(__registry(), code, string, len));
            MPI_Add_error_class PMPI_Add_error_class (class: *mut c_int)
                |name| __call(name, || __capi::add_class(__registry(), class));
            MPI_Add_error_code PMPI_Add_error_code (class: c_int, code: *mut c_int)
                |name| __call(name, || __capi::add_code(__registry(), class, code));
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
    ($make:ident: $($call:ident $twin:ident $parameters:tt |$name:ident| $body:expr;)*) => {$(
        $crate::$make!($call $call $parameters $name $body);
        $crate::$make!($call $twin $parameters $name $body);
    )*};
}

#[doc(hidden)]
#[macro_export]
macro_rules! __define_c_function {
    ($call:ident $symbol:ident ($($parameter:tt)*) $name:ident $body:expr) => {
        #[unsafe(no_mangle)]
        #[allow(unused_unsafe)]
        unsafe extern "C" fn $symbol($($parameter)*) -> c_int {
            let $name = stringify!($call);
            // SAFETY: the C caller's promise about the pointers is passed on.
            unsafe { $body }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __declare_c_function {
    ($call:ident $symbol:ident ($($parameter:tt)*) $name:ident $body:expr) => {
        unsafe extern "C" {
            #[allow(dead_code)]
            pub fn $symbol($($parameter)*) -> c_int;
        }
    };
}
