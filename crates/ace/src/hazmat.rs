//! The bare permutation and its steps, which provide no security by themselves, and decryption
//! in two passes, which trusts the storage.

use crate::ace::{RC, SC, gamma, simeck};
use crate::sponge::Ace;
use core::fmt;
use quintet_modes::duplex;
use quintet_simd::Backend;

pub use quintet_modes::aead::{DecryptStage, FirstPass};

/// Applies ACE's 16 steps to the words A, B, C, D and E.
///
/// ```
/// let mut state = [0; 5];
/// ace_lwc::hazmat::permute(&mut state);
/// assert_eq!(state[0], 0x5c93_691a_d506_0935); // Table B.1 of the paper
/// ```
pub fn permute(state: &mut [u64; 5]) {
    let half = |i: usize| if i.is_multiple_of(2) { state[i / 2] >> 32 } else { state[i / 2] };
    let mut halves = core::array::from_fn(|i| half(i) as u32);
    duplex::permute::<Ace, _>(Backend::detect(), &mut halves, 0);
    for (word, &[upper, lower]) in state.iter_mut().zip(halves.as_chunks().0) {
        *word = u64::from(upper) << 32 | u64::from(lower);
    }
}

/// A step number is not from 0 to 15.
///
/// ```
/// use ace_lwc::hazmat::{InvalidStep, step};
///
/// let mut state = [7; 5];
/// assert_eq!(step(&mut state, 16), Err(InvalidStep));
/// assert_eq!(state, [7; 5]);
/// ```
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct InvalidStep;

impl fmt::Display for InvalidStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("ACE's steps are numbered from 0 to 15")
    }
}

impl core::error::Error for InvalidStep {}

/// Applies step `i`. As in the paper, the first step is 0 and the last is 15.
///
/// ```
/// use ace_lwc::hazmat::{permute, step};
///
/// let (mut traced, mut whole) = ([7; 5], [7; 5]);
/// for i in 0..16 {
///     step(&mut traced, i)?;
///     println!("after step {i}: {traced:016x?}");
/// }
/// permute(&mut whole);
/// assert_eq!(traced, whole);
/// # Ok::<(), ace_lwc::hazmat::InvalidStep>(())
/// ```
///
/// # Errors
/// If there is no such step. The state is then untouched.
#[inline]
pub fn step(state: &mut [u64; 5], i: usize) -> Result<(), InvalidStep> {
    let (rc, sc) = constants(i)?;
    let [a, b, c, d, e] = *state;
    let [a, c, e] = [sb_64(a, rc[0]), sb_64(c, rc[1]), sb_64(e, rc[2])];
    *state = [d ^ e ^ sc[1], c, a, e ^ a ^ sc[2], b ^ c ^ sc[0]];
    Ok(())
}

/// Undoes [`step`] `i`.
///
/// ```
/// use ace_lwc::hazmat::{inverse_step, permute};
///
/// let mut state = [7; 5];
/// permute(&mut state);
/// (0..16).rev().try_for_each(|i| inverse_step(&mut state, i))?;
/// assert_eq!(state, [7; 5]);
/// # Ok::<(), ace_lwc::hazmat::InvalidStep>(())
/// ```
///
/// # Errors
/// If there is no such step. The state is then untouched.
#[inline]
pub fn inverse_step(state: &mut [u64; 5], i: usize) -> Result<(), InvalidStep> {
    let (rc, sc) = constants(i)?;
    let [d, c, a, e, b] = *state;
    let e = e ^ a ^ sc[2];
    let [b, d] = [b ^ c ^ sc[0], d ^ e ^ sc[1]];
    *state = [inverse_sb_64(a, rc[0]), b, inverse_sb_64(c, rc[1]), d, inverse_sb_64(e, rc[2])];
    Ok(())
}

/// Each rc, and each 1⁵⁶ ‖ sc.
#[inline]
fn constants(i: usize) -> Result<([u8; 3], [u64; 3]), InvalidStep> {
    let (rc, sc) = RC.get(i).zip(SC.get(i)).ok_or(InvalidStep)?;
    Ok((*rc, sc.map(|sc| !0xff | u64::from(sc))))
}

#[inline]
fn sb_64(word: u64, rc: u8) -> u64 {
    let [upper, lower] = (0..8).fold([(word >> 32) as u32, word as u32], |halves, j| {
        simeck(halves, [halves[0].rotate_left(1), halves[0].rotate_left(5)], gamma(rc, j))
    });
    u64::from(upper) << 32 | u64::from(lower)
}

/// A Feistel network runs backwards with its halves exchanged and its constants reversed.
#[inline]
fn inverse_sb_64(word: u64, rc: u8) -> u64 {
    sb_64(word.rotate_left(32), rc.reverse_bits()).rotate_left(32)
}
