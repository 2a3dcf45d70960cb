//! Bursts as a gateway has them: header, text and tag in one buffer, and a counter for a nonce.

use crate::batches::{Batch, Call};
use crate::burst::HEADER;
use crate::calls::accept_batch;
use crate::race::{Bench, Work};
use crate::single::Aead;
use crate::table::{self, times};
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
fn in_bursts<A: Aead + BatchAead + UsesBackend>(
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
        black_box(&mut slots).chunks_mut(size).for_each(|burst| call(burst, turn));
    })
}

fn seal_each<A: Aead + BatchAead + UsesBackend>(batch: &Batch, size: usize) -> Work {
    in_bursts::<A>(batch, size, |burst, _| {
        for slot in burst {
            slot.seal();
            black_box(&*slot.bytes);
        }
    })
}

pub fn seal_burst<A: Aead + BatchAead + UsesBackend>(batch: &Batch, size: usize) -> Work {
    in_bursts::<A>(batch, size, |burst, _| {
        seal_all(burst.iter_mut().map(Slot::datagram), |result| {
            _ = black_box(&*result.expect("room").1)
        });
    })
}

fn open_each<A: Aead + BatchAead + UsesBackend>(batch: &Batch, size: usize) -> Work {
    in_bursts::<A>(batch, size, |burst, turn| {
        burst.iter_mut().for_each(|slot| _ = black_box(slot.arrive(turn).open()));
    })
}

fn open_burst<A: Aead + BatchAead + UsesBackend>(batch: &Batch, size: usize) -> Work {
    in_bursts::<A>(batch, size, |burst, turn| {
        for result in open_all(burst.iter_mut().map(|slot| slot.arrive(turn).datagram())) {
            black_box(result.expect("authentic").1.plaintext());
        }
    })
}

/// Each divides the 60 packets evenly.
const SIZES: [usize; 9] = [1, 2, 3, 4, 5, 6, 10, 20, 60];

type InBursts = fn(&Batch, usize) -> Work;

/// A name, the call, the loop that it replaces, and the batch call that it is built on.
type Row = (String, InBursts, InBursts, Call);

fn rows<A: Aead + BatchAead + UsesBackend>(name: &str) -> [Row; 2] {
    [
        (
            format!("`{name}`, `seal_all`"),
            seal_burst::<A>,
            seal_each::<A>,
            Batch::encrypt_batch::<A>,
        ),
        (format!("`{name}`, `open_all`"), open_burst::<A>, open_each::<A>, accept_batch::<A>),
    ]
}

pub fn table(bench: &Bench) {
    let sizes = SIZES.map(|size| size.to_string());
    let headings = sizes.iter().map(String::as_str).chain(["60, against slices"]);
    table::begin("bursts", ["Speed against a loop, in bursts of"].into_iter().chain(headings));
    let rows = [rows::<LolMiniGcm>("LolMiniGcm"), rows::<LolDoubleGcm>("LolDoubleGcm")];
    for (name, call, each, slices) in rows.concat() {
        for (traffic, batch) in [("64 B", Batch::burst(64)), ("IMIX", Batch::imix())] {
            let name = format!("{name}, {traffic}");
            if bench.wants(&name) {
                let pairs = SIZES.map(|size| [call(&batch, size), each(&batch, size)]);
                let last = [call(&batch, batch.lengths.len()), slices(&batch)];
                let speeds = bench.race_groups(pairs.into_iter().chain([last]));
                table::row(&name, speeds.iter().map(|pair| times(pair[0].over(pair[1]))));
            }
        }
    }
}
