//! Looks at what each call has left on the stack (on x86-64) and in the vector registers.
//!
//! What it demands follows from how it was built:
//!
//! | Build | Demand |
//! |---|---|
//! | Every build | No call takes more than 64 KiB, and a rejection leaves no plaintext and no valid tag |
//! | With `zeroize` | No call and no drop leaves a byte that depends on a secret |
//!
//! As `depths` it also prints how deep each call goes and leaves secrets. Without `zeroize`, that
//! is what the `Stack` bounds in the crates must cover.

use crate::driving::{Faults, drive};
use crate::search::{self, RUNS, Records};
use quintet_drivers::{Call, MOST_MESSAGES, Shape, Subject, Watcher};
#[cfg(target_arch = "x86_64")]
use quintet_probes::dead_stack::{PAGE, PAINT, capture};
use quintet_probes::registers;
use quintet_simd::{Backend, clear_vector_registers};
use std::collections::BTreeMap;
use std::hint::black_box;

/// Whether the calls are quick enough for many shapes, and a move need not be a copy.
const OPTIMISED: bool = !cfg!(debug_assertions);
const ZEROIZE: bool = cfg!(feature = "zeroize");

/// The most stack that any call may take, in any profile.
const STACK_LIMIT: usize = 64 * 1024;

const SEES_STACK: bool = cfg!(target_arch = "x86_64");

/// Nothing, parts of a block, a packet, and enough for the paths that only long inputs take.
fn shapes(subject: Subject) -> Vec<Shape> {
    let lengths: &[usize] =
        if OPTIMISED { &[0, 5, 24, 64, 333, 1500, 17_000] } else { &[24, 6500] };
    // Batches of these sizes go one by one, in narrow lanes, and in the widest.
    let (counts, longest): (&[usize], _) = match subject.is_batch() {
        true => (&[1, 2, 5, MOST_MESSAGES], if OPTIMISED { 1600 } else { 200 }),
        false => (&[20], if subject.ability == "unlisted" { 333 } else { usize::MAX }),
    };
    let shape = |header, length: usize| {
        counts.iter().map(move |&count| Shape {
            header,
            length: length.min(longest),
            count,
            mixed: true,
        })
    };
    let long_header = shape(707, 700).take(1);
    lengths.iter().flat_map(|&length| shape(45, length)).chain(long_header).collect()
}

/// What a record shows.
#[derive(Clone, Copy, PartialEq)]
pub enum Event {
    /// The stack after a value was made or copied, where secrets other than those of a rejection may remain.
    Construction,
    /// The stack after a call on an existing value.
    Call,
    /// A value's storage after it was dropped.
    Drop,
}

pub struct Record {
    pub name: &'static str,
    pub event: Event,
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code, reason = "only `stack` asks"))]
    pub typical: bool,
    /// The stack from the caller's frame downwards, as far as it was written; or the storage.
    pub bytes: Vec<u8>,
    pub registers: Vec<u8>,
    pub returned: Vec<u8>,
    pub withheld: Vec<u8>,
}

pub struct Recorder {
    records: Vec<Record>,
    secrets: fastrand::Rng,
    image: Vec<[u8; 4096]>,
}

impl Recorder {
    pub fn new() -> Self {
        // An unoptimised build has room to show by how much it passes the limit.
        let pages = if OPTIMISED { 1 } else { 4 } * STACK_LIMIT / 4096 + 1;
        let (secrets, image) = (fastrand::Rng::with_seed(5), vec![[0; _]; pages]);
        Self { records: Vec::new(), secrets, image }
    }

    /// Runs `subject` with new secrets.
    #[inline(never)]
    pub fn record(&mut self, subject: Subject, backend: Backend, shape: Shape) -> Vec<Record> {
        drive(subject, backend, shape, self);
        std::mem::take(&mut self.records)
    }

    fn push(&mut self, name: &'static str, event: Event, typical: bool, bytes: Vec<u8>) {
        self.records.push(Record {
            name,
            event,
            typical,
            bytes,
            registers: registers::take().collect(),
            returned: vec![],
            withheld: vec![],
        });
    }

    /// Makes a call, and returns the stack below it.
    #[cfg(target_arch = "x86_64")]
    fn stack_after(&mut self, make: &mut dyn FnMut() -> usize) -> Vec<u8> {
        static UNTOUCHED: [u8; PAGE] = [PAINT; _];
        let mut top = 0;
        clear_vector_registers();
        let bottom = capture(&mut self.image, &mut || top = make());
        let pages = self.image.iter().take_while(|&page| *page == UNTOUCHED).count();
        let stack = self.image.as_flattened()[..top - bottom].get(pages * PAGE..).unwrap_or(&[]);
        let untouched = stack.iter().take_while(|&&byte| byte == PAINT).count();
        stack[untouched..].iter().rev().copied().collect()
    }

    #[cfg(not(target_arch = "x86_64"))]
    fn stack_after(&mut self, make: &mut dyn FnMut() -> usize) -> Vec<u8> {
        self.image.clear();
        clear_vector_registers();
        make();
        Vec::new()
    }
}

impl Watcher for Recorder {
    fn watch(&mut self, call: Call, make: &mut dyn FnMut() -> usize) {
        let stack = self.stack_after(make);
        let copies = call.constructs || call.consumes && !OPTIMISED;
        let event = if copies { Event::Construction } else { Event::Call };
        self.push(call.name, event, call.typical, stack);
    }

