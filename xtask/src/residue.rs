//! `cargo xtask residue`

use crate::inspect::{self, hardened, plain};
use crate::{consumer, manual};
use anyhow::{Context, Result};
use std::path::PathBuf;
use xshell::{Shell, cmd};

/// `mode` is `residue` or `depths`, and `names` are backends and types.
pub fn run(mode: &str, names: &[&str]) -> Result<()> {
    let sh = Shell::new()?;
    let search = |build: &'static str, program: PathBuf| {
        println!("{build}:");
        cmd!(sh, "{program} {mode} {names...}").quiet().run().context(build)
    };
    search("release", plain()?)?;
    search("release with zeroize", hardened("release")?)?;
    if names.is_empty() {
        consumer::BUILDS.iter().try_for_each(|build| consumer::search(build, &[mode]))?;
        println!("aarch64, registers only:\n{}", inspect::run(mode, &inspect::NEON)?.1);
    }
    stack(false)
}

/// The other profiles, and Windows; or only the named builds.
pub fn more(builds: &[&str]) -> Result<()> {
    let search = |&build: &&str| consumer::search(build, &["residue"]).context(build.to_owned());
    if !builds.is_empty() {
        return builds.iter().try_for_each(search);
    }
    let (sh, program) = (Shell::new()?, hardened("dev")?);
    println!("every type, debug with zeroize:");
    cmd!(sh, "{program} residue").quiet().run()?;
    consumer::MORE_BUILDS.iter().try_for_each(search)
}

/// Holds LOL to its limits, and prints or writes the table.
pub fn stack(update: bool) -> Result<()> {
    let (sh, program) = (Shell::new()?, plain()?);
    let text = cmd!(sh, "{program} stack").read()?;
    println!("{text}");
    if update { manual::write(manual::PERFORMANCE, "stack", &text) } else { Ok(()) }
}
