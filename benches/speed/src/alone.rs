//! The tables that compare Quintet with itself.

use crate::batches::{Batch, Call};
use crate::race::{Bench, Speed, Work};
use crate::single::{self, encrypt, hash, mac, stream};
use crate::table::{self, figure, size, times};
use crate::traffic::HEADER;
use crate::{KIB, types::*};
use quintet_simd::{Backend, UsesBackend};
use std::convert::identity as id;

/// The work for one message of a length.
type Single = fn(usize) -> Work;

fn cycles(bench: &Bench, work: impl IntoIterator<Item = Work>) -> Vec<String> {
    bench.race(work).iter().map(|speed| figure(speed.cycles_per_byte)).collect()
}

/// Measures and prints a row, if it is wanted.
fn row(bench: &Bench, name: &str, cells: impl FnOnce() -> Vec<String>) {
    if bench.wants(name) {
        table::row(name, cells());
    }
}

/// Prints the cycles per byte of each cell. They are all timed together, so that a busy second of
/// the machine spoils no row.
fn grid(bench: &Bench, mut rows: Vec<(String, Vec<Option<Work>>)>) {
    rows.retain(|(name, _)| bench.wants(name));
    let cells = rows.iter_mut().flat_map(|(_, cells)| cells);
    let mut speeds = bench.race_groups(cells.map(|cell| Vec::from_iter(cell.take()))).into_iter();
    for (name, cells) in &rows {
        let text =
            |speeds: Vec<Speed>| speeds.iter().map(|speed| figure(speed.cycles_per_byte)).collect();
        table::row(name, speeds.by_ref().take(cells.len()).map(text));
    }
}

pub fn forms(bench: &Bench) {
    use single::{associate, decrypt_between, encrypt_between, stream_between};
    let ciphers =
        featured!(stream, C => vec![(|n| stream::<C>(n, id)) as Single, stream_between::<C>]);
    let aeads = featured!(aead, A => vec![(|n| encrypt::<A>(n, id)) as Single, encrypt_between::<A>, decrypt_between::<A>, associate::<A>]);
    let headings = [
        "Relative cost, 16 KiB",
        "Encrypt, two buffers",
        "Decrypt, two buffers",
        "Associated data",
    ];
    table::begin("unpublished", headings);
    for (name, forms) in ciphers.into_iter().chain(aeads) {
        row(bench, &name, || {
            let speeds = bench.race(forms.iter().map(|form| form(16 * KIB)));
            let mut cells: Vec<String> =
                speeds[1..].iter().map(|&form| times(speeds[0].over(form))).collect();
            cells.resize(3, String::new());
            cells
        });
    }
}

pub fn sizes(bench: &Bench) {
    const LENGTHS: [usize; 3] = [160 * KIB, KIB * KIB, 64 * KIB * KIB];
    table::begin("unpublished", ["c/B".into()].into_iter().chain(LENGTHS.map(size)));
    // Each runs alone, since it would empty the cache for the others.
    let sweep = |name: &str, work: Single| {
        row(bench, name, || {
            LENGTHS.into_iter().flat_map(|length| cycles(bench, [work(length)])).collect()
        })
    };
    sweep("`LolMini`", |n| stream::<LolMini>(n, id));
    sweep("`LolDouble`", |n| stream::<LolDouble>(n, id));
    sweep("`LolMiniGcm`", |n| encrypt::<LolMiniGcm>(n, id));
    sweep("`LolDoubleGcm`", |n| encrypt::<LolDoubleGcm>(n, id));
    sweep("`LolDoubleNmh`", |n| encrypt::<LolDoubleNmh>(n, id));
    sweep("`Koala128Stream`", |n| stream::<Koala128Stream>(n, id));
    sweep("Memory copy", |n| single::between(n, |input, output| output.copy_from_slice(input)));
}

fn on<T: UsesBackend>(backend: Backend) -> impl Fn(T) -> T {
    move |value| value.on_backend(backend)
}

