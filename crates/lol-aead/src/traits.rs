//! The traits that the modes over LOL implement alike.

use crate::calls::Keyed;
use crate::mode::InLanes;
use aead::AeadCore;

/// A public type that has batches.
pub(crate) trait Cipher: AeadCore + Sized {
    type Mode: InLanes;

    fn keyed(&self) -> &Keyed;
}

/// For a type whose field `$keyed` is a `Keyed`. With `batches`, it has its own calls for batches
/// and segments.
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

            #[inline]
            fn encrypt_in_place(
                &self,
                nonce: &aead::Nonce<Self>,
                associated_data: &[u8],
                buffer: &mut dyn aead::Buffer,
            ) -> aead::Result<()> {
                quintet_modes::aead::encrypt_in_place(self, nonce, associated_data, buffer)
            }
        }
    };
    ([$($generics:tt)*] $Type:ty, $keyed:tt, $Mode:ty, batches) => {
        aead_traits!([$($generics)*] $Type, $keyed, $Mode);

        impl<$($generics)*> crate::traits::Cipher for $Type {
            type Mode = $Mode;

            #[inline(always)]
            fn keyed(&self) -> &Keyed {
                &self.$keyed
            }
        }

        impl<$($generics)*> crate::BatchAead for $Type {
            #[inline]
            fn encrypt_batch(
                packets: &mut [crate::Packet<'_, Self>],
                tags: &mut [aead::Tag<Self>],
            ) -> Result<(), crate::LengthMismatch> {
                Self::encrypt_batch(packets, tags)
            }

            #[inline]
            fn decrypt_batch(
                packets: &mut [crate::Packet<'_, Self>],
                tags: &[aead::Tag<Self>],
                verdicts: &mut [aead::Result<()>],
            ) -> Result<(), crate::LengthMismatch> {
                Self::decrypt_batch(packets, tags, verdicts)
            }

            #[inline]
            fn within_limits(header_len: usize, text_len: usize) -> bool {
                <$Mode as crate::mode::Mode>::fits(header_len as u64, text_len as u64)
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
                self.encrypt_vectored(nonce, header, message)
            }

            #[inline]
            fn decrypt_vectored(
                &self,
                nonce: &aead::Nonce<Self>,
                header: &[&[u8]],
                message: &mut [&mut [u8]],
                tag: &aead::Tag<Self>,
            ) -> aead::Result<()> {
                self.decrypt_vectored(nonce, header, message, tag)
            }
        }
    };
}

pub(crate) use aead_traits;
