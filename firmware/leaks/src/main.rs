//! Runs every driver with several secrets, and writes a record of each call for xtask to compare.
//!
//! With the argument `trace` it marks each call for QEMU's plugin. With `stack` it sends what each
//! call has left on the stack. A record is a letter, a 16-bit length and that many bytes.

#![no_std]
#![no_main]

mod controls;
#[cfg_attr(target_arch = "x86_64", path = "process.rs")]
#[cfg_attr(not(target_arch = "x86_64"), path = "board/mod.rs")]
mod system;

use quintet_drivers::{Call, MOST_MESSAGES, Run, Shape, Subject, UNLISTED, Watcher};
use quintet_simd::Backend;

/// Nothing, and whole blocks of every design with a part of another. An unoptimised caller copies
/// a stage when it moves it, and GCM's mask is then the tag of nothing, so there the least is a byte.
const SHAPES: [Shape; 2] = [shape(LEAST, LEAST), shape(37, 75)];
const LEAST: usize = cfg!(debug_assertions) as usize;

/// On a server, LOL and Koala take deeper paths for this. It is run only for its depth.
const LONG: Shape = Shape { count: 1, ..shape(37, 3200) };

const fn shape(header: usize, length: usize) -> Shape {
    Shape { header, length, count: MOST_MESSAGES, mixed: true }
}

struct Recorder<'a> {
    tracing: bool,
    run: usize,
    random: u32,
    output: &'a mut dyn FnMut(&[u8]),
}

/// The plugin starts and stops at this function.
// SAFETY: no library has a symbol of this name.
#[unsafe(no_mangle)]
#[inline(never)]
fn quintet_mark() {
    core::hint::black_box(quintet_mark as fn());
}

impl Recorder<'_> {
    fn send(&mut self, letter: u8, bytes: &[u8]) {
        let [low, high] = (bytes.len() as u16).to_le_bytes();
        (self.output)(&[letter, low, high]);
        (self.output)(bytes);
    }

    fn drive(&mut self, kind: u8, subject: Subject) {
        const ROOM: usize = SHAPES[1].room() + LONG.room();
        let mut room = [0; ROOM];
        let runs = if self.tracing { 3 } else { 5 };
        let has_long_path = subject.is_lol() || subject.name.starts_with("Koala");
        let goes_long =
            has_long_path && subject.featured && !self.tracing && !cfg!(debug_assertions);
        let long = goes_long.then_some((LONG, 1));
        for (shape, runs) in SHAPES.map(|shape| (shape, runs)).into_iter().chain(long) {
            self.send(kind, subject.name.as_bytes());
            for run in 0..runs {
                self.run = run;
                self.send(b'r', &[]);
                (subject.drive)(&mut Run::new(Backend::PORTABLE, shape, self, &mut room));
            }
        }
    }
}

impl Watcher for Recorder<'_> {
    fn watch(&mut self, call: Call, make: &mut dyn FnMut() -> usize) {
        self.send(if call.constructs { b'm' } else { b'c' }, call.name.as_bytes());
        if self.tracing {
            quintet_mark();
            make();
            quintet_mark();
        } else {
            system::capture(make, |stack, callers| {
                self.send(b'b', stack);
                callers.iter().for_each(|bytes| self.send(b'o', bytes));
            });
        }
    }

    fn probe(&self) -> fn() {
        if self.tracing { || {} } else { system::save }
    }

    /// The first two traces have secrets in which every bit differs.
    fn fill(&mut self, secret: &mut [u8]) {
        secret.fill_with(|| {
            self.random = self.random.wrapping_mul(0x2c92_77b5).wrapping_add(1);
            match (self.tracing, self.run) {
                (true, 0) => 0,
                (true, 1) => 0xff,
                _ => (self.random >> 24) as u8,
            }
        });
    }

    /// A comparison that stops early would do so at another byte in each trace. On the stack, a
    /// forgery must not look like a secret.
    fn forge(&mut self, tag: &mut [u8]) {
        if !self.tracing {
            return tag.fill(0);
        }
        let [first, last] = [[1, 0], [0, 0x80], [0x5a, 0xc3]][self.run];
        tag[0] ^= first;
        tag[tag.len() - 1] ^= last;
    }

    fn dropped(&mut self, name: &'static str, storage: &[u8]) {
        if !self.tracing {
            self.send(b'd', name.as_bytes());
            self.send(b'b', storage);
        }
    }

    fn returned(&mut self, bytes: &[u8]) {
        self.send(b'o', bytes);
    }

    fn withheld(&mut self, bytes: &[u8]) {
        self.send(b'w', bytes);
    }
}

fn record(tracing: bool) {
    let mut recorder = Recorder { tracing, run: 0, random: 5, output: &mut system::output() };
    let controls: &[_] = match (tracing, cfg!(feature = "zeroize")) {
        (true, _) => &controls::TRACES,
        (false, true) => &controls::RESIDUES,
        (false, false) => &controls::REJECTIONS,
    };
    controls.iter().for_each(|&control| recorder.drive(b'C', control));
    quintet_drivers::for_each(&mut |subject| {
        // Unoptimised code is slow, and a short tag takes the same path as a full one.
        if !(cfg!(debug_assertions) && subject.has_short_tag()) {
            recorder.drive(b'S', subject);
        }
    });
    UNLISTED.into_iter().for_each(|subject| recorder.drive(b'S', subject));
}
