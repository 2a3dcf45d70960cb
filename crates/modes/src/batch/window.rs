//! Feeding a batch from an iterator, without allocating.

use quintet_simd::SMALL_STACK;

/// Enough items to fill the widest lanes several times. Where the stack is small there are no lanes.
pub const WINDOW: usize = if SMALL_STACK { 1 } else { 64 };

/// Its spare room is not initialised, so a short batch does not pay for it.
pub type Window<T> = arrayvec::ArrayVec<T, WINDOW>;

/// Appends an item for which there is room. `push` and `extend` would link panic code.
#[inline(always)]
pub fn put<T>(window: &mut Window<T>, item: T) {
    _ = window.try_push(item);
}
