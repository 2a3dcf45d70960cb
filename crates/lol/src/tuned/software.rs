//! A step without AES instructions, in three calls. On a microcontroller each spills most of the
//! state, and as calls they do so in turn, in the same stack.

use crate::generator::Step;
use quintet_simd::vector::{Rounds, Sum, after, after_mut, for_members};
use quintet_simd::{Eight, own_frame};

#[inline(always)]
pub fn step<V: Rounds, const N: usize, S: Step<V, N>>(state: &mut S) -> S::Z {
    let mut blocks = gather(state);
    blocks.round();
    update(state, &blocks)
}

/// Inputs are repeated in the spare blocks, since clearing those would take a call.
#[inline(never)]
fn gather<V: Rounds, const N: usize>(state: &impl Step<V, N>) -> Eight {
    let ((inputs, _), mut blocks) = (state.rounds(), Eight::default());
    let bytes = blocks.0.as_flattened_mut();
    for_members!(i < 4, {
        inputs[i % N].value().store(after_mut(bytes, i * V::BYTES));
        if const { V::BYTES == 16 } {
            inputs[i % N].value().store(after_mut(bytes, 64 + i * 16));
        }
    });
    blocks
}

#[inline(never)]
fn update<V: Rounds, const N: usize, S: Step<V, N>>(state: &mut S, blocks: &Eight) -> S::Z {
    let sums = own_frame!({
        let (_, mut sums) = state.rounds();
        for_members!(
            i < N,
            sums[i] = sums[i] ^ sums[i].load(after(blocks.0.as_flattened(), i * V::BYTES))
        );
        sums
    });
    state.update::<false>(
        #[inline(always)]
        |i| Sum::of(sums[i]),
    )
}
