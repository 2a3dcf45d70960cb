//! The calls that `cargo xtask model` traces on aarch64.
//!
//! Without an argument, it lists its cases. Given the number of one, it runs that between two calls
//! of `mark`, and prints the address of `mark`.

#[path = "../../src"]
#[allow(dead_code, reason = "shared with the timed benchmark")]
mod shared {
    pub mod batches;
    pub mod peers;
    pub mod race;
    pub mod single;
    pub mod table;
    pub mod traffic;
}
mod calls;

use batches::{Batch, Call};
use calls::*;
use peers::{AEGIS, AES_GCM};
use quintet_registry::types::{self, *};
use quintet_simd::Backend;
use shared::{batches, peers, race, single, table, traffic};
use std::hint::black_box;

/// The number of messages, and their length. There are enough to hide the start and the end of the
/// trace, and few enough to schedule in seconds.
type Shapes = &'static [(usize, usize)];

const PACKETS: Shapes = &[(60, 64), (20, 576), (12, 1500), (2, 16 * 1024)];
const SINGLES: Shapes = &[(4, 16), (1, 1024)];
const BATCHES: Shapes = &[(3, 64), (16, 64)];
const LONG_BATCHES: Shapes = &[(5, 1024), (64, 64), (16, 160), (32, 1024)];

const SEAL: &str = "AES-256-GCM, encrypt";
const OPEN: &str = "AES-256-GCM, decrypt";

/// A row of the manual, and the row that it is compared with.
type Row = (&'static str, &'static str);

const LOL_SEAL: Row = ("LOL-GCM, encrypt", SEAL);
const LOL_OPEN: Row = ("LOL-GCM, decrypt", OPEN);
const UNPUBLISHED: Row = ("", "");

#[rustfmt::skip]
const ON_PACKETS: &[(&str, Call, Row)] = &[
    ("LolMiniGcm encrypt", Batch::encrypt_each::<LolMiniGcm>, LOL_SEAL),
    ("LolDoubleGcm encrypt", Batch::encrypt_each::<LolDoubleGcm>, LOL_SEAL),
    ("LolMiniGcm decrypt", decrypt_each::<LolMiniGcm>, LOL_OPEN),
    ("LolDoubleGcm decrypt", decrypt_each::<LolDoubleGcm>, LOL_OPEN),
    ("LolMiniGcm batch", Batch::encrypt_batch::<LolMiniGcm>, ("`LolMiniGcm`, batch", SEAL)),
    ("ring AES-256-GCM encrypt", AES_GCM[0].packets, (SEAL, "")),
    ("aws-lc-rs AES-256-GCM encrypt", AES_GCM[1].packets, (SEAL, "")),
    ("ring AES-256-GCM decrypt", RING_DECRYPT, (OPEN, "")),
    ("aws-lc-rs AES-256-GCM decrypt", AWS_LC_DECRYPT, (OPEN, "")),
    ("aegis AEGIS-256 encrypt", AEGIS[0].packets, ("AEGIS-256, encrypt", "")),
    ("Koala128Stream", Batch::stream_each::<Koala128Stream>, ("`Koala128Stream`", "`chacha20`")),
    ("chacha20", chacha20_each, ("`chacha20`", "")),
    ("LolDoubleGcm batch", Batch::encrypt_batch::<LolDoubleGcm>, UNPUBLISHED),
    ("LolMiniNmh encrypt", Batch::encrypt_each::<LolMiniNmh>, UNPUBLISHED),
    ("LolDoubleNmh encrypt", Batch::encrypt_each::<LolDoubleNmh>, UNPUBLISHED),
    ("LolMiniNmh batch", Batch::encrypt_batch::<LolMiniNmh>, UNPUBLISHED),
    ("LolDoubleNmh batch", Batch::encrypt_batch::<LolDoubleNmh>, UNPUBLISHED),
    ("LolMini keystream", Batch::stream_each::<LolMini>, UNPUBLISHED),
    ("LolDouble keystream", Batch::stream_each::<LolDouble>, UNPUBLISHED),
    ("LolMini keystream batch", Batch::stream_batch::<LolMini>, UNPUBLISHED),
    ("LolDouble keystream batch", Batch::stream_batch::<LolDouble>, UNPUBLISHED),
];

