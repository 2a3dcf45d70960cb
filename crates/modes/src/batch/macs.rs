//! The interface of a MAC's batches.

use super::{BatchError, LengthMismatch, Rejected, Tags};
use core::borrow::Borrow;
use digest::common::KeySizeUser;
use digest::{Key, Output, OutputSizeUser};
use quintet_simd::Backend;

/// A MAC that works on many messages at once, for generic code. Each implementing type also has
/// these calls as inherent methods, which are documented in full. Other crates cannot implement
/// this trait.
///
/// ```
/// # use chaskey_mac::{BatchMac, Chaskey12, digest::{Key, Mac}};
/// fn authentic<'a, M: BatchMac>(key: &Key<M>, received: &[(&'a [u8], &[u8])]) -> Vec<&'a [u8]> {
///     let items = received.iter().map(|&(message, tag)| (message, key, message, tag));
///     M::verify_all(items).flatten().collect()
/// }
///
/// # let key = &[1; 16].into();
/// let tag = Chaskey12::new(key).chain_update("open").finalize().into_bytes();
/// assert_eq!(authentic::<Chaskey12>(key, &[(b"shut", &tag), (b"open", &tag)]), [b"open"]);
/// ```
pub trait BatchMac: KeySizeUser + OutputSizeUser + crate::Sealed {
    /// Checks each label, key, message and tag, and gives back every label with its verdict.
    #[inline]
    fn verify_all<'m, 't, L>(
        items: impl IntoIterator<Item = (L, impl Borrow<Key<Self>>, &'m [u8], &'t [u8])>,
    ) -> impl Iterator<Item = Result<L, Rejected<L>>> {
        Self::verify_all_on(Backend::detect(), items)
    }

    /// Computes each message's tag under the key at the same index.
    ///
    /// # Errors
    /// If the slices differ in length. Nothing is written then.
    #[inline]
    fn tag_batch(
        keys: &[&Key<Self>],
        messages: &[&[u8]],
        tags: &mut [Output<Self>],
    ) -> Result<(), LengthMismatch> {
        Self::tag_batch_on(Backend::detect(), keys, messages, tags)
    }

    /// Checks each message's tag under the key at the same index, and marks those that pass.
    ///
    /// # Errors
    /// Unless every message is authentic.
    #[inline]
    fn verify_batch(
        keys: &[&Key<Self>],
        messages: &[&[u8]],
        tags: &[Output<Self>],
        authentic: &mut [bool],
    ) -> Result<(), BatchError> {
        Self::verify_batch_on(Backend::detect(), keys, messages, tags, authentic)
    }

    #[doc(hidden)]
    #[inline]
    fn verify_all_on<'m, 't, L>(
        backend: Backend,
        items: impl IntoIterator<Item = (L, impl Borrow<Key<Self>>, &'m [u8], &'t [u8])>,
    ) -> impl Iterator<Item = Result<L, Rejected<L>>> {
        let items =
            items.into_iter().map(|(label, key, message, tag)| (label, key, (), message, tag));
        super::verify_all(items, move |keys, _, messages, tags, authentic| {
            Self::verify_batch_on(backend, keys, messages, tags, authentic)
        })
    }

    #[doc(hidden)]
    #[inline]
    fn tag_batch_on(
        backend: Backend,
        keys: &[&Key<Self>],
        messages: &[&[u8]],
        tags: &mut [Output<Self>],
    ) -> Result<(), LengthMismatch> {
        Self::settle(backend, keys, messages, Tags::write(tags))
    }

    #[doc(hidden)]
    #[inline]
    fn verify_batch_on(
        backend: Backend,
        keys: &[&Key<Self>],
        messages: &[&[u8]],
        tags: &[Output<Self>],
        authentic: &mut [bool],
    ) -> Result<(), BatchError> {
        Tags::verify(tags, authentic, |tags| Self::settle(backend, keys, messages, tags))
    }

