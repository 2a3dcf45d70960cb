//! Giving each item of a batch one result, in order and with the caller's label.

use super::window::{WINDOW, Window, put};
use core::fmt;

/// The label of an item that was refused: it was forged or damaged, or had a wrong length.
///
/// ```
/// # use chaskey_mac::{Chaskey12, Rejected};
/// let items = [("sensor 4", &[1; 16].into(), &b"21.5 C"[..], &[0; 16][..])];
/// assert_eq!(<Chaskey12>::verify_all(items).next(), Some(Err(Rejected("sensor 4"))));
/// ```
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct Rejected<L>(pub L);

impl<L> fmt::Display for Rejected<L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the item is not authentic, or has a wrong length")
    }
}

impl<L: fmt::Debug> core::error::Error for Rejected<L> {}

/// The labels of one window. Only the well-formed items are *admitted* to the batch.
pub(crate) struct Labels<L> {
    /// Each label that has not been given back, and whether its item was admitted.
    labels: Window<Option<(L, bool)>>,
    /// The next label to give back, and the next admitted item.
    next: [usize; 2],
    /// For each admitted item, whether the batch succeeded with it.
    pub passed: [bool; WINDOW],
}

impl<L> Labels<L> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { labels: Window::new(), next: [0; 2], passed: [false; WINDOW] }
    }

    /// The results that are still to be taken.
    #[inline(always)]
    pub fn waiting(&self) -> usize {
        self.labels.len().wrapping_sub(self.next[0])
    }

    /// The size of `source` together with those.
    #[inline]
    pub fn size_hint(&self, source: &impl Iterator) -> (usize, Option<usize>) {
        let (least, most) = source.size_hint();
        (least.saturating_add(self.waiting()), most.and_then(|n| n.checked_add(self.waiting())))
    }

    /// Begins a window in which nothing has passed.
    #[inline(always)]
    pub fn restart(&mut self) {
        self.labels.clear();
        (self.next, self.passed) = ([0; 2], [false; WINDOW]);
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.labels.is_full()
    }

    #[inline(always)]
    pub fn push(&mut self, label: L, admitted: bool) {
        put(&mut self.labels, Some((label, admitted)));
    }

    /// The next label, and if its item has passed, that item's place among the admitted.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(L, Option<usize>)> {
        let [next, index] = self.next;
        let (label, admitted) = self.labels.get_mut(next)?.take()?;
        self.next = [next + 1, index + usize::from(admitted)];
        Some((
            label,
            if admitted && matches!(self.passed.get(index), Some(true)) {
                Some(index)
            } else {
                None
            },
        ))
    }
}
