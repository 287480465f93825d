//! That the quick paths are taken. From outside, only the time would tell.

use std::mem::MaybeUninit;

use super::Registry;
use crate::abi::Abi;
use crate::class::Class;
use crate::table::Table;

crate::error_table! {
    static NEAR: "near" { NEAR_LAST = -1955 => Io, "near"; NEAR_FAR = -32676 => Io, "far"; }
    static WIDE_FIRST: "wide" { FIRST = -1956 => Io, "first"; }
    static WIDE_LAST: "wide" { LAST = -32675 => Io, "last"; }
}

#[test]
fn the_window_widens_for_exactly_the_tables_that_it_helps() {
    let tables: [(&Table, bool); 3] = [(&NEAR, false), (&WIDE_FIRST, true), (&WIDE_LAST, true)];
    for (table, widens) in tables {
        let (base, later) = (Registry::new(Abi::MPICH, &[table]), Registry::new(Abi::MPICH, &[]));
        base.init(&[]).and(later.init(&[table])).unwrap();
        assert_eq!(
            [base, later].map(|registry| registry.window.answer(-9000).is_some()),
            [widens; 2]
        );
    }
}

#[test]
fn the_c_lookups_answer_the_usual_codes_with_one_read() {
    let registry = Registry::new(Abi::STANDARD, &[]);
    let code = registry.add_code(15).unwrap();
    registry.add_string(code, "text").unwrap();
    assert_eq!(
        [15, code, 63].map(|code| registry.quick_class_number(code)),
        [Some(15), Some(15), None]
    );
    assert_eq!(registry.quick_class_string(15), Some(Class::Truncate.errstring()));
    assert_eq!(registry.copy_added(code, &mut [MaybeUninit::uninit(); 56]), Some(4));
    assert_eq!(registry.copy_added(code, &mut [MaybeUninit::uninit(); 55]), None);
}
