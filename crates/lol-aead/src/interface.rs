//! What the calls need from GCM and from NMH.

use crate::tuned::{Tags, Work};
use lol_cipher::keystream::{Design, Keystream, Lane, Limits};
use quintet_modes::aead::Session;
use quintet_modes::{Direction, Stack, stack_bytes, to_clear};
use quintet_simd::{Backend, Buffer, Fused, WideFused};

/// The stack of one pass.
pub type PassStack = Stack<{ stack_bytes(3072, to_clear(2048, 1024)) }>;

/// One message in a mode with tags of `N` bytes, as plain code over any keystream.
pub trait Mode<const N: usize = 16>: Session<N> {
    type Keystream;

    /// Before `begin`. The keystream must be at its start.
    fn new(backend: Backend, keystream: Self::Keystream) -> Self;
    /// Whether so many bytes of associated data and of message are within the limits.
    fn fits(header: u64, message: u64) -> bool;
    /// The keystream that such a message takes.
    fn keystream_length(header: u64, message: u64) -> u64;
    /// Does all for one message.
    fn run(&mut self, work: Work, header: &[u8], text: Buffer<'_>, tag: &mut [u8; N]);
}

/// A mode over LOL.
pub trait OverLol<const N: usize = 16>: Mode<N, Keystream = Keystream<Self::Design>> {
    type Design: Design;

    /// Does the same as `run` in one kernel, or returns false if it has none for this message.
    #[must_use]
    fn packet(fused: Fused, work: Work, message: &mut Lane<'_>, tag: &mut [u8; N]) -> bool;
}

/// A mode that has batches.
pub trait Batched: OverLol {
    /// Which groups are quicker in lanes.
    const LIMITS: Limits;

    /// One pass over as many messages as `wide` has lanes.
    fn lanes(wide: WideFused, direction: Direction, lanes: &mut [Lane<'_>], tags: &mut Tags);
}
