//! The x86 tiers, from SSSE3 to AVX-512 with VAES.

#[cfg(feature = "aes")]
mod aes;
mod features;
mod registers;

#[cfg(target_arch = "x86")]
use core::arch::x86 as arch;
#[cfg(target_arch = "x86_64")]
use core::arch::x86_64 as arch;

use super::token::{Proof, includes};
use super::{Backend, Kernel, Parts, Simd};
#[cfg(feature = "aes")]
use aes::*;
pub use features::Tier;
#[cfg(feature = "aes")]
pub use features::{Fused, WideAes, WideFused};
use registers::{Xmm, Ymm, Zmm};

token!(Ssse3: "ssse3");
token!(Avx2: "ssse3" "avx2" "bmi1" "bmi2");
token!(Avx512: "ssse3" "avx2" "bmi1" "bmi2" "avx512f" "avx512vl" "avx512bw");

/// What the registers need to know of a token.
///
/// # Safety
/// The token must prove SSSE3, and whatever `AVX512` claims.
pub unsafe trait Token: Proof {
    /// Whether it includes AVX-512 F, VL and BW.
    const AVX512: bool = false;
}

/// Tokens with 256-bit registers.
///
/// # Safety
/// The token must prove AVX2.
pub unsafe trait HasYmm: Token {}

/// Tokens with 512-bit registers.
///
/// # Safety
/// The token must prove AVX-512 F, VL and BW.
pub unsafe trait HasZmm: HasYmm {}

/// Implements an unsafe trait for tokens whose lists are checked to have the features that it needs.
macro_rules! vouch {
    ($Trait:ident $body:tt needs $features:expr => $($Token:ident)+) => {$(
        const _: () = assert!(crate::backend::token::includes($Token::FEATURES, &$features));
        // SAFETY: the line above finds the features in the token's list.
        unsafe impl $Trait for $Token $body
    )+};
}
#[allow(unused_imports, reason = "only the `aes` feature needs the name")]
use vouch;

vouch!(Token {} needs ["ssse3"] => Ssse3 Avx2);
vouch!(Token { const AVX512: bool = true; } needs ["ssse3", "avx512f", "avx512vl", "avx512bw"] => Avx512);
vouch!(HasYmm {} needs ["avx2"] => Avx2 Avx512);
vouch!(HasZmm {} needs ["avx512f", "avx512vl", "avx512bw"] => Avx512);

macro_rules! simd {
    ($($Token:ident: $Lanes:ident $Narrow:ident),+) => {$(
        impl Simd for $Token {
            type Quad = Xmm<Self>;
            type Lanes = $Lanes<Self>;
            type Narrow = $Narrow<Self>;

            #[inline(always)]
            fn backend(self) -> Backend {
                Backend(Some(Tier::of(self)))
            }

            #[inline(always)]
            fn quad(self) -> Self::Quad {
                Xmm::zero(self)
            }

            #[inline(always)]
            fn lanes(self) -> Self::Lanes {
                $Lanes::zero(self)
            }

            #[inline(always)]
            fn narrow_lanes(self) -> Self::Narrow {
                $Narrow::zero(self)
            }
        }
    )+};
}

simd!(Ssse3: Xmm Xmm, Avx2: Ymm Ymm, Avx512: Zmm Ymm);
