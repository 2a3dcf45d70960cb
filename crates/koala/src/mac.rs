//! A MAC for byte strings: the PRF of the message, padded with `01` and zeros.

use crate::kirby::{Kirby, KirbyStack};
use crate::limbs::State;
use crate::prf::{Id, KeyIdInit, KeySize, Purpose, keyed};
use core::marker::PhantomData;
use digest::common::KeySizeUser;
use digest::consts::{U16, U24, U32};
use digest::{
    FixedOutput, FixedOutputReset, Key, KeyInit, MacMarker, Output, OutputSizeUser, Reset, Update,
};
use quintet_modes::{Aligned, Scrub, Secret, opaque, uses_backend, verify_methods};

quintet_modes::tag_sizes! {
    /// A Koala tag length: from `U8` to `U32` bytes. A short tag is a prefix of the long one.
    ///
    /// ```
    /// use koala_prf::Koala128Mac;
    /// use koala_prf::digest::{KeyInit, Mac, consts::U12};
    ///
    /// # let key = [7; 16].into();
    /// let short = Koala128Mac::<U12>::new(&key).chain_update("21.5 C").finalize().into_bytes();
    /// let full = <Koala128Mac>::new(&key).chain_update("21.5 C").finalize().into_bytes();
    /// assert_eq!(short[..], full[..12]);
    /// ```
    U8 U9 U10 U11 U12 U13 U14 U15 U16 U17 U18 U19 U20 U21 U22 U23 U24 U25 U26 U27
    U28 U29 U30 U31 U32
}

/// The MAC with a 16-byte key, a 15-byte identifier and a tag of `T` bytes.
///
/// `verify_truncated_left` and `verify_truncated_right` **accept a tag of one byte**; see [`KoalaMac`].
///
/// ```
/// use koala_prf::{Koala128Mac, digest::Mac};
///
/// # let key = [7; 16].into();
/// let tag = Koala128Mac::new(&key).chain_update("21.5 C").finalize().into_bytes();
/// assert!(Koala128Mac::new(&key).chain_update("21.5 C").verify(&tag).is_ok());
/// assert!(Koala128Mac::new(&key).chain_update("31.5 C").verify(&tag).is_err());
/// ```
pub type Koala128Mac<T = U32> = KoalaMac<U16, T>;

/// The MAC with a 24-byte key, a 7-byte identifier and a tag of `T` bytes.
///
/// `verify_truncated_left` and `verify_truncated_right` **accept a tag of one byte**; see [`KoalaMac`].
///
/// ```
/// use koala_prf::{Koala192Mac, digest::Mac};
///
/// # let key = [7; 24].into();
/// let mac = |id: &[u8; 7]| Koala192Mac::new_with_id(&key, id.into()).chain_update("open");
/// let tag = mac(b"valve 1").finalize().into_bytes();
/// assert!(mac(b"valve 1").verify(&tag).is_ok());
/// assert!(mac(b"valve 2").verify(&tag).is_err());
/// ```
pub type Koala192Mac<T = U32> = KoalaMac<U24, T>;

/// The Koala MAC with a key of `K` bytes and a tag of `T` bytes.
///
/// The same key and identifier may also be used for either the PRF or the stream cipher, but not
/// for both.
///
/// Check tags with `verify` or `verify_slice`. The `Mac` trait's `verify_truncated_left` and
/// `verify_truncated_right` **accept a tag of one byte**, whatever `T` is, and a forger guesses that
/// once in 256 tries. For a shorter tag, choose a smaller `T`.
///
/// ```
/// use koala_prf::KoalaMac;
/// use koala_prf::digest::{KeyInit, Mac, consts::{U8, U16}};
///
/// # let key = [7; 16].into();
/// // A 16-byte key and an 8-byte tag. After a reset, the same value takes the next message.
/// let mut mac = KoalaMac::<U16, U8>::new(&key);
/// mac.update(b"in two ");
/// mac.update(b"pieces");
/// let tag = mac.finalize_reset().into_bytes();
/// assert!(mac.chain_update("in two pieces").verify(&tag).is_ok());
/// ```
#[derive(Clone)]
pub struct KoalaMac<K: KeySize, T: TagSize = U32> {
    core: Secret<Core>,
    sizes: PhantomData<(K, T)>,
}

