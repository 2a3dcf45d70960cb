//! Many last blocks after one state: bitsliced while they fill enough of a pass, and then with a
//! state in each lane.

use super::Requests;
use super::bitsliced::Bitsliced;
use crate::kirby::{Kirby, expand, feed_forward};
use crate::limbs::{State, each_limb, word};
use quintet_modes::{Scrub, Stack, stack_bytes};
use quintet_simd::vector::Word;
use quintet_simd::{Backend, Kernel, Simd, own_frame, unroll};

/// Fewer requests are quicker one by one.
pub const LEAST: usize = if cfg!(target_arch = "aarch64") { 3 } else { 2 };

/// A bitsliced pass takes about as long as this many vectors do in lanes, or half as many of the widest.
const PASS: usize = if cfg!(target_arch = "aarch64") { 18 } else { 12 };

/// Serves the first requests, and leaves those that are quicker one by one.
#[inline(never)]
pub fn serve(&Kirby { ref state, backend }: &Kirby, requests: &mut Requests<'_>) {
    let (lanes, portable) = (backend.lane_count().min(8), backend == Backend::PORTABLE);
    let least = if portable { 96 } else { PASS * lanes + 1 };
    if requests.len() >= least {
        let kernel = Bitsliced { state, requests, least };
        match lanes {
            ..=4 => Stack::<{ kibibytes(14) }>::scrubbed(|| backend.run(kernel)),
            _ => Stack::<{ kibibytes(24) }>::scrubbed(|| backend.run(kernel)),
        }
    }
    if requests.len() >= LEAST && !portable {
        // Six would do when optimised, but give too little clearing when not.
        Stack::<{ kibibytes(7) }>::scrubbed(|| backend.run(InLanes { state, requests }));
    }
}

/// A bound on the stack here, where a microcontroller never comes.
const fn kibibytes(count: usize) -> usize {
    stack_bytes(count * 1024, 0)
}

/// Takes a block in each lane.
#[inline(always)]
pub fn absorb_in_lanes<W: Word>(s: &mut [W; 9], block: [W; 2]) {
    own_frame!({
        let expanded = expand(block);
        unroll!(i in 0..4 { s[i] = s[i] ^ expanded[i]; });
    });
    feed_forward(s);
}

/// The state in every lane, with bit 256 flipped for a last block.
#[inline(always)]
pub fn before_last_block<W: Word>(like: W, state: &State) -> [W; 9] {
    own_frame!({
        let mut s = [like; 9];
        each_limb!(i < 9, s[i] = like.splat(word(state, i) ^ (i == 8) as u32));
        s
    })
}

struct InLanes<'s, 'a> {
    state: &'s State,
    requests: &'s mut Requests<'a>,
}

impl Kernel for InLanes<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        if const { S::HARDWARE } {
            let zero = simd.lanes();
            while self.requests.len() >= LEAST {
                let mut s = before_last_block(zero, self.state);
                absorb_in_lanes(&mut s, self.requests.read(zero, 0));
                self.requests.write(&s);
            }
        }
    }
}
