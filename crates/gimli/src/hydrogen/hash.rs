//! `hydro_hash_*` and `hydro_kdf_derive_from_key`: a KMAC-like use of the 2017 sponge.

use super::{Context, Error, HydrogenStack, Key};
use crate::sponge::{PAPER, Sponge};
use quintet_modes::{Scrub, Secret, opaque, tags_match, uses_backend};
use quintet_simd::{Backend, wipe};

/// libhydrogen's generic hash, with or without a key. With one, it is a MAC.
///
/// It implements `digest::Update`. The length of its digest is chosen at the end; for a fixed length
/// and the `Mac` trait, see [`KeyedHash`](super::KeyedHash).
///
/// ```
/// use gimli_lwc::{digest::Update, hydrogen::Hash};
///
/// let hash = Hash::new_keyed(&[7; 32], b"firmware").chain("in two ").chain("pieces");
/// let mut digest = [0; 20];
/// hash.clone().finalize(&mut digest)?;
/// assert_eq!(hash.verify(&digest), Ok(()));
/// # Ok::<(), gimli_lwc::hydrogen::Error>(())
/// ```
#[derive(Clone)]
pub struct Hash(Kmac);

opaque!([] Hash, "hydrogen::Hash");
uses_backend!([] Hash, 0 .0.backend, for_words);

impl Hash {
    /// Begins an unkeyed hash.
    pub fn new(context: &Context) -> Self {
        Self(Kmac::new(Backend::detect(), context, &[]))
    }

    /// Begins a keyed hash.
    pub fn new_keyed(key: &Key, context: &Context) -> Self {
        HydrogenStack::scrubbed(|| Self(Kmac::new(Backend::detect(), context, key)))
    }

    /// Hashes the next piece of the message.
    pub fn update(&mut self, data: &[u8]) {
        HydrogenStack::scrubbed(|| self.0.0.absorb(data));
    }

    /// Fills `digest`. The length is hashed too, so a short digest is not a prefix of a long one.
    ///
    /// # Errors
    /// [`Error::OutputLength`] unless `digest` has from 16 to 65,535 bytes. It is then untouched.
    pub fn finalize(mut self, digest: &mut [u8]) -> Result<(), Error> {
        HydrogenStack::scrubbed(|| self.0.finalize(digest))
    }

    /// Compares the digest with `received` in constant time.
    ///
    /// # Errors
    /// [`Error::Forged`] if they differ, and [`Error::OutputLength`] as for `finalize`.
    pub fn verify(mut self, received: &[u8]) -> Result<(), Error> {
        HydrogenStack::scrubbed(|| self.0.verify(received))
    }
}

impl digest::Update for Hash {
    #[inline]
    fn update(&mut self, data: &[u8]) {
        self.update(data);
    }
}

/// Fills `subkey` with the key numbered `subkey_id` under `key` and `context`.
///
/// ```
/// use gimli_lwc::hydrogen::derive_key;
///
/// # let master_key = [7; 32];
/// let (mut first, mut second) = ([0; 32], [0; 32]);
/// derive_key(&master_key, b"devices_", 1, &mut first)?;
/// derive_key(&master_key, b"devices_", 2, &mut second)?;
/// assert_ne!(first, second);
/// # Ok::<(), gimli_lwc::hydrogen::Error>(())
/// ```
///
/// # Errors
/// [`Error::OutputLength`] unless `subkey` has from 16 to 65,535 bytes. It is then untouched.
pub fn derive_key(
    key: &Key,
    context: &Context,
    subkey_id: u64,
    subkey: &mut [u8],
) -> Result<(), Error> {
    HydrogenStack::scrubbed(|| {
        let mut hash = Kmac::begin(Backend::detect(), b"tmac", context, key);
        fill(&mut hash.0, &[&subkey_id.to_le_bytes()]);
        hash.finalize(subkey)
    })
}

/// The construction itself, for the public calls to share. It does not clear the stack.
#[derive(Clone)]
pub(super) struct Kmac(pub Secret<Sponge>);

impl Kmac {
    /// An empty key means none.
    #[inline(always)]
    pub fn new(backend: Backend, context: &Context, key: &[u8]) -> Self {
        Self::begin(backend, b"kmac", context, key)
    }

    fn begin(backend: Backend, name: &[u8; 4], context: &Context, key: &[u8]) -> Self {
        let mut hash = Self(Secret::new(Sponge::new(backend, [0; 12])));
        fill(&mut hash.0, &[name, context]);
        fill(&mut hash.0, &[key]);
        hash
    }

    #[inline(always)]
    pub fn finalize(&mut self, digest: &mut [u8]) -> Result<(), Error> {
        end(&mut self.0, checked_length(digest)?);
        self.0.squeeze(digest);
        Ok(())
    }

    #[inline(always)]
    pub fn verify(&mut self, received: &[u8]) -> Result<(), Error> {
        end(&mut self.0, checked_length(received)?);
        let authentic = HydrogenStack::verified(|| {
            let mut difference = [0; 16];
            for piece in received.chunks(16) {
                let mut valid = [0; 16];
                self.0.squeeze(&mut valid);
                for ((sum, valid), received) in difference.iter_mut().zip(&valid).zip(piece) {
                    *sum |= valid ^ received;
                }
                wipe(&mut valid);
            }
            wipe(&mut self.0.state);
            tags_match(&mut difference, &[0; 16])
        });
        if authentic { Ok(()) } else { Err(Error::Forged) }
    }
}

/// Absorbs each field after its length, then zeros to the end of the block.
/// No caller's fields end exactly on a block boundary.
fn fill(sponge: &mut Sponge, fields: &[&[u8]]) {
    for field in fields {
        sponge.absorb(&[field.len() as u8]);
        sponge.absorb(field);
    }
    sponge.permute(0);
}

#[inline(always)]
fn checked_length(output: &[u8]) -> Result<u16, Error> {
    u16::try_from(output.len()).ok().filter(|&length| length >= 16).ok_or(Error::OutputLength)
}

/// Ends the message, for an output of `length` bytes.
pub(super) fn end(sponge: &mut Sponge, length: u16) {
    match length.to_le_bytes() {
        [low, 0] => sponge.absorb(&[1, low, 0]),
        [low, high] => sponge.absorb(&[2, low, high, 0]),
    }
    sponge.pad(0, PAPER);
}
