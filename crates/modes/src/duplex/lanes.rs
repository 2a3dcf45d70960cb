//! Duplex states side by side: word i of every message's state is in vector i.
//!
//! All lanes permute together, with their states in registers, until one of them runs out of
//! blocks. Then the states go to memory, where that lane's job, or the next job, works on its words.

use super::permutation::{
    Padding, Permutation, Words, blocks, exchange_partial, little_endian, pad,
};
use crate::batch::refill::{Layout, refill};
use crate::{Direction, Flow};
use core::marker::PhantomData;
use core::ops::{Index, IndexMut};
use quintet_simd::cursors::{Cursors, MAX_RUN, Row, Stride, Unread};
use quintet_simd::vector::{Group, Lanes};
use quintet_simd::{Backend, Kernel, Simd, own_frame, wipe};

/// Runs a statement for each of up to twelve words. A build for size would not unroll a loop, and
/// would then keep the words in memory.
macro_rules! each_word {
    ($i:ident < $count:expr, $body:expr) => {
        const { assert!($count <= 12) };
        each_word!($i < $count, $body, 0 1 2 3 4 5 6 7 8 9 10 11)
    };
    ($i:ident < $count:expr, $body:expr, $($index:literal)+) => {
        $(if const { $index < $count } {
            let $i = const { $index % ($count) };
            own_frame!($body);
        })+
    };
}

/// A permutation that also runs with a state in each lane.
pub trait InLanes<const WORDS: usize>: Permutation<WORDS> {
    /// So few messages are quicker one by one.
    const FEW: usize;
    /// The same where a vector has 16 lanes, since some processors take twice as long over it.
    const FEW_OF_SIXTEEN: usize = Self::FEW;
    /// Whether one vector of lanes leaves the processor waiting, so that a batch should run two.
    const INTERLEAVES: bool;

    /// Permutes the state in each lane.
    fn permute_lanes<V: Lanes>(state: &mut [V; WORDS]);

    /// The same for two vectors, if `INTERLEAVES`.
    #[inline(always)]
    fn permute_pairs<V: Lanes>(state: &mut [Group<V, 2>; WORDS]) {
        Self::permute_lanes(state);
    }
}

/// One message's way through a mode.
pub trait Job<'a> {
    /// Does the work between two phases, and returns the next unless the message is complete.
    /// At first `state` holds what another message left.
    fn resume(&mut self, state: &mut impl Words) -> Option<Step<'a>>;
}

/// A stretch of permutations that needs nothing from its job.
pub struct Step<'a> {
    /// The bytes to pass through the rate. Without padding, they must be whole blocks.
    pub flow: Flow<'a>,
    /// The bits to add before each permutation.
    pub domain: u32,
    /// How to complete the last block.
    pub padding: Option<Padding>,
}

impl<'a> Step<'a> {
    /// Absorbs the whole blocks of `bytes`, permuting after each.
    #[inline(always)]
    pub fn blocks(bytes: &'a [u8]) -> Self {
        Self { flow: Flow::Absorb(bytes), domain: 0, padding: None }
    }

    /// Permutes once.
    #[inline(always)]
    pub fn permute<P: Permutation<WORDS>, const WORDS: usize>() -> Self {
        Self::blocks(&[0; 16][..P::RATE])
    }
}

/// Whether lanes beat a plain loop for `count` messages.
#[inline(always)]
pub fn lanes_pay<P: InLanes<WORDS>, const WORDS: usize>(backend: Backend, count: usize) -> bool {
    count > P::FEW
        && backend != Backend::PORTABLE
        && (count > P::FEW_OF_SIXTEEN || backend.lane_count() < 16)
        && quintet_simd::is_optimised()
}

/// Runs every job to its end. `backend` must be one for which [`lanes_pay`] can hold.
#[inline]
pub fn run_in_lanes<'a, P: InLanes<WORDS>, const WORDS: usize>(
    backend: Backend,
    jobs: impl Iterator<Item: Job<'a>>,
) {
    backend.run(InStep::<P, _, WORDS> { backend, jobs, permutation: PhantomData });
}

