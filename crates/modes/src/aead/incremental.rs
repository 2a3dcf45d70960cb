//! Incremental encryption.

use super::{DecryptStage, FirstPass, Session, VerifyHeaderStage, VerifyMessageStage};
use crate::{Direction, Scrub, Secret};
use aead::{AeadCore, Error, Nonce, Tag};
use core::fmt;
use quintet_simd::truncate;

/// An AEAD that takes a message in pieces, for generic code. Each implementing type also has these
/// calls as inherent methods. Other crates cannot implement this trait.
///
/// ```
/// # use gimli_lwc::{GimliCipher as Cipher, aead::{AeadInOut, KeyInit}};
/// # let (cipher, nonce) = (Cipher::new(&[7; 32].into()), [9; 16].into());
/// # use gimli_lwc::{Incremental, aead::{Nonce, Tag}};
/// fn seal_pages<C: Incremental>(cipher: &C, nonce: &Nonce<C>, file: &mut [u8]) -> aead::Result<Tag<C>> {
///     let mut message = cipher.start_encryption(nonce).start_message();
///     file.chunks_mut(256).try_for_each(|page| message.encrypt(page))?;
///     Ok(message.finish())
/// }
///
/// let mut file = [0xa5; 1000];
/// let tag = seal_pages(&cipher, &nonce, &mut file)?;
/// cipher.decrypt_inout_detached(&nonce, b"", (&mut file[..]).into(), &tag)?;
/// assert_eq!(file, [0xa5; 1000]);
/// # Ok::<(), aead::Error>(())
/// ```
pub trait Incremental: AeadCore + Sized + crate::Sealed {
    #[doc(hidden)]
    type Session: Session + Copy;

    /// Lets a cipher put a quicker form in the place of its session's.
    #[doc(hidden)]
    #[inline(always)]
    fn crypt_piece(session: &mut Self::Session, direction: Direction, piece: &mut [u8]) {
        session.crypt(direction, piece.into());
    }

    /// Begins to encrypt a message that comes in pieces. The ciphertext and tag are the same as
    /// from a single call.
    fn start_encryption(&self, nonce: &Nonce<Self>) -> HeaderStage<Self>;

    /// Begins to verify a message that comes in pieces, without decrypting it.
    #[inline]
    fn start_verification(&self, nonce: &Nonce<Self>) -> VerifyHeaderStage<Self> {
        // Wrapping the stage moves it, so that too is followed by a clearing.
        scrubbed::<Self, _>(|| VerifyHeaderStage(self.start_encryption(nonce)))
    }
}

#[inline(always)]
pub(super) fn scrubbed<C: Incremental, R>(call: impl FnOnce() -> R) -> R {
    <C::Session as Session>::Stack::scrubbed(call)
}

/// The first stage of an incremental encryption, which takes the associated data.
///
/// It comes from the cipher's `start_encryption`. Neither this stage nor the next can be cloned,
/// because the copies would encrypt under the same nonce.
///
/// Here `cipher` is a `GimliCipher`, an `AceAe128`, a `LolMiniGcm` or a `LolDoubleGcm`.
///
/// ```
/// # use gimli_lwc::{GimliCipher as Cipher, aead::{AeadInOut, KeyInit}};
/// # let (cipher, nonce) = (Cipher::new(&[7; 32].into()), [9; 16].into());
/// let mut header = cipher.start_encryption(&nonce);
/// header.associate(b"sensor ")?;
/// header.associate(b"4")?;
/// let tag = header.start_message().finish(); // The message itself is empty.
///
/// let verdict = cipher.decrypt_inout_detached(&nonce, b"sensor 4", (&mut [][..]).into(), &tag);
/// assert!(verdict.is_ok());
/// # Ok::<(), aead::Error>(())
/// ```
#[must_use = "an encryption has no tag until it is finished"]
pub struct HeaderStage<C: Incremental>(pub(super) Secret<C::Session>);

/// The second stage of an incremental encryption, which takes the plaintext.
///
/// Here `cipher` is a `GimliCipher`, an `AceAe128`, a `LolMiniGcm` or a `LolDoubleGcm`.
///
/// ```
/// # use gimli_lwc::{GimliCipher as Cipher, aead::{AeadInOut, KeyInit}};
/// # let (cipher, nonce) = (Cipher::new(&[7; 32].into()), [9; 16].into());
/// let (mut message, mut sent) = (cipher.start_encryption(&nonce).start_message(), Vec::new());
/// for mut piece in [*b"21.5 C;", *b"21.7 C;"] {
///     message.encrypt(&mut piece)?;
///     sent.extend(piece);
/// }
/// let tag = message.finish();
///
/// cipher.decrypt_inout_detached(&nonce, b"", (&mut sent[..]).into(), &tag)?;
/// assert_eq!(sent, b"21.5 C;21.7 C;");
/// # Ok::<(), aead::Error>(())
/// ```
#[must_use = "an encryption has no tag until it is finished"]
pub struct MessageStage<C: Incremental>(pub(super) Secret<C::Session>);

impl<C: Incremental> HeaderStage<C> {
    #[doc(hidden)]
    #[inline(always)]
    pub fn new(start: impl FnOnce() -> C::Session) -> Self {
        scrubbed::<C, _>(|| {
            let mut stage = Self(Secret::new(start()));
            stage.0.begin();
            stage
        })
    }

    /// Authenticates the next piece of associated data.
    ///
    /// # Errors
    /// If the total would exceed the cipher's limit. The piece is then ignored.
    #[inline]
    pub fn associate(&mut self, data: &[u8]) -> aead::Result<()> {
        self.0
            .has_room(data.len() as u64, 0)
            .then(|| scrubbed::<C, _>(|| self.0.associate(data)))
            .ok_or(Error)
    }

    /// Ends the associated data.
    #[inline]
    pub fn start_message(self) -> MessageStage<C> {
        // Unlike a move, a copy lets this stage be erased.
        scrubbed::<C, _>(|| {
            let mut stage = MessageStage::<C>(self.0.clone());
            stage.0.end_header();
            stage
        })
    }
}

impl<C: Incremental> MessageStage<C> {
    /// Encrypts the next piece of plaintext in place.
    ///
    /// # Errors
    /// If the total would exceed the cipher's limit. The piece is then left as it was.
    #[inline]
    pub fn encrypt(&mut self, piece: &mut [u8]) -> aead::Result<()> {
        let fits = self.0.has_room(0, piece.len() as u64);
        fits.then(|| scrubbed::<C, _>(|| C::crypt_piece(&mut self.0, Direction::Encrypt, piece)))
            .ok_or(Error)
    }

    /// Ends the message and returns its tag.
    #[must_use]
    #[inline]
    pub fn finish(mut self) -> Tag<C> {
        // What a short tag leaves out stays secret.
        scrubbed::<C, _>(|| {
            let mut tag = [0; 16];
            self.0.finish(&mut tag);
            truncate(&tag)
        })
    }
}

macro_rules! opaque_stages {
    ($($Stage:ident),+) => {$(
        impl<C: Incremental> fmt::Debug for $Stage<C> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(concat!(stringify!($Stage), " { .. }"))
            }
        }

        #[cfg(feature = "zeroize")]
        impl<C: Incremental + zeroize::ZeroizeOnDrop> zeroize::ZeroizeOnDrop for $Stage<C> {}
    )+};
}

opaque_stages!(
    HeaderStage,
    MessageStage,
    VerifyHeaderStage,
    VerifyMessageStage,
    FirstPass,
    DecryptStage
);
