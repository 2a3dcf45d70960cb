//! Vectors of independent 16-byte blocks, with the operations that LOL needs.

use super::{Lanes, Vector, for_members, four_times};
use crate::own_frame;

/// A permutation of eight or sixteen cells, fixed at compile time.
pub trait CellOrder {
    /// The source of each output cell.
    const SOURCE: &'static [u8];
}

/// 16-bit cells.
pub trait Cells: Vector {
    /// Whether one chain of operations on this type already keeps the vector pipes busy, so that
    /// more instructions cannot buy a shorter time.
    const FILLS_THE_PIPES: bool = false;

    /// Shifts each cell left by one bit.
    fn double(self) -> Self;
    /// Fills each cell with its top bit.
    fn top_bit_mask(self) -> Self;
}

/// Two blocks, or two vectors of blocks.
pub trait Halves: Vector {
    /// One of the two.
    type Half: Vector;

    /// Puts two blocks together, in memory order.
    fn join(halves: [Self::Half; 2]) -> Self;
    /// The two blocks, in memory order.
    fn halves(self) -> [Self::Half; 2];

    /// Exchanges the halves.
    #[inline(always)]
    fn swap_halves(self) -> Self {
        let [low, high] = self.halves();
        Self::join([high, low])
    }
}

/// Two blocks as one row of sixteen cells.
pub trait CellPair: Cells + Halves {
    /// Reorders the sixteen cells.
    fn permute_across<O: CellOrder>(self) -> Self;
}

/// Blocks as polynomials over GF(2). Each operation acts on every block alike.
pub trait Clmul: Blocks {
    /// Whether the instruction is Arm's, which takes only like halves and is as quick as an XOR.
    const PMULL: bool = false;

    /// The carry-less product of 64-bit half `I` of `self` and half `J` of `other`.
    fn clmul<const I: usize, const J: usize>(self, other: Self) -> Self;
    /// Exchanges the 64-bit halves.
    fn swap_u64(self) -> Self;

    /// GHASH's bytes as a polynomial, or the reverse. It is reflected unless `PMULL`.
    #[inline(always)]
    fn ghash_order(self) -> Self {
        self.reverse_bytes()
    }

    /// The lower halves of `self` and `other`, and their upper halves.
    #[inline(always)]
    fn zip_u64(self, other: Self) -> [Self; 2] {
        let crossing = (self.swap_u64() ^ other) & self.constant(u64::MAX.into());
        [self ^ crossing.swap_u64(), other ^ crossing]
    }
}

/// A block whose bytes can index another block.
pub trait LookUp: Lanes + Blocks<Block = Self> {
    /// Replaces each byte of `indices` by that byte of `self`: for 0 to 15, and by zero for 128
    /// and above.
    fn look_up(self, indices: Self) -> Self;
}

/// One, two or four blocks that never meet, so each can belong to another message.
pub trait Blocks: Cells {
    /// One block.
    type Block: Blocks<Block = Self::Block>;
    /// The number of blocks.
    const BLOCKS: usize = Self::BYTES / 16;

    /// The vector of the first blocks, as many as fit.
    fn with_blocks(self, blocks: [Self::Block; 4]) -> Self;
    /// The first block.
    fn first_block(self) -> Self::Block;
    /// The blocks, repeated if there are fewer than four.
    fn blocks(self) -> [Self::Block; 4];
    /// Reverses the 16 bytes of each block.
    fn reverse_bytes(self) -> Self;
    /// Reorders the eight cells of each block.
    fn permute<O: CellOrder>(self) -> Self;
    /// Reorders the sixteen cells of the two blocks at each position.
    fn permute_pair<O: CellOrder>(pair: [Self; 2]) -> [Self; 2];

    /// The vector of `block(0)`, `block(1)` and so on.
    #[inline(always)]
    fn gather_blocks(self, mut block: impl FnMut(usize) -> Self::Block) -> Self {
        own_frame!({
            let mut blocks = four_times(self.first_block());
            for_members!(i < Self::BLOCKS, blocks[i] = block(i));
            self.with_blocks(blocks)
        })
    }

    /// Hands each block and its position to `sink`.
    #[inline(always)]
    fn scatter_blocks(self, mut sink: impl FnMut(usize, Self::Block)) {
        own_frame!({
            let blocks = self.blocks();
            for_members!(i < Self::BLOCKS, sink(i, blocks[i]));
        })
    }

    /// `block` at every position.
    #[inline(always)]
    fn broadcast(self, block: Self::Block) -> Self {
        self.with_blocks(four_times(block))
    }

    /// A little-endian number in every block.
    #[inline(always)]
    fn constant(self, value: u128) -> Self {
        own_frame!({ self.broadcast(self.first_block().load(&value.to_le_bytes())) })
    }

    /// The first block as a little-endian number.
    #[inline(always)]
    fn number(self) -> u128 {
        let mut bytes = [0; 16];
        self.first_block().store(&mut bytes);
        u128::from_le_bytes(bytes)
    }

    /// The XOR of all blocks.
    #[inline(always)]
    fn xor_blocks(self) -> Self::Block {
        let [a, b, c, d] = self.blocks();
        match Self::BLOCKS {
            1 => a,
            2 => a ^ b,
            _ => (a ^ b) ^ (c ^ d),
        }
    }
}

/// Byte indices for a table look-up that gives output block `to` its cells from input block
/// `from`, with `0x80` (which selects zero) for cells from elsewhere.
#[allow(dead_code, reason = "only hardware backends shuffle bytes")]
pub(crate) const fn byte_shuffle(source: &[u8], to: usize, from: u8) -> [u8; 16] {
    let mut indices = [0x80; 16];
    let mut byte = 0;
    while byte < 16 {
        let cell = source[8 * to + byte / 2];
        if cell / 8 == from {
            indices[byte] = 2 * (cell % 8) + (byte % 2) as u8;
        }
        byte += 1;
    }
    indices
}
