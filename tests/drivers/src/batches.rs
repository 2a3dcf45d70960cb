//! The batch calls.

use crate::aeads::keyed;
use crate::run::{Run, Shape};
use aead::array::{Array, ArraySize};
use aead::{Nonce, Tag};
use core::array::from_fn;
use quintet_registry::types::{BatchAead, BatchDigest, BatchMac, Job, Packet};
use quintet_registry::types::{BatchError, Datagram, open_all, seal_all};
use quintet_registry::{Aead, StreamBatch};
use quintet_simd::{MICROCONTROLLER, truncate};

/// Enough messages to refill the widest lanes.
pub const MOST_MESSAGES: usize = if MICROCONTROLLER { 3 } else { 56 };

type Each<T> = [T; MOST_MESSAGES];

/// Secret messages. A mixed batch starts with mostly equal ones, and goes on with every remainder.
pub fn messages<'a>(run: &mut Run<'a>) -> Each<&'a mut [u8]> {
    let Shape { length, count, mixed, .. } = run.shape;
    from_fn(|i| {
        run.secret(match (i, i % 8) {
            _ if i >= count => 0,
            _ if !mixed => length,
            (24.., _) => length.min(9 * (i - 24)),
            (_, 4) => length / 2,
            (_, 7) => length / 7,
            _ => length,
        })
    })
}

pub fn outputs<N: ArraySize>() -> Each<Array<u8, N>> {
    from_fn(|_| Array::default())
}

pub fn aead_batch<A: Aead + BatchAead>(run: &mut Run<'_>) {
    let (ciphers, count) = ([keyed::<A>(run), keyed(run)], run.shape.count);
    // Otherwise an accepted empty packet would have the tag of a rejected one.
    let nonces: Each<_> = from_fn(|i| Array::from_fn(|_| i as u8));
    let (associated_data, plaintexts) = (run.header(), messages(run));
    let packets: &mut Each<_> = &mut from_fn(|i| {
        let (cipher, buffer) = (&ciphers[i % 2], run.copy(plaintexts[i]));
        Packet { cipher, nonce: &nonces[i], associated_data, buffer }
    });
    let (packets, tags) = (&mut packets[..count], &mut outputs()[..count]);
    let (received, authentic) = (&mut outputs()[..count], &mut [false; MOST_MESSAGES][..count]);

    run.job("encrypt_batch", || A::encrypt_batch(packets, tags)).expect("equal lengths");
    tags.iter().for_each(|tag| run.returned(tag));
    let ciphertexts: Each<_> = from_fn(|i| run.copy(packets.get(i).map_or(&[], |one| one.buffer)));
    for (name, step) in [("decrypt_batch, all forged", 1), ("decrypt_batch, mixed", 3)] {
        for (i, tag) in tags.iter().enumerate() {
            received[i] = if i % step == 0 { run.forged(tag) } else { tag.clone() };
        }
        let verdict = run.call(name, || A::decrypt_batch(packets, received, authentic));
        assert!(verdict == Err(BatchError::Rejected));
        for i in (0..count).step_by(step) {
            assert!(!authentic[i]);
            run.withheld(&[plaintexts[i], &tags[i]]);
        }
    }
    let decrypt = || {
        for (packet, ciphertext) in packets.iter_mut().zip(&ciphertexts) {
            packet.buffer.copy_from_slice(ciphertext);
        }
        A::decrypt_batch(packets, tags, authentic)
    };
    run.job("decrypt_batch", decrypt).expect("authentic");
    datagrams(run, &ciphers, &nonces, associated_data, &plaintexts[..count]);
}

