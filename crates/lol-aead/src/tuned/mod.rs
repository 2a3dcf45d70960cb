//! The phases that the modes call, each compiled once for each backend: `ghash` and `nmh_sums`.
//!
//! The rest are the modes again, fused with the keystream for whole packets and for lanes, since
//! passing the state through memory costs a short packet 30% or more.

pub mod gcm;
pub mod gcm_lanes;
pub mod ghash;
mod ghash_field;
mod horner;
mod karatsuba;
pub mod nmh;
pub mod nmh_sums;
mod soft_ghash;

use quintet_modes::Direction;

/// What a pass over one message does.
#[derive(Clone, Copy)]
pub enum Work {
    Crypt(Direction),
    /// Encrypts a rejected message again, which needs no hash.
    Restore,
}

/// A tag for each lane.
pub type Tags = [[u8; 16]; 4];
