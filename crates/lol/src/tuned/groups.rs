//! Sorting the messages of a batch into groups that fill the lanes.

use super::lanes::Lane;
use quintet_modes::batch::like_lengths::{Arrival, LikeLengths};
use quintet_simd::Wide;

/// Beyond these, a group is quicker one by one.
#[derive(Clone, Copy)]
pub struct Limits {
    /// Whether any group gains. If none does, no kernel is compiled for lanes.
    pub in_lanes: bool,
    /// The most that its lengths may differ. Past the shortest, each block is masked and costs more.
    pub spread: usize,
    /// The longest message, where there are only two lanes.
    pub longest_in_pairs: usize,
}

impl Limits {
    /// For work that gains so much in lanes that a length class is always close enough.
    pub const NONE: Self =
        Self { in_lanes: true, spread: usize::MAX, longest_in_pairs: usize::MAX };

    /// Whether a message of these lengths may gain from a group of `lanes`. They hash a header one
    /// block at a time, so one with a long header does not.
    #[inline(always)]
    pub const fn admit(self, lanes: usize, header: usize, text: usize) -> bool {
        self.in_lanes && header <= 64 && (lanes > 2 || text <= self.longest_in_pairs)
    }
}

/// The work of a batch call, whose messages are of type `T`.
pub trait Grouped<T> {
    /// The proof that a backend has lanes for this work.
    type Wide: Wide;
    /// What the lanes give for each message.
    type Result: Copy + Default;
    /// Which groups are worth it.
    const LIMITS: Limits;

    /// The message as a lane.
    fn lane(message: &mut T) -> Lane<'_>;
    /// Works on as many messages as `wide` has lanes.
    fn together(wide: Self::Wide, lanes: &mut [Lane<'_>], results: &mut [Self::Result; 4]);
    /// Ends the work on one of those. `index` is its place in the batch.
    fn conclude(&mut self, index: usize, message: &mut T, result: &mut Self::Result);
    /// Does all for one message.
    fn alone(&mut self, index: usize, message: &mut T);
}

/// Hands each message to `batch` once, in a group of like lengths where it can.
#[inline(always)]
pub fn run_batch<T, B: Grouped<T>>(wide: Option<B::Wide>, messages: &mut [T], batch: &mut B) {
    if const { B::LIMITS.in_lanes }
        && let Some(wide) = wide
        && messages.len() >= wide.blocks()
    {
        return match wide.blocks() {
            2 => in_groups::<T, B, 2>(wide, messages, batch),
            _ => in_groups::<T, B, 4>(wide, messages, batch),
        };
    }
    (0..).zip(messages).for_each(|(index, message)| batch.alone(index, message));
}

#[inline]
fn in_groups<T, B: Grouped<T>, const N: usize>(wide: B::Wide, messages: &mut [T], batch: &mut B) {
    let (mut groups, mut first) = (LikeLengths::<N>::EMPTY, 0);
    for window in messages.chunks_mut(LikeLengths::<N>::WINDOW) {
        for i in 0..window.len() {
            let Lane { header, text, .. } = B::lane(&mut window[i]);
            let suits = B::LIMITS.admit(N, header.len(), text.len());
            match if suits { groups.push(i, text.len()) } else { Arrival::Alone } {
                Arrival::Waits => {}
                Arrival::Alone => batch.alone(first + i, &mut window[i]),
                Arrival::Completes(group)
                    if B::LIMITS.spread != usize::MAX
                        && spread::<T, B>(window, &group) > B::LIMITS.spread =>
                {
                    for i in group {
                        batch.alone(first + i, &mut window[i]);
                    }
                }
                Arrival::Completes(group) => {
                    let mut rest = Members { window: &mut *window, passed: 0 };
                    let mut results = [B::Result::default(); 4];
                    // Written out, since a build for size would not inline `map`.
                    if N == 2 {
                        let (a, b) = (rest.at(group[0]), rest.at(group[1]));
                        B::together(wide, &mut [B::lane(a), B::lane(b)], &mut results);
                    } else {
                        let (a, b) = (rest.at(group[0]), rest.at(group[1]));
                        let (c, d) = (rest.at(group[2 % N]), rest.at(group[3 % N]));
                        let lanes = &mut [B::lane(a), B::lane(b), B::lane(c), B::lane(d)];
                        B::together(wide, lanes, &mut results);
                    }
                    for lane in 0..N {
                        let i = group[lane];
                        batch.conclude(first + i, &mut window[i], &mut results[lane]);
                    }
                }
            }
        }
        while let Some(i) = groups.pop() {
            batch.alone(first + i, &mut window[i]);
        }
        first += window.len();
    }
}

#[inline(always)]
fn spread<T, B: Grouped<T>>(window: &mut [T], group: &[usize]) -> usize {
    let (mut shortest, mut longest) = (usize::MAX, 0);
    for &i in group {
        let length = B::lane(&mut window[i]).text.len();
        (shortest, longest) = (shortest.min(length), longest.max(length));
    }
    longest - shortest
}

/// Lends out messages by ascending index.
struct Members<'w, T> {
    window: &'w mut [T],
    passed: usize,
}

impl<'w, T> Members<'w, T> {
    #[inline(always)]
    fn at(&mut self, index: usize) -> &'w mut T {
        let [member, rest @ ..] = &mut core::mem::take(&mut self.window)[index - self.passed..]
        else {
            unreachable!("the index is within the window")
        };
        (self.window, self.passed) = (rest, index + 1);
        member
    }
}
