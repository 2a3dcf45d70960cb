//! The rounds of `koala_p.rs`, on many states at once.

mod bitsliced;
pub mod last_blocks;
pub mod messages;
mod requests;

pub use requests::Requests;

use quintet_simd::{SMALL, SMALL_STACK};

/// Microcontrollers and kernels have neither the stack nor the wide registers, and link none of this.
pub const ENABLED: bool = !SMALL && !SMALL_STACK;
