//! Methods and impls that several backends write alike.

/// Defines always-inlined methods that each wrap intrinsics.
macro_rules! intrinsics {
    ($(fn $name:ident $([$($generics:tt)+])? ($($arguments:tt)*) $(-> $output:ty)? $body:block)+) => {$(
        #[inline(always)]
        fn $name $(<$($generics)+>)? ($($arguments)*) $(-> $output)? {
            // SAFETY: each method takes a vector, which holds a token. An intrinsic is used only
            // where an unsafe trait of that token vouches for it: by the impl's bounds, or under
            // `if T::AVX512` or `if T::SHA3`. NEON's base set needs no token, since the whole target
            // has it. No body touches memory, except by `transmute` between an array and a register.
            unsafe { $body }
        }
    )+};
}

/// The methods of `Blocks` that are trivial for a vector of one block.
macro_rules! single_block {
    () => {
        type Block = Self;

        #[inline(always)]
        fn with_blocks(self, blocks: [Self; 4]) -> Self {
            blocks[0]
        }

        #[inline(always)]
        fn first_block(self) -> Self {
            self
        }

        #[inline(always)]
        fn blocks(self) -> [Self; 4] {
            $crate::vector::four_times(self)
        }
    };
}

/// The methods of `Blocks` that are byte shuffles.
macro_rules! shuffled_cells {
    () => {
        #[inline(always)]
        fn reverse_bytes(self) -> Self {
            self.shuffle_bytes([15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0])
        }

        #[inline(always)]
        fn permute<O: CellOrder>(self) -> Self {
            self.shuffle_bytes(const { byte_shuffle(O::SOURCE, 0, 0) })
        }

        #[inline(always)]
        fn permute_pair<O: CellOrder>([low, high]: [Self; 2]) -> [Self; 2] {
            [
                low.shuffle_bytes(const { byte_shuffle(O::SOURCE, 0, 0) })
                    | high.shuffle_bytes(const { byte_shuffle(O::SOURCE, 0, 1) }),
                low.shuffle_bytes(const { byte_shuffle(O::SOURCE, 1, 0) })
                    | high.shuffle_bytes(const { byte_shuffle(O::SOURCE, 1, 1) }),
            ]
        }
    };
}

/// The methods of `Lanes` that follow from `zip_words` for a vector of one block.
macro_rules! four_lanes {
    () => {
        #[inline(always)]
        fn gather(self, first: usize, block: impl Copy + Fn(usize) -> [u8; 16]) -> Self {
            self.load(&block(first))
        }

        #[inline(always)]
        fn transpose([a, b, c, d]: [Self; 4]) -> [Self; 4] {
            let ([ac01, ac23], [bd01, bd23]) = (a.zip_words(c), b.zip_words(d));
            let ([first, second], [third, fourth]) = (ac01.zip_words(bd01), ac23.zip_words(bd23));
            [first, second, third, fourth]
        }

        #[inline(always)]
        fn zip_blocks(self, other: Self) -> [Self; 2] {
            [self, other]
        }
    };
}

/// `Simd` for a token whose registers hold one block.
macro_rules! narrow_simd {
    ($Token:ty, $Block:ty, $tier:expr) => {
        impl Simd for $Token {
            type Quad = $Block;
            type Lanes = $Block;
            type Narrow = $Block;

            #[inline(always)]
            fn backend(self) -> $crate::Backend {
                $crate::backend::Backend(Some($tier))
            }

            #[inline(always)]
            fn quad(self) -> $Block {
                <$Block>::zero(self)
            }

            #[inline(always)]
            fn lanes(self) -> $Block {
                <$Block>::zero(self)
            }

            #[inline(always)]
            fn narrow_lanes(self) -> $Block {
                self.lanes()
            }
        }
    };
}

/// `Aes` for such a token.
macro_rules! narrow_aes {
    ($Token:ty, $Block:ty) => {
        impl $crate::Aes for $Token {
            type Block = $Block;
            type Double = Group<$Block, 2>;
            type DoubleCells = Group<$Block, 2>;
            type Wide = $Block;

            #[inline(always)]
            fn block(self) -> $Block {
                <$Block>::zero(self)
            }

            #[inline(always)]
            fn wide(self) -> $Block {
                <$Block>::zero(self)
            }
        }
    };
}
