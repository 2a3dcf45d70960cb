//! Backends: which instructions this processor has, and the way into code that uses them.

#[cfg(feature = "aes")]
mod abilities;
mod kernels;
#[macro_use]
#[allow(unused, reason = "each target uses only some")]
mod methods;
#[cfg(feature = "aes")]
#[macro_use]
#[allow(unused, reason = "targets without SIMD have no byte shuffle")]
mod shuffled_aes;
#[macro_use]
#[allow(unused, reason = "targets without SIMD have no tokens")]
mod token;

// At most one `path` applies, and with none this is `native.rs`. LLVM aborts on an intrinsic where a
// target has no vector registers, and Miri knows only some intrinsics.
#[cfg_attr(
    all(
        any(target_arch = "x86", target_arch = "x86_64"),
        target_feature = "sse2",
        not(any(quintet_backend = "portable", miri))
    ),
    path = "x86/mod.rs"
)]
#[cfg_attr(
    all(
        target_arch = "aarch64",
        target_endian = "little",
        target_feature = "neon",
        not(any(quintet_backend = "portable", miri))
    ),
    path = "neon/mod.rs"
)]
#[cfg_attr(
    all(
        target_arch = "wasm32",
        target_feature = "simd128",
        not(any(quintet_backend = "portable", miri))
    ),
    path = "wasm/mod.rs"
)]
mod native;
mod portable;
#[cfg(feature = "aes")]
pub(crate) mod portable_aes;
#[cfg(feature = "aes")]
mod portable_clmul;

use crate::vector::Lanes;
#[cfg(feature = "aes")]
pub use abilities::{Fused, Wide, WideAes, WideFused};
pub use kernels::*;
use native::Tier;
use portable::Portable;

/// What each kind of kernel uses of a tier: all of it, unless the target says otherwise.
trait Parts: Sized {
    fn for_words(self) -> Self {
        self
    }

    fn for_aes(self) -> Self {
        self
    }

    fn for_products(self) -> Self {
        self
    }

    fn at_most_256_bits(self) -> Self {
        self
    }
}

/// A set of instructions that this processor has. Only detection can make one.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct Backend(Option<Tier>);

impl Backend {
    /// Plain Rust, which runs anywhere.
    pub const PORTABLE: Self = Self(None);

    /// Whether this build has a backend with vector instructions.
    pub const HAS_VECTORS: bool = size_of::<Self>() != 0;

    /// The fastest backend here. The processor is asked only once.
    #[inline]
    pub fn detect() -> Self {
        Self(Tier::best())
    }

    /// Every backend here, fastest first.
    pub fn all() -> impl Iterator<Item = Self> {
        Tier::all().map(Some).chain([None]).map(Self)
    }

    /// A short name, such as `avx2`.
    pub fn name(self) -> &'static str {
        self.0.map_or("portable", Tier::name)
    }

    /// The part of this backend that a [`Kernel`] uses.
    pub fn for_words(self) -> Self {
        Self(self.0.map(Tier::for_words))
    }

    /// The part of this backend that the other kinds of kernel use.
    pub fn for_aes(self) -> Self {
        Self(self.0.map(Tier::for_aes))
    }

    /// The part that a `ProductKernel` uses.
    #[inline]
    pub fn for_products(self) -> Self {
        Self(self.0.map(Tier::for_products))
    }

    /// The number of 32-bit lanes in its widest vector.
    #[inline(always)]
    pub fn lane_count(self) -> usize {
        struct Count;

        impl Kernel for Count {
            type Output = usize;

            #[inline(always)]
            fn run<S: Simd>(self, _: S) -> usize {
                S::Lanes::COUNT
            }
        }
        self.run(Count)
    }

    /// The part of this backend whose registers hold no more than two blocks.
    #[inline(always)]
    pub fn at_most_256_bits(self) -> Self {
        Self(self.0.map(Tier::at_most_256_bits))
    }

    /// Runs `kernel`, compiled for this backend.
    #[inline(always)]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            Some(tier) => tier.run(kernel),
            None => Portable.run(kernel),
        }
    }
}

#[cfg(feature = "aes")]
impl Backend {
    /// Runs `kernel`, compiled for this backend.
    #[inline(always)]
    pub fn run_aes<K: AesKernel>(self, kernel: K) {
        match self.0 {
            Some(tier) => tier.run_aes(kernel),
            None => Portable.run_aes(kernel),
        }
    }

    /// Runs the form of `kernel` that suits this backend.
    #[inline(always)]
    pub fn run_products<K: ProductKernel>(self, kernel: K) {
        match self.0 {
            Some(tier) => tier.run_products(kernel),
            None => kernel.with_integers(),
        }
    }
}

/// The backend of a value that can be a constant: the fastest here, unless a test has named another.
/// The tier only makes this empty on a target that has no tiers, and so no choice.
#[derive(Clone, Copy)]
pub struct Choice(Option<(Tier, Backend)>);

impl Choice {
    /// Leaves detection to each use.
    pub const FASTEST: Self = Self(None);
}

impl From<Backend> for Choice {
    fn from(backend: Backend) -> Self {
        Self(Tier::best().map(|tier| (tier, backend)))
    }
}

impl From<Choice> for Backend {
    #[inline(always)]
    fn from(choice: Choice) -> Self {
        if let Some((_, backend)) = choice.0 { backend } else { Self::detect() }
    }
}

/// Lets tests and benchmarks move a value to any backend of the host.
#[doc(hidden)]
pub trait UsesBackend {
    /// The same value, doing its further work on `backend`.
    #[must_use]
    fn on_backend(self, backend: Backend) -> Self;

    /// The backend that does the work.
    fn backend(&self) -> Backend;
}
