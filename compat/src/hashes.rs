//! The hashes and XOFs, with their saved states.

use crate::shapes::opaque;
use crate::{Stored, fixed};
use ace_lwc::AceHash256;
use gimli_lwc::digest::common::hazmat::SerializableState;
use gimli_lwc::digest::consts::U32;
use gimli_lwc::digest::{Digest, ExtendableOutputReset, FixedOutputReset, Output};
use gimli_lwc::digest::{Reset, Update, XofReader};
use gimli_lwc::{GimliHash, GimliHash2017, GimliXof, GimliXof2017, GimliXofReader, LengthMismatch};

/// Hashers that have taken `message`, each restored on its way from a stored state.
fn resumed<H>(stored: &mut Stored, name: &str, message: &[u8]) -> [H; 3]
where
    H: Default + Reset + SerializableState + Update,
{
    [0, 16, 37].map(|cut| {
        let state = H::default().chain(&message[..cut]).serialize();
        stored.bytes(&format!("{name} state after {cut}"), &state);
        H::deserialize(&state).unwrap().chain(&message[cut..])
    })
}

type DigestBatch<H> = fn(&[&[u8]], &mut [Output<H>]) -> Result<(), LengthMismatch>;

fn hash<H>(stored: &mut Stored, name: &str, digest_batch: DigestBatch<H>)
where
    H: ace_lwc::digest::HashMarker
        + Default
        + FixedOutputReset<OutputSize = U32>
        + SerializableState,
{
    let message = fixed::<100>(5);
    let digest = H::digest(message);
    stored.bytes(&format!("{name} digest"), &digest);
    for mut hasher in resumed::<H>(stored, name, &message) {
        assert_eq!((hasher.finalize_reset(), hasher.finalize()), (digest, H::digest([])));
    }
    let mut digests = [Output::<H>::default(); 5];
    assert_eq!(digest_batch(&[], &mut digests), Err(LengthMismatch));
    digest_batch(&[&message[..]; 5], &mut digests).unwrap();
    assert_eq!(digests, [digest; 5]);
}

fn xof<X>(stored: &mut Stored, name: &str)
where
    X: Default + ExtendableOutputReset<Reader = GimliXofReader> + SerializableState,
{
    let (message, mut output) = (fixed::<100>(6), [0; 40]);
    X::digest_xof(message, &mut output);
    stored.bytes(&format!("{name} output"), &output);
    for mut hasher in resumed::<X>(stored, name, &message) {
        let (mut reader, mut again) = (hasher.finalize_xof_reset(), [0; 40]);
        assert_eq!(opaque(&reader), "GimliXofReader");
        again.chunks_mut(7).for_each(|piece| reader.read(piece));
        assert_eq!(again, output);
    }
}

pub fn check(stored: &mut Stored) {
    hash::<GimliHash>(stored, &opaque(&GimliHash::new()), GimliHash::digest_batch);
    hash::<GimliHash2017>(stored, &opaque(&GimliHash2017::new()), GimliHash2017::digest_batch);
    hash::<AceHash256>(stored, &opaque(&AceHash256::new()), AceHash256::digest_batch);
    xof::<GimliXof>(stored, &opaque(&GimliXof::default()));
    xof::<GimliXof2017>(stored, &opaque(&GimliXof2017::default()));

    #[cfg(feature = "full")]
    {
        let boxed: Box<dyn ace_lwc::digest::DynDigest> = Box::new(AceHash256::new());
        assert_eq!(boxed.box_clone().finalize()[..], AceHash256::digest([])[..]);
    }
}
