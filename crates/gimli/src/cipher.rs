//! Gimli-Cipher, the duplex AEAD of the NIST submission.

use crate::sponge::{Gimli, NIST};
use aead::consts::{U16, U32};
use core::marker::PhantomData;
use quintet_modes::aead::TagSize;
use quintet_modes::duplex::{DuplexAead, DuplexKey, Phase, Words};
use quintet_modes::{Aligned, Secret, Stack, duplex_aead, opaque, stack_bytes, to_clear};
use quintet_simd::SMALL;
use quintet_simd::vector::Bits;

/// The mode, which the submission calls `gimli24v1`.
#[derive(Clone, Copy)]
pub struct Mode;

impl DuplexAead<12> for Mode {
    type Permutation = Gimli;
    type Key = Aligned<32>;
    type KeyBlocks = [u8; 0];
    type Stack = Stack<{ stack_bytes(1024, to_clear(416, 288)) }>;

    /// The nonce, then the key.
    #[inline(always)]
    fn load(key: &Aligned<32>, nonce: &[u8; 16], state: &mut impl Words) {
        for (i, word) in nonce.as_chunks().0.iter().enumerate() {
            state[i] = u32::from_le_bytes(*word);
        }
        for (i, word) in key.0.as_chunks().0.iter().enumerate() {
            state[4 + i] = u32::from_le_bytes(*word);
        }
    }

    #[inline(always)]
    fn key_blocks(_: &Aligned<32>) -> &[u8; 0] {
        &[]
    }

    const ASSOCIATED_DATA: Phase = Phase::padded(0, NIST);
    const MESSAGE: Phase = Phase::padded(0, NIST);

    #[inline(always)]
    fn tag(state: &impl Words, tag: &mut [u8; 16]) {
        for (i, bytes) in tag.as_chunks_mut().0.iter_mut().enumerate() {
            // The pin keeps a small build from linking `memcpy` for this.
            *bytes = if SMALL { state[i].pinned() } else { state[i] }.to_le_bytes();
        }
    }
}

/// Gimli-Cipher (`gimli24v1`): a 32-byte key, a 16-byte nonce and a 16-byte tag.
///
/// Never encrypt twice with the same key and nonce.
///
/// ```
/// use gimli_lwc::{GimliCipher, aead::{AeadInOut, KeyInit}};
///
/// # let (key, nonce) = ([7; 32].into(), [9; 16].into());
/// let (cipher, mut buffer) = (GimliCipher::new(&key), *b"21.5 C");
/// let tag = cipher.encrypt_inout_detached(&nonce, b"sensor 4", (&mut buffer[..]).into())?;
/// cipher.decrypt_inout_detached(&nonce, b"sensor 4", (&mut buffer[..]).into(), &tag)?;
/// assert_eq!(&buffer, b"21.5 C");
/// # Ok::<(), gimli_lwc::aead::Error>(())
/// ```
#[derive(Clone)]
pub struct GimliCipher(Secret<DuplexKey<Mode, 12>>);

opaque!([] GimliCipher, "GimliCipher");
duplex_aead!([] GimliCipher, |key| Self(key), Mode, 12, key: U32, tag: U16, gimli_lwc::GimliCipher);

/// [`GimliCipher`] with the first `T` bytes of its tag, for links where 16 are too many.
///
/// One forgery against a tag of t bits succeeds with a probability of 2⁻ᵗ, however long the message
/// is. The design does not bind the length, so **each key must have one tag length**.
///
/// ```
/// use gimli_lwc::{TruncatedGimliCipher, aead::{AeadInOut, consts::U8}};
///
/// # let (key, nonce) = ([7; 32].into(), [9; 16].into());
/// let (cipher, mut frame) = (TruncatedGimliCipher::<U8>::new(&key), *b"21.5 C");
/// let tag = cipher.encrypt_inout_detached(&nonce, b"sensor 4", (&mut frame[..]).into())?;
/// assert_eq!(tag.len(), 8);
/// cipher.decrypt_inout_detached(&nonce, b"sensor 4", (&mut frame[..]).into(), &tag)?;
/// # Ok::<(), gimli_lwc::aead::Error>(())
/// ```
#[derive(Clone)]
pub struct TruncatedGimliCipher<T: TagSize>(Secret<DuplexKey<Mode, 12>>, PhantomData<T>);

opaque!([T: TagSize] TruncatedGimliCipher<T>, "GimliCipher/{}", 8 * T::USIZE);
duplex_aead!(
    [T: TagSize] TruncatedGimliCipher<T>, |key| Self(key, PhantomData), Mode, 12, key: U32, tag: T,
    gimli_lwc::TruncatedGimliCipher<aead::consts::U8>
);
