//! LOL-GCM: the public types.

mod ghash;
mod gmac;
pub(crate) mod mode;

use crate::calls::LolKey;
use crate::public::aead_traits;
use crate::{HeaderStage, Incremental, TagSize};
use aead::array::ArraySize;
use aead::consts::{U16, U32};
use aead::{AeadCore, Key, KeyInit, Nonce, TagPosition};
use core::marker::PhantomData;
pub use gmac::{Gmac, LolDoubleGmac, LolMiniGmac};
use lol_cipher::keystream::{Design, Double, Keystream, Mini};
use lol_cipher::{LolDouble, LolMini};
use quintet_modes::{Direction, Secret, aead_methods, inherent_new, opaque};

/// The mode over the cipher `C`.
type Mode<C> = mode::Gcm<Keystream<<C as sealed::Sealed>::Design>>;

/// GCM over LOL-MINI: a 32-byte key, a 16-byte nonce and a tag of `T` bytes.
///
/// [`Gcm`] gives the rules for keys and nonces, and the limits.
///
/// ```
/// use lol_aead::{LolMiniGcm, aead::AeadInOut};
///
/// # let (key, sequence_number) = ([7; 32].into(), 42u128);
/// // A counter can be the nonce if it never repeats under the key, even after a restart.
/// let (cipher, nonce) = (LolMiniGcm::new(&key), sequence_number.to_le_bytes().into());
/// let mut packet = b"21.5 C".to_vec();
/// cipher.encrypt_in_place(&nonce, b"sensor 4", &mut packet)?;
/// assert_eq!(packet.len(), 6 + 16);
/// cipher.decrypt_in_place(&nonce, b"sensor 4", &mut packet)?;
/// assert_eq!(packet, b"21.5 C");
/// # Ok::<(), lol_aead::aead::Error>(())
/// ```
pub type LolMiniGcm<T = U16> = Gcm<LolMini, T>;

/// GCM over LOL-DOUBLE: a 32-byte key, a 32-byte nonce and a tag of `T` bytes.
///
/// [`Gcm`] gives the rules for keys and nonces, and the limits.
///
/// ```
/// use lol_aead::LolDoubleGcm;
/// use lol_aead::aead::{Aead, Generate, Key, Nonce};
///
/// let cipher = LolDoubleGcm::new(&Key::<LolDoubleGcm>::generate());
/// let nonce = Nonce::<LolDoubleGcm>::generate();
/// let mut sealed = cipher.encrypt(&nonce, &b"attack at dawn"[..])?;
/// assert_eq!(cipher.decrypt(&nonce, &sealed[..])?, b"attack at dawn");
///
/// sealed[0] ^= 1;
/// assert!(cipher.decrypt(&nonce, &sealed[..]).is_err());
/// # Ok::<(), lol_aead::aead::Error>(())
/// ```
pub type LolDoubleGcm<T = U16> = Gcm<LolDouble, T>;

/// GCM over the stream cipher `C`, with a tag of `T` bytes.
///
/// Never encrypt twice with the same key and nonce, and do not use the key with any other LOL mode.
/// A message has at most 2³⁶ − 32 bytes, and its associated data fewer than 2⁶¹.
///
/// By the paper's bound, one forgery against a tag of t bits succeeds with a probability of at most
/// (l + 1)/2ᵗ, where l counts the 16-byte blocks of the message and its associated data. With 8 bytes
/// that is about 2⁻⁵⁷ for a packet of 1,500 bytes, but 2⁻³² for the longest message. Use fewer than 12
/// bytes only where the receiver limits both the length and the number of failures.
///
/// ```
/// use lol_aead::{LolDoubleGcm, aead::AeadInOut};
///
/// # let (key, nonce) = ([7; 32].into(), [9; 32].into());
/// let (cipher, mut buffer) = (LolDoubleGcm::new(&key), *b"21.5 C");
/// let tag = cipher.encrypt_inout_detached(&nonce, b"sensor 4", (&mut buffer[..]).into())?;
/// cipher.decrypt_inout_detached(&nonce, b"sensor 4", (&mut buffer[..]).into(), &tag)?;
/// assert_eq!(&buffer, b"21.5 C");
/// # Ok::<(), lol_aead::aead::Error>(())
/// ```
#[derive(Clone)]
pub struct Gcm<C: GcmCipher, T: TagSize = U16> {
    keyed: Secret<LolKey>,
    parameters: PhantomData<(C, T)>,
}

/// A stream cipher that [`Gcm`] can use: [`LolMini`] or [`LolDouble`].
///
/// ```
/// use lol_aead::aead::{Aead, Generate, Nonce, Result};
/// use lol_aead::{Gcm, GcmCipher, LolDoubleGcm, LolMiniGcm};
///
/// // Encrypts under a random nonce, and puts the nonce in front.
/// fn seal<C: GcmCipher>(cipher: &Gcm<C>, message: &[u8]) -> Result<Vec<u8>> {
///     let nonce = Nonce::<Gcm<C>>::generate();
///     Ok([nonce.to_vec(), cipher.encrypt(&nonce, message)?].concat())
/// }
///
/// # let (key, other_key) = ([7; 32].into(), [8; 32].into());
/// assert_eq!(seal(&LolMiniGcm::new(&key), b"21.5 C")?.len(), 16 + 6 + 16);
/// assert_eq!(seal(&LolDoubleGcm::new(&other_key), b"21.5 C")?.len(), 32 + 6 + 16);
/// # Ok::<(), lol_aead::aead::Error>(())
/// ```
pub trait GcmCipher: sealed::Sealed {}

mod sealed {
    use core::panic::{RefUnwindSafe, UnwindSafe};

    pub trait Sealed: Clone {
        type NonceSize: super::ArraySize;
        type Design: super::Design<State<u128>: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>;
    }
}

impl GcmCipher for LolMini {}
impl GcmCipher for LolDouble {}

impl sealed::Sealed for LolMini {
    type NonceSize = U16;
    type Design = Mini;
}

impl sealed::Sealed for LolDouble {
    type NonceSize = U32;
    type Design = Double;
}

const fn name<C: GcmCipher>() -> &'static str {
    ["LolMini", "LolDouble"][C::Design::INDEX]
}

opaque!([C: GcmCipher, T: TagSize] Gcm<C, T>, "{}Gcm/{}", name::<C>(), 8 * T::USIZE);
inherent_new!([C: GcmCipher] Gcm<C>);

aead_methods!([C: GcmCipher, T: TagSize] Gcm<C, T>, lol_aead::LolMiniGcm: Incremental VectoredAead BatchAead);

impl<C: GcmCipher, T: TagSize> KeyInit for Gcm<C, T> {
    #[inline]
    fn new(key: &Key<Self>) -> Self {
        Self { keyed: LolKey::new(key.0), parameters: PhantomData }
    }
}

impl<C: GcmCipher, T: TagSize> AeadCore for Gcm<C, T> {
    type NonceSize = C::NonceSize;
    type TagSize = T;
    const TAG_POSITION: TagPosition = TagPosition::Postfix;
}

aead_traits!([C: GcmCipher, T: TagSize] Gcm<C, T>, keyed, Mode<C>, batches);

impl<C: GcmCipher, T: TagSize> Incremental for Gcm<C, T> {
    type Session = Mode<C>;

    #[inline]
    fn crypt_piece(session: &mut Mode<C>, direction: Direction, piece: &mut [u8]) {
        session.crypt_piece(direction, piece.into());
    }

    #[inline]
    fn start_encryption(&self, nonce: &Nonce<Self>) -> HeaderStage<Self> {
        HeaderStage::new(|| self.keyed.session(nonce))
    }
}
