//! The errors of the calls that take slices.

use core::fmt;

/// A length in a batch call is wrong: its slices differ in length, or a packet to be encrypted is
/// longer than the cipher allows.
///
/// Every batch call that takes several slices reports it in the same way as this one from
/// `gimli-lwc`:
///
/// ```
/// # use gimli_lwc::{GimliHash, LengthMismatch};
/// // There are two messages, but room for only one digest.
/// let mut digests = [Default::default(); 1];
/// assert_eq!(GimliHash::digest_batch(&[b"one", b"another"], &mut digests), Err(LengthMismatch));
/// ```
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct LengthMismatch;

impl LengthMismatch {
    /// Succeeds if all `lengths` equal `count`.
    #[doc(hidden)]
    #[inline(always)]
    pub fn check<const N: usize>(count: usize, lengths: [usize; N]) -> Result<(), Self> {
        if lengths.iter().all(|&length| length == count) { Ok(()) } else { Err(Self) }
    }
}

impl fmt::Display for LengthMismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            "the slices of a batch differ in length, or a packet is over the cipher's limit",
        )
    }
}

impl core::error::Error for LengthMismatch {}

/// Why a batch was not found authentic as a whole.
///
/// ```
/// # use chaskey_mac::{BatchError, Chaskey12};
/// let (key, tag) = (&[1; 16].into(), Default::default());
/// let verify = |authentic| <Chaskey12>::verify_batch(&[key], &[b"open"], &[tag], authentic);
/// let (mut one, mut two) = ([true; 1], [true; 2]);
/// assert_eq!(verify(&mut one), Err(BatchError::Rejected));
/// assert_eq!(verify(&mut two), Err(BatchError::LengthMismatch));
/// assert_eq!((one, two), ([false; 1], [false; 2]));
/// ```
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum BatchError {
    /// The slices differ in length. No item was touched, and none is marked authentic.
    LengthMismatch,
    /// A message is longer than the cipher allows. No item was touched, and none is marked authentic.
    TooLong,
    /// A tag was wrong. Each item that passed is marked authentic.
    Rejected,
}

impl BatchError {
    /// Succeeds if every item is authentic.
    #[doc(hidden)]
    #[inline(always)]
    pub fn unless_all(authentic: &[bool]) -> Result<(), Self> {
        if authentic.iter().fold(true, |all, &one| all & one) {
            Ok(())
        } else {
            Err(Self::Rejected)
        }
    }
}

impl From<LengthMismatch> for BatchError {
    #[inline(always)]
    fn from(_: LengthMismatch) -> Self {
        Self::LengthMismatch
    }
}

impl fmt::Display for BatchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::LengthMismatch => "the slices of a batch differ in length",
            Self::TooLong => "a message is longer than the cipher allows",
            Self::Rejected => "an item of the batch is not authentic",
        })
    }
}

impl core::error::Error for BatchError {}