/// A column for each vector backend but the default, whose figures are in the other tables. A build
/// that has none shows the portable one.
pub fn backends(bench: &Bench) {
    let portable = Backend::detect() == Backend::PORTABLE;
    let is_shown = |backend: Backend, family: fn(Backend) -> Backend| {
        let hidden = [family(Backend::detect()).name(), Backend::PORTABLE.name()];
        portable || family(backend).name() == backend.name() && !hidden.contains(&backend.name())
    };
    let (aes, words, long) = (Backend::for_aes, Backend::for_words, 16 * KIB);
    let backends: Vec<Backend> = Backend::all()
        .filter(|&backend| is_shown(backend, aes) || is_shown(backend, words))
        .collect();
    let names: Vec<&str> = backends.iter().map(|backend| backend.name()).collect();
    table::begin(
        if portable { "unpublished" } else { "backends" },
        [&["c/B"], &names[..]].concat(),
    );
    let mut rows = Vec::new();
    let mut across =
        |name: &str, family: fn(Backend) -> Backend, work: &dyn Fn(Backend) -> Work| {
            let cell = |&backend: &Backend| is_shown(backend, family).then(|| work(backend));
            rows.push((name.to_owned(), backends.iter().map(cell).collect()));
        };
    across("`LolMini`", aes, &|b| stream::<LolMini>(long, on(b)));
    across("`LolDouble`", aes, &|b| stream::<LolDouble>(long, on(b)));
    across("`LolMiniGcm`", aes, &|b| encrypt::<LolMiniGcm>(long, on(b)));
    across("`LolDoubleGcm`", aes, &|b| encrypt::<LolDoubleGcm>(long, on(b)));
    across("`LolMiniNmh`", aes, &|b| encrypt::<LolMiniNmh>(long, on(b)));
    across("`LolDoubleNmh`", aes, &|b| encrypt::<LolDoubleNmh>(long, on(b)));
    across("`GimliHash`", words, &|b| hash::<GimliHash>(long, on(b)));
    across("`AceHash256`", words, &|b| hash::<AceHash256>(long, on(b)));
    across("`Koala128Stream`", words, &|b| stream::<Koala128Stream>(long, on(b)));
    across("`Koala128Mac`", words, &|b| mac::<Koala128Mac>(long, on(b)));
    across("`GimliHash`, 64 × 1 KiB", words, &|b| {
        Batch::equal(64, KIB).on(b).digest_batch::<GimliHash>()
    });
    across("`AceHash256`, 64 × 1 KiB", words, &|b| {
        Batch::equal(64, KIB).on(b).digest_batch::<AceHash256>()
    });
    across("`Chaskey8`, 64 × 1 KiB", words, &|b| {
        Batch::equal(64, KIB).on(b).tag_batch::<Chaskey8>()
    });
    across("`AceAe128`, 256 × (16 + 128 B)", words, &|b| {
        Batch::ace_paper().on(b).encrypt_batch::<AceAe128>()
    });
    grid(bench, rows);
}

/// A type with a batch call: on one message, in a loop, and in a batch.
struct Batched {
    single: Single,
    each: Call,
    batch: Call,
}

fn batched() -> impl Iterator<Item = (String, Batched)> {
    let ciphers = featured!(stream_batch, C => Batched {
        single: |n| stream::<C>(n, id),
        each: Batch::stream_each::<C>,
        batch: Batch::stream_batch::<C>,
    });
    let aeads = featured!(aead_batch, A => Batched {
        single: |n| encrypt::<A>(n, id),
        each: Batch::encrypt_each::<A>,
        batch: Batch::encrypt_batch::<A>,
    });
    let hashes = featured!(digest_batch, H => Batched {
        single: |n| hash::<H>(n, id),
        each: Batch::hash_each::<H>,
        batch: Batch::digest_batch::<H>,
    });
    let macs = featured!(mac_batch, M => Batched {
        single: |n| mac::<M>(n, id),
        each: Batch::tag_each::<M>,
        batch: Batch::tag_batch::<M>,
    });
    ciphers.into_iter().chain(aeads).chain(hashes).chain(macs)
}

pub fn batches(bench: &Bench) {
    const COUNT: usize = 1024;
    table::begin("unpublished", ["c/B", "One call, 136 B", "1,024 × 136 B", "1,024 × 16–256 B"]);
    let mut rng = fastrand::Rng::with_seed(1);
    let mixed = Batch::of((0..COUNT).map(|_| rng.usize(16..=256)));
    let row = |(name, Batched { single, batch, .. })| {
        let cells = [single(136), batch(&Batch::equal(COUNT, 136)), batch(&mixed)];
        (name, cells.map(Some).into())
    };
    grid(bench, batched().map(row).collect());
}

/// A batch against a loop, where the batch has least to gain.
pub fn shapes(bench: &Bench) {
    let packets = |batch: Batch| Batch { associated_data: HEADER, ..batch };
    let shapes = [
        ("1 × 64 B", packets(Batch::equal(1, 64))),
        ("2 × 64 B", packets(Batch::equal(2, 64))),
        ("3 × 64 B", packets(Batch::equal(3, 64))),
        ("5 × 16 B", packets(Batch::equal(5, 16))),
        ("40 B and 1,500 B", packets(Batch::of([40, 1500]))),
        ("60 lengths", packets(Batch::of((0..60).map(|i| 1 + i * 37 % 60 * 25)))),
        ("Long headers", Batch { associated_data: KIB, ..Batch::equal(8, 64) }),
        ("4 × 16 KiB", packets(Batch::equal(4, 16 * KIB))),
    ];
    table::begin(
        "unpublished",
        ["Batch against loop"].into_iter().chain(shapes.iter().map(|s| s.0)),
    );
    for (name, Batched { each, batch, .. }) in batched() {
        row(bench, &name, || {
            let pairs =
                bench.race_groups(shapes.iter().map(|(_, shape)| [batch(shape), each(shape)]));
            pairs.iter().map(|pair| times(pair[0].over(pair[1]))).collect()
        });
    }
}
