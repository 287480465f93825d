//! Declares a table, adds it to a registry, and looks codes up.

use mpi_errcode::{Abi, Class, InitError, Registry, error_table, tables};

error_table! {
    /// Errors of the transport layer.
    pub static NET: "net" {
        NET_ERR_NO_ROUTE | NET_ERR_UNREACH = -300 => Other, "no route to the peer";
        NET_ERR_TOO_LONG = -301 => Truncate, "the message is longer than the buffer";
    }
}
static ERRORS: Registry = Registry::new(Abi::STANDARD, &[&tables::ompi::TABLE]);

fn main() -> Result<(), InitError> {
    ERRORS.init(&[&NET])?;
    assert_eq!(ERRORS.class_of(-301), Some(Class::Truncate));
    assert_eq!(ERRORS.mpi_code(NET_ERR_TOO_LONG.code()), 15);
    assert_eq!(&*ERRORS.errstring(-300), "NET_ERR_NO_ROUTE: no route to the peer");
    for code in [-300, -301, -5, 15, -999] {
        println!("{code:>5} returns {:>2}  {}", ERRORS.mpi_code(code), ERRORS.errstring(code));
    }
    ERRORS.finalize(&[&NET])
}
