//! Both directions against the C library:
//! `cargo test --manifest-path checks/libhydrogen/Cargo.toml`

use gimli_lwc::digest::{Mac, consts::U16};
use gimli_lwc::hydrogen::{Error, Hash, KeyedHash, MessageId, SecretBox, derive_key, expand_seed};
use quintet_suite::{hydrogen::Fixed, pattern};
use std::sync::{Mutex, MutexGuard};

const KEY: &[u8; 32] = b"a key of exactly thirty-two byte";
const CONTEXT: &[u8; 8] = b"interop_";
const OUTPUT_LENGTHS: [usize; 6] = [16, 17, 32, 255, 256, 65_535];

/// The C library, one thread at a time.
struct C(#[expect(dead_code)] MutexGuard<'static, ()>);

macro_rules! call {
    ($function:ident $arguments:tt) => {
        call!(void $function $arguments) == 0
    };
    (void $function:ident($($argument:expr),*)) => {
        // SAFETY: each pointer comes with its own slice's length, or has the fixed one that the library asks for.
        unsafe { libhydrogen_sys::$function($($argument as _),*) }
    };
}

impl C {
    fn new() -> Self {
        static LOCK: Mutex<()> = Mutex::new(());
        let library = Self(LOCK.lock().unwrap());
        assert!(call!(hydro_init()));
        library
    }

    fn seal(&self, id: u64, message: &[u8]) -> Vec<u8> {
        let mut boxed = vec![0; message.len() + 36];
        assert!(call!(hydro_secretbox_encrypt(
            boxed.as_mut_ptr(),
            message.as_ptr(),
            message.len(),
            id,
            CONTEXT.as_ptr(),
            KEY.as_ptr()
        )));
        boxed
    }

    fn open(&self, id: u64, boxed: &[u8]) -> Option<Vec<u8>> {
        let mut message = vec![0; boxed.len() - 36];
        call!(hydro_secretbox_decrypt(
            message.as_mut_ptr(),
            boxed.as_ptr(),
            boxed.len(),
            id,
            CONTEXT.as_ptr(),
            KEY.as_ptr()
        ))
        .then_some(message)
    }

    fn probe(&self, boxed: &[u8]) -> [u8; 16] {
        let mut probe = [0; 16];
        call!(void hydro_secretbox_probe_create(
            probe.as_mut_ptr(),
            boxed.as_ptr(),
            boxed.len(),
            CONTEXT.as_ptr(),
            KEY.as_ptr()
        ));
        probe
    }

    fn accepts_probe(&self, boxed: &[u8], probe: &[u8; 16]) -> bool {
        call!(hydro_secretbox_probe_verify(
            probe.as_ptr(),
            boxed.as_ptr(),
            boxed.len(),
            CONTEXT.as_ptr(),
            KEY.as_ptr()
        ))
    }

    fn expand_seed(&self, length: usize) -> Vec<u8> {
        let mut output = vec![0; length];
        call!(void hydro_random_buf_deterministic(output.as_mut_ptr(), length, KEY.as_ptr()));
        output
    }

    fn hash(&self, key: Option<&[u8; 32]>, message: &[u8], length: usize) -> Vec<u8> {
        let (mut digest, key) = (vec![0; length], key.map_or(std::ptr::null(), |key| key.as_ptr()));
        assert!(call!(hydro_hash_hash(
            digest.as_mut_ptr(),
            length,
            message.as_ptr(),
            message.len(),
            CONTEXT.as_ptr(),
            key
        )));
        digest
    }

    fn derive_key(&self, id: u64, length: usize) -> Vec<u8> {
        let mut subkey = vec![0; length];
        assert!(call!(hydro_kdf_derive_from_key(
            subkey.as_mut_ptr(),
            length,
            id,
            CONTEXT.as_ptr(),
            KEY.as_ptr()
        )));
        subkey
    }
}

fn raw(id: u64) -> MessageId {
    MessageId::from_libhydrogen(id)
}

fn cases() -> impl Iterator<Item = (u64, Vec<u8>)> {
    (0..100)
        .chain([70_001])
        .map(|n| ((n as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15), pattern(n, n)))
}

#[test]
fn a_box_sealed_by_libhydrogen_opens_here() {
    let (c, secretbox) = (C::new(), SecretBox::new(KEY));
    for (id, message) in cases() {
        let (mut boxed, mut opened) = (c.seal(id, &message), vec![0; message.len()]);
        assert_eq!(secretbox.open(CONTEXT, raw(id), &boxed, &mut opened), Ok(()));
        assert_eq!(opened, message);
        assert_eq!(
            secretbox.open_in_place(CONTEXT, raw(id), &mut boxed.clone()),
            Ok(&mut opened[..])
        );
        boxed[message.len()] ^= 1;
        assert_eq!(secretbox.open(CONTEXT, raw(id), &boxed, &mut opened), Err(Error::Forged));
    }
}

#[test]
fn a_box_sealed_here_opens_in_libhydrogen() {
    let (c, secretbox) = (C::new(), SecretBox::new(KEY));
    for (id, message) in cases() {
        let mut boxed = vec![0; message.len() + SecretBox::HEADER_LEN];
        secretbox
            .seal(&mut Fixed(&pattern(message.len(), 20)), CONTEXT, raw(id), &message, &mut boxed)
            .unwrap();
        assert_eq!(c.open(id, &boxed).as_ref(), Some(&message));
        let mut in_place = [&[0; 36], &message[..]].concat();
        secretbox.seal_in_place(&mut Fixed(&[3; 20]), CONTEXT, raw(id), &mut in_place).unwrap();
        assert_eq!(c.open(id, &in_place).as_ref(), Some(&message));
        // The documented flaw is libhydrogen's too.
        boxed[19] ^= 0x55;
        assert_eq!(c.open(id, &boxed), None);
        assert_eq!(c.open(id ^ 0x55, &boxed), Some(message));
    }
}

#[test]
fn hashes_and_subkeys_are_equal() {
    let c = C::new();
    for ((id, message), length) in cases().zip(OUTPUT_LENGTHS.into_iter().cycle()) {
        let mut ours = vec![0; length];
        for (key, mut hash) in
            [(None, Hash::new(CONTEXT)), (Some(KEY), Hash::new_keyed(KEY, CONTEXT))]
        {
            message.chunks(13).for_each(|piece| hash.update(piece));
            hash.finalize(&mut ours).unwrap();
            assert_eq!(ours, c.hash(key, &message, length));
        }
        derive_key(KEY, CONTEXT, id, &mut ours).unwrap();
        assert_eq!(ours, c.derive_key(id, length));
    }
}

#[test]
fn the_typed_mac_is_the_keyed_hash() {
    let c = C::new();
    for (_, message) in cases() {
        let full: KeyedHash = KeyedHash::new_with_context(KEY, CONTEXT);
        full.chain_update(&message).verify_slice(&c.hash(Some(KEY), &message, 32)).unwrap();
        let short = KeyedHash::<U16>::new_with_context(KEY, CONTEXT).chain_update(&message);
        assert_eq!(short.finalize().into_bytes()[..], c.hash(Some(KEY), &message, 16));
    }
}

#[test]
fn each_side_accepts_the_other_s_probes_and_no_changed_one() {
    let (c, secretbox) = (C::new(), SecretBox::new(KEY));
    for (id, message) in cases() {
        let mut boxed = c.seal(id, &message);
        let (ours, theirs) = (secretbox.probe(CONTEXT, &boxed).unwrap(), c.probe(&boxed));
        assert!(c.accepts_probe(&boxed, &ours));
        assert_eq!(secretbox.verify_probe(CONTEXT, &boxed, &theirs), Ok(()));
        boxed[20 + message.len() % 16] ^= 1;
        assert!(!c.accepts_probe(&boxed, &ours));
        assert_eq!(secretbox.verify_probe(CONTEXT, &boxed, &theirs), Err(Error::Forged));
    }
}

#[test]
fn expanded_seeds_are_equal() {
    let c = C::new();
    for (_, mut ours) in cases() {
        expand_seed(KEY, &mut ours);
        assert_eq!(ours, c.expand_seed(ours.len()));
    }
}
