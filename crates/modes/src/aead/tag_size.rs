//! The short tags of the AEADs.

crate::tag_sizes! {
    /// An AEAD's tag length: from `U8` to `U16` bytes. A short tag is the start of the full one, and
    /// nothing binds its length, so **each key must have one tag length**. Each cipher gives its own
    /// bound on forgery.
    ///
    /// ```
    /// # use gimli_lwc::{TagSize, TruncatedGimliCipher, aead::{AeadInOut, Result, Tag, consts::U8}};
    /// fn seal<T: TagSize>(frame: &mut [u8]) -> Result<Tag<TruncatedGimliCipher<T>>> {
    /// #   let (key, nonce) = ([7; 32].into(), [9; 16].into());
    ///     TruncatedGimliCipher::<T>::new(&key).encrypt_inout_detached(&nonce, b"", frame.into())
    /// }
    ///
    /// assert_eq!(seal::<U8>(&mut [21, 5])?.len(), 8);
    /// # Ok::<(), gimli_lwc::aead::Error>(())
    /// ```
    U8 U9 U10 U11 U12 U13 U14 U15 U16
}
