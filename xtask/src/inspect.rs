//! The program in `checks/inspect`, and where each backend can run it.

use crate::target::{Foreign, SOFT_DEPENDENCIES, SYMBOLS, build_check, build_here};
use crate::tools::{require_x86_linux, scratch, shell};
use crate::{bochs, target};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

pub const NEON: [&str; 3] = ["neon-sha3", "neon-aes", "neon"];

/// The program as a user would build the crates.
pub fn plain() -> Result<PathBuf> {
    require_x86_linux("this check")?;
    build_here("inspect", "release")
}

/// The program with `zeroize`. Its verdicts are marked for Valgrind, and its portable backend
/// is that of a processor without AES or carry-less instructions.
pub fn hardened(profile: &str) -> Result<PathBuf> {
    let flags = [SOFT_DEPENDENCIES[0], SOFT_DEPENDENCIES[1], "--cfg=quintet_taint"];
    let triple = require_x86_linux("this check")?;
    build_check("zeroize", &["inspect", "--features=zeroize"], profile, triple, &flags)
}

/// The same without `zeroize`, and with no vector backend at all.
pub fn portable() -> Result<PathBuf> {
    let flags = [&target::PORTABLE[..], &[SYMBOLS, "--cfg=quintet_taint"]].concat();
    build_check("portable", &["inspect"], "release", require_x86_linux("this check")?, &flags)
}

/// This processor's backends, best first.
pub fn backends_here(program: &Path) -> Result<Vec<String>> {
    let sh = Shell::new()?;
    Ok(cmd!(sh, "{program} backends").read()?.lines().map(String::from).collect())
}

/// Runs a mode of the plain program on some backends of one processor: natively, for NEON under
/// QEMU, or for AVX-512 that is missing here under Bochs. Returns the program and what it printed.
pub fn run(mode: &str, backends: &[&str]) -> Result<(PathBuf, String)> {
    run_on_types(mode, backends, &[])
}

/// The same for the named types, or for all.
pub fn run_on_types(mode: &str, backends: &[&str], types: &[&str]) -> Result<(PathBuf, String)> {
    let (sh, arguments) = (Shell::new()?, [&[mode], backends, types].concat());
    if NEON.contains(&backends[0]) {
        let (plugin, program) = (plugin()?, Foreign::AARCH64.build("inspect")?);
        let (qemu, log) = (neon_runner(backends), tempfile::tempdir()?);
        let mut command = sh.cmd(&qemu[0]).args(&qemu[1..]);
        if matches!(mode, "trace" | "count") {
            command = command.arg("-plugin").arg(plugin);
        }
        let command = command.arg(&program);
        let command = command.env("QUINTET_TRACE_LOG", log.path().join("trace"));
        return Ok((program, command.args(arguments).read().context("under QEMU")?));
    }
    let program = plain()?;
    let here = backends_here(&program)?;
    let text = match backends.iter().all(|name| here.iter().any(|other| other == name)) {
        true => cmd!(sh, "{program} {arguments...}").read()?,
        false => bochs::run(&[(&program, &arguments.join(" "))])?,
    };
    Ok((program, text))
}

/// QEMU as a processor that has the SHA3 extension only if one of these backends needs it.
pub fn neon_runner(backends: &[&str]) -> Vec<String> {
    let mut runner = Foreign::AARCH64.runner();
    if backends.contains(&NEON[0]) {
        // The last model named is the one that counts.
        runner.extend(["-cpu", "max,sve=off,pauth=off"].map(String::from));
    }
    runner
}

/// What makes QEMU log a call.
pub fn plugin() -> Result<PathBuf> {
    let (sh, directory) = (shell("checks")?, scratch("plugin"));
    cmd!(
        sh,
        "cargo build --quiet --locked --release --package quintet-plugin --target-dir {directory}"
    )
    .quiet()
    .run()?;
    Ok(directory.join("release/libquintet_plugin.so"))
}
