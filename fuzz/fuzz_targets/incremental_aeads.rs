#![no_main]

use quintet_fuzz::{Family, against_reference};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| against_reference(Family::Incremental, bytes));
