//! Comparing the instructions and addresses of each call under different secrets.

use crate::controls::{LEAKS, in_vectors};
use crate::{Faults, drive, warm_up};
use quintet_drivers::{Call, MOST_MESSAGES, Shape, Subject, Watcher};
use quintet_simd::Backend;
use quintet_tracer::{Event, instructions, program, record};

/// Stepping is slow, so long inputs go only to the calls that have other code for them.
fn shapes(subject: Subject) -> Vec<Shape> {
    let shape = |header, length, count| Shape { header, length, count, mixed: true };
    let mut shapes = vec![shape(0, 0, 5), shape(37, 37, 5)];
    if subject.has_short_tag() {
        return shapes;
    } else if subject.is_batch() {
        // LOL's lanes are full at once. The others take over from each other.
        shapes.push(shape(33, if subject.is_lol() { 333 } else { 150 }, MOST_MESSAGES));
    } else if subject.is_lol() {
        // An ordinary packet, and inputs that are long on both sides.
        shapes.extend([shape(333, 333, 0), Shape::packet(1500), shape(1500, 2100, 0)]);
    } else {
        shapes.push(shape(45, if subject.name.starts_with("Ace") { 75 } else { 333 }, 20));
    }
    // These reach Koala's bitsliced pass.
    match subject.ability {
        "stream" if !subject.is_lol() => shapes.push(shape(0, 8300, 0)),
        "prf" => shapes.push(shape(0, 1100, 0)),
        _ => {}
    }
    shapes
}

/// Choices of secrets. In the first two, every bit differs.
#[derive(Clone, Copy, Debug)]
enum Choice {
    Zeros,
    Ones,
    Random,
}

struct Tracer {
    choice: Choice,
    rng: fastrand::Rng,
    /// Those of the last call.
    events: Vec<Event>,
    /// The events of each call with the first choice.
    expected: Vec<Vec<Event>>,
    calls: usize,
    difference: Option<String>,
    /// For each line of the program's code, whether a call has run some of it.
    reached: Vec<bool>,
    total: usize,
}

/// The bytes of code that count as one line.
const LINE: usize = 32;

impl Watcher for Tracer {
    fn watch(&mut self, call: Call, make: &mut dyn FnMut() -> usize) {
        record(&mut self.events, &mut || _ = make());
        assert!(!self.events.is_empty(), "{} left no trace", call.name);
        self.total += self.events.len();
        let (first, this) = (self.expected.get(self.calls), &self.events);
        match first {
            None => {
                for offset in instructions(this).flatten() {
                    self.reached[offset / LINE] = true;
                }
                self.expected.push(this.clone());
            }
            Some(first) if first != this && self.difference.is_none() => {
                let same = first.iter().zip(this).take_while(|(a, b)| a == b).count();
                self.difference = Some(format!(
                    "in {}, after {:x?}, secrets of zeros give {:x?} and {:?} gives {:x?}",
                    call.name,
                    first[..same].last(),
                    first.get(same),
                    self.choice,
                    this.get(same),
                ));
            }
            Some(_) => {}
        }
        self.calls += 1;
    }

    fn fill(&mut self, secret: &mut [u8]) {
        match self.choice {
            Choice::Zeros => secret.fill(0),
            Choice::Ones => secret.fill(0xff),
            Choice::Random => self.rng.fill(secret),
        }
    }

    /// A comparison that stops early would do so at another byte for each choice.
    fn forge(&mut self, tag: &mut [u8]) {
        let [first, last] = [[1, 0], [0, 0x80], [0x5a, 0xc3]][self.choice as usize];
        tag[0] ^= first;
        tag[tag.len() - 1] ^= last;
    }
}

impl Tracer {
    /// Says where the first trace and another part, if they do.
    fn compare(&mut self, subject: Subject, backend: Backend, shape: Shape) -> Option<String> {
        warm_up(subject, backend, shape);
        self.expected.clear();
        for choice in [Choice::Zeros, Choice::Ones, Choice::Random] {
            (self.choice, self.calls) = (choice, 0);
            drive(subject, backend, shape, self);
        }
        let Subject { name, ability, .. } = subject;
        Some(format!(
            "{name} {ability} on {}, {shape:?}: {}",
            backend.name(),
            self.difference.take()?
        ))
    }

    /// The ranges of code that have run, as offsets.
    fn ranges(&self) -> String {
        let (mut text, mut end) = (String::new(), 0);
        for lines in self.reached.chunk_by(|a, b| a == b) {
            end += LINE * lines.len();
            if lines[0] {
                text += &format!(" {:x}-{end:x}", end - LINE * lines.len());
            }
        }
        text
    }
}

/// The stepper foresees where each instruction leads. The processor's trap flag must agree.
#[cfg(target_arch = "x86_64")]
fn check_stepper(backend: Backend) {
    use quintet_registry::{Stream, types::Koala128Stream};
    use quintet_simd::UsesBackend;
    let cipher = Koala128Stream::make(&[1; 16], &[2; 15], &[3; 16]).on_backend(backend);
    let (mut events, mut call) = (Vec::new(), || cipher.clone().skip(7));
    call();
    record(&mut events, &mut call);
    let mut stepped: Vec<usize> = events.iter().map(|event| event[0] as usize).collect();
    let mut trapped: Vec<usize> = quintet_probes::steps::executed(&mut call);
    stepped.dedup();
    trapped.dedup();
    // The two differ in how they enter and leave the call.
    let inner = &trapped[16..trapped.len() - 16];
    assert!(stepped.windows(inner.len()).any(|part| part == inner), "the stepper went astray");
}

/// Prints the code that has run for each backend, for the census of its kernels.
pub fn check(subjects: &[Subject], backends: &[Backend]) -> Faults {
    let mut faults = Faults::new();
    for &backend in backends {
        #[cfg(target_arch = "x86_64")]
        check_stepper(backend);
        let mut tracer = Tracer {
            choice: Choice::Zeros,
            rng: fastrand::Rng::with_seed(5),
            events: Vec::new(),
            expected: Vec::new(),
            calls: 0,
            difference: None,
            reached: vec![false; program().len().div_ceil(LINE)],
            total: 0,
        };
        let controls = [&LEAKS[..], &in_vectors()].concat();
        for &control in &controls {
            let noticed = tracer.compare(control, backend, Shape::packet(64)).is_some();
            assert!(noticed, "the deliberate secret {} went unnoticed", control.name);
        }
        // NEON is traced with and without its extensions, which the other designs do not use.
        let own =
            subjects.iter().filter(|one| one.is_lol() || !backend.name().starts_with("neon-"));
        for &subject in own.clone() {
            let leak = |shape| tracer.compare(subject, backend, shape);
            faults.extend(shapes(subject).into_iter().filter_map(leak));
        }
        let (name, controls, subjects) = (backend.name(), controls.len(), own.count());
        println!(
            "{name}: {controls} controls caught; {subjects} subjects, {} events",
            tracer.total
        );
        println!("ran{}", tracer.ranges());
    }
    faults
}
