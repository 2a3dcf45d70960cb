//! AES rounds, carry-less products and 16-bit cells on x86.

use super::arch::*;
use super::registers::{Xmm, Ymm, Zmm};
use super::{HasYmm, HasZmm, Ssse3, Token, vouch};
use crate::Aes;
use crate::backend::token::Proof;
use crate::vector::{
    Blocks, CellOrder, CellPair, Cells, Clmul, Group, Halves, Lanes, LookUp, Rounds, Vector,
    byte_shuffle, for_members,
};
use core::mem::transmute;

token!(AesNi: "ssse3" "aes");
token!(Avx2Aes: "ssse3" "avx2" "bmi1" "bmi2" "aes");
token!(Avx2Vaes: "ssse3" "avx2" "bmi1" "bmi2" "aes" "vaes");
token!(Avx512Vaes: "ssse3" "avx2" "bmi1" "bmi2" "avx512f" "avx512vl" "avx512bw" "aes" "vaes");

token!(Pclmul: "ssse3" "pclmulqdq");
token!(AesNiFused: "ssse3" "aes" "pclmulqdq");
token!(Avx2Fused: "ssse3" "avx2" "bmi1" "bmi2" "aes" "pclmulqdq");
token!(Avx2VaesFused: "ssse3" "avx2" "bmi1" "bmi2" "aes" "vaes" "pclmulqdq" "vpclmulqdq");
token!(Avx512Fused: "ssse3" "avx2" "bmi1" "bmi2" "avx512f" "avx512vl" "avx512bw" "aes" "vaes"
    "pclmulqdq" "vpclmulqdq");

macro_rules! abilities {
    ($($Trait:ident needs $features:expr => $($Token:ident)+;)+) => {$(
        /// # Safety
        #[doc = concat!("The token must prove ", stringify!($features), ".")]
        pub unsafe trait $Trait: Token {}
        vouch!($Trait {} needs $features => $($Token)+);
    )+};
}

abilities! {
    HasAes needs ["aes"] => AesNi Avx2Aes Avx2Vaes Avx512Vaes AesNiFused Avx2Fused Avx2VaesFused Avx512Fused;
    HasVaes needs ["vaes"] => Avx2Vaes Avx512Vaes Avx2VaesFused Avx512Fused;
    HasClmul needs ["pclmulqdq"] => Pclmul AesNiFused Avx2Fused Avx2VaesFused Avx512Fused;
    HasVclmul needs ["vpclmulqdq"] => Avx2VaesFused Avx512Fused;
}

vouch!(Token {} needs ["ssse3"] => AesNi Avx2Aes Avx2Vaes Pclmul AesNiFused Avx2Fused Avx2VaesFused);
vouch!(Token { const AVX512: bool = true; } needs ["ssse3", "avx512f", "avx512vl", "avx512bw"] => Avx512Vaes Avx512Fused);
vouch!(HasYmm {} needs ["avx2"] => Avx2Aes Avx2Vaes Avx512Vaes Avx2Fused Avx2VaesFused Avx512Fused);
vouch!(HasZmm {} needs ["avx512f", "avx512vl", "avx512bw"] => Avx512Vaes Avx512Fused);

macro_rules! aes {
    ($($($Token:ident)+: $Double:ty, $DoubleCells:ty, $Wide:ident;)+) => {$($(
        impl Aes for $Token {
            type Block = Xmm<Self>;
            type Double = $Double;
            type DoubleCells = $DoubleCells;
            type Wide = $Wide<Self>;

            #[inline(always)]
            fn block(self) -> Self::Block {
                Xmm::zero(self)
            }

            #[inline(always)]
            fn wide(self) -> Self::Wide {
                $Wide::zero(self)
            }
        }
    )+)+};
}

aes! {
    AesNi AesNiFused: Group<Xmm<Self>, 2>, Group<Xmm<Self>, 2>, Xmm;
    Avx2Aes Avx2Fused: Group<Xmm<Self>, 2>, Ymm<Self>, Xmm;
    Avx2Vaes Avx2VaesFused: Ymm<Self>, Ymm<Self>, Ymm;
    Avx512Vaes Avx512Fused: Ymm<Self>, Ymm<Self>, Zmm;
}

