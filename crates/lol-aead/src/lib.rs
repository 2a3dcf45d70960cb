#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![doc = include_str!("../README.md")]

mod batch;
mod calls;
mod gcm;
pub mod hazmat;
mod interface;
mod nmh;
mod public;
mod tuned;
mod vectored;

pub use aead;
pub use digest;

pub use gcm::{Gcm, GcmCipher, Gmac, LolDoubleGcm, LolDoubleGmac, LolMiniGcm, LolMiniGmac};
pub use lol_cipher::{LolDouble, LolMini};
pub use nmh::{LolDoubleNmh, LolDoubleNmh256, LolMiniNmh};
pub use quintet_modes::aead::{
    BatchAead, Datagram, HeaderStage, Incremental, MessageStage, Opened, Packet, TagSize,
    VectoredAead, VerifyHeaderStage, VerifyMessageStage, open_all, seal_all,
};
pub use quintet_modes::batch::{BatchError, LengthMismatch, Rejected};

/// The name of the vector instructions that this crate uses on this processor, such as `avx2`, or
/// `portable` if it uses none. The portable code is tens of times slower.
///
/// ```
/// println!("lol_aead runs on {}", lol_aead::backend());
/// ```
pub fn backend() -> &'static str {
    quintet_simd::Backend::detect().for_aes().name()
}
