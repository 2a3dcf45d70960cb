//! ACE-AE-128 (Algorithm 2 of the paper).

use crate::ace::{A, B, C, D, E};
use crate::sponge::{Ace, PADDING};
use aead::consts::U16;
use core::marker::PhantomData;
use quintet_modes::aead::TagSize;
use quintet_modes::duplex::{DuplexAead, DuplexKey, Phase, Words};
use quintet_modes::{Aligned, Secret, Stack, duplex_aead, opaque, stack_bytes, to_clear};

/// Where each 32-bit part of the key is loaded, and that of the tag extracted.
const fn key_word(part: usize) -> usize {
    (if part < 2 { A } else { C }) + part % 2
}

const fn nonce_word(part: usize) -> usize {
    (if part < 2 { B } else { E }) + part % 2
}

/// The mode. Each phase has its domain separator.
#[derive(Clone, Copy)]
pub struct Mode;

impl DuplexAead<10> for Mode {
    type Permutation = Ace;
    type Key = Aligned<16>;
    type KeyBlocks = Aligned<16>;
    type Stack = Stack<{ stack_bytes(1024, to_clear(480, 432)) }>;

    /// load-AE
    #[inline(always)]
    fn load(key: &Aligned<16>, nonce: &[u8; 16], state: &mut impl Words) {
        for i in 0..4 {
            state[key_word(i)] = u32::from_be_bytes(key.0.as_chunks().0[i]);
            state[nonce_word(i)] = u32::from_be_bytes(nonce.as_chunks().0[i]);
        }
        (state[D], state[D + 1]) = (0, 0);
    }

    #[inline(always)]
    fn key_blocks(key: &Aligned<16>) -> &Aligned<16> {
        key
    }

    const INITIALIZATION: Phase = Phase::unpadded(0b00);
    const ASSOCIATED_DATA: Phase = Phase::padded(0b01, PADDING).skipped_if_empty();
    const MESSAGE: Phase = Phase::padded(0b10, PADDING);
    const FINALIZATION: Phase = Phase::unpadded(0b00);

    /// tagextract
    #[inline(always)]
    fn tag(state: &impl Words, tag: &mut [u8; 16]) {
        for (i, bytes) in tag.as_chunks_mut().0.iter_mut().enumerate() {
            *bytes = state[key_word(i)].to_be_bytes();
        }
    }
}

/// ACE-AE-128: a 16-byte key, a 16-byte nonce and a 16-byte tag.
///
/// Never encrypt twice with the same key and nonce.
///
/// ```
/// use ace_lwc::{AceAe128, aead::{AeadInOut, KeyInit}};
///
/// # let (key, nonce) = ([7; 16].into(), [9; 16].into());
/// let (cipher, mut buffer) = (AceAe128::new(&key), *b"21.5 C");
/// let tag = cipher.encrypt_inout_detached(&nonce, b"sensor 4", (&mut buffer[..]).into())?;
/// cipher.decrypt_inout_detached(&nonce, b"sensor 4", (&mut buffer[..]).into(), &tag)?;
/// assert_eq!(&buffer, b"21.5 C");
/// # Ok::<(), ace_lwc::aead::Error>(())
/// ```
#[derive(Clone)]
pub struct AceAe128(Secret<DuplexKey<Mode, 10>>);

opaque!([] AceAe128, "AceAe128");
duplex_aead!([] AceAe128, |key| Self(key), Mode, 10, key: U16, tag: U16, ace_lwc::AceAe128);

/// [`AceAe128`] with the first `T` bytes of its tag, for links where 16 are too many.
///
/// One forgery against a tag of t bits succeeds with a probability of 2⁻ᵗ, however long the message
/// is. The design does not bind the length, so **each key must have one tag length**.
///
/// ```
/// use ace_lwc::{TruncatedAceAe128, aead::{AeadInOut, consts::U8}};
///
/// # let (key, nonce) = ([7; 16].into(), [9; 16].into());
/// let (cipher, mut frame) = (TruncatedAceAe128::<U8>::new(&key), *b"21.5 C");
/// let tag = cipher.encrypt_inout_detached(&nonce, b"sensor 4", (&mut frame[..]).into())?;
/// assert_eq!(tag.len(), 8);
/// cipher.decrypt_inout_detached(&nonce, b"sensor 4", (&mut frame[..]).into(), &tag)?;
/// # Ok::<(), ace_lwc::aead::Error>(())
/// ```
#[derive(Clone)]
pub struct TruncatedAceAe128<T: TagSize>(Secret<DuplexKey<Mode, 10>>, PhantomData<T>);

opaque!([T: TagSize] TruncatedAceAe128<T>, "AceAe128/{}", 8 * T::USIZE);
duplex_aead!(
    [T: TagSize] TruncatedAceAe128<T>, |key| Self(key, PhantomData), Mode, 10, key: U16, tag: T,
    ace_lwc::TruncatedAceAe128<aead::consts::U8>
);
