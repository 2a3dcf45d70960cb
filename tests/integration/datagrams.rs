//! What `seal_all`, `open_all` and `verify_all` do with their iterators. The batch suite checks
//! their bytes.

use aead::array::Array;
use aead::consts::U8;
use aead::{AeadCore, KeyInit, Tag, TagPosition};
use quintet_suite::types::*;
use std::cell::Cell;
use std::iter;

fn cipher() -> LolMiniGcm {
    KeyInit::new(&[7; 32].into())
}

fn datagram<'c, 'b, C: BatchAead>(cipher: &'c C, bytes: &'b mut [u8]) -> ((), Datagram<'c, 'b, C>) {
    ((), Datagram::new(cipher, Default::default(), bytes, 2))
}

#[test]
fn the_bytes_outlive_the_cipher_and_debug_hides_them() {
    let (mut bytes, mut sent) = ([7; 30], Vec::new());
    seal_all([datagram(&cipher(), &mut bytes)], |sealed| sent.push(sealed.unwrap().1));
    assert_eq!(format!("{:?}", datagram(&cipher(), sent[0]).1), "Datagram { .. }");
    let opened = open_all([datagram(&cipher(), sent[0])]).next().unwrap().unwrap().1;
    assert_eq!((opened.plaintext(), &*format!("{opened:?}")), (&[7; 12][..], "Opened { .. }"));
}

/// Matched by position, with the short one left out, the forgery would get the genuine one's verdict.
#[test]
fn a_short_datagram_moves_no_verdict_to_another_sender() {
    fn check<A: BatchAead + KeyInit>() {
        let cipher = A::new(&Default::default());
        let mut genuine = vec![7; 30];
        seal_all([datagram(&cipher, &mut genuine)], |result| assert!(result.is_ok()));
        for repeats in [1, 2, 50] {
            let one =
                [("short", vec![7; 3]), ("forged", vec![7; 30]), ("genuine", genuine.clone())];
            let mut received = vec![one; repeats].concat();
            let items =
                received.iter_mut().map(|(from, bytes)| (*from, datagram(&cipher, bytes).1));
            let results = open_all(items);
            assert_eq!(results.size_hint(), (3 * repeats, Some(3 * repeats)));
            let senders = Vec::from_iter(results.map(|result| result.map(|(from, _)| from)));
            assert_eq!(
                senders,
                [Err(Rejected("short")), Err(Rejected("forged")), Ok("genuine")].repeat(repeats)
            );
        }
    }
    macro_rules! each {
        ($name:ident, $A:ty) => {
            check::<$A>()
        };
    }
    quintet_suite::for_every!(aead_batch, each);
}

#[test]
fn a_label_needs_no_trait_and_is_dropped_once() {
    struct Label<'a>(&'a Cell<usize>);

    impl Drop for Label<'_> {
        fn drop(&mut self) {
            self.0.set(self.0.get() + 1);
        }
    }
    let (cipher, dropped, mut buffers) = (cipher(), Cell::new(0), [[7; 30]; 9]);
    let items = buffers.iter_mut().map(|bytes| (Label(&dropped), datagram(&cipher, bytes).1));
    assert_eq!((open_all(items).take(2).count(), dropped.take()), (2, 9));
    let items = (0..9).map(|_| (Label(&dropped), Array([0; 16]), &b""[..], &[0; 16][..]));
    assert_eq!((<Chaskey12>::verify_all(items).take(2).count(), dropped.take()), (2, 9));
}

#[test]
fn an_endless_input_is_read_at_most_64_items_ahead() {
    let (cipher, taken) = (cipher(), Cell::new(0));
    let count = || taken.set(taken.get() + 1);
    let mut buffers = vec![[7; 30]; 200];
    let batch = buffers.iter_mut().map(|bytes| datagram(&cipher, bytes)).inspect(|_| count());
    assert_eq!(open_all(batch).take(65).count(), 65);
    assert!(taken.take() <= 128);

    let (key, tag) = (Array([0; 16]), [0; 16]);
    let items = iter::repeat(((), &key, &b""[..], &tag[..])).inspect(|_| count());
    assert_eq!(<Chaskey12>::verify_all(items).take(65).count(), 65);
    assert!(taken.take() <= 128);
}

/// A receive queue can be empty now and have more later. The batch ends where it was first empty.
#[test]
fn an_input_is_not_read_past_its_end() {
    fn with_gap<T>(mut items: impl Iterator<Item = T>, at: usize) -> impl Iterator<Item = T> {
        let mut indices = 0..;
        iter::from_fn(move || if indices.next() == Some(at) { None } else { items.next() })
    }
    let (cipher, key, tag) = (cipher(), Array([0; 16]), [0; 16]);
    for at in [0, 1, 5, 64, 65] {
        let (mut buffers, mut sealed) = (vec![[7; 30]; 200], 0);
        let batch = buffers.iter_mut().map(|bytes| datagram(&cipher, bytes));
        seal_all(with_gap(batch, at), |_| sealed += 1);
        let batch = buffers.iter_mut().map(|bytes| datagram(&cipher, bytes));
        let opened = open_all(with_gap(batch, at)).count();
        let items = with_gap(iter::repeat_n(((), &key, &b""[..], &tag[..]), 200), at);
        assert_eq!([sealed, opened, <Chaskey12>::verify_all(items).count()], [at; 3]);
    }
}

/// Another crate's cipher, which has a limit that it does not declare.
struct Picky;

impl AeadCore for Picky {
    type NonceSize = U8;
    type TagSize = U8;
    const TAG_POSITION: TagPosition = TagPosition::Postfix;
}

impl BatchAead for Picky {
    fn encrypt_batch(
        packets: &mut [Packet<'_, Self>],
        _: &mut [Tag<Self>],
    ) -> Result<(), LengthMismatch> {
        if packets.iter().any(|packet| packet.buffer.len() > 1) {
            return Err(LengthMismatch);
        }
        packets.iter_mut().for_each(|packet| packet.buffer.fill(0));
        Ok(())
    }

    fn decrypt_batch(
        _: &mut [Packet<'_, Self>],
        _: &[Tag<Self>],
        _: &mut [bool],
    ) -> Result<(), BatchError> {
        Err(BatchError::TooLong)
    }
}

#[test]
fn what_a_cipher_refuses_is_neither_sent_nor_opened() {
    for count in [2, 9] {
        let (mut buffers, mut sent) = (vec![vec![7; 11]; count], Vec::new());
        buffers[0].push(7);
        let batch = buffers.iter_mut().map(|bytes| datagram(&Picky, bytes));
        seal_all(batch, |result| sent.push(result.map(|((), bytes)| bytes[2])));
        assert_eq!((sent.remove(0), &buffers[0]), (Err(Rejected(())), &vec![7; 12]));
        assert_eq!(sent, vec![Ok(0); count - 1]);
        let batch = buffers.iter_mut().map(|bytes| datagram(&Picky, bytes));
        assert_eq!(open_all(batch).filter(Result::is_err).count(), count);
    }
}
