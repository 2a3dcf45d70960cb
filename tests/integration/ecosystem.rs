//! The crates that users combine these with.

use aead::arrayvec::ArrayVec;
use aead::bytes::BytesMut;
use aead::common::AlgorithmName;
use aead::rand_core::SeedableRng;
use aead::{Aead, AeadInOut, Generate, Key, KeyInit, Nonce};
use aead_stream::{
    DecryptorBE32, DecryptorLE31, EncryptorBE32, EncryptorLE31, StreamBE32, StreamLE31,
};
use cipher::{Iv, KeyIvInit, StreamCipher};
use digest::{ExtendableOutput, Mac};
use quintet_suite::{for_every, types::*};
use std::fmt::{self, Debug};

macro_rules! stream_round_trip {
    ($A:ty, $Stream:ident, $Encryptor:ident, $Decryptor:ident) => {
        let (key, prefix) =
            (Key::<$A>::generate(), aead_stream::Nonce::<$A, $Stream<$A>>::generate());
        let mut encryptor = $Encryptor::<$A>::new(&key, &prefix);
        let first = encryptor.encrypt_next(&b"first"[..]).unwrap();
        let second = encryptor.encrypt_next(&b"second"[..]).unwrap();
        let last = encryptor.encrypt_last(&b"last"[..]).unwrap();

        let decryptor = || $Decryptor::<$A>::new(&key, &prefix);
        assert!(decryptor().decrypt_next(&second[..]).is_err(), "reordered");
        assert!(decryptor().decrypt_last(&first[..]).is_err(), "truncated");
        let mut decryptor = decryptor();
        assert_eq!(decryptor.decrypt_next(&first[..]).unwrap(), b"first");
        assert_eq!(decryptor.decrypt_next(&second[..]).unwrap(), b"second");
        assert_eq!(decryptor.decrypt_last(&last[..]).unwrap(), b"last");
    };
}

fn buffers<A: AeadInOut + KeyInit>() {
    let (cipher, nonce) = (A::new(&Key::<A>::generate()), Nonce::<A>::generate());
    let sealed = cipher.encrypt(&nonce, &b"reading"[..]).unwrap();

    let array = ArrayVec::<u8, 40>::try_from(&b"reading"[..]).unwrap();
    let buffers: [&mut dyn aead::Buffer; 2] =
        [&mut { array }, &mut BytesMut::from(&b"reading"[..])];
    for buffer in buffers {
        cipher.encrypt_in_place(&nonce, &[], buffer).unwrap();
        assert_eq!(buffer.as_ref(), sealed);
        cipher.decrypt_in_place(&nonce, &[], buffer).unwrap();
        assert_eq!(buffer.as_ref(), b"reading");
    }
}

macro_rules! aead_suite {
    ($name:ident, $A:ty) => {
        mod $name {
            use super::*;

            #[test]
            fn aead_stream() {
                stream_round_trip!($A, StreamBE32, EncryptorBE32, DecryptorBE32);
                stream_round_trip!($A, StreamLE31, EncryptorLE31, DecryptorLE31);
            }

            #[test]
            fn arrayvec_and_bytes() {
                buffers::<$A>();
            }
        }
    };
}

for_every!(aead, aead_suite);

#[test]
fn generated_keys_and_ivs_give_unrelated_results() {
    fn keystream<C: KeyIvInit + StreamCipher>() -> [u8; 16] {
        let mut bytes = [0; 16];
        C::new(&Key::<C>::generate(), &Iv::<C>::generate()).apply_keystream(&mut bytes);
        bytes
    }
    fn tags<M: KeyInit + Mac>() -> [digest::Output<M>; 4] {
        [(); 4].map(|()| M::new(&Key::<M>::generate()).finalize().into_bytes())
    }
    macro_rules! stream {
        ($name:ident, $C:ty) => {
            assert_ne!(keystream::<$C>(), keystream::<$C>())
        };
    }
    macro_rules! mac {
        ($name:ident, $M:ty) => {
            assert_ne!(tags::<$M>(), tags::<$M>())
        };
    }
    for_every!(stream, stream);
    for_every!(mac, mac);
}

/// The type has this `AlgorithmName`, and `Debug` shows nothing more.
fn named<T: AlgorithmName + Debug + Send + Sync>(value: T, name: &str) {
    struct Name<T>(T);
    impl<T: AlgorithmName> fmt::Display for Name<T> {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            T::write_alg_name(f)
        }
    }
    assert_eq!(format!("{value:#?}"), format!("{name} {{ .. }}"));
    assert_eq!(Name(value).to_string(), name);
}

fn keyed<T: KeyInit>() -> T {
    T::new(&Key::<T>::generate())
}

fn started<T: KeyIvInit>() -> T {
    T::new(&Key::<T>::generate(), &Iv::<T>::generate())
}

