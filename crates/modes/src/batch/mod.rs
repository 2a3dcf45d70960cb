//! What batches share, whatever their states look like.

#[cfg(feature = "digest")]
mod digests;
mod errors;
#[cfg(any(feature = "aead", feature = "mac"))]
pub(crate) mod labels;
pub mod like_lengths;
#[cfg(feature = "mac")]
mod macs;
pub mod refill;
#[cfg(feature = "mac")]
mod tags;
#[cfg(feature = "mac")]
mod verdicts;
#[cfg(any(feature = "aead", feature = "mac"))]
pub(crate) mod window;

#[cfg(feature = "digest")]
pub use digests::BatchDigest;
pub use errors::{BatchError, LengthMismatch};
#[cfg(any(feature = "aead", feature = "mac"))]
pub use labels::Rejected;
#[cfg(feature = "mac")]
pub use macs::BatchMac;
#[cfg(feature = "mac")]
pub use tags::{TagSlot, Tags};
#[cfg(feature = "mac")]
pub use verdicts::verify_all;
