//! The kernels that only some backends can run. Each needs a value that only those backends give.

use super::{AesKernel, Backend, FusedKernel, native};

/// A backend with instructions for both AES rounds and carry-less products.
#[derive(Clone, Copy)]
pub struct Fused(native::Fused);

/// A backend whose AES rounds work on several blocks at once.
#[derive(Clone, Copy)]
pub struct WideAes(native::WideAes);

/// A backend whose AES rounds and carry-less products both work on several blocks at once.
#[derive(Clone, Copy)]
pub struct WideFused(native::WideFused);

/// A backend that has a lane for each of several messages.
pub trait Wide: Copy {
    /// The blocks in [`Aes::Wide`](super::Aes::Wide): 2 or 4.
    fn blocks(self) -> usize;
}

impl Backend {
    /// This backend, if it can run a [`FusedKernel`].
    #[inline(always)]
    pub fn fused(self) -> Option<Fused> {
        Some(Fused(native::Fused::of(self.0?)?))
    }

    /// This backend, if it can run an [`AesKernel`] in lanes.
    #[inline(always)]
    pub fn wide_aes(self) -> Option<WideAes> {
        Some(WideAes(native::WideAes::of(self.0?)?))
    }

    /// This backend, if it can run a [`FusedKernel`] in lanes.
    #[inline(always)]
    pub fn wide_fused(self) -> Option<WideFused> {
        Some(WideFused(native::WideFused::of(self.0?)?))
    }
}

impl Fused {
    /// The part whose registers hold no more than two blocks.
    #[inline(always)]
    pub fn at_most_256_bits(self) -> Self {
        Self(self.0.at_most_256_bits())
    }

    /// Runs `kernel`, compiled for this backend.
    #[inline(always)]
    pub fn run<K: FusedKernel>(self, kernel: K) {
        self.0.run(kernel);
    }
}

impl WideAes {
    /// Runs `kernel`, which is compiled for no backend that has only one lane.
    #[inline(always)]
    pub fn run<K: AesKernel>(self, kernel: K) {
        self.0.run(kernel);
    }
}

impl WideFused {
    /// Runs `kernel`, which is compiled for no backend that has only one lane.
    #[inline(always)]
    pub fn run<K: FusedKernel>(self, kernel: K) {
        self.0.run(kernel);
    }

    /// The same backend, for one message.
    #[inline(always)]
    pub fn fused(self) -> Fused {
        Fused(self.0.fused())
    }
}

impl Wide for WideAes {
    #[inline(always)]
    fn blocks(self) -> usize {
        self.0.blocks()
    }
}

impl Wide for WideFused {
    #[inline(always)]
    fn blocks(self) -> usize {
        self.0.blocks()
    }
}

/// Stands for an ability that no backend of the target has.
#[derive(Clone, Copy)]
#[allow(dead_code, reason = "x86 has them all")]
pub(super) enum Absent {}

#[allow(dead_code, reason = "as above")]
impl Absent {
    #[inline(always)]
    fn of(_: native::Tier) -> Option<Self> {
        None
    }

    fn at_most_256_bits(self) -> Self {
        self
    }

    fn fused(self) -> native::Fused {
        match self {}
    }

    fn blocks(self) -> usize {
        match self {}
    }

    fn run<K>(self, _: K) {
        match self {}
    }
}
