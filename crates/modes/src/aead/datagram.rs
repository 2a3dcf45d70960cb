//! A packet as it is on the wire: before its lengths are checked, after that, and once it is opened.

use super::{BatchAead, Packet};
use crate::Direction;
use aead::{AeadCore, Nonce, Tag};
use core::{fmt, mem};
use quintet_simd::{stored_by_blocks, truncate};

/// A packet as it is on the wire, with its key and nonce. [`seal_all`](super::seal_all) and
/// [`open_all`](super::open_all) take it, and have examples.
#[must_use = "pass it to `seal_all` or `open_all`"]
pub struct Datagram<'c, 'b, C: AeadCore> {
    cipher: &'c C,
    nonce: Nonce<C>,
    bytes: &'b mut [u8],
    header_len: usize,
}

impl<'c, 'b, C: BatchAead> Datagram<'c, 'b, C> {
    /// `bytes` is a header of `header_len` bytes, which is authenticated but not encrypted, then the
    /// text, and then the tag or room for it. Never seal twice with the same key and nonce.
    ///
    /// If `bytes` is too short for the header and a tag, or longer than the cipher allows, the
    /// call that takes the datagram rejects it.
    #[inline]
    pub fn new(cipher: &'c C, nonce: Nonce<C>, bytes: &'b mut [u8], header_len: usize) -> Self {
        Self { cipher, nonce: stored_by_blocks(nonce), bytes, header_len }
    }

    #[inline(always)]
    pub(super) fn checked(self) -> Option<Frame<'c, 'b, C>> {
        let text_len =
            self.bytes.len().checked_sub(size_of::<Tag<C>>())?.checked_sub(self.header_len)?;
        if C::within_limits(self.header_len, text_len) { Some(Frame(self)) } else { None }
    }
}

impl<C: AeadCore> fmt::Debug for Datagram<'_, '_, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Datagram { .. }")
    }
}

/// A datagram that has room for its header and tag, and is within the cipher's limits.
pub struct Frame<'c, 'b, C: AeadCore>(Datagram<'c, 'b, C>);

impl<'b, C: BatchAead> Frame<'_, 'b, C> {
    #[inline(always)]
    fn tag_start(&self) -> usize {
        self.0.bytes.len().wrapping_sub(size_of::<Tag<C>>())
    }

    /// All but the tag.
    #[inline(always)]
    pub fn packet(&mut self) -> Packet<'_, C> {
        let tag_start = self.tag_start();
        let Datagram { cipher, nonce, bytes, header_len } = &mut self.0;
        let (associated_data, buffer) = split(split(bytes, tag_start).0, *header_len);
        Packet { cipher, nonce, associated_data, buffer }
    }

    /// The received tag.
    #[inline(always)]
    pub fn tag(&mut self) -> &mut [u8] {
        let tag_start = self.tag_start();
        split(self.0.bytes, tag_start).1
    }

    /// Returns whether the tag was written.
    #[inline(always)]
    #[must_use]
    pub fn set_tag(&mut self, tag: &[u8]) -> bool {
        let Ok(room) = <&mut Tag<C>>::try_from(self.tag()) else { return false };
        *room = truncate(tag);
        true
    }

    /// Seals or opens it alone, and returns whether that succeeded.
    #[inline(always)]
    pub(super) fn crypt(&mut self, direction: Direction) -> bool {
        if matches!(direction, Direction::Encrypt) {
            let Ok(tag) = C::encrypt_one(self.packet()) else { return false };
            self.set_tag(&tag)
        } else {
            let tag = truncate(self.tag());
            C::decrypt_one(self.packet(), &tag).is_ok()
        }
    }

    /// Gives up the bytes.
    #[inline(always)]
    pub(super) fn take(&mut self) -> Opened<'b> {
        let (header_len, tag_start) = (self.0.header_len, self.tag_start());
        Opened { bytes: mem::take(&mut self.0.bytes), header_len, tag_start }
    }
}

/// For a place that `checked` has found to be within the bytes. This form links no panic.
#[inline(always)]
fn split(bytes: &mut [u8], at: usize) -> (&mut [u8], &mut [u8]) {
    let Some(parts) = bytes.split_at_mut_checked(at) else { return (&mut [], &mut []) };
    parts
}

/// A datagram that [`open_all`](super::open_all) has verified and decrypted. That function has an
/// example.
pub struct Opened<'b> {
    bytes: &'b mut [u8],
    header_len: usize,
    tag_start: usize,
}

impl<'b> Opened<'b> {
    /// The header, which is authentic too.
    #[inline]
    pub fn header(&self) -> &[u8] {
        self.bytes.get(..self.header_len).unwrap_or_default()
    }

    /// The decrypted text.
    #[inline]
    pub fn plaintext(&self) -> &[u8] {
        self.bytes.get(self.header_len..self.tag_start).unwrap_or_default()
    }

    /// The decrypted text, for as long as the datagram's buffer lives.
    #[inline]
    pub fn into_plaintext(self) -> &'b mut [u8] {
        self.bytes.get_mut(self.header_len..self.tag_start).unwrap_or_default()
    }

    /// The header, the plaintext and the old tag, ready to be sealed again in place.
    #[inline]
    pub fn into_bytes(self) -> &'b mut [u8] {
        self.bytes
    }
}

impl fmt::Debug for Opened<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Opened { .. }")
    }
}
