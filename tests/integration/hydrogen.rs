//! libhydrogen's constructions. `checks/libhydrogen` tests them against the C library.

use crate::common;

use gimli_lwc::hydrogen::{Error, Hash, MessageId, SecretBox, derive_key};
use quintet_registry::{Answer, EMPTY, Fixed, for_every};
use quintet_suite::Oracle::Reference;
use quintet_suite::hydrogen::{Subject, check, known, scripted};

fn every_length<H: Subject>() {
    let inputs = Answer { key: &[1; 32], context: b"examples", nonce: &[2; 20], ..EMPTY };
    for (n, length) in (0..70).zip([16, 17, 255, 256, 257, 65_535].into_iter().chain(18..)) {
        check::<H>(&Answer { input: &quintet_suite::pattern(n, n), ..inputs }, length, Reference);
    }
}

macro_rules! suite {
    ($name:ident, $H:ty) => {
        #[test]
        fn $name() {
            quintet_suite::catalogue::known_answers::<$H>(known::<$H>);
            every_length::<$H>();
            common::for_scripts(scripted::<$H>);
        }
    };
}

for_every!(hydrogen, suite);

#[test]
fn the_hash_takes_data_through_the_update_trait() {
    let (mut direct, mut digest) = (Hash::new(b"examples"), [0; 32]);
    direct.update(b"abc");
    direct.finalize(&mut digest).unwrap();
    assert_eq!(digest::Update::chain(Hash::new(b"examples"), b"abc").verify(&digest), Ok(()));
}

#[test]
fn output_lengths_out_of_range_are_errors() {
    for length in [0, 15, 65_536, 65_536 + 32] {
        let mut output = vec![7; length];
        assert_eq!(Hash::new(b"examples").finalize(&mut output), Err(Error::OutputLength));
        assert_eq!(Hash::new(b"examples").verify(&output), Err(Error::OutputLength));
        assert_eq!(derive_key(&[0; 32], b"examples", 1, &mut output), Err(Error::OutputLength));
        assert_eq!(output, vec![7; length]);
    }
    assert!(Error::OutputLength.to_string().contains("16 to 65535"));
}

#[test]
fn wrong_box_lengths_and_a_failing_generator_touch_nothing() {
    let secretbox = SecretBox::new(&[1; 32]);
    for length in 0..50 {
        let (mut boxed, mut message) = (vec![7; length], [7; 5]);
        let fits = length == 41;
        let sealed =
            secretbox.seal(&mut Fixed(&[]), b"examples", MessageId::ZERO, b"hello", &mut boxed);
        assert_eq!(sealed, Err(if fits { Error::Random } else { Error::BoxLength }));
        assert_eq!(boxed, vec![7; length]);
        let opened = secretbox.open(b"examples", MessageId::ZERO, &boxed, &mut message);
        assert_eq!(
            (opened, message),
            if fits { (Err(Error::Forged), [0; 5]) } else { (Err(Error::BoxLength), [7; 5]) }
        );
    }
}

#[test]
fn a_box_without_a_whole_header_is_an_error_in_place_and_for_probes() {
    let secretbox = SecretBox::new(&[1; 32]);
    for length in 0..50 {
        let mut boxed = vec![7; length];
        let error = |otherwise| Some(if length < 36 { Error::BoxLength } else { otherwise });
        let sealed =
            secretbox.seal_in_place(&mut Fixed(&[]), b"examples", MessageId::ZERO, &mut boxed);
        assert_eq!(sealed.err(), error(Error::Random));
        assert_eq!(
            secretbox.open_in_place(b"examples", MessageId::ZERO, &mut boxed).err(),
            error(Error::Forged)
        );
        assert_eq!(boxed, vec![7; length]);
        let verdict = secretbox.verify_probe(b"examples", &boxed, &[0; 16]);
        assert_eq!(verdict.err(), error(Error::Forged));
        let probe = secretbox.probe(b"examples", &boxed);
        assert_eq!(probe.err(), (length < 36).then_some(Error::BoxLength));
    }
}

#[test]
fn no_change_of_a_header_byte_moves_a_box_to_another_counter() {
    let (secretbox, mut boxed, mut message) = (SecretBox::new(&[1; 32]), [0; 41], [0; 5]);
    let id = |n| MessageId::counter(n).unwrap();
    secretbox.seal(&mut Fixed(&[2; 20]), b"examples", id(1), b"hello", &mut boxed).unwrap();
    for (place, difference) in (15..24).flat_map(|place| (0..=255).map(move |by| (place, by))) {
        let mut changed = boxed;
        changed[place] ^= difference;
        let other = id(1 ^ u64::from(difference));
        let opened = secretbox.open(b"examples", other, &changed, &mut message);
        assert_eq!(opened.is_ok(), difference == 0);
    }
    assert_eq!(id((1 << 56) - 1).to_libhydrogen(), u64::MAX - 255);
    assert_eq!([1 << 56, u64::MAX].map(MessageId::counter), [None; 2]);
}

/// A flaw of the format, which stored boxes and C peers keep alive.
#[test]
fn the_lowest_byte_of_a_raw_id_is_not_authenticated() {
    let (secretbox, mut boxed, mut message) = (SecretBox::new(&[1; 32]), [0; 41], [0; 5]);
    let [id, other] = [0x100, 0x155].map(MessageId::from_libhydrogen);
    secretbox.seal(&mut Fixed(&[2; 20]), b"examples", id, b"hello", &mut boxed).unwrap();
    assert_eq!(secretbox.open(b"examples", other, &boxed, &mut message), Err(Error::Forged));
    boxed[19] ^= 0x55;
    assert_eq!(secretbox.open(b"examples", other, &boxed, &mut message), Ok(()));
    assert_eq!(&message, b"hello");
}
