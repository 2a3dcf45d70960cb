//! Stands in for `x86`, `neon` and `wasm` on targets with no vector backend.

#[cfg(feature = "aes")]
pub(super) use super::abilities::{Absent as Fused, Absent as WideAes, Absent as WideFused};
use super::{Kernel, Parts};

/// No tier exists, so a `Backend` takes no space and dispatch compiles to nothing.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Tier {}

impl Tier {
    #[inline(always)]
    pub fn best() -> Option<Self> {
        None
    }

    pub fn all() -> impl Iterator<Item = Self> {
        core::iter::empty()
    }

    pub fn name(self) -> &'static str {
        match self {}
    }

    pub fn run<K: Kernel>(self, _: K) -> K::Output {
        match self {}
    }
}

impl Parts for Tier {}

#[cfg(feature = "aes")]
impl Tier {
    pub fn run_aes<K>(self, _: K) {
        match self {}
    }

    pub fn run_products<K>(self, _: K) {
        match self {}
    }
}
