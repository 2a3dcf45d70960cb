//! Carry-less products from integer ones. Keeping only every fourth bit of the factors leaves gaps
//! that swallow the carries.

use crate::MICROCONTROLLER;
use crate::vector::{Bits, Clmul, for_members, top_bit_mask};

const RISC_V: bool = cfg!(any(target_arch = "riscv32", target_arch = "riscv64"));

/// The extension Zkt promises that a multiplication's time does not depend on its factors.
const ZKT: bool = cfg!(all(target_feature = "m", target_feature = "zkt"));

/// Each processor gets a form whose time cannot vary.
const CLMUL32: fn(u32, u32) -> u64 = match (RISC_V, cfg!(target_feature = "m")) {
    // The compiler's multiplication routine branches on each bit.
    (true, false) => by_shifts,
    // Small cores such as Ibex may finish early.
    (true, true) if MICROCONTROLLER && !ZKT => by_shifts,
    // A product of 64 bits is a routine on Cortex-M0, and finishes early on Cortex-M3.
    (false, _) if MICROCONTROLLER => by_narrow_products,
    _ => by_wide_products,
};

fn by_shifts(a: u32, b: u32) -> u64 {
    (0..32).fold(0, |product, i| product << 1 ^ u64::from(a & top_bit_mask(b << i)))
}

/// The upper half of a product is the lower half of the mirrored one.
#[inline(never)]
fn by_narrow_products(a: u32, b: u32) -> u64 {
    /// Two products may be added: only the top column, whose carry is lost, reaches 16 ones.
    #[inline(always)]
    fn lower_half(a: u32, b: u32) -> u32 {
        let teeth = |x: u32, phase: u32| x & 0x1111_1111 << (phase % 4);
        let mut product = 0;
        for_members!(phase < 4, {
            let term = |i: u32| teeth(a, i).wrapping_mul(teeth(b, 4 + phase - i));
            product |= teeth(term(0).wrapping_add(term(1)) ^ term(2).wrapping_add(term(3)), phase);
        });
        product
    }
    let upper = lower_half(a.reverse_bits(), b.reverse_bits()).reverse_bits() >> 1;
    u64::from(upper) << 32 | u64::from(lower_half(a, b))
}

/// No column sums more than eight ones.
#[inline(never)]
fn by_wide_products(a: u32, mut b: u32) -> u64 {
    const COMB: u64 = 0x1111_1111_1111_1111;
    let teeth = |x: u32, phase: u32| u64::from(x & (COMB as u32) << (phase % 4));
    let mut product = 0;
    for_members!(phase < 4, {
        // RISC-V would otherwise begin with all the products, and spill them.
        b = if RISC_V { b.pinned() } else { b };
        let mut sum = 0;
        for_members!(i < 4, sum ^= teeth(a, i).wrapping_mul(teeth(b, 4 + phase - i)));
        product |= sum & COMB << phase;
    });
    product
}

/// Karatsuba's three products.
#[inline(never)]
fn clmul64(a: u64, b: u64) -> u128 {
    let [a0, a1, b0, b1] = [a as u32, (a >> 32) as u32, b as u32, (b >> 32) as u32];
    let (low, high) = (CLMUL32(a0, b0), CLMUL32(a1, b1));
    let middle = CLMUL32(a0 ^ a1, b0 ^ b1) ^ low ^ high;
    u128::from(low) ^ u128::from(middle) << 32 ^ u128::from(high) << 64
}

impl Clmul for u128 {
    #[inline(always)]
    fn clmul<const I: usize, const J: usize>(self, other: Self) -> Self {
        clmul64((self >> (64 * I)) as u64, (other >> (64 * J)) as u64)
    }

    #[inline(always)]
    fn swap_u64(self) -> Self {
        self.rotate_left(64)
    }
}

#[test]
fn the_three_forms_agree() {
    assert_eq!(by_shifts(u32::MAX, u32::MAX), 0x5555_5555_5555_5555);
    let words = [u32::MAX, 0, 1, 1 << 31, 0x3333_3333, 0xffff_0000, 0x9e37_79b9, 0x7f4a_7c15];
    for (a, b) in words.iter().flat_map(|&a| words.map(|b| (a, b))) {
        assert_eq!([by_narrow_products(a, b), by_wide_products(a, b)], [by_shifts(a, b); 2]);
    }
}
