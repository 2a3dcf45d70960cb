//! The interface of an AEAD's batches.

use super::Frame;
use crate::Direction;
use crate::batch::window::{WINDOW, Window, put};
use crate::batch::{BatchError, LengthMismatch};
use aead::{AeadCore, Error, Nonce, Tag};
use core::{fmt, slice};
use quintet_simd::truncate;

/// One message of a batch, with its own key and nonce. Where the header, text and tag share a
/// buffer, a [`Datagram`](super::Datagram) is easier to use.
///
/// Here `Cipher` is any type that implements [`BatchAead`].
///
/// ```
/// # use gimli_lwc::{GimliCipher as Cipher, Packet, aead::{AeadInOut, KeyInit}};
/// # let (cipher, nonce) = (&Cipher::new(&[7; 32].into()), &[9; 16].into());
/// let (mut reading, mut tags) = (*b"21.5 C", [Default::default()]);
/// let packet = Packet { cipher, nonce, associated_data: b"sensor 4", buffer: &mut reading };
/// Cipher::encrypt_batch(&mut [packet], &mut tags)?;
///
/// // The receiver does not need to use a batch.
/// cipher.decrypt_inout_detached(nonce, b"sensor 4", (&mut reading[..]).into(), &tags[0])?;
/// assert_eq!(&reading, b"21.5 C");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Packet<'a, C: AeadCore> {
    /// The cipher that holds this message's key.
    pub cipher: &'a C,
    /// The nonce. Never encrypt twice with the same key and nonce.
    pub nonce: &'a Nonce<C>,
    /// Data that is authenticated but not encrypted.
    pub associated_data: &'a [u8],
    /// The plaintext or ciphertext, without the tag. It is transformed in place.
    pub buffer: &'a mut [u8],
}

impl<C: AeadCore> fmt::Debug for Packet<'_, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Packet { .. }")
    }
}

/// An AEAD that works on many packets at once, for generic code. Each implementing type also has
/// the two batch calls as inherent methods, and works with [`seal_all`](super::seal_all) and
/// [`open_all`](super::open_all).
///
/// ```
/// # use gimli_lwc::{BatchAead, GimliCipher, LengthMismatch, Packet, aead::{KeyInit, Tag}};
/// fn tags_of<C: BatchAead>(packets: &mut [Packet<'_, C>]) -> Result<Vec<Tag<C>>, LengthMismatch> {
///     let mut tags = vec![Tag::<C>::default(); packets.len()];
///     C::encrypt_batch(packets, &mut tags)?;
///     Ok(tags)
/// }
///
/// # let cipher = &GimliCipher::new(&[7; 32].into());
/// # let nonces = [[1; 16].into(), [2; 16].into()];
/// let (mut first, mut second) = (*b"21.5 C", *b"door open");
/// let tags = tags_of(&mut [
///     Packet { cipher, nonce: &nonces[0], associated_data: b"", buffer: &mut first },
///     Packet { cipher, nonce: &nonces[1], associated_data: b"", buffer: &mut second },
/// ])?;
/// assert_eq!(tags.len(), 2);
/// assert_ne!(&second, b"door open");
/// # Ok::<(), LengthMismatch>(())
/// ```
pub trait BatchAead: AeadCore + Sized {
    /// Encrypts each packet in place, and writes its tag at the same index.
    ///
    /// # Errors
    /// If the slices differ in length, or a packet is longer than the cipher allows. Nothing is
    /// written then.
    fn encrypt_batch(
        packets: &mut [Packet<'_, Self>],
        tags: &mut [Tag<Self>],
    ) -> Result<(), LengthMismatch>;

    /// Verifies and decrypts each packet in place, and marks those that pass in `authentic`. A
    /// rejected packet keeps its ciphertext.
    ///
    /// # Errors
    /// Unless every packet is authentic.
    fn decrypt_batch(
        packets: &mut [Packet<'_, Self>],
        tags: &[Tag<Self>],
        authentic: &mut [bool],
    ) -> Result<(), BatchError>;

    /// Whether the cipher takes a packet of these lengths. A type that has limits overrides this,
    /// so that a datagram over them is rejected before it joins a batch.
    #[inline]
    #[allow(unused_variables, reason = "the names are for the documentation")]
    fn within_limits(header_len: usize, text_len: usize) -> bool {
        true
    }

    // LOL overrides the rest, since describing a packet twice costs its shortest a sixth.

    /// Whether this datagram may gain by waiting for others.
    #[doc(hidden)]
    #[inline(always)]
    fn waits(_: &Packet<'_, Self>) -> bool {
        true
    }

    #[doc(hidden)]
    #[inline]
    fn encrypt_one(packet: Packet<'_, Self>) -> aead::Result<Tag<Self>> {
        let mut tag = truncate(&[]);
        Self::encrypt_batch(&mut [packet], slice::from_mut(&mut tag)).map_err(|_| Error)?;
        Ok(tag)
    }

    #[doc(hidden)]
    #[inline]
    fn decrypt_one(packet: Packet<'_, Self>, tag: &Tag<Self>) -> aead::Result<()> {
        Self::decrypt_batch(&mut [packet], slice::from_ref(tag), &mut [false]).map_err(|_| Error)
    }

    /// Seals or opens one window, and marks the datagrams with which that succeeds.
    #[doc(hidden)]
    #[inline]
    fn crypt_frames(direction: Direction, frames: &mut [Frame<'_, '_, Self>], passed: &mut [bool]) {
        // In a tuple, an unoptimised build would keep several copies of each.
        let mut packets = Window::new();
        let mut tags = Window::new();
        for frame in frames.iter_mut().take(WINDOW) {
            let Some(tag) = frame.tag() else { return };
            put(&mut tags, tag);
            put(&mut packets, frame.packet());
        }
        if direction == Direction::Decrypt {
            // Whatever the error, only the packets that have passed are marked.
            _ = Self::decrypt_batch(&mut packets, &tags, passed);
            return;
        }
        let sealed = Self::encrypt_batch(&mut packets, &mut tags).is_ok();
        drop(packets);
        for ((frame, tag), passed) in frames.iter_mut().zip(&tags).zip(passed) {
            // Only another crate's cipher can refuse a batch, for a limit that it has not declared.
            *passed = if sealed { frame.set_tag(tag) } else { frame.crypt(direction) };
        }
    }
}
