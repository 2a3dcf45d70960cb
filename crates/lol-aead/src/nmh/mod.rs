//! LOL-NMH: the public types.

mod field;
pub(crate) mod mode;

use crate::calls::LolKey;
use crate::public::aead_traits;
use aead::consts::{U16, U32};
use aead::{AeadCore, Key, KeyInit, TagPosition};
use lol_cipher::keystream::{Double, Keystream, Mini};
use mode::{Nmh128, Nmh256};
use quintet_modes::{Secret, aead_methods, inherent_new, opaque};

macro_rules! keyed {
    ($Name:ident, $NonceSize:ident, $TagSize:ident) => {
        opaque!([] $Name, stringify!($Name));
        inherent_new!([] $Name);

        impl KeyInit for $Name {
            #[inline]
            fn new(key: &Key<Self>) -> Self {
                Self(LolKey::new(key.0))
            }
        }

        impl AeadCore for $Name {
            type NonceSize = $NonceSize;
            type TagSize = $TagSize;
            const TAG_POSITION: TagPosition = TagPosition::Postfix;
        }
    };
}

// Every call is `inline`, so that only the programs that use these types compile them.
macro_rules! nmh {
    ($(#[$doc:meta])* $Name:ident, $Design:ident, $NonceSize:ident) => {
        $(#[$doc])*
        ///
        /// Never encrypt twice with the same key and nonce, and do not use the key with any other
        /// LOL mode. The message and its associated data are each under 2⁵⁹ bytes.
        ///
        /// The tag covers the plaintext, and the plaintext of one rejected message would be enough
        /// to forge another. This mode therefore has no incremental interface. It does have the
        /// vectored calls, which release no plaintext until the tag has been checked.
        ///
        /// ```
        #[doc = concat!("use lol_aead::{", stringify!($Name), " as Lol, aead::AeadInOut};")]
        ///
        /// # let (key, nonce) = ([7; 32].into(), Default::default());
        /// let (cipher, mut buffer) = (Lol::new(&key), *b"21.5 C");
        /// let tag = cipher.encrypt_inout_detached(&nonce, b"sensor 4", (&mut buffer[..]).into())?;
        /// cipher.decrypt_inout_detached(&nonce, b"sensor 4", (&mut buffer[..]).into(), &tag)?;
        /// assert_eq!(&buffer, b"21.5 C");
        /// # Ok::<(), lol_aead::aead::Error>(())
        /// ```
        #[derive(Clone)]
        pub struct $Name(Secret<LolKey>);

        keyed!($Name, $NonceSize, U16);
        aead_traits!([] $Name, 0, Nmh128<Keystream<$Design>>, batches);
        aead_methods!([] $Name, lol_aead::$Name: VectoredAead BatchAead);
    };
}

nmh! {
    /// NMH over LOL-MINI: a 32-byte key, a 16-byte nonce and a 16-byte tag.
    LolMiniNmh, Mini, U16
}

nmh! {
    /// NMH over LOL-DOUBLE: a 32-byte key, a 32-byte nonce and a 16-byte tag.
    LolDoubleNmh, Double, U32
}

/// NMH over LOL-DOUBLE with a 32-byte key, a 32-byte nonce and a 32-byte tag. A forgery succeeds
/// with a probability of at most 3/2²⁵⁶, which matches the size of the key.
///
/// It works in a larger field than [`LolDoubleNmh`](crate::LolDoubleNmh) and so gives different
/// output, but that type's rules and limits hold here too. The two must not share a key.
///
/// ```
/// use lol_aead::LolDoubleNmh256;
/// use lol_aead::aead::AeadInOut;
///
/// // Use a random key, and never the same nonce twice with it.
/// let (cipher, nonce) = (LolDoubleNmh256::new(&[7; 32].into()), [9; 32].into());
/// let mut buffer = *b"21.5 C";
/// let tag = cipher.encrypt_inout_detached(&nonce, b"sensor 4", (&mut buffer[..]).into())?;
/// assert_eq!(tag.len(), 32);
/// cipher.decrypt_inout_detached(&nonce, b"sensor 4", (&mut buffer[..]).into(), &tag)?;
/// assert_eq!(&buffer, b"21.5 C");
/// # Ok::<(), lol_aead::aead::Error>(())
/// ```
#[derive(Clone)]
pub struct LolDoubleNmh256(Secret<LolKey>);

keyed!(LolDoubleNmh256, U32, U32);
aead_traits!([] LolDoubleNmh256, 0, Nmh256<Keystream<Double>>);
