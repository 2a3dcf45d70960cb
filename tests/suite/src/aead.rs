//! `AeadInOut`, and incremental encryption.

use crate::{Oracle, Script, Unaligned, array, pattern};
use aead::array::typenum::Unsigned;
use aead::inout::InOutBuf;
use aead::{Error, Tag};
use quintet_registry::types::Incremental;
use quintet_registry::{Answer, EMPTY};
use quintet_simd::Backend;

pub use quintet_registry::Aead as Subject;

/// The inputs of one encryption.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Case {
    pub key: Vec<u8>,
    pub nonce: Vec<u8>,
    pub ad: Vec<u8>,
    pub message: Vec<u8>,
}

impl Case {
    /// Inputs of up to `most` bytes each.
    pub fn scripted<A: Subject>(script: &mut Script<'_>, most: usize) -> Self {
        let (ad, message) = (script.data(most), script.data(most));
        Self {
            ad,
            message,
            key: script.bytes(A::KeySize::USIZE),
            nonce: script.bytes(A::NonceSize::USIZE),
        }
    }

    /// Inputs of these lengths.
    pub fn patterned<A: Subject>(ad: usize, message: usize) -> Self {
        Self {
            key: pattern(message, A::KeySize::USIZE),
            nonce: pattern(ad, A::NonceSize::USIZE),
            ad: pattern(1, ad),
            message: pattern(2, message),
        }
    }

    /// The ciphertext and the tag.
    pub fn expected<A: Subject>(&self, oracle: Oracle) -> (Vec<u8>, Tag<A>) {
        let Self { key, nonce, ad: context, message: input } = self;
        let inputs = Answer { key, nonce, context, input, ..EMPTY };
        let mut sealed =
            oracle.output::<A>(&inputs, input.len() + A::TagSize::USIZE, single_call::<A>);
        let tag = sealed.split_off(self.message.len());
        (sealed, array(&tag))
    }

    /// The nonce, associated data, ciphertext and tag, with the one bit changed that `variation` picks.
    pub fn forged(&self, ciphertext: &[u8], tag: &[u8], variation: usize) -> [Vec<u8>; 4] {
        let mut forged = [&self.nonce, &self.ad, ciphertext, tag].map(Vec::from);
        let part = if forged[variation % 4].is_empty() { 3 } else { variation % 4 };
        let position = variation / 4 % forged[part].len();
        forged[part][position] ^= 1 << (variation % 7);
        forged
    }

    /// The cipher for this key.
    pub fn cipher<A: Subject>(&self, backend: Backend) -> A {
        A::new(&array(&self.key)).on_backend(backend)
    }
}

fn single_call<A: Subject>(inputs: &Answer<'_>, _: usize, backend: Backend) -> Vec<u8> {
    let (cipher, mut text) =
        (A::new(&array(inputs.key)).on_backend(backend), inputs.input.to_vec());
    let tag =
        cipher.encrypt_inout_detached(&array(inputs.nonce), inputs.context, (&mut text[..]).into());
    text.extend_from_slice(&tag.expect("within the limit"));
    text
}

/// Whether the answer has the lengths that `A` takes and gives.
pub fn fits<A: Subject>(answer: &Answer<'_>) -> bool {
    let [_, _, ad, message, _] = answer.lengths();
    let sealed = message + A::TagSize::USIZE;
    answer.lengths() == [A::KeySize::USIZE, A::NonceSize::USIZE, ad, message, sealed]
        && answer.number == 0
}

/// The reference and every backend give a known answer.
pub fn known<A: Subject>(answer: &Answer<'_>) {
    crate::reference_gives::<A>(answer);
    let Answer { key, nonce, context, input, .. } = *answer;
    check::<A>(
        &Case { key: key.into(), nonce: nonce.into(), ad: context.into(), message: input.into() },
        0,
        Oracle::Reference,
    );
}