    fn probe(&self) -> fn() {
        registers::save
    }

    fn fill(&mut self, secret: &mut [u8]) {
        self.secrets.fill(secret);
    }

    fn dropped(&mut self, name: &'static str, storage: &[u8]) {
        self.push(name, Event::Drop, false, storage.into());
    }

    fn returned(&mut self, bytes: &[u8]) {
        self.records.last_mut().expect("a call").returned.extend(bytes);
    }

    fn withheld(&mut self, bytes: &[u8]) {
        self.records.last_mut().expect("a call").withheld.extend(bytes);
    }
}

/// The worst that one call did, over all shapes. Places count down from the caller's frame.
#[derive(Default)]
struct Finding {
    depth: usize,
    deepest_secret: usize,
    fault: Option<String>,
}

impl Finding {
    fn add(&mut self, records: Records<'_>, shape: Shape) {
        if records[0].event != Event::Drop {
            self.depth = self.depth.max(records[0].bytes.len());
        }
        if self.depth > STACK_LIMIT {
            self.fault = Some(format!("takes {} bytes of stack", self.depth));
        }
        for (area, bytes) in [("stack", search::STACK), ("registers", search::REGISTERS)] {
            let (what, places) = match ZEROIZE && records[0].event != Event::Construction {
                false => ("plaintext or valid tag", search::withheld(records, bytes)),
                true => ("secrets", search::secrets(records, bytes)),
            };
            if let (Some(first), Some(last)) = (places.first(), places.last()) {
                let left = format!("{} bytes of {what} in the {area}", places.len());
                self.fault = Some(format!("{shape:?} leaves {left} at {first}..={last}"));
            }
        }
    }
}

fn examine(subject: Subject, backend: Backend, depths: bool) -> BTreeMap<&'static str, Finding> {
    let (mut findings, mut recorder) = (BTreeMap::<_, Finding>::new(), Recorder::new());
    for shape in shapes(subject) {
        // The first run warms up, and is enough where only the depth matters.
        let mut runs = vec![recorder.record(subject, backend, shape)];
        if ZEROIZE || depths || runs[0].iter().any(|record| !record.withheld.is_empty()) {
            runs = Vec::from_iter((0..RUNS).map(|_| recorder.record(subject, backend, shape)));
        }
        for (i, first) in runs[0].iter().enumerate() {
            let records: Records<'_> = std::array::from_fn(|run| &runs[run % runs.len()][i]);
            let finding = findings.entry(first.name).or_default();
            finding.add(records, shape);
            if depths {
                let end =
                    search::secrets(records, search::STACK).last().map_or(0, |place| place + 1);
                finding.deepest_secret = finding.deepest_secret.max(end);
            }
        }
    }
    findings
}

/// Leaves `byte` under a frame that is clean.
#[inline(never)]
fn spill(byte: u8) {
    let mut frame = [0; 3000];
    frame[0] = byte;
    black_box(&mut frame);
}

/// Deliberate faults, each as small as it can be, and whether this build must notice them.
const CONTROLS: [(bool, Subject); 5] = [
    (
        true,
        Subject::unlisted("a byte in a register", |run| {
            let plaintext = run.secret(1);
            run.call("control", || registers::leave(plaintext[0]));
            run.withheld(&[plaintext]);
        }),
    ),
    (
        SEES_STACK,
        Subject::unlisted("a deep frame", |run| {
            run.call("control", || _ = black_box(&mut [0u8; STACK_LIMIT]));
        }),
    ),
    (
        SEES_STACK,
        Subject::unlisted("a byte of plaintext", |run| {
            let plaintext = run.secret(16);
            run.call("control", || spill(plaintext[7]));
            run.withheld(&[plaintext]);
        }),
    ),
    (
        ZEROIZE,
        Subject::unlisted("a byte derived from a key", |run| {
            let key = run.secret(16);
            run.call("control", || spill(key[3].wrapping_mul(5) ^ key[9]));
        }),
    ),
    (
        ZEROIZE,
        Subject::unlisted("a byte that outlives a drop", |run| {
            let key = run.secret(1);
            run.drop("control", (0u32, key[0]));
        }),
    ),
];

pub fn check(subjects: &[Subject], backends: &[Backend], depths: bool) -> Faults {
    let controls = CONTROLS.iter().filter(|(applies, _)| *applies);
    for &(_, control) in controls.clone() {
        let noticed = examine(control, backends[0], false).values().any(|one| one.fault.is_some());
        assert!(noticed, "the control `{}` went unnoticed", control.name);
    }
    let mut faults = Faults::new();
    for &backend in backends {
        let (name, mut calls, mut deepest) = (backend.name(), 0, (0, String::new()));
        for &subject in subjects {
            for (call, finding) in examine(subject, backend, depths) {
                let Finding { depth, deepest_secret, fault } = finding;
                let title = format!("{} {call}", subject.name);
                if depths {
                    println!("{name:12}{depth:7} deep, secrets to {deepest_secret:6}: {title}");
                }
                faults.extend(fault.map(|fault| format!("{title} on {name}: {fault}")));
                (calls, deepest) = (calls + 1, deepest.max((depth, title)));
            }
        }
        println!("{name}: {calls} calls; the deepest takes {} bytes ({})", deepest.0, deepest.1);
    }
    println!("{} controls noticed, {} faults", controls.count(), faults.len());
    faults
}
