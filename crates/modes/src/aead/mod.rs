//! What every AEAD shares: the handling of a bad tag, and the ways to call it.

mod batch;
mod datagram;
mod incremental;
mod labelled;
mod methods;
mod session;
mod tag_size;
mod two_passes;
mod vectored;
mod verification;

pub use batch::{BatchAead, Packet};
pub use datagram::{Datagram, Frame, Opened};
pub use incremental::{HeaderStage, Incremental, MessageStage};
pub use labelled::{open_all, seal_all};
pub use session::Session;
pub use tag_size::TagSize;
pub use two_passes::{DecryptStage, FirstPass};
pub use vectored::{VectoredAead, decrypt_vectored, encrypt_vectored, total};
pub use verification::{VerifyHeaderStage, VerifyMessageStage};

use crate::tag::tags_match_below;
use crate::{Direction, Scrub};
use aead::{AeadInOut, Error, Nonce};
use quintet_simd::{Buffer, wipe};

/// Decrypts and verifies, within the stack `S`. `crypt` makes one whole pass over a buffer and writes the full tag. It
/// encrypts only to restore a rejected ciphertext, so it may then leave the tag out. Its work must be in a
/// function that is never inlined, which is then below the clearing.
///
/// # Errors
/// If the tag is wrong. An in-place buffer then holds its ciphertext again, and a separate output
/// holds zeros.
#[inline(always)]
pub fn open<S: Scrub, const N: usize>(
    mut buffer: Buffer<'_>,
    tag: &[u8],
    mut crypt: impl FnMut(Direction, Buffer<'_>, &mut [u8; N]),
) -> aead::Result<()> {
    let mut valid = [0; N];
    crypt(Direction::Decrypt, buffer.reborrow(), &mut valid);
    if tags_match_below(&mut valid, tag) {
        return Ok(());
    }
    if buffer.get_in().as_ptr() == buffer.get_out().as_ptr() {
        crypt(Direction::Encrypt, buffer, &mut valid);
        wipe(&mut valid);
    } else {
        wipe(buffer.get_out());
    }
    S::after_rejection();
    Err(Error)
}

/// `AeadInOut::encrypt_in_place`. It encrypts before it makes room for the tag, so that a buffer
/// that moves leaves no plaintext in its old block. If there is no room it decrypts again: the
/// trait's own method would leave the ciphertext, and a retry would then send the plaintext.
///
/// # Errors
/// If the buffer cannot grow or a limit is passed. The buffer is then as it was.
#[inline(always)]
pub fn encrypt_in_place<C: AeadInOut>(
    cipher: &C,
    nonce: &Nonce<C>,
    associated_data: &[u8],
    buffer: &mut dyn aead::Buffer,
) -> aead::Result<()> {
    let length = buffer.len();
    let tag = cipher.encrypt_inout_detached(nonce, associated_data, buffer.as_mut().into())?;
    buffer.extend_from_slice(&tag).or_else(|error| {
        buffer.truncate(length);
        cipher.decrypt_inout_detached(nonce, associated_data, buffer.as_mut().into(), &tag)?;
        Err(error)
    })
}

/// Overrides the trait's method with [`encrypt_in_place`](crate::aead::encrypt_in_place).
#[macro_export]
macro_rules! encrypt_in_place {
    () => {
        #[inline]
        fn encrypt_in_place(
            &self,
            nonce: &aead::Nonce<Self>,
            associated_data: &[u8],
            buffer: &mut dyn aead::Buffer,
        ) -> aead::Result<()> {
            $crate::aead::encrypt_in_place(self, nonce, associated_data, buffer)
        }
    };
}
