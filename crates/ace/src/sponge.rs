//! Where data meets the permutation: the rate and the padding.

use crate::ace::{A, C, permute};
use crate::tuned::paired::Paired;
use crate::tuned::sliced;
use quintet_modes::duplex::{Duplex, InLanes, Padding, Permutation};
use quintet_simd::vector::{Group, Lanes};
use quintet_simd::{Backend, SMALL, Simd};

/// The state as ten big-endian half-words.
pub type Sponge = Duplex<Ace, 10>;

/// A one bit, then zeros.
pub const PADDING: Padding = Padding { first: 0x80, word: 0, bits: 0 };

#[derive(Clone, Copy)]
pub struct Ace;

impl Permutation<10> for Ace {
    /// The upper halves of A and C.
    const RATE: usize = 8;
    const STRIDE: usize = C - A;
    const BIG_ENDIAN: bool = true;

    type Registers<S: Simd> = Paired;

    #[inline(always)]
    fn prefers_registers(_: Backend) -> bool {
        // WebAssembly has 64-bit words beside its 32-bit addresses.
        cfg!(any(target_pointer_width = "64", target_family = "wasm")) && !SMALL
    }

    #[inline(never)]
    fn permute_words(state: &mut [u32; 10]) {
        permute(state);
    }
}

impl InLanes<10> for Ace {
    const FEW: usize = if cfg!(target_arch = "aarch64") { 4 } else { 3 };
    /// AVX-512 has the registers for two states, and slicing needs two.
    const INTERLEAVES: bool = true;

    #[inline(always)]
    fn permute_lanes<V: Lanes>(state: &mut [V; 10]) {
        permute(state);
    }

    #[inline(always)]
    fn permute_pairs<V: Lanes>(state: &mut [Group<V, 2>; 10]) {
        if const { V::ROTATES } { permute(state) } else { sliced::permute(state) }
    }
}
