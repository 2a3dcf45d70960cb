//! libhydrogen's formats.

use crate::shapes::{error, opaque};
use crate::{Stored, array, fixed, pattern};
use gimli_lwc::GimliRng;
use gimli_lwc::aead::rand_core::{TryCryptoRng, TryRng};
use gimli_lwc::digest::consts::{U16, U32, U33, U64};
use gimli_lwc::digest::{KeyInit, Mac, Update};
use gimli_lwc::hydrogen::{Context, Error, Hash, Key, KeyedHash, MessageId, SecretBox, TagSize};
use gimli_lwc::hydrogen::{derive_key, expand_seed};
use gimli_lwc::rand_core::{CryptoRng, SeedableRng};
use std::fmt;

/// Repeats one byte so that a box comes out the same each time, or fails if it has none.
struct Fixed(Option<u8>);

impl TryRng for Fixed {
    type Error = fmt::Error;

    fn try_next_u32(&mut self) -> Result<u32, fmt::Error> {
        self.try_next_u64().map(|word| word as u32)
    }

    fn try_next_u64(&mut self) -> Result<u64, fmt::Error> {
        self.0.map(|byte| u64::from_le_bytes([byte; 8])).ok_or(fmt::Error)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), fmt::Error> {
        self.0.map(|byte| bytes.fill(byte)).ok_or(fmt::Error)
    }
}

impl TryCryptoRng for Fixed {}

fn hashes_and_boxes(stored: &mut Stored) {
    let (key, context): (Key, Context) = (fixed::<32>(1), *b"released");
    let message = fixed::<45>(3);

    for (kind, mut hash) in
        [("plain", Hash::new(&context)), ("keyed", Hash::new_keyed(&key, &context))]
    {
        let mut digest = [0; 40];
        let () = hash.update(&message);
        assert_eq!(hash.clone().finalize(&mut digest[..15]), Err(Error::OutputLength));
        hash.clone().finalize(&mut digest).unwrap();
        stored.bytes(&format!("{} {kind}", opaque(&hash)), &digest);
        assert_eq!(hash.clone().verify(&digest[1..]), Err(Error::Forged));
        hash.verify(&digest).unwrap();
    }

    let mut subkey = [0; 32];
    derive_key(&key, &context, u64::MAX - 1, &mut subkey).unwrap();
    stored.bytes("hydrogen::derive_key", &subkey);

    let (secretbox, id) = (SecretBox::new(&key), MessageId::from_libhydrogen(7));
    let (mut boxed, mut opened) = ([0; 45 + SecretBox::HEADER_LEN], [0; 45]);
    let failed = secretbox.seal::<Fixed>(&mut Fixed(None), &context, id, &message, &mut boxed);
    assert_eq!(failed, Err(Error::Random));
    let rng: &mut dyn TryCryptoRng<Error = fmt::Error> = &mut Fixed(Some(9));
    secretbox.seal(rng, &context, id, &message, &mut boxed).unwrap();
    stored.bytes(&opaque(&secretbox), &boxed);
    assert_eq!(secretbox.open(&context, id, &boxed, &mut []), Err(Error::BoxLength));
    secretbox.open(&context, id, &boxed, &mut opened).unwrap();
    assert_eq!(opened, message);

    let errors = [Error::OutputLength, Error::BoxLength, Error::Forged, Error::Random];
    assert_eq!(errors.map(|error| error as u8), [0, 1, 2, 3]);
    error(errors[0]);
}

const CONTEXT: &[u8; 8] = b"released";

fn keyed_hash<T: TagSize>(stored: &mut Stored, name: &str, mut mac: KeyedHash<T>) {
    for length in [0, 32, 45] {
        Mac::update(&mut mac, &pattern(3, length));
        let tag = mac.finalize_reset().into_bytes();
        stored.bytes(&format!("{name} tag of {length}"), &tag);
        mac.clone().chain_update(pattern(3, length)).verify(&tag).unwrap();
    }
}

pub fn check(stored: &mut Stored) {
    hashes_and_boxes(stored);
    let key = array::<U32>(1);
    let plain: KeyedHash = KeyInit::new(&key);
    keyed_hash::<U32>(stored, &opaque(&plain), plain);
    macro_rules! with_context {
        ($($T:ty),+) => {$(
            let mac = KeyedHash::<$T>::new_with_context(&key.0, CONTEXT);
            keyed_hash(stored, &(opaque(&mac) + " with context"), mac);
        )+};
    }
    with_context!(U16, U33, U64);

    let mut digest = [0; 32];
    Hash::new(CONTEXT).chain(pattern(3, 45)).finalize(&mut digest).unwrap();
    stored.bytes("hydrogen::Hash through Update", &digest);

    for length in [1, 16, 45, 2500] {
        let mut output = vec![0; length];
        let () = expand_seed(&key.0, &mut output);
        stored.bytes(&format!("hydrogen::expand_seed to {length}"), &output);
    }

    let secretbox = SecretBox::new(&key.0);
    let [id, other_id] = [7, 256].map(MessageId::from_libhydrogen);
    let rng: &mut dyn CryptoRng = &mut GimliRng::from_seed([9; 32]);
    assert_eq!(secretbox.seal_in_place(rng, CONTEXT, id, &mut [0; 35]), Err(Error::BoxLength));
    assert_eq!(secretbox.probe(CONTEXT, &[0; 35]), Err(Error::BoxLength));
    for length in [0, 45, 2500] {
        let message = pattern(3, length);
        let mut boxed = [&[0; SecretBox::HEADER_LEN][..], &message].concat();
        let () = secretbox.seal_in_place(rng, CONTEXT, id, &mut boxed).unwrap();
        stored.bytes(&format!("hydrogen::SecretBox of {length}"), &boxed);

        let probe: [u8; 16] = secretbox.probe(CONTEXT, &boxed).unwrap();
        stored.bytes(&format!("hydrogen::SecretBox probe of {length}"), &probe);
        assert_eq!(secretbox.verify_probe(CONTEXT, &boxed[..36], &probe), Ok(()));
        assert_eq!(secretbox.verify_probe(CONTEXT, &boxed, &[0; 16]), Err(Error::Forged));

        assert_eq!(secretbox.open_in_place(CONTEXT, other_id, &mut boxed), Err(Error::Forged));
        // The message borrows only from the box.
        let opened: &mut [u8] = secretbox.clone().open_in_place(CONTEXT, id, &mut boxed).unwrap();
        assert_eq!(opened, message);
    }
}
