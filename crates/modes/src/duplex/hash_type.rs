//! The public type of a sponge hash.
//!
//! `digest`'s own macros would add `BlockSizeUser`, with which `hmac` cuts keys down to the rate.

/// Implements the traits that depend neither on the padding nor on the length of the output, for a
/// type whose only field is a `Secret<Duplex>` with a capacity of 256 bits.
#[macro_export]
macro_rules! absorbing_sponge {
    ($Name:ident, $initial:expr, serialized: $Size:ty) => {
        $crate::opaque!([] $Name, stringify!($Name));
        $crate::uses_backend!([] $Name, 0.backend, for_words);

        const _: () = {
            use digest::common::hazmat::{DeserializeStateError, SerializableState, SerializedState};
            use $crate::duplex::{Duplex, DuplexStack};
            use $crate::{Scrub, Secret};

            impl digest::HashMarker for $Name {}

            /// Half of the sponge's capacity.
            impl digest::CollisionResistance for $Name {
                type CollisionResistance = digest::consts::U16;
            }

            impl Default for $Name {
                #[inline]
                fn default() -> Self {
                    Self(Secret::new(Duplex::new(quintet_simd::Backend::detect(), $initial)))
                }
            }

            impl digest::Update for $Name {
                fn update(&mut self, data: &[u8]) {
                    DuplexStack::scrubbed(|| self.0.absorb(data));
                }
            }

            impl digest::Reset for $Name {
                #[inline]
                fn reset(&mut self) {
                    *self.0 = Duplex::new(self.0.backend, $initial);
                }
            }

            impl SerializableState for $Name {
                type SerializedStateSize = $Size;

                fn serialize(&self) -> SerializedState<Self> {
                    let mut bytes = SerializedState::<Self>::default();
                    self.0.serialize(&mut bytes);
                    bytes
                }

                fn deserialize(bytes: &SerializedState<Self>) -> Result<Self, DeserializeStateError> {
                    Duplex::deserialize(bytes).map(Secret::new).map(Self).ok_or(DeserializeStateError)
                }
            }
        };
    };
}

/// The same and more, for a hash of the crate `$krate` with a 32-byte digest.
#[macro_export]
macro_rules! sponge_hash {
    ($krate:ident::$Name:ident, $Permutation:ty, $initial:expr, $padding:expr, serialized: $Size:ty) => {
        $crate::absorbing_sponge!($Name, $initial, serialized: $Size);

        const _: () = {
            use digest::Output;
            use $crate::Scrub;
            use $crate::batch::{BatchDigest, LengthMismatch};
            use $crate::duplex::{DuplexStack, hash_batch};

            impl $Name {
                /// Hashes each message into the digest at the same index, side by side in SIMD lanes.
                /// The messages may have any lengths.
                ///
                /// ```
                #[doc = concat!("use ", stringify!($krate), "::{", stringify!($Name), " as Hash, digest::Digest};")]
                ///
                /// let mut digests = [Default::default(); 2];
                /// Hash::digest_batch(&[b"one", b"another"], &mut digests)?;
                /// assert_eq!(digests[1], Hash::digest("another"));
                #[doc = concat!("# Ok::<(), ", stringify!($krate), "::LengthMismatch>(())")]
                /// ```
                ///
                /// # Errors
                /// If the slices differ in length. Nothing is written then.
                #[inline]
                pub fn digest_batch(messages: &[&[u8]], digests: &mut [Output<Self>]) -> Result<(), LengthMismatch> {
                    <Self as BatchDigest>::digest_batch(messages, digests)
                }
            }

            impl BatchDigest for $Name {
                fn digest_batch_on(
                    backend: quintet_simd::Backend,
                    messages: &[&[u8]],
                    digests: &mut [Output<Self>],
                ) -> Result<(), LengthMismatch> {
                    hash_batch::<$Permutation, _>(backend, &$initial, $padding, messages, digests)
                }
            }

            impl digest::OutputSizeUser for $Name {
                type OutputSize = digest::consts::U32;
            }

            impl digest::FixedOutput for $Name {
                // Inlined, it would erase a copy of the state and leave the caller's own.
                #[inline(never)]
                fn finalize_into(mut self, digest: &mut Output<Self>) {
                    DuplexStack::scrubbed(|| self.0.finish($padding, digest));
                }
            }

            impl digest::FixedOutputReset for $Name {
                fn finalize_into_reset(&mut self, digest: &mut Output<Self>) {
                    DuplexStack::scrubbed(|| self.0.finish($padding, digest));
                    digest::Reset::reset(self);
                }
            }
        };
    };
}
