//! Long messages and the other designs, beside their peers.

use crate::batches::{Batch, last_blocks};
use crate::peers::*;
use crate::race::{Bench, Work};
use crate::single::{encrypt, hash, mac, rng, stream};
use crate::table::{self, figure, size, times};
use crate::{KIB, types::*};
use std::convert::identity as id;

/// Our work, the message length and the peer.
type Pairing = (&'static str, fn(usize) -> Work, usize, Peer);

#[rustfmt::skip]
const PAIRINGS: &[Pairing] = &[
    ("`LolRng`", rng::<LolRng>, 16 * KIB, CHACHA20_RNG),
    ("`GimliCipher`", |n| encrypt::<GimliCipher>(n, id), 16 * KIB, GIMLI_CIPHER),
    ("`GimliHash`", |n| hash::<GimliHash>(n, id), 16 * KIB, GIMLI_HASH),
    ("`GimliHash`", |n| hash::<GimliHash>(n, id), 16 * KIB, SHA_256),
    ("`GimliHash`", |n| hash::<GimliHash>(n, id), 16 * KIB, BLAKE3),
    ("`GimliHash`, batch of 64", |n| Batch::equal(64, n).digest_batch::<GimliHash>(), KIB, GIMLI_HASH),
    ("`AceAe128`", |n| encrypt::<AceAe128>(n, id), 16 * KIB, ASCON_AEAD),
    ("`AceAe128`, batch of 256", |_| Batch::ace_paper().encrypt_batch::<AceAe128>(), 128, ASCON_AEAD),
    ("`AceHash256`, batch of 64", |n| Batch::equal(64, n).digest_batch::<AceHash256>(), KIB, ASCON_HASH),
    ("`Chaskey8`", |n| mac::<Chaskey8>(n, id), 16 * KIB, CMAC),
    ("`Chaskey8`, batch of 64", |n| Batch::equal(64, n).tag_batch::<Chaskey8>(), 64, SIPHASH),
    ("`Chaskey8`, batch of 64", |n| Batch::equal(64, n).tag_batch::<Chaskey8>(), KIB, ("Its own loop", |n| Batch::equal(64, n).tag_each::<Chaskey8>())),
    ("`Koala128Stream`", |n| stream::<Koala128Stream>(n, id), 1500, CHACHA20),
    ("`Koala128Stream`", |n| stream::<Koala128Stream>(n, id), 64 * KIB, CHACHA20),
    ("`Koala128Mac`", |n| mac::<Koala128Mac>(n, id), KIB, CMAC),
    ("`Koala128Mac`, batch of 64", |n| Batch::equal(64, n).tag_batch::<Koala128Mac>(), 64, ("Its own loop", |n| Batch::equal(64, n).tag_each::<Koala128Mac>())),
    ("`Koala128`, batch of last blocks", |n| last_blocks(n, true), 8 * KIB, ("Its own loop", |n| last_blocks(n, false))),
];

pub fn peers(bench: &Bench) {
    table::begin("peers", ["Work", "Message", "c/B", "Peer", "Speed ratio"]);
    let rows: Vec<&Pairing> = PAIRINGS.iter().filter(|row| bench.wants(row.0)).collect();
    let pairs = rows.iter().map(|&&(_, work, length, (_, peer))| [work(length), peer(length)]);
    for (&&(name, _, length, (peer, _)), speeds) in rows.iter().zip(bench.race_groups(pairs)) {
        let (ours, ratio) = (figure(speeds[0].cycles_per_byte), times(speeds[0].over(speeds[1])));
        table::row(name, [size(length), ours, peer.into(), ratio]);
    }
}

pub fn others(bench: &Bench) {
    table::begin("unpublished", ["AEAD, 16 KiB", "c/B", "GB/s", "`LolDoubleGcm` against it"]);
    let mut peers = vec![RUSTCRYPTO_GCM, CHACHA20_POLY1305, RUSTCRYPTO_CHACHA];
    peers.retain(|(name, _)| bench.wants(name));
    let theirs = peers.iter().map(|(_, peer)| peer(16 * KIB));
    let speeds = bench.race(theirs.chain([encrypt::<LolDoubleGcm>(16 * KIB, id)]));
    for ((name, _), &theirs) in peers.iter().zip(&speeds) {
        let ratio = times(speeds[peers.len()].over(theirs));
        table::row(
            name,
            [figure(theirs.cycles_per_byte), figure(theirs.gigabytes_per_second), ratio],
        );
    }
}
