//! Incremental verification.

use super::incremental::scrubbed;
use super::{HeaderStage, Incremental, Session};
use crate::{Scrub, Secret, tags_match};
use aead::{Error, Tag};

/// The first stage of an incremental verification, which takes the associated data.
///
/// It comes from the cipher's `start_verification`.
///
/// Here `cipher` is a `GimliCipher`, an `AceAe128`, a `LolMiniGcm` or a `LolDoubleGcm`.
///
/// ```
/// # use gimli_lwc::{GimliCipher as Cipher, aead::{AeadInOut, KeyInit}};
/// # let (cipher, nonce) = (Cipher::new(&[7; 32].into()), [9; 16].into());
/// # let mut image = *b"a firmware image";
/// # let tag = cipher.encrypt_inout_detached(&nonce, b"v2", (&mut image[..]).into())?;
/// // `image` was encrypted with "v2" as its associated data.
/// let verify = |version: &[u8]| {
///     let mut header = cipher.start_verification(&nonce);
///     header.associate(version)?;
///     let mut message = header.start_message();
///     message.update(&image)?;
///     message.verify(&tag)
/// };
/// assert!(verify(b"v2").is_ok());
/// assert!(verify(b"v3").is_err());
/// # Ok::<(), aead::Error>(())
/// ```
#[must_use = "a verification has no verdict until it is finished"]
pub struct VerifyHeaderStage<C: Incremental>(pub(super) HeaderStage<C>);

/// The second stage of an incremental verification, which reads the ciphertext and checks the tag.
///
/// Here `cipher` is a `GimliCipher`, an `AceAe128`, a `LolMiniGcm` or a `LolDoubleGcm`.
///
/// ```
/// # use gimli_lwc::{GimliCipher as Cipher, aead::{AeadInOut, KeyInit}};
/// # let (cipher, nonce) = (Cipher::new(&[7; 32].into()), [9; 16].into());
/// # let mut image = *b"a firmware image";
/// # let tag = cipher.encrypt_inout_detached(&nonce, b"", (&mut image[..]).into())?;
/// let mut message = cipher.start_verification(&nonce).start_message();
/// for piece in image.chunks(5) {
///     message.update(piece)?;
/// }
/// assert!(message.verify(&tag).is_ok());
/// # Ok::<(), aead::Error>(())
/// ```
///
/// It cannot decrypt, and the associated data cannot follow the message:
///
/// ```compile_fail,E0599
/// # use quintet_modes::aead::{Incremental, VerifyMessageStage};
/// fn too_early<C: Incremental>(mut stage: VerifyMessageStage<C>) {
///     stage.decrypt(&mut [0; 16]);
/// }
/// ```
///
/// ```compile_fail,E0599
/// # use quintet_modes::aead::{Incremental, VerifyMessageStage};
/// fn too_late<C: Incremental>(mut stage: VerifyMessageStage<C>) {
///     stage.associate(b"header");
/// }
/// ```
#[must_use = "a verification has no verdict until it is finished"]
pub struct VerifyMessageStage<C: Incremental>(pub(super) Secret<C::Session>);

/// Ends a session, and compares its tag with `received`.
#[inline(always)]
pub(super) fn conclude<S: Session>(session: &mut S, received: &[u8]) -> aead::Result<()> {
    let authentic = S::Stack::verified(|| {
        let mut valid = [0; 16];
        session.finish(&mut valid);
        tags_match(&mut valid, received)
    });
    if authentic { Ok(()) } else { Err(Error) }
}

impl<C: Incremental> VerifyHeaderStage<C> {
    /// Authenticates the next piece of associated data.
    ///
    /// # Errors
    /// If the total would exceed the cipher's limit. The piece is then ignored.
    #[inline]
    pub fn associate(&mut self, data: &[u8]) -> aead::Result<()> {
        self.0.associate(data)
    }

    /// Ends the associated data.
    #[inline]
    pub fn start_message(self) -> VerifyMessageStage<C> {
        // Unlike a move, a copy lets this stage be erased.
        scrubbed::<C, _>(|| {
            let mut stage = VerifyMessageStage::<C>(self.0.0.clone());
            stage.0.end_header();
            stage
        })
    }
}

impl<C: Incremental> VerifyMessageStage<C> {
    /// Reads the next piece of ciphertext.
    ///
    /// # Errors
    /// If the total would exceed the cipher's limit. The piece is then ignored.
    #[inline]
    pub fn update(&mut self, ciphertext: &[u8]) -> aead::Result<()> {
        let fits = self.0.has_room(0, ciphertext.len() as u64);
        fits.then(|| scrubbed::<C, _>(|| self.0.authenticate(ciphertext))).ok_or(Error)
    }

    /// Ends the message and checks its tag.
    ///
    /// # Errors
    /// If the tag is wrong.
    #[inline]
    pub fn verify(mut self, tag: &Tag<C>) -> aead::Result<()> {
        scrubbed::<C, _>(|| conclude(&mut *self.0, tag))
    }
}
