//! The backends themselves: their operations, their names, and that choosing one has an effect.

use crate::common;

use quintet_simd::Backend;

#[test]
fn each_vector_operation_agrees_with_the_portable_one() {
    common::for_scripts(quintet_suite::vector::scripted);
}

#[test]
fn hostile_calls_on_cursors_panic_and_write_nothing_astray() {
    common::for_scripts(|script| quintet_suite::cursors::check(script, true));
}

/// A whole load or store of a short slice panics. A partial one stays within any slice.
#[test]
fn no_load_or_store_leaves_its_slice() {
    use quintet_simd::vector::{Vector, Word};
    use quintet_simd::{Kernel, Simd};
    use std::panic::{AssertUnwindSafe, catch_unwind};
    struct Accesses;

    impl Kernel for Accesses {
        type Output = ();

        fn run<S: Simd>(self, simd: S) {
            let ones = simd.lanes().splat(!0);
            for length in 0..=S::Lanes::BYTES + 1 {
                let mut bytes = quintet_suite::Unaligned::new(&vec![0; length], length);
                let fits = length >= S::Lanes::BYTES;
                assert_eq!(catch_unwind(AssertUnwindSafe(|| ones.load(&bytes))).is_ok(), fits);
                assert_eq!(catch_unwind(AssertUnwindSafe(|| ones.store(&mut bytes))).is_ok(), fits);
                ones.store_partial(&mut bytes);
                let mut loaded = vec![7; S::Lanes::BYTES];
                ones.load_partial(&bytes).store(&mut loaded);
                assert!(
                    loaded
                        .iter()
                        .zip(0..)
                        .all(|(&byte, i)| byte == if i < length { !0 } else { 0 })
                );
            }
        }
    }
    Backend::all().for_each(|backend| backend.run(Accesses));
}

#[test]
fn each_crate_names_the_backend_that_its_values_use() {
    use quintet_registry::types::*;
    use quintet_simd::UsesBackend;
    fn keyed<T: aead::KeyInit + UsesBackend>() -> &'static str {
        T::new(&Default::default()).backend().name()
    }
    let stream: LolMini = cipher::KeyIvInit::new(&Default::default(), &Default::default());
    assert_eq!(lol_cipher::backend(), stream.backend().name());
    assert_eq!(lol_aead::backend(), keyed::<LolMiniGcm>());
    assert_eq!(gimli_lwc::backend(), GimliHash::default().backend().name());
    assert_eq!(ace_lwc::backend(), AceHash256::default().backend().name());
    assert_eq!(koala_prf::backend(), keyed::<Koala128>());
    // Only Chaskey's batches use vectors, and they are of the same kind as Gimli's.
    assert_eq!(chaskey_mac::backend(), gimli_lwc::backend());
    assert_eq!(Backend::all().next(), Some(Backend::detect()));
}

/// The standard library's own detection is the witness.
#[test]
#[cfg(all(target_arch = "x86_64", not(quintet_backend = "portable")))]
fn each_crate_asks_only_for_the_instructions_that_it_uses() {
    use std::arch::is_x86_feature_detected as has;
    let (ssse3, aes) = (has!("ssse3"), has!("ssse3") && has!("aes"));
    let avx2 = ssse3 && has!("avx2") && has!("bmi1") && has!("bmi2");
    assert_eq!(gimli_lwc::backend() != "portable", ssse3);
    assert_eq!(gimli_lwc::backend().starts_with("avx"), avx2);
    for name in [lol_cipher::backend(), lol_aead::backend()] {
        assert_eq!(name != "portable", ssse3);
        assert_eq!(!matches!(name, "portable" | "ssse3"), aes);
        assert_eq!(name.starts_with("avx"), aes && avx2);
    }
    assert_eq!(Backend::detect().fused().is_some(), aes && has!("pclmulqdq"));
}

/// The standard library's own detection is the witness.
#[test]
#[cfg(all(target_arch = "aarch64", target_os = "linux", not(quintet_backend = "portable")))]
fn lol_takes_the_extensions_that_are_there() {
    use std::arch::is_aarch64_feature_detected as has;
    let expected = match (has!("aes"), has!("sha3")) {
        (true, true) => "neon-sha3",
        (true, false) => "neon-aes",
        (false, _) => "neon",
    };
    assert_eq!([lol_cipher::backend(), lol_aead::backend()], [expected; 2]);
}
