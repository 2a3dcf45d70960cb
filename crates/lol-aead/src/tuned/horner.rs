//! GHASH's polynomial by Horner's rule, in each block of a vector.

use super::ghash_field::{Power, Unreduced, square};
use quintet_simd::own_frame;
use quintet_simd::vector::{Blocks, Clmul};

/// A factor and its square.
#[inline(always)]
pub fn with_square<V: Clmul>(value: V) -> [Power<V>; 2] {
    own_frame!([Power::new(value), Power::new(square(value))])
}

/// The first four powers of a factor, which let a span of four vectors share a reduction.
pub struct Powers<V>(pub [Power<V>; 4]);

impl<V: Clmul> Powers<V> {
    #[inline(always)]
    pub fn new([first, second]: [Power<V>; 2]) -> Self {
        let (third, fourth) = (first.times(second.value()), square(second.value()));
        Self([first, second, Power::new(third), Power::new(fourth)])
    }

    /// For a loop that also holds a cipher's state. Arm's registers cannot take both, and unless
    /// these stay in memory, the compiler would spill the state, whose loads wait for its stores.
    #[inline(always)]
    pub fn beside_a_state(&self) -> &Self {
        if const { V::PMULL } { core::hint::black_box(self) } else { self }
    }
}

/// A sum that still lacks its last multiplication. Data is in memory order.
#[derive(Clone, Copy)]
pub struct Horner<V>(pub V);

impl<V: Clmul> Horner<V> {
    /// After one vector, which needs no product.
    #[inline(always)]
    pub fn new(data: V) -> Self {
        Self(data.ghash_order())
    }

    #[inline(always)]
    pub fn step(&mut self, factor: &Power<V>, data: V) {
        own_frame!({
            self.0 = factor.times(self.0) ^ data.ghash_order();
        })
    }

    /// Two steps with one reduction, from a factor and its square.
    #[inline(always)]
    pub fn pair(&mut self, [factor, squared]: &[Power<V>; 2], [a, b]: [V; 2]) {
        own_frame!({
            let mut sum = Unreduced::of(a.ghash_order(), factor);
            sum.add(self.0, squared);
            self.0 = sum.reduce() ^ b.ghash_order();
        });
    }

    /// Four steps with one reduction. Each call of `data` makes a vector, and their work alternates
    /// with the products, so that the processor always has both kinds in view.
    #[inline(always)]
    pub fn span(&mut self, Powers(powers): &Powers<V>, mut data: impl FnMut(usize) -> V) {
        own_frame!({
            let mut sum = Unreduced::of(data(0).ghash_order(), &powers[2]);
            sum.add(data(1).ghash_order(), &powers[1]);
            sum.add(data(2).ghash_order(), &powers[0]);
            let last = data(3).ghash_order();
            sum.add(self.0, &powers[3]);
            self.0 = sum.reduce() ^ last;
        });
    }
}

/// The block that ends GHASH's input, from the bytes of associated data and of message.
#[inline(always)]
pub fn length_block<V: Blocks>(like: V, [header, message]: [u64; 2]) -> V {
    let bits = ((header << 3) as u128) << 64 | (message << 3) as u128;
    // On x86 this reversal cancels that of `ghash_order`.
    if cfg!(target_arch = "aarch64") {
        like.constant(bits.swap_bytes())
    } else {
        like.constant(bits).reverse_bytes()
    }
}
