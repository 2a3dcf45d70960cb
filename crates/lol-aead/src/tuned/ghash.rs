//! GHASH's multiplications, for one message.
//!
//! With W blocks in a vector, each position is a Horner sum in Hᵂ of every W-th block, and they
//! meet only at the end. Fewer blocks take a lower power of H, and go into the last positions.

use super::ghash_field::{Power, hash_key, square};
use super::horner::{Horner, Powers, with_square};
use super::soft_ghash::{by_crate, by_shuffles, by_words};
use lol_cipher::keystream::CHUNK;
use quintet_simd::vector::{Bits, Clmul, Group, LookUp, Vector, after, four_times, twice};
use quintet_simd::{Backend, MICROCONTROLLER, ProductKernel, own_frame, unroll};

/// For each block of `bytes`, the last padded with zeros: `sum` ← `sum`·`key` + block.
#[inline]
pub fn absorb(backend: Backend, key: &[u8; 16], sum: &mut [u8; 16], bytes: &[u8]) {
    let backend = if widest_pays(bytes.len()) { backend } else { backend.at_most_256_bits() };
    backend.run_products(Absorb { key, sum, bytes });
}

/// Four blocks in a register need higher powers of the key, which a shorter input does not repay.
/// Unoptimised, they also need more stack than is cleared.
#[inline(always)]
pub fn widest_pays(length: usize) -> bool {
    length >= 512 && (cfg!(target_arch = "aarch64") || quintet_simd::is_optimised())
}

struct Absorb<'a> {
    key: &'a [u8; 16],
    sum: &'a mut [u8; 16],
    bytes: &'a [u8],
}

impl ProductKernel for Absorb<'_> {
    #[inline(always)]
    fn with_multiplier<V: Clmul<Block = B>, B: Clmul<Block = B>>(self, zero: V) {
        let (like, mut bytes) = (zero.first_block(), self.bytes);
        let mut narrow = Sums::new(like, like.load(self.key), like.load(self.sum));
        if bytes.len() >= 2 * Sums::<V>::SPAN {
            let mut wide = own_frame!(Sums {
                h: [narrow.h[0].broadcast(zero), narrow.h[1].broadcast(zero)],
                sum: Horner(Sums::at_the_end(zero, [like, narrow.sum.0])),
            });
            let powers = wide.powers();
            while bytes.len() >= Sums::<V>::SPAN {
                wide.sum.span(
                    &powers,
                    #[inline(always)]
                    |i| zero.load(after(bytes, i * V::BYTES)),
                );
                bytes = after(bytes, Sums::<V>::SPAN);
            }
            narrow.sum.0 = wide.joined();
        }
        narrow.absorb(bytes);
        narrow.sum.0.ghash_order().store(self.sum);
    }

    #[inline(always)]
    fn with_shuffles<V: LookUp>(self, zero: V) {
        by_shuffles(zero, self.key, self.sum, self.bytes);
    }

    #[inline(never)]
    fn with_integers(self) {
        // Miri cannot run the intrinsics of the `ghash` crate.
        (if MICROCONTROLLER || cfg!(miri) { by_words } else { by_crate })(
            self.key, self.sum, self.bytes,
        );
    }
}

/// A sum at each position of `V`.
pub struct Sums<V> {
    /// H and H², at every position.
    pub h: [Power<V>; 2],
    pub sum: Horner<V>,
}

impl<V: Clmul> Sums<V> {
    /// The bytes that share a reduction.
    pub const SPAN: usize = 4 * V::BYTES;

    /// After one block.
    #[inline(always)]
    pub fn new(zero: V, key: V::Block, first: V::Block) -> Self {
        own_frame!({
            Self {
                h: with_square(hash_key(zero.broadcast(key))),
                sum: Horner::new(Self::at_the_end(zero, [first.zeroed(), first])),
            }
        })
    }

    /// The vector that ends with two blocks, or with the second if only one fits.
    #[inline(always)]
    pub fn at_the_end(like: V, [a, b]: [V::Block; 2]) -> V {
        like.with_blocks(match V::BLOCKS {
            1 => four_times(b),
            2 => [a, b, a, b],
            _ => [a.zeroed(), a.zeroed(), a, b],
        })
    }

    /// Hashes a chunk, or only its first block if `length` does not reach the second.
    #[inline(always)]
    pub fn absorb_chunk(&mut self, [a, b]: [V::Block; 2], length: usize) {
        own_frame!({
            let like = self.sum.0;
            if length <= 16 {
                self.sum.step(&self.h[0], Self::at_the_end(like, [a.zeroed(), a]));
            } else if const { V::BLOCKS == 1 } {
                self.sum.pair(&self.h, [like.broadcast(a), like.broadcast(b)]);
            } else {
                self.sum.step(&self.h[1], Self::at_the_end(like, [a, b]));
            }
        });
    }

    /// Hashes a short input, with no preparation.
    #[inline(always)]
    pub fn absorb(&mut self, mut bytes: &[u8]) {
        let like = Group(twice(self.sum.0.first_block()));
        own_frame!(while !bytes.is_empty() {
            self.absorb_chunk(like.load_partial(bytes).0, bytes.len());
            bytes = after(bytes, CHUNK);
        });
    }

    /// The sum as one block.
    #[inline(always)]
    pub fn joined(&self) -> V::Block
    where
        V::Block: Clmul,
    {
        own_frame!({
            let [mut sum, rest @ ..] = self.sum.0.blocks();
            let h = Power::new(self.h[0].value().first_block());
            unroll!(i in [0, 1, 2] {
                if i + 1 < V::BLOCKS {
                    sum = h.times(sum) ^ rest[i];
                }
            });
            sum
        })
    }

    #[inline(always)]
    pub fn powers(&self) -> Powers<V> {
        own_frame!(Powers::new(match V::BLOCKS {
            1 => self.h,
            2 => with_square(self.h[1].value()),
            _ => with_square(square(self.h[1].value())),
        }))
    }
}
