//! Comparing tags.

use core::hint::black_box;
use quintet_simd::{MICROCONTROLLER, SMALL, reveal, wipe};
use subtle::{Choice, ConstantTimeEq};

/// Compares `received` with the start of `valid` in constant time, and erases `valid`. An empty tag
/// never matches, nor does one that is too long.
#[inline(always)]
pub fn tags_match(valid: &mut [u8], received: &[u8]) -> bool {
    // Rust 1.95 can miscompile `u128` for AVR, which gains nothing from it.
    match (valid.first_chunk(), <[u8; 16]>::try_from(received)) {
        (Some(whole), Ok(full)) if !SMALL && usize::BITS > 16 => {
            verdict(u128::from_ne_bytes(*whole).ct_eq(&u128::from_ne_bytes(full)), valid)
        }
        _ => bytes_match(valid, received),
    }
}

#[inline(always)]
fn bytes_match(valid: &mut [u8], received: &[u8]) -> bool {
    verdict(valid.get(..received.len().max(1)).unwrap_or(valid).ct_eq(received), valid)
}

#[inline(always)]
fn verdict(equal: Choice, valid: &mut [u8]) -> bool {
    let equal = equal.unwrap_u8();
    wipe(valid);
    reveal(equal) == 1
}

/// [`tags_match`] in a frame of its own, for a caller whose frame is not cleared. Inlined, it can
/// leave copies of `valid` there.
#[inline(always)]
pub fn tags_match_below<const N: usize>(valid: &mut [u8; N], received: &[u8]) -> bool {
    #[inline(never)]
    fn compare<const N: usize>(
        valid: &mut [u8; N],
        received: &(impl AsRef<[u8]> + ?Sized),
    ) -> bool {
        if MICROCONTROLLER {
            // One loop for every length. Unrolled, a short tag would take more flash than a full one.
            bytes_match(valid, black_box(received.as_ref()))
        } else {
            tags_match(valid, received.as_ref())
        }
    }
    // A known length is quicker, but takes a second copy of the code.
    match <&[u8; N]>::try_from(received) {
        Ok(full) if !SMALL && !MICROCONTROLLER => compare(valid, full),
        _ => compare(valid, received),
    }
}

#[test]
fn only_a_prefix_of_one_to_sixteen_bytes_matches() {
    for length in 0..=17 {
        let mut valid = [7; 16];
        assert_eq!(tags_match(&mut valid, &[7; 17][..length]), (1..=16).contains(&length));
        assert_eq!(valid, [0; 16]);
        assert!(!tags_match(&mut [7; 16], &[6; 17][..length]));
    }
}
