//! The packets of a `Batch` through an AEAD or a stream cipher, each under its own key and nonce.

use crate::batches::{Batch, leak};
use crate::race::Work;
use crate::single::Aead;
use crate::types::{BatchAead, Job, Packet};
use aead::{Key, Nonce, Tag};
use cipher::Iv;
use quintet_registry::{Stream, StreamBatch};
use quintet_simd::UsesBackend;
use std::hint::black_box;

/// The bytes of a packet's associated data.
pub const HEADER: usize = 13;
const PACKETS: usize = 60;

pub fn seal<A: Aead>(packet: &mut Packet<'_, A>) -> Tag<A> {
    let Packet { cipher, nonce, associated_data, buffer } = packet;
    (cipher.encrypt_inout_detached(nonce, associated_data, (*buffer).into()))
        .expect("within the limit")
}

impl Batch {
    /// Packets of one length, with headers. Long ones are fewer, to stay in the cache.
    pub fn packets_of(length: usize) -> Self {
        let count = if length > 1500 { 4 } else { PACKETS };
        Self { associated_data: HEADER, ..Self::equal(count, length) }
    }

    /// Seven packets of 40 bytes to four of 576 and one of 1,500, shuffled.
    pub fn imix() -> Self {
        let mut lengths = [&[40; 7][..], &[576; 4], &[1500]].concat().repeat(PACKETS / 12);
        fastrand::Rng::with_seed(1).shuffle(&mut lengths);
        Self { lengths, ..Self::packets_of(0) }
    }

    /// Each starts on a cache line, as in a network card's ring.
    pub fn buffers(&self) -> impl Iterator<Item = &'static mut [u8]> {
        self.lengths.iter().map(|&length| {
            let storage = vec![1; length + 64].leak();
            let start = storage.as_ptr().align_offset(64);
            &mut storage[start..][..length]
        })
    }

    pub fn packets<A: Aead + UsesBackend>(&self) -> Vec<Packet<'static, A>> {
        let cipher = |_| A::new(&Key::<A>::from_fn(|_| fastrand::u8(..))).on_backend(self.backend);
        let ciphers = leak(self.lengths.iter().map(cipher));
        let nonces = leak(self.lengths.iter().map(|_| Nonce::<A>::from_fn(|_| fastrand::u8(..))));
        let associated_data = &*vec![2; self.associated_data].leak();
        (ciphers.iter().zip(&*nonces).zip(self.buffers()))
            .map(|((cipher, nonce), buffer)| Packet { cipher, nonce, associated_data, buffer })
            .collect()
    }

    /// Makes a `key` for each packet, and then repeats `call` on each key, header and buffer.
    #[cfg(feature = "peers")]
    pub fn each<K: 'static>(
        &self,
        key: impl Fn() -> K,
        call: impl Fn(&K, &[u8], &mut [u8]) + 'static,
    ) -> Work {
        let header = vec![2; self.associated_data];
        let mut packets: Vec<_> = self.buffers().map(|buffer| (key(), buffer)).collect();
        self.work(move || {
            black_box(&mut packets).iter_mut().for_each(|(key, buffer)| call(key, &header, buffer))
        })
    }

    fn jobs<C: Stream>(&self) -> Vec<Job<'static, C>> {
        let keys = leak(self.lengths.iter().map(|_| Key::<C>::from_fn(|_| fastrand::u8(..))));
        let ivs = leak(self.lengths.iter().map(|_| Iv::<C>::from_fn(|_| fastrand::u8(..))));
        let jobs = keys.iter().zip(&*ivs).zip(self.buffers());
        jobs.map(|((key, iv), buffer)| Job { key, iv, buffer }).collect()
    }

    pub fn stream_each<C: Stream + 'static>(&self) -> Work {
        let mut jobs = self.jobs::<C>();
        self.work(move || {
            for job in black_box(&mut jobs) {
                C::new(job.key, job.iv).apply_keystream(job.buffer);
            }
        })
    }

    pub fn stream_batch<C: StreamBatch + 'static>(&self) -> Work {
        let mut jobs = self.jobs::<C>();
        self.work(move || C::batch(black_box(&mut jobs)))
    }

    pub fn encrypt_each<A: Aead + UsesBackend>(&self) -> Work {
        let mut packets = self.packets::<A>();
        self.work(move || {
            black_box(&mut packets).iter_mut().for_each(|packet| drop(black_box(seal(packet))))
        })
    }

    pub fn encrypt_batch<A: Aead + UsesBackend + BatchAead>(&self) -> Work {
        let mut packets = self.packets::<A>();
        let mut tags = vec![Tag::<A>::default(); packets.len()];
        self.work(move || {
            A::encrypt_batch(&mut packets, black_box(&mut tags)).expect("equal lengths")
        })
    }
}
