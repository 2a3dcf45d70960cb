//! The vectored calls, on a message that lies in several slices.

use super::Session;
use crate::tag::tags_match_below;
use crate::{Direction, Scrub};
use aead::array::{Array, ArraySize};
use aead::{AeadCore, Error, Nonce, Tag};
use core::ops::Deref;
use quintet_simd::{truncate, wipe};

/// An AEAD with vectored calls, for generic code. Each implementing type also has them as inherent
/// methods.
///
/// ```
/// # use gimli_lwc::{GimliCipher as Cipher, aead::{AeadInOut, KeyInit}};
/// # let (cipher, nonce) = (Cipher::new(&[7; 32].into()), [9; 16].into());
/// # use gimli_lwc::{VectoredAead, aead::{Nonce, Tag}};
/// // Encrypts a message that starts at `start` and wraps around the end of a ring buffer.
/// fn seal<C: VectoredAead>(
///     cipher: &C,
///     nonce: &Nonce<C>,
///     ring: &mut [u8],
///     start: usize,
/// ) -> aead::Result<Tag<C>> {
///     let (back, front) = ring.split_at_mut(start);
///     cipher.encrypt_vectored(nonce, &[], &mut [front, back])
/// }
///
/// let mut ring = *b"opendoor ";
/// let tag = seal(&cipher, &nonce, &mut ring, 4)?;
/// ring.rotate_left(4);
/// cipher.decrypt_vectored(&nonce, &[], &mut [&mut ring], &tag)?;
/// assert_eq!(&ring, b"door open");
/// # Ok::<(), aead::Error>(())
/// ```
pub trait VectoredAead: AeadCore {
    /// Encrypts the slices of `message` in place, with the slices of `header` as associated
    /// data. The ciphertext and tag are the same as from a single call on the joined slices.
    ///
    /// # Errors
    /// If the header or the message is longer than the cipher allows. The slices are then
    /// unchanged.
    fn encrypt_vectored(
        &self,
        nonce: &Nonce<Self>,
        header: &[&[u8]],
        message: &mut [&mut [u8]],
    ) -> aead::Result<Tag<Self>>;

    /// Verifies the slices of `message` and decrypts them in place.
    ///
    /// # Errors
    /// If the tag is wrong or a length limit is exceeded. Every slice then holds its ciphertext.
    fn decrypt_vectored(
        &self,
        nonce: &Nonce<Self>,
        header: &[&[u8]],
        message: &mut [&mut [u8]],
        tag: &Tag<Self>,
    ) -> aead::Result<()>;
}

/// Slices of a header may overlap, so their total can pass `usize::MAX`.
#[inline]
pub fn total(slices: &[impl Deref<Target = [u8]>]) -> u64 {
    slices.iter().fold(0, |sum, slice| sum.saturating_add(slice.len() as u64))
}

#[inline(never)]
fn pass<S: Session>(
    start: &impl Fn() -> S,
    header: &[&[u8]],
    direction: Direction,
    message: &mut [&mut [u8]],
    tag: &mut [u8; 16],
) -> aead::Result<()> {
    let mut session = start();
    if !session.has_room(total(header), total(message)) {
        return Err(Error);
    }
    session.begin();
    header.iter().for_each(|slice| session.associate(slice));
    session.end_header();
    message.iter_mut().for_each(|slice| session.crypt(direction, (*slice).into()));
    session.finish(tag);
    Ok(())
}

/// [`VectoredAead::encrypt_vectored`] on the session that `start` makes.
///
/// # Errors
/// As there.
#[inline(always)]
pub fn encrypt_vectored<S: Session, N: ArraySize>(
    start: impl Fn() -> S,
    header: &[&[u8]],
    message: &mut [&mut [u8]],
) -> aead::Result<Array<u8, N>> {
    S::Stack::scrubbed(|| {
        let mut tag = [0; 16];
        pass(&start, header, Direction::Encrypt, message, &mut tag)?;
        Ok(truncate(&tag))
    })
}

/// [`VectoredAead::decrypt_vectored`] on the session that `start` makes.
///
/// # Errors
/// As there.
#[inline(always)]
pub fn decrypt_vectored<S: Session>(
    start: impl Fn() -> S,
    header: &[&[u8]],
    message: &mut [&mut [u8]],
    tag: &[u8],
) -> aead::Result<()> {
    S::Stack::scrubbed(|| {
        let mut valid = [0; 16];
        pass(&start, header, Direction::Decrypt, message, &mut valid)?;
        if tags_match_below(&mut valid, tag) {
            return Ok(());
        }
        let restored = pass(&start, header, Direction::Encrypt, message, &mut valid);
        wipe(&mut valid);
        S::Stack::after_rejection();
        restored.and(Err(Error))
    })
}
