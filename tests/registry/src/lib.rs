//! Every algorithm and what it can do, for the tests, fuzzers, checks, firmware and benchmarks.
//!
//! `list.rs` has a line for each algorithm, and [`for_every!`] and [`for_all!`] walk those lines.
//! An algorithm has one kind, and may have further abilities. Each stands for a bound:
//!
//! | Kind | Bound | Further abilities |
//! |---|---|---|
//! | `aead` | [`Aead`] | `incremental` (`Incremental`), `aead_batch` (`BatchAead`), `vectored` (`VectoredAead`), `gmac` ([`WithGmac`]) |
//! | `stream` | [`Stream`] | `stream_batch` ([`StreamBatch`]) |
//! | `hash` | `Digest` | `digest_batch` (`BatchDigest`) |
//! | `xof` | `ExtendableOutput` | |
//! | `mac` | [`Mac`] | `mac_batch` (`BatchMac`) |
//! | `prf` | [`Prf`] | |
//! | `rng` | [`Rng`] | |
//! | `hydrogen` | [`Hydrogen`] | |
//!
//! To add a kind or an ability, name it in `words!` below and in the list. The compiler then points
//! at each reader that lacks a function for it.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "reference")]
extern crate std;

#[macro_use]
mod macros;

mod gmac;
mod hydrogen;
mod kinds;
#[doc(hidden)]
pub mod list;
#[cfg(feature = "reference")]
mod references;
mod rng;

pub use gmac::WithGmac;
pub use hydrogen::{DeriveKey, ExpandSeed, Fixed, Hydrogen, InPlace, Probe};
pub use kinds::{Aead, Mac, Prf, Stream, StreamBatch, Verify};
pub use quintet_vectors::known::{Answer, EMPTY};
pub use rng::Rng;

words!($ aead incremental aead_batch vectored gmac stream stream_batch hash xof digest_batch mac mac_batch prf rng hydrogen featured);

/// The types and traits of all six crates.
#[allow(ambiguous_glob_reexports, reason = "names that differ by crate, like `hazmat`, are unused")]
pub mod types {
    pub use digest::consts::{U4, U8, U12, U15, U16, U19, U24, U32};
    pub use koala_prf::hazmat::Koala257;
    pub use lol_aead::hazmat::{DecryptStage, FirstPass, StreamGcm, StreamNmh};
    pub use {ace_lwc::*, chaskey_mac::*, gimli_lwc::*, koala_prf::*, lol_aead::*, lol_cipher::*};

    #[allow(dead_code, hidden_glob_reexports, reason = "hides the six functions of this name")]
    fn backend() {}
}

/// A type's line in the list.
pub trait Algorithm {
    /// The type, as a user writes it.
    const NAME: &str;
    /// Its kind, then its further abilities.
    const ABILITIES: &[&str];
    /// Whether the manual's tables have a row for it.
    const FEATURED: bool;
    /// Its known answers. Their outputs may be longer than a short tag or a digest.
    const KNOWN: &[Answer<'static>];
    /// The name of its vector file, without the extension.
    const FILE: &str;

    /// The first `length` bytes of output by the reference, which ignores `inputs.output`.
    #[cfg(feature = "reference")]
    fn reference(inputs: &Answer<'_>, length: usize) -> std::vec::Vec<u8>;
}

/// A key, nonce or tag from a slice, which must have the right length.
pub fn sized<'a, T: TryFrom<&'a [u8]>>(bytes: &'a [u8]) -> T {
    bytes.try_into().ok().expect("the right length")
}
