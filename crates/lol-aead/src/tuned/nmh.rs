//! LOL-NMH on whole packets, with the products in the same loop as the keystream, and a single
//! reduction. It has a message in each block of its vectors, so one packet is the case of one lane.
//!
//! All here is generic, so only the programs that use NMH compile it.

use super::karatsuba::{Factor, Product};
use super::{Tags, Work};
use core::marker::PhantomData;
use lol_cipher::keystream::{
    CHUNK as PAIR, Design, Generator, Lane, Texts, header_blocks, start_lanes,
};
use quintet_modes::Direction;
use quintet_simd::vector::{Blocks, Clmul, Halves, Vector, after, first_bytes};
use quintet_simd::{Aes, Fused, FusedKernel, WideFused, own_frame};

pub fn packet<D: Design>(fused: Fused, work: Work, message: &mut Lane<'_>, tag: &mut [u8; 16]) {
    fused.run(OneNmh::<D>(work, message, tag, PhantomData));
}

/// The keystream of a header comes before that of its message, so lanes need headers of like length.
pub fn lanes<D: Design>(
    wide: WideFused,
    direction: Direction,
    lanes: &mut [Lane<'_>],
    tags: &mut Tags,
) {
    if lanes.iter().all(|lane| pairs(lane.header.len()) == pairs(lanes[0].header.len())) {
        return wide.run(NmhLanes::<D>(direction, lanes, tags, PhantomData));
    }
    for (lane, tag) in lanes.iter_mut().zip(tags) {
        packet::<D>(wide.fused(), Work::Crypt(direction), lane, tag);
    }
}

struct OneNmh<'m, 'a, D>(Work, &'m mut Lane<'a>, &'m mut [u8; 16], PhantomData<D>);

impl<D: Design> FusedKernel for OneNmh<'_, '_, D> {
    #[inline(always)]
    fn run<A: Aes<Block: Clmul, Wide: Clmul>>(self, aes: A) {
        let Self(work, message, tag, _) = self;
        run::<_, D::Registers<A>>(aes.block(), work, core::slice::from_mut(message)).store(tag);
    }
}

struct NmhLanes<'l, 'a, D>(Direction, &'l mut [Lane<'a>], &'l mut Tags, PhantomData<D>);

impl<D: Design> FusedKernel for NmhLanes<'_, '_, D> {
    #[inline(always)]
    fn run<A: Aes<Block: Clmul, Wide: Clmul>>(self, aes: A) {
        let Self(direction, lanes, tags, _) = self;
        assert!(lanes.len() == A::Wide::BLOCKS);
        let valid = run::<_, D::State<A::Wide>>(aes.wide(), Work::Crypt(direction), lanes);
        valid.scatter_blocks(
            #[inline(always)]
            |i, tag| tag.store(&mut tags[i]),
        );
    }
}

/// The pairs of blocks in a padded input. The last one ends with the input's length in bits.
#[inline(always)]
const fn pairs(length: usize) -> usize {
    length / PAIR + if length % PAIR > PAIR - 8 { 2 } else { 1 }
}

/// Returns the tags. The lanes' headers must have the same number of pairs, since they draw keys
/// from the keystream.
#[inline(always)]
fn run<V: Clmul, G: Generator<V>>(zero: V, work: Work, lanes: &mut [Lane<'_>]) -> V {
    let mut nmh = Nmh::<V, G> { generator: start_lanes(zero, lanes), sum: Product::zero(zero) };
    let [s0, s0_prime] = nmh.generator.next().halves();
    let masks = s0 ^ s0_prime;

    let mut lengths = [0; 4];
    zero.scatter_blocks(
        #[inline(always)]
        |i, _| lengths[i] = lanes[i].header.len(),
    );
    nmh.headers(zero, lanes, &lengths);
    zero.scatter_blocks(
        #[inline(always)]
        |i, _| lengths[i] = lanes[i].text.len(),
    );
    let mut texts = Texts::new(lanes);
    let done = nmh.whole_pairs(work, &mut texts);
    nmh.last_pairs(zero, work, &mut texts, &lengths, done);
    nmh.sum.reduce() ^ masks
}

struct Nmh<V, G> {
    generator: G,
    sum: Product<V>,
}

impl<V: Clmul, G: Generator<V>> Nmh<V, G> {
    /// Adds the product of a pair of blocks, each XORed with its key.
    #[inline(always)]
    fn add(&mut self, [a, b]: [V; 2]) {
        own_frame!({
            self.sum.add(a, Factor::new(b));
        })
    }

    /// The same for pair number `pair` of inputs with these lengths, which it may end or be past.
    #[inline(always)]
    fn add_padded(&mut self, [a, b]: [V; 2], lengths: &[usize; 4], pair: usize) {
        own_frame!({
            let like = a.first_block();
            let trailer = a.gather_blocks(
                #[inline(always)]
                |i| {
                    let bits =
                        if pair + 1 == pairs(lengths[i]) { (lengths[i] as u64) << 3 } else { 0 };
                    like.constant((bits as u128) << 64)
                },
            );
            if const { V::BLOCKS == 1 } {
                return self.add([a, b ^ trailer]);
            }
            let reached = a.gather_blocks(
                #[inline(always)]
                |i| first_bytes(like, if pair < pairs(lengths[i]) { 16 } else { 0 }),
            );
            self.add([a & reached, b ^ trailer]);
        });
    }

    #[inline(always)]
    fn headers(&mut self, zero: V, lanes: &[Lane<'_>], lengths: &[usize; 4]) {
        own_frame!({
            let mut pair = 0;
            if const { V::BLOCKS == 1 } {
                pair = self.whole_header_pairs(lanes[0].header);
            }
            while pair < pairs(lengths[0]) {
                let [key0, key1] = self.generator.next().halves();
                let [a, b] = [
                    header_blocks(zero, lanes, PAIR * pair),
                    header_blocks(zero, lanes, PAIR * pair + 16),
                ];
                self.add_padded([key0 ^ a, key1 ^ b], lengths, pair);
                pair += 1;
            }
        })
    }

    /// Adds the whole pairs of one header, and returns their number.
    #[inline(always)]
    fn whole_header_pairs(&mut self, header: &[u8]) -> usize {
        let mut rest = header;
        own_frame!(while rest.len() >= PAIR {
            let keys = self.generator.next();
            self.add((keys ^ keys.load(rest)).halves());
            rest = after(rest, PAIR);
        });
        header.len() / PAIR
    }

    /// Encrypts or decrypts the pairs that every lane has whole, and returns their number. In the
    /// keystream, a block that encrypts alternates with a key.
    #[inline(always)]
    fn whole_pairs(&mut self, work: Work, texts: &mut Texts<'_, V>) -> usize {
        let before = texts.length(0);
        own_frame!(match work {
            Work::Crypt(Direction::Encrypt) =>
                while let Some(pair) = texts.take(PAIR) {
                    let keyed = self.crypt_pair::<false>(pair);
                    self.add(keyed);
                },
            Work::Crypt(Direction::Decrypt) =>
                while let Some(pair) = texts.take(PAIR) {
                    let keyed = self.crypt_pair::<true>(pair);
                    self.add(keyed);
                },
            Work::Restore =>
                while let Some(pair) = texts.take(PAIR) {
                    self.crypt_pair::<false>(pair);
                },
        });
        (before - texts.length(0)) / PAIR
    }

    /// Returns the plaintext XOR its keys.
    #[inline(always)]
    fn crypt_pair<const DECRYPT: bool>(&mut self, mut pair: Texts<'_, V>) -> [V; 2] {
        [self.crypt_block::<DECRYPT>(&mut pair), self.crypt_block::<DECRYPT>(&mut pair)]
    }

    #[inline(always)]
    fn crypt_block<const DECRYPT: bool>(&mut self, texts: &mut Texts<'_, V>) -> V {
        own_frame!({
            let [pad, key] = self.generator.next().halves();
            let input = texts.apply(pad);
            (if DECRYPT { input.xor3(pad, key) } else { input ^ key }).in_order()
        })
    }

    /// The same for as much of a block as each lane has.
    #[inline(always)]
    fn crypt_ragged(&mut self, work: Work, texts: &mut Texts<'_, V>) -> V {
        own_frame!({
            let [pad, key] = self.generator.next().halves();
            let (mask, input) = (texts.mask(pad), texts.apply_partial(pad));
            key ^ if matches!(work, Work::Crypt(Direction::Decrypt)) {
                input.xor_and(pad, mask)
            } else {
                input
            }
        })
    }

    /// The ragged pairs and the padding, from pair number `pair` on.
    #[inline(always)]
    fn last_pairs(
        &mut self,
        zero: V,
        work: Work,
        texts: &mut Texts<'_, V>,
        lengths: &[usize; 4],
        mut pair: usize,
    ) {
        own_frame!({
            let mut longest = 0;
            zero.scatter_blocks(
                #[inline(always)]
                |i, _| longest = if lengths[i] > longest { lengths[i] } else { longest },
            );
            while pair < pairs(longest) {
                let keyed = [self.crypt_ragged(work, texts), self.crypt_ragged(work, texts)];
                self.add_padded(keyed, lengths, pair);
                pair += 1;
            }
        })
    }
}
