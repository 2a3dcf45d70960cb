//! ACE-H-256 (Algorithm 3 of the paper).

use crate::sponge::{Ace, PADDING, Sponge};
use digest::consts::U41;
use quintet_modes::{Secret, sponge_hash};

/// ACE(load-H(IV)), which is the same for every message.
#[rustfmt::skip]
const INITIAL: [u32; 10] = [
    0xb97d_da3f, 0x0c5f_0eca, 0x65d1_80d6, 0x49dc_a18c, 0x662c_d1a6,
    0x7037_5875, 0x297d_b0b0, 0x7273_cea8, 0x9971_de8a, 0x9a65_7224,
];

/// ACE-H-256, with a 32-byte digest.
///
/// ```
/// use ace_lwc::{AceHash256, digest::Digest};
///
/// let digest = AceHash256::new().chain_update("in two ").chain_update("pieces").finalize();
/// assert_eq!(digest, AceHash256::digest("in two pieces"));
/// ```
#[derive(Clone)]
pub struct AceHash256(Secret<Sponge>);

sponge_hash!(ace_lwc::AceHash256, Ace, INITIAL, PADDING, serialized: U41);

#[cfg(test)]
mod tests {
    #[test]
    fn initial_state_is_the_permuted_iv() {
        let mut state = [0; 10];
        state[crate::ace::B] = 0x8040_4000;
        crate::ace::permute(&mut state);
        assert_eq!(state, super::INITIAL);
    }
}
