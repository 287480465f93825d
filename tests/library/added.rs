//! The rules for added classes, codes and strings (docs/added-codes.md), on every ABI.

use mpi_errcode::UserCodeError::*;
use mpi_errcode::{Abi, Class, Registry, tables::opal};

use crate::ABIS;

/// Calls `test` on each ABI with a registry, an added class, and a code of that class.
fn on_each_abi(test: impl Fn(&Registry, i32, i32)) {
    for abi in ABIS {
        let registry = Registry::new(abi, &[]);
        let class = registry.add_class().unwrap();
        test(&registry, class, registry.add_code(class).unwrap());
    }
}

fn io(registry: &Registry) -> i32 {
    registry.abi().number(Class::Io).unwrap()
}

#[test]
fn a_code_has_the_class_that_it_was_added_to() {
    on_each_abi(|registry, class, code| {
        assert_eq!(registry.class_of(code), Some(Class::User(class)));
        assert_eq!(registry.class_of(io(registry)), Some(Class::Io));
        assert_eq!(registry.class_of(registry.add_code(io(registry)).unwrap()), Some(Class::Io));
        assert_eq!(registry.mpi_code(code), code);
    });
}

#[test]
fn an_added_class_is_its_own_class() {
    on_each_abi(|registry, class, _| {
        assert_eq!(registry.class_of(class), Some(Class::User(class)))
    });
}

#[test]
fn a_value_that_is_not_live_has_no_class() {
    on_each_abi(|registry, _, code| {
        registry.remove_code(code).unwrap();
        for value in [-1, code, code + 1, code + 100_000, i32::MAX, 91] {
            assert_eq!(registry.class_of(value), None);
            assert!(registry.errstring(value).ends_with(&value.to_string()));
        }
    });
}

#[test]
fn a_value_with_no_string_has_an_empty_one() {
    on_each_abi(|registry, class, code| {
        assert_eq!(registry.errstring(class), "");
        registry.add_string(class, "the class's").unwrap();
        assert_eq!(registry.errstring(code), "");
    });
}

#[test]
fn new_values_are_distinct_and_above_the_last_code() {
    on_each_abi(|registry, class, code| {
        let other = registry.add_code(io(registry)).unwrap();
        assert!(registry.abi().last_code() < class && class < code && code < other);
        assert_eq!(class & 0x4000_0000 != 0, registry.abi().packs_codes());
    });
    assert_eq!(Registry::new(Abi::STANDARD, &[]).add_class(), Ok(16384));
    assert_eq!(Registry::new(Abi::OPENMPI, &[]).add_class(), Ok(93));
    assert_eq!(Registry::new(Abi::MPICH_ABI, &[]).add_class(), Ok(1 << 30));
}

#[test]
fn numbers_run_out_and_never_wrap() {
    for room in [0, 2] {
        let abi = Abi::new(
            "high",
            i32::MAX - room,
            &[(Class::Arg, 1), (Class::Other, 2), (Class::Unknown, 3)],
        );
        let registry = Registry::new(abi, &[]);
        (0..room).rev().for_each(|left| assert_eq!(registry.add_class(), Ok(i32::MAX - left)));
        assert_eq!((registry.add_class(), registry.add_code(1)), (Err(Exhausted), Err(Exhausted)));
        assert_eq!(registry.class_of(i32::MIN), None);
    }
    assert_eq!((Exhausted.class(), NotAClass(0).class()), (Class::Other, Class::Arg));
}

#[test]
fn two_million_values_are_live_at_once_and_then_comes_a_clear_error() {
    let registry = Registry::new(Abi::MPICH, &[]);
    let class = registry.add_class().unwrap();
    let codes: Vec<i32> = std::iter::from_fn(|| registry.add_code(class).ok()).collect();
    assert_eq!(codes.len() + 1, Registry::MAX_ADDED);
    assert!(registry.add_class().unwrap_err().to_string().contains("2097152"));
    let some = || codes.iter().rev().step_by(13);
    some().for_each(|&code| registry.add_string(code, &code.to_string()).unwrap());
    for &code in some() {
        assert_eq!(
            (registry.class_of(code), &*registry.errstring(code)),
            (Some(Class::User(class)), &*code.to_string())
        );
    }
    registry.remove_code(codes[1]).unwrap();
    assert_eq!(registry.add_class(), Ok(codes[1]));
}

#[test]
fn a_code_is_added_to_a_class_only() {
    on_each_abi(|registry, _, code| {
        for value in [0, -1, code, code + 1, registry.abi().last_code(), 470409475] {
            assert_eq!(registry.add_code(value), Err(NotAClass(value)));
        }
    });
}

