//! The traits that the modes over LOL implement alike.

use crate::BatchAead;
use crate::calls::LolKey;
use crate::interface::Batched;

/// A public type that has batches.
pub(crate) trait Cipher: BatchAead {
    type Mode: Batched;

    fn keyed(&self) -> &LolKey;
}

/// For a type whose field `$keyed` is a `LolKey`. With `batches`, it has batches and vectored
/// calls.
macro_rules! aead_traits {
    ([$($generics:tt)*] $Type:ty, $keyed:tt, $Mode:ty) => {
        quintet_modes::uses_backend!([$($generics)*] $Type, $keyed.backend, for_aes);

        impl<$($generics)*> aead::KeySizeUser for $Type {
            type KeySize = aead::consts::U32;
        }

        impl<$($generics)*> aead::AeadInOut for $Type {
            #[inline]
            fn encrypt_inout_detached(
                &self,
                nonce: &aead::Nonce<Self>,
                associated_data: &[u8],
                buffer: aead::inout::InOutBuf<'_, '_, u8>,
            ) -> aead::Result<aead::Tag<Self>> {
                self.$keyed.encrypt::<$Mode, _, _>(nonce, associated_data, buffer)
            }

            #[inline]
            fn decrypt_inout_detached(
                &self,
                nonce: &aead::Nonce<Self>,
                associated_data: &[u8],
                buffer: aead::inout::InOutBuf<'_, '_, u8>,
                tag: &aead::Tag<Self>,
            ) -> aead::Result<()> {
                self.$keyed.decrypt::<$Mode, _>(nonce, associated_data, buffer, tag)
            }

            quintet_modes::encrypt_in_place!();
        }
    };
    ([$($generics:tt)*] $Type:ty, $keyed:tt, $Mode:ty, batches) => {
        aead_traits!([$($generics)*] $Type, $keyed, $Mode);

        impl<$($generics)*> crate::public::Cipher for $Type {
            type Mode = $Mode;

            #[inline(always)]
            fn keyed(&self) -> &LolKey {
                &self.$keyed
            }
        }

        impl<$($generics)*> crate::BatchAead for $Type {
            #[inline]
            fn encrypt_batch(
                packets: &mut [crate::Packet<'_, Self>],
                tags: &mut [aead::Tag<Self>],
            ) -> Result<(), crate::LengthMismatch> {
                crate::batch::encrypt_batch(packets, tags)
            }

            #[inline]
            fn decrypt_batch(
                packets: &mut [crate::Packet<'_, Self>],
                tags: &[aead::Tag<Self>],
                authentic: &mut [bool],
            ) -> Result<(), crate::BatchError> {
                crate::batch::decrypt_batch(packets, tags, authentic)
            }

            #[inline(always)]
            fn waits(packet: &crate::Packet<'_, Self>) -> bool {
                crate::batch::waits(packet)
            }

            #[inline(always)]
            fn crypt_frames(
                direction: quintet_modes::Direction,
                frames: &mut [quintet_modes::aead::Frame<'_, '_, Self>],
                passed: &mut [bool],
            ) {
                crate::batch::crypt_frames(direction, frames, passed);
            }

            #[inline(always)]
            fn within_limits(header_len: usize, text_len: usize) -> bool {
                <$Mode as crate::interface::Mode>::fits(header_len as u64, text_len as u64)
            }

            #[inline]
            fn encrypt_one(packet: crate::Packet<'_, Self>) -> aead::Result<aead::Tag<Self>> {
                let crate::Packet { cipher, nonce, associated_data, buffer } = packet;
                cipher.$keyed.encrypt::<$Mode, _, _>(nonce, associated_data, buffer.into())
            }

            #[inline]
            fn decrypt_one(packet: crate::Packet<'_, Self>, tag: &aead::Tag<Self>) -> aead::Result<()> {
                let crate::Packet { cipher, nonce, associated_data, buffer } = packet;
                cipher.$keyed.decrypt::<$Mode, _>(nonce, associated_data, buffer.into(), tag)
            }
        }

        impl<$($generics)*> crate::VectoredAead for $Type {
            #[inline]
            fn encrypt_vectored(
                &self,
                nonce: &aead::Nonce<Self>,
                header: &[&[u8]],
                message: &mut [&mut [u8]],
            ) -> aead::Result<aead::Tag<Self>> {
                self.$keyed.encrypt_vectored::<$Mode, _>(nonce, header, message)
            }

            #[inline]
            fn decrypt_vectored(
                &self,
                nonce: &aead::Nonce<Self>,
                header: &[&[u8]],
                message: &mut [&mut [u8]],
                tag: &aead::Tag<Self>,
            ) -> aead::Result<()> {
                self.$keyed.decrypt_vectored::<$Mode>(nonce, header, message, tag)
            }
        }
    };
}

pub(crate) use aead_traits;
