//! Koala's PRF, and the bare permutations.

use crate::shapes::{error, opaque};
use crate::{Stored, fixed};
use koala_prf::digest::array::ArraySize;
use koala_prf::digest::consts::{U16, U24, U33};
use koala_prf::hazmat::{InvalidState, Koala257, prf_from_state};
use koala_prf::{Block, Id, KeyIdInit, KeySize, Koala, Koala128, Koala192, Output};

fn prf<K: ArraySize>(stored: &mut Stored, name: &str, mut prf: Koala<K>) {
    let blocks: [Block; 2] = [fixed::<8>(1), fixed(2)];
    let () = prf.absorb(&blocks);
    let output: Output = Koala::output(&prf, &fixed(3));
    let _: [u8; 33] = output;
    stored.bytes(&format!("{name} output"), &output);
}

/// `KeyIdInit` is open to other types, so it can gain no required method.
struct Wrapper<K: KeySize>(Koala<K>);

impl<K: KeySize> koala_prf::digest::common::KeySizeUser for Wrapper<K> {
    type KeySize = K;
}

impl<K: KeySize> KeyIdInit for Wrapper<K> {
    fn new_with_id(key: &koala_prf::digest::Key<Self>, id: &Id<K>) -> Self {
        let _: &koala_prf::digest::array::Array<u8, K::IdSize> = id;
        Self(Koala::new_with_id(key, id))
    }
}

fn permuted<S>(mut state: S, permute: fn(&mut S)) -> S {
    permute(&mut state);
    state
}

pub fn check(stored: &mut Stored) {
    let (key, long_key) = (fixed::<16>(1).into(), fixed::<24>(1).into());
    let (short, long): (Koala<U16>, Koala<U24>) = (Koala128::new(&key), Koala192::new(&long_key));
    prf(stored, &opaque(&short), short);
    prf(stored, &opaque(&long), long);
    prf(stored, "Koala128 with id", Koala128::new_with_id(&key, &fixed::<15>(8).into()));
    prf(stored, "Koala192 with id", Wrapper::<U24>::new_with_id(&long_key, &fixed(8).into()).0);

    let mut state = fixed::<33>(0);
    assert_eq!(koala_prf::hazmat::permute(&mut state), Err(InvalidState));
    assert_eq!(prf_from_state(&state).err(), Some(InvalidState));
    error(InvalidState);
    state[32] = 1;
    let raw: Koala257 = prf_from_state(&state).unwrap();
    prf::<U33>(stored, &opaque(&raw), raw);
    koala_prf::hazmat::permute(&mut state).unwrap();
    stored.bytes("Koala-P", &state);

    let gimli = permuted([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12u32], gimli_lwc::hazmat::permute);
    let ace = permuted([1, 2, 3, 4, 5u64], ace_lwc::hazmat::permute);
    let chaskey = [
        chaskey_mac::hazmat::permute::<8>,
        chaskey_mac::hazmat::permute::<12>,
        chaskey_mac::hazmat::permute::<16>,
    ]
    .map(|permute| permuted([1, 2, 3, 4u32], permute));
    stored.text("Gimli", &format!("{gimli:x?}"));
    stored.text("ACE", &format!("{ace:x?}"));
    stored.text("Chaskey", &format!("{chaskey:x?}"));
}
