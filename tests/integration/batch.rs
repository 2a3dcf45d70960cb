//! Every batch call equals one-by-one calls, on every backend.

use crate::common;

use quintet_suite::Oracle::Reference;
use quintet_suite::batch::{self, Shape};
use quintet_suite::{Oracle, for_every};

/// Every count around the lane widths, every length at once, runs longer than a lane takes at once,
/// and the lengths of real traffic: equal, nearly equal, and the Internet mix. Four lanes also end
/// early in every combination.
fn lengths() -> impl Iterator<Item = Vec<usize>> {
    let counts = (0..=66).map(|count| (0..count).map(|i| (i * 29 + count) % 50).collect());
    let equal = [0, 1, 16, 31, 32, 33, 64, 127, 128, 129, 576, 1_500].map(|n| vec![n; 17 + n % 4]);
    let near = [0, 28, 60, 250, 1_400].map(|n| (0..19).map(|i| n + i * 5 % 9).collect());
    let early = (0..16).map(|mask| (0..4).map(|lane| 32 * (mask >> lane & 1)).collect());
    counts.chain(equal).chain(near).chain(early).chain([
        Shape::IMIX.repeat(3),
        (0..130).collect(),
        (0..300).map(|i| i * 37 % 211).collect(),
        (4_090..4_102).collect(),
        vec![8_200, 1, 0, 9_000, 3, 16, 8, 8_192],
    ])
}

fn boundary_shapes(check: fn(&Shape, Oracle)) {
    for (i, messages) in lengths().enumerate() {
        let headers = match i % 5 {
            0 => vec![0],
            1 | 2 => vec![i + 13],
            3 => vec![13, 0, 16],
            _ => (0..=100).map(|j| (i + 37 * j) % 101).collect(),
        };
        let forgeries = [0, 0x9e37_79b9_7f4a_7c15, !0, 1][i % 4];
        check(&Shape { messages, headers, keys: [usize::MAX, 1, 2][i % 3], forgeries }, Reference);
    }
}

/// Each header length is shared by a whole batch once, and then all meet in one batch.
fn every_header_length(check: fn(&Shape, Oracle)) {
    for headers in (0..=100).map(|n| vec![n]).chain([(0..=100).collect(), vec![600, 4_100, 2]]) {
        let messages = vec![headers[0] % 37; headers.len().max(9)];
        check(&Shape { messages, headers, keys: usize::MAX, forgeries: 0b1_0010 }, Reference);
    }
}

macro_rules! suites {
    ($($ability:ident: $($test:ident)+;)+) => {$(
        mod $ability {
            use super::*;

            macro_rules! suite {
                ($name:ident, $T:ty) => {
                    #[test]
                    fn $name() {
                        $($test(batch::$ability::<$T>);)+
                    }
                };
            }

            for_every!($ability, suite);
        }
    )+};
}

fn random_shapes(check: fn(&Shape, Oracle)) {
    common::for_scripts(|script| check(&Shape::scripted(script), Reference));
}

suites! {
    aead_batch: boundary_shapes every_header_length random_shapes;
    stream_batch: boundary_shapes random_shapes;
    digest_batch: boundary_shapes random_shapes;
    mac_batch: boundary_shapes random_shapes;
}

/// The suite calls the traits, which each type's own methods repeat.
mod without_the_trait {
    use digest::{Digest, KeyInit, Mac};
    use quintet_suite::for_every;

    macro_rules! digests {
        ($name:ident, $H:ty) => {
            #[test]
            fn $name() {
                let mut digests = [Default::default(); 9];
                <$H>::digest_batch(&[&b"reading"[..]; 9], &mut digests).unwrap();
                assert_eq!(digests, [<$H as Digest>::digest("reading"); 9]);
            }
        };
    }

    macro_rules! tags {
        ($name:ident, $M:ty) => {
            #[test]
            fn $name() {
                let key = Default::default();
                let (keys, messages) = ([&key; 9], [&b"reading"[..]; 9]);
                let (mut tags, mut authentic) = ([Default::default(); 9], [false; 9]);
                <$M>::tag_batch(&keys, &messages, &mut tags).unwrap();
                <$M as KeyInit>::new(&key).chain_update("reading").verify(&tags[0]).unwrap();
                tags[4][0] ^= 1;
                <$M>::verify_batch(&keys, &messages, &tags, &mut authentic).unwrap_err();
                assert_eq!(authentic, core::array::from_fn(|i| i != 4));
                let items = tags.iter().map(|tag| ((), &key, &b"reading"[..], &tag[..]));
                assert!(<$M>::verify_all(items).map(|result| result.is_ok()).eq(authentic));
                let error = <$M>::tag_batch(&keys, &messages[1..], &mut tags).unwrap_err();
                assert!(error.to_string().starts_with("the slices of a batch differ in length"));
            }
        };
    }

    for_every!(digest_batch, digests);
    for_every!(mac_batch, tags);
}
