//! Where added values and their strings lie: one writer at a time, and readers that never wait.
//!
//! A value's whole state is one word: a tag, and the first block of its string. A string is
//! written into free blocks and then published in that word. Blocks are reused but never given
//! back to the allocator, so a late reader may copy stale words but touches no freed memory. It
//! finds out from the slot's version, which changes before any of the slot's old blocks is
//! reused, and starts again. It only does so when a writer has made progress.
//!
//! `tests/loom.rs` compiles this file against loom, which is why it imports from `super` alone.

use std::mem::MaybeUninit;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use once_cell::race::OnceBox;

use super::{AtomicU64, MAX_STRING, MAX_VALUES, PAGE, Pages, fence};

const BLOCK_WORDS: usize = 7;
const BLOCK_BYTES: usize = BLOCK_WORDS * 8;
const MAX_CHAIN: usize = MAX_STRING.div_ceil(BLOCK_BYTES);
/// Every value with the longest string, one string being replaced, and the unused block 0.
const MAX_BLOCKS: usize = (MAX_VALUES + 1) * MAX_CHAIN + 1;
const NO_BLOCK: u32 = 0;

/// The tag of a slot that holds no value.
pub(super) const FREE: i32 = 0;

#[inline]
fn join(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

#[inline]
fn split(word: u64) -> (u32, u32) {
    ((word >> 32) as u32, word as u32)
}

#[derive(Default)]
struct Slot {
    /// The first block, and the tag.
    state: AtomicU64,
    version: AtomicU64,
}

#[derive(Default)]
#[repr(align(64))]
struct Block {
    /// The next block, and the length of the whole string.
    header: AtomicU64,
    words: [AtomicU64; BLOCK_WORDS],
}

type Blocks = Pages<Block, PAGE, { MAX_BLOCKS.div_ceil(PAGE) }>;

/// A copy of a string, held without an allocation.
#[derive(Clone)]
pub(crate) struct Text {
    /// The first `len` bytes are initialized, and are UTF-8.
    blocks: MaybeUninit<[[u64; BLOCK_WORDS]; MAX_CHAIN]>,
    len: usize,
}

// Clearing the buffer and validating the copy would each take longer than the rest of a read.
#[allow(unsafe_code)]
impl Text {
    #[inline]
    pub(crate) const fn new() -> Text {
        Text { blocks: MaybeUninit::uninit(), len: 0 }
    }

    #[inline]
    pub(crate) fn as_str(&self) -> &str {
        // SAFETY: `len` is only set by `Text::set`, and by `Store::read` once the version has
        // shown that the words it copied are one whole `str` of that length.
        unsafe { str::from_utf8_unchecked(std::slice::from_raw_parts(self.blocks.as_ptr().cast(), self.len)) }
    }

    #[inline]
    fn chain(&mut self) -> &mut [MaybeUninit<[u64; BLOCK_WORDS]>; MAX_CHAIN] {
        self.len = 0;
        // SAFETY: an uninitialized array and an array of uninitialized items have one layout.
        unsafe { &mut *self.blocks.as_mut_ptr().cast() }
    }

    /// Holds `text`, which is at most `MAX_STRING` bytes long.
    #[inline]
    pub(crate) fn set(&mut self, text: &str) {
        let text = &text[..text.len().min(MAX_STRING)];
        for (place, bytes) in self.chain().iter_mut().zip(text.as_bytes().chunks(BLOCK_BYTES)) {
            place.write(words(bytes));
        }
        self.len = text.len();
    }
}

/// At most one block's bytes, padded with zeros.
#[inline]
fn words(bytes: &[u8]) -> [u64; BLOCK_WORDS] {
    let mut padded = [[0; 8]; BLOCK_WORDS];
    padded.as_flattened_mut()[..bytes.len()].copy_from_slice(bytes);
    padded.map(u64::from_ne_bytes)
}

/// The writer's side: which blocks are free. A store is always written with the same one.
pub(super) struct Spare {
    freed: Vec<u32>,
    highest: u32,
}

impl Spare {
    pub(super) const fn new() -> Spare {
        Spare { freed: Vec::new(), highest: NO_BLOCK }
    }

    fn take(&mut self) -> u32 {
        self.freed.pop().unwrap_or_else(|| {
            self.highest += 1;
            self.highest
        })
    }
}

pub(super) struct Store {
    slots: Pages<Slot, PAGE, { MAX_VALUES.div_ceil(PAGE) }>,
    blocks: OnceBox<Blocks>,
}

impl Store {
    pub(super) const fn new() -> Store {
        Store { slots: Pages::new(), blocks: OnceBox::new() }
    }

    /// The slot's tag, and whether it has a string.
    #[inline]
    pub(super) fn state(&self, index: usize) -> (i32, bool) {
        let (block, tag) = split(self.slots.get(index).map_or(0, |slot| slot.state.load(Acquire)));
        (tag as i32, block != NO_BLOCK)
    }

    /// Copies the slot's string, or `""` if it has none. `false` means that the slot is free.
    #[inline]
    pub(super) fn read(&self, index: usize, text: &mut Text) -> bool {
        let Some(slot) = self.slots.get(index) else { return false };
        loop {
            let version = slot.version.load(Acquire);
            let (mut next, tag) = split(slot.state.load(Acquire));
            let mut len = 0;
            // The chain may be stale, even circular. The buffer bounds the walk.
            for place in text.chain() {
                let Some(block) = self.block(next) else { break };
                (next, len) = split(block.header.load(Relaxed));
                place.write(std::array::from_fn(|word| block.words[word].load(Relaxed)));
            }
            // Pairs with the fence in `write`: whoever saw a reused block sees the new version.
            fence(Acquire);
            if slot.version.load(Relaxed) == version {
                text.len = len as usize;
                return tag as i32 != FREE;
            }
        }
    }

    /// Sets a slot below `MAX_VALUES`, with a string of at most `MAX_STRING` bytes or none.
    #[inline]
    pub(super) fn write(&self, spare: &mut Spare, index: usize, tag: i32, text: Option<&str>) {
        let slot = self.slots.get_or_make(index);
        let first = text.map_or(NO_BLOCK, |text| self.write_chain(spare, text));
        let (mut old, _) = split(slot.state.load(Relaxed));
        slot.state.store(join(first, tag as u32), Release);
        if old != NO_BLOCK {
            slot.version.store(slot.version.load(Relaxed) + 1, Release);
            fence(Release);
        }
        while let Some(block) = self.block(old) {
            spare.freed.push(old);
            (old, _) = split(block.header.load(Relaxed));
        }
    }

    #[inline]
    fn block(&self, number: u32) -> Option<&Block> {
        if number == NO_BLOCK { None } else { self.blocks.get()?.get(number as usize) }
    }

    /// Writes the blocks last to first, and gives the first. Even `""` takes one.
    fn write_chain(&self, spare: &mut Spare, text: &str) -> u32 {
        assert!(text.len() <= MAX_STRING, "`read` relies on the string fitting a `Text`");
        let blocks = self.blocks.get_or_init(|| Box::new(Blocks::new()));
        let mut next = NO_BLOCK;
        for bytes in text.as_bytes().chunks(BLOCK_BYTES).rev().chain(text.is_empty().then_some(&[][..])) {
            let number = spare.take();
            let block = blocks.get_or_make(number as usize);
            block.header.store(join(next, text.len() as u32), Relaxed);
            for (place, word) in block.words.iter().zip(words(bytes)) {
                place.store(word, Relaxed);
            }
            next = number;
        }
        next
    }
}