fn datagrams<A: BatchAead>(
    run: &mut Run<'_>,
    ciphers: &[A; 2],
    nonces: &Each<Nonce<A>>,
    header: &[u8],
    plaintexts: &[&mut [u8]],
) {
    let (count, tag_len) = (plaintexts.len(), size_of::<Tag<A>>());
    let length =
        |i| plaintexts.get(i).map_or(0, |text: &&mut _| header.len() + <[u8]>::len(text) + tag_len);
    let wire: &mut Each<_> = &mut from_fn(|i| run.buffer(length(i)));
    for (bytes, text) in wire.iter_mut().zip(plaintexts) {
        bytes[..header.len()].copy_from_slice(header);
        bytes[header.len()..][..text.len()].copy_from_slice(text);
    }
    fn batch<'a, A: BatchAead>(
        (ciphers, nonces, header_len): (&'a [A; 2], &'a Each<Nonce<A>>, usize),
        wire: &'a mut [&mut [u8]],
    ) -> impl Iterator<Item = (usize, Datagram<'a, 'a, A>)> {
        wire.iter_mut().zip(nonces).enumerate().map(move |(i, (bytes, nonce))| {
            (i, Datagram::new(&ciphers[i % 2], truncate(nonce), bytes, header_len))
        })
    }
    let (wire, keying) = (&mut wire[..count], (ciphers, nonces, header.len()));

    let seal = || {
        let mut sealed = 0;
        seal_all(batch(keying, wire), |result| sealed += usize::from(result.is_ok()));
        sealed
    };
    assert_eq!(run.job("seal_all", seal), count);
    let tag_of = |bytes: &[u8]| quintet_registry::sized(&bytes[bytes.len() - tag_len..]);
    let tags: Each<Tag<A>> = from_fn(|i| wire.get(i).map_or(Array::default(), |one| tag_of(one)));
    tags.iter().for_each(|tag| run.returned(tag));

    let sealed: Each<_> = from_fn(|i| run.copy(wire.get(i).map_or(&[], |one| one)));
    for i in (0..count).step_by(3) {
        run.watcher.forge(&mut wire[i][length(i) - tag_len..]);
    }
    let accepted = |wire: &mut [&mut [u8]]| open_all(batch(keying, wire)).flatten().count();
    assert_eq!(run.call("open_all, mixed", || accepted(wire)), count - count.div_ceil(3));
    for (i, (plaintext, tag)) in plaintexts.iter().zip(&tags).enumerate() {
        if i % 3 == 0 { run.withheld(&[plaintext, tag]) } else { run.returned(tag) }
    }
    let open = || {
        wire.iter_mut().zip(&sealed).for_each(|(bytes, sealed)| bytes.copy_from_slice(sealed));
        accepted(wire)
    };
    assert_eq!(run.job("open_all", open), count);
    tags.iter().for_each(|tag| run.returned(tag));
}

pub fn stream_batch<C: StreamBatch>(run: &mut Run<'_>) {
    let (key, iv, backend) = (&run.key(), &Array::default(), run.backend);
    run.place(C::new(key, iv));
    let jobs = &mut messages(run).map(|buffer| Job { key, iv, buffer })[..run.shape.count];
    run.job("apply_keystream_batch", || C::batch_on(backend, jobs));
}

pub fn digest_batch<H: BatchDigest>(run: &mut Run<'_>) {
    let (backend, count) = (run.backend, run.shape.count);
    let (messages, digests) = (&messages(run).map(|one| &*one)[..count], &mut outputs()[..count]);
    run.job("digest_batch", || H::digest_batch_on(backend, messages, digests))
        .expect("equal lengths");
}

pub fn mac_batch<M: BatchMac>(run: &mut Run<'_>) {
    let (keys, backend, count) = ([run.key(), run.key()], run.backend, run.shape.count);
    let keys: Each<_> = from_fn(|i| &keys[i % 2]);
    let (keys, messages) = (&keys[..count], &messages(run).map(|one| &*one)[..count]);
    let (tags, authentic) = (&mut outputs(), &mut [false; MOST_MESSAGES][..count]);
    run.job("tag_batch", || M::tag_batch_on(backend, keys, messages, &mut tags[..count]))
        .expect("equal lengths");
    let forged = &tags.each_ref().map(|tag| run.forged(tag));
    let mut verify = |tags: &Each<_>| {
        _ = M::verify_batch_on(backend, keys, messages, &tags[..count], authentic);
        authentic.iter().filter(|&&one| one).count()
    };
    assert_eq!(run.call("verify_batch", || verify(tags)), count);
    assert_eq!(run.call("verify_batch, all forged", || verify(forged)), 0);
    tags.iter().for_each(|tag| run.withheld(&[tag]));

    // Those of one key, or else an accepted empty message would have the tag of a rejected one.
    let is_forged = |i: usize| i.is_multiple_of(2);
    let item = |i| (i, keys[i], messages[i], if is_forged(i) { &forged[i][..] } else { &tags[i] });
    let verify = || {
        let mut verdicts = M::verify_all_on(backend, (0..count).map(item));
        (0..count).all(|i| verdicts.next().is_some_and(|one| one.is_err() == is_forged(i)))
    };
    assert!(run.call("verify_all", verify));
    for (i, tag) in tags.iter().enumerate() {
        if is_forged(i) { run.withheld(&[tag]) } else { run.returned(tag) }
    }
}
