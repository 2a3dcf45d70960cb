//! In every build, nothing that depends on a secret outlives a drop.

use aead::array::Array;
use aead::array::typenum::Unsigned;
use digest::{ExtendableOutput, KeyInit, Update};
use quintet_simd::Backend;
use quintet_suite::{array, for_every, mac, pattern, stream, types::*};
#[cfg(feature = "zeroize")]
use zeroize::ZeroizeOnDrop;
// Only the marker trait depends on the feature.
#[cfg(not(feature = "zeroize"))]
use core::marker::Sized as ZeroizeOnDrop;

/// The bytes of a value's storage before and after it is dropped there.
fn storage<T>(value: T) -> [Vec<u8>; 2] {
    let [mut before, mut after] = [(); 2].map(|()| vec![0; size_of::<T>()]);
    quintet_probes::watch_drop(value, &mut before, &mut after);
    [before, after]
}

/// How many bytes differ between values made from different secrets, before or after the drop.
fn secret_bytes(samples: &[[Vec<u8>; 2]], moment: usize) -> usize {
    let varies =
        |&i: &usize| samples.iter().any(|sample| sample[moment][i] != samples[0][moment][i]);
    (0..samples[0][0].len()).filter(varies).count()
}

/// Padding counts too, since a wide copy can leave bytes of a key there.
fn is_wiped<T>(make: impl Fn(usize) -> T) -> bool {
    let samples: Vec<_> = (1..5).map(|seed| storage(make(seed))).collect();
    assert!(secret_bytes(&samples, 0) >= 16, "the test cannot see the secret");
    secret_bytes(&samples, 1) == 0
}

fn check<T: ZeroizeOnDrop>(make: impl Fn(usize) -> T) {
    assert!(is_wiped(make), "{}", std::any::type_name::<T>());
}

fn keyed<T: KeyInit>(seed: usize) -> T {
    T::new(&array(&pattern(seed, T::KeySize::USIZE)))
}

#[test]
fn the_check_notices_a_type_that_does_not_wipe() {
    assert!(!is_wiped(|seed| [seed as u8; 16]));
}

#[test]
fn aeads_and_their_stages() {
    fn stages<A: Incremental + KeyInit + ZeroizeOnDrop>() {
        let header = |seed| {
            let mut header = keyed::<A>(seed).start_encryption(&Array::default());
            header.associate(&pattern(seed, 31)).unwrap();
            header
        };
        check(header);
        check(|seed| {
            let mut stage = header(seed).start_message();
            stage.encrypt(&mut pattern(seed, 41)).unwrap();
            stage
        });
    }
    fn verification<A: Incremental + KeyInit + ZeroizeOnDrop>() {
        let header = |seed| keyed::<A>(seed).start_verification(&Array::default());
        let tag =
            |seed| keyed::<A>(seed).start_encryption(&Array::default()).start_message().finish();
        check(header);
        check(|seed| header(seed).start_message());
        check(|seed| FirstPass::new(header(seed)));
        check(|seed| FirstPass::new(header(seed)).verify(&tag(seed)).unwrap());
    }
    macro_rules! cipher {
        ($name:ident, $A:ty) => {
            check(keyed::<$A>)
        };
    }
    macro_rules! stages {
        ($name:ident, $A:ty) => {
            stages::<$A>();
            verification::<$A>();
        };
    }
    for_every!(aead, cipher);
    for_every!(incremental, stages);
}

#[test]
fn stream_ciphers_before_and_after_use() {
    fn used<C: stream::Subject>(seed: usize, length: usize) -> C {
        let mut cipher = C::new(&array(&pattern(seed, C::KeySize::USIZE)), &Array::default());
        cipher.apply_keystream(&mut vec![0; length]);
        cipher
    }
    macro_rules! each {
        ($name:ident, $C:ty) => {
            check(|seed| used::<$C>(seed, 0));
            check(|seed| used::<$C>(seed, 41));
        };
    }
    for_every!(stream, each);
}

#[test]
fn macs_and_prfs() {
    fn used<M: mac::Subject>(seed: usize) -> M {
        M::make(&pattern(seed, M::KeySize::USIZE), &vec![0; M::ID_LEN], Backend::detect())
            .chain(pattern(seed, 23))
    }
    macro_rules! each {
        ($name:ident, $M:ty) => {
            check(used::<$M>)
        };
    }
    for_every!(mac, each);
    check(|seed| LolMiniGmac::new(&array(&pattern(seed, 32)), &Array::default()).chain([1; 23]));
    check(|seed| LolDoubleGmac::new(&array(&pattern(seed, 32)), &Array::default()).chain([1; 23]));
    check(keyed::<Koala128>);
    check(keyed::<Koala192>);
    check(|seed| koala_prf::hazmat::prf_from_state(&[seed as u8 & 1; 33]).unwrap());
}

#[test]
fn hashes_and_readers() {
    macro_rules! each {
        ($name:ident, $H:ty) => {
            check(|seed| <$H>::default().chain(pattern(seed, 23)))
        };
    }
    for_every!(hash, each);
    for_every!(xof, each);
    check(|seed| GimliXof::default().chain(pattern(seed, 23)).finalize_xof());
    check(|seed| hydrogen::Hash::new_keyed(&[seed as u8; 32], b"examples"));
    check(|seed| hydrogen::SecretBox::new(&[seed as u8; 32]));
}

#[test]
fn generators() {
    fn used<R: quintet_registry::Rng>(seed: usize) -> R {
        let mut rng = R::from_seed([seed as u8; 32]);
        rng.next_u32();
        rng
    }
    macro_rules! each {
        ($name:ident, $R:ty) => {
            check(used::<$R>)
        };
    }
    for_every!(rng, each);
}

#[test]
fn the_ciphers_in_hazmat() {
    use lol_cipher::hazmat::{Instance, Parameters};
    check(keyed::<chaskey_mac::hazmat::EvenMansour<12>>);
    check(|seed| {
        let mut instance = Instance::new(&Parameters::DOUBLE).unwrap();
        instance.initialize(&[seed as u8; 32], &[0; 32], 12).unwrap();
        instance
    });
}