struct InStep<'a, P, I, const WORDS: usize> {
    backend: Backend,
    jobs: I,
    permutation: PhantomData<(P, Step<'a>)>,
}

impl<'a, P: InLanes<WORDS>, I: Iterator<Item: Job<'a>>, const WORDS: usize> Kernel
    for InStep<'a, P, I, WORDS>
{
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        // The conditions are constants, so that only one arm is compiled.
        if const { !S::HARDWARE } {
            unreachable!("without vectors, a batch is a plain loop");
        } else if const { P::INTERLEAVES } {
            self.run_with(
                Group([simd.lanes(); 2]),
                #[inline(always)]
                |state| P::permute_pairs(state),
            );
        } else {
            self.run_with(
                simd.lanes(),
                #[inline(always)]
                |state| P::permute_lanes(state),
            );
        }
    }
}

impl<'a, P: InLanes<WORDS>, I: Iterator<Item: Job<'a>>, const WORDS: usize>
    InStep<'a, P, I, WORDS>
{
    #[inline(always)]
    fn run_with<V: Lanes>(self, zero: V, permute: impl Fn(&mut [V; WORDS])) {
        let mut rows = [Row::default(); WORDS];
        let (mut domains, mut cursors) = (Row::default(), Cursors::new(zero));
        let mut layout = WordSliced::<V, P, _, WORDS> {
            rows: &mut rows,
            domains: &mut domains,
            cursors: &mut cursors,
            backend: self.backend,
            zero,
            permute,
        };
        refill(&mut layout, self.jobs, if V::COUNT < 16 { P::FEW } else { P::FEW_OF_SIXTEEN });
        wipe(&mut rows);
    }
}

struct RateOf<P, const WORDS: usize>(P);

impl<P: Permutation<WORDS>, const WORDS: usize> Stride for RateOf<P, WORDS> {
    const BYTES: usize = P::RATE;
}

/// The states of all lanes, and what each is working on.
struct WordSliced<'s, 'a, V, P, F, const WORDS: usize> {
    rows: &'s mut [Row; WORDS],
    domains: &'s mut Row,
    cursors: &'s mut Cursors<'a, V, RateOf<P, WORDS>>,
    backend: Backend,
    zero: V,
    permute: F,
}

impl<'a, V, P, F, J, const WORDS: usize> Layout<J> for WordSliced<'_, 'a, V, P, F, WORDS>
where
    V: Lanes,
    P: Permutation<WORDS>,
    F: Fn(&mut [V; WORDS]),
    J: Job<'a>,
{
    type Slot = Slot<'a, J>;

    #[inline(always)]
    fn begin(job: J) -> Slot<'a, J> {
        Slot { job, step: Step::blocks(&[]) }
    }

    #[inline(always)]
    fn due(&self) -> u32 {
        self.cursors.due()
    }

    #[inline(always)]
    fn advance(&mut self, lane: usize, slot: &mut Slot<'a, J>, alone: bool) -> bool {
        own_frame!({
            let mut state = Lane { rows: self.rows, lane };
            if alone {
                slot.finish_alone::<P, WORDS>(self.backend, &state, self.cursors.recall(lane));
            } else if let Some(flow) = slot.next_blocks::<P, WORDS>(&mut state) {
                self.domains.0[lane] = slot.step.domain;
                match flow {
                    Flow::Absorb(bytes) => self.cursors.absorb(lane, bytes),
                    Flow::Crypt(direction, buffer) => {
                        self.cursors.crypt(lane, buffer, direction == Direction::Decrypt);
                    }
                    Flow::Squeeze(_) => unreachable!("jobs read their output from the state"),
                }
                return true;
            }
            false
        })
    }

    #[inline(always)]
    fn idle(&mut self, lane: usize) {
        self.cursors.idle(lane);
    }

    #[inline(always)]
    fn run_until_due(&mut self) {
        own_frame!({
            let (zero, domains) = (self.zero, self.domains.load(self.zero));
            let mut state = [zero; WORDS];
            each_word!(i < WORDS, state[i] = self.rows[i].load(zero));
            while self.cursors.due() == 0 {
                own_frame!({
                    let mut rate = [zero; 4];
                    each_word!(i < P::RATE / 4, rate[i] = Self::convert(&state[i * P::STRIDE]));
                    rate = self.cursors.exchange(rate);
                    each_word!(i < P::RATE / 4, state[i * P::STRIDE] = Self::convert(&rate[i]));
                    state[P::DOMAIN_WORD] = state[P::DOMAIN_WORD] ^ domains;
                });
                own_frame!((self.permute)(&mut state));
            }
            each_word!(i < WORDS, self.rows[i].store(state[i]));
        })
    }
}

