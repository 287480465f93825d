//! A set of ranks, kept and printed as ranges.

use std::collections::BTreeMap;
use std::fmt;

/// How many ranges are printed.
const SHOWN: usize = 12;

#[derive(Default)]
pub(super) struct Ranks {
    /// From each range's first rank to its last.
    ranges: BTreeMap<u32, u32>,
    /// Some ranks were not kept.
    folded: bool,
}

impl Ranks {
    /// `spare` is how many more ranges all sets together may have.
    pub(super) fn insert(&mut self, rank: u32, spare: &mut usize) {
        let below = self.ranges.range(..=rank).next_back().map(|(&first, &last)| (first, last));
        let first = match below {
            Some((_, last)) if rank <= last => return,
            Some((first, last)) if last + 1 == rank => first,
            _ => rank,
        };
        let before = self.ranges.len();
        let last = rank.checked_add(1).and_then(|next| self.ranges.remove(&next)).unwrap_or(rank);
        if first == last && *spare == 0 {
            self.folded = true;
            return;
        }
        self.ranges.insert(first, last);
        *spare = *spare + before - self.ranges.len();
    }
}

/// `, rank 3` or `, ranks 0-2,7`, or nothing if no rank is known.
impl fmt::Display for Ranks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sizes = || self.ranges.iter().map(|(first, last)| u64::from(last - first) + 1);
        let mut separator = if sizes().sum::<u64>() == 1 { ", rank " } else { ", ranks " };
        for (first, last) in self.ranges.iter().take(SHOWN) {
            write!(f, "{}{first}", std::mem::replace(&mut separator, ","))?;
            if first != last {
                write!(f, "-{last}")?;
            }
        }
        if let more @ 1.. = sizes().skip(SHOWN).sum::<u64>() {
            write!(f, " and {more} more")?;
        }
        f.write_str(if self.folded { ", further ranks folded" } else { "" })
    }
}
