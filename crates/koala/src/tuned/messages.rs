//! The MAC with a message in each lane.
//!
//! To the duplex's lanes, Kirby is a permutation of eleven words. The first two are the rate, which
//! takes a block and is zero again afterwards. The other nine are Koala's state.

use super::last_blocks::absorb_in_lanes;
use crate::kirby::{Kirby, cancel_zero_block};
use crate::limbs::{LIMBS, State, add_word, each_limb, word};
use quintet_modes::Flow;
use quintet_modes::batch::TagSlot;
use quintet_modes::duplex::{
    InLanes, Job, Padding, Permutation, Registers, Step, Words, lanes_pay, run_in_lanes,
};
use quintet_simd::vector::Lanes;
use quintet_simd::{Backend, Simd, unroll};

/// `01` after the data, and bit 256 for the last block.
const PADDING: Padding = Padding { first: 0x01, word: 10, bits: 1 };

/// Whether lanes beat a plain loop for `count` messages.
#[inline(always)]
pub fn pay(backend: Backend, count: usize) -> bool {
    super::ENABLED && lanes_pay::<Absorbing, 11>(backend, count)
}

/// Authenticates each message from its first state.
#[inline(always)]
pub fn authenticate<'a>(
    backend: Backend,
    all: impl Iterator<Item = (State, &'a [u8], TagSlot<'a>)>,
) {
    let jobs = all.map(|(initial, message, tag)| Tagging {
        initial: Some(initial),
        message: Some(message),
        tag,
    });
    run_in_lanes::<Absorbing, 11>(backend, jobs);
}

/// The step of Kirby, and one state between two steps.
#[derive(Clone, Copy)]
struct Absorbing {
    rate: u64,
    kirby: Kirby,
}

impl Permutation<11> for Absorbing {
    const RATE: usize = 8;

    type Registers<S: Simd> = Self;

    #[inline(always)]
    fn prefers_registers(_: Backend) -> bool {
        true
    }

    fn permute_words(words: &mut [u32; 11]) {
        let mut one = Self::from_words(Backend::PORTABLE, words);
        one.step(one.rate);
        one.to_words(words);
    }
}

impl Absorbing {
    #[inline(always)]
    fn from_words(backend: Backend, words: &[u32; 11]) -> Self {
        let mut state = [0; LIMBS];
        each_limb!(i < 9, add_word(&mut state, i, words[2 + i]));
        let kirby = Kirby { state, backend };
        Self { rate: u64::from(words[0]) | u64::from(words[1]) << 32, kirby }
    }

    #[inline(always)]
    fn step(&mut self, block: u64) {
        self.kirby.absorb(&[block.to_le_bytes()]);
        self.rate = 0;
    }

    #[inline(always)]
    fn to_words(self, words: &mut [u32; 11]) {
        [words[0], words[1]] = [self.rate as u32, (self.rate >> 32) as u32];
        each_limb!(i < 9, words[2 + i] = word(&self.kirby.state, i));
    }
}

impl<S: Simd> Registers<S, 11> for Absorbing {
    type Rate = u64;

    #[inline(always)]
    fn load(simd: S, words: &[u32; 11]) -> Self {
        Self::from_words(simd.backend(), words)
    }

    #[inline(always)]
    fn rate(&self) -> u64 {
        self.rate
    }

    #[inline(always)]
    fn permute(&mut self, block: u64, _: u32) {
        self.step(block);
    }

    #[inline(always)]
    fn store(&self, words: &mut [u32; 11]) {
        self.to_words(words);
    }
}

impl InLanes<11> for Absorbing {
    const FEW: usize = if cfg!(target_arch = "aarch64") { 3 } else { 2 };
    /// The nine words are independent already.
    const INTERLEAVES: bool = false;

    #[inline(always)]
    fn permute_lanes<V: Lanes>([low, high, state @ ..]: &mut [V; 11]) {
        absorb_in_lanes(state, [*low, *high]);
        [*low, *high] = [low.splat(0); 2];
    }
}

struct Tagging<'a> {
    /// Until it is loaded.
    initial: Option<State>,
    /// Until it is absorbed.
    message: Option<&'a [u8]>,
    tag: TagSlot<'a>,
}

impl<'a> Job<'a> for Tagging<'a> {
    #[inline(always)]
    fn resume(&mut self, words: &mut impl Words) -> Option<Step<'a>> {
        if let Some(mut initial) = self.initial.take() {
            cancel_zero_block(&mut initial);
            [words[0], words[1]] = [0; 2];
            each_limb!(i < 9, words[2 + i] = word(&initial, i));
            return Some(Step::permute::<Absorbing, 11>());
        }
        if let Some(message) = self.message.take() {
            return Some(Step { flow: Flow::Absorb(message), domain: 0, padding: Some(PADDING) });
        }
        let mut valid = [0; 32];
        // A build for size would call `memcpy` for each word of a slice.
        unroll!(i in 0..8 {
            [valid[4 * i], valid[4 * i + 1], valid[4 * i + 2], valid[4 * i + 3]] = words[2 + i].to_le_bytes();
        });
        self.tag.settle(&mut valid);
        None
    }
}
