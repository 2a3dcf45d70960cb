//! LOL-DOUBLE (§4 of the paper). Lanes and the portable backend run it as it is written here.

use crate::generator::{Design, Generator, Step};
use crate::keystream::{Keystream, Limits};
use crate::lfsr::{Lfsr, Parameters, polynomials};
use crate::tuned::paired::Paired;
use quintet_simd::vector::{
    Bits, Blocks, CellOrder, CellPair, Group, Halves, Rounds, Sum, SumOf, twice,
};
use quintet_simd::{Aes, Buffer, own_frame};

/// The design with a 32-byte IV.
#[derive(Clone, Copy)]
pub struct Double;

struct Sigma;

impl CellOrder for Sigma {
    const SOURCE: &'static [u8] = &[3, 12, 5, 1, 13, 10, 7, 4, 9, 0, 8, 2, 14, 15, 6, 11];
}

impl<V: CellPair<Half: Blocks>> Parameters<V> for Double {
    #[inline(always)]
    fn c(like: V) -> V {
        own_frame!({
            let [half, _] = like.halves();
            V::join([polynomials(half, 0), polynomials(half, 1)])
        })
    }

    #[inline(always)]
    fn sigma(register: V) -> V {
        own_frame!({ register.permute_across::<Sigma>() })
    }
}

#[derive(Clone, Copy)]
pub struct State<V> {
    pub(crate) lfsr: Lfsr<Group<V, 2>>,
    pub(crate) n: [V; 2],
    pub(crate) s: [V; 4],
}

impl<V: Blocks + Rounds> Step<Group<V, 2>, 3> for State<V> {
    /// Z₀ and Z₁.
    type Z = [V; 2];

    #[inline(always)]
    fn rounds(&self) -> ([SumOf<Group<V, 2>>; 3], [Group<V, 2>; 3]) {
        let ([s0, s1, s2, s3], n, l) = (self.s, self.n, self.lfsr.l);
        let inputs = [Sum::of(Group([s1, s3])), Sum::of(Group([s0, s2])), Sum::of(Group(n))];
        (inputs, [l.zeroed(), Group([s1, s3]), l])
    }

    #[inline(always)]
    fn update<const KEYSTREAM: bool>(
        &mut self,
        round: impl Fn(usize) -> SumOf<Group<V, 2>>,
    ) -> [V; 2] {
        let [Group([g0, g1]), Group([s1, s3]), Group(n)] =
            [round(0).value(), round(1).value(), round(2).value()];
        let z = [g0 ^ self.n[0], g1 ^ self.n[1]];
        (self.n, self.s[1], self.s[3]) = (n, s1, s3);
        let Group([f0, f1]) = self.lfsr.step::<Double, KEYSTREAM>();
        (self.s[0], self.s[2]) = (self.s[0].xor3(f0, g1), self.s[2].xor3(f1, g0));
        z
    }

    #[inline(always)]
    fn feed_back(&mut self, [z0, z1]: [V; 2]) {
        own_frame!({
            self.lfsr.h = self.lfsr.h ^ Group([z1, z0]);
            self.n = [self.n[0] ^ z1, self.n[1] ^ z0];
        })
    }
}

impl<V: Blocks + Rounds> Generator<V> for State<V> {
    type Chunk = Group<V, 2>;

    #[inline(always)]
    fn load([k_l, k_h]: [V; 2], [iv_l, iv_h]: [V; 2]) -> Self {
        let zeros = twice(k_l.zeroed());
        Self { lfsr: Lfsr::new(Group(zeros), Group(zeros)), n: zeros, s: [iv_l, iv_h, k_l, k_h] }
    }

    #[inline(always)]
    fn initialize(&mut self, key: [V; 2]) {
        self.initialization_steps();
        self.lfsr.h = self.lfsr.h ^ Group(key);
        self.lfsr.look_ahead::<Double>();
    }

    /// In memory, Z₁ comes first.
    #[inline(always)]
    fn next(&mut self) -> Self::Chunk {
        Group(self.step::<true>()).swap_halves()
    }
}

impl Design for Double {
    type State<V: Blocks + Rounds> = State<V>;
    type Registers<A: Aes> = Paired<A::Double, A::DoubleCells>;

    const INDEX: usize = 1;
    /// One state already fills a 256-bit register, so lanes gain too little to pay for many masks.
    /// On Arm it fills the pipes, and two states do not fit in the registers.
    const LIMITS: Limits =
        Limits { in_lanes: !cfg!(target_arch = "aarch64"), spread: 32, ..Limits::NONE };

    #[inline(always)]
    fn loaded(State { s, .. }: &State<u128>) -> [[u128; 2]; 2] {
        [[s[2], s[3]], [s[0], s[1]]]
    }

    #[inline(always)]
    fn resume<A: Aes>(aes: A, state: &State<u128>) -> Self::Registers<A> {
        Paired::resume(aes.block(), state)
    }

    #[inline(always)]
    fn save<A: Aes>(registers: &Self::Registers<A>, state: &mut State<u128>) {
        registers.save(state);
    }

    fn apply(keystream: &mut Keystream<Self>, buffer: Buffer<'_>) {
        keystream.apply(buffer);
    }
}
