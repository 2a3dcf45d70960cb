//! Several narrow vectors acting as one wide one.

use super::partial::{load_halves, store_halves};
use super::{
    Bits, Blocks, CellOrder, CellPair, Cells, Clmul, Halves, Lanes, Quad, Vector, Word, after,
    after_mut, twice,
};
use crate::own_frame;
use core::ops::{BitAnd, BitOr, BitXor};

/// Two or four vectors, in memory order.
#[derive(Clone, Copy)]
pub struct Group<V, const N: usize>(pub [V; N]);

/// Runs a statement for each member. Written out, because a loop that the compiler declines to
/// unroll would move the members from registers to memory.
#[macro_export]
macro_rules! for_members {
    ($i:ident < $count:expr, $body:expr) => {
        $crate::for_members!($i < $count, $body, 0 1 2 3)
    };
    ($i:ident < $count:expr, $body:expr, $($index:literal)+) => {{
        const { assert!($count <= 4) };
        $(if const { $index < $count } {
            let $i = $index % $count;
            $body;
        })+
    }};
}

/// Defines methods that act on each member, with arguments that are groups or shared by all.
macro_rules! memberwise {
    ($($method:ident($($group:ident),* $(; $shared:ident)?);)+) => {$(
        #[inline(always)]
        fn $method(mut self $(, $group: Self)* $(, $shared: u32)?) -> Self {
            for_members!(i < N, self.0[i] = self.0[i].$method($($group.0[i]),* $($shared)?));
            self
        }
    )+};
}

macro_rules! operators {
    ($($Trait:ident $method:ident),+) => {$(
        impl<V: Bits, const N: usize> $Trait for Group<V, N> {
            type Output = Self;
            memberwise! { $method(other); }
        }
    )+};
}

operators!(BitXor bitxor, BitAnd bitand, BitOr bitor);

impl<V, const N: usize> super::Sealed for Group<V, N> {}

impl<V: Bits, const N: usize> Bits for Group<V, N> {
    const THREE_INPUT_LOGIC: bool = V::THREE_INPUT_LOGIC;
    const REGISTERS: usize = V::REGISTERS;

    memberwise! { pinned(); and_not(b); xor3(b, c); xor_and(b, c); xor_and_not(b, c); }

    /// Elsewhere it would only fill the frames of an unoptimised build.
    #[cfg(target_arch = "aarch64")]
    #[inline(always)]
    fn in_order(mut self) -> Self {
        own_frame!(for_members!(i < N, self.0[i] = self.0[i].in_order()));
        self
    }
}

impl<V: Word, const N: usize> Word for Group<V, N> {
    const ROTATES: bool = V::ROTATES;

    memberwise! {
        splat(; value); add(other); shl(; distance); shr(; distance); rotl(; distance); byte_swap();
    }
}

impl<V: Vector, const N: usize> Vector for Group<V, N> {
    const BYTES: usize = N * V::BYTES;
    const MASKED_LOADS: bool = V::MASKED_LOADS;

    #[inline(always)]
    fn load(mut self, bytes: &[u8]) -> Self {
        own_frame!({
            for_members!(i < N, self.0[i] = self.0[i].load(after(bytes, i * V::BYTES)));
            self
        })
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        own_frame!({
            for_members!(i < N, self.0[i].store(after_mut(bytes, i * V::BYTES)));
        })
    }

    #[inline(always)]
    fn load_partial(mut self, bytes: &[u8]) -> Self {
        if const { N == 2 && !V::MASKED_LOADS } {
            [self.0[0], self.0[N - 1]] = load_halves(Group(twice(self.0[0])), bytes).0;
        } else {
            for_members!(i < N, self.0[i] = self.0[i].load_partial(after(bytes, i * V::BYTES)));
        }
        self
    }

    #[inline(always)]
    fn store_partial(self, bytes: &mut [u8]) {
        if const { N == 2 && !V::MASKED_LOADS } {
            store_halves(Group([self.0[0], self.0[N - 1]]), bytes);
        } else {
            for_members!(i < N, self.0[i].store_partial(after_mut(bytes, i * V::BYTES)));
        }
    }
}

impl<V: Word> Quad for Group<V, 4> {
    #[inline(always)]
    fn swap_neighbours(self) -> Self {
        let [a, b, c, d] = self.0;
        Self([b, a, d, c])
    }

    #[inline(always)]
    fn swap_pairs(self) -> Self {
        let [a, b, c, d] = self.0;
        Self([c, d, a, b])
    }

    #[inline(always)]
    fn with_words(mut self, words: [u32; 4]) -> Self {
        for_members!(i < 4, self.0[i] = self.0[i].splat(words[i]));
        self
    }
}

