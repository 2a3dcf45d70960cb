//! `VectoredAead`.

use crate::aead::{Case, Subject};
use crate::{Oracle, Script, Unaligned, array};
use aead::Error;
use quintet_registry::types::VectoredAead;

/// Each slice has its own allocation and alignment, with guards around it.
fn scatter(mut bytes: &[u8], lengths: &[usize]) -> Vec<Unaligned> {
    let mut next = |length| bytes.split_off(..length).expect("buffers add up");
    lengths.iter().enumerate().map(|(i, &length)| Unaligned::new(next(length), 13 * i)).collect()
}

/// Makes `call` on the header and text in buffers, and joins the text again.
fn on_buffers<R>(
    [header, text]: [&[u8]; 2],
    [header_lengths, text_lengths]: [&[usize]; 2],
    call: impl FnOnce(&[&[u8]], &mut [&mut [u8]]) -> R,
) -> (R, Vec<u8>) {
    let (header, mut text) = (scatter(header, header_lengths), scatter(text, text_lengths));
    let header: Vec<&[u8]> = header.iter().map(|slice| &slice[..]).collect();
    let mut text: Vec<&mut [u8]> = text.iter_mut().map(|slice| &mut slice[..]).collect();
    (call(&header, &mut text), text.concat())
}

/// With the header and the message cut to these lengths, the bytes are the oracle's, and a
/// forgery leaves the ciphertext. `variation` picks the forged bit.
pub fn check<A: Subject + VectoredAead>(
    case: &Case,
    lengths: [&[usize]; 2],
    variation: usize,
    oracle: Oracle,
) {
    let ((ciphertext, tag), nonce) = (case.expected::<A>(oracle), &array(&case.nonce));
    let [forged_nonce, forged_ad, forged_text, forged_tag] =
        case.forged(&ciphertext, &tag, variation);
    for backend in oracle.backends() {
        let cipher = case.cipher::<A>(backend);
        let place = format!("{}, {lengths:?}, variation {variation}", backend.name());
        let sealed = on_buffers([&case.ad, &case.message], lengths, |header, text| {
            cipher.encrypt_vectored(nonce, header, text)
        });
        assert_eq!(sealed, (Ok(tag.clone()), ciphertext.clone()), "{place}");
        let opened = on_buffers([&case.ad, &ciphertext], lengths, |header, text| {
            cipher.decrypt_vectored(nonce, header, text, &tag)
        });
        assert_eq!(opened, (Ok(()), case.message.clone()), "{place}");
        let rejected = on_buffers([&forged_ad, &forged_text], lengths, |header, text| {
            cipher.decrypt_vectored(&array(&forged_nonce), header, text, &array(&forged_tag))
        });
        assert_eq!(rejected, (Err(Error), forged_text.clone()), "{place}");
    }
}

/// [`check`] on scripted inputs and cuts.
pub fn scripted<A: Subject + VectoredAead>(script: &mut Script<'_>) {
    let (variation, case) = (script.up_to(0xffff), Case::scripted::<A>(script, 5000));
    let (header, message) = (script.pieces(case.ad.len()), script.pieces(case.message.len()));
    check::<A>(&case, [&header, &message], variation, script.oracle());
}
