//! Values that are one of a few words.

use super::{Value, ValueError};

/// No, yes, or left to the program.
fn answer(text: &str) -> Option<Option<bool>> {
    match &*text.trim().to_ascii_lowercase() {
        "no" | "n" | "off" | "false" | "0" => Some(Some(false)),
        "yes" | "y" | "on" | "true" | "1" => Some(Some(true)),
        "try" | "maybe" | "auto" => Some(None),
        _ => None,
    }
}

impl Value for bool {
    fn parse(text: &str) -> Result<Self, ValueError> {
        answer(text).flatten().ok_or_else(|| ValueError::of::<Self>(text))
    }

    fn print(&self) -> String {
        if *self { "yes" } else { "no" }.into()
    }

    fn syntax() -> String {
        "yes or no (or y/n, on/off, true/false, 1/0)".into()
    }
}

macro_rules! three_ways {
    ($(#[$doc:meta])* $type:ident: $yes:ident, $no:ident, $open:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
        #[strum(serialize_all = "lowercase")]
        pub enum $type {
            /// It is demanded.
            $yes,
            /// It is forbidden.
            $no,
            /// The program decides.
            $open,
        }

        impl Value for $type {
            fn parse(text: &str) -> Result<Self, ValueError> {
                match answer(text).ok_or_else(|| ValueError::of::<Self>(text))? {
                    Some(true) => Ok($type::$yes),
                    Some(false) => Ok($type::$no),
                    None => Ok($type::$open),
                }
            }

            fn print(&self) -> String {
                self.to_string()
            }

            fn syntax() -> String {
                format!("{}, {} or {}", $type::$yes, $type::$no, $type::$open)
            }
        }
    };
}

three_ways! {
    /// `yes`, `no` or `try`. The words of `bool`, `maybe` and `auto` are read too.
    Ternary: Yes, No, Try
}

three_ways! {
    /// `on`, `off` or `auto`. The words of `bool`, `maybe` and `try` are read too.
    OnOffAuto: On, Off, Auto
}

/// Makes enums usable as settings. Each derives `Clone`, `strum::VariantArray` and
/// `strum::Display`; a variant is read as it prints, in any letter case.
///
/// A `BTreeSet` of such an enum is a comma-separated set.
///
/// ```
/// use std::collections::BTreeSet;
/// use mpi_errcode::config::Value;
///
/// #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, strum::VariantArray, strum::Display)]
/// #[strum(serialize_all = "lowercase")]
/// enum Transport { Shm, Tcp, Verbs }
/// mpi_errcode::value_enum!(Transport);
///
/// assert_eq!(Transport::parse("TCP"), Ok(Transport::Tcp));
/// assert_eq!(BTreeSet::<Transport>::parse("verbs, shm")?.print(), "shm,verbs");
/// # Ok::<(), mpi_errcode::config::ValueError>(())
/// ```
#[macro_export]
macro_rules! value_enum {
    ($($type:ty),+ $(,)?) => {$(
        impl $crate::config::Value for $type {
            fn parse(text: &str) -> ::std::result::Result<Self, $crate::config::ValueError> {
                $crate::__private::settings::variant(<Self as strum::VariantArray>::VARIANTS, text)
            }

            fn print(&self) -> ::std::string::String {
                ::std::string::ToString::to_string(self)
            }

            fn syntax() -> ::std::string::String {
                $crate::__private::settings::variants(<Self as strum::VariantArray>::VARIANTS)
            }
        }
    )+};
}
