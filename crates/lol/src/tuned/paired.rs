//! LOL-DOUBLE for one message on a vector backend.
//!
//! The two halves of the design run in step, so each register here holds a pair: (N₁, N₀),
//! (S₀, S₂), (S₁, S₃) and (G₀, G₁). N is kept in the order of the output, which saves exchanging
//! its halves in each step; it takes the exchanged L that σ needs anyway.

use crate::double::{Double, State};
use crate::generator::{Generator, Step};
use crate::lfsr::Lfsr;
use quintet_simd::own_frame;
use quintet_simd::vector::{Blocks, CellPair, Halves, Rounds, Sum, SumOf, twice};

/// `P` and `C` are pairs, in the forms that suit AES rounds and cells. Mostly they are the same.
#[derive(Clone, Copy)]
pub struct Paired<P: Rounds, C> {
    lfsr: Lfsr<C>,
    n10: P,
    s02: SumOf<P>,
    s13: P,
}

#[inline(always)]
fn convert<From: Halves, To: Halves<Half = From::Half>>(pair: From) -> To {
    To::join(pair.halves())
}

impl<P: Rounds + Halves<Half: Blocks>, C: CellPair<Half = P::Half>> Step<P, 3> for Paired<P, C> {
    /// (Z₁, Z₀), the order in memory.
    type Z = P;

    #[inline(always)]
    fn rounds(&self) -> ([SumOf<P>; 3], [P; 3]) {
        let (Self { n10, s02, s13, .. }, l10) = (*self, convert(self.lfsr.l.swap_halves()));
        ([Sum::of(s13), s02, Sum::of(n10)], [s13.zeroed(), s13, l10])
    }

    #[inline(always)]
    fn update<const KEYSTREAM: bool>(&mut self, round: impl Fn(usize) -> SumOf<P>) -> P {
        let [to_g, to_s13, to_n10] = [0, 1, 2];
        let s02 = self.s02.kept();
        self.s13 = round(to_s13).value().in_order();
        let g10 = round(to_g).value().swap_halves();
        let z10 = (g10 ^ self.n10).in_order();
        let n10 = round(to_n10).value();
        self.n10 = if KEYSTREAM { n10.in_order() } else { n10 };
        let f = convert(self.lfsr.step::<Double, KEYSTREAM>());
        self.s02 = Sum::of_three(s02, f, g10);
        z10
    }

    #[inline(always)]
    fn feed_back(&mut self, z10: P) {
        own_frame!({
            (self.lfsr.h, self.n10) =
                (self.lfsr.h ^ convert(z10), (self.n10 ^ z10.swap_halves()).in_order());
        })
    }
}

impl<V: Blocks, P: Rounds + Halves<Half = V>, C: CellPair<Half = V>> Generator<V> for Paired<P, C> {
    type Chunk = P;

    #[inline(always)]
    fn load([k_l, k_h]: [V; 2], [iv_l, iv_h]: [V; 2]) -> Self {
        own_frame!({
            let zeros = twice(k_l.zeroed());
            Self {
                lfsr: Lfsr::new(C::join(zeros), C::join(zeros)),
                n10: P::join(zeros),
                s02: Sum::of(P::join([iv_l, k_l])),
                s13: P::join([iv_h, k_h]),
            }
        })
    }

    #[inline(always)]
    fn initialize(&mut self, key: [V; 2]) {
        self.initialization_steps();
        self.lfsr.h = self.lfsr.h ^ C::join(key);
        self.lfsr.look_ahead::<Double>();
    }

    #[inline(always)]
    fn next(&mut self) -> P {
        self.step::<true>()
    }
}

#[inline(always)]
fn pair<P: Halves<Half: Blocks>>(like: P::Half, [low, high]: [u128; 2]) -> P {
    own_frame!(P::join([like.constant(low), like.constant(high)]))
}

#[inline(always)]
fn numbers(pair: impl Halves<Half: Blocks>) -> [u128; 2] {
    let [low, high] = pair.halves();
    own_frame!([low.number(), high.number()])
}

impl<V: Blocks, P: Rounds + Halves<Half = V>, C: CellPair<Half = V>> Paired<P, C> {
    #[inline(always)]
    pub fn resume(like: V, State { lfsr, n, s }: &State<u128>) -> Self {
        let mut lfsr = Lfsr::new(pair(like, lfsr.h.0), pair(like, lfsr.l.0));
        lfsr.look_ahead::<Double>();
        let (s02, s13) = (Sum::of(pair(like, [s[0], s[2]])), pair(like, [s[1], s[3]]));
        Self { lfsr, n10: pair(like, [n[1], n[0]]), s02, s13 }
    }

    #[inline(always)]
    pub fn save(&self, State { lfsr, n, s }: &mut State<u128>) {
        (lfsr.h.0, lfsr.l.0) = (numbers(self.lfsr.h), numbers(self.lfsr.l));
        [n[1], n[0]] = numbers(self.n10);
        [s[0], s[2]] = numbers(self.s02.value());
        [s[1], s[3]] = numbers(self.s13);
    }
}
