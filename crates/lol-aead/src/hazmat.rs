//! What is easy to misuse: the paper's modes over a stream cipher of your choice, and decryption in
//! two passes, which trusts the storage.
//!
//! **[`StreamGcm`] and [`StreamNmh`] are only as safe as their cipher.** They accept a counter mode
//! such as AES-CTR, with which two consecutive nonces share keystream and reveal both messages.

use crate::TagSize;
use crate::gcm::mode::Gcm;
use crate::interface::Mode;
use crate::nmh::mode::Nmh128;
use crate::tuned::Work;
use aead::array::Array;
use aead::consts::U16;
use aead::{AeadCore, AeadInOut, Error, Key, KeyInit, KeySizeUser, Nonce, Tag, TagPosition};
use core::marker::PhantomData;
use lol_cipher::cipher::{Iv, KeyIvInit, StreamCipher};
use quintet_modes::aead::open;
use quintet_modes::{Direction, Scrub, Stack, inherent_new, opaque, stack_bytes, to_clear};
use quintet_simd::{Backend, Buffer, UsesBackend, truncate, wipe};

pub use quintet_modes::KeyIdIvInit;
pub use quintet_modes::aead::{DecryptStage, FirstPass};

/// With room for this project's ciphers. A deeper one has to clear its own stack.
type ModeStack = Stack<{ stack_bytes(16 * 1024, to_clear(3072, 1536)) }>;

/// GCM over any stream cipher `C` (Appendix A.1 of the paper), with a tag of `T` bytes.
///
/// The key and the nonce are the cipher's key and IV. Never encrypt twice with the same key and
/// nonce, and do not use the key for anything else. **Different IVs must give unrelated
/// keystreams**, which rules out a counter mode whose IV is the whole counter.
///
/// A message has at most 2³⁶ − 32 bytes, and its associated data fewer than 2⁶¹. A call uses as
/// much keystream as the message is long, plus 32 bytes. If the cipher has less, the call fails and
/// changes nothing.
///
/// Over LOL, [`Gcm`](crate::Gcm) gives the same output and is faster.
///
/// ```
/// use lol_aead::aead::AeadInOut;
/// use lol_aead::{LolMini, hazmat::StreamGcm};
///
/// // `koala_prf::Koala128Stream` is another cipher whose IVs give unrelated keystreams.
/// let cipher = StreamGcm::<LolMini>::new(&[7; 32].into());
/// let (nonce, mut data) = ([9; 16].into(), *b"attack at dawn");
/// let tag = cipher.encrypt_inout_detached(&nonce, b"header", data.as_mut_slice().into())?;
/// cipher.decrypt_inout_detached(&nonce, b"header", data.as_mut_slice().into(), &tag)?;
/// assert_eq!(&data, b"attack at dawn");
/// # Ok::<(), lol_aead::aead::Error>(())
/// ```
pub struct StreamGcm<C: KeyIvInit + StreamCipher, T: TagSize = U16>(StreamKey<C>, PhantomData<T>);

/// NMH over any stream cipher `C` (Appendix A.2 of the paper), with a 16-byte tag.
///
/// What [`StreamGcm`] says of keys, nonces and IVs holds here too. The message and its associated
/// data are each under 2⁵⁹ bytes. A call uses slightly more keystream than the length of the
/// associated data plus twice that of the message. If the cipher has less, or if that number does
/// not fit a `usize`, the call fails and changes nothing.
///
/// Over LOL, [`LolMiniNmh`](crate::LolMiniNmh) and [`LolDoubleNmh`](crate::LolDoubleNmh) give the
/// same output and are faster.
///
/// ```
/// use lol_aead::aead::AeadInOut;
/// use lol_aead::{LolMini, LolMiniNmh, hazmat::StreamNmh};
///
/// let (key, nonce) = ([7; 32].into(), [9; 16].into());
/// let (mut data, original) = (*b"attack at dawn", *b"attack at dawn");
/// let tag = StreamNmh::<LolMini>::new(&key)
///     .encrypt_inout_detached(&nonce, b"", data.as_mut_slice().into())?;
/// LolMiniNmh::new(&key).decrypt_inout_detached(&nonce, b"", data.as_mut_slice().into(), &tag)?;
/// assert_eq!(data, original);
/// # Ok::<(), lol_aead::aead::Error>(())
/// ```
pub struct StreamNmh<C: KeyIvInit + StreamCipher>(StreamKey<C>, PhantomData<U16>);

