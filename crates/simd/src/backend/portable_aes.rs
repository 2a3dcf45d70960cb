//! AES rounds and 16-bit cells without hardware, and without tables.

use super::{Aes, AesKernel, Portable};
use crate::own_frame;
use crate::vector::{Blocks, CellOrder, Cells, Group, RoundCost, Rounds, for_members};
use aes::cipher::Array;
use aes::hazmat::{Block8, cipher_round_par};

impl Portable {
    #[inline(always)]
    pub fn run_aes<K: AesKernel>(self, kernel: K) {
        if crate::MICROCONTROLLER { kernel.run_portably() } else { self.run_aes_apart(kernel) }
    }

    /// Beside other backends, its frame would slow their calls.
    #[inline(never)]
    fn run_aes_apart<K: AesKernel>(self, kernel: K) {
        kernel.run_portably();
    }
}

impl Aes for Portable {
    type Block = u128;
    type Double = Group<u128, 2>;
    type DoubleCells = Group<u128, 2>;
    type Wide = u128;

    #[inline(always)]
    fn block(self) -> u128 {
        0
    }

    #[inline(always)]
    fn wide(self) -> u128 {
        0
    }
}

/// The lowest bit of each cell.
const LOW_BITS: u128 = u128::MAX / 0xffff;

impl Cells for u128 {
    #[inline(always)]
    fn double(self) -> Self {
        (self << 1) & !LOW_BITS
    }

    #[inline(always)]
    fn top_bit_mask(self) -> Self {
        // A compiler makes a product of `(low << 16) - low`, and branches of a long subtraction.
        #[inline(always)]
        fn fill(cells: u128) -> u128 {
            let top = cells as u32 & 0x8000_8000;
            u128::from(top | top.wrapping_sub(top >> 15))
        }
        fill(self) | fill(self >> 32) << 32 | fill(self >> 64) << 64 | fill(self >> 96) << 96
    }
}

#[inline(always)]
fn pick_cells(blocks: &[[u8; 16]; 2], source: &[u8]) -> u128 {
    own_frame!({
        let (cells, _) = blocks.as_flattened().as_chunks::<2>();
        let mut picked = [0; 16];
        for (to, &from) in picked.as_chunks_mut().0.iter_mut().zip(source) {
            *to = cells[usize::from(from) % 16];
        }
        u128::from_le_bytes(picked)
    })
}

impl Blocks for u128 {
    single_block!();

    #[inline(always)]
    fn reverse_bytes(self) -> Self {
        self.swap_bytes()
    }

    #[inline(always)]
    fn permute<O: CellOrder>(self) -> Self {
        pick_cells(&[self.to_le_bytes(); 2], O::SOURCE)
    }

    #[inline(always)]
    fn permute_pair<O: CellOrder>([low, high]: [Self; 2]) -> [Self; 2] {
        let blocks = [low.to_le_bytes(), high.to_le_bytes()];
        [pick_cells(&blocks, O::SOURCE), pick_cells(&blocks, &O::SOURCE[8..])]
    }
}

impl Rounds for u128 {
    const ROUNDS: RoundCost = RoundCost::Software;
    type Form<W: Rounds> = W;

    #[inline(always)]
    fn aes_rounds<const N: usize>(mut states: [Self; N], keys: [Self; N]) -> [Self; N] {
        let mut blocks = Eight::default();
        for_members!(i < N, blocks.0[i] = states[i].to_le_bytes());
        blocks.round();
        for_members!(i < N, states[i] = keys[i] ^ u128::from_le_bytes(blocks.0[i]));
        states
    }
}

/// As many blocks as the `aes` crate's round takes.
#[derive(Default)]
#[repr(align(4))] // Microcontrollers then reach them by words.
pub struct Eight(pub [[u8; 16]; 8]);

impl Eight {
    /// An AES round on each, without a key: a second array would cost stack.
    #[inline(always)]
    pub fn round(&mut self) {
        const NO_KEYS: &Block8 = &Array([Array([0; 16]); 8]);
        if let Some(blocks) =
            Array::slice_as_mut_array(Array::cast_slice_from_core_mut(&mut self.0))
        {
            cipher_round_par(blocks, NO_KEYS);
        }
    }
}
