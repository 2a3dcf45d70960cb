//! Where data meets the permutation: the rate and the two paddings.

use crate::tuned::schedules::{by_halves, by_two_rounds, in_a_loop};
use crate::tuned::vectors::{Rows, in_lanes};
use quintet_modes::duplex::{Duplex, InLanes, Padding, Permutation};
use quintet_simd::vector::Lanes;
use quintet_simd::{Backend, SMALL, Simd};

/// The state as twelve little-endian words, of which the first four are the rate.
pub type Sponge = Duplex<Gimli, 12>;

/// The NIST submission: `01` after the data, and `01` into byte 47.
pub const NIST: Padding = Padding { first: 0x01, word: 11, bits: 0x01 << 24 };

/// The 2017 paper: `1f` after the data, and `80` into byte 15.
pub const PAPER: Padding = Padding { first: 0x1f, word: 3, bits: 0x80 << 24 };

#[derive(Clone, Copy)]
pub struct Gimli;

impl Permutation<12> for Gimli {
    const RATE: usize = 16;

    type Registers<S: Simd> = Rows<S>;

    #[inline(always)]
    fn prefers_registers(backend: Backend) -> bool {
        // One state is a single chain in vectors, and each NEON instruction takes two cycles.
        !cfg!(target_arch = "aarch64") && backend != Backend::PORTABLE
    }

    #[inline(never)]
    fn permute_words(state: &mut [u32; 12]) {
        if cfg!(target_pointer_width = "16") {
            by_two_rounds(state);
        } else if SMALL {
            in_a_loop(state);
        } else {
            by_halves(state);
        }
    }
}

impl InLanes<12> for Gimli {
    const FEW: usize = if cfg!(target_arch = "aarch64") { 2 } else { 3 };
    const FEW_OF_SIXTEEN: usize = 5;
    /// The four columns are independent already.
    const INTERLEAVES: bool = false;

    #[inline(always)]
    fn permute_lanes<V: Lanes>(state: &mut [V; 12]) {
        in_lanes(state);
    }
}
