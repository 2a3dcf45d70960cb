//! The aarch64 tiers: NEON, then with the AES and PMULL extensions, and then with SHA3 too.

#[cfg(feature = "aes")]
mod abilities;
#[cfg(feature = "aes")]
mod aes;
mod register;

use super::token::{Proof, includes};
use super::{Kernel, Parts, Simd};
#[cfg(feature = "aes")]
pub use abilities::{Fused, WideAes, WideFused};
use register::Q;

token!(NeonAes: "aes");
token!(NeonSha3: "aes" "sha3");

/// What the register needs to know of a token.
///
/// # Safety
/// The token must prove whatever `SHA3` claims.
pub unsafe trait Token: Copy {
    /// Whether it includes the SHA3 extension, which has logic on three inputs.
    const SHA3: bool = false;
}

// SAFETY: it claims nothing.
unsafe impl Token for Neon {}
// SAFETY: likewise.
unsafe impl Token for NeonAes {}
// SAFETY: the claim is read from the token's list.
unsafe impl Token for NeonSha3 {
    const SHA3: bool = includes(Self::FEATURES, &["sha3"]);
}

/// Whether the processor has all these features.
macro_rules! detected {
    ($($feature:tt),+) => {{
        // `cpufeatures` cannot ask these systems.
        #[cfg(all(feature = "std", any(windows, target_os = "freebsd")))]
        let found = {
            extern crate std;
            $(std::arch::is_aarch64_feature_detected!($feature))&&+
        };
        #[cfg(not(all(feature = "std", any(windows, target_os = "freebsd"))))]
        let found = {
            cpufeatures::new!(detector, $($feature),+);
            detector::get()
        };
        found
    }};
}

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
    NeonSha3(NeonSha3),
}

impl Tier {
    #[inline]
    pub fn best() -> Option<Self> {
        // SAFETY: each token's features have been found.
        Some(unsafe {
            match () {
                () if detected!("aes", "sha3") => Self::NeonSha3(Proof::assume()),
                () if detected!("aes") => Self::NeonAes(Proof::assume()),
                () => Self::Neon,
            }
        })
    }

    /// The best, and then less and less of it.
    pub fn all() -> impl Iterator<Item = Self> {
        core::iter::successors(Self::best(), |tier| match tier {
            // SAFETY: the one token's features include the other's.
            Self::NeonSha3(_) => Some(Self::NeonAes(unsafe { Proof::assume() })),
            Self::NeonAes(_) => Some(Self::Neon),
            Self::Neon => None,
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Neon => "neon",
            Self::NeonAes(_) => "neon-aes",
            Self::NeonSha3(_) => "neon-sha3",
        }
    }

    #[inline(always)]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        enter!(Neon, kernel.run(Neon))
    }
}

impl Parts for Tier {
    fn for_words(self) -> Self {
        Self::Neon
    }
}

#[cfg(feature = "aes")]
impl Tier {
    #[inline(always)]
    pub fn run_aes<K: crate::AesKernel>(self, kernel: K) {
        match self {
            Self::Neon => enter!(Neon, kernel.run(Neon)),
            Self::NeonAes(token) => enter!(token, kernel.run(token)),
            Self::NeonSha3(token) => enter!(token, kernel.run(token)),
        }
    }

    #[inline(always)]
    pub fn run_products<K: crate::ProductKernel>(self, kernel: K) {
        match self {
            Self::Neon => enter!(Neon, kernel.with_shuffles(Q::zero(Neon))),
            Self::NeonAes(token) => enter!(token, kernel.with_multiplier(Q::zero(token))),
            Self::NeonSha3(token) => enter!(token, kernel.with_multiplier(Q::zero(token))),
        }
    }
}

narrow_simd!(Neon, Q<Neon>, Tier::Neon);
