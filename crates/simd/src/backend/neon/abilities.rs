//! The token that each kind of LOL's kernels takes from an aarch64 tier.

use super::aes::SideBySide;
use super::{NeonAes, NeonSha3, Tier};

#[derive(Clone, Copy)]
pub enum Fused {
    Aes(NeonAes),
    Sha3(NeonSha3),
}

impl Fused {
    #[inline(always)]
    pub fn of(tier: Tier) -> Option<Self> {
        match tier {
            Tier::Neon => None,
            Tier::NeonAes(token) => Some(Self::Aes(token)),
            Tier::NeonSha3(token) => Some(Self::Sha3(token)),
        }
    }

    #[inline(always)]
    pub fn at_most_256_bits(self) -> Self {
        self
    }

    #[inline(always)]
    pub fn run<K: crate::FusedKernel>(self, kernel: K) {
        match self {
            Self::Aes(token) => enter!(token, kernel.run(token)),
            Self::Sha3(token) => enter!(token, kernel.run(token)),
        }
    }
}

#[derive(Clone, Copy)]
pub struct WideAes(NeonSha3);
#[derive(Clone, Copy)]
pub struct WideFused(NeonSha3);

macro_rules! side_by_side {
    ($($Wide:ident: $Kernel:ident),+) => {$(
        impl $Wide {
            #[inline(always)]
            pub fn of(tier: Tier) -> Option<Self> {
                if let Tier::NeonSha3(token) = tier { Some(Self(token)) } else { None }
            }

            #[inline(always)]
            pub fn blocks(self) -> usize {
                2
            }

            #[inline(always)]
            pub fn run<K: crate::$Kernel>(self, kernel: K) {
                enter!(self.0, kernel.run(SideBySide(self.0)));
            }
        }
    )+};
}

side_by_side!(WideAes: AesKernel, WideFused: FusedKernel);

impl WideFused {
    #[inline(always)]
    pub fn fused(self) -> Fused {
        Fused::Sha3(self.0)
    }
}
