//! A packet as it is on the wire: before its lengths are checked, after that, and once it is opened.

use super::{BatchAead, Packet};
use crate::Direction;
use aead::{AeadCore, Nonce, Tag};
use core::{fmt, mem};
use quintet_simd::{Sections, stored_by_blocks, truncate};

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
        let Self { cipher, nonce, bytes, header_len } = self;
        let sections = Sections::new(bytes, header_len, size_of::<Tag<C>>())?;
        let fits = C::within_limits(header_len, sections.parts()[1].len());
        if fits { Some(Frame { cipher, nonce, sections }) } else { None }
    }
}

impl<C: AeadCore> fmt::Debug for Datagram<'_, '_, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Datagram { .. }")
    }
}

/// A datagram that has room for its header and tag, and is within the cipher's limits.
pub struct Frame<'c, 'b, C: AeadCore> {
    cipher: &'c C,
    nonce: Nonce<C>,
    /// The header, the text and the tag.
    sections: Sections<'b>,
}

impl<'b, C: BatchAead> Frame<'_, 'b, C> {
    /// All but the tag.
    #[inline(always)]
    pub fn packet(&mut self) -> Packet<'_, C> {
        let [associated_data, buffer, _] = self.sections.parts_mut();
        Packet { cipher: self.cipher, nonce: &self.nonce, associated_data, buffer }
    }

    /// The received tag, unless the bytes have been given up.
    #[inline(always)]
    pub fn tag(&self) -> Option<Tag<C>> {
        let [.., tag] = self.sections.parts();
        if tag.len() == size_of::<Tag<C>>() { Some(truncate(tag)) } else { None }
    }

    /// Writes the start of `tag`, and returns whether there was a place for it.
    #[inline(always)]
    #[must_use]
    pub fn set_tag(&mut self, tag: &[u8]) -> bool {
        let [.., room] = self.sections.parts_mut();
        let Ok(room) = <&mut Tag<C>>::try_from(room) else { return false };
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
            let Some(tag) = self.tag() else { return false };
            C::decrypt_one(self.packet(), &tag).is_ok()
        }
    }

    /// Gives up the bytes.
    #[inline(always)]
    pub(super) fn take(&mut self) -> Opened<'b> {
        Opened(mem::take(&mut self.sections))
    }
}

/// A datagram that [`open_all`](super::open_all) has verified and decrypted. That function has an
/// example.
pub struct Opened<'b>(Sections<'b>);

impl<'b> Opened<'b> {
    /// The header, which is authentic too.
    #[inline]
    pub fn header(&self) -> &[u8] {
        self.0.parts()[0]
    }

    /// The decrypted text.
    #[inline]
    pub fn plaintext(&self) -> &[u8] {
        self.0.parts()[1]
    }

    /// The decrypted text, for as long as the datagram's buffer lives.
    #[inline]
    pub fn into_plaintext(self) -> &'b mut [u8] {
        let [_, plaintext, _] = self.0.into_parts();
        plaintext
    }

    /// The header, the plaintext and the old tag, ready to be sealed again in place.
    #[inline]
    pub fn into_bytes(self) -> &'b mut [u8] {
        self.0.into_bytes()
    }
}

impl fmt::Debug for Opened<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Opened { .. }")
    }
}
