//! The calls on one message that the modes over LOL offer alike.

use crate::interface::{OverLol, PassStack};
use crate::tuned::Work;
use aead::Error;
use aead::array::{Array, ArraySize};
use core::mem::MaybeUninit;
use lol_cipher::keystream::{Keystream, Lane, split_iv};
use quintet_modes::aead::open;
use quintet_modes::{Aligned, Direction, Scrub, Secret, Stack, stack_bytes};
use quintet_simd::{Backend, Buffer, SMALL_STACK, copy_into, truncate};

/// The longest packet of which a call keeps a copy.
pub const PACKET: usize = if SMALL_STACK { 0 } else { 1536 };

/// The stack of a pass with a copy above it.
pub type CopyStack = Stack<{ stack_bytes(3328 + PACKET, 2048) }>;

/// A key, and where it runs.
#[derive(Clone, Copy)]
pub struct LolKey {
    key: Aligned<32>,
    pub backend: Backend,
}

/// One pass over a message: in a fused kernel if there is one, or else through the mode's plain code.
#[inline(always)]
pub fn pass<M: OverLol<N>, const N: usize>(
    backend: Backend,
    work: Work,
    message: &mut Lane<'_>,
    tag: &mut [u8; N],
) {
    #[inline(never)]
    fn plain<M: OverLol<N>, const N: usize>(
        backend: Backend,
        work: Work,
        message: &mut Lane<'_>,
        tag: &mut [u8; N],
    ) {
        let Lane { key, iv, header, text } = message;
        M::new(backend, Keystream::new(backend, key, *iv)).run(work, header, text.reborrow(), tag);
    }
    match backend.fused() {
        Some(fused) if M::packet(fused, work, message, tag) => {}
        _ => plain::<M, N>(backend, work, message, tag),
    }
}

impl LolKey {
    #[inline]
    pub fn new(key: [u8; 32]) -> Secret<Self> {
        Secret::new(Self { key: Aligned(key), backend: Backend::detect() })
    }

    #[inline(always)]
    pub fn lane<'a>(
        &'a self,
        nonce: &'a Array<u8, impl ArraySize>,
        header: &'a [u8],
        text: Buffer<'a>,
    ) -> Lane<'a> {
        Lane { key: &self.key.0, iv: split_iv(nonce), header, text }
    }

    /// The state for an incremental or vectored call.
    #[inline(always)]
    pub fn session<M: OverLol>(&self, nonce: &Array<u8, impl ArraySize>) -> M {
        M::new(self.backend, Keystream::new(self.backend, &self.key.0, split_iv(nonce)))
    }

    #[inline(always)]
    pub fn encrypt<M: OverLol<N>, T: ArraySize, const N: usize>(
        &self,
        nonce: &Array<u8, impl ArraySize>,
        header: &[u8],
        text: Buffer<'_>,
    ) -> aead::Result<Array<u8, T>> {
        if !M::fits(header.len() as u64, text.len() as u64) {
            return Err(Error);
        }
        Ok(PassStack::scrubbed(|| {
            let (work, mut tag) = (Work::Crypt(Direction::Encrypt), [0; N]);
            pass::<M, N>(self.backend, work, &mut self.lane(nonce, header, text), &mut tag);
            truncate(&tag)
        }))
    }

    #[inline(always)]
    pub fn decrypt<M: OverLol<N>, const N: usize>(
        &self,
        nonce: &Array<u8, impl ArraySize>,
        header: &[u8],
        text: Buffer<'_>,
        tag: &[u8],
    ) -> aead::Result<()> {
        CopyStack::scrubbed(|| self.unseal::<M, N>(nonce, header, text, tag))
    }

    /// `decrypt` for a caller that clears the stack.
    #[inline(always)]
    pub fn unseal<M: OverLol<N>, const N: usize>(
        &self,
        nonce: &Array<u8, impl ArraySize>,
        header: &[u8],
        mut text: Buffer<'_>,
        tag: &[u8],
    ) -> aead::Result<()> {
        if !M::fits(header.len() as u64, text.len() as u64) {
            return Err(Error);
        }
        // Encrypting again costs over half of a decryption, which would help whoever floods a
        // receiver with forgeries. A long packet's ciphertext is kept instead. For a short one, or
        // on Arm, the copy would cost every good packet a tenth.
        const COPIES: bool = PACKET != 0 && !cfg!(target_arch = "aarch64");
        let mut room = MaybeUninit::<[u8; PACKET]>::uninit();
        let in_place = text.get_in().as_ptr() == text.get_out().as_ptr();
        let keeps = COPIES && in_place && text.len() > PACKET / 2;
        let kept = if keeps { copy_into(&mut room, text.get_in()) } else { None };
        open::<RejectionStack, N>(text, tag, |direction, mut text, valid| {
            let work = match (direction, kept) {
                (Direction::Decrypt, _) => Work::Crypt(direction),
                (Direction::Encrypt, Some(kept)) if COPIES && kept.len() == text.len() => {
                    return text.get_out().copy_from_slice(kept);
                }
                (Direction::Encrypt, _) => Work::Restore,
            };
            pass::<M, N>(self.backend, work, &mut self.lane(nonce, header, text), valid);
        })
    }
}

/// As far down as a pass leaves plaintext or a tag.
type RejectionStack = Stack<{ stack_bytes(2048, 1024) }>;
