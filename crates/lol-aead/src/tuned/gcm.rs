//! LOL-GCM on a whole packet or a piece, with GHASH in the same loop as the keystream.

use super::Work;
use super::ghash::{Sums, widest_pays};
use super::ghash_field::{Power, Unreduced, square};
use super::horner::{Powers, length_block};
use core::marker::PhantomData;
use core::slice;
use lol_cipher::keystream::{CHUNK, Design, Double, Generator, Keystream, Lane, Mini, start_lanes};
use quintet_modes::Direction;
use quintet_simd::vector::{Bits, Blocks, Clmul, Halves, Vector, after, first_bytes, four_times};
use quintet_simd::{Aes, Buffer, Fused, FusedKernel, Take, own_frame};

/// The kernel hashes a header with no powers of the key. From this length on they pay.
const LONG_HEADER: usize = 384;

/// A shorter rejected message is restored here, needless hash and all, to skip the plain set-up.
const LONG_REJECTION: usize = 192;

/// Returns false if the mode's plain code is quicker.
#[inline(always)]
pub fn packet<D: Design>(
    fused: Fused,
    work: Work,
    message: &mut Lane<'_>,
    tag: &mut [u8; 16],
) -> bool {
    let (header, text) = (message.header.len(), message.text.len());
    let direction = match work {
        Work::Crypt(direction) if header < LONG_HEADER => direction,
        Work::Restore if header + text < LONG_REJECTION => Direction::Encrypt,
        _ => return false,
    };
    RUN[D::INDEX](fused, direction, message, tag);
    true
}

