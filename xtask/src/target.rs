//! Building for another target, whether or not rustup has installed it.

use crate::tools::{host, require_debian, rustc_print, scratch, shell};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

/// With these, the `aes` and `polyval` crates leave the processor's instructions alone.
pub const SOFT_DEPENDENCIES: [&str; 2] =
    [r#"--cfg=aes_backend="soft""#, r#"--cfg=polyval_backend="soft""#];

/// No vector instructions at all.
pub const PORTABLE: [&str; 3] =
    [r#"--cfg=quintet_backend="portable""#, SOFT_DEPENDENCIES[0], SOFT_DEPENDENCIES[1]];

/// Names each copy of a generic function after its arguments, for the census of kernels.
pub const SYMBOLS: &str = "-Csymbol-mangling-version=v0";

/// The AVR target has no processor of its own. For larger ones the compiler emits wrong code.
pub const AVR_CHIP: &str = "atmega1280";

/// Cargo's arguments to build for `triple` with `rustflags`, beside those of any configuration file.
pub fn arguments(triple: &str, rustflags: &[&str]) -> Result<Vec<String>> {
    let mut flags: Vec<String> = rustflags.iter().map(|&flag| flag.into()).collect();
    if !is_installed(triple)? {
        flags.push(format!("--sysroot={}", build_sysroot(triple)?.display()));
    }
    Ok(vec![format!("--target={triple}"), format!("--config=target.{triple}.rustflags={flags:?}")])
}

pub fn is_installed(triple: &str) -> Result<bool> {
    Ok(libraries(Path::new(&rustc_print("sysroot")?), triple).is_dir())
}

fn libraries(sysroot: &Path, triple: &str) -> PathBuf {
    sysroot.join("lib/rustlib").join(triple).join("lib")
}

/// Compiles the standard library from source, once for all later builds.
fn build_sysroot(triple: &str) -> Result<PathBuf> {
    let sh = Shell::new()?;
    let version = cmd!(sh, "rustc --version").read()?.replace(|c: char| !c.is_alphanumeric(), "-");
    let sysroot = scratch(&version);
    let destination = libraries(&sysroot, triple);
    // Another command may be building the same one.
    let lock = std::fs::File::create(sh.create_dir(&sysroot)?.join(format!("{triple}.lock")))?;
    lock.lock()?;
    if destination.is_dir() {
        return Ok(sysroot);
    }
    let source = match sh.var("RUST_SRC_PATH") {
        Ok(path) => PathBuf::from(path),
        Err(_) => Path::new(&rustc_print("sysroot")?).join("lib/rustlib/src/rust/library"),
    };
    ensure!(
        source.is_dir(),
        "the target {triple} is missing; install it with `rustup target add {triple}`"
    );

    eprintln!("{triple} is not installed: building its standard library");
    let project = tempfile::tempdir()?;
    sh.change_dir(project.path());
    sh.write_file("Cargo.toml", "[package]\nname = 'empty'\nedition = '2024'\n[workspace]\n")?;
    sh.write_file("src/lib.rs", "#![no_std]\n")?;
    let crates = match triple {
        _ if triple.contains("linux") => "std",
        _ if triple.contains("windows") => "std,test",
        _ if triple.contains("wasi") => "std,panic_abort",
        _ if triple.contains("wasm") => "core,alloc",
        _ => "core",
    };
    // The checks need no backtraces, and nothing that they measure runs in these crates.
    let features = match triple {
        _ if crates.starts_with("std") => "panic-unwind",
        // No C library is linked, so `memcpy` must come from here.
        _ if triple.contains("nuttx") || triple.contains("espidf") => "compiler-builtins-mem",
        _ => "",
    };
    let quick = ["std", "proc_macro"].iter().filter(|_| crates.starts_with("std"));
    let quick = quick.map(|name| format!("--config=profile.release.package.{name}.opt-level=0"));
    let model =
        if triple == "avr-none" { format!("-Ctarget-cpu={AVR_CHIP}") } else { String::new() };
    cmd!(
        sh,
        "cargo build --quiet --release --target {triple} --target-dir target -Zbuild-std={crates} -Zbuild-std-features={features} {quick...}"
    )
    .env("RUSTC_BOOTSTRAP", "1")
    .env("__CARGO_TESTS_ONLY_SRC_ROOT", source)
    // Link-time optimisation needs the bitcode. With several units, which functions merge would
    // vary from build to build, and flash with it.
    .env("RUSTFLAGS", format!("-Cembed-bitcode=yes -Ccodegen-units=1 {model}"))
    .quiet()
    .run()?;

    let staging = sh.create_dir(destination.with_extension("partial"))?;
    for file in sh.read_dir(format!("target/{triple}/release/deps"))? {
        if file.extension().is_some_and(|extension| extension != "d") {
            sh.copy_file(file, &staging)?;
        }
    }
    std::fs::rename(staging, destination)?;
    Ok(sysroot)
}

/// What only compares the crates' bytes must compile quickly.
pub const QUICK_SUITE: [&str; 2] = [
    "--config=profile.release.package.quintet-conformance.opt-level=1",
    "--config=profile.release.package.quintet-suite.opt-level=1",
];

/// Builds one program of `checks/` for this processor, as a user would, and returns its path.
pub fn build_here(program: &str, profile: &str) -> Result<PathBuf> {
    build_check("host", &[program], profile, &host()?, &[SYMBOLS])
}

/// Builds one program of `checks/` in the scratch directory `name`, and returns its path.
/// Cargo's options may follow the program's name.
pub fn build_check(
    name: &str,
    program: &[&str],
    profile: &str,
    triple: &str,
    rustflags: &[&str],
) -> Result<PathBuf> {
    let (sh, directory, arguments) =
        (shell("checks")?, scratch(name), arguments(triple, rustflags)?);
    cmd!(sh, "cargo build --quiet --locked --bin {program...} --profile {profile} {QUICK_SUITE...} {arguments...} --target-dir {directory}").quiet().run()?;
    Ok(directory
        .join(triple)
        .join(if profile == "dev" { "debug" } else { profile })
        .join(program[0]))
}

/// Linux on another processor, with Debian's cross compiler and QEMU.
#[derive(Clone, Copy)]
pub struct Foreign {
    pub triple: &'static str,
    /// Debian's name for the processor, and QEMU's, with the model to emulate.
    debian: &'static str,
    qemu: &'static str,
    model: &'static str,
}

impl Foreign {
    pub const AARCH64: Self = Self {
        triple: "aarch64-unknown-linux-gnu",
        debian: "arm64",
        qemu: "qemu-aarch64",
        model: "neoverse-n1",
    };
    pub const ARMV7: Self = Self {
        triple: "armv7-unknown-linux-gnueabihf",
        debian: "armhf",
        qemu: "qemu-arm",
        model: "cortex-a7",
    };
    pub const I686: Self = Self {
        triple: "i686-unknown-linux-gnu",
        debian: "i386",
        qemu: "qemu-i386",
        model: "max,-vaes",
    };
    pub const S390X: Self = Self {
        triple: "s390x-unknown-linux-gnu",
        debian: "s390x",
        qemu: "qemu-s390x",
        model: "max",
    };

    fn prefix(self) -> String {
        self.triple.replace("-unknown", "").replace("armv7", "arm")
    }

    pub fn runner(self) -> Vec<String> {
        [self.qemu, "-cpu", self.model, "-L", &format!("/usr/{}", self.prefix())]
            .map(String::from)
            .into()
    }

    pub fn build(self, program: &str) -> Result<PathBuf> {
        let prefix = self.prefix();
        require_debian(self.qemu, "qemu-user")?;
        require_debian(
            &format!("{prefix}-gcc"),
            &format!("gcc-{prefix} libc6-dev-{}-cross", self.debian),
        )?;
        build_check(
            self.triple,
            &[program],
            "release",
            self.triple,
            &[SYMBOLS, &format!("-Clinker={prefix}-gcc")],
        )
    }
}
