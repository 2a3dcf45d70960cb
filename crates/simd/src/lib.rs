#![no_std]
#![doc = include_str!("../README.md")]

mod backend;
mod buffer;
pub mod cursors;
mod dead_stack;
mod erase;
mod inlining;
mod microcontroller;
mod registers;
mod sections;
pub mod vector;

#[cfg(feature = "aes")]
pub use backend::portable_aes::Eight;
#[cfg(feature = "aes")]
pub use backend::{Aes, AesKernel, Fused, FusedKernel, ProductKernel, Wide, WideAes, WideFused};
pub use backend::{Backend, Choice, Kernel, Simd, UsesBackend};
pub use buffer::{Buffer, Take, copy_into, stored_by_blocks, truncate, xor_aligned};
pub use dead_stack::{below, clear_result_register, clear_stack};
pub use erase::{ErasedOnDrop, wipe};
#[doc(hidden)]
pub use inlining::call_through_pointer;
pub use inlining::is_optimised;
pub use microcontroller::{MICROCONTROLLER, SMALL_STACK};
pub use registers::clear_vector_registers;
pub use sections::Sections;

/// Whether the build prefers small code to fast code (`--cfg quintet_small`).
pub const SMALL: bool = cfg!(quintet_small);

/// Marks the verdict of a tag comparison as public. Only the leak check's build
/// (`--cfg quintet_taint`) does anything here.
#[inline(always)]
pub fn reveal(verdict: u8) -> u8 {
    // SAFETY: the leak check's probes define the function with this signature.
    #[cfg(quintet_taint)]
    unsafe extern "Rust" {
        safe fn quintet_reveal(verdict: u8) -> u8;
    }
    #[cfg(quintet_taint)]
    let verdict = quintet_reveal(verdict);
    verdict
}
