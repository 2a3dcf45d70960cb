//! The NEON register, with its operations on bits and words.

use super::Token;
use crate::vector::{Bits, Lanes, Quad, Vector, Word, memory, pin};
use core::arch::aarch64::*;
use core::mem::transmute;
use core::ops::{BitAnd, BitOr, BitXor};

/// A register, with the token that vouches for it.
#[derive(Clone, Copy)]
pub struct Q<T>(pub(super) uint32x4_t, T);

impl<T: Token> Q<T> {
    #[inline(always)]
    pub(super) fn zero(token: T) -> Self {
        // SAFETY: every bit pattern is a valid register.
        Self(unsafe { core::mem::zeroed() }, token)
    }

    #[inline(always)]
    pub(super) fn with(self, raw: uint32x4_t) -> Self {
        Self(raw, self.1)
    }
}

macro_rules! operators {
    ($($Trait:ident $method:ident $intrinsic:ident),+) => {$(
        impl<T: Token> $Trait for Q<T> {
            type Output = Self;

            intrinsics! {
                fn $method(self, other: Self) -> Self {
                    self.with($intrinsic(self.0, other.0))
                }
            }
        }
    )+};
}

operators!(BitXor bitxor veorq_u32, BitAnd bitand vandq_u32, BitOr bitor vorrq_u32);

impl<T> crate::vector::Sealed for Q<T> {}

impl<T: Token> Bits for Q<T> {
    const THREE_INPUT_LOGIC: bool = T::SHA3;
    const REGISTERS: usize = 32;

    #[inline(always)]
    fn pinned(self) -> Self {
        self.with(pin!(vreg, self.0, pure))
    }

    #[inline(always)]
    fn in_order(self) -> Self {
        self.with(pin!(vreg, self.0))
    }

    /// With the SHA3 extension, the compiler makes one EOR3 of it.
    #[inline(always)]
    fn xor3(self, b: Self, c: Self) -> Self {
        if T::SHA3 { (self ^ b ^ c).pinned() } else { (self ^ b).pinned() ^ c }
    }

    intrinsics! {
        fn xor_and(self, b: Self, c: Self) -> Self {
            #[inline]
            #[target_feature(enable = "sha3")]
            fn bcax(a: uint32x4_t, b: uint32x4_t, c: uint32x4_t) -> uint32x4_t {
                vbcaxq_u32(a, b, vmvnq_u32(c))
            }
            if T::SHA3 { self.with(bcax(self.0, b.0, c.0)) } else { self ^ (b & c) }
        }
    }
}

impl<T: Token> Vector for Q<T> {
    const BYTES: usize = 16;

    #[inline(always)]
    fn load(self, bytes: &[u8]) -> Self {
        // SAFETY: any bytes are a register.
        self.with(unsafe { memory::read(bytes) })
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        // SAFETY: a register has no padding.
        unsafe { memory::write(self.0, bytes) }
    }
}

// Distances are constants after inlining, so the compiler emits the immediate forms.
impl<T: Token> Word for Q<T> {
    intrinsics! {
        fn splat(self, value: u32) -> Self {
            self.with(vdupq_n_u32(value))
        }
        fn add(self, other: Self) -> Self {
            self.with(vaddq_u32(self.0, other.0))
        }
        fn shl(self, distance: u32) -> Self {
            self.with(vshlq_u32(self.0, vdupq_n_s32(distance as i32)))
        }
        fn shr(self, distance: u32) -> Self {
            self.with(vshlq_u32(self.0, vdupq_n_s32(-(distance as i32))))
        }
        fn rotl(self, distance: u32) -> Self {
            match distance {
                8 => self.shuffle_bytes([3, 0, 1, 2, 7, 4, 5, 6, 11, 8, 9, 10, 15, 12, 13, 14]),
                16 => self.with(vreinterpretq_u32_u16(vrev32q_u16(vreinterpretq_u16_u32(self.0)))),
                24 => self.shuffle_bytes([1, 2, 3, 0, 5, 6, 7, 4, 9, 10, 11, 8, 13, 14, 15, 12]),
                // The mask and the OR become `sri`. If the compiler saw a rotation, it would take
                // `usra`, which has twice the latency.
                _ => self.shl(distance).pinned() & self.splat(!0 << distance) | self.shr(32 - distance),
            }
        }
    }
}

impl<T: Token> Quad for Q<T> {
    intrinsics! {
        fn swap_neighbours(self) -> Self {
            self.with(vrev64q_u32(self.0))
        }
        fn swap_pairs(self) -> Self {
            self.with(vextq_u32::<2>(self.0, self.0))
        }
        fn with_words(self, words: [u32; 4]) -> Self {
            self.with(transmute::<[u32; 4], uint32x4_t>(words))
        }
    }
}

impl<T: Token> Lanes for Q<T> {
    four_lanes!();

    intrinsics! {
        fn zip_words(self, other: Self) -> [Self; 2] {
            [self.with(vzip1q_u32(self.0, other.0)), self.with(vzip2q_u32(self.0, other.0))]
        }
        fn shuffle_bytes(self, source: [u8; 16]) -> Self {
            let (table, source) = (vreinterpretq_u8_u32(self.0), vreinterpretq_u8_u32(self.load(&source).0));
            self.with(vreinterpretq_u32_u8(vqtbl1q_u8(table, source)))
        }
        fn zero_lanes(self) -> u32 {
            vaddvq_u32(vandq_u32(vceqzq_u32(self.0), self.with_words([1, 2, 4, 8]).0))
        }
    }
}
