//! The calls of the AEAD traits as inherent methods, so that a caller needs no import.

/// Gives an AEAD the calls of the listed traits as its own: `BatchAead`, `VectoredAead` and
/// `Incremental`. The examples use the type `$Example` of the crate `$krate`.
#[macro_export]
macro_rules! aead_methods {
    ([$($generics:tt)*] $Type:ty, $krate:ident::$Example:ty: $($Trait:ident)+) => {
        impl<$($generics)*> $Type {
            $($crate::aead_methods!($Trait, $krate, concat!(
                "# use ", stringify!($krate), "::aead::{self, AeadInOut, KeyInit};\n",
                "type Cipher = ", stringify!($krate), "::", stringify!($Example), ";\n",
                "# let (cipher, nonce) = (&Cipher::new(&Default::default()), &Default::default());\n",
            ));)+
        }
    };
    (Incremental, $krate:ident, $prelude:expr) => {
        /// Begins to encrypt a message that comes in pieces. The ciphertext and tag are the same as
        /// from a single call.
        ///
        /// ```
        #[doc = $prelude]
        /// let mut header = Cipher::start_encryption(cipher, nonce);
        /// header.associate(b"sensor 4")?;
        /// let (mut message, mut buffer) = (header.start_message(), *b"21.5 C");
        /// buffer.chunks_mut(4).try_for_each(|piece| message.encrypt(piece))?;
        /// let tag = message.finish();
        /// cipher.decrypt_inout_detached(nonce, b"sensor 4", (&mut buffer[..]).into(), &tag)?;
        /// # Ok::<(), aead::Error>(())
        /// ```
        #[inline]
        pub fn start_encryption(&self, nonce: &aead::Nonce<Self>) -> $crate::aead::HeaderStage<Self> {
            $crate::aead::Incremental::start_encryption(self, nonce)
        }

        /// Begins to verify a message that comes in pieces, in constant memory. It gives a verdict
        /// and no plaintext.
        ///
        /// ```
        #[doc = $prelude]
        /// # let mut archive = *b"a stored archive";
        /// # let tag = cipher.encrypt_inout_detached(nonce, b"v2", (&mut archive[..]).into())?;
        /// let mut header = Cipher::start_verification(cipher, nonce);
        /// header.associate(b"v2")?;
        /// let mut message = header.start_message();
        /// archive.chunks(5).try_for_each(|piece| message.update(piece))?;
        /// message.verify(&tag)?;
        /// # Ok::<(), aead::Error>(())
        /// ```
        #[inline]
        pub fn start_verification(&self, nonce: &aead::Nonce<Self>) -> $crate::aead::VerifyHeaderStage<Self> {
            $crate::aead::Incremental::start_verification(self, nonce)
        }
    };
    (VectoredAead, $krate:ident, $prelude:expr) => {
        /// Encrypts a message that is spread over any number of slices, in place. Those of `header`
        /// are its associated data. The ciphertext and tag are the same as from a single call.
        ///
        /// ```
        #[doc = $prelude]
        /// let (mut front, mut back) = (*b"21.5", *b" C");
        /// let tag = Cipher::encrypt_vectored(cipher, nonce, &[b"sensor ", b"4"], &mut [&mut front, &mut back])?;
        /// cipher.decrypt_vectored(nonce, &[b"sensor 4"], &mut [&mut front, &mut back], &tag)?;
        /// assert_eq!((&front, &back), (b"21.5", b" C"));
        /// # Ok::<(), aead::Error>(())
        /// ```
        ///
        /// # Errors
        /// If the header or the message is longer than the cipher allows. The slices are then unchanged.
        #[inline]
        pub fn encrypt_vectored(
            &self,
            nonce: &aead::Nonce<Self>,
            header: &[&[u8]],
            message: &mut [&mut [u8]],
        ) -> aead::Result<aead::Tag<Self>> {
            $crate::aead::VectoredAead::encrypt_vectored(self, nonce, header, message)
        }

        /// Verifies a message that is spread over several slices, and decrypts them in place.
        /// [`encrypt_vectored`](Self::encrypt_vectored) has an example.
        ///
        /// # Errors
        /// If the tag is wrong or a length limit is exceeded. Every slice then holds its ciphertext.
        #[inline]
        pub fn decrypt_vectored(
            &self,
            nonce: &aead::Nonce<Self>,
            header: &[&[u8]],
            message: &mut [&mut [u8]],
            tag: &aead::Tag<Self>,
        ) -> aead::Result<()> {
            $crate::aead::VectoredAead::decrypt_vectored(self, nonce, header, message, tag)
        }
    };
    (BatchAead, $krate:ident, $prelude:expr) => {
        /// Encrypts each packet in place, and writes its tag at the same index. Where the processor
        /// has SIMD lanes for it, the packets run side by side. [`seal_all`](crate::seal_all) takes
        /// packets whose header, text and tag share a buffer.
        ///
        /// ```
        #[doc = $prelude]
        #[doc = concat!("# use ", stringify!($krate), "::{BatchError, Packet};")]
        /// # let other = &Cipher::new(&[1].repeat(size_of::<aead::Key<Cipher>>())[..].try_into().unwrap());
        /// let (mut first, mut second) = (*b"21.5 C", *b"door open");
        /// let mut packets = [
        ///     Packet { cipher, nonce, associated_data: b"", buffer: &mut first },
        ///     Packet { cipher: other, nonce, associated_data: b"", buffer: &mut second },
        /// ];
        /// let (mut tags, mut authentic) = ([Default::default(); 2], [false; 2]);
        /// Cipher::encrypt_batch(&mut packets, &mut tags)?;
        ///
        /// tags[1][0] ^= 1;
        /// let forged = Cipher::decrypt_batch(&mut packets, &tags, &mut authentic);
        /// assert_eq!((forged, authentic), (Err(BatchError::Rejected), [true, false]));
        /// # Ok::<(), BatchError>(())
        /// ```
        ///
        /// # Errors
        /// If the slices differ in length, or a packet is longer than the cipher allows. Nothing is
        /// written then.
        #[inline]
        pub fn encrypt_batch(
            packets: &mut [$crate::aead::Packet<'_, Self>],
            tags: &mut [aead::Tag<Self>],
        ) -> Result<(), $crate::batch::LengthMismatch> {
            <Self as $crate::aead::BatchAead>::encrypt_batch(packets, tags)
        }

        /// Verifies and decrypts each packet in place, and marks those that pass in `authentic`. A
        /// rejected packet keeps its ciphertext. [`encrypt_batch`](Self::encrypt_batch) has an example.
        ///
        /// # Errors
        /// Unless every packet is authentic.
        #[inline]
        pub fn decrypt_batch(
            packets: &mut [$crate::aead::Packet<'_, Self>],
            tags: &[aead::Tag<Self>],
            authentic: &mut [bool],
        ) -> Result<(), $crate::batch::BatchError> {
            <Self as $crate::aead::BatchAead>::decrypt_batch(packets, tags, authentic)
        }
    };
}
