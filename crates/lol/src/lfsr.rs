//! The LFSR of the nonlinear driver (§3.1 and §4.1 of the paper).

use quintet_simd::own_frame;
use quintet_simd::vector::{Blocks, Cells};

/// The field polynomials g₀ to g₁₅ without their y¹⁶. LOL-MINI has the first eight.
const C: [u16; 16] = [
    0x35c9, 0x952b, 0xd4b1, 0x4ab5, 0xa291, 0x7eed, 0xa31b, 0x7ca1, 0xc553, 0x7dc5, 0x0d83, 0xb2eb,
    0xd52f, 0x9fb7, 0x44e1, 0xf069,
];

/// Cells 0 to 7 of C for `half` = 0, or cells 8 to 15, in every block.
#[inline(always)]
pub fn polynomials<V: Blocks>(like: V, half: usize) -> V {
    const fn block(half: usize) -> u128 {
        let (mut block, mut cell) = (0, 0);
        while cell < 8 {
            block |= (C[8 * half + cell] as u128) << (16 * cell);
            cell += 1;
        }
        block
    }
    like.constant(if half == 0 { const { block(0) } } else { const { block(1) } })
}

/// The parameters (C, σ) of an LFSR whose registers are of type `V`.
pub trait Parameters<V> {
    fn c(like: V) -> V;
    fn sigma(register: V) -> V;
}

/// The registers H and L.
#[derive(Clone, Copy)]
pub struct Lfsr<V> {
    pub h: V,
    pub l: V,
    /// `(H << 1) ⊕ σ(L)`: the feedback but for the reduction. Valid after `look_ahead`.
    partial: V,
}

impl<V: Cells> Lfsr<V> {
    const LOOKS_AHEAD: bool = V::THREE_INPUT_LOGIC && !V::FILLS_THE_PIPES;

    #[inline(always)]
    pub fn new(h: V, l: V) -> Self {
        Self { h, l, partial: h }
    }

    /// Prepares for steps with `AHEAD`, which nothing else may come between.
    #[inline(always)]
    pub fn look_ahead<P: Parameters<V>>(&mut self) {
        if Self::LOOKS_AHEAD {
            self.partial = self.linear_part::<P>();
        }
    }

    #[inline(always)]
    fn linear_part<P: Parameters<V>>(&self) -> V {
        own_frame!({ self.h.double() ^ P::sigma(self.l) })
    }

    /// Shifts in F = (C × H) ⊕ σ(L), and returns it.
    ///
    /// With `AHEAD` and three-input logic, one more instruction starts on the next F before this
    /// one is known, which shortens the chain from H to H from three instructions to two.
    #[inline(always)]
    pub fn step<P: Parameters<V>, const AHEAD: bool>(&mut self) -> V {
        own_frame!({
            let ahead = AHEAD && Self::LOOKS_AHEAD;
            let partial = if ahead { self.partial } else { self.linear_part::<P>().pinned() };
            let (c, overflow) = (P::c(self.h), self.h.top_bit_mask());
            let f = if const { V::THREE_INPUT_LOGIC && !AHEAD } {
                // Left open, so that the feedback of Z can be the third input of this XOR.
                partial ^ (overflow & c)
            } else {
                partial.xor_and(overflow, c).pinned()
            };
            if ahead {
                self.partial =
                    own_frame!(partial.double().xor3(overflow & c.double(), P::sigma(self.h)));
            }
            (self.h, self.l) = (f, self.h);
            f
        })
    }
}