/// Each runs on the default backend and on the portable one.
const ON_BOTH_BACKENDS: &[(&str, Call, Shapes)] = &[
    ("GimliCipher encrypt", Batch::encrypt_each::<GimliCipher>, SINGLES),
    ("GimliCipher batch", Batch::encrypt_batch::<GimliCipher>, BATCHES),
    ("GimliHash digest", hash_each::<GimliHash>, SINGLES),
    ("GimliHash batch", Batch::digest_batch::<GimliHash>, BATCHES),
    ("AceAe128 encrypt", Batch::encrypt_each::<AceAe128>, &[(1, 64)]),
    ("AceAe128 batch", Batch::encrypt_batch::<AceAe128>, &[(5, 16), (8, 16)]),
    ("AceHash256 digest", hash_each::<AceHash256>, &[(1, 64)]),
    ("AceHash256 batch", Batch::digest_batch::<AceHash256>, &[(5, 16), (8, 16)]),
    ("Chaskey8 batch", Batch::tag_batch::<Chaskey8>, LONG_BATCHES),
    ("Koala128Mac tag", tag_each::<Koala128Mac>, SINGLES),
    ("Koala128Mac batch", Batch::tag_batch::<Koala128Mac>, BATCHES),
    ("Koala128 last blocks", last_blocks, &[(3, 8), (16, 8), (256, 8)]),
    ("Koala128Stream", stream_each::<Koala128Stream>, &[(4, 64), (2, 576), (1, 1500), (1, 16384)]),
];

struct Case {
    name: &'static str,
    row: Row,
    call: Call,
    shape: (usize, usize),
    /// Only where the backends are compared.
    backend: Option<Backend>,
}

fn cases() -> impl Iterator<Item = Case> {
    let packets = ON_PACKETS.iter().flat_map(|&(name, call, row)| {
        PACKETS.iter().map(move |&shape| Case { name, row, call, shape, backend: None })
    });
    let compared = ON_BOTH_BACKENDS.iter().flat_map(|&(name, call, shapes)| {
        shapes.iter().flat_map(move |&shape| {
            [Backend::detect().for_words(), Backend::PORTABLE].map(|backend| Case {
                name,
                row: UNPUBLISHED,
                call,
                shape,
                backend: Some(backend),
            })
        })
    });
    packets.chain(compared)
}

fn list() {
    for (i, Case { name, row: (row, peer), shape: (count, length), backend, .. }) in
        cases().enumerate()
    {
        let title = match backend {
            Some(backend) => format!("{name} on {}\t{count}×{length} B", backend.name()),
            None => format!("{name}\t{}", table::size(length)),
        };
        println!("{i}\t{title}\t{row}\t{peer}\t{count}");
    }
}

/// The constant keeps it from being merged with another function.
#[inline(never)]
fn mark() {
    black_box(u32::from_le_bytes(*b"mark"));
}

fn main() {
    let Some(index) = std::env::args().nth(1) else { return list() };
    let case = index.parse().ok().and_then(|index| cases().nth(index));
    let Case { call, shape: (count, length), backend, .. } = case.expect("the number of a case");
    let batch = match backend {
        Some(backend) => Batch::equal(count, length).on(backend),
        None => Batch { associated_data: traffic::HEADER, ..Batch::equal(count, length) },
    };
    // Each library detects the processor in its first call.
    call(&Batch { lengths: vec![1], ..batch }).run();
    let (mut work, mark) = (call(&batch), black_box(mark as fn()));
    mark();
    work.run();
    mark();
    println!("{}", mark as usize);
}
