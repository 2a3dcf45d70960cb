//! libhydrogen's constructions, which have no RustCrypto trait.

use crate::{Algorithm, Answer, sized};
use aead::rand_core::{TryCryptoRng, TryRng};
use gimli_lwc::hydrogen::{Error, Hash, MessageId, SecretBox, derive_key, expand_seed};
use quintet_simd::{Backend, UsesBackend};

/// One of libhydrogen's constructions.
pub trait Hydrogen: Algorithm {
    /// Writes the digest, subkey or box.
    fn compute(inputs: &Answer<'_>, backend: Backend, output: &mut [u8]) -> Result<(), Error>;

    /// Checks `answer.output`, if the construction can. Opening a box writes to `message`.
    fn verify(_: &Answer<'_>, _: Backend, _message: &mut [u8]) -> Option<Result<(), Error>> {
        None
    }
}

/// An empty key gives the unkeyed hash. The size of the pieces varies with the message.
fn absorbed(inputs: &Answer<'_>, backend: Backend) -> Hash {
    let mut hash = match inputs.key {
        [] => Hash::new(sized(inputs.context)),
        key => Hash::new_keyed(sized(key), sized(inputs.context)),
    }
    .on_backend(backend);
    inputs.input.chunks(1 + inputs.input.len() * 7 % 40).for_each(|piece| hash.update(piece));
    hash
}

impl Hydrogen for Hash {
    fn compute(inputs: &Answer<'_>, backend: Backend, output: &mut [u8]) -> Result<(), Error> {
        absorbed(inputs, backend).clone().finalize(output)
    }

    fn verify(answer: &Answer<'_>, backend: Backend, _: &mut [u8]) -> Option<Result<(), Error>> {
        Some(absorbed(answer, backend).verify(answer.output))
    }
}

/// Stands for the function `derive_key`, which always detects its backend.
pub struct DeriveKey;

impl Hydrogen for DeriveKey {
    fn compute(inputs: &Answer<'_>, _: Backend, output: &mut [u8]) -> Result<(), Error> {
        derive_key(sized(inputs.key), sized(inputs.context), inputs.number as u64, output)
    }
}

/// The answers have raw ids. One that a counter can name is made that way.
fn id(answer: &Answer<'_>) -> MessageId {
    let raw = answer.number as u64;
    let counted = MessageId::counter(raw >> 8).filter(|_| raw as u8 == 0);
    counted.unwrap_or(MessageId::from_libhydrogen(raw))
}

impl Hydrogen for SecretBox {
    fn compute(inputs: &Answer<'_>, backend: Backend, output: &mut [u8]) -> Result<(), Error> {
        let Answer { key, context, nonce, input, .. } = *inputs;
        let secretbox = Self::new(sized(key)).on_backend(backend);
        secretbox.seal(&mut Fixed(nonce), sized(context), id(inputs), input, output)
    }

    fn verify(
        answer: &Answer<'_>,
        backend: Backend,
        message: &mut [u8],
    ) -> Option<Result<(), Error>> {
        let secretbox = Self::new(sized(answer.key)).on_backend(backend);
        Some(secretbox.open(sized(answer.context), id(answer), answer.output, message))
    }
}

/// Stands for the secretbox's calls that work in place.
pub struct InPlace;

impl Hydrogen for InPlace {
    /// The box is right at the end only if opening gave the message, and a rejection changed nothing.
    fn compute(inputs: &Answer<'_>, backend: Backend, boxed: &mut [u8]) -> Result<(), Error> {
        let (context, id) = (sized(inputs.context), id(inputs));
        let other = MessageId::from_libhydrogen(id.to_libhydrogen() ^ 256);
        let secretbox = SecretBox::new(sized(inputs.key)).on_backend(backend);
        let seal = |boxed: &mut [u8]| {
            secretbox.seal_in_place(&mut Fixed(inputs.nonce), context, id, boxed)
        };
        boxed[SecretBox::HEADER_LEN..].copy_from_slice(inputs.input);
        seal(boxed)?;
        let message = secretbox.open_in_place(context, id, boxed)?.as_ptr_range();
        assert!(message == boxed[SecretBox::HEADER_LEN..].as_ptr_range());
        seal(boxed)?;
        assert!(matches!(secretbox.open_in_place(context, other, boxed), Err(Error::Forged)));
        Ok(())
    }
}

/// Stands for the secretbox's probes. The nonce is the box's MAC.
pub struct Probe;

impl Probe {
    fn prepare(inputs: &Answer<'_>, backend: Backend) -> (SecretBox, [u8; 40]) {
        let mut boxed = [0xa5; 40];
        boxed[20..36].copy_from_slice(inputs.nonce);
        (SecretBox::new(sized(inputs.key)).on_backend(backend), boxed)
    }
}

impl Hydrogen for Probe {
    fn compute(inputs: &Answer<'_>, backend: Backend, output: &mut [u8]) -> Result<(), Error> {
        let (secretbox, boxed) = Self::prepare(inputs, backend);
        output.copy_from_slice(&secretbox.probe(sized(inputs.context), &boxed)?);
        Ok(())
    }

    fn verify(answer: &Answer<'_>, backend: Backend, _: &mut [u8]) -> Option<Result<(), Error>> {
        let (secretbox, boxed) = Self::prepare(answer, backend);
        Some(secretbox.verify_probe(sized(answer.context), &boxed[..36], sized(answer.output)))
    }
}

/// Stands for the function `expand_seed`, which always detects its backend.
pub struct ExpandSeed;

impl Hydrogen for ExpandSeed {
    fn compute(inputs: &Answer<'_>, _: Backend, output: &mut [u8]) -> Result<(), Error> {
        expand_seed(sized(inputs.key), output);
        Ok(())
    }
}

/// A generator that gives these bytes, and fails if asked for another number of them.
pub struct Fixed<'a>(pub &'a [u8]);

impl TryCryptoRng for Fixed<'_> {}

impl TryRng for Fixed<'_> {
    type Error = core::fmt::Error;

    fn try_next_u32(&mut self) -> Result<u32, Self::Error> {
        Err(core::fmt::Error)
    }

    fn try_next_u64(&mut self) -> Result<u64, Self::Error> {
        Err(core::fmt::Error)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Self::Error> {
        (bytes.len() == self.0.len()).then(|| bytes.copy_from_slice(self.0)).ok_or(core::fmt::Error)
    }
}