    /// Computes each message's tag, and writes or checks it.
    #[doc(hidden)]
    fn settle(
        backend: Backend,
        keys: &[&Key<Self>],
        messages: &[&[u8]],
        tags: Tags<'_>,
    ) -> Result<(), LengthMismatch>;
}

/// Gives a MAC the calls of [`BatchMac`] as its own. The examples use `$krate::$Example`, which has a
/// 16-byte key.
#[macro_export]
macro_rules! batch_mac_methods {
    ([$($generics:tt)*] $Type:ty, $krate:ident::$Example:ident) => {
        /// Batches, whose messages may have any lengths and run side by side in SIMD lanes. Rust
        /// cannot infer the tag size in these calls, so for the full tag, write the type in angle brackets.
        impl<$($generics)*> $Type {
            /// Checks each item, and gives back every label with its verdict, in the order of the
            /// input. An item is a label of any type, a key, a message and the received tag. A tag of
            /// the wrong length is rejected like any other.
            ///
            /// It takes up to 64 items ahead of its verdicts. A key may be borrowed, or derived inside
            /// the iterator; the call works on a copy, which it erases.
            ///
            /// ```
            #[doc = concat!("use ", stringify!($krate), "::{", stringify!($Example), " as MyMac, Rejected, digest::Mac};")]
            ///
            /// let key = &[1; 16].into();
            /// let tag = MyMac::new(key).chain_update("open").finalize().into_bytes();
            /// let items = [("eve", key, &b"shut"[..], &tag[..]), ("bob", key, b"open", &tag)];
            /// assert!(<MyMac>::verify_all(items).eq([Err(Rejected("eve")), Ok("bob")]));
            /// ```
            #[inline]
            pub fn verify_all<'m, 't, L>(
                items: impl IntoIterator<Item = (L, impl core::borrow::Borrow<digest::Key<Self>>, &'m [u8], &'t [u8])>,
            ) -> impl Iterator<Item = Result<L, $crate::batch::Rejected<L>>> {
                <Self as $crate::batch::BatchMac>::verify_all(items)
            }

            /// Computes each message's tag under the key at the same index.
            /// [`verify_batch`](Self::verify_batch) has an example.
            ///
            /// # Errors
            /// If the slices differ in length. Nothing is written then.
            #[inline]
            pub fn tag_batch(
                keys: &[&digest::Key<Self>],
                messages: &[&[u8]],
                tags: &mut [digest::Output<Self>],
            ) -> Result<(), $crate::batch::LengthMismatch> {
                <Self as $crate::batch::BatchMac>::tag_batch(keys, messages, tags)
            }

            /// Checks each message's tag under the key at the same index, and marks those that pass
            /// in `authentic`.
            ///
            /// ```
            #[doc = concat!("use ", stringify!($krate), "::{BatchError, ", stringify!($Example), " as MyMac};")]
            ///
            /// let keys = [&[1; 16].into(), &[2; 16].into()];
            /// let (mut tags, mut authentic) = ([Default::default(); 2], [false; 2]);
            /// <MyMac>::tag_batch(&keys, &[b"21.5 C", b"door open"], &mut tags)?;
            /// <MyMac>::verify_batch(&keys, &[b"21.5 C", b"door open"], &tags, &mut authentic)?;
            ///
            /// let forged = <MyMac>::verify_batch(&keys, &[b"21.5 C", b"door shut"], &tags, &mut authentic);
            /// assert_eq!((forged, authentic), (Err(BatchError::Rejected), [true, false]));
            /// # Ok::<(), BatchError>(())
            /// ```
            ///
            /// # Errors
            /// Unless every message is authentic.
            #[inline]
            pub fn verify_batch(
                keys: &[&digest::Key<Self>],
                messages: &[&[u8]],
                tags: &[digest::Output<Self>],
                authentic: &mut [bool],
            ) -> Result<(), $crate::batch::BatchError> {
                <Self as $crate::batch::BatchMac>::verify_batch(keys, messages, tags, authentic)
            }
        }
    };
}