#[test]
fn a_second_string_replaces_the_first_and_predefined_values_take_none() {
    on_each_abi(|registry, class, code| {
        for value in [class, code] {
            registry.add_string(value, "the first, which is longer").unwrap();
            let kept = registry.errstring(value);
            registry.add_string(value, "zweite ü").unwrap();
            assert_eq!(
                (&*kept, &*registry.errstring(value)),
                ("the first, which is longer", "zweite ü")
            );
        }
        for value in [0, io(registry), registry.abi().last_code(), code + 1, -1] {
            assert_eq!(registry.add_string(value, "text"), Err(NotAdded(value)));
        }
    });
}

#[test]
fn a_string_may_fill_the_limit_and_a_refused_one_leaves_the_old() {
    on_each_abi(|registry, _, code| {
        let limit = registry.abi().max_error_string();
        let longest = "é".repeat(limit / 2);
        registry.add_string(code, &longest).unwrap();
        assert_eq!(
            registry.add_string(code, &format!("{longest}x")),
            Err(StringTooLong { len: limit + 1, limit })
        );
        assert_eq!(registry.add_string(code, "a\0b\0"), Err(StringHasNul(1)));
        assert_eq!(registry.errstring(code), &*longest);
    });
}

#[test]
fn the_string_goes_first_then_the_code_then_the_class() {
    on_each_abi(|registry, class, code| {
        registry.add_string(class, "class").unwrap();
        registry.add_string(code, "").unwrap();
        assert_eq!(registry.remove_class(class), Err(StillHasCodes { class, codes: 1 }));
        assert_eq!(registry.remove_code(code), Err(StillHasString(code)));
        registry.remove_string(code).and(registry.remove_code(code)).unwrap();
        assert_eq!(registry.remove_class(class), Err(StillHasString(class)));
        registry.remove_string(class).and(registry.remove_class(class)).unwrap();
    });
}

#[test]
fn only_what_is_there_can_be_removed() {
    on_each_abi(|registry, class, code| {
        assert_eq!(registry.remove_string(code), Err(NoString(code)));
        assert_eq!(registry.remove_class(code), Err(NotAnAddedClass(code)));
        assert_eq!(registry.remove_code(class), Err(NotAnAddedCode(class)));
        registry.remove_code(code).and(registry.remove_class(class)).unwrap();
        for value in [0, io(registry), class, code, i32::MIN] {
            assert_eq!(registry.remove_string(value), Err(NotAdded(value)));
            assert_eq!(registry.remove_code(value), Err(NotAnAddedCode(value)));
            assert_eq!(registry.remove_class(value), Err(NotAnAddedClass(value)));
        }
    });
}

#[test]
fn a_reissued_value_has_no_trace_of_its_past() {
    on_each_abi(|registry, class, code| {
        registry.add_string(class, "old").and(registry.remove_string(class)).unwrap();
        registry.remove_code(code).and(registry.remove_class(class)).unwrap();
        assert_eq!(registry.add_code(io(registry)), Ok(class));
        assert_eq!((registry.class_of(class), &*registry.errstring(class)), (Some(Class::Io), ""));
        assert_eq!(registry.add_code(class), Err(NotAClass(class)));
    });
}

#[test]
fn the_last_used_code_is_the_highest_live_class() {
    on_each_abi(|registry, class, code| {
        assert_eq!(registry.last_used_code(), class);
        let top = registry.add_class().unwrap();
        assert_eq!(registry.last_used_code(), top);
        registry.remove_class(top).unwrap();
        assert_eq!(registry.last_used_code(), class);
        registry.remove_code(code).and(registry.remove_class(class)).unwrap();
        assert_eq!(registry.last_used_code(), registry.abi().last_code());
    });
}

#[test]
fn init_and_finalize_leave_added_values_alone() {
    on_each_abi(|registry, class, code| {
        registry.add_string(code, "from before init").unwrap();
        registry.init(&[&opal::TABLE]).and(registry.finalize(&[&opal::TABLE])).unwrap();
        assert_eq!(
            (registry.class_of(code), &*registry.errstring(code)),
            (Some(Class::User(class)), "from before init")
        );
        assert_eq!(registry.remove_string(code), Ok(()));
    });
}

#[test]
#[ignore = "needs 1.4 GB of memory"]
fn every_value_can_have_the_longest_string_and_replace_it() {
    let (registry, text) = (Registry::new(Abi::STANDARD, &[]), "x".repeat(512));
    let mut last = 0;
    while let Ok(code) = registry.add_code(13) {
        registry.add_string(code, &text).unwrap();
        last = code;
    }
    registry.add_string(last, &text.to_uppercase()).unwrap();
    assert_eq!(
        (&*registry.errstring(last - 1), &*registry.errstring(last)),
        (&*text, &*text.to_uppercase())
    );
}
