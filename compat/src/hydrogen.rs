//! libhydrogen's formats.

use crate::shapes::{error, opaque};
use crate::{Stored, pattern};
use gimli_lwc::aead::rand_core::{TryCryptoRng, TryRng};
use gimli_lwc::hydrogen::{Context, Error, Hash, Key, MessageId, SecretBox, derive_key};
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

pub fn check(stored: &mut Stored) {
    let (key, context): (Key, Context) = (pattern::<32>(1), *b"released");
    let message = pattern::<45>(3);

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
    for each in errors {
        error(stored, "hydrogen::Error::", each);
    }
}
