//! Whether a trace has been through every kernel that the program has for its backend.

use anyhow::{Context, Result, ensure};
use object::{Object, ObjectSymbol};
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

/// A kernel may be entered for a side job, so entering is not enough: this share of it must run.
const LEAST_PERCENT: u64 = 45;

/// A smaller kernel only returns a constant, or panics where its backend never comes.
const LEAST_BYTES: u64 = 96;

/// The part of `avx512-vaes` that only LOL uses.
pub const AVX512_LOL: &str = "avx512-lol";

/// The tokens through which each backend enters its own kernels.
const TOKENS: [(&str, &[&str]); 10] = [
    (AVX512_LOL, &["Avx512Vaes", "Avx512Fused"]),
    ("avx512-vaes", &["Avx512", "Avx512Vaes", "Avx512Fused"]),
    ("avx512", &["Avx512", "Avx2Aes", "Avx2Fused", "Pclmul"]),
    ("avx2-vaes", &["Avx2", "Avx2Vaes", "Avx2VaesFused"]),
    ("avx2", &["Avx2", "Avx2Aes", "Avx2Fused", "Pclmul"]),
    ("aes-ni", &["AesNi", "AesNiFused", "Pclmul"]),
    ("ssse3", &["Ssse3"]),
    ("neon-sha3", &["NeonSha3"]),
    ("neon-aes", &["NeonAes"]),
    ("neon", &["Neon"]),
];

/// Whether `symbol` is a function through which `backend` enters a kernel.
fn is_entry(symbol: &str, backend: &str) -> bool {
    let path =
        symbol.strip_prefix("<quintet_simd::backend::").and_then(|s| s.split_once(">::enter"));
    let token = path.and_then(|(path, _)| path.rsplit("::").next()).unwrap_or_default();
    TOKENS.iter().any(|&(name, tokens)| name == backend && tokens.contains(&token))
}

/// The percentage of each kernel that lies in `ran`. A kernel may have a copy in several crates.
fn shares(kernels: &[(String, Range<u64>)], ran: &[Range<u64>]) -> BTreeMap<String, u64> {
    let mut shares = BTreeMap::new();
    for (name, code) in kernels {
        let overlap =
            |run: &Range<u64>| run.end.min(code.end).saturating_sub(run.start.max(code.start));
        let share = 100 * ran.iter().map(overlap).sum::<u64>() / (code.end - code.start);
        let best = shares.entry(name.clone()).or_default();
        *best = share.max(*best);
    }
    shares
}

/// `ranges` are the offsets that ran, as the program prints them. Returns a summary.
pub fn check(program: &Path, backend: &str, ranges: &str) -> Result<String> {
    let parse = |range: &str| {
        let (start, end) = range.split_once('-')?;
        Some(u64::from_str_radix(start, 16).ok()?..u64::from_str_radix(end, 16).ok()?)
    };
    let ran: Option<Vec<_>> = ranges.split_whitespace().map(parse).collect();
    let bytes = std::fs::read(program)?;
    let file = object::File::parse(&*bytes)?;
    let kernels =
        file.symbols().filter(|symbol| symbol.size() >= LEAST_BYTES).filter_map(|symbol| {
            let name = format!("{:#}", rustc_demangle::demangle(symbol.name().ok()?));
            // The program's own kernels are controls.
            let is_ours = is_entry(&name, backend) && !name.contains("inspect::count");
            is_ours.then(|| (name, symbol.address()..symbol.address() + symbol.size()))
        });
    let shares = shares(&Vec::from_iter(kernels), &ran.context("a list of ranges")?);
    let least = shares.values().min().context("the program has no kernels")?;
    let missed = shares.iter().filter(|&(_, &share)| share < LEAST_PERCENT);
    let missed: String = missed.map(|(name, share)| format!("\n{share:3}% of {name}")).collect();
    ensure!(missed.is_empty(), "the trace has run too little of these kernels:{missed}");
    Ok(format!("it ran {least}% or more of each of {} kernels", shares.len()))
}

#[test]
fn a_kernel_counts_for_its_backend_and_by_its_best_copy() {
    let entry = |token| format!("<quintet_simd::backend::native::{token}>::enter::enabled::<K>");
    assert!(
        is_entry(&entry("Avx2"), "avx2-vaes") && is_entry(&entry("aes::Avx2Vaes"), "avx2-vaes")
    );
    assert!(!is_entry(&entry("aes::Avx2Aes"), "avx2-vaes"));
    let kernels = [("a".into(), 0..100), ("a".into(), 100..200), ("b".into(), 200..300)];
    assert_eq!(Vec::from_iter(shares(&kernels, &[0..10, 120..190]).into_values()), [70, 0]);
}
