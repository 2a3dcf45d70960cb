#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![doc = include_str!("../README.md")]

mod batch;
pub mod hazmat;
mod kirby;
mod koala_p;
mod limbs;
mod mac;
mod prf;
mod stream;
mod tuned;

pub use cipher;
pub use digest;

pub use mac::{Koala128Mac, Koala192Mac, KoalaMac, TagSize};
pub use prf::{Block, Id, KeyIdInit, KeySize, Koala, Koala128, Koala192, Output};
pub use quintet_modes::batch::{BatchError, BatchMac, LengthMismatch, Rejected};
pub use stream::{Koala128Stream, Koala192Stream, KoalaStream};

/// The name of the vector instructions that this crate uses on this processor, such as `avx2`, or
/// `portable` if it uses none.
///
/// ```
/// println!("koala_prf runs on {}", koala_prf::backend());
/// ```
pub fn backend() -> &'static str {
    quintet_simd::Backend::detect().for_words().name()
}
