//! Multiplication in GHASH's field, in the two forms that suit the instructions.
//!
//! On x86, blocks are byte-reversed and the key is multiplied by x, which turns GHASH's reflected
//! bit order into plain carry-less products (RFC 8452, Appendix A). Those are Karatsuba's.
//!
//! On Arm, one instruction reverses the bits, and Karatsuba's shuffles would cost more than the
//! multiplication that they save. There a factor b is kept beside c = b·x⁶⁴, so that a·b is
//! a₀·b + a₁·c. That has 192 bits, and one multiplication reduces it.

use super::karatsuba::{Factor, Product};
use quintet_simd::own_frame;
use quintet_simd::vector::{CellOrder, Clmul};

/// The hash key H, from its bytes.
#[inline(always)]
pub fn hash_key<V: Clmul>(bytes: V) -> V {
    own_frame!({
        struct Upward;
        impl CellOrder for Upward {
            const SOURCE: &'static [u8] = &[7, 0, 1, 2, 3, 4, 5, 6];
        }
        let h = bytes.ghash_order();
        if const { V::PMULL } {
            return h;
        }
        // Each cell's top bit goes to the next cell. The last one's is reduced, to x¹²⁷ + x¹²⁶ + x¹²¹ + 1.
        let carries = h.top_bit_mask();
        let doubled = h.double().xor_and(carries, h.constant(0xc2 << 120));
        doubled.xor_and(carries.permute::<Upward>(), h.constant(u128::MAX / 0xffff))
    })
}

/// A power of the hash key, ready for many products. On Arm it is (b₀, c₀) and (b₁, c₁).
#[derive(Clone, Copy)]
pub struct Power<V>(Factor<V>);

impl<V: Clmul> Power<V> {
    #[inline(always)]
    pub fn new(b: V) -> Self {
        Self(if const { V::PMULL } {
            own_frame!(Factor(b.zip_u64(shifted_onto(b.zeroed(), b))))
        } else {
            Factor::new(b)
        })
    }

    #[inline(always)]
    pub fn value(&self) -> V {
        let Factor([first, second]) = self.0;
        if const { V::PMULL } { first.zip_u64(second)[0] } else { first }
    }

    /// At every position of a wider vector.
    #[inline(always)]
    pub fn broadcast<W: Clmul<Block = V>>(&self, like: W) -> Power<W> {
        let Factor([first, second]) = self.0;
        Power(Factor([like.broadcast(first), like.broadcast(second)]))
    }

    #[inline(always)]
    pub fn times(&self, a: V) -> V {
        own_frame!(Unreduced::of(a, self).reduce())
    }
}

#[inline(always)]
pub fn square<V: Clmul>(a: V) -> V {
    own_frame!(if const { V::PMULL } {
        Power::new(a).times(a)
    } else {
        reduce_reflected(Product::square(a))
    })
}

/// A sum of products. On Arm it is `low` + `high`·x⁶⁴.
pub struct Unreduced<V>(Product<V>);

impl<V: Clmul> Unreduced<V> {
    #[inline(always)]
    pub fn of(a: V, b: &Power<V>) -> Self {
        if const { !V::PMULL } {
            return Self(Product::of(a, b.0));
        }
        let mut sum = Self(Product::zero(a.zeroed()));
        sum.add(a, b);
        sum
    }

    /// Adds `a·b`.
    #[inline(always)]
    pub fn add(&mut self, a: V, b: &Power<V>) {
        if const { !V::PMULL } {
            return self.0.add(a, b.0);
        }
        own_frame!({
            let (Product { low, high, .. }, Factor([lower, upper])) = (&mut self.0, b.0);
            *low = low.xor3(a.clmul::<0, 0>(lower), a.clmul::<1, 1>(lower)).in_order();
            *high = high.xor3(a.clmul::<0, 0>(upper), a.clmul::<1, 1>(upper)).in_order();
        });
    }

    #[inline(always)]
    pub fn reduce(self) -> V {
        if const { V::PMULL } {
            shifted_onto(self.0.low, self.0.high)
        } else {
            reduce_reflected(self.0)
        }
    }
}

/// `low` + `high`·x⁶⁴, modulo x¹²⁸ + x⁷ + x² + x + 1.
#[inline(always)]
fn shifted_onto<V: Clmul>(low: V, high: V) -> V {
    own_frame!({
        let [shifted, _] = low.zeroed().zip_u64(high);
        low.xor3(shifted, high.clmul::<1, 1>(high.constant(0x87 << 64)))
    })
}

/// Multiplies by x⁻¹²⁸ modulo x¹²⁸ + x¹²⁷ + x¹²⁶ + x¹²¹ + 1, GHASH's polynomial reflected.
#[inline(always)]
fn reduce_reflected<V: Clmul>(product: Product<V>) -> V {
    own_frame!({
        let Product { low, high, .. } = product;
        let polynomial = low.constant(0xc2 << 56);
        let middle = product.middle().xor3(low.swap_u64(), low.clmul::<0, 0>(polynomial));
        high.xor3(middle.swap_u64(), middle.clmul::<0, 0>(polynomial))
    })
}
