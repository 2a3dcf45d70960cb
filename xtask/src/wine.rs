//! `cargo xtask wine`: Windows programs, which Wine runs on this processor's own backends.

use crate::target::{self, build_check};
use crate::tools::{require_debian, require_x86_linux, root, scratch, shell};
use anyhow::Result;
use std::fs::File;
use xshell::{Shell, cmd};

pub const TRIPLE: &str = "x86_64-pc-windows-gnu";

const COMPILER: &str = "x86_64-w64-mingw32-gcc";

/// `std` takes this one function from `bcryptprimitives.dll`, which Debian 12's Wine lacks.
const PROCESS_PRNG: &str = "
    unsigned char SystemFunction036(void *buffer, unsigned long length);
    __declspec(dllexport) int ProcessPrng(void *buffer, unsigned long long length) {
        return SystemFunction036(buffer, length);
    }";

/// Lets `sh` run `wine`, and returns the flag that a build for it needs.
pub fn prepare(sh: &Shell) -> Result<String> {
    require_x86_linux("Wine")?;
    require_debian("wine", "wine wine64")?;
    require_debian(COMPILER, "gcc-mingw-w64-x86-64-win32")?;
    let directory = sh.create_dir(scratch("wine"))?;
    sh.set_var("WINEPREFIX", directory.join("prefix"));
    sh.set_var("WINEPATH", &directory);
    sh.set_var("WINEDEBUG", "-all");
    // Otherwise it offers to download .NET and a browser.
    sh.set_var("WINEDLLOVERRIDES", "mscoree,mshtml=");

    // Another command may be doing the same.
    let lock = File::create(directory.join("lock"))?;
    lock.lock()?;
    let library = directory.join("bcryptprimitives.dll");
    if !library.exists() {
        cmd!(sh, "wine wineboot --init").quiet().ignore_stderr().run()?;
        // A standard library that is built from source comes without these, and needs nothing of them.
        for object in ["rsbegin.o", "rsend.o"].map(|name| directory.join(name)) {
            cmd!(sh, "{COMPILER} -c -xc /dev/null -o {object}").quiet().run()?;
        }
        let compile = cmd!(sh, "{COMPILER} -shared -xc - -o {library} -ladvapi32");
        compile.stdin(PROCESS_PRNG).quiet().run()?;
    }
    Ok(format!("-Lnative={}", directory.display()))
}

/// Runs the conformance suite, with the vector files.
pub fn suite() -> Result<()> {
    let sh = Shell::new()?;
    let program = build_check(TRIPLE, &["conformance"], "release", TRIPLE, &[&prepare(&sh)?])?;
    let (program, files) = (program.with_extension("exe"), root().join("vectors/files"));
    Ok(cmd!(sh, "wine {program} 20").env("QUINTET_VECTORS", files).quiet().run()?)
}

/// Runs the examples' tests.
pub fn examples() -> Result<()> {
    let (sh, directory) = (shell("")?, scratch(TRIPLE));
    let arguments = target::arguments(TRIPLE, &[&prepare(&sh)?])?;
    let (arguments, runner) = (&arguments, format!("--config=target.{TRIPLE}.runner='wine'"));
    sh.set_var("CARGO_TARGET_DIR", &directory);
    sh.set_var("QUINTET_EXAMPLES", directory.join(TRIPLE).join("debug/examples"));
    let packages = ["--package=quintet", "--package=quintet-examples"];
    cmd!(sh, "cargo build --quiet --locked {arguments...} {packages...} --examples")
        .quiet()
        .run()?;
    cmd!(sh, "cargo test --quiet --locked {arguments...} {runner} {packages...} --test examples")
        .quiet()
        .run()?;
    Ok(())
}
