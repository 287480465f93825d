//! The bit fields of an MPICH error code.

const CLASS: i32 = 0x7f;
/// "Fatal" in a library's code, and "the class is an added one" in an added code.
const FLAG: i32 = 0x80;
const GENERIC: i32 = 0x0007_ff00;
const INSTANCE: i32 = 0x3ff8_0000;
pub(super) const ADDED: i32 = 0x4000_0000;

/// What a library's codes hold beside their class.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Packing {
    None,
    /// MPICH up to 4.1, and MS-MPI: the "added" bit always means an added class.
    Early,
    /// MPICH from 4.2: a code that was added to a predefined class has that bit too.
    Current,
}

/// The fields of a code from MPICH or one of its relatives, by the layout of MPICH 4.2 and later.
///
/// ```
/// use mpi_errcode::Packed;
///
/// let code = Packed::new(811174031).unwrap();
/// assert_eq!((code.class_number(), code.is_fatal()), (15, true));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Packed(i32);

impl Packed {
    /// `None` for a negative number and for one whose class bits are 0: neither is an error code.
    #[inline]
    pub const fn new(code: i32) -> Option<Packed> {
        if code > 0 && code & CLASS != 0 { Some(Packed(code)) } else { None }
    }

    /// The number of the code's class, if the program added that class.
    #[inline]
    pub(super) const fn added_class(self, packing: Packing) -> Option<i32> {
        match packing {
            Packing::Early if self.is_added() => Some(self.0 & (ADDED | CLASS)),
            _ if self.has_added_class() => Some(self.class_number()),
            _ => None,
        }
    }

    /// The number of the class, as `MPI_Error_class` gives it.
    #[inline]
    pub const fn class_number(self) -> i32 {
        self.0 & if self.has_added_class() { ADDED | FLAG | CLASS } else { CLASS }
    }

    /// Whether the library held the error to be beyond recovery.
    pub const fn is_fatal(self) -> bool {
        self.0 & (ADDED | FLAG) == FLAG
    }

    /// Whether the program added this code.
    pub const fn is_added(self) -> bool {
        self.0 & ADDED != 0
    }

    /// Whether the program added this code's class.
    #[inline]
    pub const fn has_added_class(self) -> bool {
        // With no serial number it is an added class itself, as older versions number them.
        self.0 & (ADDED | FLAG) == ADDED | FLAG || self.0 & !CLASS == ADDED
    }

    /// Whether the code points into its build's table of messages, or has a serial number.
    pub const fn has_message(self) -> bool {
        self.0 & GENERIC != 0
    }

    /// Whether the code points at a message that its process kept.
    pub const fn has_instance(self) -> bool {
        self.0 & INSTANCE != 0
    }
}
