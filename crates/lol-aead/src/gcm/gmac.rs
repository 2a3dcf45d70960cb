//! GMAC: LOL-GCM with the message as its associated data, and no plaintext.

use super::{GcmCipher, Mode, TagSize, name};
use crate::calls::LolKey;
use core::marker::PhantomData;
use digest::common::{Iv, IvSizeUser, KeyIvInit, KeySizeUser};
use digest::consts::{U16, U32};
use digest::{FixedOutput, Key, MacMarker, Output, OutputSizeUser, Update};
use lol_cipher::keystream::LolStack;
use lol_cipher::{LolDouble, LolMini};
use quintet_modes::aead::Session;
use quintet_modes::{Scrub, Secret, inherent_new, opaque, verify_methods};
use quintet_simd::{Backend, UsesBackend, truncate, wipe};

/// GMAC over LOL-MINI: a 32-byte key, a 16-byte nonce and a tag of `T` bytes.
///
/// **Each nonce may authenticate only one message**; see [`Gmac`].
///
/// ```
/// use lol_aead::{LolMiniGmac, digest::Mac};
///
/// # let key = [7; 32].into();
/// // The packet's sequence number is the nonce, so the tag is valid for that number only.
/// let mac = |number: u128| LolMiniGmac::new(&key, &number.to_le_bytes().into());
/// let tag = mac(42).chain_update("door open").finalize().into_bytes();
/// assert!(mac(42).chain_update("door open").verify(&tag).is_ok());
/// assert!(mac(43).chain_update("door open").verify(&tag).is_err());
/// ```
pub type LolMiniGmac<T = U16> = Gmac<LolMini, T>;

/// GMAC over LOL-DOUBLE: a 32-byte key, a 32-byte nonce and a tag of `T` bytes.
///
/// **Each nonce may authenticate only one message**; see [`Gmac`].
///
/// ```
/// use lol_aead::{LolDoubleGmac, digest::Mac};
///
/// # let (key, nonce) = ([7; 32].into(), [9; 32].into());
/// let mut mac = LolDoubleGmac::new(&key, &nonce);
/// mac.update(b"header, ");
/// mac.update(b"payload");
/// let tag = mac.finalize().into_bytes();
/// assert!(LolDoubleGmac::new(&key, &nonce).chain_update("header, payload").verify(&tag).is_ok());
/// ```
pub type LolDoubleGmac<T = U16> = Gmac<LolDouble, T>;

/// GMAC over the stream cipher `C`, for a packet that is authenticated but not encrypted.
///
/// **Each nonce may authenticate only one message.** Two tags under one key and nonce allow forgery
/// under that nonce, so this type can be neither reset nor cloned. Its tag is [`Gcm`](super::Gcm)'s
/// for the same associated data and an empty message, so if you use one key for both, never use a
/// nonce in both. A message has fewer than 2⁶¹ bytes.
///
/// **Check tags with `verify` or `verify_slice`.** `Mac::verify_truncated_left` and `_right` accept
/// a tag of one byte, which is guessed once in 256 tries.
///
/// ```
/// use lol_aead::{LolMiniGmac, digest::Mac};
///
/// # let (key, nonce) = ([7; 32].into(), [9; 16].into());
/// let tag = LolMiniGmac::new(&key, &nonce).chain_update("21.5 C").finalize().into_bytes();
/// assert!(LolMiniGmac::new(&key, &nonce).chain_update("31.5 C").verify(&tag).is_err());
/// LolMiniGmac::new(&key, &nonce).chain_update("21.5 C").verify(&tag)?;
/// # Ok::<(), lol_aead::digest::MacError>(())
/// ```
pub struct Gmac<C: GcmCipher, T: TagSize = U16> {
    session: Secret<Mode<C>>,
    tag_size: PhantomData<T>,
}

opaque!([C: GcmCipher, T: TagSize] Gmac<C, T>, "{}Gmac/{}", name::<C>(), 8 * T::USIZE);
verify_methods!([C: GcmCipher, T: TagSize] Gmac<C, T>, LolStack, |mac, valid| mac.finish(valid));

impl<C: GcmCipher, T: TagSize> Gmac<C, T> {
    #[inline]
    fn finish(&mut self, tag: &mut Output<Self>) {
        let mut full = [0; 16];
        self.session.finish(&mut full);
        *tag = truncate(&full);
        wipe(&mut full);
    }
}

inherent_new!([C: GcmCipher] Gmac<C>, iv);

impl<C: GcmCipher, T: TagSize> KeySizeUser for Gmac<C, T> {
    type KeySize = U32;
}

impl<C: GcmCipher, T: TagSize> IvSizeUser for Gmac<C, T> {
    type IvSize = C::NonceSize;
}

impl<C: GcmCipher, T: TagSize> OutputSizeUser for Gmac<C, T> {
    type OutputSize = T;
}

impl<C: GcmCipher, T: TagSize> MacMarker for Gmac<C, T> {}

impl<C: GcmCipher, T: TagSize> KeyIvInit for Gmac<C, T> {
    #[inline]
    fn new(key: &Key<Self>, nonce: &Iv<Self>) -> Self {
        LolStack::scrubbed(|| {
            let mut session = Secret::new(LolKey::new(key.0).session::<Mode<C>>(nonce));
            session.begin();
            Self { session, tag_size: PhantomData }
        })
    }
}

impl<C: GcmCipher, T: TagSize> Update for Gmac<C, T> {
    #[inline]
    fn update(&mut self, data: &[u8]) {
        LolStack::scrubbed(|| self.session.associate(data));
    }
}

impl<C: GcmCipher, T: TagSize> FixedOutput for Gmac<C, T> {
    #[inline]
    fn finalize_into(mut self, tag: &mut Output<Self>) {
        LolStack::scrubbed(|| self.finish(tag));
    }
}

#[doc(hidden)]
impl<C: GcmCipher, T: TagSize> UsesBackend for Gmac<C, T> {
    fn on_backend(mut self, backend: Backend) -> Self {
        self.session.ghash.backend = backend;
        self
    }

    /// `new` has already taken all the keystream.
    fn backend(&self) -> Backend {
        self.session.ghash.backend.for_products()
    }
}
