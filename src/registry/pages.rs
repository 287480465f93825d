//! Arrays on the heap whose items never move, so that readers need no lock.

use once_cell::race::OnceBox;

/// Builds an array on the heap; these are too large to pass over a small stack.
pub(super) fn boxed_array<T, const N: usize>(item: impl FnMut(usize) -> T) -> Box<[T; N]> {
    let items: Box<[T]> = (0..N).map(item).collect();
    items.try_into().unwrap_or_else(|_| unreachable!("the range has N items"))
}

/// Room for `PAGES` times `LEN` items. A page is made when one of its items is first written.
pub(super) struct Pages<T, const LEN: usize, const PAGES: usize>([OnceBox<[T; LEN]>; PAGES]);

impl<T: Default, const LEN: usize, const PAGES: usize> Pages<T, LEN, PAGES> {
    pub(super) const fn new() -> Self {
        Pages([const { OnceBox::new() }; PAGES])
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> Option<&T> {
        Some(&self.0.get(index / LEN)?.get()?[index % LEN])
    }

    /// The caller keeps `index` below `PAGES * LEN`.
    #[inline]
    pub(super) fn get_or_make(&self, index: usize) -> &T {
        &self.0[index / LEN].get_or_init(|| boxed_array(|_| T::default()))[index % LEN]
    }
}
