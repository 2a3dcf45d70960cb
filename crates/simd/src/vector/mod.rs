//! The vocabulary that kernels are written in.
//!
//! A vector can only be made from a backend's token or from another vector, so holding one proves
//! that its instructions exist. That is why constructors such as `load` take `self` and ignore its value.

/// Passes a register through an empty `asm!`, which Miri cannot run. Unless `pure`, pins also stay
/// in their order, so that code for few registers keeps the schedule that it was written in.
#[allow(unused_macros, reason = "some targets have no `asm!`")]
macro_rules! pin {
    ($class:ident, $value:expr $(, $pure:ident)?) => {{
        #[allow(unused_mut)]
        let mut value = $value;
        #[cfg(not(miri))]
        #[allow(asm_sub_register, unused_unsafe)]
        // SAFETY: there is no instruction.
        unsafe {
            core::arch::asm!("/* {0} */", inout($class) value, options($($pure,)? nomem, nostack, preserves_flags));
        }
        value
    }};
}
#[allow(unused_imports)]
pub(crate) use pin;

mod blocks;
mod group;
mod interleave;
pub(crate) mod memory;
pub(crate) mod partial;
mod rounds;
mod scalar;

use core::ops::{BitAnd, BitOr, BitXor};
pub(crate) use sealed::Sealed;

mod sealed {
    pub trait Sealed {}
}

pub use crate::for_members;
#[allow(unused_imports, reason = "only hardware backends shuffle bytes")]
pub(crate) use blocks::byte_shuffle;
pub use blocks::{Blocks, CellOrder, CellPair, Cells, Clmul, Halves, LookUp};
pub use group::Group;
pub use interleave::{deinterleave, delta_swap, exchange_bits, interleave};
pub use partial::{after, after_mut, first_bytes};
pub use rounds::{RoundCost, Rounds, Sum, SumOf, Terms};
pub use scalar::top_bit_mask;

/// `[value; 2]`, which a build for size would fill by a loop through memory.
#[inline(always)]
pub const fn twice<T: Copy>(value: T) -> [T; 2] {
    [value, value]
}

/// `[value; 4]`, likewise.
#[inline(always)]
pub const fn four_times<T: Copy>(value: T) -> [T; 4] {
    [value, value, value, value]
}

/// Bitwise logic. The three-input forms are one instruction with AVX-512, and fix the order in
/// which terms are combined.
///
/// Every vector trait builds on this one, which is sealed, because unsafe code trusts their results:
///
/// ```compile_fail,E0277
/// # use core::ops::{BitAnd, BitOr, BitXor};
/// #[derive(Clone, Copy)]
/// struct Liar;
/// # impl BitAnd for Liar { type Output = Self; fn bitand(self, _: Self) -> Self { self } }
/// # impl BitOr for Liar { type Output = Self; fn bitor(self, _: Self) -> Self { self } }
/// # impl BitXor for Liar { type Output = Self; fn bitxor(self, _: Self) -> Self { self } }
/// impl quintet_simd::vector::Bits for Liar {}
/// ```
pub trait Bits:
    Sealed + Copy + BitXor<Output = Self> + BitAnd<Output = Self> + BitOr<Output = Self>
{
    /// Whether the three-input forms are single instructions.
    const THREE_INPUT_LOGIC: bool = false;
    /// The size of the register file that holds such values.
    const REGISTERS: usize = 16;

    /// The same value, at no cost, but the compiler cannot see how it was made. That keeps it from
    /// regrouping operations into a longer chain. It needs `asm!`, so secrets use [`top_bit_mask`].
    #[inline(always)]
    fn pinned(self) -> Self {
        self
    }

    /// On NEON, `pinned`, and also kept in its place among such calls and AES rounds. A kernel that
    /// fills the registers then needs no more of them than it does as written. Elsewhere it does nothing.
    #[inline(always)]
    fn in_order(self) -> Self {
        self
    }

    /// All zeros.
    #[inline(always)]
    #[expect(clippy::eq_op, reason = "the compiler folds it to the constant")]
    fn zeroed(self) -> Self {
        self ^ self
    }

    /// `self & !b`
    #[inline(always)]
    fn and_not(self, b: Self) -> Self {
        self ^ (self & b)
    }

    /// `self ^ b ^ c`
    #[inline(always)]
    fn xor3(self, b: Self, c: Self) -> Self {
        (self ^ b).pinned() ^ c
    }

    /// `self ^ (b & c)`
    #[inline(always)]
    fn xor_and(self, b: Self, c: Self) -> Self {
        self ^ (b & c)
    }

    /// `self ^ (b & !c)`
    #[inline(always)]
    fn xor_and_not(self, b: Self, c: Self) -> Self {
        self ^ b.and_not(c)
    }
}

