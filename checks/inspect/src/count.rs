//! The instructions that each job executes, on each backend.

use crate::{Faults, drive, warm_up};
use quintet_drivers::{Call, Shape, Subject, Watcher};
use quintet_simd::vector::{Bits, Vector, Word};
use quintet_simd::{Backend, Kernel, Simd};
use quintet_tracer::{instructions, record};
use std::hint::black_box;

/// What a call into the C library counts as. Its `memcpy` and `memset` vary with the processor.
const LIBRARY_CALL: usize = 20;

fn count(call: &mut dyn FnMut()) -> usize {
    let mut events = Vec::new();
    record(&mut events, call);
    let mut steps = Vec::from_iter(instructions(&events));
    steps.dedup();
    steps.iter().map(|step| step.map_or(LIBRARY_CALL, |_| 1)).sum()
}

/// Counts the calls that have this name, or without a name, each job.
struct Counter<'a>(Option<&'a str>, Vec<(&'static str, usize)>);

impl Watcher for Counter<'_> {
    fn watch(&mut self, call: Call, make: &mut dyn FnMut() -> usize) {
        match self.0.map_or(call.typical, |name| name == call.name) {
            true => self.1.push((call.name, count(&mut || _ = make()))),
            false => _ = make(),
        }
    }
}

/// The backend, the type, the call and the length in a row of `checks/budgets.txt`.
fn parse(line: &str) -> Option<(Backend, &str, &str, usize)> {
    let (backend, rest) = line.split_once(' ')?;
    let (name, rest) = rest.trim_start().split_once(' ')?;
    let (call, length) = rest.rsplit_once(" B ")?.0.rsplit_once(", ")?;
    Some((Backend::all().find(|one| one.name() == backend)?, name, call, length.parse().ok()?))
}

/// Counts the budgets' rows for these backends, and then the control on each.
pub fn rows(subjects: &[Subject], backends: &[Backend]) -> Faults {
    let text = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../budgets.txt"));
    let (text, mut faults) = (text.expect("the budgets"), Faults::new());
    for (backend, name, call, length) in
        text.lines().filter_map(parse).filter(|row| backends.contains(&row.0))
    {
        let (shape, mut counter) = (Shape::packet(length), Counter(Some(call), Vec::new()));
        for &subject in subjects.iter().filter(|subject| subject.name == name) {
            warm_up(subject, backend, shape);
            drive(subject, backend, shape, &mut counter);
        }
        match counter.1.iter().map(|(_, count)| count).sum::<usize>() {
            0 => faults.push(format!("no driver makes the call `{name} {call}`")),
            count => println!("{} {name} {call}, {length} B {count}", backend.name()),
        }
    }
    for &backend in backends.iter().filter(|&&backend| backend != Backend::PORTABLE) {
        let (name, bytes) = (backend.name(), &mut [1; 64]);
        let inlined = count(&mut || backend.run(Control::<true>(black_box(bytes))));
        let apart = count(&mut || backend.run(Control::<false>(black_box(bytes))));
        println!("control {name} {inlined}\ncontrol {name} {apart}");
    }
    faults
}

/// The length of each message: a short one with a ragged end, and one that reaches the widest loop.
/// Stepping is slow, so there are no more than it takes to enter every kernel.
fn lengths(subject: Subject) -> &'static [usize] {
    match subject.ability {
        _ if subject.is_lol() && subject.is_batch() => &[40, 200],
        _ if subject.is_lol() => &[40, 1500],
        _ if subject.name.starts_with("Ace") => &[12],
        "stream" if subject.featured => &[40, 256, 8192],
        "prf" => &[40, 1024],
        _ if subject.is_batch() && subject.featured => &[24, 128],
        _ if subject.is_batch() => &[24],
        _ if subject.featured => &[40, 256],
        _ => &[40],
    }
}

/// A kernel with one step of many that is inlined, or not.
struct Control<'a, const INLINED: bool>(&'a mut [u8]);

#[inline(never)]
fn apart<V: Word>(x: V, y: V) -> V {
    x.add(y)
}

impl<const INLINED: bool> Kernel for Control<'_, INLINED> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let mut x = simd.lanes().load(self.0);
        let mut y = x.rotl(1);
        for _ in 0..black_box(16) {
            x = if INLINED { x.add(y) } else { apart(x, y) };
            quintet_simd::unroll!(_ in 0..4 {
                y = y.rotl(5).xor_and(x, y.shr(3));
                x = x.rotl(7) ^ y;
            });
        }
        x.store(self.0);
    }
}

/// Counts every job, to compare two builds.
pub fn all(subjects: &[Subject], backends: &[Backend]) -> Faults {
    let mut faults = Faults::new();
    for &subject in subjects.iter().filter(|one| !one.has_short_tag() && one.ability != "unlisted")
    {
        let family = if subject.is_lol() { Backend::for_aes } else { Backend::for_words };
        for &backend in backends.iter().filter(|&&backend| family(backend).name() == backend.name())
        {
            for &length in lengths(subject) {
                let (shape, mut counter) = (Shape::packet(length), Counter(None, Vec::new()));
                warm_up(subject, backend, shape);
                // A function that always detects is counted on the backend that it has used.
                if family(drive(subject, backend, shape, &mut counter)).name() != backend.name()
                    && subject.ability == "hydrogen"
                {
                    continue;
                }
                if counter.1.is_empty() {
                    faults
                        .push(format!("{} {} has no job to count", subject.name, subject.ability));
                }
                for (job, count) in counter.1 {
                    println!("{} {} {job}, {length} B {count}", backend.name(), subject.name);
                }
            }
        }
    }
    faults
}