/// Encrypts, decrypts and rejects a forgery, in place and between buffers. `variation` picks the
/// alignment and the forged bit.
pub fn check<A: Subject>(case: &Case, variation: usize, oracle: Oracle) {
    let (ciphertext, tag) = case.expected::<A>(oracle);
    let (nonce, length) = (array(&case.nonce), ciphertext.len());

    let [forged_nonce, forged_ad, forged_ciphertext, forged_tag] =
        &case.forged(&ciphertext, &tag, variation);

    for backend in oracle.backends() {
        let cipher = case.cipher::<A>(backend).clone();
        let ad = Unaligned::new(&case.ad, variation / 3);
        let place =
            format!("{}, {} + {length} bytes, variation {variation}", backend.name(), ad.len());
        let encrypt =
            |buffer: InOutBuf<'_, '_, u8>| cipher.encrypt_inout_detached(&nonce, &ad, buffer);
        let decrypt =
            |buffer: InOutBuf<'_, '_, u8>| cipher.decrypt_inout_detached(&nonce, &ad, buffer, &tag);
        let forge = |buffer: InOutBuf<'_, '_, u8>| {
            cipher.decrypt_inout_detached(
                &array(forged_nonce),
                forged_ad,
                buffer,
                &array(forged_tag),
            )
        };

        assert_eq!(
            in_place(&case.message, variation, encrypt),
            (Ok(tag.clone()), ciphertext.clone()),
            "{place}"
        );
        assert_eq!(
            apart(&case.message, variation, encrypt),
            (Ok(tag.clone()), ciphertext.clone()),
            "{place}"
        );
        assert_eq!(
            in_place(&ciphertext, variation, decrypt),
            (Ok(()), case.message.clone()),
            "{place}"
        );
        assert_eq!(
            apart(&ciphertext, variation, decrypt),
            (Ok(()), case.message.clone()),
            "{place}"
        );
        assert_eq!(
            in_place(forged_ciphertext, variation, forge),
            (Err(Error), forged_ciphertext.clone()),
            "{place}"
        );
        assert_eq!(
            apart(forged_ciphertext, variation, forge),
            (Err(Error), vec![0; length]),
            "{place}"
        );
    }
}

fn in_place<R>(
    input: &[u8],
    offset: usize,
    call: impl Fn(InOutBuf<'_, '_, u8>) -> R,
) -> (R, Vec<u8>) {
    let mut buffer = Unaligned::new(input, offset);
    (call((&mut *buffer).into()), buffer.to_vec())
}

fn apart<R>(input: &[u8], offset: usize, call: impl Fn(InOutBuf<'_, '_, u8>) -> R) -> (R, Vec<u8>) {
    let (input, mut output) =
        (Unaligned::new(input, offset), Unaligned::junk(input.len(), offset / 5));
    (call(InOutBuf::new(&input, &mut output).expect("equal lengths")), output.to_vec())
}

/// [`check`] on scripted inputs.
pub fn scripted<A: Subject>(script: &mut Script<'_>) {
    let variation = script.up_to(0xffff);
    check::<A>(&Case::scripted::<A>(script, 5000), variation, script.oracle());
}

/// With the tag attached, a message has the same bytes, and is refused if it is cut short.
pub fn scripted_attached<A: Subject>(script: &mut Script<'_>) {
    let (case, oracle) = (Case::scripted::<A>(script, 2000), script.oracle());
    let ((ciphertext, tag), nonce) = (case.expected::<A>(oracle), &array(&case.nonce));
    let sealed = [&ciphertext, &tag[..]].concat();
    let cut = &sealed[..script.length(sealed.len() - 1)];
    for backend in oracle.backends() {
        let (cipher, mut buffer) = (case.cipher::<A>(backend), case.message.clone());
        assert_eq!(cipher.encrypt_in_place(nonce, &case.ad, &mut buffer), Ok(()));
        assert_eq!(buffer, sealed, "{}", backend.name());
        assert_eq!(cipher.decrypt_in_place(nonce, &case.ad, &mut buffer), Ok(()));
        assert_eq!(buffer, case.message, "{}", backend.name());
        buffer = cut.to_vec();
        assert_eq!(cipher.decrypt_in_place(nonce, &case.ad, &mut buffer), Err(Error));
        assert_eq!(buffer, cut, "{}", backend.name());
    }
}

/// Any split of the associated data and the message gives the one-shot bytes.
pub fn scripted_incremental<A: Subject + Incremental>(script: &mut Script<'_>) {
    let case = Case::scripted::<A>(script, 5000);
    let (ad_pieces, message_pieces) =
        (script.pieces(case.ad.len()), script.pieces(case.message.len()));
    let oracle = script.oracle();
    let expected = case.expected::<A>(oracle);
    for backend in oracle.backends() {
        let mut header = case.cipher::<A>(backend).start_encryption(&array(&case.nonce));
        let mut ad = &case.ad[..];
        for &length in &ad_pieces {
            header
                .associate(ad.split_off(..length).expect("pieces add up"))
                .expect("within the limit");
        }
        let (mut stage, mut buffer) = (header.start_message(), case.message.clone());
        let mut rest = &mut buffer[..];
        for &length in &message_pieces {
            stage
                .encrypt(rest.split_off_mut(..length).expect("pieces add up"))
                .expect("within the limit");
        }
        assert_eq!(
            (buffer, stage.finish()),
            expected,
            "{}, {ad_pieces:?}, {message_pieces:?}",
            backend.name()
        );
    }
}