/// The operations that differ between widths only in their intrinsics.
macro_rules! blockwise {
    (
        $Name:ident,
        cells<$Cells:ident>: $add:ident $shift:ident,
        aes<$Aes:ident>: $aesenc:ident,
        products<$Clmul:ident>: $clmul:ident $shuffle_words:ident
    ) => {
        impl<T: $Cells> Cells for $Name<T> {
            intrinsics! {
                fn double(self) -> Self {
                    self.with($add(self.0, self.0))
                }
                fn top_bit_mask(self) -> Self {
                    self.with($shift::<15>(self.0))
                }
            }
        }

        impl<T: $Cells + $Aes> Rounds for $Name<T> {
            type Form<W: Rounds> = W;

            intrinsics! {
                fn aes_rounds[const N: usize](mut states: [Self; N], keys: [Self; N]) -> [Self; N] {
                    for_members!(i < N, states[i].0 = $aesenc(states[i].0, keys[i].0));
                    states
                }
            }
        }

        impl<T: $Cells + $Clmul> Clmul for $Name<T> {
            intrinsics! {
                fn clmul[const I: usize, const J: usize](self, other: Self) -> Self {
                    self.with(match (I, J) {
                        (0, 0) => $clmul::<0x00>(self.0, other.0),
                        (_, 0) => $clmul::<0x01>(self.0, other.0),
                        (0, _) => $clmul::<0x10>(self.0, other.0),
                        _ => $clmul::<0x11>(self.0, other.0),
                    })
                }
                fn swap_u64(self) -> Self {
                    self.with($shuffle_words::<0b01_00_11_10>(self.0))
                }
            }
        }
    };
}

blockwise! {
    Xmm,
    cells<Token>: _mm_add_epi16 _mm_srai_epi16,
    aes<HasAes>: _mm_aesenc_si128,
    products<HasClmul>: _mm_clmulepi64_si128 _mm_shuffle_epi32
}

blockwise! {
    Ymm,
    cells<HasYmm>: _mm256_add_epi16 _mm256_srai_epi16,
    aes<HasVaes>: _mm256_aesenc_epi128,
    products<HasVclmul>: _mm256_clmulepi64_epi128 _mm256_shuffle_epi32
}

blockwise! {
    Zmm,
    cells<HasZmm>: _mm512_add_epi16 _mm512_srai_epi16,
    aes<HasVaes>: _mm512_aesenc_epi128,
    products<HasVclmul>: _mm512_clmulepi64_epi128 _mm512_shuffle_epi32
}

shuffled_aes!(Ssse3, Xmm<Ssse3>);

impl LookUp for Xmm<Ssse3> {
    intrinsics! {
        fn look_up(self, indices: Self) -> Self {
            self.with(_mm_shuffle_epi8(self.0, indices.0))
        }
    }
}

impl<T: Token> Blocks for Xmm<T> {
    single_block!();
    shuffled_cells!();
}

impl<T: HasYmm> Blocks for Ymm<T> {
    type Block = Xmm<T>;

    shuffled_cells!();

    #[inline(always)]
    fn with_blocks(self, [a, b, ..]: [Xmm<T>; 4]) -> Self {
        Self::join([a, b])
    }

    #[inline(always)]
    fn first_block(self) -> Xmm<T> {
        // SAFETY: the token has AVX2.
        Xmm(unsafe { _mm256_castsi256_si128(self.0) }, self.1)
    }

    #[inline(always)]
    fn blocks(self) -> [Xmm<T>; 4] {
        let [a, b] = self.halves();
        [a, b, a, b]
    }
}

impl<T: HasZmm> Blocks for Zmm<T> {
    type Block = Xmm<T>;

    shuffled_cells!();

    intrinsics! {
        fn with_blocks(self, blocks: [Xmm<T>; 4]) -> Self {
            let [a, b, c, d] = blocks;
            let (low, high) = (Ymm::join([a, b]), Ymm::join([c, d]));
            self.with(_mm512_inserti64x4::<1>(_mm512_castsi256_si512(low.0), high.0))
        }
        fn first_block(self) -> Xmm<T> {
            Xmm(_mm512_castsi512_si128(self.0), self.1)
        }
        fn blocks(self) -> [Xmm<T>; 4] {
            [
                self.first_block(),
                Xmm(_mm512_extracti32x4_epi32::<1>(self.0), self.1),
                Xmm(_mm512_extracti32x4_epi32::<2>(self.0), self.1),
                Xmm(_mm512_extracti32x4_epi32::<3>(self.0), self.1),
            ]
        }
    }
}

impl<T: HasYmm> CellPair for Ymm<T> {
    intrinsics! {
        fn permute_across[O: CellOrder](self) -> Self {
            if T::AVX512 {
                let source = _mm256_cvtepu8_epi16(Xmm::zero(self.1).load(O::SOURCE).0);
                return self.with(_mm256_permutexvar_epi16(source, self.0));
            }
            // AVX2 shuffles bytes only within a half.
            let staying = const { [byte_shuffle(O::SOURCE, 0, 0), byte_shuffle(O::SOURCE, 1, 1)] };
            let crossing = const { [byte_shuffle(O::SOURCE, 0, 1), byte_shuffle(O::SOURCE, 1, 0)] };
            let (staying, crossing) = (transmute::<[[u8; 16]; 2], __m256i>(staying), transmute::<[[u8; 16]; 2], __m256i>(crossing));
            self.with(_mm256_shuffle_epi8(self.0, staying)) | self.with(_mm256_shuffle_epi8(self.swap_halves().0, crossing))
        }
    }
}
