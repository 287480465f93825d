//! Random calls against a plain model of the rules.

use std::collections::BTreeMap;

use mpi_errcode::{Abi, Class, Registry};

use crate::ABIS;

/// Each live value with its class and its string.
type Model = BTreeMap<i32, (Class, Option<String>)>;

/// Makes one random call on both, and gives whether the registry and the model took it.
fn step(
    rng: &mut fastrand::Rng,
    registry: &Registry,
    model: &mut Model,
    first: i32,
    value: i32,
) -> (bool, bool) {
    let abi: &Abi = registry.abi();
    let free = (first..).find(|value| !model.contains_key(value)).unwrap();
    let live = model.get(&value).cloned();
    let is_class = live.as_ref().is_some_and(|live| live.0 == Class::User(value));
    let is_bare = live.as_ref().is_some_and(|live| live.1.is_none());
    let (taken, change) = match rng.u8(..12) {
        0 => (registry.add_class() == Ok(free), Some((free, Some((Class::User(free), None))))),
        1..=2 => {
            let predefined =
                Class::predefined().skip(1).find(|&class| abi.number(class) == Some(value));
            let class = predefined.or(is_class.then_some(Class::User(value)));
            (registry.add_code(value) == Ok(free), class.map(|class| (free, Some((class, None)))))
        }
        3..=4 => {
            let text: String = (0..rng.usize(..300))
                .map(|_| *rng.choice(&['a', 'b', 'é', '語']).unwrap())
                .collect();
            let allowed = live.filter(|_| text.len() <= abi.max_error_string());
            (
                registry.add_string(value, &text).is_ok(),
                allowed.map(|live| (value, Some((live.0, Some(text))))),
            )
        }
        5..=6 => (
            registry.remove_string(value).is_ok(),
            live.filter(|_| !is_bare).map(|live| (value, Some((live.0, None)))),
        ),
        7..=9 => {
            (registry.remove_code(value).is_ok(), (is_bare && !is_class).then_some((value, None)))
        }
        _ => {
            let alone = model.values().filter(|live| live.0 == Class::User(value)).count() == 1;
            (
                registry.remove_class(value).is_ok(),
                (is_bare && is_class && alone).then_some((value, None)),
            )
        }
    };
    let allowed = change.is_some();
    match change {
        Some((value, Some(state))) => drop(model.insert(value, state)),
        Some((value, None)) => drop(model.remove(&value)),
        None => {}
    }
    (taken, allowed)
}

#[test]
fn random_calls_do_what_the_model_does_and_refused_ones_do_nothing() {
    for (seed, abi) in (0..24).zip(ABIS.iter().cycle()) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (registry, mut model) = (Registry::new(*abi, &[]), Model::new());
        let first = Registry::new(*abi, &[]).add_class().unwrap();
        for _ in 0..600 {
            let end = model.last_key_value().map_or(first, |(&value, _)| value) + 2;
            let value = if rng.u8(..6) == 0 { rng.i32(-2..8) } else { rng.i32(first..end) };
            let (taken, allowed) = step(&mut rng, &registry, &mut model, first, value);
            assert_eq!(taken, allowed, "seed {seed}");
            for value in first..end {
                let live = model.get(&value);
                let text = live.map_or(format!("unknown error code {value}"), |live| {
                    live.1.clone().unwrap_or_default()
                });
                assert_eq!(
                    (registry.class_of(value), &*registry.errstring(value)),
                    (live.map(|live| live.0), &*text)
                );
            }
            let top = model.iter().rfind(|&(&value, live)| live.0 == Class::User(value));
            assert_eq!(registry.last_used_code(), top.map_or(abi.last_code(), |(&value, _)| value));
        }
    }
}
