//! Messages that do not lie in one buffer: vectored calls, two-pass decryption, and GMAC.

use crate::common;

use aead::KeyInit;
use digest::common::{KeyIvInit, Reset};
use impls::impls;
use quintet_registry::WithGmac;
use quintet_suite::Oracle::Reference;
use quintet_suite::aead::{Case, Subject};
use quintet_suite::{Oracle, boundary_lengths, for_every, gmac, types::*, vectored, verification};

/// Every place for one cut in a message of a few blocks, then packets cut as a network card does.
fn cuts() -> impl Iterator<Item = Vec<usize>> {
    let packets = [vec![54, 723, 723], vec![0, 1, 0, 1499, 0], vec![1; 200], vec![2048; 3]];
    (0..=140).map(|cut| vec![cut, 140 - cut]).chain(packets).chain([vec![], vec![0, 0]])
}

/// Runs `check` with each of [`cuts`] in the message, and then in the header.
fn every_cut<A: Subject>(check: impl Fn(&Case, [&[usize]; 2], usize, Oracle)) {
    for (i, cut) in cuts().enumerate() {
        let short = [i % 5, i % 37];
        for lengths in [[&short[..], &cut], [&cut, &short], [&[], &cut]] {
            let [header, message] = lengths.map(|lengths| lengths.iter().sum());
            check(&Case::patterned::<A>(header, message), lengths, 7 * i, Reference);
        }
    }
}

macro_rules! vectored_calls {
    ($name:ident, $A:ty) => {
        #[test]
        fn $name() {
            every_cut::<$A>(vectored::check::<$A>);
            common::for_scripts(vectored::scripted::<$A>);
        }
    };
}

macro_rules! two_passes {
    ($name:ident, $A:ty) => {
        #[test]
        fn $name() {
            every_cut::<$A>(|case, [header, message], variation, oracle| {
                let backwards: Vec<usize> = message.iter().rev().copied().collect();
                verification::check::<$A>(case, [header, message, &backwards], variation, oracle);
            });
            common::for_scripts(verification::scripted::<$A>);
        }
    };
}

macro_rules! authenticated {
    ($name:ident, $A:ty) => {
        #[test]
        fn $name() {
            gmac::known::<$A>();
            for cut in cuts().chain(boundary_lengths(150, 128, 2200).map(|length| vec![length])) {
                gmac::check::<$A>(&Case::patterned::<$A>(cut.iter().sum(), 0), &cut, Reference);
            }
            common::for_scripts(gmac::scripted::<$A>);
        }
    };
}

mod vectored_calls {
    use super::*;
    for_every!(vectored, vectored_calls);
}

mod two_passes {
    use super::*;
    for_every!(incremental, two_passes);
}

mod authenticated {
    use super::*;
    for_every!(gmac, authenticated);
}

#[test]
fn a_gmac_cannot_use_its_nonce_twice() {
    macro_rules! each {
        ($name:ident, $A:ty) => {
            assert!(impls!(<$A as WithGmac>::Gmac: KeyIvInit & !Clone & !Reset & !KeyInit));
        };
    }
    for_every!(gmac, each);
}

#[test]
fn a_gmac_refuses_a_key_or_nonce_of_the_wrong_length() {
    for (key, nonce) in (0..40).flat_map(|n| [(n, 16), (n, 32), (32, n)]) {
        let slices = (&[0; 40][..key], &[0; 40][..nonce]);
        let mini = LolMiniGmac::new_from_slices(slices.0, slices.1);
        let double = LolDoubleGmac::new_from_slices(slices.0, slices.1);
        assert_eq!(
            (mini.is_ok(), double.is_ok()),
            ((key, nonce) == (32, 16), (key, nonce) == (32, 32))
        );
    }
}

#[test]
fn only_a_verdict_makes_a_second_pass() {
    macro_rules! each {
        ($name:ident, $A:ty) => {
            assert!(impls!(DecryptStage<$A>: !Clone & !Default & !From<VerifyMessageStage<$A>>));
        };
    }
    for_every!(incremental, each);
}
