//! The backend without vector instructions.

use super::{Backend, Kernel, Simd};
use crate::vector::{Group, Lanes, Vector};

/// The token that proves nothing.
#[derive(Clone, Copy)]
pub struct Portable;

impl Portable {
    #[inline(always)]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        if crate::MICROCONTROLLER { kernel.run(self) } else { self.run_apart(kernel) }
    }

    /// So that the other backends do not pay for its stack frame.
    #[inline(never)]
    fn run_apart<K: Kernel>(self, kernel: K) -> K::Output {
        kernel.run(self)
    }
}

impl Simd for Portable {
    const HARDWARE: bool = false;
    type Quad = Group<u32, 4>;
    type Lanes = Group<u32, 4>;
    type Narrow = Self::Lanes;

    #[inline(always)]
    fn backend(self) -> Backend {
        Backend::PORTABLE
    }

    #[inline(always)]
    fn quad(self) -> Self::Quad {
        Group([0; 4])
    }

    #[inline(always)]
    fn lanes(self) -> Self::Lanes {
        Group([0; 4])
    }

    #[inline(always)]
    fn narrow_lanes(self) -> Self::Lanes {
        self.lanes()
    }
}

impl Lanes for Group<u32, 4> {
    #[inline(always)]
    fn gather(self, first: usize, block: impl Copy + Fn(usize) -> [u8; 16]) -> Self {
        self.load(&block(first))
    }

    #[inline(always)]
    fn transpose(rows: [Self; 4]) -> [Self; 4] {
        core::array::from_fn(|i| Group(rows.map(|row| row.0[i])))
    }

    #[inline(always)]
    fn zip_words(self, Group(b): Self) -> [Self; 2] {
        let a = self.0;
        [Group([a[0], b[0], a[1], b[1]]), Group([a[2], b[2], a[3], b[3]])]
    }

    #[inline(always)]
    fn shuffle_bytes(self, source: [u8; 16]) -> Self {
        let mut bytes = [0; 16];
        self.store(&mut bytes);
        self.load(&source.map(|i| bytes.get(usize::from(i)).copied().unwrap_or(0)))
    }

    #[inline(always)]
    fn zip_blocks(self, other: Self) -> [Self; 2] {
        [self, other]
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        (0..4).map(|i| u32::from(self.0[i] == 0) << i).sum()
    }
}
