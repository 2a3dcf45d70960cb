//! One generic check for each trait, shared by the tests and the fuzz targets.
//!
//! A check compares backends of the host with an [`Oracle`], and panics on a difference.
//! Those named `scripted` take all their choices from a [`Script`], which proptest or a fuzzer writes.

#![forbid(unsafe_code)]

pub mod aead;
pub mod batch;
pub mod catalogue;
pub mod cursors;
pub mod files;
pub mod gmac;
pub mod hash;
pub mod hydrogen;
pub mod mac;
mod oracle;
pub mod permutation;
pub mod prf;
pub mod rng;
pub mod rounds;
mod script;
pub mod stream;
pub mod vector;
pub mod vectored;
pub mod verification;

pub use oracle::Oracle;
pub use quintet_registry::{for_every, types};
pub use script::{Script, Unaligned, boundary_lengths, pattern};

use digest::array::{Array, ArraySize};
use quintet_registry::{Algorithm, Answer};

/// A key, nonce or tag from a slice of the right length.
pub fn array<N: ArraySize>(bytes: &[u8]) -> Array<u8, N> {
    quintet_registry::sized(bytes)
}

/// Panics unless the reference of `T` gives the answer.
fn reference_gives<T: Algorithm>(answer: &Answer<'_>) {
    let output = T::reference(answer, answer.output.len());
    assert_eq!(output, answer.output, "the reference, for {answer:?}");
}
