//! Packets as a gateway has them: header, text and tag in one buffer, and a counter for a nonce.

use crate::batches::Batch;
use crate::race::{Bench, Work};
use crate::single::Aead;
use crate::table::{self, size, times};
use crate::traffic::HEADER;
use crate::types::{BatchAead, Datagram, LolDoubleGcm, LolMiniGcm, open_all, seal_all};
use aead::{Key, Nonce, Tag};
use quintet_simd::UsesBackend;
use std::hint::black_box;

struct Slot<A: Aead> {
    cipher: A,
    counter: u64,
    bytes: &'static mut [u8],
    /// A keystream undoes itself, so opening alternates between two texts. These are their tags.
    tags: [Tag<A>; 2],
}

impl<A: Aead + BatchAead> Slot<A> {
    #[inline(always)]
    fn nonce(&self) -> Nonce<A> {
        let mut nonce = Nonce::<A>::default();
        nonce[..8].copy_from_slice(&self.counter.to_le_bytes());
        nonce
    }

    #[inline(always)]
    fn datagram(&mut self) -> ((), Datagram<'_, '_, A>) {
        ((), Datagram::new(&self.cipher, self.nonce(), self.bytes, HEADER))
    }

    /// Puts in the tag of the text that is there.
    #[inline(always)]
    fn arrive(&mut self, turn: usize) -> &mut Self {
        let start = self.bytes.len() - size_of::<Tag<A>>();
        self.bytes[start..].copy_from_slice(&self.tags[turn % 2]);
        self
    }

    #[inline(always)]
    fn seal(&mut self) -> Tag<A> {
        let (nonce, end) = (self.nonce(), self.bytes.len() - size_of::<Tag<A>>());
        let (body, room) = self.bytes.split_at_mut(end);
        let (header, text) = body.split_at_mut(HEADER);
        let tag = self.cipher.encrypt_inout_detached(&nonce, header, text.into()).expect("short");
        room.copy_from_slice(&tag);
        tag
    }

    #[inline(always)]
    fn open(&mut self) -> &[u8] {
        let (nonce, end) = (self.nonce(), self.bytes.len() - size_of::<Tag<A>>());
        let (body, tag) = self.bytes.split_at_mut(end);
        let ((header, text), tag) = (body.split_at_mut(HEADER), (&*tag).try_into().expect("a tag"));
        self.cipher.decrypt_inout_detached(&nonce, header, text.into(), tag).expect("authentic");
        text
    }
}

/// Repeats `call` on the packets of `batch`, `size` at a time, and tells it the turn. Each text
/// starts on a cache line, as in the other tables.
fn in_groups<A: Aead + BatchAead + UsesBackend>(
    batch: &Batch,
    size: usize,
    call: impl Fn(&mut [Slot<A>], usize) + 'static,
) -> Work {
    let slot = |&length: &usize| {
        let storage = vec![1; length + 192].leak();
        let start = storage.as_ptr().align_offset(64) + 64 - HEADER;
        let mut slot = Slot {
            cipher: A::new(&Key::<A>::from_fn(|_| fastrand::u8(..))).on_backend(batch.backend),
            counter: fastrand::u64(..),
            bytes: &mut storage[start..][..HEADER + length + size_of::<Tag<A>>()],
            tags: Default::default(),
        };
        slot.tags = [slot.seal(), slot.seal()];
        slot
    };
    let (mut slots, mut turn) = (Vec::from_iter(batch.lengths.iter().map(slot)), 0);
    batch.work(move || {
        turn += 1;
        black_box(&mut slots).chunks_mut(size).for_each(|slots| call(slots, turn));
    })
}

fn seal_each<A: Aead + BatchAead + UsesBackend>(batch: &Batch, size: usize) -> Work {
    in_groups::<A>(batch, size, |slots, _| {
        for slot in slots {
            slot.seal();
            black_box(&*slot.bytes);
        }
    })
}

pub fn seal_batches<A: Aead + BatchAead + UsesBackend>(batch: &Batch, size: usize) -> Work {
    in_groups::<A>(batch, size, |slots, _| {
        seal_all(slots.iter_mut().map(Slot::datagram), |result| {
            _ = black_box(&*result.expect("room").1)
        });
    })
}

fn open_each<A: Aead + BatchAead + UsesBackend>(batch: &Batch, size: usize) -> Work {
    in_groups::<A>(batch, size, |slots, turn| {
        slots.iter_mut().for_each(|slot| _ = black_box(slot.arrive(turn).open()));
    })
}

fn open_batches<A: Aead + BatchAead + UsesBackend>(batch: &Batch, size: usize) -> Work {
    in_groups::<A>(batch, size, |slots, turn| {
        for result in open_all(slots.iter_mut().map(|slot| slot.arrive(turn).datagram())) {
            black_box(result.expect("authentic").1.plaintext());
        }
    })
}

/// Each divides the 60 packets evenly.
const SIZES: [usize; 6] = [1, 2, 4, 5, 10, 60];

type InGroups = fn(&Batch, usize) -> Work;

/// A name, the call, and the loop that it replaces.
type Row = (String, InGroups, InGroups);

fn rows<A: Aead + BatchAead + UsesBackend>(name: &str) -> [Row; 2] {
    [
        (format!("`{name}`, `seal_all`"), seal_batches::<A>, seal_each::<A>),
        (format!("`{name}`, `open_all`"), open_batches::<A>, open_each::<A>),
    ]
}

/// The manual shows only `LolMiniGcm` on IMIX.
pub fn table(bench: &Bench) {
    let rows = [rows::<LolMiniGcm>("LolMiniGcm"), rows::<LolDoubleGcm>("LolDoubleGcm")].concat();
    let print = |section, rows: &[Row], batches: &[(String, Batch)]| {
        let sizes = SIZES.map(|size| size.to_string());
        table::begin(
            section,
            ["Speed against a loop, in batches of".into()].into_iter().chain(sizes),
        );
        for ((name, call, each), (traffic, batch)) in
            rows.iter().flat_map(|row| batches.iter().map(move |batch| (row, batch)))
        {
            let name = format!("{name}, {traffic}");
            if bench.wants(&name) {
                let speeds =
                    bench.race_groups(SIZES.map(|size| [call(batch, size), each(batch, size)]));
                table::row(&name, speeds.iter().map(|pair| times(pair[0].over(pair[1]))));
            }
        }
    };
    let imix = [("IMIX".into(), Batch::imix())];
    print("datagrams", &rows[..2], &imix);
    print("unpublished", &rows[2..], &imix);
    print(
        "unpublished",
        &rows,
        &[64, 576, 1500].map(|length| (size(length), Batch::packets_of(length))),
    );
}
