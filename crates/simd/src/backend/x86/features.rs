//! What an x86 processor has, and which token each kind of kernel takes from that.
//!
//! A virtual machine may hide any feature, so none is taken to imply another.

use super::*;
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// Some of the groups of features below. A bit is set only if the processor has that group.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct Tier(core::num::NonZeroU8);

macro_rules! groups {
    ($($GROUP:ident = $bit:literal: $($feature:tt),+;)+) => {
        $(const $GROUP: u8 = 1 << $bit;)+

        #[cold]
        fn ask_the_processor() -> u8 {
            0 $(| {
                cpufeatures::new!(detector, $($feature),+);
                if detector::get() { $GROUP } else { 0 }
            })+
        }

        /// The groups that make up a token's list. It does not compile if they cannot.
        const fn groups_of(features: &[&str]) -> u8 {
            let (mut groups, mut count) = (0, 0);
            $(if includes(features, &[$($feature),+]) {
                (groups, count) = (groups | $GROUP, count + [$($feature),+].len());
            })+
            assert!(count == features.len());
            groups
        }
    };
}

groups! {
    SSSE3 = 0: "ssse3";
    AVX2 = 1: "avx2", "bmi1", "bmi2";
    AVX512 = 2: "avx512f", "avx512vl", "avx512bw";
    AES = 3: "aes";
    VAES = 4: "vaes";
    CLMUL = 5: "pclmulqdq";
    VCLMUL = 6: "vpclmulqdq";
}

const NARROW: u8 = SSSE3 | AES | CLMUL;

/// Each backend's name, what it needs, and what else it uses if that is there. The fastest is first.
const NAMED: [(&str, u8, u8); 6] = [
    ("avx512-vaes", AVX2 | AVX512 | AES | VAES, !0),
    ("avx512", AVX2 | AVX512, NARROW),
    ("avx2-vaes", AVX2 | AES | VAES, !AVX512),
    ("avx2", AVX2, NARROW),
    ("aes-ni", AES, NARROW),
    ("ssse3", SSSE3, 0),
];

/// Evaluates `$body` with the first of the tokens that the tier proves.
macro_rules! first_of {
    ($tier:expr, $token:ident in [$($Token:ident),+] => $body:expr, else $otherwise:expr) => {
        $(if let Some($token) = $tier.token::<$Token>() { $body } else)+ { $otherwise }
    };
}

impl Tier {
    #[inline]
    pub fn best() -> Option<Self> {
        const ASKED: u8 = 1 << 7;
        static FOUND: AtomicU8 = AtomicU8::new(0);
        let mut found = FOUND.load(Relaxed);
        if found == 0 {
            found = ask_the_processor() | ASKED;
            FOUND.store(found, Relaxed);
        }
        core::num::NonZeroU8::new(found & !ASKED).filter(|_| found & SSSE3 != 0).map(Self)
    }

    /// The best, and then less and less of it.
    pub fn all() -> impl Iterator<Item = Self> {
        let (best, mut last) = (Self::best(), None);
        let named = NAMED.into_iter().filter_map(move |(_, needs, uses)| {
            best.filter(|best| best.has(needs)).map(|best| best.only(needs | uses))
        });
        best.into_iter().chain(named).filter(move |&tier| last.replace(tier) != Some(tier))
    }

    pub fn name(self) -> &'static str {
        NAMED.iter().find(|&&(_, needs, _)| self.has(needs)).map_or("ssse3", |named| named.0)
    }

    #[inline(always)]
    fn has(self, groups: u8) -> bool {
        self.0.get() & groups == groups
    }

    /// Every tier has SSSE3, and keeps it.
    #[inline(always)]
    fn only(self, groups: u8) -> Self {
        Self(core::num::NonZeroU8::MIN | (self.0.get() & groups))
    }

    #[inline(always)]
    fn token<T: Proof>(self) -> Option<T> {
        // SAFETY: the processor has the groups of this tier, and so each feature of the token.
        if self.has(const { groups_of(T::FEATURES) }) { Some(unsafe { T::assume() }) } else { None }
    }

    #[inline(always)]
    pub(super) fn of<T: Token>(_: T) -> Self {
        Self(core::num::NonZeroU8::MIN | const { groups_of(T::FEATURES) })
    }

    #[inline(always)]
    fn ssse3(self) -> Ssse3 {
        // SAFETY: `best` makes no tier without it.
        unsafe { Ssse3::assume() }
    }

    #[inline(always)]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        let least = self.ssse3();
        first_of!(self, token in [Avx512, Avx2] => enter!(token, kernel.run(token)),
            else enter!(least, kernel.run(least)))
    }
}

