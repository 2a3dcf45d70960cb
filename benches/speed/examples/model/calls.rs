//! What the timed benchmark lacks: single calls on a chosen backend, and decryption in place, which
//! can run only once.

use crate::batches::Batch;
use crate::race::Work;
use crate::single::{Aead, opaque};
use crate::traffic::seal;
use crate::types::Koala128;
use aead::KeyInit;
use cipher::{KeyIvInit, StreamCipher};
use digest::{Digest, Mac};
use quintet_simd::UsesBackend;
use std::hint::black_box;

pub fn decrypt_each<A: Aead + UsesBackend>(batch: &Batch) -> Work {
    let mut packets = batch.packets::<A>();
    let tags: Vec<_> = packets.iter_mut().map(seal).collect();
    batch.work(move || {
        for (packet, tag) in black_box(&mut packets).iter_mut().zip(&tags) {
            let (header, buffer) = (packet.associated_data, (&mut *packet.buffer).into());
            let verdict = packet.cipher.decrypt_inout_detached(packet.nonce, header, buffer, tag);
            verdict.expect("authentic");
        }
    })
}

macro_rules! decrypt_like_ring {
    ($library:ident) => {
        |batch| {
            use $library::aead::{AES_256_GCM, Aad, LessSafeKey, Nonce, UnboundKey};
            let nonce = || Nonce::assume_unique_for_key(opaque());
            let header = vec![2; batch.associated_data];
            let sealed = |&length: &usize| {
                let key = UnboundKey::new(&AES_256_GCM, &[1; 32]).expect("32 bytes");
                let (key, mut packet) = (LessSafeKey::new(key), vec![1; length]);
                (key.seal_in_place_append_tag(nonce(), Aad::from(&header), &mut packet))
                    .expect("within the limit");
                (key, packet)
            };
            let mut packets: Vec<_> = batch.lengths.iter().map(sealed).collect();
            batch.work(move || {
                for (key, packet) in black_box(&mut packets) {
                    key.open_in_place(nonce(), Aad::from(&header), packet).expect("authentic");
                }
            })
        }
    };
}

pub const RING_DECRYPT: fn(&Batch) -> Work = decrypt_like_ring!(ring);
pub const AWS_LC_DECRYPT: fn(&Batch) -> Work = decrypt_like_ring!(aws_lc_rs);

pub fn chacha20_each(batch: &Batch) -> Work {
    batch.each(opaque, |(key, nonce), _, buffer| {
        chacha20::ChaCha20::new(key, nonce).apply_keystream(buffer)
    })
}

pub fn stream_each<C: KeyIvInit + StreamCipher + UsesBackend + 'static>(batch: &Batch) -> Work {
    let backend = batch.backend;
    batch.each(opaque, move |(key, iv), _, buffer| {
        C::new(key, iv).on_backend(backend).apply_keystream(buffer)
    })
}

pub fn hash_each<H: Digest + UsesBackend>(batch: &Batch) -> Work {
    let backend = batch.backend;
    batch.each(opaque, move |(), _, message| {
        black_box(H::new().on_backend(backend).chain_update(message).finalize());
    })
}

pub fn tag_each<M: KeyInit + Mac + UsesBackend + 'static>(batch: &Batch) -> Work {
    let backend = batch.backend;
    batch.each(opaque, move |key, _, message| {
        black_box(M::new(key).on_backend(backend).chain_update(message).finalize());
    })
}

/// Koala's output for one last block in place of each message.
pub fn last_blocks(batch: &Batch) -> Work {
    let prf = Koala128::new(&opaque()).on_backend(batch.backend);
    let (blocks, mut outputs) =
        (vec![[1; 8]; batch.lengths.len()], vec![[0; 33]; batch.lengths.len()]);
    batch.work(move || prf.output_batch(&blocks, black_box(&mut outputs)).expect("equal lengths"))
}
