//! Holding secrets.

pub use quintet_simd::ErasedOnDrop as Secret;

/// Bytes that a microcontroller can copy by words.
#[derive(Clone, Copy)]
#[repr(align(4))]
pub struct Aligned<const N: usize>(pub [u8; N]);

impl<const N: usize> AsRef<[u8]> for Aligned<N> {
    #[inline(always)]
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}
