//! Input and output that may be the same bytes.

use crate::vector::{Bits, after};
use core::mem::MaybeUninit;
use hybrid_array::{Array, ArraySize};

/// Input and output of equal length, in one place or in two.
pub type Buffer<'a> = inout::InOutBuf<'a, 'a, u8>;

/// Working through a [`Buffer`] from the front, with no way to panic.
pub trait Take: Sized {
    /// Removes and returns the first `count` bytes, if there are so many.
    fn take(&mut self, count: usize) -> Option<Self>;

    /// Removes and returns the first `count` bytes, or all.
    fn take_up_to(&mut self, count: usize) -> Self;
}

impl Take for Buffer<'_> {
    #[inline(always)]
    fn take(&mut self, count: usize) -> Option<Self> {
        if count <= self.len() { Some(self.take_up_to(count)) } else { None }
    }

    #[inline(always)]
    fn take_up_to(&mut self, count: usize) -> Self {
        let count = if count <= self.len() { count } else { self.len() };
        let left = self.len() - count;
        let (input, output) = self.reborrow().into_raw();
        // `split_at` can panic, and a build for size does not inline it to find that it will not.
        // SAFETY: the two parts are disjoint, and together they are the buffer that is replaced,
        // whose pointers came from references.
        unsafe {
            if !cfg!(debug_assertions) {
                core::hint::assert_unchecked(!input.is_null());
                core::hint::assert_unchecked(!output.is_null());
            }
            *self = Buffer::from_raw(input.add(count), output.add(count), left);
            Buffer::from_raw(input, output, count)
        }
    }
}

/// XORs whole words of `bytes` into the front of `buffer`, if all three places are aligned, and
/// removes them. It returns the bytes that are left. Most microcontrollers load no other words.
#[inline(always)]
pub fn xor_aligned<'b>(buffer: &mut Buffer<'_>, bytes: &'b [u8]) -> &'b [u8] {
    let places = buffer.get_in().as_ptr().addr() | buffer.get_out().as_ptr().addr();
    let aligned = (places | bytes.as_ptr().addr()).is_multiple_of(4);
    let words = if aligned { buffer.len().min(bytes.len()) / 4 } else { 0 };
    let (input, output) = buffer.take_up_to(4 * words).into_raw();
    let (input, output, key) =
        (input.cast::<u32>(), output.cast::<u32>(), bytes.as_ptr().cast::<u32>());
    // The pin keeps the loop from being unrolled.
    for i in 0..words {
        // SAFETY: each place has so many words, and is aligned.
        unsafe { output.add(i).write(input.add(i).read() ^ key.add(i).read().pinned()) };
    }
    after(bytes, 4 * words)
}

/// The first `N` bytes, with zeros for any that are missing. In a build for size, `Array`'s own
/// `from_fn`, `clone` and `default` take seven instructions for each byte.
#[inline(always)]
pub fn truncate<N: ArraySize>(bytes: &[u8]) -> Array<u8, N> {
    let (mut array, size) = (MaybeUninit::<Array<u8, N>>::zeroed(), size_of::<Array<u8, N>>());
    let count = if bytes.len() < size { bytes.len() } else { size };
    // SAFETY: both hold `count` bytes. `ArraySize` promises that the array consists of `u8`s alone.
    unsafe {
        array.as_mut_ptr().cast::<u8>().copy_from_nonoverlapping(bytes.as_ptr(), count);
        array.assume_init()
    }
}

/// The same bytes, written a whole block at a time. A nonce is often put together from a counter and
/// zeros, and x86 cannot forward such narrow stores to a vector load: it would wait until the
/// previous message is done.
#[inline(always)]
pub fn stored_by_blocks<N: ArraySize>(bytes: Array<u8, N>) -> Array<u8, N> {
    #[cfg(all(
        target_arch = "x86_64",
        target_feature = "sse2",
        not(quintet_backend = "portable"),
        not(miri)
    ))]
    let bytes = {
        let (mut bytes, mut done) = (bytes, 0);
        while done + 16 <= size_of::<Array<u8, N>>() {
            // SAFETY: the block is within the array, and the assembly has no instruction.
            unsafe {
                let place = (&raw mut bytes).byte_add(done).cast::<core::arch::x86_64::__m128i>();
                let mut block = place.read_unaligned();
                core::arch::asm!("/* {0} */", inout(xmm_reg) block, options(pure, nomem, nostack, preserves_flags));
                place.write_unaligned(block);
            }
            done += 16;
        }
        bytes
    };
    bytes
}

#[test]
fn truncation_neither_reads_nor_writes_past_an_end() {
    let three = truncate::<hybrid_array::sizes::U3>;
    assert_eq!(
        [0, 2, 3, 4].map(|n| three(&[1, 2, 3, 4][..n]).0),
        [[0; 3], [1, 2, 0], [1, 2, 3], [1, 2, 3]]
    );
}

/// Copies `bytes` into `room`, if they fit. Clearing the room first would take as long again.
#[inline(always)]
pub fn copy_into<'r, const N: usize>(
    room: &'r mut MaybeUninit<[u8; N]>,
    bytes: &[u8],
) -> Option<&'r [u8]> {
    let start = room.as_mut_ptr().cast::<u8>();
    // SAFETY: the room holds that many bytes, which are written before they are read.
    (bytes.len() <= N).then(|| unsafe {
        start.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
        core::slice::from_raw_parts(start, bytes.len())
    })
}
