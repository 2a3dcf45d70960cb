//! What the other ways to call a LOL AEAD cost, against encryption in one call.

use crate::batches::{Batch, Call};
use crate::race::{Bench, Speed, Work};
use crate::single::Aead;
use crate::table::{self, times};
use crate::traffic::seal;
use crate::{KIB, types::*};
use aead::Tag;
use quintet_simd::UsesBackend;
use std::hint::black_box;

fn open<A: Aead>(packet: &mut Packet<'_, A>, tag: &Tag<A>) -> aead::Result<()> {
    let Packet { cipher, nonce, associated_data, buffer } = packet;
    cipher.decrypt_inout_detached(nonce, associated_data, (*buffer).into(), tag)
}

/// Repeats `decrypt` in place. A keystream undoes itself, so the buffers alternate between two
/// texts, and each text has its tags.
fn decrypting<A: Aead + UsesBackend>(
    batch: &Batch,
    mut decrypt: impl FnMut(&mut [Packet<'static, A>], &[Tag<A>]) + 'static,
) -> Work {
    let mut packets = batch.packets::<A>();
    let mut tags = [(); 2].map(|()| packets.iter_mut().map(seal).collect::<Vec<_>>());
    batch.work(move || {
        tags.swap(0, 1);
        decrypt(black_box(&mut packets), &tags[0]);
    })
}

fn accept_each<A: Aead + UsesBackend>(batch: &Batch) -> Work {
    decrypting::<A>(batch, |packets, tags| {
        packets.iter_mut().zip(tags).for_each(|(packet, tag)| open(packet, tag).expect("authentic"))
    })
}

fn reject_each<A: Aead + UsesBackend>(batch: &Batch) -> Work {
    let (mut packets, forged) = (batch.packets::<A>(), Tag::<A>::default());
    batch.work(move || {
        black_box(&mut packets)
            .iter_mut()
            .for_each(|packet| assert!(open(packet, &forged).is_err()))
    })
}

pub fn accept_batch<A: Aead + UsesBackend + BatchAead>(batch: &Batch) -> Work {
    let mut authentic = vec![false; batch.lengths.len()];
    decrypting::<A>(batch, move |packets, tags| {
        A::decrypt_batch(packets, tags, &mut authentic).expect("authentic");
    })
}

fn incrementally<A: Aead + UsesBackend + Incremental>(batch: &Batch) -> Work {
    let mut packets = batch.packets::<A>();
    batch.work(move || {
        for packet in black_box(&mut packets) {
            let mut header = packet.cipher.start_encryption(packet.nonce);
            header.associate(packet.associated_data).expect("within the limit");
            let mut message = header.start_message();
            for piece in black_box([0..54, 54..777, 777..1500]) {
                message.encrypt(&mut packet.buffer[piece]).expect("within the limit");
            }
            black_box(message.finish());
        }
    })
}

fn accept_vectored<A: Aead + UsesBackend + VectoredAead>(batch: &Batch) -> Work {
    decrypting::<A>(batch, |packets, tags| {
        for (Packet { cipher, nonce, associated_data, buffer }, tag) in packets.iter_mut().zip(tags)
        {
            let (first, rest) = buffer.split_at_mut(black_box(54));
            let (second, third) = rest.split_at_mut(black_box(723));
            let slices = &mut [first, second, third];
            cipher.decrypt_vectored(nonce, &[associated_data], slices, tag).expect("authentic");
        }
    })
}

pub fn table(bench: &Bench) {
    // For each algorithm, a call and the one that it is compared with.
    let decrypt = featured!(aead, A => [accept_each::<A> as Call, Batch::encrypt_each::<A>]);
    let batch = featured!(aead_batch, A => [accept_batch::<A> as Call, Batch::encrypt_batch::<A>]);
    let reject = featured!(aead, A => [reject_each::<A> as Call, accept_each::<A>]);
    let incremental =
        featured!(incremental, A => [incrementally::<A> as Call, Batch::encrypt_each::<A>]);
    let vectored = featured!(vectored, A => [accept_vectored::<A> as Call, accept_each::<A>]);
    let columns = [
        ("Decrypt, 64 B", Batch::packets_of(64), &decrypt),
        ("Decrypt, IMIX", Batch::imix(), &decrypt),
        ("Decrypt, IMIX batch", Batch::imix(), &batch),
        ("Decrypt, 16 KiB", Batch::packets_of(16 * KIB), &decrypt),
        ("Reject, 64 B", Batch::packets_of(64), &reject),
        ("Reject, 1,500 B", Batch::packets_of(1500), &reject),
        ("Incremental, 1,500 B", Batch::packets_of(1500), &incremental),
        ("Vectored decrypt, 1,500 B", Batch::packets_of(1500), &vectored),
    ];
    table::begin("calls", ["Relative cost"].into_iter().chain(columns.iter().map(|c| c.0)));
    for (name, _) in decrypt.iter().filter(|(name, _)| name.contains("Lol") && bench.wants(name)) {
        let pairs = bench.race_groups(columns.iter().map(|(_, batch, calls)| {
            let calls = calls.iter().filter(|(other, _)| other == name).flat_map(|(_, pair)| pair);
            calls.map(|call| call(batch)).collect::<Vec<Work>>()
        }));
        let cost = |pair: &Vec<Speed>| match pair[..] {
            [call, against] => times(against.over(call)),
            _ => String::new(),
        };
        table::row(name, pairs.iter().map(cost));
    }
}
