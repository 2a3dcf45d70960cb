//! SC-NMH (Algorithm 7 of the paper) over any stream cipher, with blocks and a tag of `N` bytes.

use crate::interface::{Batched, Mode, OverLol, PassStack};
use crate::tuned::nmh_sums::{Products, Sum};
use crate::tuned::{self, Tags, Work};
use lol_cipher::cipher::StreamCipher;
use lol_cipher::keystream::{Design, Double, Keystream, Lane, Limits};
use quintet_modes::aead::Session;
use quintet_modes::{Aligned, Direction, stack_bytes, xor_front};
use quintet_simd::vector::{Vector, after, after_mut};
use quintet_simd::{Backend, Buffer, Fused, Take, WideFused, wipe};

/// One message. Its keystream is drawn a run of pairs at a time, into `RUN` bytes.
pub struct Nmh<K, const N: usize, const RUN: usize> {
    keystream: K,
    backend: Backend,
    /// A key for each block of associated data; or for each block of the message, s to encrypt it
    /// and then its key s′. The input is added to the keys where they lie.
    s: Aligned<RUN>,
    /// The blocks of keystream for each block of input: 1, and then 2.
    stride: u8,
    /// The pairs of input blocks that the run is for, and the bytes of them that have come.
    pairs: u8,
    used: usize,
    /// The bytes of this input in all runs.
    length: u64,
    /// It starts as the masks s₀ ⊕ s′₀. A restoring pass leaves the products out.
    sum: Sum<N>,
    hashes: bool,
}

pub type Nmh128<K> = Nmh<K, 16, { stack_bytes(768, 64) }>;
pub type Nmh256<K> = Nmh<K, 32, { stack_bytes(768, 128) }>;

/// An input takes zeros, and then its length in 8 bytes, up to a whole number of pairs.
const fn padded<const N: usize>(length: u64) -> u64 {
    (length + 8).next_multiple_of(2 * N as u64)
}

impl<K: StreamCipher, const N: usize, const RUN: usize> Nmh<K, N, RUN> {
    /// The bytes of input that this run is for, and those of keystream that it has.
    #[inline(always)]
    fn run_lengths(&self) -> [usize; 2] {
        let input = 2 * N * usize::from(self.pairs);
        // A product would link a routine on RV32I.
        [input, if self.stride == 1 { input } else { 2 * input }]
    }

    /// Adds the product of each pair in this run, and draws the next for up to `wanted` bytes.
    fn next_run(&mut self, wanted: usize) {
        if self.hashes && self.pairs != 0 {
            let (pairs, stride, sum) = (self.pairs, self.stride, &mut self.sum);
            self.backend.run_products(Products { run: &self.s, pairs, stride, sum });
        }
        let most = if self.stride == 1 { RUN } else { RUN / 2 };
        (self.pairs, self.used) = (wanted.min(most).div_ceil(2 * N) as u8, 0);
        let [_, length] = self.run_lengths();
        if let Some(run @ [_, ..]) = self.s.0.get_mut(..length) {
            self.keystream.unchecked_write_keystream(run);
        }
    }

    /// The bytes of input that this run can still take.
    #[inline(always)]
    fn room(&self) -> usize {
        self.run_lengths()[0] - self.used
    }

    /// Ends the associated data or the message. Its zeros change no key.
    fn pad(&mut self) {
        if padded::<N>(self.length) - self.length > self.room() as u64 {
            self.next_run(8);
        }
        let [_, length] = self.run_lengths();
        let end = after_mut(&mut self.s.0, length.wrapping_sub(8));
        xor_front(&mut end.into(), &(8 * self.length).to_le_bytes());
        self.next_run(0);
        self.length = 0;
    }

    /// Encrypts or decrypts up to the end of a block, and adds the plaintext to that block's key.
    #[inline(always)]
    fn crypt_part<V: Vector>(&mut self, like: V, direction: Direction, mut part: Buffer<'_>) {
        // The rounding changes nothing, but shows the compiler that the place is aligned.
        let s = after_mut(&mut self.s.0, (self.used + self.used / N * N) & !(V::BYTES - 1));
        if s.len() >= N + V::BYTES {
            let input = like.load(part.get_in());
            let output = input ^ like.load(s);
            let plaintext = if direction == Direction::Encrypt { input } else { output };
            output.store(part.get_out());
            (plaintext ^ like.load(after(s, N))).store(after_mut(s, N));
        }
        self.used += V::BYTES;
    }
}

