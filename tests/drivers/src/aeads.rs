//! The AEADs' calls on one message.

use crate::primitives::{update, verify};
use crate::run::{Run, ragged};
use aead::inout::InOutBuf;
use aead::{Nonce, Tag};
use cipher::KeyIvInit;
use digest::Mac;
use quintet_registry::types::{FirstPass, Incremental, VectoredAead};
use quintet_registry::{Aead, WithGmac};

pub fn keyed<A: Aead>(run: &mut Run<'_>) -> A {
    let key = run.key();
    let cipher = run.make("new", || A::new(&key));
    run.place(cipher)
}

fn apart<'i, 'o>(input: &'i [u8], output: &'o mut [u8]) -> InOutBuf<'i, 'o, u8> {
    InOutBuf::new(input, output).expect("equal lengths")
}

/// The front of some memory, as a buffer that can grow.
struct Growing<'a>(&'a mut [u8], usize);

impl AsRef<[u8]> for Growing<'_> {
    fn as_ref(&self) -> &[u8] {
        &self.0[..self.1]
    }
}

impl AsMut<[u8]> for Growing<'_> {
    fn as_mut(&mut self) -> &mut [u8] {
        &mut self.0[..self.1]
    }
}

impl aead::Buffer for Growing<'_> {
    fn extend_from_slice(&mut self, more: &[u8]) -> aead::Result<()> {
        self.0[self.1..][..more.len()].copy_from_slice(more);
        self.1 += more.len();
        Ok(())
    }

    fn truncate(&mut self, length: usize) {
        self.1 = length;
    }
}

pub fn aead<A: Aead>(run: &mut Run<'_>) {
    let (cipher, nonce, header) = (keyed::<A>(run), &Nonce::<A>::default(), run.header());
    let (plaintext, buffer, output) = (&*run.message(), run.message(), run.message());
    let seal = |buffer: InOutBuf<'_, '_, u8>| cipher.encrypt_inout_detached(nonce, header, buffer);
    let open = |buffer: InOutBuf<'_, '_, u8>, tag: &Tag<A>| {
        cipher.decrypt_inout_detached(nonce, header, buffer, tag).is_ok()
    };

    let tag = run.job("encrypt", || seal(output.into())).expect("short enough");
    run.returned(&tag);
    let tag = &run.call("encrypt apart", || seal(apart(plaintext, buffer))).expect("short enough");
    run.returned(tag);

    let forged = &run.forged(tag);
    assert!(!run.job("reject", || open(buffer.into(), forged)));
    run.withheld(&[plaintext, tag]);
    assert!(!run.call("reject apart", || open(apart(buffer, output), forged)));
    run.withheld(&[plaintext, tag]);

    assert!(run.job("decrypt", || open(apart(buffer, output), tag)));
    assert!(run.call("decrypt in place", || open(buffer.into(), tag)));

    let growing = &mut Growing(run.buffer(plaintext.len() + tag.len()), plaintext.len());
    growing.as_mut().copy_from_slice(plaintext);
    let sealed = run.call("encrypt_in_place", || cipher.encrypt_in_place(nonce, header, growing));
    run.returned(tag);
    let opened = run.call("decrypt_in_place", || cipher.decrypt_in_place(nonce, header, growing));
    run.returned(tag);
    assert!(sealed.is_ok() && opened.is_ok());
    run.drop("drop", cipher);
}

pub fn incremental<A: Aead + Incremental>(run: &mut Run<'_>) {
    let (cipher, nonce) = (keyed::<A>(run), &Nonce::<A>::default());
    let (header, text) = (run.header(), run.message());
    run.job_anew("incremental", || {
        let mut stage = cipher.start_encryption(nonce);
        stage.associate(header).expect("short enough");
        let mut stage = stage.start_message();
        for piece in text.chunks_mut(text.len() / 3 + 2) {
            stage.encrypt(piece).expect("short enough");
        }
        stage.finish()
    });

    let start = |run: &mut Run<'_>| {
        let mut stage = run.call("start_encryption", || cipher.start_encryption(nonce));
        for piece in <[_; 2]>::from(header.split_at(header.len().min(7))) {
            run.call("associate", || stage.associate(piece)).expect("short enough");
        }
        stage
    };
    let stage = start(run);
    run.drop("drop of a header stage", stage);
    for finished in [false, true] {
        let stage = start(run);
        let mut stage = run.call("start_message", || stage.start_message());
        for piece in ragged(text) {
            run.call("encrypt a piece", || stage.encrypt(piece)).expect("short enough");
        }
        if finished {
            let tag = run.call("finish", || stage.finish());
            run.returned(&tag);
        } else {
            run.drop("drop of a message stage", stage);
        }
    }
    verification(run, &cipher, header);
}

