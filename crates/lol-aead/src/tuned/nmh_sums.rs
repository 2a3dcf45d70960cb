//! NMH's sums of products, unreduced.

use super::karatsuba::{Factor, Product};
use quintet_modes::Aligned;
use quintet_simd::vector::{Clmul, after, after_mut};
use quintet_simd::{ProductKernel, own_frame};

/// A polynomial of twice a block's length, which is reduced only once, at the end.
#[repr(align(4))] // Microcontrollers then reach it by words.
pub struct Sum<const N: usize>(pub [[u8; N]; 2]);

/// Adds to `sum` the products of pairs of `N`-byte blocks, taking the last of every `stride` blocks.
pub struct Products<'a, const N: usize, const RUN: usize> {
    pub run: &'a Aligned<RUN>,
    pub pairs: u8,
    pub stride: u8,
    pub sum: &'a mut Sum<N>,
}

impl<const N: usize, const RUN: usize> ProductKernel for Products<'_, N, RUN> {
    #[inline(always)]
    fn with_multiplier<V: Clmul<Block = B>, B: Clmul<Block = B>>(self, zero: V) {
        self.run(zero.first_block());
    }

    #[inline(never)]
    fn with_integers(self) {
        self.run(0u128);
    }
}

impl<const N: usize, const RUN: usize> Products<'_, N, RUN> {
    #[inline(always)]
    fn run<B: Clmul>(mut self, zero: B) {
        // For wide blocks, these are Karatsuba's three sums.
        let [mut low, mut high, mut folded] = [Product::zero(zero); 3];
        let (blocks, _) = self.run.0.as_chunks::<N>();
        let (stride, mut end) = (self.stride as usize, 0);
        while self.pairs != 0 && stride != 0 && end + 2 * stride <= blocks.len() {
            let (a, b) = (blocks.get(end + stride - 1), blocks.get(end + 2 * stride - 1));
            let (Some(a), Some(b)) = (a, b) else { break };
            (self.pairs, end) = (self.pairs - 1, end + 2 * stride);
            own_frame!({
                let (a0, b0) = (zero.load(a), zero.load(b));
                low.add(a0, Factor::new(b0));
                if const { N == 32 } {
                    let (a1, b1) = (zero.load(after(a, 16)), zero.load(after(b, 16)));
                    high.add(a1, Factor::new(b1));
                    folded.add(a0 ^ a1, Factor::new(b0 ^ b1));
                }
            });
        }
        self.add_at(0, low);
        if const { N == 32 } {
            self.add_at(16, folded.plus(low).plus(high));
            self.add_at(32, high);
        }
    }

    #[inline(always)]
    fn add_at<B: Clmul>(&mut self, offset: usize, product: Product<B>) {
        own_frame!(if let Some(sum) =
            after_mut(self.sum.0.as_flattened_mut(), offset).first_chunk_mut::<32>()
        {
            let [low, high] = product.halves();
            (low ^ low.load(sum)).store(sum);
            (high ^ high.load(after(sum, 16))).store(after_mut(sum, 16));
        })
    }
}
