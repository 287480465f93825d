//! The 23 codes that Open MPI 4 maps to a class, in its order and with its mapping.
//!
//! They lie in 0 to -30 and -201 to -208. OPAL's and ORTE's names for them are aliases.

const BASE: i32 = -200;

macro_rules! declare {
    ($($($name:ident)|+ [$($orte:ident)?] = $code:expr => $class:ident, $message:literal;)*) => {
        crate::error_table! {
            /// The rows of this module.
            pub static TABLE: "ompi4" { $($($name)|+ $(| $orte)? = $code => $class, $message;)* }
        }
    };
}

super::ompi_rows::ompi_rows!(declare);
