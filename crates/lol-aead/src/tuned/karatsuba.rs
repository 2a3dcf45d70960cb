//! Sums of products in GF(2)\[x\], left unreduced for as long as possible.

use quintet_simd::own_frame;
use quintet_simd::vector::Clmul;

/// A multiplicand that is used many times, with the sum of its halves ready.
#[derive(Clone, Copy)]
pub struct Factor<V>(pub [V; 2]);

impl<V: Clmul> Factor<V> {
    #[inline(always)]
    pub fn new(value: V) -> Self {
        own_frame!(Self([value, value ^ value.swap_u64()]))
    }
}

/// Karatsuba's three sums, at each block position: of the lower halves' products, of the upper
/// halves', and of the products of both halves added up.
#[derive(Clone, Copy)]
pub struct Product<V> {
    pub low: V,
    pub high: V,
    folded: V,
}

impl<V: Clmul> Product<V> {
    #[inline(always)]
    pub fn zero(zero: V) -> Self {
        Self { low: zero, high: zero, folded: zero }
    }

    #[inline(always)]
    pub fn of(a: V, Factor([b, b_folded]): Factor<V>) -> Self {
        own_frame!({
            let folded = (a ^ a.swap_u64()).clmul::<0, 0>(b_folded);
            Self { low: a.clmul::<0, 0>(b), high: a.clmul::<1, 1>(b), folded }
        })
    }

    /// A square has no middle term, so it takes two products.
    #[inline(always)]
    pub fn square(a: V) -> Self {
        let (low, high) = (a.clmul::<0, 0>(a), a.clmul::<1, 1>(a));
        Self { low, high, folded: low ^ high }
    }

    /// Adds `a·b`.
    #[inline(always)]
    pub fn add(&mut self, a: V, b: Factor<V>) {
        own_frame!(*self = self.plus(Self::of(a, b)));
    }

    #[inline(always)]
    pub fn plus(self, Self { low, high, folded }: Self) -> Self {
        Self { low: self.low ^ low, high: self.high ^ high, folded: self.folded ^ folded }
    }

    /// The coefficient of x⁶⁴.
    #[inline(always)]
    pub fn middle(&self) -> V {
        self.folded ^ self.low ^ self.high
    }

    /// The coefficients of 1 and x¹²⁸.
    #[inline(always)]
    pub fn halves(&self) -> [V; 2] {
        let (middle, upper_half) = (self.middle().swap_u64(), self.low.constant(u128::MAX << 64));
        [self.low.xor_and(middle, upper_half), self.high.xor_and_not(middle, upper_half)]
    }

    /// Reduces modulo x¹²⁸ + x⁷ + x² + x + 1.
    #[inline(always)]
    pub fn reduce(self) -> V {
        own_frame!({
            let (polynomial, upper_half) =
                (self.low.constant(0x87), self.low.constant(u128::MAX << 64));
            let middle =
                self.high.clmul::<1, 0>(polynomial).xor_and(self.high.swap_u64(), upper_half)
                    ^ self.middle();
            middle.clmul::<1, 0>(polynomial).xor_and(middle.swap_u64(), upper_half) ^ self.low
        })
    }
}
