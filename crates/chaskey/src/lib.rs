#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![doc = include_str!("../README.md")]

mod batch;
pub mod hazmat;
mod mac;
mod pi;
mod tuned;

#[cfg(feature = "block-cipher")]
pub use cipher;
pub use digest;

pub use mac::{Chaskey, Chaskey8, Chaskey12, ChaskeyLts, TagSize};
pub use quintet_modes::batch::{BatchError, BatchMac, LengthMismatch, Rejected};

/// The name of the vector instructions that this crate uses on this processor, such as `avx2`, or
/// `portable` if it uses none. Only batches use vector instructions, because a single message is
/// faster without them.
///
/// ```
/// println!("chaskey_mac runs on {}", chaskey_mac::backend());
/// ```
pub fn backend() -> &'static str {
    quintet_simd::Backend::detect().for_words().name()
}
