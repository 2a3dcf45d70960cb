//! LOL on batches of packets, beside AES-GCM and AEGIS.

use crate::batches::{Batch, Call};
use crate::datagrams::seal_batches;
use crate::peers::{AEGIS, AES_GCM};
use crate::race::{Bench, Speed};
use crate::table::{self, size, whole};
use crate::{KIB, chart};
use quintet_simd::Backend;

type Contender = (String, Call);

fn contenders() -> Vec<Contender> {
    let mut contenders = featured!(stream, C => Batch::stream_each::<C> as Call);
    contenders.extend(featured!(aead, A => Batch::encrypt_each::<A> as Call));
    let mut batches = featured!(stream_batch, C => Batch::stream_batch::<C> as Call);
    batches.extend(featured!(aead_batch, A => Batch::encrypt_batch::<A> as Call));
    contenders.extend(batches.into_iter().map(|(name, call)| (name + ", batch", call)));
    let datagrams =
        featured!(aead_batch, A => (|batch| seal_batches::<A>(batch, usize::MAX)) as Call);
    let gcms = datagrams.into_iter().filter(|(name, _)| name.contains("Gcm"));
    contenders.extend(gcms.map(|(name, call)| (name + ", `seal_all`", call)));
    contenders
}

/// The speeds on one kind of batch.
struct Column {
    heading: String,
    mean_length: f64,
    ours: Vec<Speed>,
    aes_gcm: Speed,
    aegis: Speed,
}

/// Where `backend` leaves out the processor's AVX-512, the peers that would use it stay out too.
fn measure(bench: &Bench, ours: &[Contender], backend: Backend) -> Vec<Column> {
    let narrowed = usize::from(backend != Backend::detect());
    let aes_gcm = &AES_GCM[..AES_GCM.len() - narrowed];
    let equal = |length| (size(length), Batch::packets_of(length).on(backend));
    let imix = ("IMIX".into(), Batch::imix().on(backend));
    let batches = [equal(40), equal(64), equal(576), equal(1500), imix, equal(16 * KIB)];
    let speeds = bench.race_groups(batches.iter().map(|(_, batch)| {
        let aegis = &AEGIS[if batch.lengths[0] > 1500 { ..AEGIS.len() - narrowed } else { ..1 }];
        let peers = aes_gcm.iter().chain(aegis).map(|peer| peer.packets);
        ours.iter().map(|ours| ours.1).chain(peers).map(|call| call(batch)).collect::<Vec<_>>()
    }));
    let column = |((heading, batch), mut speeds): ((String, Batch), Vec<Speed>)| Column {
        heading,
        mean_length: batch.lengths.iter().sum::<usize>() as f64 / batch.lengths.len() as f64,
        aegis: Speed::best(speeds.split_off(ours.len() + aes_gcm.len())),
        aes_gcm: Speed::best(speeds.split_off(ours.len())),
        ours: speeds,
    };
    batches.into_iter().zip(speeds).map(column).collect()
}

fn begin(section: &str, corner: &str, columns: &[Column]) {
    table::begin(section, [corner].into_iter().chain(columns.iter().map(|c| &*c.heading)));
}

fn cycles(section: &str, ours: &[Contender], columns: &[Column], shown: fn(&str) -> bool) {
    begin(section, "Cycles per packet", columns);
    let row = |name: &str, speed: &dyn Fn(&Column) -> Speed| {
        let cell = |column: &Column| whole(speed(column).cycles_per_byte * column.mean_length);
        table::row(name, columns.iter().map(cell));
    };
    for (i, (name, _)) in ours.iter().enumerate().filter(|(_, (name, _))| shown(name)) {
        row(name, &|column| column.ours[i]);
    }
    row("AES-256-GCM", &|column| column.aes_gcm);
    row("AEGIS-256", &|column| column.aegis);
}

/// The README's chart and figures. `seal_all` includes the cost of describing each packet.
fn headline(ours: &[Contender], columns: &[Column]) {
    let place = |name: &str| ours.iter().position(|one| one.0 == name).expect("a contender");
    let (batch, single) = (place("`LolMiniGcm`, `seal_all`"), place("`LolDoubleGcm`"));
    let sizes = Vec::from_iter(columns.iter().filter(|column| column.heading != "IMIX"));
    let curve = |speed: &dyn Fn(&Column) -> Speed| {
        Vec::from_iter(sizes.iter().map(|column| speed(column).gigabytes_per_second))
    };
    let curves = [
        ("LolMiniGcm, in batches", curve(&|column| column.ours[batch])),
        ("LolDoubleGcm, one by one", curve(&|column| column.ours[single])),
        ("AES-256-GCM", curve(&|column| column.aes_gcm)),
        ("AEGIS-256", curve(&|column| column.aegis)),
    ];
    let (lengths, backend) =
        (sizes.iter().map(|column| column.mean_length as usize), lol_backend());
    println!("\n<!-- chart -->\n{}", chart::svg(&Vec::from_iter(lengths), &curves, backend));

    let imix = columns.iter().find(|column| column.heading == "IMIX").expect("that column");
    println!(
        "\n<!-- readme packets -->\nOn a mix of Internet packet sizes, with the `{backend}` backend, LOL-GCM runs at {:.1} times the speed of \
         the fastest AES-256-GCM\nwith a call for each packet, and at {:.1} times in batches. Batches run at {:.1} times the speed of AEGIS-256.",
        imix.ours[single].over(imix.aes_gcm),
        imix.ours[batch].over(imix.aes_gcm),
        imix.ours[batch].over(imix.aegis),
    );
}

fn lol_backend() -> &'static str {
    Backend::detect().for_aes().name()
}

pub fn tables(bench: &Bench) {
    let mut ours = contenders();
    ours.retain(|(name, _)| name.contains("Lol") && bench.wants(name));
    if ours.is_empty() {
        return;
    }
    let (best, narrow) = (Backend::detect(), Backend::detect().at_most_256_bits());
    let columns = measure(bench, &ours, best);
    cycles("packets", &ours, &columns, |name| !name.ends_with("batch"));
    cycles("unpublished", &ours, &columns, |name| name.ends_with("batch"));
    if bench.rows.is_none() {
        headline(&ours, &columns);
    }
    if narrow != best {
        ours.retain(|(name, _)| name.contains("Gcm"));
        cycles("narrow", &ours, &measure(bench, &ours, narrow), |name| !name.ends_with("batch"));
    }
}
