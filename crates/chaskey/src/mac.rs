//! The Chaskey mode (Algorithm 3 of the paper).

use crate::pi::{pi, times_two};
use core::marker::PhantomData;
use digest::common::KeySizeUser;
use digest::consts::U16;
use digest::{
    FixedOutput, FixedOutputReset, Key, KeyInit, MacMarker, Output, OutputSizeUser, Reset, Update,
};
use quintet_modes::{Aligned, Scrub, Secret, Stack, opaque, stack_bytes, verify_methods};
use quintet_simd::vector::{Group, Vector};
use quintet_simd::{SMALL, wipe};

quintet_modes::tag_sizes! {
    /// A Chaskey tag length: from `U4` to `U16` bytes.
    ///
    /// A guess at a tag of n bytes succeeds once in 2⁸ⁿ tries, so a tag under 8 bytes needs a limit on
    /// failed verifications. Each tag length needs its own key.
    ///
    /// ```
    /// use chaskey_mac::digest::{KeyInit, Mac, Output, consts::U8};
    /// use chaskey_mac::{Chaskey12, TagSize};
    ///
    /// fn tag<T: TagSize>(key: &[u8; 16], frame: &[u8]) -> Output<Chaskey12<T>> {
    ///     let mac: Chaskey12<T> = KeyInit::new(key.into());
    ///     mac.chain_update(frame).finalize().into_bytes()
    /// }
    ///
    /// # let key = [7; 16];
    /// assert_eq!(tag::<U8>(&key, b"21.5 C").len(), 8);
    /// ```
    U4 U5 U6 U7 U8 U9 U10 U11 U12 U13 U14 U15 U16
}

/// Chaskey with the paper's 8 rounds. Attacks reach 7.5 of them; prefer [`Chaskey12`].
///
/// `verify_truncated_left` and `verify_truncated_right` **accept a tag of one byte**; see [`Chaskey`].
///
/// ```
/// use chaskey_mac::{Chaskey8, Chaskey12, digest::Mac};
///
/// # let key = [7; 16].into();
/// # let tag = Chaskey8::new(&key).chain_update("21.5 C").finalize().into_bytes();
/// // The tag comes from a device that uses 8 rounds, so only this type accepts it.
/// assert!(Chaskey8::new(&key).chain_update("21.5 C").verify(&tag).is_ok());
/// assert!(Chaskey12::new(&key).chain_update("21.5 C").verify(&tag).is_err());
/// ```
pub type Chaskey8<T = U16> = Chaskey<8, T>;

/// Chaskey with the 12 rounds of ISO/IEC 29192-6.
///
/// `verify_truncated_left` and `verify_truncated_right` **accept a tag of one byte**; see [`Chaskey`].
///
/// ```
/// use chaskey_mac::{Chaskey12, digest::Mac};
///
/// # let key = [7; 16].into();
/// let tag = Chaskey12::new(&key).chain_update("21.5 C").finalize().into_bytes();
/// assert!(Chaskey12::new(&key).chain_update("21.5 C").verify(&tag).is_ok());
/// assert!(Chaskey12::new(&key).chain_update("31.5 C").verify(&tag).is_err());
/// ```
pub type Chaskey12<T = U16> = Chaskey<12, T>;

/// Chaskey-LTS, with 16 rounds.
///
/// `verify_truncated_left` and `verify_truncated_right` **accept a tag of one byte**; see [`Chaskey`].
///
/// ```
/// use chaskey_mac::{ChaskeyLts, digest::Mac};
///
/// # let key = [7; 16].into();
/// let image = [0xa5; 1000];
/// let mut mac = ChaskeyLts::new(&key);
/// image.chunks(256).for_each(|page| mac.update(page));
/// let tag = mac.finalize().into_bytes();
/// assert!(ChaskeyLts::new(&key).chain_update(image).verify(&tag).is_ok());
/// ```
pub type ChaskeyLts<T = U16> = Chaskey<16, T>;

/// Chaskey with a 16-byte key and a tag of `T` bytes. `ROUNDS` other than 8, 12 and 16 do not compile.
///
/// Keys must be random and independent, and each may authenticate at most 2⁴⁸ blocks.
///
/// Check tags with `verify` or `verify_slice`. The `Mac` trait's `verify_truncated_left` and
/// `verify_truncated_right` **accept a tag of one byte**, whatever `T` is, and a forger guesses that
/// once in 256 tries. For a shorter tag, choose a smaller `T`.
///
/// ```
/// use chaskey_mac::Chaskey;
/// use chaskey_mac::digest::{KeyInit, Mac, consts::U8};
///
/// # let key = [7; 16].into();
/// // 12 rounds and an 8-byte tag. After a reset, the same value takes the next message.
/// let mut mac = Chaskey::<12, U8>::new(&key);
/// mac.update(b"open the valve");
/// let tag = mac.finalize_reset().into_bytes();
/// assert_eq!(tag.len(), 8);
/// assert!(mac.chain_update("open the valve").verify(&tag).is_ok());
/// ```
#[derive(Clone)]
pub struct Chaskey<const ROUNDS: usize, T: TagSize = U16> {
    core: Secret<Core<ROUNDS>>,
    tag_size: PhantomData<T>,
}

