//! The calls in `hazmat`, and others that the registry has no word for.

use crate::batches::{MOST_MESSAGES, messages, outputs};
use crate::run::Run;
use chaskey_mac::hazmat::EvenMansour;
use cipher::consts::U33;
use cipher::{BlockCipherDecrypt, BlockCipherEncrypt};
use core::array::from_fn;
use core::hint::black_box;
use lol_cipher::hazmat::{Instance, Parameters};
use quintet_registry::types::{Koala128Mac, U16, U32};

/// They always detect their backend, and work on the caller's own state.
pub fn permutations(run: &mut Run<'_>) {
    let (mut state, key, mut block) = (run.key::<U33>().0, run.key(), run.key());
    state[32] &= 1;
    run.make("permute", || {
        let word = |i: usize| u32::from_le_bytes(from_fn(|byte| state[i + byte]));
        gimli_lwc::hazmat::permute(black_box(&mut from_fn(word)));
        ace_lwc::hazmat::permute(black_box(&mut from_fn(|i| {
            u64::from(word(i)) << 32 | u64::from(word(i + 5))
        })));
        chaskey_mac::hazmat::permute::<12>(black_box(&mut from_fn(word)));
        koala_prf::hazmat::permute(black_box(&mut state)).expect("257 bits");

        let cipher = EvenMansour::<12>::new(&key);
        cipher.encrypt_block(black_box(&mut block));
        cipher.decrypt_block(black_box(&mut block));
    });
}

pub fn framework(run: &mut Run<'_>) {
    let (key, instance) = (run.key::<U32>().0, Instance::new(&Parameters::DOUBLE));
    let mut instance = run.place(instance.expect("the paper's parameters"));
    run.call("initialize", || instance.initialize(&key, &[0; 32], 2)).expect("a whole IV");
    run.call("step", || _ = instance.step());
    run.drop("drop", instance);
}

/// It always detects its backend.
pub fn batch_with_ids(run: &mut Run<'_>) {
    type M = Koala128Mac;
    let (key, id, count) = (&run.key::<U16>(), &[4; 15].into(), run.shape.count);
    let (keys, ids) = (&[key; MOST_MESSAGES][..count], &[id; MOST_MESSAGES][..count]);
    let (messages, tags) = (&messages(run).map(|one| &*one)[..count], &mut outputs()[..count]);
    let authentic = &mut [false; MOST_MESSAGES][..count];
    run.call("tag", || M::tag_batch_with_ids(keys, ids, messages, tags)).expect("equal lengths");
    run.call("verify", || M::verify_batch_with_ids(keys, ids, messages, tags, authentic))
        .expect("authentic");
    // The iterator owns each key, as it does where keys are derived.
    let items = || (0..count).map(|i| ((), *key, id, messages[i], &tags[i][..]));
    assert_eq!(run.call("verify_all", || M::verify_all_with_ids(items()).flatten().count()), count);
}
