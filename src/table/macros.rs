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
/// A repeated code, a repeated name and an unknown class each fail to compile, with a message
/// that names it. A table that goes into a [`Registry`](crate::Registry) has no code above 0.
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
        $crate::__table!([$(#[$attribute])*] $vis $table $label $($name)*);
        $($crate::__row!([] $vis $table $name [] $code, $class, $message);)*
    };
    ($(
        $(#[$attribute:meta])*
        $vis:vis static $table:ident: $label:literal {$(
            $(#[$row_attribute:meta])*
            $name:ident $(| $alias:ident)* = $code:expr => $class:ident, $message:expr;
        )*}
    )*) => {$(
        $crate::__table!([$(#[$attribute])*] $vis $table $label $($name)*);
        $($crate::__row!([$(#[$row_attribute])*] $vis $table $name [$($alias)*] $code, $class, $message);)*
    )*};
}

#[doc(hidden)]
#[macro_export]
macro_rules! __table {
    ([$($attributes:tt)*] $vis:vis $table:ident $label:literal $($name:ident)*) => {
        $($attributes)*
        #[allow(long_running_const_eval)]
        $vis static $table: $crate::Table = {
            use $crate::__private::index as __index;
            static __ROWS: &[$crate::Entry] = &[$(*$name),*];
            static __BY_CODE: [u32; __index::code_places(__ROWS)] = __index::by_code(__ROWS);
            static __BY_NAME: [u32; __index::name_places(__ROWS)] = __index::by_name(__ROWS);
            $crate::Table::__new($label, __ROWS, &__BY_CODE, &__BY_NAME)
        };

        // Numbers the rows without recursion. As a type, it can share the static's name.
        #[doc(hidden)]
        #[allow(dead_code, non_camel_case_types, clippy::all)]
        enum $table { $($name,)* __End }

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
        $code:expr, $class:ident, $message:expr
    ) => {
        #[doc = $message]
        #[doc = ""]
        $($attributes)*
        $vis const $name: &$crate::Entry = &$crate::Entry::__new(
            $code,
            $table::$name.position(),
            $crate::Class::$class,
            concat!(stringify!($name), ": ", $message),
            &[stringify!($name) $(, stringify!($alias))*],
        );
        $(
            #[doc = concat!("Another name for [`", stringify!($name), "`].")]
            #[allow(dead_code)]
            $vis const $alias: &$crate::Entry = $name;
        )*
    };
}