impl<K: StreamCipher, const N: usize, const RUN: usize> Session<N> for Nmh<K, N, RUN> {
    type Stack = PassStack;

    fn begin(&mut self) {
        let masks = after_mut(&mut self.s.0, RUN - 2 * N);
        self.keystream.unchecked_write_keystream(masks);
        self.sum.add_blocks(masks);
    }

    fn associate(&mut self, mut data: &[u8]) {
        self.length += data.len() as u64;
        while !data.is_empty() {
            if self.room() == 0 {
                self.next_run(data.len());
            }
            let count = data.len().min(self.room());
            xor_front(
                &mut after_mut(&mut self.s.0, self.used).into(),
                data.get(..count).unwrap_or(data),
            );
            (self.used, data) = (self.used + count, after(data, count));
        }
    }

    fn end_header(&mut self) {
        self.pad();
        self.stride = 2;
    }

    fn crypt(&mut self, direction: Direction, mut piece: Buffer<'_>) {
        self.length += piece.len() as u64;
        while !piece.is_empty() {
            if self.room() == 0 {
                self.next_run(piece.len());
            }
            if self.used.is_multiple_of(16)
                && let Some(part) = piece.take(16)
            {
                self.crypt_part(0u128, direction, part);
            } else if let Some(part) = piece.take(1) {
                self.crypt_part(0u8, direction, part);
            }
        }
    }

    fn finish(&mut self, tag: &mut [u8; N]) {
        self.pad();
        self.sum.reduce(tag);
        wipe(&mut self.s.0);
    }

    #[inline]
    fn has_room(&self, header: u64, message: u64) -> bool {
        Self::fits(header, message)
    }
}

impl<K: StreamCipher, const N: usize, const RUN: usize> Mode<N> for Nmh<K, N, RUN> {
    type Keystream = K;

    #[inline(always)]
    fn new(backend: Backend, keystream: K) -> Self {
        let (s, sum) = (Aligned([0; RUN]), Sum::ZERO);
        Self { keystream, backend, s, stride: 1, pairs: 0, used: 0, length: 0, sum, hashes: true }
    }

    /// With these limits, a message draws less than LOL's 2⁶¹ bytes of keystream.
    #[inline]
    fn fits(header: u64, message: u64) -> bool {
        header.max(message) < 1 << 59
    }

    #[inline]
    fn keystream_length(header: u64, message: u64) -> u64 {
        2 * N as u64 + padded::<N>(header) + 2 * padded::<N>(message)
    }

    #[inline(always)]
    fn run(&mut self, work: Work, header: &[u8], text: Buffer<'_>, tag: &mut [u8; N]) {
        self.hashes = matches!(work, Work::Crypt(_));
        let direction =
            if let Work::Crypt(direction) = work { direction } else { Direction::Encrypt };
        self.pass(header, direction, text, tag);
    }
}

impl<D: Design> OverLol for Nmh128<Keystream<D>> {
    type Design = D;

    #[inline(always)]
    fn packet(fused: Fused, work: Work, message: &mut Lane<'_>, tag: &mut [u8; 16]) -> bool {
        tuned::nmh::packet::<D>(fused, work, message, tag);
        true
    }
}

impl<D: Design> Batched for Nmh128<Keystream<D>> {
    const LIMITS: Limits = D::LIMITS;

    #[inline(always)]
    fn lanes(wide: WideFused, direction: Direction, lanes: &mut [Lane<'_>], tags: &mut Tags) {
        tuned::nmh::lanes::<D>(wide, direction, lanes, tags);
    }
}

impl OverLol<32> for Nmh256<Keystream<Double>> {
    type Design = Double;

    #[inline(always)]
    fn packet(_: Fused, _: Work, _: &mut Lane<'_>, _: &mut [u8; 32]) -> bool {
        false
    }
}

#[test]
fn each_input_is_under_2_to_the_59_bytes() {
    let fits = Nmh128::<crate::LolMini>::fits;
    assert!(fits((1 << 59) - 1, (1 << 59) - 1));
    assert!(!fits(1 << 59, 0) && !fits(0, 1 << 59));
}