/// A key of any length. That is not `Copy`, so it cannot be a `Secret`.
struct StreamKey<C: KeyIvInit> {
    key: Key<C>,
    backend: Backend,
    /// The identifier, with zeros after it, and the constructor that takes it.
    id: Option<([u8; 16], WithId<C>)>,
}

type WithId<C> = fn(&Key<C>, &[u8; 16], &Iv<C>) -> C;

impl<C: KeyIvInit> Drop for StreamKey<C> {
    fn drop(&mut self) {
        wipe(&mut self.key);
    }
}

impl<C: KeyIvInit + StreamCipher> StreamKey<C> {
    fn cipher(&self, nonce: &Iv<C>) -> C {
        match &self.id {
            Some((id, new)) => new(&self.key, id, nonce),
            None => C::new(&self.key, nonce),
        }
    }

    /// The cipher for one message, if it has `length` bytes of keystream.
    fn start<M: Mode>(&self, nonce: &Iv<C>, header: &[u8], text: &Buffer<'_>) -> aead::Result<C> {
        let (header, text, cipher) = (header.len() as u64, text.len() as u64, self.cipher(nonce));
        let length = M::fits(header, text).then(|| M::keystream_length(header, text).try_into());
        let Some(Ok(length)) = length else { return Err(Error) };
        cipher.check_remaining(length).map_err(|_| Error)?;
        Ok(cipher)
    }
}

