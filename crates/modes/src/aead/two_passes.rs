//! Decryption in a second pass over storage, which the public crates offer in `hazmat`.

use super::incremental::scrubbed;
use super::verification::conclude;
use super::{Incremental, Session, VerifyHeaderStage};
use crate::{Direction, Secret};
use aead::array::typenum::Unsigned;
use aead::{Error, Tag};

/// The first of two passes over a stored message that has one tag and does not fit in memory.
///
/// **The second pass decrypts whatever the storage holds by then.** If that has changed, it hands
/// out plaintext that is not authentic, and only [`DecryptStage::finish`] can tell. Pieces that an
/// attacker has changed may also reveal the message. Use this to read what is already stored, and
/// give new data a tag for each page, with the `aead-stream` crate.
///
/// ```
/// # use gimli_lwc::{GimliCipher, aead::AeadInOut, hazmat::FirstPass};
/// # let (cipher, nonce) = (GimliCipher::new(&[7; 32].into()), [9; 16].into());
/// # let mut image = *b"a firmware image";
/// # let tag = cipher.encrypt_inout_detached(&nonce, b"v2", (&mut image[..]).into())?;
/// let mut header = cipher.start_verification(&nonce);
/// header.associate(b"v2")?;
/// let mut first_pass = FirstPass::new(header);
/// image.chunks(5).try_for_each(|piece| first_pass.update(piece))?;
///
/// let mut second_pass = first_pass.verify(&tag)?;
/// image.chunks_mut(7).try_for_each(|piece| second_pass.decrypt(piece))?;
/// second_pass.finish()?; // Only now may the plaintext be used.
/// assert_eq!(&image, b"a firmware image");
/// # Ok::<(), aead::Error>(())
/// ```
#[must_use = "a verification has no verdict until it is finished"]
pub struct FirstPass<C: Incremental>(Secret<Verifying<C::Session>>);

#[derive(Clone, Copy)]
struct Verifying<S> {
    session: S,
    /// The session as it was before the message, for the second pass.
    after_header: S,
    length: u64,
}

/// The second pass, which decrypts. Only a [`FirstPass`] with a valid tag gives one; that type has
/// the risks and an example.
#[must_use = "the plaintext is not known to be authentic until `finish` succeeds"]
pub struct DecryptStage<C: Incremental>(Secret<Decrypting<C::Session>>);

#[derive(Clone, Copy)]
struct Decrypting<S> {
    session: S,
    /// The bytes of the verified message that are still to come.
    left: u64,
    /// The tag that was verified, at the front.
    tag: [u8; 16],
}

impl<C: Incremental> FirstPass<C> {
    /// Ends the associated data, in place of [`VerifyHeaderStage::start_message`].
    #[inline]
    pub fn new(mut header: VerifyHeaderStage<C>) -> Self {
        scrubbed::<C, _>(|| {
            let session = &mut *header.0.0;
            session.end_header();
            Self(Secret::new(Verifying { session: *session, after_header: *session, length: 0 }))
        })
    }

    /// Reads the next piece of ciphertext.
    ///
    /// # Errors
    /// If the total would exceed the cipher's limit. The piece is then ignored.
    #[inline]
    pub fn update(&mut self, ciphertext: &[u8]) -> aead::Result<()> {
        let (first, more) = (&mut *self.0, ciphertext.len() as u64);
        let total = first.length.checked_add(more).filter(|_| first.session.has_room(0, more));
        first.length = total.ok_or(Error)?;
        scrubbed::<C, _>(|| first.session.authenticate(ciphertext));
        Ok(())
    }

    /// Ends the message and checks its tag. On success it gives the second pass.
    ///
    /// # Errors
    /// If the tag is wrong.
    #[inline]
    pub fn verify(mut self, tag: &Tag<C>) -> aead::Result<DecryptStage<C>> {
        scrubbed::<C, _>(|| {
            conclude(&mut self.0.session, tag)?;
            let tag = core::array::from_fn(|i| tag.get(i).copied().unwrap_or(0));
            let second = Decrypting { session: self.0.after_header, left: self.0.length, tag };
            Ok(DecryptStage(Secret::new(second)))
        })
    }
}

impl<C: Incremental> DecryptStage<C> {
    /// Decrypts the next piece of the verified ciphertext in place.
    ///
    /// # Errors
    /// If the total would be longer than the verified message. The piece is then left as it was.
    #[inline]
    pub fn decrypt(&mut self, piece: &mut [u8]) -> aead::Result<()> {
        self.0.left = self.0.left.checked_sub(piece.len() as u64).ok_or(Error)?;
        scrubbed::<C, _>(|| C::crypt_piece(&mut self.0.session, Direction::Decrypt, piece));
        Ok(())
    }

    /// Checks that the second pass saw the whole of the verified message, unchanged.
    ///
    /// # Errors
    /// If it did not. All that `decrypt` gave must then be destroyed.
    #[inline]
    pub fn finish(mut self) -> aead::Result<()> {
        let Decrypting { session, left, tag } = &mut *self.0;
        let verdict = scrubbed::<C, _>(|| conclude(session, &tag[..C::TagSize::USIZE]));
        if *left == 0 { verdict } else { Err(Error) }
    }
}
