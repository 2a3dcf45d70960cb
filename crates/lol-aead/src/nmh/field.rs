//! Sums of products in NMH's fields. Bit i of a little-endian block is the coefficient of xⁱ.

use crate::tuned::nmh_sums::Sum;
use quintet_modes::xor_front;
use quintet_simd::wipe;

impl<const N: usize> Sum<N> {
    pub const ZERO: Self = Self([[0; N]; 2]);

    /// The modulus is x¹²⁸ + x⁷ + x² + x + 1, or x²⁵⁶ + x¹⁰ + x⁵ + x² + 1.
    const TAIL: [u32; 3] = if N == 16 { [7, 2, 1] } else { [10, 5, 2] };

    pub fn add_blocks(&mut self, blocks: &[u8]) {
        for block in blocks.as_chunks::<N>().0 {
            xor_front(&mut (&mut self.0[0][..]).into(), block);
        }
    }

    /// Writes the remainder, and erases the sum.
    pub fn reduce(&mut self, remainder: &mut [u8; N]) {
        let (words, _) = self.0.as_flattened_mut().as_chunks_mut::<4>();
        // From the top down, each word moves a block lower and is multiplied by the tail.
        for i in (0..N / 4).rev() {
            let word = u32::from_le_bytes(words[i + N / 4]);
            let (low, high) = (u32::from_le_bytes(words[i]), u32::from_le_bytes(words[i + 1]));
            let [a, b, c] = Self::TAIL;
            words[i] = (low ^ word ^ word << a ^ word << b ^ word << c).to_le_bytes();
            words[i + 1] =
                (high ^ word >> (32 - a) ^ word >> (32 - b) ^ word >> (32 - c)).to_le_bytes();
        }
        *remainder = self.0[0];
        wipe(self.0.as_flattened_mut());
    }
}