macro_rules! over_a_stream_cipher {
    ($Mode:ident, $Name:ident<C $(, $T:ident)?>, $TagSize:ty, $hashes_on:expr) => {
        opaque!([C: KeyIvInit + StreamCipher $(, $T: TagSize)?] $Name<C $(, $T)?>,
            "{}/{}", stringify!($Name), 8 * <$TagSize as aead::array::typenum::Unsigned>::USIZE);

        inherent_new!([C: KeyIvInit + StreamCipher $(, $T: TagSize)?] $Name<C $(, $T)?>);

        impl<C: KeyIdIvInit + StreamCipher $(, $T: TagSize)?> $Name<C $(, $T)?> {
            /// As `new`, for a cipher whose key goes with an identifier. Give each Koala key its own.
            ///
            /// ```
            #[doc = concat!("use lol_aead::{aead::AeadInOut, hazmat::", stringify!($Name), " as Mode};")]
            ///
            /// # let (key, nonce) = ([7; 16].into(), [9; 16].into());
            /// let meter = |id: &[u8; 15]| Mode::<koala_prf::Koala128Stream>::new_with_id(&key, id.into());
            /// let (sender, other, mut data) = (meter(b"meter 000000042"), meter(b"meter 000000043"), *b"21.5 C");
            /// let tag = sender.encrypt_inout_detached(&nonce, b"", (&mut data[..]).into())?;
            /// assert!(other.decrypt_inout_detached(&nonce, b"", (&mut data[..]).into(), &tag).is_err());
            /// sender.decrypt_inout_detached(&nonce, b"", (&mut data[..]).into(), &tag)?;
            /// # Ok::<(), lol_aead::aead::Error>(())
            /// ```
            pub fn new_with_id(key: &Key<Self>, id: &Array<u8, C::IdSize>) -> Self {
                const { assert!(size_of::<Array<u8, C::IdSize>>() <= 16) };
                let new: WithId<C> = |key, id, nonce| C::new_with_id(key, &truncate(id), nonce);
                let id = Some((truncate::<U16>(id).0, new));
                Self(StreamKey { key: key.clone(), backend: Backend::detect(), id }, PhantomData)
            }
        }

        /// Only the hash moves. The cipher chooses its own backend.
        #[doc(hidden)]
        impl<C: KeyIvInit + StreamCipher $(, $T: TagSize)?> UsesBackend for $Name<C $(, $T)?> {
            fn on_backend(mut self, backend: Backend) -> Self {
                self.0.backend = backend;
                self
            }

            fn backend(&self) -> Backend {
                $hashes_on(self.0.backend)
            }
        }

        impl<C: KeyIvInit + StreamCipher $(, $T: TagSize)?> Clone for $Name<C $(, $T)?> {
            fn clone(&self) -> Self {
                Self(StreamKey { key: self.0.key.clone(), ..self.0 }, PhantomData)
            }
        }

        impl<C: KeyIvInit + StreamCipher $(, $T: TagSize)?> KeySizeUser for $Name<C $(, $T)?> {
            type KeySize = C::KeySize;
        }

        impl<C: KeyIvInit + StreamCipher $(, $T: TagSize)?> KeyInit for $Name<C $(, $T)?> {
            fn new(key: &Key<Self>) -> Self {
                Self(StreamKey { key: key.clone(), backend: Backend::detect(), id: None }, PhantomData)
            }
        }

        impl<C: KeyIvInit + StreamCipher $(, $T: TagSize)?> AeadCore for $Name<C $(, $T)?> {
            type NonceSize = C::IvSize;
            type TagSize = $TagSize;
            const TAG_POSITION: TagPosition = TagPosition::Postfix;
        }

        impl<C: KeyIvInit + StreamCipher $(, $T: TagSize)?> AeadInOut for $Name<C $(, $T)?> {
            fn encrypt_inout_detached(
                &self,
                nonce: &Nonce<Self>,
                associated_data: &[u8],
                buffer: Buffer<'_>,
            ) -> aead::Result<Tag<Self>> {
                ModeStack::scrubbed(|| {
                    let (work, mut tag) = (Work::Crypt(Direction::Encrypt), [0; 16]);
                    let cipher = self.0.start::<$Mode<C>>(nonce, associated_data, &buffer)?;
                    $Mode::new(self.0.backend, cipher).run(work, associated_data, buffer, &mut tag);
                    Ok(truncate(&tag))
                })
            }

            fn decrypt_inout_detached(
                &self,
                nonce: &Nonce<Self>,
                associated_data: &[u8],
                buffer: Buffer<'_>,
                tag: &Tag<Self>,
            ) -> aead::Result<()> {
                ModeStack::scrubbed(|| {
                    let mut first = Some(self.0.start::<$Mode<C>>(nonce, associated_data, &buffer)?);
                    open::<ModeStack, 16>(buffer, tag, #[inline(never)] |direction, buffer, valid| {
                        // Unoptimised, a second `take` would copy dead stack into `first`, which is not cleared.
                        let unused = if direction == Direction::Decrypt { first.take() } else { None };
                        let (work, cipher) = match unused {
                            Some(cipher) => (Work::Crypt(direction), cipher),
                            None => (Work::Restore, self.0.cipher(nonce)),
                        };
                        $Mode::new(self.0.backend, cipher).run(work, associated_data, buffer, valid);
                    })
                })
            }

            quintet_modes::encrypt_in_place!();
        }
    };
}

over_a_stream_cipher!(Gcm, StreamGcm<C, T>, T, Backend::for_products);
over_a_stream_cipher!(Nmh128, StreamNmh<C>, U16, nmh_backend);

/// NMH's products have no form for byte shuffles.
fn nmh_backend(backend: Backend) -> Backend {
    if backend.fused().is_some() { backend.for_products() } else { Backend::PORTABLE }
}
