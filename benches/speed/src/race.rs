//! Timing by turns, so that a drifting machine treats all contenders alike.

use std::cell::Cell;
use std::hint::black_box;
use std::time::{Duration, Instant};

/// A call to repeat, and the message bytes that it handles.
pub struct Work {
    bytes: usize,
    call: Box<dyn FnMut()>,
}

impl Work {
    pub fn new(bytes: usize, call: impl FnMut() + 'static) -> Self {
        Self { bytes, call: Box::new(call) }
    }

    pub fn run(&mut self) {
        (self.call)();
    }

    fn seconds_per_byte(&mut self, calls: u32) -> f64 {
        let start = Instant::now();
        (0..calls).for_each(|_| self.run());
        start.elapsed().as_secs_f64() / f64::from(calls) / self.bytes as f64
    }
}

#[derive(Clone, Copy)]
pub struct Speed {
    pub cycles_per_byte: f64,
    pub gigabytes_per_second: f64,
}

impl Speed {
    /// How many times as fast as `other`.
    pub fn over(self, other: Self) -> f64 {
        self.gigabytes_per_second / other.gigabytes_per_second
    }

    #[cfg(feature = "peers")]
    pub fn best(speeds: impl IntoIterator<Item = Self>) -> Self {
        speeds.into_iter().max_by(|a, b| a.over(*b).total_cmp(&1.0)).expect("a contender")
    }
}

/// Takes one core cycle for each "byte". A multiplication has a latency of three, except on Arm's
/// cores, where it varies from two to four. There the chain is of one-cycle instructions.
fn clock() -> Work {
    const STEPS: usize = 10_000;
    Work::new(3 * STEPS, || {
        let [a, b, c] = black_box([3u64; 3]);
        let step = |x: u64, _| match cfg!(target_arch = "aarch64") {
            true => (x.wrapping_add(a) ^ b) & c,
            false => x.wrapping_mul(x),
        };
        black_box((0..STEPS).fold(a, step));
    })
}

/// What the command line asks for.
#[derive(Default)]
pub struct Bench {
    /// Shorter races, for tuning.
    pub quick: bool,
    /// Only the rows with one of these texts in their name. A `|` parts the texts.
    pub rows: Option<String>,
    pub matched: Cell<bool>,
}

impl Bench {
    /// Whether to measure the row called `name`. Case and backticks do not matter.
    pub fn wants(&self, name: &str) -> bool {
        let plain = |text: &str| text.replace('`', "").to_lowercase();
        let name = plain(name);
        let wanted = (self.rows.as_ref())
            .is_none_or(|texts| plain(texts).split('|').any(|text| name.contains(text)));
        self.matched.set(self.matched.get() || wanted);
        wanted
    }

    /// The speed of each contender in its best turn.
    pub fn race(&self, contenders: impl IntoIterator<Item = Work>) -> Vec<Speed> {
        const TURN: f64 = 200e-6;
        const MIN_TURNS: usize = 10;
        let mut runners: Vec<(Work, u32, f64)> = (contenders.into_iter().chain([clock()]))
            .map(|mut work| {
                work.seconds_per_byte(1);
                let call = work.seconds_per_byte(2) * work.bytes as f64;
                (work, (TURN / call).ceil() as u32, f64::MAX)
            })
            .collect();
        let each = Duration::from_millis(if self.quick { 16 } else { 100 });
        let end = Instant::now() + each * runners.len() as u32;
        for _ in (0..).take_while(|&turn| turn < MIN_TURNS || Instant::now() < end) {
            for (work, calls, best) in &mut runners {
                // The others have had the cache.
                if *calls > 1 {
                    work.run();
                }
                *best = best.min(work.seconds_per_byte(*calls));
            }
        }
        let (_, _, cycle) = runners.pop().expect("the clock");
        let speed = |(_, _, best): (Work, u32, f64)| Speed {
            cycles_per_byte: best / cycle,
            gigabytes_per_second: 1e-9 / best,
        };
        runners.into_iter().map(speed).collect()
    }

    /// One race for many groups of contenders. It lasts as long as their races would together, so
    /// each contender is likelier to meet a quiet moment.
    pub fn race_groups<G: Into<Vec<Work>>>(
        &self,
        groups: impl IntoIterator<Item = G>,
    ) -> Vec<Vec<Speed>> {
        let groups: Vec<Vec<Work>> = groups.into_iter().map(G::into).collect();
        let sizes: Vec<usize> = groups.iter().map(Vec::len).collect();
        let mut speeds = self.race(groups.into_iter().flatten()).into_iter();
        sizes.into_iter().map(|size| speeds.by_ref().take(size).collect()).collect()
    }
}
