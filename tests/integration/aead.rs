//! `AeadInOut`, over every AEAD and every backend.

use crate::common;

use aead::array::typenum::Unsigned;
use aead::{Aead, AeadCore, AeadInOut, Error, Key, KeyInit, KeySizeUser, Nonce};
use quintet_suite::Oracle::Reference;
use quintet_suite::aead::{Case, check, known, scripted, scripted_incremental};
use quintet_suite::{boundary_lengths, for_every};

macro_rules! suite {
    ($name:ident, $A:ty) => {
        mod $name {
            use super::*;
            type A = $A;

            #[test]
            fn known_answers() {
                quintet_suite::catalogue::known_answers::<A>(known::<A>);
            }

            #[test]
            fn every_message_length() {
                boundary_lengths(300, 128, 3200)
                    .for_each(|n| check::<A>(&Case::patterned::<A>(n % 37, n), n, Reference));
            }

            #[test]
            fn every_associated_data_length() {
                boundary_lengths(150, 128, 2200)
                    .for_each(|n| check::<A>(&Case::patterned::<A>(n, n % 37), n, Reference));
            }

            #[test]
            fn a_long_odd_unaligned_message() {
                check::<A>(&Case::patterned::<A>(9_001, 70_003), 1_234, Reference);
            }

            #[test]
            fn random_inputs() {
                common::for_scripts(scripted::<A>);
            }

            #[test]
            fn every_changed_bit_and_every_truncation_is_rejected() {
                let (cipher, nonce) =
                    (<A as KeyInit>::new(&Key::<A>::default()), Nonce::<A>::default());
                let sealed = cipher.encrypt(&nonce, &b"twenty bytes of text"[..]).unwrap();
                assert_eq!(sealed.len(), 20 + <A as AeadCore>::TagSize::USIZE);
                assert_eq!(cipher.decrypt(&nonce, &sealed[..]).unwrap(), b"twenty bytes of text");
                let truncated = (0..sealed.len()).map(|length| sealed[..length].to_vec());
                let changed = (0..8 * sealed.len()).map(|bit| {
                    let mut changed = sealed.clone();
                    changed[bit / 8] ^= 1 << (bit % 8);
                    changed
                });
                for bad in truncated.chain(changed) {
                    let mut buffer = bad.clone();
                    assert_eq!(cipher.decrypt_in_place(&nonce, &[], &mut buffer), Err(Error));
                    assert_eq!(buffer, bad);
                }
            }

            #[test]
            fn a_key_of_the_wrong_length_is_an_error() {
                for length in 0..70 {
                    let right = length == <A as KeySizeUser>::KeySize::USIZE;
                    assert_eq!(<A as KeyInit>::new_from_slice(&vec![0; length]).is_ok(), right);
                }
            }
        }
    };
}

for_every!(aead, suite);

mod incremental {
    use super::*;

    macro_rules! incremental {
        ($name:ident, $A:ty) => {
            #[test]
            fn $name() {
                common::for_scripts(scripted_incremental::<$A>);
            }
        };
    }

    for_every!(incremental, incremental);
}
