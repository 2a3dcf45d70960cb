//! The calls of libhydrogen's constructions. The registry's trait makes a value and calls it in one
//! step, so each entry has its calls written out here.

use crate::primitives::update;
use crate::run::Run;
use quintet_registry::types::U32;
use quintet_registry::types::hydrogen::{
    Context, Hash, MessageId, SecretBox, derive_key, expand_seed,
};
use quintet_registry::{DeriveKey, ExpandSeed, Fixed, InPlace, Probe};
use quintet_simd::Backend;

const CONTEXT: &Context = b"context_";
const ID: MessageId = MessageId::from_libhydrogen(256);
const HEADER: usize = SecretBox::HEADER_LEN;

pub trait Calls {
    fn calls(run: &mut Run<'_>, key: &[u8; 32]);
}

pub fn hydrogen<H: Calls>(run: &mut Run<'_>) {
    let key = run.key::<U32>();
    // The functions have no value to move, and always detect their backend.
    run.claimed = Backend::detect();
    H::calls(run, &key.0);
}

impl Calls for Hash {
    fn calls(run: &mut Run<'_>, key: &[u8; 32]) {
        let (hash, message) = (run.make("new", || Hash::new_keyed(key, CONTEXT)), run.message());
        let mut hash = run.place(hash);
        run.job("absorb", || hash.update(message));
        update(run, &mut hash);
        let ([first, second, third], digest) = ([(); 3].map(|()| hash.clone()), &mut [0; 40]);
        run.call("finalize", || first.finalize(digest)).expect("a good length");
        assert!(run.call("verify", || second.verify(digest)).is_ok());
        let forged = run.forged(digest);
        assert!(run.call("reject", || third.verify(&forged)).is_err());
        run.withheld(&[digest]);
        run.drop("drop", hash);
    }
}

impl Calls for DeriveKey {
    fn calls(run: &mut Run<'_>, key: &[u8; 32]) {
        let subkey = &mut [0; 40];
        run.job("derive_key", || derive_key(key, CONTEXT, 1, subkey)).expect("a good length");
    }
}

impl Calls for ExpandSeed {
    fn calls(run: &mut Run<'_>, seed: &[u8; 32]) {
        let output = run.message();
        run.job("expand_seed", || expand_seed(seed, output));
    }
}

fn secretbox(run: &mut Run<'_>, key: &[u8; 32]) -> SecretBox {
    let secretbox = run.make("new", || SecretBox::new(key));
    run.place(secretbox)
}

/// Opens `boxed` with a wrong MAC, which still decrypts it, and then with its own.
fn reject_and_open(
    run: &mut Run<'_>,
    boxed: &mut [u8],
    message: &[u8],
    open: &mut dyn FnMut(&mut [u8]) -> bool,
) {
    let valid = run.copy(&boxed[20..HEADER]);
    run.watcher.forge(&mut boxed[20..HEADER]);
    assert!(!run.call("reject", || open(boxed)));
    run.withheld(&[message, valid]);
    boxed[20..HEADER].copy_from_slice(valid);
    assert!(run.call("open", || open(boxed)));
}

impl Calls for SecretBox {
    fn calls(run: &mut Run<'_>, key: &[u8; 32]) {
        let (secretbox, message, opened) = (secretbox(run, key), &*run.message(), run.message());
        let boxed = run.buffer(HEADER + message.len());
        let seal = || secretbox.seal(&mut Fixed(&[6; 20]), CONTEXT, ID, message, boxed);
        run.job("seal", seal).expect("a good length");
        reject_and_open(run, boxed, message, &mut |boxed| {
            secretbox.open(CONTEXT, ID, boxed, opened).is_ok()
        });
        run.drop("drop", secretbox);
    }
}

impl Calls for InPlace {
    fn calls(run: &mut Run<'_>, key: &[u8; 32]) {
        let (secretbox, message) = (secretbox(run, key), &*run.message());
        let boxed = run.buffer(HEADER + message.len());
        boxed[HEADER..].copy_from_slice(message);
        let seal = || secretbox.seal_in_place(&mut Fixed(&[6; 20]), CONTEXT, ID, boxed);
        run.job("seal", seal).expect("a good length");
        reject_and_open(run, boxed, message, &mut |boxed| {
            secretbox.open_in_place(CONTEXT, ID, boxed).is_ok()
        });
    }
}

impl Calls for Probe {
    fn calls(run: &mut Run<'_>, key: &[u8; 32]) {
        let (secretbox, boxed) = (secretbox(run, key), &[7; HEADER]);
        let probe = &run.job("probe", || secretbox.probe(CONTEXT, boxed)).expect("a whole box");
        run.returned(probe);
        assert!(run.call("verify", || secretbox.verify_probe(CONTEXT, boxed, probe)).is_ok());
        let forged = &run.forged(probe);
        assert!(run.call("reject", || secretbox.verify_probe(CONTEXT, boxed, forged)).is_err());
        run.withheld(&[probe]);
    }
}