type Run = fn(Fused, Direction, &mut Lane<'_>, &mut [u8; 16]);

/// Being in a static, the kernels are compiled once, here, with this crate's profile.
pub static RUN: [Run; 2] = [run::<Mini>, run::<Double>];

fn run<D: Design>(fused: Fused, direction: Direction, message: &mut Lane<'_>, tag: &mut [u8; 16]) {
    let fused = narrowed(fused, message.text.len());
    fused.run(OneGcm::<D> { direction, message, tag, design: PhantomData });
}

#[inline(always)]
fn narrowed(fused: Fused, length: usize) -> Fused {
    if widest_pays(length) { fused } else { fused.at_most_256_bits() }
}

struct OneGcm<'m, 'a, D> {
    direction: Direction,
    message: &'m mut Lane<'a>,
    tag: &'m mut [u8; 16],
    design: PhantomData<D>,
}

impl<D: Design> FusedKernel for OneGcm<'_, '_, D> {
    #[inline(always)]
    fn run<A: Aes<Block: Clmul, Wide: Clmul>>(self, aes: A) {
        let mut generator: D::Registers<A> =
            start_lanes(aes.block(), slice::from_ref(self.message));
        let [hash_key, mask] = generator.next().halves();
        let Lane { header, text, .. } = self.message;

        let mut ghash = Sums::new(aes.wide(), hash_key, own_frame!(mask.load_partial(header)));
        ghash.absorb(after(header, 16));
        crypt::<A>(&mut ghash, &mut generator, self.direction, text.reborrow(), None);
        (finish(&ghash, [header.len() as u64, text.len() as u64]) ^ mask).store(self.tag);
    }
}

/// Goes on from the start of a chunk. It is compiled in the programs that use it.
#[inline]
pub fn piece<D: Design>(
    fused: Fused,
    keystream: &mut Keystream<D>,
    key: &[u8; 16],
    sum: &mut [u8; 16],
    direction: Direction,
    text: Buffer<'_>,
) {
    narrowed(fused, text.len()).run(Piece { keystream, key, sum, direction, text });
}

struct Piece<'s, 'a, D: Design> {
    keystream: &'s mut Keystream<D>,
    key: &'s [u8; 16],
    sum: &'s mut [u8; 16],
    direction: Direction,
    text: Buffer<'a>,
}

impl<D: Design> FusedKernel for Piece<'_, '_, D> {
    #[inline(always)]
    fn run<A: Aes<Block: Clmul, Wide: Clmul>>(self, aes: A) {
        let (Keystream { state, spare, position, .. }, like) = (self.keystream, aes.block());
        *position += self.text.len() as u64;
        let mut generator = D::resume(aes, state);
        let mut ghash = Sums::new(aes.wide(), like.load(self.key), like.load(self.sum));
        crypt::<A>(&mut ghash, &mut generator, self.direction, self.text, Some(&mut spare.0));
        D::save(&generator, state);
        ghash.joined().ghash_order().store(self.sum);
    }
}

/// Encrypts or decrypts `text`, and hashes its ciphertext. `spare` gets a chunk that it only begins.
#[inline(always)]
fn crypt<A: Aes<Wide: Clmul>>(
    ghash: &mut Sums<A::Wide>,
    generator: &mut impl Generator<A::Block>,
    direction: Direction,
    mut text: Buffer<'_>,
    spare: Option<&mut [u8; CHUNK]>,
) {
    let decrypting = matches!(direction, Direction::Decrypt);
    // The powers cost about as much as one span saves.
    if text.len() >= 2 * Sums::<A::Wide>::SPAN {
        let powers = ghash.powers();
        let powers = powers.beside_a_state();
        if decrypting {
            crypt_spans::<_, true>(ghash, powers, generator, &mut text);
        } else {
            crypt_spans::<_, false>(ghash, powers, generator, &mut text);
        }
    }
    own_frame!(while let Some(mut chunk) = text.take(CHUNK) {
        let z = A::Double::join(generator.next().halves());
        let input = z.load(chunk.get_in());
        (input ^ z).store(chunk.get_out());
        ghash.absorb_chunk((if decrypting { input } else { input ^ z }).halves(), CHUNK);
    });
    own_frame!(if !text.is_empty() {
        let (z, length) = (A::Double::join(generator.next().halves()), text.len());
        if let Some(spare) = spare {
            z.store(spare);
        }
        let input = own_frame!(z.load_partial(text.get_in()));
        own_frame!((input ^ z).store_partial(text.get_out()));
        let ciphertext = if decrypting { input } else { input.xor_and(z, first_bytes(z, length)) };
        ghash.absorb_chunk(ciphertext.halves(), length);
    });
}

#[inline(always)]
fn crypt_spans<V: Clmul, const DECRYPT: bool>(
    ghash: &mut Sums<V>,
    powers: &Powers<V>,
    generator: &mut impl Generator<V::Block>,
    text: &mut Buffer<'_>,
) {
    let (like, mut blocks) = (ghash.sum.0, four_times(ghash.sum.0.first_block()));
    while let Some(mut span) = text.take(Sums::<V>::SPAN) {
        ghash.sum.span(
            powers,
            #[inline(always)]
            |i| {
                crypt_vector::<V, DECRYPT>(
                    like,
                    generator,
                    &mut blocks,
                    i,
                    span.take_up_to(V::BYTES),
                )
            },
        );
    }
    // These take half as many reductions as chunks would.
    if const { V::BLOCKS == 4 } {
        while let Some(piece) = text.take(V::BYTES) {
            let ciphertext = crypt_vector::<V, DECRYPT>(like, generator, &mut blocks, 0, piece);
            ghash.sum.step(&powers.0[0], ciphertext);
        }
    }
}

/// Works on vector `i` of a span, and returns its ciphertext. `blocks` is the last keystream.
#[inline(always)]
fn crypt_vector<V: Blocks, const DECRYPT: bool>(
    like: V,
    generator: &mut impl Generator<V::Block>,
    blocks: &mut [V::Block; 4],
    i: usize,
    mut piece: Buffer<'_>,
) -> V {
    own_frame!({
        if V::BLOCKS == 1 && i % 2 == 1 {
            blocks[0] = blocks[1];
        } else {
            [blocks[0], blocks[1]] = generator.next().halves();
        }
        if const { V::BLOCKS == 4 } {
            [blocks[2], blocks[3]] = generator.next().halves();
        }
        let input = like.load(piece.get_in());
        let output = input ^ like.with_blocks(*blocks);
        output.store(piece.get_out());
        if DECRYPT { input } else { output }
    })
}

/// Hashes the bytes of associated data and of message as the last block, and returns the result.
#[inline(always)]
fn finish<V: Clmul<Block = B>, B: Clmul<Block = B>>(ghash: &Sums<V>, lengths: [u64; 2]) -> B {
    own_frame!({
        // Neither factor waits for the sum, so only one reduction follows the last block.
        let ([h, h2], like) = (ghash.h, ghash.sum.0);
        let zero = like.first_block().zeroed();
        let descending = if const { V::BLOCKS == 1 } {
            h2
        } else {
            let (h_1, h_2) = (h.value().first_block(), h2.value().first_block());
            Power::new(if const { V::BLOCKS == 2 } {
                h.times(like.with_blocks([h_2, h_1, zero, zero]))
            } else {
                let (first, h_4) = (Power::new(h_1), square(h_2));
                like.with_blocks([first.times(h_4), h_4, first.times(h_2), h_2])
            })
        };
        let lengths = Sums::at_the_end(like, [zero, length_block(zero, lengths)]);
        let mut sum = Unreduced::of(lengths.ghash_order(), &h);
        sum.add(ghash.sum.0, &descending);
        sum.reduce().xor_blocks().ghash_order()
    })
}
