//! Tagging and verifying many messages, one in each SIMD lane.

use crate::kirby::{Kirby, KirbyStack};
use crate::mac::{KoalaMac, TagSize};
use crate::prf::{Id, KeySize, Purpose, initial_state};
use crate::tuned::{self, messages};
use core::borrow::Borrow;
use digest::{Key, Output};
use quintet_modes::batch::{BatchError, BatchMac, LengthMismatch, Rejected, Tags, verify_all};
use quintet_modes::batch_mac_methods;
use quintet_modes::duplex::LanesStack;
use quintet_simd::Backend;

batch_mac_methods!([K: KeySize, T: TagSize] KoalaMac<K, T>, koala_prf::Koala128Mac);

/// Batches with an identifier for each key, where the calls above use zeros. Prefer these where there
/// are many keys; see [`KeyIdInit`](crate::KeyIdInit).
impl<K: KeySize, T: TagSize> KoalaMac<K, T> {
    /// As [`verify_all`](Self::verify_all), with an identifier after each key.
    ///
    /// ```
    /// use koala_prf::{Koala128Mac, Rejected, digest::Mac};
    ///
    /// let (key, ids) = (&[1; 16].into(), [b"meter 000000042".into(), b"meter 000000043".into()]);
    /// let tag = Koala128Mac::new_with_id(key, ids[0]).chain_update("on").finalize().into_bytes();
    /// let items = [(42, key, ids[0], &b"on"[..], &tag[..]), (43, key, ids[1], b"on", &tag)];
    /// assert!(<Koala128Mac>::verify_all_with_ids(items).eq([Ok(42), Err(Rejected(43))]));
    /// ```
    #[inline]
    pub fn verify_all_with_ids<'m, 't, L>(
        items: impl IntoIterator<
            Item = (L, impl Borrow<Key<Self>>, impl Borrow<Id<K>>, &'m [u8], &'t [u8]),
        >,
    ) -> impl Iterator<Item = Result<L, Rejected<L>>> {
        verify_all::<_, K, _, T>(items.into_iter(), |keys, ids, messages, tags, authentic| {
            Tags::verify(tags, authentic, |tags| {
                run(Backend::detect(), keys, Some(ids), messages, tags)
            })
        })
    }

    /// As [`tag_batch`](Self::tag_batch), with each key's identifier at its index.
    ///
    /// ```
    /// use koala_prf::{Koala128Mac, digest::Mac};
    ///
    /// let (key, id) = (&[1; 16].into(), b"meter 000000042".into());
    /// let mut tags = [Default::default()];
    /// <Koala128Mac>::tag_batch_with_ids(&[key], &[id], &[b"21.5 C"], &mut tags)?;
    /// assert!(Koala128Mac::new_with_id(key, id).chain_update("21.5 C").verify(&tags[0]).is_ok());
    /// # Ok::<(), koala_prf::LengthMismatch>(())
    /// ```
    ///
    /// # Errors
    /// If the slices differ in length. Nothing is written then.
    #[inline]
    pub fn tag_batch_with_ids(
        keys: &[&Key<Self>],
        ids: &[&Id<K>],
        messages: &[&[u8]],
        tags: &mut [Output<Self>],
    ) -> Result<(), LengthMismatch> {
        run(Backend::detect(), keys, Some(ids), messages, Tags::write(tags))
    }

    /// As [`verify_batch`](Self::verify_batch), with each key's identifier at its index.
    ///
    /// ```
    /// use koala_prf::{Koala128Mac, digest::Mac};
    ///
    /// let (key, ids) = (&[1; 16].into(), [b"meter 000000042".into(), b"meter 000000043".into()]);
    /// let tag = Koala128Mac::new_with_id(key, ids[0]).chain_update("on").finalize().into_bytes();
    /// let mut authentic = [false; 2];
    /// let all = <Koala128Mac>::verify_batch_with_ids(&[key; 2], &ids, &[b"on", b"on"], &[tag; 2], &mut authentic);
    /// assert!(all.is_err() && authentic == [true, false]);
    /// ```
    ///
    /// # Errors
    /// Unless every message is authentic.
    #[inline]
    pub fn verify_batch_with_ids(
        keys: &[&Key<Self>],
        ids: &[&Id<K>],
        messages: &[&[u8]],
        tags: &[Output<Self>],
        authentic: &mut [bool],
    ) -> Result<(), BatchError> {
        Tags::verify(tags, authentic, |tags| {
            run(Backend::detect(), keys, Some(ids), messages, tags)
        })
    }
}

impl<K: KeySize, T: TagSize> BatchMac for KoalaMac<K, T> {
    #[inline]
    fn settle(
        backend: Backend,
        keys: &[&Key<Self>],
        messages: &[&[u8]],
        tags: Tags<'_>,
    ) -> Result<(), LengthMismatch> {
        run(backend, keys, None::<&[&Id<K>]>, messages, tags)
    }
}

/// Without `ids`, they are zeros.
#[inline]
fn run<K: KeySize>(
    backend: Backend,
    keys: &[&Key<KoalaMac<K>>],
    ids: Option<&[impl Borrow<Id<K>>]>,
    messages: &[&[u8]],
    tags: Tags<'_>,
) -> Result<(), LengthMismatch> {
    let id_count = ids.map_or(keys.len(), <[_]>::len);
    LengthMismatch::check(keys.len(), [id_count, messages.len(), tags.len()])?;
    let zeros = Id::<K>::default();
    let key_and_id = |i: usize| {
        let id = if let Some(ids) = ids { ids.get(i)?.borrow() } else { &zeros };
        Some([keys.get(i)?.as_slice(), id.as_slice()])
    };
    authenticate(backend, &key_and_id, messages, tags);
    Ok(())
}

/// `key_and_id` is `dyn` so that this is compiled once, with this crate's optimisation.
fn authenticate<'k>(
    backend: Backend,
    key_and_id: &dyn Fn(usize) -> Option<[&'k [u8]; 2]>,
    messages: &[&[u8]],
    tags: Tags<'_>,
) {
    let in_lanes = messages::pay(backend, messages.len());
    let work = |tags: Tags<'_>| {
        let all = messages.iter().zip(tags).enumerate().map_while(|(i, (&message, tag))| {
            let [key, id] = key_and_id(i)?;
            Some((initial_state(key, id, Purpose::Mac), message, tag))
        });
        // This is compiled apart, so only a constant keeps the lanes out of firmware.
        if tuned::ENABLED && in_lanes {
            return messages::authenticate(backend, all);
        }
        for (state, message, mut tag) in all {
            let (mut kirby, mut valid) = (Kirby { state, backend }, [0; 32]);
            let (blocks, rest) = message.as_chunks();
            kirby.start();
            if !blocks.is_empty() {
                kirby.absorb(blocks);
            }
            let last = rest.iter().rfold(1, |last, &byte| last << 8 | u64::from(byte));
            kirby.finish(last.to_le_bytes(), &mut valid);
            tag.settle(&mut valid);
        }
    };
    if in_lanes { tags.scrubbed::<LanesStack>(work) } else { tags.scrubbed::<KirbyStack>(work) }
}
