#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![doc = include_str!("../README.md")]

mod ace;
mod cipher;
mod hash;
pub mod hazmat;
mod sponge;
mod tuned;

pub use aead;
pub use digest;

pub use cipher::{AceAe128, TruncatedAceAe128};
pub use hash::AceHash256;
pub use quintet_modes::aead::{
    BatchAead, Datagram, HeaderStage, Incremental, MessageStage, Opened, Packet, TagSize,
    VectoredAead, VerifyHeaderStage, VerifyMessageStage, open_all, seal_all,
};
pub use quintet_modes::batch::{BatchDigest, BatchError, LengthMismatch, Rejected};

/// The name of the vector instructions that this crate uses on this processor, such as `avx2`, or
/// `portable` if it uses none.
///
/// ```
/// println!("ace_lwc runs on {}", ace_lwc::backend());
/// ```
pub fn backend() -> &'static str {
    quintet_simd::Backend::detect().for_words().name()
}
