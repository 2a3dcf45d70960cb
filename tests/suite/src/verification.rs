//! Incremental verification, and the second pass that decrypts.

use crate::aead::{Case, Subject};
use crate::{Oracle, Script, array};
use aead::Error;
use quintet_registry::types::{DecryptStage, FirstPass, Incremental};

/// Cuts `bytes` to these lengths, as far as it reaches. What is left over is a last piece.
fn cut<'a>(mut bytes: &'a [u8], lengths: &[usize]) -> Vec<&'a [u8]> {
    let next = |&length: &usize| bytes.split_off(..length.min(bytes.len())).expect("in range");
    let mut pieces: Vec<_> = lengths.iter().map(next).collect();
    pieces.push(bytes);
    pieces
}

/// A plain verification must give the same verdict.
fn first_pass<A: Incremental>(
    cipher: &A,
    [nonce, ad, ciphertext, tag]: [&[u8]; 4],
    [ad_lengths, text_lengths]: [&[usize]; 2],
) -> aead::Result<DecryptStage<A>> {
    let header = || {
        let mut header = cipher.start_verification(&array(nonce));
        cut(ad, ad_lengths).into_iter().for_each(|piece| header.associate(piece).expect("short"));
        header
    };
    let (mut plain, mut first) = (header().start_message(), FirstPass::new(header()));
    for piece in cut(ciphertext, text_lengths) {
        plain.update(piece).and(first.update(piece)).expect("short");
    }
    let second = first.verify(&array(tag));
    assert_eq!(plain.verify(&array(tag)).is_ok(), second.is_ok());
    second
}

fn decrypt<A: Incremental>(stage: &mut DecryptStage<A>, text: &[u8], lengths: &[usize]) -> Vec<u8> {
    let mut pieces: Vec<Vec<u8>> = cut(text, lengths).into_iter().map(Vec::from).collect();
    pieces.iter_mut().for_each(|piece| stage.decrypt(piece).expect("within the message"));
    pieces.concat()
}

/// The oracle's message verifies and decrypts, and no other does in either pass. The lengths cut
/// the header, the first pass and the second; `variation` picks the changed bit.
pub fn check<A: Subject + Incremental>(
    case: &Case,
    lengths: [&[usize]; 3],
    variation: usize,
    oracle: Oracle,
) {
    let ((ciphertext, tag), [header, first, second]) = (case.expected::<A>(oracle), lengths);
    let forged = case.forged(&ciphertext, &tag, variation);
    // Zeros are what padding would add.
    let longer = [&ciphertext, &[0; 17][..1 + variation % 17]].concat();
    let mut others = Vec::new();
    if let Some(position) = variation.checked_rem(ciphertext.len()) {
        others = vec![ciphertext.clone(), ciphertext[..position].to_vec()];
        others[0][position] ^= 1 << (variation % 7);
    }

    for backend in oracle.backends() {
        let cipher = case.cipher::<A>(backend);
        let place = format!("{}, {lengths:?}, variation {variation}", backend.name());
        let verify =
            |text: &[u8]| first_pass(&cipher, [&case.nonce, &case.ad, text, &tag], [header, first]);
        let forged = forged.each_ref().map(Vec::as_slice);
        assert!(first_pass(&cipher, forged, [header, first]).is_err(), "{place}");
        assert!(verify(&longer).is_err(), "{place}");

        // A piece that reaches past the verified message is refused, and changes nothing.
        let (mut stage, mut excess) = (verify(&ciphertext).expect(&place), longer.clone());
        assert_eq!(stage.decrypt(&mut excess), Err(Error), "{place}");
        assert_eq!(decrypt(&mut stage, &ciphertext, second), case.message, "{place}");
        assert_eq!(stage.decrypt(&mut excess[..1]), Err(Error), "{place}");
        assert_eq!((stage.finish(), &excess), (Ok(()), &longer), "{place}");

        for other in &others {
            assert!(verify(other).is_err(), "{place}");
            let mut stage = verify(&ciphertext).expect(&place);
            decrypt(&mut stage, other, second);
            assert_eq!(stage.finish(), Err(Error), "{place}");
        }
    }
}

/// [`check`] on scripted inputs and cuts.
pub fn scripted<A: Subject + Incremental>(script: &mut Script<'_>) {
    let (variation, case) = (script.up_to(0xffff), Case::scripted::<A>(script, 2500));
    let lengths = [&case.ad, &case.message, &case.message].map(|part| script.pieces(part.len()));
    check::<A>(&case, lengths.each_ref().map(Vec::as_slice), variation, script.oracle());
}
