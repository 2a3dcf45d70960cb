#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![doc = include_str!("../README.md")]

#[cfg(feature = "aead")]
pub mod aead;
pub mod batch;
pub mod duplex;
mod flow;
mod keystream;
mod new;
mod opaque;
mod secret;
mod stack;
mod tag;
mod tag_sizes;
mod verify;

pub use crypto_common as common;
pub use flow::{Direction, Flow, xor_front};
pub use keystream::{KEYSTREAM_BLOCK, KeystreamBuffer};
pub use new::KeyIdIvInit;
pub use opaque::Sealed;
pub use secret::{Aligned, Secret};
pub use stack::{Scrub, Stack, stack_bytes, to_clear};
pub use tag::tags_match;
#[cfg(feature = "zeroize")]
pub use zeroize;
