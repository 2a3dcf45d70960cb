//! AES rounds, carry-less products and 16-bit cells on aarch64.

use super::{Neon, NeonAes, NeonSha3, Q, Token};
use crate::vector::{
    Bits, Blocks, CellOrder, Cells, Clmul, Group, Lanes, LookUp, Quad, Rounds, Terms, Vector,
    byte_shuffle, for_members,
};
use core::arch::aarch64::*;
use core::arch::asm;

/// Tokens with the AES and PMULL instructions.
///
/// # Safety
/// The token must prove `aes`.
pub unsafe trait HasAes: Token {}

// SAFETY: the feature is in its list.
unsafe impl HasAes for NeonAes {}
// SAFETY: likewise.
unsafe impl HasAes for NeonSha3 {}

narrow_aes!(NeonAes, Q<NeonAes>);
narrow_aes!(NeonSha3, Q<NeonSha3>);
shuffled_aes!(Neon, Q<Neon>);

/// For two messages side by side. Most cores with the SHA3 extension have four vector pipes, which
/// one message's chain of steps cannot fill.
#[derive(Clone, Copy)]
pub struct SideBySide(pub NeonSha3);

impl crate::Aes for SideBySide {
    type Block = Q<NeonSha3>;
    type Double = Self::Wide;
    type DoubleCells = Self::Wide;
    type Wide = Group<Self::Block, 2>;

    #[inline(always)]
    fn block(self) -> Self::Block {
        Q::zero(self.0)
    }

    #[inline(always)]
    fn wide(self) -> Self::Wide {
        Group([self.block(), self.block()])
    }
}

impl LookUp for Q<Neon> {
    intrinsics! {
        fn look_up(self, indices: Self) -> Self {
            self.with_bytes(vqtbl1q_u8(self.bytes(), indices.bytes()))
        }
    }
}

impl<T: Token> Q<T> {
    intrinsics! {
        fn bytes(self) -> uint8x16_t {
            vreinterpretq_u8_u32(self.0)
        }
        fn with_bytes(self, bytes: uint8x16_t) -> Self {
            self.with(vreinterpretq_u32_u8(bytes))
        }
    }
}

// The extension's intrinsics are inlined only into a function that itself has the feature.

/// In one piece, since a core fuses the two only if they are neighbours. It is not `pure`, and so
/// keeps its place among the calls of `in_order`.
#[inline]
#[target_feature(enable = "aes")]
fn round_of_sum(mut state: uint32x4_t, term: uint32x4_t) -> uint32x4_t {
    // SAFETY: the function has the feature, and the instructions change only `state`.
    unsafe {
        asm!(
            "aese {0:v}.16b, {1:v}.16b",
            "aesmc {0:v}.16b, {0:v}.16b",
            inout(vreg) state,
            in(vreg) term,
            options(nomem, nostack, preserves_flags),
        );
    }
    state
}

/// Defines functions that are each one instruction. Given the intrinsics, the compiler would first
/// move many a 64-bit half to a register of its own.
macro_rules! on_halves {
    ($($name:ident: $instruction:literal;)+) => {$(
        #[inline]
        #[target_feature(enable = "aes")]
        fn $name(a: uint32x4_t, b: uint32x4_t) -> uint32x4_t {
            let result;
            // SAFETY: the function has the feature, and the instruction changes only `result`.
            unsafe {
                asm!(
                    $instruction,
                    lateout(vreg) result,
                    in(vreg) a,
                    in(vreg) b,
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
            result
        }
    )+};
}

on_halves! {
    lower_product: "pmull {:v}.1q, {:v}.1d, {:v}.1d";
    upper_product: "pmull2 {:v}.1q, {:v}.2d, {:v}.2d";
    lower_halves: "zip1 {:v}.2d, {:v}.2d, {:v}.2d";
    upper_halves: "zip2 {:v}.2d, {:v}.2d, {:v}.2d";
}

impl<T: HasAes> Rounds for Q<T> {
    type Form<W: Rounds> = Terms<W>;

    #[inline(always)]
    fn aes_rounds<const N: usize>(mut states: [Self; N], keys: [Self; N]) -> [Self; N] {
        for_members!(i < N, states[i] = states[i].round_of_sum(keys[i].zeroed()) ^ keys[i]);
        states
    }

    intrinsics! {
        fn round_of_sum(self, term: Self) -> Self {
            self.with(round_of_sum(self.0, term.0))
        }
    }
}

impl<T: Token> Cells for Q<T> {
    intrinsics! {
        fn double(self) -> Self {
            self.with(vreinterpretq_u32_u16(vshlq_n_u16::<1>(vreinterpretq_u16_u32(self.0))))
        }
        fn top_bit_mask(self) -> Self {
            self.with(vreinterpretq_u32_s16(vshrq_n_s16::<15>(vreinterpretq_s16_u32(self.0))))
        }
    }
}

/// Byte indices into two registers, for output block `to`.
const fn pair_shuffle(source: &[u8], to: usize) -> [u8; 16] {
    let mut indices = [0; 16];
    let mut byte = 0;
    while byte < 16 {
        indices[byte] = 2 * source[8 * to + byte / 2] + (byte % 2) as u8;
        byte += 1;
    }
    indices
}

impl<T: Token> Blocks for Q<T> {
    single_block!();

    #[inline(always)]
    fn reverse_bytes(self) -> Self {
        self.shuffle_bytes([15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0])
    }

    #[inline(always)]
    fn permute<O: CellOrder>(self) -> Self {
        self.shuffle_bytes(const { byte_shuffle(O::SOURCE, 0, 0) })
    }

    intrinsics! {
        fn permute_pair[O: CellOrder](pair: [Self; 2]) -> [Self; 2] {
            let [low, high] = pair;
            let table = uint8x16x2_t(low.bytes(), high.bytes());
            let to_low = low.load(&const { pair_shuffle(O::SOURCE, 0) }).bytes();
            let to_high = low.load(&const { pair_shuffle(O::SOURCE, 1) }).bytes();
            // The mean of an index and itself hides it. Otherwise the compiler may want the pair of
            // registers in both orders, and copies one.
            let (to_low, to_high) = (vhaddq_u8(to_low, to_low), vhaddq_u8(to_high, to_high));
            [low.with_bytes(vqtbl2q_u8(table, to_low)), low.with_bytes(vqtbl2q_u8(table, to_high))]
        }
    }
}

impl<T: HasAes> Clmul for Q<T> {
    const PMULL: bool = true;

    intrinsics! {
        fn clmul[const I: usize, const J: usize](self, other: Self) -> Self {
            // PMULL pairs equal halves only.
            let other = if I == J { other } else { other.swap_u64() };
            self.with(if I == 0 { lower_product(self.0, other.0) } else { upper_product(self.0, other.0) })
        }
        fn zip_u64(self, other: Self) -> [Self; 2] {
            [self.with(lower_halves(self.0, other.0)), self.with(upper_halves(self.0, other.0))]
        }
        fn ghash_order(self) -> Self {
            self.with_bytes(vrbitq_u8(self.bytes()))
        }
    }

    #[inline(always)]
    fn swap_u64(self) -> Self {
        self.swap_pairs()
    }
}