impl<V: Lanes> Lanes for Group<V, 2> {
    #[inline(always)]
    fn gather(self, first: usize, block: impl Copy + Fn(usize) -> [u8; 16]) -> Self {
        Self([self.0[0].gather(first, block), self.0[1].gather(first + V::COUNT / 4, block)])
    }

    #[inline(always)]
    fn transpose(mut rows: [Self; 4]) -> [Self; 4] {
        for_members!(i < 2, {
            let [a, b, c, d] = &mut rows;
            [a.0[i], b.0[i], c.0[i], d.0[i]] = V::transpose([a.0[i], b.0[i], c.0[i], d.0[i]]);
        });
        rows
    }

    #[inline(always)]
    fn zip_words(self, other: Self) -> [Self; 2] {
        let ([a, b], [c, d]) = (self.0[0].zip_words(other.0[0]), self.0[1].zip_words(other.0[1]));
        [Self([a, c]), Self([b, d])]
    }

    #[inline(always)]
    fn shuffle_bytes(self, source: [u8; 16]) -> Self {
        Self([self.0[0].shuffle_bytes(source), self.0[1].shuffle_bytes(source)])
    }

    #[inline(always)]
    fn zip_blocks(self, other: Self) -> [Self; 2] {
        [Self(self.0[0].zip_blocks(other.0[0])), Self(self.0[1].zip_blocks(other.0[1]))]
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        self.0[0].zero_lanes() | self.0[1].zero_lanes() << V::COUNT
    }
}

impl<V: Vector> Halves for Group<V, 2> {
    type Half = V;

    #[inline(always)]
    fn join(halves: [V; 2]) -> Self {
        Self(halves)
    }

    #[inline(always)]
    fn halves(self) -> [V; 2] {
        self.0
    }
}

impl<V: Blocks> Cells for Group<V, 2> {
    const FILLS_THE_PIPES: bool = V::BLOCKS == 1;

    #[inline(always)]
    fn double(self) -> Self {
        Self([self.0[0].double(), self.0[1].double()])
    }

    #[inline(always)]
    fn top_bit_mask(self) -> Self {
        Self([self.0[0].top_bit_mask(), self.0[1].top_bit_mask()])
    }
}

impl<V: Blocks> CellPair for Group<V, 2> {
    #[inline(always)]
    fn permute_across<O: CellOrder>(self) -> Self {
        Self(V::permute_pair::<O>(self.0))
    }
}

/// Two registers for two messages, on a processor that has more pipes than one message fills.
impl<V: Blocks<Block = V>> Blocks for Group<V, 2> {
    type Block = V;

    #[inline(always)]
    fn reverse_bytes(self) -> Self {
        Self([self.0[0].reverse_bytes(), self.0[1].reverse_bytes()])
    }

    #[inline(always)]
    fn with_blocks(self, [a, b, ..]: [V; 4]) -> Self {
        Self([a, b])
    }

    #[inline(always)]
    fn first_block(self) -> V {
        self.0[0]
    }

    #[inline(always)]
    fn blocks(self) -> [V; 4] {
        [self.0[0], self.0[1], self.0[0], self.0[1]]
    }

    #[inline(always)]
    fn permute<O: CellOrder>(self) -> Self {
        Self([self.0[0].permute::<O>(), self.0[1].permute::<O>()])
    }

    #[inline(always)]
    fn permute_pair<O: CellOrder>([Self(low), Self(high)]: [Self; 2]) -> [Self; 2] {
        let [a, b] = V::permute_pair::<O>([low[0], high[0]]);
        let [c, d] = V::permute_pair::<O>([low[1], high[1]]);
        [Self([a, c]), Self([b, d])]
    }
}

impl<V: Clmul<Block = V>> Clmul for Group<V, 2> {
    const PMULL: bool = V::PMULL;

    #[inline(always)]
    fn swap_u64(self) -> Self {
        Self([self.0[0].swap_u64(), self.0[1].swap_u64()])
    }

    #[inline(always)]
    fn clmul<const I: usize, const J: usize>(self, Self([a, b]): Self) -> Self {
        Self([self.0[0].clmul::<I, J>(a), self.0[1].clmul::<I, J>(b)])
    }

    #[inline(always)]
    fn ghash_order(self) -> Self {
        Self([self.0[0].ghash_order(), self.0[1].ghash_order()])
    }

    #[inline(always)]
    fn zip_u64(self, Self(other): Self) -> [Self; 2] {
        let ([a, b], [c, d]) = (self.0[0].zip_u64(other[0]), self.0[1].zip_u64(other[1]));
        [Self([a, c]), Self([b, d])]
    }
}
