//! The rules under "Protocols" in `docs/conventions.md`. `examples/noise` has Noise's own answers.

use crate::{Stored, array, fixed, pattern};
use ace_lwc::AceAe128;
use gimli_lwc::digest::Update;
use gimli_lwc::{GimliCipher, hydrogen};
use lol_aead::aead::{Aead, KeyInit, Nonce, Payload};
use lol_aead::{LolDoubleGcm, LolDoubleNmh, LolMiniGcm, LolMiniNmh};

fn packets<A: Aead + KeyInit>(stored: &mut Stored, name: &str) {
    let (header, message) = (pattern(3, 13), pattern(4, 45));
    let mut seal = |what: &str, cipher: A, short: &[u8]| {
        let nonce = Nonce::<A>::from_fn(|i| short.get(i).copied().unwrap_or(0));
        let sealed = cipher.encrypt(&nonce, Payload { msg: &message, aad: &header }).unwrap();
        stored.bytes(&format!("Protocol: {name} with {what}"), &sealed);
        assert_eq!(
            cipher.decrypt(&nonce, Payload { msg: &sealed, aad: &header }).unwrap(),
            message
        );
    };
    seal("an 8-byte nonce", A::new(&array(1)), &fixed::<8>(2));

    let mut output = vec![0; A::key_size() + 12];
    let hash = hydrogen::Hash::new_keyed(&fixed(1), b"key + iv");
    hash.chain("client write").finalize(&mut output).unwrap();
    let (key, iv) = output.split_at_mut(A::key_size());
    iv[4..].iter_mut().zip(0x0102_u64.to_be_bytes()).for_each(|(byte, counter)| *byte ^= counter);
    seal("a derived key and IV", A::new_from_slice(key).unwrap(), iv);
}

pub fn check(stored: &mut Stored) {
    macro_rules! each {
        ($($A:ty),+) => { $(packets::<$A>(stored, stringify!($A));)+ };
    }
    each!(GimliCipher, AceAe128, LolMiniGcm, LolDoubleGcm, LolMiniNmh, LolDoubleNmh);
}
