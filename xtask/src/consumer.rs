//! The search of the stack, from a user's project: one that has the crates as dependencies, and
//! its own profile.

use crate::tools::{require_x86_linux, root, scratch, shell};
use crate::{manual, recipe, target, wine};
use anyhow::{Result, bail};
use xshell::cmd;

/// The profiles that have the most to lose, which `cargo xtask residue` always takes.
pub const BUILDS: [&str; 2] = ["debug", "debug-dependencies"];

/// With those and the builds of `inspect`, each optimisation level and both calling conventions.
pub const MORE_BUILDS: [&str; 10] = [
    "debug-dependencies-1",
    "debug-dependencies-zeroize",
    "release-1",
    "release-2",
    "release-s",
    "release-z",
    "release-z-zeroize",
    "debug-windows",
    "release-windows",
    "release-windows-zeroize",
];

fn manifest() -> String {
    let path = |name| root().join(name);
    format!(
        r#"
        [workspace]
        [package]
        name = "consumer"
        edition = "2024"
        [[bin]]
        name = "consumer"
        path = {:?}
        [features]
        zeroize = ["quintet-registry/zeroize"]
        [dependencies]
        fastrand = {{ version = "2", default-features = false }}
        quintet-drivers = {{ path = {:?}, default-features = false }}
        quintet-probes.path = {:?}
        quintet-registry.path = {:?}
        quintet-simd.path = {:?}
        [profile.dev]
        debug = false
        incremental = false
        # It has calls of its own, which stand for the user's.
        package.quintet-drivers.opt-level = 0
        "#,
        path("checks/inspect/src/bin/consumer.rs"),
        path("tests/drivers"),
        path("tests/probes"),
        path("tests/registry"),
        path("crates/simd"),
    )
}

/// Builds and runs it. `build` is `debug` or `release`, and then any of these after hyphens: an
/// `opt-level`, `dependencies` for the manual's setting, `zeroize` and `windows`.
pub fn search(build: &str, arguments: &[&str]) -> Result<()> {
    require_x86_linux("this check")?;
    let sh = shell("")?;
    sh.change_dir(sh.create_dir(scratch("consumer"))?);
    sh.write_file("Cargo.toml", manifest())?;
    sh.copy_file(root().join("Cargo.lock"), ".")?;

    let mut words = build.split('-');
    let profile = match words.next() {
        Some("debug") => "dev",
        Some("release") => "release",
        _ => bail!("`{build}` does not begin with `debug` or `release`"),
    };
    let mut options = Vec::new();
    for word in words {
        let level = format!("--config=profile.{profile}.opt-level");
        match word {
            "0" | "1" | "2" | "3" => options.push(format!("{level}={word}")),
            "s" | "z" => options.push(format!("{level}='{word}'")),
            "dependencies" => {
                let setting = recipe::block(manual::PERFORMANCE, "toml", "profile.dev.package")?;
                sh.write_file("dependencies.toml", setting)?;
                options.push("--config=dependencies.toml".into());
            }
            "zeroize" => options.push("--features=zeroize".into()),
            "windows" => {
                options.extend(target::arguments(wine::TRIPLE, &[&wine::prepare(&sh)?])?);
                options.push(format!("--config=target.{}.runner='wine'", wine::TRIPLE));
            }
            _ => bail!("`{word}` means nothing in the name of a build"),
        }
    }
    println!("as a dependency, {build}:");
    let run = cmd!(sh, "cargo run --quiet --profile {profile} {options...} -- {arguments...}");
    Ok(run.env("CARGO_TARGET_DIR", "target").quiet().run()?)
}
