#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![doc = include_str!("../README.md")]

mod cipher;
mod gimli;
mod hash;
pub mod hazmat;
#[cfg(feature = "hydrogen")]
pub mod hydrogen;
#[cfg(feature = "rand_core")]
mod rng;
mod sponge;
mod tuned;

pub use aead;
#[cfg(feature = "rand_core")]
pub use aead::rand_core;
pub use digest;

pub use cipher::{GimliCipher, TruncatedGimliCipher};
pub use hash::{GimliHash, GimliHash2017, GimliXof, GimliXof2017, GimliXofReader};
pub use quintet_modes::aead::{
    BatchAead, Datagram, HeaderStage, Incremental, MessageStage, Opened, Packet, TagSize,
    VectoredAead, VerifyHeaderStage, VerifyMessageStage, open_all, seal_all,
};
pub use quintet_modes::batch::{BatchDigest, BatchError, LengthMismatch, Rejected};
#[cfg(feature = "rand_core")]
pub use rng::GimliRng;

/// The name of the vector instructions that this crate uses on this processor, such as `avx2`, or
/// `portable` if it uses none.
///
/// ```
/// println!("gimli_lwc runs on {}", gimli_lwc::backend());
/// ```
pub fn backend() -> &'static str {
    quintet_simd::Backend::detect().for_words().name()
}
