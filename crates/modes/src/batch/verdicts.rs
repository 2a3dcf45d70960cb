//! Checking the tags of any iterator's items, over a MAC's batches.

use super::BatchError;
use super::labels::{Labels, Rejected};
use super::window::{Window, put};
use crate::{Scrub, Stack, stack_bytes};
use core::borrow::Borrow;
use core::iter::Fuse;
use digest::array::{Array, ArraySize};
use quintet_simd::{truncate, wipe};

/// The stack of one window. A batch below it clears its own.
type WindowStack = Stack<{ stack_bytes(12 * 1024, 512) }>;

/// Gives each item's verdict with its label. `verify` is a batch call: it takes keys, whatever else
/// goes with each, messages and tags, and marks those that are authentic.
#[inline(always)]
pub fn verify_all<'m, 't, L, K: ArraySize, X, T: ArraySize>(
    items: impl Iterator<Item = (L, impl Borrow<Array<u8, K>>, X, &'m [u8], &'t [u8])>,
    verify: impl Fn(
        &[&Array<u8, K>],
        &[X],
        &[&[u8]],
        &[Array<u8, T>],
        &mut [bool],
    ) -> Result<(), BatchError>,
) -> impl Iterator<Item = Result<L, Rejected<L>>> {
    let fill = move |items: &mut Fuse<_>, labels: &mut Labels<L>| {
        // In a tuple, an unoptimised build would keep several copies of each.
        let mut keys = Keys(Window::new());
        let mut others = Window::new();
        let mut messages = Window::new();
        let mut tags = Window::new();
        labels.restart();
        while !labels.is_full()
            && let Some(item) = items.next()
        {
            let (label, key, other, message, tag): (L, _, X, &[u8], &[u8]) = item;
            labels.push(label, tag.len() == T::USIZE);
            if tag.len() == T::USIZE {
                put(&mut keys.0, truncate(Borrow::<Array<u8, K>>::borrow(&key)));
                put(&mut others, other);
                put(&mut messages, message);
                put(&mut tags, truncate(tag));
            }
        }
        if let Some(authentic @ [_, ..]) = labels.passed.get_mut(..tags.len()) {
            let mut borrowed = Window::new();
            keys.0.iter().for_each(|key| put(&mut borrowed, key));
            // Whatever the error, `authentic` marks only the items that have passed.
            _ = verify(&borrowed, &others, &messages, &tags, authentic);
        }
    };
    Verdicts { items: items.fuse(), labels: Labels::new(), fill }
}

/// Copies of a window's keys, which are erased even if the caller's iterator panics.
struct Keys<K: ArraySize>(Window<Array<u8, K>>);

impl<K: ArraySize> Drop for Keys<K> {
    #[inline]
    fn drop(&mut self) {
        // Flattening the window would link panic code.
        self.0.iter_mut().for_each(|key| wipe(key));
    }
}

struct Verdicts<I, L, F> {
    items: I,
    labels: Labels<L>,
    fill: F,
}

impl<I: Iterator, L, F: Fn(&mut I, &mut Labels<L>)> Iterator for Verdicts<I, L, F> {
    type Item = Result<L, Rejected<L>>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.labels.waiting() == 0 && !matches!(self.items.size_hint(), (_, Some(0))) {
            WindowStack::scrubbed(|| (self.fill)(&mut self.items, &mut self.labels));
        }
        let (label, passed) = self.labels.pop()?;
        Some(if passed.is_some() { Ok(label) } else { Err(Rejected(label)) })
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.labels.size_hint(&self.items)
    }
}
