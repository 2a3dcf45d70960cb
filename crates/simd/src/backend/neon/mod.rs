//! The aarch64 tiers: NEON, and NEON with the AES and PMULL extensions.

#[cfg(feature = "aes")]
mod aes;
mod register;

#[cfg(feature = "aes")]
pub(super) use super::abilities::{Absent as WideAes, Absent as WideFused};
use super::{Kernel, Simd};
use register::Q;

token!(NeonAes: "aes");
cpufeatures::new!(has_aes, "aes");

/// NEON needs no detection: this module is built only where the target has it.
#[derive(Clone, Copy)]
pub struct Neon;

impl Neon {
    /// Keeps a kernel out of its caller, as a token does.
    #[inline(never)]
    fn enter<K, R>(self, kernel: K, body: impl FnOnce(K) -> R) -> R {
        body(kernel)
    }
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Tier {
    Neon,
    NeonAes(NeonAes),
}

impl Tier {
    #[inline]
    pub fn best() -> Option<Self> {
        Self::all().next()
    }

    #[inline]
    pub fn all() -> impl Iterator<Item = Self> {
        // SAFETY: the detector has found the token's feature.
        let token = has_aes::get().then(|| unsafe { super::token::Proof::assume() });
        token.map(Self::NeonAes).into_iter().chain([Self::Neon])
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Neon => "neon",
            Self::NeonAes(_) => "neon-aes",
        }
    }

    pub fn for_words(self) -> Self {
        Self::Neon
    }

    pub fn for_aes(self) -> Self {
        self
    }

    pub fn for_products(self) -> Self {
        self
    }

    pub fn at_most_256_bits(self) -> Self {
        self
    }

    #[inline(always)]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        enter!(Neon, kernel.run(Neon))
    }
}

#[cfg(feature = "aes")]
impl Tier {
    #[inline(always)]
    pub fn run_aes<K: crate::AesKernel>(self, kernel: K) {
        match self {
            Self::Neon => enter!(Neon, kernel.run(Neon)),
            Self::NeonAes(token) => enter!(token, kernel.run(token)),
        }
    }

    #[inline(always)]
    pub fn run_products<K: crate::ProductKernel>(self, kernel: K) {
        match self {
            Self::Neon => enter!(Neon, kernel.with_shuffles(Q::zero(Neon))),
            Self::NeonAes(token) => enter!(token, kernel.with_multiplier(Q::zero(token))),
        }
    }
}

#[cfg(feature = "aes")]
#[derive(Clone, Copy)]
pub struct Fused(NeonAes);

#[cfg(feature = "aes")]
impl Fused {
    #[inline(always)]
    pub fn of(tier: Tier) -> Option<Self> {
        if let Tier::NeonAes(token) = tier { Some(Self(token)) } else { None }
    }

    pub fn at_most_256_bits(self) -> Self {
        self
    }

    #[inline(always)]
    pub fn run<K: crate::FusedKernel>(self, kernel: K) {
        let Self(token) = self;
        enter!(token, kernel.run(token));
    }
}

narrow_simd!(Neon, Q<Neon>, Tier::Neon);