/// The stack of a call on one message, whose state fits in registers.
type CoreStack = Stack<{ stack_bytes(256, 192) }>;

/// Message bytes go straight into the state. A full block waits for its permutation until more
/// data shows that it is not the last.
#[derive(Clone, Copy)]
pub struct Core<const ROUNDS: usize> {
    key: [u32; 4],
    v: [u32; 4],
    /// The bytes of the current block, from 0 to 16.
    filled: usize,
}

#[inline(always)]
pub const fn words(bytes: &[u8; 16]) -> [u32; 4] {
    let (&[a, b, c, d], []) = bytes.as_chunks() else { return [0; 4] };
    [u32::from_le_bytes(a), u32::from_le_bytes(b), u32::from_le_bytes(c), u32::from_le_bytes(d)]
}

#[inline(always)]
pub fn xor(a: [u32; 4], b: [u32; 4]) -> [u32; 4] {
    (Group(a) ^ Group(b)).0
}

impl<const ROUNDS: usize> Core<ROUNDS> {
    #[inline(always)]
    pub const fn new(key: &[u8; 16]) -> Self {
        let key = words(key);
        Self { v: key, key, filled: 0 }
    }

    /// Permutes, then adds a block, for each of `blocks`. A small build has no other copy of π.
    #[cfg_attr(quintet_small, inline(never))]
    #[cfg_attr(not(quintet_small), inline(always))]
    fn chain(&mut self, blocks: &[[u8; 16]]) {
        let mut v = self.v;
        for block in blocks {
            v = xor(pi::<_, ROUNDS>(v), words(block));
        }
        self.v = v;
    }

    #[inline(always)]
    fn push(&mut self, byte: u8) {
        self.v[self.filled / 4 % 4] ^= u32::from(byte) << (8 * (self.filled % 4));
        self.filled += 1;
    }

    /// Adds as much of `data` as the current block can take.
    #[inline(always)]
    fn fill(&mut self, data: &mut &[u8]) {
        while self.filled < 16 {
            if !SMALL
                && self.filled.is_multiple_of(4)
                && let Some((word, rest)) = data.split_first_chunk()
            {
                self.v[self.filled / 4] ^= u32::from_le_bytes(*word);
                (self.filled, *data) = (self.filled + 4, rest);
            } else if let Some(byte) = data.split_off_first() {
                self.push(*byte);
            } else {
                break;
            }
        }
    }

    #[inline]
    pub fn update(&mut self, mut data: &[u8]) {
        if !SMALL
            && self.filled == 0
            && let Some((block, rest)) = data.split_first_chunk()
        {
            (self.v, self.filled, data) = (xor(self.v, words(block)), 16, rest);
        }
        loop {
            self.fill(&mut data);
            if data.is_empty() {
                return;
            }
            if data.len() >= 16 {
                let blocks;
                (blocks, data) = data.as_chunks();
                self.chain(blocks);
            } else {
                // Not a constant, which would take flash, or RAM on an AVR.
                let zeros = Aligned([0; 16]);
                self.chain(core::slice::from_ref(&zeros.0));
                self.filled = 0;
            }
        }
    }

    #[inline]
    pub fn finish(&mut self, tag: &mut [u8]) {
        // K₁ if the last block is whole, else K₂. The loop spares a small build a second doubling.
        let mut subkey = self.key;
        loop {
            subkey = times_two(subkey);
            if self.filled >= 16 {
                break;
            }
            self.push(0x01);
            self.filled = 16;
        }
        self.v = xor(self.v, subkey);
        let Aligned(block) = &mut Aligned([0; 16]);
        Group(subkey).store(block);
        self.chain(core::slice::from_ref(block));
        write_tag(&self.v, tag);
        wipe(&mut self.v);
    }

    #[inline(always)]
    fn reset(&mut self) {
        (self.v, self.filled) = (self.key, 0);
    }

    #[inline(always)]
    fn finish_and_reset(&mut self, tag: &mut [u8]) {
        self.finish(tag);
        self.reset();
    }
}

