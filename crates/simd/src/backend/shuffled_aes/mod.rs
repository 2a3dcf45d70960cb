//! An AES round from 16-byte look-ups in registers, for processors without AES instructions.
//!
//! The method is Hamburg's ("Accelerating AES with vector permute instructions", CHES 2009). No
//! address depends on the data. `tables.rs` derives the formulas.

mod tables;

use crate::own_frame;
use crate::vector::LookUp;
use tables::TABLES;

/// SubBytes, ShiftRows and MixColumns, then XOR with `key`.
#[inline(always)]
pub fn round<V: LookUp>(state: V, key: V) -> V {
    let inverse = invert(state);
    own_frame!({
        let s = combine(&TABLES.s, inverse);
        let doubled = combine(&TABLES.doubled, inverse);
        let [by_1, by_3] = TABLES.rotate;
        // With r for a rotation of each column, MixColumns is (1 + r)(2 + r) + r³.
        let half = doubled ^ s.shuffle_bytes(by_1);
        // It leaves SubBytes's constant as it is.
        (key ^ key.splat(0x6363_6363)).xor3(s.shuffle_bytes(by_3), half) ^ half.shuffle_bytes(by_1)
    })
}

/// Applies ShiftRows, and gives the nibbles p and q that stand for the inverse of each byte.
#[inline(always)]
fn invert<V: LookUp>(state: V) -> [V; 2] {
    let [i, k] = own_frame!({
        let (x, nibble) = (state.shuffle_bytes(TABLES.shift_rows), state.splat(0x0f0f_0f0f));
        let [low, high] = [x & nibble, x.shr(4) & nibble];
        [combine(&TABLES.i, [low, high]), low ^ x.load(&TABLES.k_of_high).look_up(high)]
    });
    own_frame!({
        let (j, reciprocal) = (i ^ k, i.load(&TABLES.reciprocal));
        let a_over_k = k.load(&TABLES.a_over).look_up(k);
        [
            j ^ reciprocal.look_up(reciprocal.look_up(i) ^ a_over_k),
            i ^ reciprocal.look_up(reciprocal.look_up(j) ^ a_over_k),
        ]
    })
}

/// The sum of two look-ups.
#[inline(always)]
fn combine<V: LookUp>([first, second]: &[[u8; 16]; 2], [a, b]: [V; 2]) -> V {
    own_frame!({ a.load(first).look_up(a) ^ b.load(second).look_up(b) })
}

/// Makes a token an `Aes` backend, given its block type with `LookUp`, `Blocks` and `zero`.
macro_rules! shuffled_aes {
    ($Token:ty, $Block:ty) => {
        const _: () = {
            use $crate::vector::{Group, Rounds, for_members};

            narrow_aes!($Token, $Block);

            impl Rounds for $Block {
                const ROUNDS: $crate::vector::RoundCost = $crate::vector::RoundCost::Shuffles;
                type Form<W: Rounds> = W;

                #[inline(always)]
                fn aes_rounds<const N: usize>(mut states: [Self; N], keys: [Self; N]) -> [Self; N] {
                    use $crate::backend::shuffled_aes::round;
                    for_members!(i < N, states[i] = round(states[i], keys[i]));
                    states
                }
            }
        };
    };
}

#[cfg(test)]
mod tests {
    use crate::vector::{Rounds, Vector};
    use crate::{Aes, AesKernel, Backend};

    struct Round<'a>(&'a mut [u8; 16], [u8; 16]);

    impl AesKernel for Round<'_> {
        #[inline(always)]
        fn run<A: Aes>(self, aes: A) {
            let zero = aes.block();
            Rounds::aes_rounds([zero.load(self.0)], [zero.load(&self.1)])[0].store(self.0);
        }
    }

    #[test]
    fn every_byte_in_every_place_gives_the_round_of_aes() {
        for first in 0..=255u8 {
            let state: [u8; 16] = core::array::from_fn(|i| first.wrapping_add(13 * i as u8));
            let key = state.map(|byte| byte.rotate_left(3));
            let mut expected = state.into();
            aes::hazmat::cipher_round(&mut expected, &key.into());
            for backend in Backend::all() {
                let mut state = state;
                backend.run_aes(Round(&mut state, key));
                assert_eq!(state, expected.0, "{}", backend.name());
            }
        }
    }
}
