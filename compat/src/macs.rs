//! The Chaskey and Koala MACs.

use crate::shapes::opaque;
use crate::{Stored, fixed};
use chaskey_mac::digest::array::{Array, ArraySize};
use chaskey_mac::digest::consts::*;
use chaskey_mac::digest::{FixedOutputReset, Key, KeyInit, Mac, Output};
use chaskey_mac::{BatchError, Chaskey, Chaskey8, Chaskey12, ChaskeyLts, LengthMismatch};
use koala_prf::{Id, KeyIdInit, KeySize, Koala128Mac, Koala192Mac, KoalaMac};

/// One message ends with a whole block, and one does not.
fn tags<M: Clone + FixedOutputReset + Mac>(stored: &mut Stored, name: &str, mut mac: M) {
    for message in [&fixed::<32>(7)[..], &fixed::<45>(7)] {
        Mac::update(&mut mac, message);
        let tag = mac.finalize_reset().into_bytes();
        stored.bytes(&format!("{name} tag of {}", message.len()), &tag);
        mac.clone().chain_update(message).verify(&tag).unwrap();
    }
}

fn chaskey_batch<const ROUNDS: usize, T: chaskey_mac::TagSize>() {
    let (key, message) = (Key::<Chaskey<ROUNDS, T>>::from(fixed::<16>(1)), fixed::<45>(7));
    let (keys, messages) = ([&key; 6], [&message[..]; 6]);
    let single = <Chaskey<ROUNDS, T> as KeyInit>::new(&key).chain_update(message).finalize();
    let mut tags = vec![Output::<Chaskey<ROUNDS, T>>::default(); 6];
    let short: Result<(), gimli_lwc::LengthMismatch> =
        Chaskey::<ROUNDS, T>::tag_batch(&keys, &[], &mut tags);
    assert_eq!(short, Err(LengthMismatch));
    Chaskey::<ROUNDS, T>::tag_batch(&keys, &messages, &mut tags).unwrap();
    assert_eq!(tags, vec![single.into_bytes(); 6]);

    tags[0][T::USIZE - 1] ^= 1;
    let mut authentic = [false; 6];
    let verdict = Chaskey::<ROUNDS, T>::verify_batch(&keys, &messages, &tags, &mut authentic);
    assert_eq!((verdict, &authentic[..2]), (Err(BatchError::Rejected), &[false, true][..]));
}

/// Generic code needed no more bounds than these.
fn koala<K: KeySize, T: koala_prf::TagSize>(key: &Key<KoalaMac<K, T>>) -> KoalaMac<K, T> {
    KeyIdInit::new_with_id(key, &Id::<K>::from_fn(|i| fixed::<15>(8)[i]))
}

macro_rules! tag_sizes {
    ($Trait:path: $($Size:ty)+) => {{
        fn size<T: $Trait>() -> usize {
            fn of_array<T: ArraySize>() -> usize {
                T::USIZE
            }
            of_array::<T>()
        }
        [$(size::<$Size>()),+]
    }};
}

pub fn check(stored: &mut Stored) {
    macro_rules! each {
        ($label:literal: $($mac:expr),+) => {$(
            let mac = $mac;
            tags(stored, &(opaque(&mac) + $label), mac);
        )+};
    }
    let (key, long_key) = (Array::<u8, U16>(fixed(1)), Array::<u8, U24>(fixed(1)));

    // With no type argument, the constructors give the full tag.
    each!("": Chaskey8::new(&key), Chaskey12::new(&key), ChaskeyLts::new_from_slice(&key).unwrap());
    each!("": Koala128Mac::new(&key), Koala192Mac::new_from_slice(&long_key).unwrap());
    each!(" with id": Koala128Mac::new_with_id(&key, &fixed::<15>(8).into()));
    each!(" with id": Koala192Mac::new_with_id(&long_key, &fixed::<7>(8).into()));

    each!("": Chaskey8::<U4>::new(&key), Chaskey12::<U8>::new(&key), ChaskeyLts::<U15>::new(&key));
    each!("": Koala128Mac::<U8>::new(&key), Koala192Mac::<U31>::new(&long_key));
    each!(" with id": koala::<U16, U16>(&key));
    let _: (Chaskey<8>, Chaskey<12, U16>, Chaskey<16>) =
        (Chaskey8::new(&key), <Chaskey12>::new(&key), <ChaskeyLts>::new(&key));
    let _: (KoalaMac<U16>, KoalaMac<U24, U32>) = (<Koala128Mac>::new(&key), koala(&long_key));

    chaskey_batch::<8, U4>();
    chaskey_batch::<12, U16>();
    chaskey_batch::<16, U9>();

    let sizes = tag_sizes!(chaskey_mac::TagSize: U4 U5 U6 U7 U8 U9 U10 U11 U12 U13 U14 U15 U16);
    assert!(sizes.into_iter().eq(4..=16));
    let sizes = tag_sizes!(koala_prf::TagSize: U8 U9 U10 U11 U12 U13 U14 U15 U16 U17 U18 U19 U20
        U21 U22 U23 U24 U25 U26 U27 U28 U29 U30 U31 U32);
    assert!(sizes.into_iter().eq(8..=32));
}
