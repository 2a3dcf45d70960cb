//! The bare permutation and its rounds, which provide no security by themselves, and decryption
//! in two passes, which trusts the storage.

use crate::gimli::{ROUND_CONSTANT, sp_box};
use crate::sponge::Gimli;
use core::fmt;
use quintet_modes::duplex;
use quintet_simd::Backend;

pub use quintet_modes::aead::{DecryptStage, FirstPass};

/// Applies Gimli's 24 rounds to twelve words, row after row.
///
/// ```
/// // The designers' test input.
/// let mut state = core::array::from_fn(|i| {
///     let i = i as u32;
///     (i * i * i).wrapping_add(i.wrapping_mul(0x9e37_79b9))
/// });
/// gimli_lwc::hazmat::permute(&mut state);
/// assert_eq!(state[..2], [0xba11_c85a, 0x91ba_d119]);
/// ```
pub fn permute(state: &mut [u32; 12]) {
    duplex::permute::<Gimli, _>(Backend::detect(), state, 0);
}

/// A round number is not from 1 to 24.
///
/// ```
/// use gimli_lwc::hazmat::{InvalidRound, round};
///
/// // The rounds count down from 24 to 1, so there is no round 0.
/// let mut state = [7; 12];
/// assert_eq!(round(&mut state, 0), Err(InvalidRound));
/// assert_eq!(state, [7; 12]);
/// ```
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct InvalidRound;

impl fmt::Display for InvalidRound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Gimli's rounds are numbered from 24 down to 1")
    }
}

impl core::error::Error for InvalidRound {}

/// Applies round `r`. As in the paper, the first round is 24 and the last is 1.
///
/// ```
/// use gimli_lwc::hazmat::{permute, round};
///
/// let (mut traced, mut whole) = ([7; 12], [7; 12]);
/// for r in (1..=24).rev() {
///     round(&mut traced, r)?;
///     println!("after round {r}: {traced:08x?}");
/// }
/// permute(&mut whole);
/// assert_eq!(traced, whole);
/// # Ok::<(), gimli_lwc::hazmat::InvalidRound>(())
/// ```
///
/// # Errors
/// If there is no such round. The state is then untouched.
#[inline]
pub fn round(state: &mut [u32; 12], r: usize) -> Result<(), InvalidRound> {
    let constant = constant(r)?;
    each_column(state, sp_box);
    swap(state, r);
    state[0] ^= constant;
    Ok(())
}

/// Undoes [`round`] `r`.
///
/// ```
/// use gimli_lwc::hazmat::{inverse_round, permute};
///
/// let mut state = [7; 12];
/// permute(&mut state);
/// (1..=24).try_for_each(|r| inverse_round(&mut state, r))?;
/// assert_eq!(state, [7; 12]);
/// # Ok::<(), gimli_lwc::hazmat::InvalidRound>(())
/// ```
///
/// # Errors
/// If there is no such round. The state is then untouched.
#[inline]
pub fn inverse_round(state: &mut [u32; 12], r: usize) -> Result<(), InvalidRound> {
    state[0] ^= constant(r)?;
    swap(state, r);
    each_column(state, inverse_sp_box);
    Ok(())
}

#[inline]
fn constant(r: usize) -> Result<u32, InvalidRound> {
    match r {
        0 | 25.. => Err(InvalidRound),
        _ if r.is_multiple_of(4) => Ok(ROUND_CONSTANT ^ r as u32),
        _ => Ok(0),
    }
}

/// Small-Swap, Big-Swap or neither. Each is its own inverse.
#[inline]
fn swap(state: &mut [u32; 12], r: usize) {
    let [a, b, c, d, ..] = *state;
    state[..4].copy_from_slice(&match r % 4 {
        0 => [b, a, d, c],
        2 => [c, d, a, b],
        _ => [a, b, c, d],
    });
}

#[inline]
fn each_column(state: &mut [u32; 12], map: impl Fn([u32; 3]) -> [u32; 3]) {
    for j in 0..4 {
        [state[j], state[4 + j], state[8 + j]] = map([state[j], state[4 + j], state[8 + j]]);
    }
}

/// The shifted terms use only lower bits, so each pass makes one more bit of x, y and z right.
#[inline]
fn inverse_sp_box([s0, s1, s2]: [u32; 3]) -> [u32; 3] {
    let (mut x, mut y, mut z) = (0u32, 0u32, 0u32);
    for _ in 0..32 {
        x = s2 ^ z << 1 ^ (y & z) << 2;
        y = s1 ^ x ^ (x | z) << 1;
        z = s0 ^ y ^ (x & y) << 3;
    }
    [x.rotate_right(24), y.rotate_right(9), z]
}
