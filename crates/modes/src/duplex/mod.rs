//! The sponge and duplex that Gimli and ACE share. Chaskey's batches use its lanes too.

#[cfg(feature = "aead")]
mod aead;
#[cfg(feature = "aead")]
mod aead_batch;
#[cfg(feature = "aead")]
mod aead_type;
mod hash_batch;
#[cfg(feature = "digest")]
mod hash_type;
mod lanes;
mod permutation;
mod sponge;

#[cfg(feature = "aead")]
pub use self::aead::{DuplexAead, DuplexKey, DuplexSession, Phase};
pub use hash_batch::hash_batch;
pub use lanes::{InLanes, Job, Step, lanes_pay, run_in_lanes};
pub use permutation::{Padding, Permutation, Registers, Words, permute};
pub use sponge::Duplex;

use crate::{Stack, stack_bytes};

/// The stack of a call on one sponge.
pub type DuplexStack = Stack<{ stack_bytes(1024, 320) }>;

/// The stack of a batch, which on a microcontroller is a plain loop.
pub type LanesStack = Stack<{ stack_bytes(16 * 1024, 768) }>;
