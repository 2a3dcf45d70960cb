//! `cargo xtask cross`

use crate::target::{Foreign, QUICK_SUITE, build_check, build_here};
use crate::tools::{in_parallel, require, require_debian, require_x86_linux, root, scratch, shell};
use crate::{bochs, inspect, wasm};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

const MINIMUM_RUST: &str = env!("CARGO_PKG_RUST_VERSION");

const FILES: &str = "QUINTET_VECTORS";

/// Scripts for each type, natively and under an emulator.
const NATIVE: &str = "100";
const EMULATED: &str = "4";

/// What QEMU's models have. Its VAES is left out, since QEMU 7.2 computes it wrongly.
const OLD_X86: [(&str, &str); 9] = [
    ("qemu64", "portable"),
    ("Nehalem", "ssse3 portable"),
    ("Westmere", "aes-ni ssse3 portable"),
    ("Haswell", "avx2 aes-ni ssse3 portable"),
    ("Haswell,-pclmulqdq", "avx2 aes-ni ssse3 portable"),
    ("Haswell,-aes", "avx2 ssse3 portable"),
    ("Haswell,-avx2", "aes-ni ssse3 portable"),
    ("Haswell,-bmi1", "aes-ni ssse3 portable"),
    ("Haswell,-bmi2", "aes-ni ssse3 portable"),
];

