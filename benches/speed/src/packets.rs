//! LOL on bursts of packets, beside AES-GCM and AEGIS.

use crate::KIB;
use crate::batches::{Batch, Call};
use crate::datagrams::seal_burst;
use crate::peers::{AEGIS, AES_GCM};
use crate::race::{Bench, Speed};
use crate::table::{self, size, whole};
use quintet_simd::Backend;

type Contender = (String, Call);

fn contenders() -> Vec<Contender> {
    let mut contenders = featured!(stream, C => Batch::stream_each::<C> as Call);
    contenders.extend(featured!(aead, A => Batch::encrypt_each::<A> as Call));
    let mut batches = featured!(stream_batch, C => Batch::stream_batch::<C> as Call);
    batches.extend(featured!(aead_batch, A => Batch::encrypt_batch::<A> as Call));
    contenders.extend(batches.into_iter().map(|(name, call)| (name + ", batch", call)));
    let bursts = featured!(aead_batch, A => (|batch| seal_burst::<A>(batch, usize::MAX)) as Call);
    let gcms = bursts.into_iter().filter(|(name, _)| name.contains("Gcm"));
    contenders.extend(gcms.map(|(name, call)| (name + ", `seal_all`", call)));
    contenders
}

/// The speeds on one kind of burst.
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
    let equal = |length| (size(length), Batch::burst(length).on(backend));
    let imix = ("IMIX".into(), Batch::imix().on(backend));
    let bursts = [equal(40), equal(64), equal(576), equal(1500), imix, equal(16 * KIB)];
    let speeds = bench.race_groups(bursts.iter().map(|(_, burst)| {
        let aegis = &AEGIS[if burst.lengths[0] > 1500 { ..AEGIS.len() - narrowed } else { ..1 }];
        let peers = aes_gcm.iter().chain(aegis).map(|peer| peer.packets);
        ours.iter().map(|ours| ours.1).chain(peers).map(|call| call(burst)).collect::<Vec<_>>()
    }));
    let column = |((heading, burst), mut speeds): ((String, Batch), Vec<Speed>)| Column {
        heading,
        mean_length: burst.lengths.iter().sum::<usize>() as f64 / burst.lengths.len() as f64,
        aegis: Speed::best(speeds.split_off(ours.len() + aes_gcm.len())),
        aes_gcm: Speed::best(speeds.split_off(ours.len())),
        ours: speeds,
    };
    bursts.into_iter().zip(speeds).map(column).collect()
}

/// A win is bold.
fn verdict(ratio: f64) -> String {
    if ratio >= 1.005 { format!("**{ratio:.2}**") } else { format!("{ratio:.2}") }
}

fn begin(section: &str, corner: &str, columns: &[Column]) {
    table::begin(section, [corner].into_iter().chain(columns.iter().map(|c| &*c.heading)));
}

fn cycles(ours: &[Contender], columns: &[Column]) {
    let row = |name: &str, speed: &dyn Fn(&Column) -> Speed| {
        let cell = |column: &Column| whole(speed(column).cycles_per_byte * column.mean_length);
        table::row(name, columns.iter().map(cell));
    };
    for (i, (name, _)) in ours.iter().enumerate() {
        row(name, &|column| column.ours[i]);
    }
    row("AES-256-GCM", &|column| column.aes_gcm);
    row("AEGIS-256", &|column| column.aegis);
}

fn ratios(ours: &[Contender], columns: &[Column], backend: Backend, shown: fn(&str) -> bool) {
    for (i, (name, _)) in ours.iter().enumerate().filter(|(_, (name, _))| shown(name)) {
        let cell = |column: &Column| {
            [column.aes_gcm, column.aegis]
                .map(|peer| verdict(column.ours[i].over(peer)))
                .join(" / ")
        };
        table::row(&format!("`{}`: {name}", backend.name()), columns.iter().map(cell));
    }
}

pub fn tables(bench: &Bench) {
    const RATIOS: &str = "Speed against AES-GCM / AEGIS";
    let mut ours = contenders();
    ours.retain(|(name, _)| name.contains("Lol") && bench.wants(name));
    if ours.is_empty() {
        return;
    }
    let (best, narrow) = (Backend::detect(), Backend::detect().at_most_256_bits());
    let columns = measure(bench, &ours, best);
    begin("packets", "Cycles per packet", &columns);
    cycles(&ours, &columns);
    begin("unpublished", RATIOS, &columns);
    ratios(&ours, &columns, best, |_| true);

    // Only the GCMs are repeated without AVX-512, and only they reach the README.
    let is_repeated = |(name, _): &&Contender| narrow != best && name.contains("Gcm");
    let repeated = &Vec::from_iter(ours.iter().filter(is_repeated).cloned());
    let narrowed = if repeated.is_empty() { Vec::new() } else { measure(bench, repeated, narrow) };
    ratios(repeated, &narrowed, narrow, |_| true);
    if bench.rows.is_none() {
        // It shows what a program reaches, with the cost of describing each packet.
        let shown = |name: &str| name.contains("Gcm") && !name.ends_with("batch");
        begin("readme packets", RATIOS, &columns);
        ratios(repeated, &narrowed, narrow, shown);
        ratios(&ours, &columns, best, shown);
    }
}
