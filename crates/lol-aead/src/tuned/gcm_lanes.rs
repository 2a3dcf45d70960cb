//! LOL-GCM with a message in each lane. Each lane has its own hash key, so its sum is in plain H.

use super::Tags;
use super::ghash_field::{Power, hash_key};
use super::horner::{Horner, Powers, length_block, with_square};
use core::marker::PhantomData;
use lol_cipher::keystream::{
    CHUNK, Design, Double, Generator, Lane, Limits, Mini, Texts, header_blocks, start_lanes,
};
use quintet_modes::Direction;
use quintet_simd::vector::{Blocks, Clmul, Halves, Vector, after, first_bytes, twice};
use quintet_simd::{Aes, FusedKernel, WideFused, own_frame};

/// A long message of LOL-DOUBLE alone already keeps both the rounds and the multiplier busy.
pub const fn limits<D: Design>() -> Limits {
    if D::INDEX == Double::INDEX {
        Limits { longest_in_pairs: 512, ..D::LIMITS }
    } else {
        D::LIMITS
    }
}

type Run = fn(WideFused, Direction, &mut [Lane<'_>], &mut Tags);

/// Being in a static, the kernels are compiled once, here, with this crate's profile.
pub static RUN: [Run; 2] = [run::<Mini>, run::<Double>];

fn run<D: Design>(wide: WideFused, direction: Direction, lanes: &mut [Lane<'_>], tags: &mut Tags) {
    if const { D::LIMITS.in_lanes } {
        wide.run(GcmLanes::<D> { direction, lanes, tags, design: PhantomData });
    } else {
        for (lane, tag) in lanes.iter_mut().zip(tags) {
            super::gcm::RUN[D::INDEX](wide.fused(), direction, lane, tag);
        }
    }
}

struct GcmLanes<'l, 'a, D> {
    direction: Direction,
    lanes: &'l mut [Lane<'a>],
    tags: &'l mut Tags,
    design: PhantomData<D>,
}

impl<D: Design> FusedKernel for GcmLanes<'_, '_, D> {
    #[inline(always)]
    fn run<A: Aes<Block: Clmul, Wide: Clmul>>(self, aes: A) {
        let lanes = self.lanes;
        assert!(lanes.len() == A::Wide::BLOCKS);
        let mut generator: D::State<A::Wide> = start_lanes(aes.wide(), lanes);
        let [key, mask] = generator.next().halves();

        let mut ghash = Ghashes::new(key, lanes);
        ghash.crypt(&mut generator, self.direction, Texts::new(lanes));
        (ghash.finish(lanes) ^ mask).scatter_blocks(
            #[inline(always)]
            |i, tag| tag.store(&mut self.tags[i]),
        );
    }
}

struct Ghashes<V> {
    /// H and H².
    h: [Power<V>; 2],
    sum: Horner<V>,
}

impl<V: Clmul> Ghashes<V> {
    /// Begins with the headers.
    #[inline(always)]
    fn new(key: V, lanes: &[Lane<'_>]) -> Self {
        own_frame!({
            let h = hash_key(key);
            let mut longest = 0;
            h.scatter_blocks(
                #[inline(always)]
                |i, _| longest |= lanes[i].header.len(),
            );
            let mut ghash =
                Self { h: with_square(h), sum: Horner::new(header_blocks(h, lanes, 0)) };
            let mut done = 16;
            while done < longest {
                let reached = h.gather_blocks(
                    #[inline(always)]
                    |i| Self::reach(h, after(lanes[i].header, done).len()),
                );
                ghash.step_where(reached, header_blocks(h, lanes, done));
                done += 16;
            }
            ghash
        })
    }

    /// All ones for a lane that has bytes left.
    #[inline(always)]
    fn reach(like: V, left: usize) -> V::Block {
        first_bytes(like.first_block(), if left == 0 { 0 } else { 16 })
    }

    /// Hashes a block in the lanes that `reached` selects.
    #[inline(always)]
    fn step_where(&mut self, reached: V, data: V) {
        own_frame!({
            let before = self.sum.0;
            self.sum.step(&self.h[0], data);
            self.sum.0 = before.xor_and(before ^ self.sum.0, reached);
        })
    }

    #[inline(always)]
    fn crypt_spans<const DECRYPT: bool>(
        &mut self,
        powers: &Powers<V>,
        generator: &mut impl Generator<V>,
        texts: &mut Texts<'_, V>,
    ) {
        while let Some(mut span) = texts.take(2 * CHUNK) {
            let mut blocks = twice(self.sum.0);
            self.sum.span(
                powers,
                #[inline(always)]
                |i| {
                    own_frame!({
                        if i % 2 == 0 {
                            blocks = generator.next().halves();
                        }
                        let input = span.apply(blocks[i % 2]);
                        if DECRYPT { input } else { input ^ blocks[i % 2] }
                    })
                },
            );
        }
    }

    #[inline(always)]
    fn crypt(
        &mut self,
        generator: &mut impl Generator<V>,
        direction: Direction,
        mut texts: Texts<'_, V>,
    ) {
        own_frame!({
            let decrypting = matches!(direction, Direction::Decrypt);
            if texts.all_have(6 * CHUNK) {
                let powers = Powers::new(self.h);
                let powers = powers.beside_a_state();
                if decrypting {
                    self.crypt_spans::<true>(powers, generator, &mut texts);
                } else {
                    self.crypt_spans::<false>(powers, generator, &mut texts);
                }
            }
            own_frame!(while let Some(mut chunk) = texts.take(CHUNK) {
                let [z0, z1] = generator.next().halves();
                let [a, b] = [chunk.apply(z0), chunk.apply(z1)];
                self.sum.pair(&self.h, if decrypting { [a, b] } else { [a ^ z0, b ^ z1] });
            });
            while !texts.is_empty() {
                let [z0, z1] = generator.next().halves();
                self.crypt_ragged(z0, decrypting, &mut texts);
                if !texts.is_empty() {
                    self.crypt_ragged(z1, decrypting, &mut texts);
                }
            }
        })
    }

    /// One block where some lane has less.
    #[inline(always)]
    fn crypt_ragged(&mut self, z: V, decrypting: bool, texts: &mut Texts<'_, V>) {
        own_frame!({
            let reached = z.gather_blocks(
                #[inline(always)]
                |i| Self::reach(z, texts.length(i)),
            );
            let (mask, input) = (texts.mask(z), texts.apply_partial(z));
            self.step_where(reached, if decrypting { input } else { input.xor_and(z, mask) });
        });
    }

    #[inline(always)]
    fn finish(mut self, lanes: &[Lane<'_>]) -> V {
        own_frame!({
            let zero = self.sum.0.zeroed();
            let lengths = zero.gather_blocks(
                #[inline(always)]
                |i| {
                    length_block(
                        zero.first_block(),
                        [lanes[i].header.len() as u64, lanes[i].text.len() as u64],
                    )
                },
            );
            self.sum.pair(&self.h, [lengths, zero]);
            self.sum.0.ghash_order()
        })
    }
}