type Run = (&'static str, fn() -> Result<()>);

const RUNS: [Run; 8] = [
    ("avx512", avx512),
    ("i686", || foreign(Foreign::I686, "avx2 aes-ni ssse3 portable")),
    ("minimum-rust", minimum_rust),
    ("aarch64", aarch64),
    ("s390x", || foreign(Foreign::S390X, "portable")),
    ("armv7", || foreign(Foreign::ARMV7, "portable")),
    ("wasm32", under_node),
    ("old-x86", old_x86),
];

/// Does the named runs, or all.
pub fn run(wanted: &[&str]) -> Result<()> {
    let names = RUNS.map(|(name, _)| name);
    for name in wanted {
        ensure!(names.contains(name), "no run is called `{name}`; there are: {}", names.join(", "));
    }
    let runs: Vec<Run> =
        RUNS.into_iter().filter(|(name, _)| wanted.is_empty() || wanted.contains(name)).collect();
    in_parallel(&runs, |&(name, run)| run().context(name)).map(drop)
}

/// Runs the suite. Unless `backends` is empty, it must find exactly those.
fn conform(label: &str, runner: &[String], program: &Path, backends: &str) -> Result<()> {
    let sh = Shell::new()?;
    let command = match runner {
        [] => cmd!(sh, "{program} {NATIVE}"),
        [emulator, arguments @ ..] => cmd!(sh, "{emulator} {arguments...} {program} {EMULATED}"),
    };
    // The tests run the vector files on the host's backends. These two are not among them.
    let foreign = backends.contains("neon") || backends.contains("simd128");
    let files = sh.var_os(FILES).unwrap_or_else(|| root().join("vectors/files").into());
    let command = if foreign { command.env(FILES, files) } else { command.env_remove(FILES) };
    let output = command.args(backends.split_whitespace()).quiet().ignore_status().output()?;
    ensure!(
        output.status.success(),
        "{label}, {}: {}",
        output.status,
        String::from_utf8_lossy(&output.stderr)
    );
    let text = String::from_utf8_lossy(&output.stdout);
    text.lines().filter(|line| line.contains(" pass")).for_each(|line| println!("{label}: {line}"));
    Ok(())
}

/// Under Bochs, unless this processor has every backend. The guest also checks LOL's limits on its
/// stack, as `cargo xtask residue` does here.
fn avx512() -> Result<()> {
    const BACKENDS: &str = "avx512-vaes avx512 avx2-vaes avx2 aes-ni ssse3 portable";
    require_x86_linux("the run")?;
    let (sh, suite) = (Shell::new()?, build_here("conformance", "release")?);
    if cmd!(sh, "{suite} backends").read()? == BACKENDS {
        return conform("x86-64, natively", &[], &suite, BACKENDS);
    }
    let inspect = inspect::plain()?;
    let arguments = format!("{EMULATED} {BACKENDS}");
    print!(
        "x86-64 as Ice Lake: {}",
        bochs::run(&[(&suite, &arguments), (&inspect, "stack avx512-vaes")])?
    );
    Ok(())
}

fn old_x86() -> Result<()> {
    require_x86_linux("the run")?;
    require_debian("qemu-x86_64", "qemu-user")?;
    let program = build_here("conformance", "release")?;
    let sh = shell("")?;
    // The C library would use BZHI, which QEMU 7.2 files under BMI1.
    const NO_BMI2: &str = "GLIBC_TUNABLES=glibc.cpu.hwcaps=-BMI2";
    for (model, backends) in OLD_X86 {
        // QEMU would warn of each feature of the model that it lacks.
        let cpu = format!("{model},check=off");
        let runner = ["qemu-x86_64", "-E", NO_BMI2, "-cpu", &cpu].map(String::from);
        conform(&format!("x86-64 as {model}"), &runner, &program, backends)?;
        let runner = format!("--config=target.'cfg(all())'.runner='{}'", runner.join(" "));
        cmd!(sh, "cargo test --quiet --locked {runner} --test integration backends::each_crate")
            .run()?;
    }
    Ok(())
}

fn foreign(target: Foreign, backends: &str) -> Result<()> {
    conform(target.triple, &target.runner(), &target.build("conformance")?, backends)
}

/// With the SHA3 extension and without it. QEMU has no model that lacks AES.
fn aarch64() -> Result<()> {
    let program = Foreign::AARCH64.build("conformance")?;
    for backends in [&inspect::NEON[..], &inspect::NEON[1..]] {
        let (runner, all) = (inspect::neon_runner(backends), backends.join(" ") + " portable");
        conform(Foreign::AARCH64.triple, &runner, &program, &all)?;
    }
    Ok(())
}

fn under_node() -> Result<()> {
    let flags = wasm::flags()?;
    let program = build_check("wasm32", &["conformance"], "release", wasm::TRIPLE, &flags)?
        .with_extension("wasm");
    conform(wasm::TRIPLE, &wasm::runner()?, &program, "simd128 portable")
}

/// Uses the toolchain in `MINIMUM_RUST_BIN`, or else rustup's.
fn minimum_rust() -> Result<()> {
    let sh = shell("checks")?;
    let tools = match sh.var("MINIMUM_RUST_BIN") {
        Ok(directory) => PathBuf::from(directory),
        Err(_) => {
            require("rustup", "the steps at https://rustup.rs")?;
            let rustc = cmd!(sh, "rustup which --toolchain {MINIMUM_RUST} rustc")
                .env("RUSTUP_AUTO_INSTALL", "0")
                .read();
            let rustc = rustc.with_context(|| {
                format!("install it with `rustup toolchain install {MINIMUM_RUST}`")
            })?;
            Path::new(&rustc).with_file_name("")
        }
    };
    let (cargo, rustc, directory) =
        (tools.join("cargo"), tools.join("rustc"), scratch("minimum-rust"));
    let version = cmd!(sh, "{rustc} --version").read()?;
    ensure!(
        version.starts_with(&format!("rustc {MINIMUM_RUST}.")),
        "wanted Rust {MINIMUM_RUST} and found {version}"
    );
    sh.set_var("RUSTC", rustc);
    sh.set_var("CARGO_TARGET_DIR", &directory);
    // A build takes minutes, so this one also has the settings that the other runs lack: small code
    // on the vector backends, features known at compile time, and overflow checks.
    let flags = r#"--config=build.rustflags=["--cfg=quintet_small", "-Ctarget-cpu=native"]"#;
    cmd!(sh, "{cargo} build --quiet --locked {flags} {QUICK_SUITE...} --release --config profile.release.overflow-checks=true --bin conformance").quiet().run()?;
    conform(&format!("Rust {MINIMUM_RUST}"), &[], &directory.join("release/conformance"), "")?;
    sh.change_dir(root());
    Ok(cmd!(sh, "{cargo} check --quiet --locked --package quintet").quiet().run()?)
}
