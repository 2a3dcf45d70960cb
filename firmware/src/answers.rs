//! A known-answer check for each kind and ability in the registry, with all buffers on the stack.
//!
//! Each says whether the algorithm gives the answer, or `None` if a call refuses its input.

use gimli_lwc::aead::{Key, Tag};
use gimli_lwc::digest::{Digest, ExtendableOutput, FixedOutput};
use gimli_lwc::hazmat::{DecryptStage, FirstPass};
use quintet_registry::types::{BatchAead, BatchDigest, BatchMac, Incremental, Job, Packet};
use quintet_registry::{Aead, Answer, Hydrogen, Mac, Prf, Rng, Stream, sized};
use quintet_registry::{StreamBatch, types::VectoredAead};
use quintet_simd::Backend;

/// Whether `write` turns a buffer of zeros into `expected`.
fn writes(expected: &[u8], write: impl FnOnce(&mut [u8]) -> Option<()>) -> Option<bool> {
    let mut storage = [0; 600];
    let buffer = storage.get_mut(..expected.len())?;
    write(buffer)?;
    Some(buffer == expected)
}

/// Whether they agree as far as the shorter goes, since tags can be shortened.
fn agree(ours: &[u8], known: &[u8]) -> Option<bool> {
    Some(!known.is_empty() && ours.iter().zip(known).all(|(ours, known)| ours == known))
}

pub fn stream<C: Stream>(answer: &Answer<'_>) -> Option<bool> {
    let mut cipher = C::make(answer.key, answer.context, answer.nonce);
    cipher.skip(answer.number);
    writes(answer.output, |buffer| cipher.try_apply_keystream(buffer).ok())
}

pub fn hash<H: Digest>(answer: &Answer<'_>) -> Option<bool> {
    agree(&H::digest(answer.input), answer.output)
}

pub fn xof<X: ExtendableOutput + Default>(answer: &Answer<'_>) -> Option<bool> {
    writes(answer.output, |buffer| {
        X::digest_xof(answer.input, buffer);
        Some(())
    })
}

pub fn mac<M: Mac>(answer: &Answer<'_>) -> Option<bool> {
    let mac = M::make(answer.key, answer.context, Backend::detect()).chain_update(answer.input);
    let tag = mac.clone().finalize().into_bytes();
    mac.own_verify(&tag).ok()?;
    agree(&tag, answer.output)
}

pub fn prf<P: Prf>(answer: &Answer<'_>) -> Option<bool> {
    let (last, prefix) = answer.input.as_chunks().0.split_last()?;
    let mut prf = P::make(answer.key, answer.context);
    prf.absorb(prefix);
    Some(prf.output(last) == answer.output)
}

pub fn hydrogen<H: Hydrogen>(answer: &Answer<'_>) -> Option<bool> {
    let backend = Backend::detect();
    let computed = writes(answer.output, |output| H::compute(answer, backend, output).ok())?;
    let verified = writes(answer.input, |message| {
        let verdict = H::verify(answer, backend, message);
        // Only opening a box writes its message.
        if verdict.is_none() || answer.nonce.is_empty() {
            message.copy_from_slice(answer.input);
        }
        verdict.unwrap_or(Ok(())).ok()
    })?;
    Some(computed && verified)
}

pub fn rng<R: Rng>(answer: &Answer<'_>) -> Option<bool> {
    let mut rng = R::replay(answer, Backend::detect(), &mut [0; 600]);
    writes(answer.output, |output| {
        rng.draw(output);
        Some(())
    })
}

/// Whether `seal` turns the message into the ciphertext and tag, and `open` then turns it back.
fn round_trip<A: Aead>(
    answer: &Answer<'_>,
    seal: impl FnOnce(&A, &mut [u8]) -> Option<Tag<A>>,
    open: impl FnOnce(&A, &mut [u8], &Tag<A>) -> Option<()>,
) -> Option<bool> {
    let cipher = A::new(sized(answer.key));
    let (ciphertext, known_tag) = answer.output.split_at_checked(answer.input.len())?;
    writes(answer.input, |buffer| {
        buffer.copy_from_slice(answer.input);
        let tag = seal(&cipher, buffer)?;
        (buffer == ciphertext && agree(&tag, known_tag)?).then_some(())?;
        open(&cipher, buffer, &tag)
    })
}

/// GCM's answers have the tag of GMAC only where there is no plaintext; elsewhere the two must differ.
pub fn gmac<A: quintet_registry::WithGmac>(answer: &Answer<'_>) -> Option<bool> {
    let mut mac = A::gmac(answer.key, answer.nonce, Backend::detect());
    answer.context.chunks(21).for_each(|piece| gimli_lwc::digest::Update::update(&mut mac, piece));
    let same = agree(&mac.finalize_fixed(), answer.output.get(answer.input.len()..)?)?;
    Some(same == answer.input.is_empty())
}

pub fn vectored<A: Aead + VectoredAead>(answer: &Answer<'_>) -> Option<bool> {
    fn halves(buffer: &mut [u8]) -> [&mut [u8]; 2] {
        buffer.split_at_mut(buffer.len() / 2).into()
    }
    let (nonce, header) = (sized(answer.nonce), &[&[], answer.context]);
    round_trip::<A>(
        answer,
        |cipher, buffer| cipher.encrypt_vectored(nonce, header, &mut halves(buffer)).ok(),
        |cipher, buffer, tag| {
            cipher.decrypt_vectored(nonce, &[b"wrong"], &mut halves(buffer), tag).err()?;
            cipher.decrypt_vectored(nonce, header, &mut halves(buffer), tag).ok()
        },
    )
}

