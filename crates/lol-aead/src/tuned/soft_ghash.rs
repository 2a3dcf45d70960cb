//! GHASH without a carry-less multiplier. Each function is a form of [`super::ghash::absorb`].

use super::karatsuba::{Factor, Product};
use ghash::GHash;
use ghash::universal_hash::UniversalHash;
use quintet_modes::xor_front;
use quintet_simd::vector::{LookUp, after, four_times, twice};
use quintet_simd::{own_frame, unroll};

/// The `ghash` crate multiplies after it adds, so it takes the sum first and not the last block.
#[inline(always)]
pub fn by_crate(key: &[u8; 16], sum: &mut [u8; 16], bytes: &[u8]) {
    let whole = bytes.len().saturating_sub(1) / 16 * 16;
    let Some((blocks, last @ [_, ..])) = bytes.split_at_checked(whole) else { return };
    let mut ghash = GHash::new(key.into());
    for blocks in [&sum[..], blocks] {
        ghash.update(ghash::Block::slice_as_chunks(blocks).0);
    }
    *sum = ghash.finalize().0;
    xor_front(&mut (&mut sum[..]).into(), last);
}

/// For microcontrollers, where that crate's multiplications can vary in time.
#[inline(always)]
pub fn by_words(key: &[u8; 16], sum: &mut [u8; 16], mut bytes: &[u8]) {
    while !bytes.is_empty() {
        let [a, b] = [u128::from_be_bytes(*sum), u128::from_be_bytes(*key)];
        // Read so, the bits run from x⁰ at the top. A product is then one place short of the top.
        let [low, high] = Product::of(a, Factor::new(b)).halves();
        let (low, high) = (low << 1, high << 1 | low >> 127);
        *sum = (high ^ times_x128(low ^ low << 127 ^ low << 126 ^ low << 121)).to_be_bytes();
        xor_front(&mut (&mut sum[..]).into(), bytes);
        bytes = after(bytes, 16);
    }
}

/// Multiplies by x¹²⁸ = 1 + x + x² + x⁷, and drops what passes x¹²⁷.
#[inline(always)]
const fn times_x128(a: u128) -> u128 {
    a ^ a >> 1 ^ a >> 2 ^ a >> 7
}

/// One byte of a factor's products with each low nibble, and with each high one.
type Row<V> = [V; 2];

/// The rows of x¹²⁸, whose products with a byte have only two bytes.
const FOLD: [Row<[u8; 16]>; 2] = {
    let (mut rows, mut n) = ([[[0; 16]; 2]; 2], 0);
    while n < 16 {
        [rows[0][0][n], rows[1][0][n], ..] = times_x128((n as u128) << 120).to_be_bytes();
        [rows[0][1][n], rows[1][1][n], ..] = times_x128((n as u128) << 124).to_be_bytes();
        n += 1;
    }
    rows
};

/// Orders of bytes that multiply by x⁸. The last byte is lost, or comes round.
const SHIFT: [u8; 16] = [0x80, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14];
const ROTATE: [u8; 16] = [15, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14];

/// Schoolbook multiplication on bytes, where a look-up multiplies sixteen of them by a byte of the
/// key. The secret nibbles index only registers.
#[inline(always)]
pub fn by_shuffles<V: LookUp>(zero: V, key: &[u8; 16], sum: &mut [u8; 16], mut bytes: &[u8]) {
    let (rows, mut y) = (rows_of(zero, u128::from_be_bytes(*key)), zero.load(sum));
    while !bytes.is_empty() {
        let (x, mut low, mut both) = (nibbles(y), zero, zero);
        // Horner's rule in x⁸. `both` is the sum of the product's two halves.
        for &row in rows.iter().rev() {
            let product = times(row, x);
            low = low.shuffle_bytes(SHIFT) ^ product;
            both = both.shuffle_bytes(ROTATE) ^ product;
        }
        y = own_frame!({
            let (high, [[a, b], [c, d]]) = (nibbles(low ^ both), &FOLD);
            let carries = times([zero.load(c), zero.load(d)], high).shuffle_bytes(SHIFT);
            low ^ zero.load_partial(bytes) ^ times([zero.load(a), zero.load(b)], high) ^ carries
        });
        bytes = after(bytes, 16);
    }
    y.store(sum);
}

#[inline(always)]
fn nibbles<V: LookUp>(x: V) -> [V; 2] {
    own_frame!([x & x.splat(0x0f0f_0f0f), x.shr(4) & x.splat(0x0f0f_0f0f)])
}

#[inline(always)]
fn times<V: LookUp>(row: Row<V>, nibbles: [V; 2]) -> V {
    own_frame!(row[0].look_up(nibbles[0]) ^ row[1].look_up(nibbles[1]))
}

#[inline(always)]
fn rows_of<V: LookUp>(zero: V, h: u128) -> [Row<V>; 16] {
    // For each pair of bits in a byte, the four products of H, with a vector for each of their words.
    let mut words = four_times(four_times(zero));
    unroll!(pair in 0..4 {
        let [a, b] = [times_x(zero, h, 7 - 2 * pair), times_x(zero, h, 6 - 2 * pair)];
        words[pair] = own_frame!(V::transpose([zero, a, b, a ^ b]));
    });
    // Where a nibble's lower and upper pair of bits find the first byte of their word.
    let mut lower = zero.load(&[0, 4, 8, 12, 0, 4, 8, 12, 0, 4, 8, 12, 0, 4, 8, 12]);
    let mut upper = zero.load(&[0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12]);
    let mut rows = [twice(zero); 16];
    for byte in 0..4 {
        unroll!(word in 0..4 {
            let [a, b, c, d] = [words[0][word], words[1][word], words[2][word], words[3][word]];
            rows[4 * word + byte] = [times([a, b], [lower, upper]), times([c, d], [lower, upper])];
        });
        [lower, upper] = [lower.add(zero.splat(0x0101_0101)), upper.add(zero.splat(0x0101_0101))];
    }
    rows
}

/// H·xᵏ, for k up to 7.
#[inline(always)]
fn times_x<V: LookUp>(like: V, h: u128, k: usize) -> V {
    own_frame!(like.load(&(h >> k ^ times_x128(h << 1 << (127 - k))).to_be_bytes()))
}

#[test]
fn every_form_gives_what_the_crate_does() {
    let bytes: [u8; 600] = core::array::from_fn(|i| ((i * i) >> 3) as u8);
    let single_bits = (0..128).map(|bit| (1u128 << bit).to_be_bytes());
    for (i, key) in single_bits.chain([[0xff; 16], *b"an ordinary key."]).enumerate() {
        for bytes in [&bytes[..i], &bytes[i..]] {
            let [mut expected, mut sum] = [[0xff; 16]; 2];
            by_crate(&key, &mut expected, bytes);
            by_words(&key, &mut sum, bytes);
            assert_eq!(sum, expected);
            for backend in quintet_simd::Backend::all() {
                sum = [0xff; 16];
                super::ghash::absorb(backend, &key, &mut sum, bytes);
                assert_eq!(sum, expected, "{}", backend.name());
            }
        }
    }
}