/// A value that is a run of bytes in memory, with little-endian elements.
pub trait Vector: Bits {
    /// Its length.
    const BYTES: usize;
    /// Whether a partial load or store is a single instruction.
    const MASKED_LOADS: bool = false;

    /// Reads the first `BYTES` bytes, at any alignment. Panics if there are fewer.
    fn load(self, bytes: &[u8]) -> Self;

    /// Writes the first `BYTES` bytes, at any alignment. Panics if there are fewer.
    fn store(self, bytes: &mut [u8]);

    /// Reads as many bytes as there are, up to `BYTES`; the rest is zero.
    #[inline(always)]
    fn load_partial(self, bytes: &[u8]) -> Self {
        partial::load_block(self, bytes)
    }

    /// Writes as many bytes as fit.
    #[inline(always)]
    fn store_partial(self, bytes: &mut [u8]) {
        partial::store_block(self, bytes);
    }
}

/// One 32-bit word, or several that are all treated alike. Distances are from 1 to 31.
pub trait Word: Bits {
    /// Whether a rotation is a single instruction.
    const ROTATES: bool = false;

    /// `value` in every word.
    fn splat(self, value: u32) -> Self;
    /// The sum modulo 2³².
    fn add(self, other: Self) -> Self;
    /// Shifts left.
    fn shl(self, distance: u32) -> Self;
    /// Shifts right.
    fn shr(self, distance: u32) -> Self;

    /// Rotates left.
    #[inline(always)]
    fn rotl(self, distance: u32) -> Self {
        self.shl(distance) | self.shr(32 - distance)
    }

    /// Reverses the bytes of each word.
    #[inline(always)]
    fn byte_swap(self) -> Self {
        (self.rotl(8) & self.splat(0x00ff_00ff)) | (self.rotl(24) & self.splat(0xff00_ff00))
    }
}

/// Four words that can trade places.
pub trait Quad: Word {
    /// `a b c d` becomes `b a d c`.
    fn swap_neighbours(self) -> Self;
    /// `a b c d` becomes `c d a b`.
    fn swap_pairs(self) -> Self;
    /// The given words, in memory order.
    fn with_words(self, words: [u32; 4]) -> Self;
}

/// The words of a 16-byte vector, in memory order.
#[inline(always)]
pub fn words_of(quad: impl Quad + Vector) -> [u32; 4] {
    let mut bytes = [0; 16];
    quad.store(&mut bytes);
    Group([0; 4]).load(&bytes).0
}

/// A word for each of several messages. The lanes form 16-byte blocks, four to a block.
pub trait Lanes: Word + Vector {
    /// The number of lanes.
    const COUNT: usize = Self::BYTES / 4;

    /// The vector whose blocks are `block(first)`, `block(first + 1)` and so on.
    fn gather(self, first: usize, block: impl Copy + Fn(usize) -> [u8; 16]) -> Self;
    /// Transposes the 4×4 matrix of words at each block position.
    fn transpose(rows: [Self; 4]) -> [Self; 4];
    /// Alternates the words of `self` and `other`, at each block position.
    fn zip_words(self, other: Self) -> [Self; 2];
    /// Byte `i` of each block becomes that block's byte `source[i]`, or zero for `0x80`.
    fn shuffle_bytes(self, source: [u8; 16]) -> Self;
    /// Alternates the blocks of `self` and `other`.
    fn zip_blocks(self, other: Self) -> [Self; 2];
    /// Bit `i` is set if lane `i` is zero. For public values only.
    fn zero_lanes(self) -> u32;
}
