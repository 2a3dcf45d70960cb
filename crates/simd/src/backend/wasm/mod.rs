//! The WebAssembly tier. A module cannot ask for features, so this is built only with `simd128`.

#[cfg(feature = "aes")]
mod aes;
mod register;

#[cfg(feature = "aes")]
pub(super) use super::abilities::{Absent as Fused, Absent as WideAes, Absent as WideFused};
use super::{Kernel, Parts, Simd};
use register::V128;

/// The token, which proves nothing that the build does not.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct Tier;

impl Tier {
    #[inline(always)]
    pub fn best() -> Option<Self> {
        Some(Self)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        Self::best().into_iter()
    }

    pub fn name(self) -> &'static str {
        "simd128"
    }

    #[inline(never)]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        kernel.run(self)
    }
}

impl Parts for Tier {}

#[cfg(feature = "aes")]
impl Tier {
    #[inline(never)]
    pub fn run_aes<K: crate::AesKernel>(self, kernel: K) {
        kernel.run(self);
    }

    #[inline(never)]
    pub fn run_products<K: crate::ProductKernel>(self, kernel: K) {
        kernel.with_shuffles(V128::zero(self));
    }
}

narrow_simd!(Tier, V128, Tier);
