//! LOL-MINI (§3 of the paper).

use crate::generator::{Design, Generator, Step};
use crate::keystream::{Keystream, Limits};
use crate::lfsr::{Lfsr, Parameters, polynomials};
use quintet_simd::vector::{Blocks, CellOrder, Group, Rounds, Sum, SumOf};
use quintet_simd::{Aes, Buffer, own_frame};

/// The design with a 16-byte IV.
#[derive(Clone, Copy)]
pub struct Mini;

struct Sigma;

impl CellOrder for Sigma {
    const SOURCE: &'static [u8] = &[1, 2, 7, 4, 6, 3, 0, 5];
}

impl<V: Blocks> Parameters<V> for Mini {
    #[inline(always)]
    fn c(like: V) -> V {
        polynomials(like, 0)
    }

    #[inline(always)]
    fn sigma(register: V) -> V {
        register.permute::<Sigma>()
    }
}

#[derive(Clone, Copy)]
pub struct State<V: Rounds> {
    lfsr: Lfsr<V>,
    n: V,
    s0: SumOf<V>,
    s1: V,
    s2: V,
}

impl<V: Blocks + Rounds> Step<V, 4> for State<V> {
    type Z = V;

    #[inline(always)]
    fn rounds(&self) -> ([SumOf<V>; 4], [V; 4]) {
        let Self { n, s0, s1, s2, .. } = *self;
        ([Sum::of(s2), Sum::of(n), s0, Sum::of(s1)], [s2.zeroed(), self.lfsr.l, s1, s2])
    }

    #[inline(always)]
    fn update<const KEYSTREAM: bool>(&mut self, round: impl Fn(usize) -> SumOf<V>) -> V {
        let [to_g, to_n, to_s1, to_s2] = [0, 1, 2, 3];
        let s0 = self.s0.kept();
        self.s1 = round(to_s1).value().in_order();
        self.s2 = round(to_s2).value().in_order();
        let g = round(to_g).value();
        let z = (g ^ self.n).pinned().in_order();
        let n = round(to_n).value();
        self.n = if KEYSTREAM { n.in_order() } else { n };
        self.s0 = Sum::of_three(s0, self.lfsr.step::<Mini, KEYSTREAM>(), g);
        z
    }

    #[inline(always)]
    fn feed_back(&mut self, z: V) {
        (self.lfsr.h, self.n) = (self.lfsr.h ^ z, (self.n ^ z).in_order());
    }
}

impl<V: Blocks + Rounds> Generator<V> for State<V> {
    type Chunk = Group<V, 2>;

    #[inline(always)]
    fn load([k_l, k_h]: [V; 2], [iv, _]: [V; 2]) -> Self {
        let zero = iv.zeroed();
        Self { lfsr: Lfsr::new(zero, zero), n: zero, s0: Sum::of(iv), s1: k_h, s2: k_l }
    }

    #[inline(always)]
    fn initialize(&mut self, [k_l, k_h]: [V; 2]) {
        self.initialization_steps();
        // As in the paper's Listing 1 and its test vector; §3.2 has K_l and K_h exchanged.
        (self.lfsr.h, self.s0) =
            (self.lfsr.h ^ k_l, Sum::of_three(self.s0.value(), k_h, k_h.zeroed()));
        self.lfsr.look_ahead::<Mini>();
    }

    #[inline(always)]
    fn next(&mut self) -> Self::Chunk {
        Group([self.step::<true>(), self.step::<true>()])
    }
}

impl Design for Mini {
    type State<V: Blocks + Rounds> = State<V>;
    type Registers<A: Aes> = State<A::Block>;

    const INDEX: usize = 0;
    const LIMITS: Limits = Limits::NONE;

    #[inline(always)]
    fn loaded(&State { s0, s1, s2, .. }: &State<u128>) -> [[u128; 2]; 2] {
        [[s2, s1], [s0, s0]]
    }

    #[inline(always)]
    fn resume<A: Aes>(aes: A, State { lfsr, n, s0, s1, s2 }: &State<u128>) -> State<A::Block> {
        own_frame!({
            let like = aes.block();
            let mut lfsr = Lfsr::new(like.constant(lfsr.h), like.constant(lfsr.l));
            lfsr.look_ahead::<Mini>();
            let (n, s0) = (like.constant(*n), Sum::of(like.constant(*s0)));
            State { lfsr, n, s0, s1: like.constant(*s1), s2: like.constant(*s2) }
        })
    }

    #[inline(always)]
    fn save<A: Aes>(State { lfsr, n, s0, s1, s2 }: &State<A::Block>, to: &mut State<u128>) {
        own_frame!({
            (to.lfsr.h, to.lfsr.l, to.n) = (lfsr.h.number(), lfsr.l.number(), n.number());
            (to.s0, to.s1, to.s2) = (s0.value().number(), s1.number(), s2.number());
        })
    }

    fn apply(keystream: &mut Keystream<Self>, buffer: Buffer<'_>) {
        keystream.apply(buffer);
    }
}