impl<V: Lanes, P: Permutation<WORDS>, F, const WORDS: usize> WordSliced<'_, '_, V, P, F, WORDS> {
    #[inline(always)]
    fn convert(word: &V) -> V {
        own_frame!(little_endian::<P, WORDS, V>(*word))
    }
}

/// A job in a lane, with what remains of its current step.
struct Slot<'a, J> {
    job: J,
    step: Step<'a>,
}

impl<'a, J: Job<'a>> Slot<'a, J> {
    /// Advances to the next whole blocks, or to the end of the message.
    #[inline(always)]
    fn next_blocks<P: Permutation<WORDS>, const WORDS: usize>(
        &mut self,
        state: &mut impl Words,
    ) -> Option<Flow<'a>> {
        loop {
            let flow = &mut self.step.flow;
            let whole = flow.remaining().min(MAX_RUN) / P::RATE * P::RATE;
            if whole != 0 {
                return flow.take(whole);
            }
            if let Some(padding) = self.step.padding.take() {
                let position = exchange_partial::<P, WORDS>(state, 0, flow);
                pad::<P, WORDS>(state, position, padding);
                return Some(Step::permute::<P, WORDS>().flow);
            }
            self.step = own_frame!(self.job.resume(state))?;
        }
    }

    /// Runs the job to its end on a copy of its lane, beginning with the blocks that were `unread`.
    #[inline(never)]
    fn finish_alone<P: Permutation<WORDS>, const WORDS: usize>(
        &mut self,
        backend: Backend,
        lane: &Lane<'_, WORDS>,
        unread: Unread<'a>,
    ) {
        let mut state = core::array::from_fn(|i| lane[i]);
        let mut next = Some(match unread {
            Unread::Absorb(bytes) => Flow::Absorb(bytes),
            Unread::Crypt { buffer, decrypting: true } => Flow::Crypt(Direction::Decrypt, buffer),
            Unread::Crypt { buffer, decrypting: false } => Flow::Crypt(Direction::Encrypt, buffer),
        });
        while let Some(flow) = &mut next {
            blocks::<P, WORDS>(backend, &mut state, self.step.domain, flow);
            next = self.next_blocks::<P, WORDS>(&mut state);
        }
        wipe(&mut state);
    }
}

/// One lane's words, within the states of all.
struct Lane<'r, const WORDS: usize> {
    rows: &'r mut [Row; WORDS],
    lane: usize,
}

impl<const WORDS: usize> Index<usize> for Lane<'_, WORDS> {
    type Output = u32;

    #[inline(always)]
    fn index(&self, word: usize) -> &u32 {
        &self.rows[word].0[self.lane]
    }
}

impl<const WORDS: usize> IndexMut<usize> for Lane<'_, WORDS> {
    #[inline(always)]
    fn index_mut(&mut self, word: usize) -> &mut u32 {
        &mut self.rows[word].0[self.lane]
    }
}
