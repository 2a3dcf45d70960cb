//! The public type of a duplex AEAD.

/// Implements everything for `$Type`, whose first field is a `Secret<DuplexKey<$Mode, $WORDS>>`, and
/// which `$wrap` makes from that field. The examples use the type `$Example` of the crate `$krate`.
#[macro_export]
macro_rules! duplex_aead {
    (
        [$($generics:tt)*] $Type:ty, |$field:ident| $wrap:expr,
        $Mode:ty, $WORDS:literal, key: $KeySize:ty, tag: $TagSize:ty,
        $krate:ident::$Example:ty
    ) => {
        impl<$($generics)*> $Type {
            /// `KeyInit::new`, without the trait in scope. It is `const`, so a cipher can be a `static`.
            ///
            /// ```
            #[doc = concat!("use ", stringify!($krate), "::aead::{self, AeadInOut, array::Array};")]
            ///
            #[doc = concat!("type Cipher = ", stringify!($krate), "::", stringify!($Example), ";")]
            /// # const KEY: [u8; size_of::<aead::Key<Cipher>>()] = [7; _];
            /// static CIPHER: Cipher = Cipher::new(&Array(KEY));
            ///
            /// let (nonce, mut buffer) = ([9; 16].into(), *b"21.5 C");
            /// let tag = CIPHER.encrypt_inout_detached(&nonce, b"", (&mut buffer[..]).into())?;
            /// let receiver = Cipher::new_from_slice(&KEY).expect("the right length");
            /// receiver.decrypt_inout_detached(&nonce, b"", (&mut buffer[..]).into(), &tag)?;
            /// # Ok::<(), aead::Error>(())
            /// ```
            #[inline]
            pub const fn new(key: &aead::Key<Self>) -> Self {
                let (key, backend) = ($crate::Aligned(key.0), quintet_simd::Choice::FASTEST);
                let $field = $crate::Secret::new($crate::duplex::DuplexKey { key, backend });
                $wrap
            }
        }

        $crate::inherent_new!([$($generics)*] $Type, from_slice);
        $crate::aead_methods!([$($generics)*] $Type, $krate::$Example: Incremental VectoredAead BatchAead);
        $crate::uses_backend!([$($generics)*] $Type, 0.backend, for_words);

        impl<$($generics)*> aead::KeySizeUser for $Type {
            type KeySize = $KeySize;
        }

        impl<$($generics)*> aead::KeyInit for $Type {
            #[inline]
            fn new(key: &aead::Key<Self>) -> Self {
                Self::new(key)
            }
        }

        impl<$($generics)*> aead::AeadCore for $Type {
            type NonceSize = aead::consts::U16;
            type TagSize = $TagSize;
            const TAG_POSITION: aead::TagPosition = aead::TagPosition::Postfix;
        }

        impl<$($generics)*> aead::AeadInOut for $Type {
            fn encrypt_inout_detached(
                &self,
                nonce: &aead::Nonce<Self>,
                associated_data: &[u8],
                buffer: aead::inout::InOutBuf<'_, '_, u8>,
            ) -> aead::Result<aead::Tag<Self>> {
                Ok(self.0.encrypt(&nonce.0, associated_data, buffer))
            }

            fn decrypt_inout_detached(
                &self,
                nonce: &aead::Nonce<Self>,
                associated_data: &[u8],
                buffer: aead::inout::InOutBuf<'_, '_, u8>,
                tag: &aead::Tag<Self>,
            ) -> aead::Result<()> {
                self.0.decrypt(&nonce.0, associated_data, buffer, tag)
            }

            $crate::encrypt_in_place!();
        }

        impl<$($generics)*> $crate::aead::Incremental for $Type {
            type Session = $crate::duplex::DuplexSession<$Mode, $WORDS>;

            fn start_encryption(&self, nonce: &aead::Nonce<Self>) -> $crate::aead::HeaderStage<Self> {
                $crate::aead::HeaderStage::new(|| self.0.start(&nonce.0))
            }
        }

        impl<$($generics)*> $crate::aead::VectoredAead for $Type {
            fn encrypt_vectored(
                &self,
                nonce: &aead::Nonce<Self>,
                header: &[&[u8]],
                message: &mut [&mut [u8]],
            ) -> aead::Result<aead::Tag<Self>> {
                $crate::aead::encrypt_vectored(|| self.0.start(&nonce.0), header, message)
            }

            fn decrypt_vectored(
                &self,
                nonce: &aead::Nonce<Self>,
                header: &[&[u8]],
                message: &mut [&mut [u8]],
                tag: &aead::Tag<Self>,
            ) -> aead::Result<()> {
                $crate::aead::decrypt_vectored(|| self.0.start(&nonce.0), header, message, tag)
            }
        }

        impl<$($generics)*> $crate::aead::BatchAead for $Type {
            fn encrypt_batch(
                packets: &mut [$crate::aead::Packet<'_, Self>],
                tags: &mut [aead::Tag<Self>],
            ) -> Result<(), $crate::batch::LengthMismatch> {
                $crate::duplex::DuplexKey::encrypt_batch(packets, tags, |cipher| &cipher.0)
            }

            fn decrypt_batch(
                packets: &mut [$crate::aead::Packet<'_, Self>],
                tags: &[aead::Tag<Self>],
                authentic: &mut [bool],
            ) -> Result<(), $crate::batch::BatchError> {
                $crate::duplex::DuplexKey::decrypt_batch(packets, tags, authentic, |cipher| &cipher.0)
            }
        }
    };
}
