//! The table macro. It only lays out rows; the logic is in `index`.

/// Declares a table of internal error codes, one row for each.
///
/// A row is `NAME | ALIAS = code => Class, "message";`. The code is any constant `i32`
/// expression, and the class is a variant of [`Class`](crate::Class). The macro gives a
/// [`Table`](crate::Table) static and, for every name and alias, a constant of type
/// [`&'static Entry`](crate::Entry) with the table's visibility.
///
/// ```
/// use mpi_errcode::error_table;
///
/// error_table! {
///     /// Errors of the transport layer.
///     pub static NET: "net" {
///         NET_ERR_NO_ROUTE | NET_ERR_UNREACH = -300 => Other, "no route to the peer";
///         /// A row may have docs of its own.
///         NET_ERR_TOO_LONG = -301 => Truncate, "the message is longer than the buffer";
///     }
/// }
///
/// assert_eq!(NET_ERR_UNREACH.errstring(), "NET_ERR_NO_ROUTE: no route to the peer");
/// assert!(matches!(NET.get(-301), Some(NET_ERR_TOO_LONG)));
/// ```
///
/// A row may have a `#[cfg]`. For a library whose codes are passed on with either sign, as errno's
/// are, write `static NAME: "name", either_sign { … }`.
///
/// A repeated code, a repeated name and an unknown or missing class each fail to compile, with a
/// message that names it. A table that goes into a [`Registry`](crate::Registry) has no code above 0.
#[macro_export]
macro_rules! error_table {
    // The general rule would do, but the compiler takes quadratic time to match repetitions within
    // repetitions. That only shows past some thousands of rows, and such tables are plain.
    (
        $(#[$attribute:meta])*
        $vis:vis static $table:ident: $label:literal {
            $($name:ident = $code:expr => $class:ident, $message:expr;)*
        }
    ) => {
        $crate::__table!([$(#[$attribute])*] $vis $table $label [] [$($name,)*] [$(*$name),*]);
        $($crate::__row!([] $vis $table $name [] $code, [$class] $message);)*
    };
    ($(
        $(#[$attribute:meta])*
        $vis:vis static $table:ident: $label:literal $(, $option:ident)? { $($rows:tt)* }
    )*) => {$(
        $crate::__rows!(([$(#[$attribute])*] $vis $table $label [$($option)?]) $($rows)*);
    )*};
}

/// Reads one table's rows: as they should be written, and then as they are often mistyped.
#[doc(hidden)]
#[macro_export]
macro_rules! __rows {
    (@read ($attributes:tt $vis:vis $table:ident $label:literal $options:tt) $(
        [$($row_attribute:tt)*] $name:ident $aliases:tt $code:expr, $class:tt $message:expr;
    )*) => {
        $crate::__table!($attributes $vis $table $label $options [$($($row_attribute)* $name,)*] {
            // The inner constant hides the outer one, unless a `#[cfg]` takes it away.
            #[allow(dead_code)]
            const __ROW: ::core::option::Option<&$crate::Entry> = ::core::option::Option::None;
            const __ALL: &[::core::option::Option<&$crate::Entry>] = &[$({
                $($row_attribute)*
                const __ROW: ::core::option::Option<&$crate::Entry> =
                    ::core::option::Option::Some($name);
                __ROW
            }),*];
            const __COUNT: usize = $crate::__private::index::count_enabled(__ALL);
            $crate::__private::index::enabled::<__COUNT>(__ALL)
        });
        $($crate::__row!([$($row_attribute)*] $vis $table $name $aliases $code, $class $message);)*
    };
    ($table:tt $(
        $(#[$attribute:meta])*
        $name:ident $(| $alias:ident)* = $code:expr => $($class:ident)::+, $message:expr;
    )*) => {
        $crate::__rows!(@read $table $([$(#[$attribute])*] $name [$($alias)*] $code, [$($class)+] $message;)*);
    };
    ($table:tt $(
        $(#[$attribute:meta])*
        $name:ident $(| $alias:ident)* = $code:expr => $($class:ident)::* $(,)? $message:literal
        $(;)? $(,)?
    )*) => {
        $crate::__rows!(@read $table $([$(#[$attribute])*] $name [$($alias)*] $code, [$($class)*] $message;)*);
    };
    ($table:tt $(
        $(#[$attribute:meta])*
        $name:ident $(| $alias:ident)* = $code:expr $(=> $($class:ident)::+)?, $message:literal
        $(;)? $(,)?
    )*) => {
        $crate::__rows!(@read $table $([$(#[$attribute])*] $name [$($alias)*] $code, [$($($class)+)?] $message;)*);
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __table {
    (
        [$($attributes:tt)*] $vis:vis $table:ident $label:literal [$($option:ident)?]
        [$($variants:tt)*] $rows:expr
    ) => {
        $($attributes)*
        #[allow(long_running_const_eval, deprecated)]
        $vis static $table: $crate::Table = {
            use $crate::__private::index as __index;
            static __ROWS: &[$crate::Entry] = &$rows;
            static __BY_CODE: [u32; __index::code_places(__ROWS)] = __index::by_code(__ROWS);
            static __BY_NAME: [u32; __index::name_places(__ROWS)] = __index::by_name(__ROWS);
            $crate::Table::__new($label, __ROWS, &__BY_CODE, &__BY_NAME)$(.$option())?
        };

        // Numbers the rows without recursion. As a type, it can share the static's name.
        #[doc(hidden)]
        #[allow(dead_code, non_camel_case_types, clippy::all)]
        enum $table { $($variants)* __End }

        impl $table {
            // One cast for all rows: checking a cast takes time for each variant.
            #[allow(dead_code)]
            const fn position(self) -> u32 {
                self as u32
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __row {
    (
        [$($attributes:tt)*] $vis:vis $table:ident $name:ident [$($alias:ident)*]
        $code:expr, [$class:ident] $message:expr
    ) => {
        #[doc = $message]
        #[doc = ""]
        $($attributes)*
        #[allow(deprecated)]
        $vis const $name: &$crate::Entry = &$crate::Entry::__new(
            $code,
            $table::$name.position(),
            $crate::Class::$class,
            concat!(stringify!($name), ": ", $message),
            &[stringify!($name) $(, stringify!($alias))*],
        );
        $crate::__row!(@aliases [$($attributes)*] $vis $name $($alias)*);
    };
    // Of `Class::Other`, the last part counts.
    (
        $attributes:tt $vis:vis $table:ident $name:ident $aliases:tt
        $code:expr, [$path:ident $($class:ident)+] $message:expr
    ) => {
        $crate::__row!($attributes $vis $table $name $aliases $code, [$($class)+] $message);
    };
    ($attributes:tt $vis:vis $table:ident $name:ident $aliases:tt $code:expr, [] $message:expr) => {
        compile_error!(concat!(
            "the row ", stringify!($name), " has no class; write `", stringify!($name), " = ",
            stringify!($code), " => Other, \"message\";`"
        ));
        $crate::__row!($attributes $vis $table $name $aliases $code, [Other] $message);
    };
    (@aliases $attributes:tt $vis:vis $name:ident $($alias:ident)*) => {
        $($crate::__row!(@alias $attributes $vis $name $alias);)*
    };
    (@alias [$($attributes:tt)*] $vis:vis $name:ident $alias:ident) => {
        #[doc = concat!("Another name for [`", stringify!($name), "`].")]
        #[doc = ""]
        $($attributes)*
        #[allow(dead_code, deprecated)]
        $vis const $alias: &$crate::Entry = $name;
    };
}
