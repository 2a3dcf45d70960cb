//! The stream ciphers, the generators, and the backends' names.

use crate::shapes::opaque;
use crate::{LENGTHS, Stored, array, cut, fixed, pattern};
use koala_prf::cipher::StreamCipherSeek;
use koala_prf::cipher::consts::{U16, U24};
use koala_prf::{Id, KeySize, Koala128Stream, Koala192Stream, KoalaStream};
use lol_cipher::cipher::{Iv, Key, KeyIvInit, StreamCipher};
use lol_cipher::{Job, LolDouble, LolMini};

fn keyed<C: KeyIvInit>() -> C {
    let bytes = fixed::<32>;
    C::new(&Key::<C>::from_fn(|i| bytes(1)[i]), &Iv::<C>::from_fn(|i| bytes(2)[i]))
}

/// Stores both ends of a long ciphertext, and returns its last bytes.
fn stream(stored: &mut Stored, name: &str, mut cipher: impl Clone + StreamCipher) -> Vec<u8> {
    let (mut body, mut keystream) = (fixed::<2500>(3), [0; 2500]);
    cipher.clone().write_keystream(&mut keystream);
    cipher.check_remaining(body.len()).unwrap();
    cipher.apply_keystream(&mut body);
    stored.bytes(&format!("{name} ends"), &[&body[..24], &body[2476..]].concat());
    assert!(body.iter().zip(keystream).map(|(byte, key)| byte ^ key).eq(fixed::<2500>(3)));
    body[2476..].to_vec()
}

/// Generic code needed no more bounds than these.
fn seeking<K: KeySize>(stored: &mut Stored, name: &str) {
    let key = Key::<KoalaStream<K>>::from_fn(|i| fixed::<24>(1)[i]);
    let id = Id::<K>::from_fn(|i| fixed::<15>(8)[i]);
    let mut cipher = KoalaStream::<K>::new_with_id(&key, &id, &fixed::<16>(2).into());
    let mut end = stream(stored, &format!("{name} with id"), cipher.clone());
    cipher.seek(2476u32);
    cipher.apply_keystream(&mut end);
    assert_eq!((&end[..], cipher.current_pos::<u64>()), (&fixed::<2500>(3)[2476..], 2500));
    cipher.seek(1u128 << 68);
    stream(stored, &format!("{name} far on"), cipher);
}

fn keystreams(stored: &mut Stored) {
    macro_rules! each {
        ($($C:ty),+) => {$(
            stream(stored, &opaque(&keyed::<$C>()), keyed::<$C>());
        )+};
    }
    each!(LolMini, LolDouble, Koala128Stream, Koala192Stream);
    seeking::<U16>(stored, "Koala128Stream");
    seeking::<U24>(stored, "Koala192Stream");
}

fn batch<C: KeyIvInit + StreamCipher>(stored: &mut Stored, name: &str, apply: fn(&mut [Job<C>])) {
    // Jobs share vector lanes only with others of a like length, so each length comes five times.
    let job = |seed: u8, length| (array(seed + 1), array(seed + 2), pattern(seed + 3, length));
    let round = |seed| LENGTHS.map(|(_, length)| job(seed, length + usize::from(seed / 2)));
    let inputs: Vec<(Key<C>, Iv<C>, _)> = (0..5).flat_map(round).collect();
    let mut outputs = inputs.clone();
    let mut jobs: Vec<_> =
        outputs.iter_mut().map(|(key, iv, buffer)| Job::<C> { key, iv, buffer }).collect();
    apply(&mut jobs);
    assert_eq!(format!("{:?}", jobs[0]), "Job { .. }");

    for (i, ((key, iv, mut body), job)) in inputs.into_iter().zip(jobs).enumerate() {
        let mut cipher = C::new(&key, &iv);
        cut(&mut body).into_iter().for_each(|piece| cipher.apply_keystream(piece));
        assert_eq!(body, job.buffer);
        if i < LENGTHS.len() && !body.is_empty() {
            stored.bytes(&format!("{name} of {}", body.len()), &body);
        }
    }
}

/// Returns the generator, after calls of each kind.
#[cfg(feature = "full")]
fn generator<R>(stored: &mut Stored) -> R
where
    R: lol_cipher::rand_core::CryptoRng + gimli_lwc::rand_core::SeedableRng<Seed = [u8; 32]>,
    R: gimli_lwc::digest::common::AlgorithmName + std::fmt::Debug,
    R: crate::shapes::Auto + zeroize::ZeroizeOnDrop,
{
    let mut rng = R::from_seed(pattern(1, 32).try_into().unwrap());
    let name = crate::shapes::stage(&rng);
    for length in [32, 0, 5, 17, 2500, 64] {
        let mut bytes = vec![0; length];
        rng.fill_bytes(&mut bytes);
        bytes.extend(rng.next_u32().to_le_bytes());
        bytes.extend(rng.next_u64().to_le_bytes());
        stored.bytes(&format!("{name} {length} bytes and two numbers"), &bytes);
    }
    stored.text(&format!("{name} from a number"), &R::seed_from_u64(7).next_u64().to_string());
    rng
}

pub fn check(stored: &mut Stored) {
    keystreams(stored);
    batch(stored, "LolMini", LolMini::apply_keystream_batch);
    batch(stored, "LolDouble", LolDouble::apply_keystream_batch);

    #[cfg(feature = "full")]
    {
        use gimli_lwc::rand_core::Rng;
        generator::<lol_cipher::LolRng>(stored);
        let mut rng = generator::<gimli_lwc::GimliRng>(stored);
        for length in [0, 16, 45] {
            let () = rng.reseed(&pattern(2, length));
            stored.text(&format!("GimliRng reseeded with {length}"), &rng.next_u64().to_string());
        }
    }

    let backends: [fn() -> &'static str; 6] = [
        ace_lwc::backend,
        chaskey_mac::backend,
        gimli_lwc::backend,
        koala_prf::backend,
        lol_aead::backend,
        lol_cipher::backend,
    ];
    for name in backends.map(|backend| backend()) {
        assert!(if cfg!(quintet_backend = "portable") {
            name == "portable"
        } else {
            !name.is_empty()
        });
    }
}
