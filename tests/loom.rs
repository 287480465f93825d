//! Checks every interleaving of the added strings' store, compiled here against loom's atomics.

#[path = "../src/registry/pages.rs"]
mod pages;
#[allow(dead_code)]
#[path = "../src/registry/added/store.rs"]
mod store;

use std::sync::Arc;

use loom::sync::atomic::{AtomicU64, fence};
use pages::Pages;
use store::{Buffer, FREE, Spare, Store};

const MAX_VALUES: usize = 2;
const MAX_STRING: usize = 16;
const BLOCK_WORDS: usize = 1;
const SLOT_PAGE: usize = 2;
const BLOCK_PAGE: usize = 8;

/// Slot, tag and string.
type Write = (usize, i32, Option<&'static str>);

/// Reads slot 0 while the writes after the first are made. Each allowed result must occur, and no
/// other. The first write makes the pages, which loom cannot see being published.
fn race(writes: &'static [Write], allowed: &'static [Option<&str>]) {
    let seen = Arc::new(std::sync::Mutex::new(vec![false; allowed.len()]));
    let results = Arc::clone(&seen);
    loom::model(move || {
        let (store, mut spare) = (Arc::new(Store::new()), Spare::new());
        store.write(&mut spare, writes[0].0, writes[0].1, writes[0].2);
        let shared = Arc::clone(&store);
        let reader =
            loom::thread::spawn(move || shared.read(0, &mut Buffer::new()).map(str::to_owned));
        for &(index, tag, text) in &writes[1..] {
            store.write(&mut spare, index, tag, text);
        }
        let read = reader.join().unwrap();
        let at = allowed.iter().position(|&text| text == read.as_deref());
        results.lock().unwrap()[at.unwrap_or_else(|| panic!("read {read:?}"))] = true;
    });
    assert!(seen.lock().unwrap().iter().all(|&seen| seen));
}

#[test]
fn a_reader_sees_a_whole_string_when_its_block_is_reused() {
    race(
        &[(0, 1, Some("a")), (0, 1, Some("bb")), (0, 1, Some("ccc"))],
        &[Some("a"), Some("bb"), Some("ccc")],
    );
}

#[test]
fn a_reader_never_sees_another_values_string() {
    race(
        &[(0, 1, Some("mine")), (0, 1, None), (0, FREE, None), (1, 1, Some("another's"))],
        &[Some("mine"), Some(""), None],
    );
}

#[test]
fn a_reader_survives_a_chain_that_is_relinked_under_it() {
    race(
        &[(0, 1, Some("two blocks")), (0, 1, None), (0, 1, Some("other blocks"))],
        &[Some("two blocks"), Some(""), Some("other blocks")],
    );
}
