//! What the two designs have in common: the initialisation, and a state that gives 32 bytes at a time.

use crate::keystream::Keystream;
use crate::tuned::groups::Limits;
use crate::tuned::software;
use cipher::array::{Array, ArraySize};
use quintet_simd::vector::{Bits, Blocks, Halves, RoundCost, Rounds, Sum, SumOf};
use quintet_simd::{Aes, Buffer, own_frame, unroll};

/// The bytes that a generator makes at a time.
pub const CHUNK: usize = 32;

/// IV_l and IV_h. LOL-MINI reads only the first.
pub type Iv<'a> = [&'a [u8; 16]; 2];

/// The halves of an IV of 16 or 32 bytes.
#[inline(always)]
pub fn split_iv(iv: &Array<u8, impl ArraySize>) -> Iv<'_> {
    let (blocks, _) = iv.as_chunks();
    [&blocks[0], &blocks[blocks.len() - 1]]
}

/// LOL-MINI or LOL-DOUBLE.
pub trait Design: Copy + 'static {
    /// The state as in the paper, with a message in each block of `V`.
    type State<V: Blocks + Rounds>: Generator<V>;
    /// One message's state in a backend's registers.
    type Registers<A: Aes>: Generator<A::Block>;

    /// Its place in a table of kernels: 0 for LOL-MINI and 1 for LOL-DOUBLE.
    const INDEX: usize;
    /// Which groups of messages are quicker in lanes.
    const LIMITS: Limits;

    /// The halves of the key and of the IV, from a state that has only been loaded.
    fn loaded(state: &Self::State<u128>) -> [[u128; 2]; 2];
    /// Brings a state from memory.
    fn resume<A: Aes>(aes: A, state: &Self::State<u128>) -> Self::Registers<A>;
    /// Puts it back.
    fn save<A: Aes>(registers: &Self::Registers<A>, state: &mut Self::State<u128>);
    /// `Keystream::apply`, compiled in this crate.
    fn apply(keystream: &mut Keystream<Self>, buffer: Buffer<'_>);
}

/// The update function of a design, with `N` AES rounds on vectors of type `V`.
pub(crate) trait Step<V: Rounds, const N: usize>: Sized {
    type Z;

    /// The input of each round R, and what is added to its output.
    fn rounds(&self) -> ([SumOf<V>; N], [V; N]);
    /// Updates the state from those sums, which `round` gives by their places, and returns Z.
    /// `KEYSTREAM` says that nothing else changes the state.
    ///
    /// Arm's round overwrites its input, and runs only when `round` is called. So each register is
    /// last used by its own round, and `in_order` holds the compiler to that. None is then copied.
    fn update<const KEYSTREAM: bool>(&mut self, round: impl Fn(usize) -> SumOf<V>) -> Self::Z;
    /// Adds Z to the state, as each step of the initialisation does.
    fn feed_back(&mut self, z: Self::Z);

    #[inline(always)]
    fn step<const KEYSTREAM: bool>(&mut self) -> Self::Z {
        if const { matches!(V::ROUNDS, RoundCost::Software) } {
            return software::step(self);
        }
        own_frame!({
            let (inputs, keys) = own_frame!(self.rounds());
            if const { SumOf::<V>::IN_PLACE } {
                return self.update::<KEYSTREAM>(
                    #[inline(always)]
                    |i| own_frame!(Sum::rounds([inputs[i]], [keys[i]])[0]),
                );
            }
            let sums = own_frame!(Sum::rounds(inputs, keys));
            self.update::<KEYSTREAM>(
                #[inline(always)]
                |i| sums[i],
            )
        })
    }

    #[inline(always)]
    fn initialization_step(&mut self) {
        own_frame!({
            let z = self.step::<false>();
            self.feed_back(z);
        });
    }

    /// The twelve steps before the first output. They are most of a short message's time, and
    /// unrolled, the first ones shed their work on zeros.
    #[inline(always)]
    fn initialization_steps(&mut self) {
        if const { unrolls::<V>() } {
            unroll!(_ in 0..3 { unroll!(_ in 0..4 { self.initialization_step(); }); });
        } else {
            // The pin keeps the loop from being unrolled.
            for _ in 0..12u32.pinned() {
                self.initialization_step();
            }
        }
    }
}

pub(crate) const fn unrolls<V: Rounds>() -> bool {
    matches!(V::ROUNDS, RoundCost::Instruction)
}

/// A keystream for each block of `V`, 32 bytes at a time.
pub trait Generator<V: Blocks>: Copy {
    /// Each keystream's next block, and the one after it.
    type Chunk: Halves<Half = V>;

    /// The state before the initialisation phase, from the halves of the key and of the IV.
    fn load(key: [V; 2], iv: [V; 2]) -> Self;
    /// Runs that phase, in place: a microcontroller has no stack for a second state.
    fn initialize(&mut self, key: [V; 2]);
    /// The next 32 bytes.
    fn next(&mut self) -> Self::Chunk;
}
