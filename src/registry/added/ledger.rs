//! What the writer knows about the added values, by their slots' indexes.
//!
//! All memory is taken when a slot is first issued, so a removal needs none.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

#[derive(Clone, Copy, Default)]
struct Value {
    /// How many codes it has, if it is a live class.
    codes: Option<u32>,
    is_in_classes: bool,
}

pub(super) struct Ledger {
    values: Vec<Value>,
    /// Reusing the lowest first bounds memory, and gives all ranks one number for one call.
    freed: BinaryHeap<Reverse<u32>>,
    /// The live classes, and removed ones that have not come to the top yet.
    classes: BinaryHeap<u32>,
}

impl Ledger {
    pub(super) const fn new() -> Ledger {
        Ledger { values: Vec::new(), freed: BinaryHeap::new(), classes: BinaryHeap::new() }
    }

    /// The index that [`take`](Ledger::take) will take.
    pub(super) fn lowest_free(&self) -> usize {
        self.freed.peek().map_or(self.values.len(), |&Reverse(index)| index as usize)
    }

    /// `None` means that there is no memory, and nothing was changed.
    pub(super) fn take(&mut self, is_class: bool) -> Option<()> {
        let index = self.lowest_free();
        self.classes.try_reserve(usize::from(is_class)).ok()?;
        if self.freed.pop().is_none() {
            self.freed.try_reserve(index + 1).ok()?;
            crate::memory::push(&mut self.values, Value::default())?;
        }
        if is_class {
            self.values[index].codes = Some(0);
            if !std::mem::replace(&mut self.values[index].is_in_classes, true) {
                self.classes.push(index as u32);
            }
        }
        Some(())
    }

    pub(super) fn release(&mut self, index: usize) {
        self.values[index].codes = None;
        self.freed.push(Reverse(index as u32));
    }

    /// A live class's count of codes.
    pub(super) fn codes(&mut self, index: usize) -> Option<&mut u32> {
        self.values.get_mut(index)?.codes.as_mut()
    }

    pub(super) fn highest_class(&mut self) -> Option<usize> {
        loop {
            let top = *self.classes.peek()? as usize;
            if self.values[top].codes.is_some() {
                return Some(top);
            }
            self.values[top].is_in_classes = false;
            self.classes.pop();
        }
    }
}
