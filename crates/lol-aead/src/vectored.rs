//! The vectored calls.
//!
//! A packet's slices are joined on the stack, since two copies cost less than leaving the fused
//! kernel. A longer message goes through the mode's plain code where it lies.

use crate::calls::{CopyStack, LolKey, PACKET, pass};
use crate::interface::OverLol;
use crate::tuned::Work;
use aead::Error;
use aead::array::{Array, ArraySize};
use quintet_modes::aead::{decrypt_vectored, encrypt_vectored, total};
use quintet_modes::{Direction, Scrub, Stack, stack_bytes, tags_match};
use quintet_simd::truncate;

/// A packet and its header.
const ROOM: usize = PACKET + 64;

impl LolKey {
    #[inline]
    pub fn encrypt_vectored<M: OverLol, T: ArraySize>(
        &self,
        nonce: &Array<u8, impl ArraySize>,
        header: &[&[u8]],
        message: &mut [&mut [u8]],
    ) -> aead::Result<Array<u8, T>> {
        if !self.joins(header, message) {
            return encrypt_vectored(|| self.session::<M>(nonce), header, message);
        }
        CopyStack::scrubbed(|| {
            self.joined::<M>(nonce, header, message, None).map(|tag| truncate(&tag))
        })
    }

    #[inline]
    pub fn decrypt_vectored<M: OverLol>(
        &self,
        nonce: &Array<u8, impl ArraySize>,
        header: &[&[u8]],
        message: &mut [&mut [u8]],
        tag: &[u8],
    ) -> aead::Result<()> {
        if !self.joins(header, message) {
            return decrypt_vectored(|| self.session::<M>(nonce), header, message, tag);
        }
        let opened =
            CopyStack::scrubbed(|| self.joined::<M>(nonce, header, message, Some(tag)).is_ok());
        if opened {
            return Ok(());
        }
        Stack::<{ stack_bytes(ROOM + 2048, 0) }>::after_rejection();
        Err(Error)
    }

    #[inline(always)]
    fn joins(&self, header: &[&[u8]], message: &[&mut [u8]]) -> bool {
        self.backend.fused().is_some()
            && total(header).saturating_add(total(message)) <= ROOM as u64
    }

    /// Encrypts and returns the tag, or decrypts if one is `received`. A forgery changes no slice.
    #[inline(never)]
    fn joined<M: OverLol>(
        &self,
        nonce: &Array<u8, impl ArraySize>,
        header: &[&[u8]],
        message: &mut [&mut [u8]],
        received: Option<&[u8]>,
    ) -> aead::Result<[u8; 16]> {
        let (mut room, mut tag) = (&mut [0; ROOM][..], [0; 16]);
        let header = join(&mut room, header.iter().copied()).ok_or(Error)?;
        let text = join(&mut room, message.iter().map(|slice| &**slice)).ok_or(Error)?;
        let work =
            Work::Crypt(if received.is_some() { Direction::Decrypt } else { Direction::Encrypt });
        pass::<M, 16>(self.backend, work, &mut self.lane(nonce, header, text.into()), &mut tag);
        if received.is_some_and(|received| !tags_match(&mut tag, received)) {
            return Err(Error);
        }
        let mut text = &*text;
        for slice in message {
            slice.copy_from_slice(text.split_off(..slice.len()).ok_or(Error)?);
        }
        Ok(tag)
    }
}

/// Copies the slices to the front of `room`, and removes that.
#[inline]
fn join<'r, 's>(
    room: &mut &'r mut [u8],
    slices: impl Iterator<Item = &'s [u8]>,
) -> Option<&'r mut [u8]> {
    let mut length = 0;
    for slice in slices {
        room.get_mut(length..)?.get_mut(..slice.len())?.copy_from_slice(slice);
        length += slice.len();
    }
    room.split_off_mut(..length)
}