#[test]
fn every_type_has_a_name_and_hides_its_state() {
    named(started::<LolMini>(), "LolMini");
    named(started::<LolDouble>(), "LolDouble");
    named(keyed::<LolMiniGcm>(), "LolMiniGcm/128");
    named(keyed::<LolDoubleGcm<U12>>(), "LolDoubleGcm/96");
    named(started::<LolMiniGmac>(), "LolMiniGmac/128");
    named(started::<LolDoubleGmac<U12>>(), "LolDoubleGmac/96");
    named(keyed::<LolMiniNmh>(), "LolMiniNmh");
    named(keyed::<LolDoubleNmh>(), "LolDoubleNmh");
    named(keyed::<GimliCipher>(), "GimliCipher");
    named(GimliHash::default(), "GimliHash");
    named(GimliHash2017::default(), "GimliHash2017");
    named(GimliXof::default(), "GimliXof");
    named(GimliXof2017::default(), "GimliXof2017");
    named(GimliXof::default().finalize_xof(), "GimliXofReader");
    named(hydrogen::Hash::new_keyed(&[1; 32], b"examples"), "hydrogen::Hash");
    named(hydrogen::SecretBox::new(&[1; 32]), "hydrogen::SecretBox");
    named(keyed::<hydrogen::KeyedHash>(), "hydrogen::KeyedHash/256");
    named(GimliRng::from_seed([1; 32]), "GimliRng");
    named(LolRng::from_seed([1; 32]), "LolRng");
    named(keyed::<AceAe128>(), "AceAe128");
    named(AceHash256::default(), "AceHash256");
    named(keyed::<Chaskey8>(), "Chaskey-8/128");
    named(keyed::<Chaskey12<U8>>(), "Chaskey-12/64");
    named(keyed::<ChaskeyLts>(), "Chaskey-16/128");
    named(keyed::<Koala128>(), "Koala128");
    named(keyed::<Koala192>(), "Koala192");
    named(koala_prf::hazmat::prf_from_state(&[1; 33]).unwrap(), "Koala257");
    named(started::<Koala128Stream>(), "Koala128Stream");
    named(started::<Koala192Stream>(), "Koala192Stream");
    named(keyed::<Koala128Mac>(), "Koala128Mac/256");
    named(keyed::<Koala192Mac<U8>>(), "Koala192Mac/64");
}

#[test]
fn stages_and_packets_hide_their_state() {
    let (cipher, nonce) = (keyed::<GimliCipher>(), &Default::default());
    let header = cipher.start_encryption(nonce);
    assert_eq!(format!("{header:?}"), "HeaderStage { .. }");
    assert_eq!(format!("{:?}", header.start_message()), "MessageStage { .. }");
    let (header, tag) =
        (cipher.start_verification(nonce), cipher.encrypt_vectored(nonce, &[], &mut []));
    assert_eq!(format!("{header:?}"), "VerifyHeaderStage { .. }");
    let stage = header.start_message();
    assert_eq!(format!("{stage:?}"), "VerifyMessageStage { .. }");
    let stage = gimli_lwc::hazmat::FirstPass::new(cipher.start_verification(nonce));
    assert_eq!(format!("{stage:?}"), "FirstPass { .. }");
    assert_eq!(format!("{:?}", stage.verify(&tag.unwrap())), "Ok(DecryptStage { .. })");
    let packet =
        gimli_lwc::Packet { cipher: &cipher, nonce, associated_data: &[], buffer: &mut [1] };
    assert_eq!(format!("{packet:?}"), "Packet { .. }");
    let job = Job::<LolMini> { key: &[1; 32].into(), iv: &[2; 16].into(), buffer: &mut [3] };
    assert_eq!(format!("{job:?}"), "Job { .. }");
}

#[test]
fn errors_say_what_is_wrong() {
    let errors: [(&dyn std::error::Error, &str); 10] = [
        (&ace_lwc::hazmat::InvalidStep, "0 to 15"),
        (&gimli_lwc::hazmat::InvalidRound, "24 down to 1"),
        (&koala_prf::hazmat::RoundError::Index, "1 to 8"),
        (&koala_prf::hazmat::RoundError::State, "257 bits"),
        (&lol_cipher::hazmat::Error::Reducible, "irreducible"),
        (&koala_prf::hazmat::InvalidState, "257 bits"),
        (&hydrogen::Error::OutputLength, "16 to 65535"),
        (&hydrogen::Error::BoxLength, "36 bytes"),
        (&hydrogen::Error::Forged, "authentication"),
        (&hydrogen::Error::Random, "generator"),
    ];
    for (error, words) in errors {
        assert!(error.to_string().contains(words), "{error}");
    }
}

/// Rustdoc joins the lines with a space, which would show inside the word.
#[test]
fn no_line_of_documentation_ends_within_a_word() {
    let mut paths = vec![std::path::PathBuf::from("../crates")];
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "rs" || extension == "md") {
            let text = std::fs::read_to_string(&path).unwrap();
            let is_split = |line: &&str| {
                line.strip_suffix('-').is_some_and(|rest| rest.ends_with(char::is_alphabetic))
            };
            assert_eq!(text.lines().find(is_split), None, "{}", path.display());
        }
    }
}
