//! Data on its way through a sponge or a keystream.

use core::mem;
use quintet_simd::vector::{Bits, Vector, after};
use quintet_simd::{Buffer, MICROCONTROLLER, Take, xor_aligned};

/// Whether a buffer's input is plaintext or ciphertext.
#[derive(Clone, Copy, Eq, PartialEq)]
pub enum Direction {
    /// Plaintext in, ciphertext out.
    Encrypt,
    /// Ciphertext in, plaintext out.
    Decrypt,
}

/// Sets the output to the input XOR `keystream`, as far as the shorter reaches, and removes those
/// bytes from `buffer`.
#[inline]
pub fn xor_front(buffer: &mut Buffer<'_>, keystream: &[u8]) {
    #[inline(never)]
    fn one_copy(buffer: &mut Buffer<'_>, keystream: &[u8]) {
        xor_pieces(buffer, keystream);
    }
    if MICROCONTROLLER { one_copy(buffer, keystream) } else { xor_pieces(buffer, keystream) }
}

#[inline(always)]
fn xor_pieces(buffer: &mut Buffer<'_>, keystream: &[u8]) {
    let (mut front, mut key) = (buffer.take_up_to(keystream.len()), keystream);
    if MICROCONTROLLER {
        key = xor_aligned(&mut front, key);
    }
    while !MICROCONTROLLER && key.len() >= 8 && xor_piece(&mut front, 0u64.load(key)).is_some() {
        key = after(key, 8);
    }
    if !MICROCONTROLLER && key.len() >= 4 && xor_piece(&mut front, 0u32.load(key)).is_some() {
        key = after(key, 4);
    }
    // The pin keeps the loop from being unrolled.
    while let [byte, rest @ ..] = key
        && xor_piece(&mut front, u32::from(*byte).pinned() as u8).is_some()
    {
        key = rest;
    }
}

/// XORs `key` into the next piece of `buffer`, and returns that piece's input.
#[inline(always)]
fn xor_piece<V: Vector>(buffer: &mut Buffer<'_>, key: V) -> Option<V> {
    let mut piece = buffer.take(V::BYTES)?;
    let input = key.load(piece.get_in());
    (input ^ key).store(piece.get_out());
    Some(input)
}

/// Bytes that meet a sponge's rate.
pub enum Flow<'a> {
    /// XORed into the rate.
    Absorb(&'a [u8]),
    /// Encrypted or decrypted with the rate, which becomes the ciphertext.
    Crypt(Direction, Buffer<'a>),
    /// Copied from the rate.
    Squeeze(&'a mut [u8]),
}

impl<'a> Flow<'a> {
    /// The bytes that remain.
    #[inline(always)]
    pub fn remaining(&self) -> usize {
        match self {
            Self::Absorb(bytes) => bytes.len(),
            Self::Crypt(_, buffer) => buffer.len(),
            Self::Squeeze(bytes) => bytes.len(),
        }
    }

    /// Removes and returns the first `count` bytes, if there are so many.
    #[inline(always)]
    pub fn take(&mut self, count: usize) -> Option<Self> {
        Some(match self {
            Self::Absorb(bytes) => {
                // A build for size would call `split_off`.
                let front;
                (front, *bytes) = bytes.split_at_checked(count)?;
                Self::Absorb(front)
            }
            Self::Crypt(direction, buffer) => Self::Crypt(*direction, buffer.take(count)?),
            Self::Squeeze(bytes) => Self::Squeeze(take_mut(bytes, count)?),
        })
    }

    /// Passes the next bytes through `rate` and returns its new value, if enough bytes remain.
    #[inline(always)]
    pub fn exchange<V: Vector>(&mut self, rate: V) -> Option<V> {
        match self {
            Self::Absorb(bytes) => {
                let block = bytes.get(..V::BYTES)?;
                *bytes = after(bytes, V::BYTES);
                Some(rate ^ rate.load(block))
            }
            Self::Crypt(direction, buffer) => {
                let input = xor_piece(buffer, rate)?;
                Some(if matches!(direction, Direction::Encrypt) { rate ^ input } else { input })
            }
            Self::Squeeze(bytes) => {
                rate.store(take_mut(bytes, V::BYTES)?);
                Some(rate)
            }
        }
    }
}

#[inline(always)]
fn take_mut<'a>(bytes: &mut &'a mut [u8], count: usize) -> Option<&'a mut [u8]> {
    let mut rest = Buffer::from(mem::take(bytes));
    let front = rest.take(count);
    *bytes = rest.into_out();
    front.map(Buffer::into_out)
}
