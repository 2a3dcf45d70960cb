//! `cargo xtask fuzz`

use crate::target;
use crate::tools::{host, require_debian, root, scratch, shell};
use anyhow::{Context, Result, bail};
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

const USAGE: &str = "usage: cargo xtask fuzz SECONDS [--quick] [--asan] [TARGET...]";

/// What cargo-fuzz passes, except for the tracing of comparisons. That is slow, and a script has no
/// magic numbers for it to find.
const COVERAGE: [&str; 5] = [
    "--cfg=fuzzing",
    "-Cpasses=sancov-module",
    "-Cllvm-args=-sanitizer-coverage-level=3",
    "-Cllvm-args=-sanitizer-coverage-inline-8bit-counters",
    "-Cllvm-args=-sanitizer-coverage-pc-table",
];

/// Enough for the choices of any check.
const SCRIPT_BYTES: usize = 512;

pub fn run(arguments: &[&str]) -> Result<()> {
    let [seconds, options @ ..] = arguments else { bail!(USAGE) };
    // To libFuzzer, zero means no limit.
    let seconds: u32 = seconds.parse().ok().filter(|&seconds| seconds > 0).context(USAGE)?;
    let all = targets()?;
    let (mut quick, mut asan, mut chosen) = (false, false, Vec::new());
    for &option in options {
        match option {
            "--quick" => quick = true,
            "--asan" => asan = true,
            name if all.iter().any(|target| target == name) => chosen.push(name.to_owned()),
            _ => bail!("`{option}` is none of {}\n{USAGE}", all.join(", ")),
        }
    }

    let (programs, mut total) = (build(quick, asan)?, 0);
    for target in if chosen.is_empty() { all } else { chosen } {
        let executions = fuzz(&programs, &target, seconds)?;
        println!("{target:8} {executions:10} executions");
        total += executions;
    }
    println!("{:8} {total:10} executions, and no finding", "in all");
    Ok(())
}

fn targets() -> Result<Vec<String>> {
    let files = shell("fuzz")?.read_dir("fuzz_targets")?;
    Ok(files.iter().filter_map(|file| Some(file.file_stem()?.to_str()?.to_owned())).collect())
}

/// Builds every target, and returns their directory.
fn build(quick: bool, asan: bool) -> Result<PathBuf> {
    require_debian("c++", "g++")?;
    let (sh, triple, mut flags) = (shell("fuzz")?, host()?, COVERAGE.to_vec());
    if asan {
        // The stable toolchain has the sanitizer, but the flag for it is unstable.
        sh.set_var("RUSTC_BOOTSTRAP", "1");
        flags.push("-Zsanitizer=address");
    }
    let arguments = target::arguments(&triple, &flags)?;
    let directory = scratch(if asan { "fuzz-asan" } else { "fuzz" });
    let (profile, output) = if quick { ("dev", "debug") } else { ("fuzz", "fuzz") };
    cmd!(sh, "cargo build --quiet --locked --bins --profile {profile} {arguments...} --target-dir {directory}").quiet().run()?;
    Ok(directory.join(triple).join(output))
}

/// Returns the number of executions. The corpus and the findings lie where cargo-fuzz keeps them.
fn fuzz(programs: &Path, target: &str, seconds: u32) -> Result<u64> {
    let (sh, program) = (shell("fuzz")?, programs.join(target));
    let corpus = sh.create_dir(root().join("fuzz/corpus").join(target))?;
    let findings = sh.create_dir(root().join("fuzz/artifacts").join(target))?;
    if sh.read_dir(&corpus)?.is_empty() {
        seed(&sh, &corpus)?;
    }
    let options = [
        format!("-max_total_time={seconds}"),
        format!("-max_len={SCRIPT_BYTES}"),
        format!("-artifact_prefix={}/", findings.display()),
        "-print_final_stats=1".into(),
        "-verbosity=0".into(),
    ];
    let output = cmd!(sh, "{program} {options...} {corpus}").quiet().ignore_status().output()?;
    let log = String::from_utf8_lossy(&output.stderr);
    let after = |label| log.lines().find_map(|line| Some(line.split_once(label)?.1.trim()));
    if !output.status.success() {
        eprint!("{log}");
        let input = after("Test unit written to").with_context(|| format!("{target} failed"))?;
        bail!("{target} has a finding; repeat it with\n{} {input}", program.display());
    }
    Ok(after("stat::number_of_executed_units:").context("no statistics")?.parse()?)
}

/// Writes some random scripts. From nothing, a brief run would try only empty messages.
fn seed(sh: &Shell, corpus: &Path) -> Result<()> {
    let random = RandomState::new();
    for file in 0..32 {
        let script = Vec::from_iter((0..SCRIPT_BYTES).map(|i| random.hash_one((file, i)) as u8));
        sh.write_file(corpus.join(format!("seed-{file}")), script)?;
    }
    Ok(())
}