fn verification<A: Aead + Incremental>(run: &mut Run<'_>, cipher: &A, header: &[u8]) {
    let (nonce, plaintext) = (&Nonce::<A>::default(), &*run.message());
    let text = run.copy(plaintext);
    let tag = &cipher.encrypt_inout_detached(nonce, header, text.into()).expect("short enough");
    let forged = &run.forged(tag);
    let read = |run: &mut Run<'_>, text: &mut [u8]| {
        let mut stage = run.call("start_verification", || cipher.start_verification(nonce));
        run.call("associate to verify", || stage.associate(header)).expect("short enough");
        let mut stage = run.call("start_message to verify", || stage.start_message());
        for piece in ragged(text) {
            run.call("update", || stage.update(piece)).expect("short enough");
        }
        stage
    };
    let stage = read(run, text);
    run.drop("drop of a verification", stage);
    let stage = read(run, text);
    assert!(run.call("verify, rejected", || stage.verify(forged)).is_err());
    run.withheld(&[plaintext, tag]);
    // The updates may decrypt, so its rejection must clear what they left.
    let mut stage = cipher.start_verification(nonce);
    stage.associate(header).expect("short enough");
    let mut stage = stage.start_message();
    let rejected = || stage.update(text).is_ok() && stage.verify(forged).is_err();
    assert!(run.make("update and reject", rejected));
    run.withheld(&[plaintext]);

    let stage = read(run, text);
    run.call("verify", || stage.verify(tag)).expect("authentic");
    run.returned(tag);

    let first_pass = |run: &mut Run<'_>, text: &[u8]| {
        let mut stage = cipher.start_verification(nonce);
        stage.associate(header).expect("short enough");
        let mut stage = run.call("begin a first pass", || FirstPass::new(stage));
        run.call("update a first pass", || stage.update(text)).expect("short enough");
        stage
    };
    let stage = first_pass(run, text);
    assert!(run.call("end a first pass, rejected", || stage.verify(forged)).is_err());
    run.withheld(&[plaintext, tag]);
    let stage = first_pass(run, text);
    let mut second = run.call("end a first pass", || stage.verify(tag)).expect("authentic");
    run.returned(tag);
    for piece in ragged(text) {
        run.call("decrypt a piece", || second.decrypt(piece)).expect("the same length");
    }
    assert!(run.call("finish the second pass", || second.finish()).is_ok());
    run.returned(tag);
}

pub fn vectored<A: Aead + VectoredAead>(run: &mut Run<'_>) {
    let (cipher, nonce, header) = (keyed::<A>(run), &Nonce::<A>::default(), run.header());
    let (header, plaintext) =
        (&<[_; 2]>::from(header.split_at(header.len().min(7))), run.message());
    let text = &mut ragged(run.copy(plaintext));
    let tag = run.job("encrypt_vectored", || cipher.encrypt_vectored(nonce, header, text));
    let tag = &tag.expect("short enough");
    run.returned(tag);
    let forged = &run.forged(tag);
    let mut open = |tag: &Tag<A>| cipher.decrypt_vectored(nonce, header, text, tag).is_ok();
    assert!(!run.call("decrypt_vectored, rejected", || open(forged)));
    run.withheld(&[plaintext, tag]);
    assert!(run.call("decrypt_vectored", || open(tag)));
}

pub fn gmac<A: WithGmac>(run: &mut Run<'_>) {
    let (key, nonce, backend) = (run.key::<A::KeySize>(), Nonce::<A>::default(), run.backend);
    let (make, message) = (|| A::gmac(&key, &nonce, backend), &*run.message());
    run.job_anew("GMAC", || make().chain_update(message).finalize());
    let key_and_nonce = (quintet_registry::sized(&key), quintet_registry::sized(&nonce));
    let mac = run.make("GMAC's new", || A::Gmac::new(key_and_nonce.0, key_and_nonce.1));
    let mut mac = run.place(mac);
    update(run, &mut mac);
    run.drop("drop of a GMAC", mac);
    verify(run, || make().chain_update(message));
}
