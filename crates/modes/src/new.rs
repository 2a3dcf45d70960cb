//! Constructors: those that need no trait in scope, and one that takes an identifier.

use crypto_common::array::{Array, ArraySize};
use crypto_common::{Iv, Key, KeyIvInit};

/// A stream cipher whose key goes with a public identifier, as Koala's does. Through this trait,
/// `new_with_id` of `lol-aead`'s `StreamGcm` and `StreamNmh` passes one on; that method has an
/// example. Other crates cannot implement it.
pub trait KeyIdIvInit: KeyIvInit + crate::Sealed {
    /// The length of the identifier, which is at most 16 bytes.
    type IdSize: ArraySize;

    /// As `KeyIvInit::new`, which uses an identifier of zeros.
    fn new_with_id(key: &Key<Self>, id: &Array<u8, Self::IdSize>, iv: &Iv<Self>) -> Self;
}

/// Gives a type the methods of `KeyInit`, or with `iv` those of `KeyIvInit`, as its own.
#[macro_export]
macro_rules! inherent_new {
    ([$($generics:tt)*] $Type:ty) => {
        impl<$($generics)*> $Type {
            /// `KeyInit::new`, without the trait in scope.
            #[inline]
            pub fn new(key: &$crate::common::Key<Self>) -> Self {
                $crate::common::KeyInit::new(key)
            }
        }

        $crate::inherent_new!([$($generics)*] $Type, from_slice);
    };
    ([$($generics:tt)*] $Type:ty, from_slice) => {
        impl<$($generics)*> $Type {
            /// `KeyInit::new_from_slice`, without the trait in scope.
            ///
            /// # Errors
            /// If the key has the wrong length.
            #[inline]
            pub fn new_from_slice(key: &[u8]) -> Result<Self, $crate::common::InvalidLength> {
                $crate::common::KeyInit::new_from_slice(key)
            }
        }
    };
    ([$($generics:tt)*] $Type:ty, iv) => {
        impl<$($generics)*> $Type {
            /// `KeyIvInit::new`, without the trait in scope.
            #[inline(always)]
            pub fn new(key: &$crate::common::Key<Self>, iv: &$crate::common::Iv<Self>) -> Self {
                $crate::common::KeyIvInit::new(key, iv)
            }

            /// `KeyIvInit::new_from_slices`, without the trait in scope.
            ///
            /// # Errors
            /// If the key or the IV has the wrong length.
            #[inline]
            pub fn new_from_slices(key: &[u8], iv: &[u8]) -> Result<Self, $crate::common::InvalidLength> {
                $crate::common::KeyIvInit::new_from_slices(key, iv)
            }
        }
    };
}
