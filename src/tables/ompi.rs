//! The 23 codes that Open MPI 5 and 6 map to a class, in their order and with their mapping.
//!
//! They lie in 0 to -30 and -101 to -108. OPAL's names for them are aliases.

const BASE: i32 = -100;

macro_rules! declare {
    ($($($name:ident)|+ [$($orte:ident)?] = $code:expr => $class:ident, $message:literal;)*) => {
        crate::error_table! {
            /// The rows of this module.
            pub static TABLE: "ompi" { $($($name)|+ = $code => $class, $message;)* }
        }
    };
}

super::ompi_rows::ompi_rows!(declare);
