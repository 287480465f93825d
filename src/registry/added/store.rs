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
use std::slice;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use once_cell::race::OnceBox;

use super::{AtomicU64, BLOCK_PAGE, BLOCK_WORDS, MAX_STRING, MAX_VALUES, Pages, SLOT_PAGE, fence};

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

type Shelf = Pages<Block, BLOCK_PAGE, BLOCK_PAGE>;
const SHELF: usize = BLOCK_PAGE * BLOCK_PAGE;

/// Room for a copy of any string. It starts uninitialized: clearing it would take longer than a
/// whole read.
#[derive(Clone)]
pub(crate) struct Buffer {
    bytes: [MaybeUninit<u8>; MAX_CHAIN * BLOCK_BYTES],
    len: MaybeUninit<usize>,
}

// Validating each copy would likewise double the time of a read.
#[allow(unsafe_code)]
impl Buffer {
    #[inline]
    pub(crate) const fn new() -> Buffer {
        Buffer {
            bytes: [MaybeUninit::uninit(); MAX_CHAIN * BLOCK_BYTES],
            len: MaybeUninit::uninit(),
        }
    }

    /// # Safety
    /// The last use of the buffer was `set_ascii`, or a `Store::read` that gave text.
    #[inline]
    pub(crate) unsafe fn text(&self) -> &str {
        // SAFETY: the caller's promise: the length and that many bytes of UTF-8 were written.
        unsafe {
            let bytes = slice::from_raw_parts(self.bytes.as_ptr().cast(), self.len.assume_init());
            str::from_utf8_unchecked(bytes)
        }
    }

    /// Fills the buffer with the first `len` of these ASCII bytes.
    #[inline]
    pub(crate) fn set_ascii(&mut self, bytes: &[u8; 32], len: usize) {
        self.bytes[..bytes.len()].copy_from_slice(&bytes.map(|byte| MaybeUninit::new(byte & 0x7f)));
        self.len.write(len.min(bytes.len()));
    }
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
    slots: Pages<Slot, SLOT_PAGE, { MAX_VALUES.div_ceil(SLOT_PAGE) }>,
    /// Two levels of pages keep both the registry and the first allocation small.
    shelves: [OnceBox<Shelf>; MAX_BLOCKS.div_ceil(SHELF)],
}

impl Store {
    pub(super) const fn new() -> Store {
        Store {
            slots: Pages::new(),
            shelves: [const { OnceBox::new() }; MAX_BLOCKS.div_ceil(SHELF)],
        }
    }

    /// The slot's tag, and whether it has a string.
    #[inline]
    pub(super) fn state(&self, index: usize) -> (i32, bool) {
        let (block, tag) = split(self.slots.get(index).map_or(0, |slot| slot.state.load(Acquire)));
        (tag as i32, block != NO_BLOCK)
    }

    /// Copies the slot's string, or `""` if it has none. `None` means that the slot is free.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub(super) fn read<'a>(&self, index: usize, buffer: &'a mut Buffer) -> Option<&'a str> {
        buffer.len.write(self.copy(index, &mut buffer.bytes)?);
        // SAFETY: `copy` gave one whole string of that length.
        Some(unsafe { buffer.text() })
    }

    /// Copies the string, padded with NULs to whole blocks, and gives its length. `None` means
    /// that the slot is free, or that the blocks do not fit.
    #[inline(always)]
    pub(super) fn copy(&self, index: usize, to: &mut [MaybeUninit<u8>]) -> Option<usize> {
        let slot = self.slots.get(index)?;
        loop {
            let version = slot.version.load(Acquire);
            let (mut next, tag) = split(slot.state.load(Acquire));
            let mut len = 0;
            // The chain may be stale, even circular. The room bounds the walk.
            for place in to.as_chunks_mut::<BLOCK_BYTES>().0 {
                let Some(block) = self.block(next) else { break };
                (next, len) = split(block.header.load(Relaxed));
                for (place, word) in place.as_chunks_mut().0.iter_mut().zip(&block.words) {
                    *place = word.load(Relaxed).to_ne_bytes().map(MaybeUninit::new);
                }
            }
            // Pairs with the fence in `write`: whoever saw a reused block sees the new version.
            fence(Acquire);
            if slot.version.load(Relaxed) == version {
                return (tag as i32 != FREE && next == NO_BLOCK).then_some(len as usize);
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
        if number == NO_BLOCK {
            return None;
        }
        self.shelves.get(number as usize / SHELF)?.get()?.get(number as usize % SHELF)
    }

    /// Writes the blocks last to first, and gives the first. Even `""` takes one.
    fn write_chain(&self, spare: &mut Spare, text: &str) -> u32 {
        assert!(text.len() <= MAX_STRING, "`read` relies on the string fitting a `Buffer`");
        let mut next = NO_BLOCK;
        for bytes in
            text.as_bytes().chunks(BLOCK_BYTES).rev().chain(text.is_empty().then_some(&[][..]))
        {
            let number = spare.take();
            let shelf =
                self.shelves[number as usize / SHELF].get_or_init(|| Box::new(Shelf::new()));
            let block = shelf.get_or_make(number as usize % SHELF);
            block.header.store(join(next, text.len() as u32), Relaxed);
            let (whole, rest) = bytes.as_chunks();
            let last =
                u64::from_le(rest.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)));
            for (at, place) in block.words.iter().enumerate() {
                let padding = if at == whole.len() { last } else { 0 };
                place.store(
                    whole.get(at).map_or(padding, |&word| u64::from_ne_bytes(word)),
                    Relaxed,
                );
            }
            next = number;
        }
        next
    }
}
