//! The registry lists every ability that a type has, so that no reader of it can miss one.

use impls::impls;
use quintet_registry::{Algorithm, for_all, types::*};

#[test]
fn names_are_spelt_as_users_write_the_types() {
    assert_eq!(
        [<LolMiniGcm<U12>>::NAME, hydrogen::Hash::NAME],
        ["LolMiniGcm<U12>", "hydrogen::Hash"]
    );
}

/// A type's own method of this name takes precedence over this one, and returns nothing.
trait NoKeystreamBatch {
    fn apply_keystream_batch(_: &mut [()]) -> u8 {
        0
    }
}

impl<T> NoKeystreamBatch for T {}

#[test]
fn each_line_names_every_ability_of_its_type() {
    macro_rules! check {
        ($kind:ident, $name:expr, $T:ty) => {
            for (ability, present) in [
                ("incremental", impls!($T: Incremental)),
                ("aead_batch", impls!($T: BatchAead)),
                ("vectored", impls!($T: VectoredAead)),
                ("gmac", impls!($T: quintet_registry::WithGmac)),
                ("stream_batch", size_of_val(&<$T>::apply_keystream_batch(&mut [])) == 0),
                ("digest_batch", impls!($T: BatchDigest)),
                ("mac_batch", impls!($T: BatchMac)),
            ] {
                assert_eq!(<$T>::ABILITIES.contains(&ability), present, "{}: {ability}", $name);
            }
        };
    }
    for_all!(kinds, check);
}