pub fn aead<A: Aead>(answer: &Answer<'_>) -> Option<bool> {
    let (nonce, header) = (sized(answer.nonce), answer.context);
    round_trip::<A>(
        answer,
        |cipher, buffer| cipher.encrypt_inout_detached(nonce, header, buffer.into()).ok(),
        |cipher, buffer, tag| {
            // The wrong associated data must fail, and leave the ciphertext for the next try.
            cipher.decrypt_inout_detached(nonce, b"wrong", buffer.into(), tag).err()?;
            cipher.decrypt_inout_detached(nonce, header, buffer.into(), tag).ok()
        },
    )
}

pub fn incremental<A: Aead + Incremental>(answer: &Answer<'_>) -> Option<bool> {
    let nonce = sized(answer.nonce);
    round_trip::<A>(
        answer,
        |cipher, buffer| {
            let mut header = cipher.start_encryption(nonce);
            header.associate(answer.context).ok()?;
            let mut message = header.start_message();
            buffer.chunks_mut(21).try_for_each(|piece| message.encrypt(piece)).ok()?;
            Some(message.finish())
        },
        |cipher, buffer, tag| {
            verify(cipher, answer, buffer, tag).ok()?;
            second_pass(first_pass(cipher, answer, buffer, tag).ok()?, buffer)
        },
    )
}

fn verify<A: Incremental>(
    cipher: &A,
    answer: &Answer<'_>,
    ciphertext: &[u8],
    tag: &Tag<A>,
) -> gimli_lwc::aead::Result<()> {
    let mut header = cipher.start_verification(sized(answer.nonce));
    header.associate(answer.context)?;
    let mut message = header.start_message();
    message.update(ciphertext)?;
    message.verify(tag)
}

// Unoptimised, each move of a stage is a copy on the stack. With LOL-DOUBLE's large stages, one
// function for all the steps would not fit in 16 KiB.
fn after_header<A: Incremental>(cipher: &A, answer: &Answer<'_>) -> FirstPass<A> {
    let mut header = cipher.start_verification(sized(answer.nonce));
    assert!(header.associate(answer.context).is_ok());
    FirstPass::new(header)
}

fn first_pass<A: Incremental>(
    cipher: &A,
    answer: &Answer<'_>,
    ciphertext: &[u8],
    tag: &Tag<A>,
) -> gimli_lwc::aead::Result<DecryptStage<A>> {
    let mut message = after_header(cipher, answer);
    ciphertext.chunks(21).try_for_each(|piece| message.update(piece))?;
    message.verify(tag)
}

fn second_pass<A: Incremental>(mut verified: DecryptStage<A>, buffer: &mut [u8]) -> Option<()> {
    buffer.chunks_mut(19).try_for_each(|piece| verified.decrypt(piece)).ok()?;
    verified.finish().ok()
}

pub fn aead_batch<A: Aead + BatchAead>(answer: &Answer<'_>) -> Option<bool> {
    let (nonce, associated_data) = (sized(answer.nonce), answer.context);
    round_trip::<A>(
        answer,
        |cipher, buffer| {
            let mut tags = [Tag::<A>::default()];
            A::encrypt_batch(&mut [Packet { cipher, nonce, associated_data, buffer }], &mut tags)
                .ok()?;
            tags.into_iter().next()
        },
        |cipher, buffer, tag| {
            let packets = &mut [Packet { cipher, nonce, associated_data, buffer }];
            A::decrypt_batch(packets, core::slice::from_ref(tag), &mut [false]).ok()
        },
    )
}

/// A batch starts its keystream at zero, so a later answer is looked for further on.
pub fn stream_batch<C: StreamBatch>(answer: &Answer<'_>) -> Option<bool> {
    let mut storage = [0; 600];
    let start = usize::try_from(answer.number).ok()?;
    let buffer = storage.get_mut(..start + answer.output.len())?;
    C::batch(&mut [Job { key: sized(answer.key), iv: sized(answer.nonce), buffer }]);
    Some(buffer[start..] == *answer.output)
}

pub fn digest_batch<H: BatchDigest>(answer: &Answer<'_>) -> Option<bool> {
    let mut digests = <[_; 2]>::default();
    H::digest_batch(&[b"another", answer.input], &mut digests).ok()?;
    agree(&digests[1], answer.output)
}

/// A batch has no identifiers, so its witness is the single call.
pub fn mac_batch<M: Mac + BatchMac>(answer: &Answer<'_>) -> Option<bool> {
    let (keys, messages) = ([sized::<&Key<M>>(answer.key); 2], [b"another", answer.input]);
    let (mut tags, mut authentic) = (<[_; 2]>::default(), [true; 2]);
    M::tag_batch(&keys, &messages, &mut tags).ok()?;
    tags[0][0] ^= 1;
    M::verify_batch(&keys, &messages, &tags, &mut authentic).err()?;
    M::new(keys[1]).chain_update(answer.input).verify(&tags[1]).ok()?;
    Some(authentic == [false, true])
}