#[derive(Clone, Copy)]
struct Core {
    kirby: Kirby,
    /// The state before any block, for `reset`.
    keyed: State,
    /// The first `filled` bytes of the next block; the others are zero.
    block: Aligned<8>,
    filled: usize,
}

impl Core {
    fn update(&mut self, mut data: &[u8]) {
        while let Some((&byte, rest)) = data.split_first() {
            if self.filled == 0 && data.len() >= 8 {
                let blocks;
                (blocks, data) = data.as_chunks();
                self.kirby.absorb(blocks);
                continue;
            }
            (self.block.0[self.filled % 8], data) = (byte, rest);
            self.filled = (self.filled + 1) % 8;
            if self.filled == 0 {
                self.kirby.absorb(&[core::mem::take(&mut self.block.0)]);
            }
        }
    }

    #[inline]
    fn reset(&mut self) {
        (self.kirby.state, self.block.0, self.filled) = (self.keyed, [0; 8], 0);
    }

    fn finish(&mut self, tag: &mut [u8]) {
        self.block.0[self.filled % 8] = 0x01;
        self.kirby.finish(self.block.0, tag);
        self.reset();
    }
}

opaque!([K: KeySize, T: TagSize] KoalaMac<K, T>, "Koala{}Mac/{}", 8 * K::USIZE, 8 * T::USIZE);
uses_backend!([K: KeySize, T: TagSize] KoalaMac<K, T>, core.kirby.backend, for_words);
verify_methods!([K: KeySize, T: TagSize] KoalaMac<K, T>, KirbyStack, |mac, valid| mac.core.finish(valid), reset);

quintet_modes::inherent_new!([K: KeySize] KoalaMac<K>);

impl<K: KeySize> KoalaMac<K> {
    /// [`KeyIdInit::new_with_id`] for the full tag size, so that you need not write a type
    /// argument.
    pub fn new_with_id(key: &Key<Self>, id: &Id<K>) -> Self {
        KeyIdInit::new_with_id(key, id)
    }
}

impl<K: KeySize, T: TagSize> KeySizeUser for KoalaMac<K, T> {
    type KeySize = K;
}

impl<K: KeySize, T: TagSize> OutputSizeUser for KoalaMac<K, T> {
    type OutputSize = T;
}

impl<K: KeySize, T: TagSize> MacMarker for KoalaMac<K, T> {}

impl<K: KeySize, T: TagSize> KeyInit for KoalaMac<K, T> {
    fn new(key: &Key<Self>) -> Self {
        KeyIdInit::new_with_id(key, &Id::<K>::default())
    }
}

impl<K: KeySize, T: TagSize> KeyIdInit for KoalaMac<K, T> {
    fn new_with_id(key: &Key<Self>, id: &Id<K>) -> Self {
        KirbyStack::scrubbed(|| {
            let kirby = keyed(key, id, Purpose::Mac);
            let core = Core { keyed: kirby.state, kirby, block: Aligned([0; 8]), filled: 0 };
            Self { core: Secret::new(core), sizes: PhantomData }
        })
    }
}

impl<K: KeySize, T: TagSize> Update for KoalaMac<K, T> {
    fn update(&mut self, data: &[u8]) {
        KirbyStack::scrubbed(|| self.core.update(data));
    }
}

impl<K: KeySize, T: TagSize> Reset for KoalaMac<K, T> {
    fn reset(&mut self) {
        KirbyStack::scrubbed(|| self.core.reset());
    }
}

impl<K: KeySize, T: TagSize> FixedOutput for KoalaMac<K, T> {
    fn finalize_into(mut self, tag: &mut Output<Self>) {
        self.finalize_into_reset(tag);
    }
}

impl<K: KeySize, T: TagSize> FixedOutputReset for KoalaMac<K, T> {
    fn finalize_into_reset(&mut self, tag: &mut Output<Self>) {
        KirbyStack::scrubbed(|| self.core.finish(tag));
    }
}
