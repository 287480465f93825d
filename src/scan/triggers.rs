//! Finds the places where any rule's trigger stands. Nearly all of a scan's time goes here.
//!
//! The vectorized searches of `aho-corasick` take at most 64 literals, and with our hundreds it
//! runs at under half this speed. So: every second position's four bytes are hashed into a bit
//! set. Each trigger has entered two neighbouring such runs of its own, so one of them is met.

use once_cell::sync::Lazy;
use rustc_hash::FxHashMap;

use super::rules::RULES;

const HASH_BITS: u32 = 18;

struct Trigger {
    text: &'static [u8],
    /// Where in the text the run of four bytes is.
    offset: usize,
    rule: usize,
}

struct Triggers {
    bits: Box<[u8; 1 << (HASH_BITS - 3)]>,
    by_run: FxHashMap<u32, Vec<Trigger>>,
}

static TRIGGERS: Lazy<Triggers> = Lazy::new(|| {
    let mut triggers =
        Triggers { bits: Box::new([0; 1 << (HASH_BITS - 3)]), by_run: FxHashMap::default() };
    for (rule, text) in RULES
        .iter()
        .enumerate()
        .flat_map(|(at, rule)| rule.triggers.iter().map(move |text| (at, text)))
    {
        let text = text.as_bytes();
        let rarity =
            |&at: &usize| -> u32 { text[at..].iter().take(5).map(|&byte| rarity(byte)).sum() };
        let start = (0..text.len().saturating_sub(4)).max_by_key(rarity).unwrap_or(0);
        for offset in [start, start + 1] {
            // Any byte may follow a trigger of only four.
            let last_bytes = text.get(offset + 3).map_or(0..=u8::MAX, |&last| last..=last);
            for last in last_bytes {
                let run =
                    u32::from_le_bytes([text[offset], text[offset + 1], text[offset + 2], last]);
                triggers.bits[hash(run) / 8] |= 1 << (hash(run) % 8);
                triggers.by_run.entry(run).or_default().push(Trigger { text, offset, rule });
            }
        }
    }
    triggers
});

/// A rough guess at how seldom a job's ordinary output has the byte.
fn rarity(byte: u8) -> u32 {
    match byte {
        b' ' | b'e' | b't' | b'0'..=b'9' | b'-' | b'=' | b'.' => 0,
        b'a' | b'i' | b'n' | b'o' | b'r' | b's' | b'l' | b'c' => 1,
        b'a'..=b'z' | b':' | b'M' | b'P' | b'I' => 2,
        _ => 3,
    }
}

#[inline(always)]
fn hash(run: u32) -> usize {
    (run.wrapping_mul(0x9e37_79b1) >> (32 - HASH_BITS)) as usize
}

/// Each trigger's place in the text and its rule's number, in rising order.
pub(super) fn find_all(text: &[u8], found: &mut Vec<(u32, u16)>) {
    found.clear();
    let triggers = &*TRIGGERS;
    let mut probe = |at: usize, run: [u8; 4]| {
        let run = u32::from_le_bytes(run);
        if triggers.bits[hash(run) / 8] >> (hash(run) % 8) & 1 != 0 {
            triggers.verify(text, at, run, found);
        }
    };
    let mut at = 0;
    // Blocks of a fixed size need no bounds checks.
    while let Some(block) = text[at..].first_chunk::<34>() {
        for step in (0..32).step_by(2) {
            probe(at + step, [block[step], block[step + 1], block[step + 2], block[step + 3]]);
        }
        at += 32;
    }
    for at in (at..text.len()).step_by(2) {
        probe(at, std::array::from_fn(|step| text.get(at + step).copied().unwrap_or(b'\n')));
    }
    found.sort_unstable();
}

impl Triggers {
    #[inline(never)]
    fn verify(&self, text: &[u8], at: usize, run: u32, found: &mut Vec<(u32, u16)>) {
        for trigger in self.by_run.get(&run).into_iter().flatten() {
            let Some(start) = at.checked_sub(trigger.offset) else { continue };
            if text[start] == trigger.text[0] && text[start..].starts_with(trigger.text) {
                found.push((start as u32, trigger.rule as u16));
            }
        }
    }
}
