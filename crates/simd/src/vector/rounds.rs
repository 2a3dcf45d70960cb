//! AES rounds, and the sums that they take and give.

use super::{Group, Vector, for_members};
use crate::own_frame;

/// How an AES round is computed, which decides how often a kernel may repeat one.
#[derive(Clone, Copy)]
pub enum RoundCost {
    /// An instruction or two: worth unrolling.
    Instruction,
    /// A few dozen vector instructions: inlined, but in plain loops.
    Shuffles,
    /// Hundreds of instructions, which need no backend's features: kept out of line.
    Software,
}

/// Blocks that can go through an AES round.
pub trait Rounds: Vector {
    /// How much code a round is.
    const ROUNDS: RoundCost = RoundCost::Instruction;
    /// The form that suits this backend for a sum of two `W`: `W` itself, or two terms.
    type Form<W: Rounds>: Sum<W>;

    /// SubBytes, ShiftRows and MixColumns on each state, then XOR with its key. Independent rounds
    /// come together because software computes several for the price of one.
    fn aes_rounds<const N: usize>(states: [Self; N], keys: [Self; N]) -> [Self; N];

    /// The round of `self ^ term`, with no key. Arm's instruction overwrites `self`.
    #[inline(always)]
    fn round_of_sum(self, term: Self) -> Self {
        Self::aes_rounds([self ^ term], [self.zeroed()])[0]
    }
}

/// A sum of two `V`.
pub type SumOf<V> = <V as Rounds>::Form<V>;

/// The input or the output of a round. On x86 the instruction adds a key after the round, so a sum
/// is just its value. On Arm it adds one before, so two terms that stay apart are added for free.
pub trait Sum<V>: Copy {
    /// Whether a round overwrites its input, so that it should be the last use of that.
    const IN_PLACE: bool;

    /// With only one term.
    fn of(value: V) -> Self;
    /// `a ^ b ^ c`, in a form whose value outlasts its round without a copy.
    fn of_three(a: V, b: V, c: V) -> Self;
    /// The terms added up.
    fn value(self) -> V;
    /// The same, for use after its round.
    fn kept(self) -> V;
    /// As [`Rounds::aes_rounds`].
    fn rounds<const N: usize>(states: [Self; N], keys: [V; N]) -> [Self; N];
}

impl<V: Rounds> Sum<V> for V {
    const IN_PLACE: bool = false;

    #[inline(always)]
    fn of(value: V) -> V {
        value
    }

    #[inline(always)]
    fn of_three(a: V, b: V, c: V) -> V {
        a.xor3(b, c)
    }

    #[inline(always)]
    fn value(self) -> V {
        self
    }

    #[inline(always)]
    fn kept(self) -> V {
        self
    }

    #[inline(always)]
    fn rounds<const N: usize>(states: [V; N], keys: [V; N]) -> [V; N] {
        V::aes_rounds(states, keys)
    }
}

/// A sum whose terms stay apart. A round overwrites the first.
#[derive(Clone, Copy)]
pub struct Terms<V>(V, V);

impl<V: Rounds> Sum<V> for Terms<V> {
    const IN_PLACE: bool = true;

    #[inline(always)]
    fn of(value: V) -> Self {
        own_frame!(Self(value, value.zeroed()))
    }

    /// With three-input logic, the round overwrites a zero, which those cores make for nothing.
    #[inline(always)]
    fn of_three(a: V, b: V, c: V) -> Self {
        own_frame!(if const { V::THREE_INPUT_LOGIC } {
            Self(a.zeroed(), a.xor3(b, c))
        } else {
            Self((b ^ c).pinned(), a)
        })
    }

    #[inline(always)]
    fn value(self) -> V {
        own_frame!(self.0 ^ self.1)
    }

    #[inline(always)]
    fn kept(self) -> V {
        if const { V::THREE_INPUT_LOGIC } {
            self.value()
        } else {
            own_frame!(self.value().in_order())
        }
    }

    #[inline(always)]
    fn rounds<const N: usize>(mut states: [Self; N], keys: [V; N]) -> [Self; N] {
        for_members!(i < N, states[i] = Self(states[i].0.round_of_sum(states[i].1), keys[i]));
        states
    }
}

impl<V: Rounds> Rounds for Group<V, 2> {
    const ROUNDS: RoundCost = V::ROUNDS;
    type Form<W: Rounds> = V::Form<W>;

    #[inline(always)]
    fn aes_rounds<const N: usize>(mut states: [Self; N], keys: [Self; N]) -> [Self; N] {
        for_members!(i < N, states[i] = Self(V::aes_rounds(states[i].0, keys[i].0)));
        states
    }

    #[inline(always)]
    fn round_of_sum(self, Self([a, b]): Self) -> Self {
        Self([self.0[0].round_of_sum(a), self.0[1].round_of_sum(b)])
    }
}