/// A short tag is the first bytes.
#[inline(always)]
fn write_tag(v: &[u32; 4], tag: &mut [u8]) {
    if tag.len() == 16 {
        return Group(*v).store(tag);
    }
    for (i, byte) in tag.iter_mut().enumerate() {
        *byte = (v[i / 4 % 4] >> (8 * (i % 4))) as u8;
    }
}

opaque!([const ROUNDS: usize, T: TagSize] Chaskey<ROUNDS, T>, "Chaskey-{ROUNDS}/{}", 8 * T::USIZE);

verify_methods!([const ROUNDS: usize, T: TagSize] Chaskey<ROUNDS, T>, CoreStack,
    |mac, valid| mac.core.finish_and_reset(valid), reset);

impl<const ROUNDS: usize> Chaskey<ROUNDS> {
    /// `KeyInit::new`, without the trait in scope. It is `const`, so a keyed MAC can be a `static`.
    ///
    /// ```
    /// use chaskey_mac::{Chaskey12, digest::{Mac, array::Array}};
    ///
    /// # const KEY: [u8; 16] = [7; 16];
    /// static MAC: Chaskey12 = Chaskey12::new(&Array(KEY));
    ///
    /// let tag = MAC.clone().chain_update("21.5 C").finalize().into_bytes();
    /// let receiver = Chaskey12::new_from_slice(&KEY).expect("16 bytes");
    /// assert!(receiver.chain_update("21.5 C").verify(&tag).is_ok());
    /// ```
    #[inline]
    pub const fn new(key: &Key<Self>) -> Self {
        Self::new_truncated(key)
    }
}

quintet_modes::inherent_new!([const ROUNDS: usize] Chaskey<ROUNDS>, from_slice);

impl<const ROUNDS: usize, T: TagSize> Chaskey<ROUNDS, T> {
    /// `KeyInit::new` as a `const fn`, for any tag size. `new` always gives the full tag, so that it
    /// needs no type argument.
    ///
    /// ```
    /// use chaskey_mac::{Chaskey12, digest::{Mac, array::Array, consts::U8}};
    ///
    /// # const KEY: [u8; 16] = [7; 16];
    /// static MAC: Chaskey12<U8> = Chaskey12::new_truncated(&Array(KEY));
    ///
    /// let tag = MAC.clone().chain_update("21.5 C").finalize().into_bytes();
    /// let full = Chaskey12::new(&KEY.into()).chain_update("21.5 C").finalize().into_bytes();
    /// assert_eq!(tag[..], full[..8]);
    /// ```
    #[inline(always)]
    pub const fn new_truncated(key: &Key<Self>) -> Self {
        const { assert!(matches!(ROUNDS, 8 | 12 | 16), "Chaskey has 8, 12 or 16 rounds") };
        Self { core: Secret::new(Core::new(&key.0)), tag_size: PhantomData }
    }
}

impl<const ROUNDS: usize, T: TagSize> KeySizeUser for Chaskey<ROUNDS, T> {
    type KeySize = U16;
}

impl<const ROUNDS: usize, T: TagSize> OutputSizeUser for Chaskey<ROUNDS, T> {
    type OutputSize = T;
}

impl<const ROUNDS: usize, T: TagSize> MacMarker for Chaskey<ROUNDS, T> {}

impl<const ROUNDS: usize, T: TagSize> KeyInit for Chaskey<ROUNDS, T> {
    #[inline]
    fn new(key: &Key<Self>) -> Self {
        Self::new_truncated(key)
    }
}

impl<const ROUNDS: usize, T: TagSize> Update for Chaskey<ROUNDS, T> {
    #[inline]
    fn update(&mut self, data: &[u8]) {
        CoreStack::scrubbed(|| self.core.update(data));
    }
}

impl<const ROUNDS: usize, T: TagSize> Reset for Chaskey<ROUNDS, T> {
    #[inline]
    fn reset(&mut self) {
        CoreStack::scrubbed(|| self.core.reset());
    }
}

impl<const ROUNDS: usize, T: TagSize> FixedOutput for Chaskey<ROUNDS, T> {
    #[inline]
    fn finalize_into(mut self, tag: &mut Output<Self>) {
        CoreStack::scrubbed(|| self.core.finish(tag));
    }
}

impl<const ROUNDS: usize, T: TagSize> FixedOutputReset for Chaskey<ROUNDS, T> {
    #[inline]
    fn finalize_into_reset(&mut self, tag: &mut Output<Self>) {
        CoreStack::scrubbed(|| self.core.finish_and_reset(tag));
    }
}