impl Parts for Tier {
    #[inline(always)]
    fn for_words(self) -> Self {
        self.only(if self.has(AVX2) { AVX2 | AVX512 } else { 0 })
    }

    #[inline(always)]
    fn for_aes(self) -> Self {
        self.only(match () {
            () if self.has(AVX2 | AES | VAES) => !0,
            () if self.has(AES) => NARROW | AVX2,
            () => CLMUL,
        })
    }

    #[inline]
    fn for_products(self) -> Self {
        self.only(if self.has(NARROW | AVX2 | VAES | VCLMUL) { !0 } else { CLMUL })
    }

    #[inline(always)]
    fn at_most_256_bits(self) -> Self {
        self.only(!AVX512)
    }
}

#[cfg(feature = "aes")]
impl Tier {
    #[inline(always)]
    pub fn run_aes<K: crate::AesKernel>(self, kernel: K) {
        let least = self.ssse3();
        first_of!(self, token in [Avx512Vaes, Avx2Vaes, Avx2Aes, AesNi] => enter!(token, kernel.run(token)),
            else enter!(least, kernel.run(least)))
    }

    #[inline(always)]
    pub fn run_products<K: crate::ProductKernel>(self, kernel: K) {
        let least = self.ssse3();
        first_of!(self, token in [Avx512Fused, Avx2VaesFused] => enter!(token, kernel.with_multiplier(crate::Aes::wide(token))),
            else first_of!(self, token in [Pclmul] => enter!(token, kernel.with_multiplier(Xmm::zero(token))),
            else enter!(least, kernel.with_shuffles(Xmm::zero(least)))))
    }
}

#[cfg(feature = "aes")]
pub use abilities::{Fused, WideAes, WideFused};

#[cfg(feature = "aes")]
mod abilities {
    use super::*;

    /// A tier, and the least token that a kind of kernel can take from it.
    #[derive(Clone, Copy)]
    pub struct AtLeast<T>(Tier, T);

    pub type Fused = AtLeast<AesNiFused>;
    pub type WideAes = AtLeast<Avx2Vaes>;
    pub type WideFused = AtLeast<Avx2VaesFused>;

    impl<T: Proof> AtLeast<T> {
        #[inline(always)]
        pub fn of(tier: Tier) -> Option<Self> {
            Some(Self(tier, tier.token()?))
        }

        #[inline(always)]
        pub fn at_most_256_bits(self) -> Self {
            Self(self.0.at_most_256_bits(), self.1)
        }

        /// For a token with VAES.
        #[inline(always)]
        pub fn blocks(self) -> usize {
            if self.0.has(AVX512) { 4 } else { 2 }
        }
    }

    impl Fused {
        #[inline(always)]
        pub fn run<K: crate::FusedKernel>(self, kernel: K) {
            let Self(tier, least) = self;
            first_of!(tier, token in [Avx512Fused, Avx2VaesFused, Avx2Fused] => enter!(token, kernel.run(token)),
                else enter!(least, kernel.run(least)))
        }
    }

    impl WideAes {
        #[inline(always)]
        pub fn run<K: crate::AesKernel>(self, kernel: K) {
            let Self(tier, least) = self;
            first_of!(tier, token in [Avx512Vaes] => enter!(token, kernel.run(token)),
                else enter!(least, kernel.run(least)))
        }
    }

    impl WideFused {
        #[inline(always)]
        pub fn fused(self) -> Fused {
            const { assert!(includes(Avx2VaesFused::FEATURES, AesNiFused::FEATURES)) };
            // SAFETY: this value's token has all those features.
            AtLeast(self.0, unsafe { AesNiFused::assume() })
        }

        #[inline(always)]
        pub fn run<K: crate::FusedKernel>(self, kernel: K) {
            let Self(tier, least) = self;
            first_of!(tier, token in [Avx512Fused] => enter!(token, kernel.run(token)),
                else enter!(least, kernel.run(least)))
        }
    }
}
