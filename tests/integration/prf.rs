//! Koala's block-level PRF, and the bare permutations.

use crate::common;

use quintet_suite::Oracle::Reference;
use quintet_suite::{for_every, permutation, prf, types::*};
use quintet_vectors::reference::koala;

macro_rules! suite {
    ($name:ident, $P:ty) => {
        #[test]
        fn $name() {
            quintet_suite::catalogue::known_answers::<$P>(prf::known::<$P>);
            common::for_scripts(prf::scripted::<$P>);
        }
    };
}

for_every!(prf, suite);

#[test]
fn koala_plain_constructor_has_an_identifier_of_zeros() {
    assert_eq!(
        Koala128::new(&[1; 16].into()).output(&[2; 8])[..],
        koala::prf(&[1; 16], &[0; 15], &[2; 8])
    );
    assert_eq!(
        Koala192::new(&[1; 24].into()).output(&[2; 8])[..],
        koala::prf(&[1; 24], &[0; 7], &[2; 8])
    );
    assert!(
        Koala128::new_from_slice(&[0; 24]).is_err() && Koala192::new_from_slice(&[0; 16]).is_err()
    );
}

/// The counts surround those at which each width starts and fills a bitsliced pass.
#[test]
fn koala_batches_of_last_blocks_equal_single_outputs() {
    let mut prf = Koala128::new(&[1; 16].into());
    prf.absorb(&[[2; 8]]);
    let edges = [48, 72, 96, 128, 192, 256, 352, 512, 704, 1024].map(|count| count - 1..count + 3);
    for count in (0..35).chain(edges.into_iter().flatten()) {
        prf::batch(&prf, count, count, Reference);
    }
}

#[test]
fn koala_batches_of_tags_take_each_identifier() {
    common::for_scripts(quintet_suite::batch::with_ids);
}

#[test]
fn every_permutation_matches_its_reference() {
    common::for_scripts(permutation::scripted);
}
