//! Uses the public API, and reads what every release stored. See `README.md`.

mod aead_calls;
mod aeads;
mod batches;
mod bounds;
mod hashes;
mod hazmat;
#[cfg(feature = "full")]
mod hydrogen;
mod macs;
mod primitives;
#[cfg(feature = "full")]
mod protocols;
mod shapes;
mod stored;
mod streams;

use lol_aead::aead::array::{Array, ArraySize};
use stored::Stored;

/// Lengths of associated data and message: empty, on and off the block sizes, and over 2 KiB.
const LENGTHS: [(usize, usize); 11] = [
    (0, 0),
    (21, 0),
    (0, 1),
    (16, 16),
    (13, 33),
    (32, 64),
    (65, 255),
    (130, 577),
    (0, 2048),
    (300, 2500),
    (2100, 4133),
];

/// Fixed input, which differs with `seed`.
fn pattern(seed: u8, length: usize) -> Vec<u8> {
    (0..length).map(|i| seed.wrapping_mul(61) ^ (i % 251) as u8).collect()
}

fn fixed<const N: usize>(seed: u8) -> [u8; N] {
    pattern(seed, N).try_into().unwrap()
}

fn array<N: ArraySize>(seed: u8) -> Array<u8, N> {
    pattern(seed, N::USIZE).into_iter().collect()
}

/// Cuts `bytes` into uneven pieces, some of them empty.
fn cut(mut bytes: &mut [u8]) -> Vec<&mut [u8]> {
    let mut pieces = Vec::new();
    for length in [0, 1, 15, 7, 0, 64, 33, 1100, usize::MAX] {
        let (piece, rest) = bytes.split_at_mut(length.min(bytes.len()));
        pieces.push(piece);
        bytes = rest;
    }
    pieces
}

/// Returns the lines of the values that no release has stored yet.
fn check() -> Vec<String> {
    let mut stored = Stored::read();
    aeads::check(&mut stored);
    aead_calls::check(&mut stored);
    batches::check(&mut stored);
    hashes::check(&mut stored);
    hazmat::check(&mut stored);
    macs::check(&mut stored);
    primitives::check(&mut stored);
    streams::check(&mut stored);
    #[cfg(feature = "full")]
    for check in [hydrogen::check, protocols::check] {
        check(&mut stored);
    }
    stored.finish()
}

fn main() {
    check().iter().for_each(|line| println!("{line}"));
}

#[test]
fn today_s_values_are_those_that_every_release_stored() {
    assert_eq!(check(), [""; 0], "these values are in no file");
}
