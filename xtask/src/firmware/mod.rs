//! `cargo xtask firmware` and `cargo xtask recipes`

mod bootloader;
mod budgets;
mod image;
pub mod leaks;
pub mod linked;
mod records;
mod report;
mod sensor;
mod template;
mod unoptimised;
mod wasm;

use crate::tools::{in_parallel, require_debian, scratch, shell};
use crate::{recipe, target};
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;
use xshell::{Cmd, Shell, cmd};

const CORTEX_M0: &str = "thumbv6m-none-eabi";
const CORTEX_M4: &str = "thumbv7em-none-eabi";
const RV32I: &str = "riscv32i-unknown-none-elf";
const RV32IMC: &str = "riscv32imc-unknown-none-elf";
/// A Cortex-M3 and an RV32IMC, each under an RTOS.
const NUTTX: &str = "thumbv7m-nuttx-eabi";
const ESP_IDF: &str = "riscv32imc-esp-espidf";
const KERNEL: &str = "x86_64-unknown-none";

/// Each processor's name and target.
const PROCESSORS: [(&str, &str); 3] =
    [("Cortex-M0", CORTEX_M0), ("Cortex-M4", CORTEX_M4), ("RV32IMC", RV32IMC)];

/// Targets of large processors that must keep out of the vector registers.
const SOFT_FLOAT: [&str; 3] = [KERNEL, UEFI, "aarch64-unknown-none-softfloat"];
const UEFI: &str = "x86_64-unknown-uefi";

/// Our switch for small code, and those of the `aes` and `ascon-aead` crates.
const SMALL_FLAGS: &[&str] = &[
    "--cfg=quintet_small",
    r#"--cfg=aes_backend_soft="compact""#,
    r#"--cfg=ascon_impl="no_unroll""#,
];

/// How a build is optimised.
#[derive(Clone, Copy, PartialEq)]
struct Level {
    name: &'static str,
    profile: &'static str,
    small_flags: bool,
}

const DEBUG: Level = Level { name: "debug", profile: "dev", small_flags: false };
const FAST: Level = Level { name: "fast", profile: "release", small_flags: false };
const SMALL: Level = Level { name: "small", profile: "small", small_flags: true };
const LEVEL_S: Level = Level { name: "level s", profile: "level-s", small_flags: false };
const SMALL_Z: Level = Level { name: "small at level z", profile: "small-z", small_flags: true };
const LEVEL_Z: Level = Level { name: "level z", profile: "level-z", small_flags: false };
const LEVEL_1: Level = Level { name: "level 1", profile: "level-1", small_flags: false };
const NO_LTO: Level = Level { name: "level 2 without LTO", profile: "no-lto", small_flags: false };
const LEVELS: [Level; 5] = [FAST, SMALL, LEVEL_S, SMALL_Z, LEVEL_Z];

/// The columns of a [`Cost`].
const QUANTITIES: [&str; 5] = ["16 B", "128 B", "1,024 B", "Flash", "Stack"];
const SHORT: usize = 0;
const LONG: usize = 2;
const FLASH: usize = 3;
const STACK: usize = 4;

/// What one algorithm costs in one build.
struct Cost {
    processor: &'static str,
    build: &'static str,
    algorithm: String,
    figures: [u64; 5],
}

impl Cost {
    fn label(&self) -> String {
        format!("{} {} {}", self.processor, self.build, self.algorithm)
    }

    /// Peers go by their crates' names, which are in lower case.
    fn is_ours(&self) -> bool {
        self.algorithm.starts_with(char::is_uppercase)
    }
}

pub fn run(update: bool) -> Result<()> {
    require_debian("qemu-system-arm", "qemu-system-arm")?;
    require_debian("qemu-system-riscv32", "qemu-system-misc")?;
    let costs = in_parallel(&PROCESSORS, |&(processor, triple)| {
        let fast = Build::new(triple, FAST)?.measure(processor)?;
        let small = Build::new(triple, SMALL)?.measure(processor)?;
        Ok(fast.into_iter().chain(small))
    })?;
    let costs: Vec<Cost> = costs.into_iter().flatten().collect();
    report::print(&costs);
    if update {
        report::write(&costs)?;
        budgets::write(&costs)?;
    }
    budgets::check(&costs)
}

/// Follows the set-ups of `docs/embedded.md`, and tests the debug build that they use.
pub fn recipes(update: bool) -> Result<()> {
    require_debian("qemu-system-arm", "qemu-system-arm")?;
    let jobs: [&(dyn Fn() -> Result<()> + Sync); 4] =
        [&unoptimised::run, &|| template::run(update), &soft_float, &wasm::run];
    in_parallel(&jobs, |job| job()).map(drop)
}

/// Checks each build, and reports every failure.
fn check_all<T: Sync>(builds: &[T], check: impl Fn(&T) -> Result<()> + Sync) -> Result<()> {
    let errors = in_parallel(builds, |build| Ok(check(build).err()))?;
    let errors = Vec::from_iter(errors.iter().flatten().map(|error| format!("{error:#}")));
    ensure!(errors.is_empty(), "{}", errors.join("\n"));
    Ok(())
}

/// Builds callers with the manual's settings, which it shows for UEFI.
fn soft_float() -> Result<()> {
    let settings = manual_block("toml", UEFI)?;
    for triple in SOFT_FLOAT {
        let file = scratch(triple).join("settings.toml");
        Shell::new()?.write_file(&file, settings.replace(UEFI, triple))?;
        for level in [DEBUG, FAST] {
            let mut build = Build::new(triple, level)?;
            build.arguments.push(format!("--config={}", file.display()));
            build.archives()?;
        }
        println!("{triple}: callers build in debug and release");
    }
    Ok(())
}

/// The block of `docs/embedded.md` that contains `marker`.
fn manual_block(language: &str, marker: &str) -> Result<String> {
    recipe::block("docs/embedded.md", language, marker)
}

struct Build {
    sh: Shell,
    triple: &'static str,
    level: Level,
    arguments: Vec<String>,
}

impl Build {
    fn new(triple: &'static str, level: Level) -> Result<Self> {
        Self::with_flags(triple, level, &[])
    }

    fn with_flags(triple: &'static str, level: Level, flags: &[&str]) -> Result<Self> {
        let sh = shell("firmware")?;
        sh.set_var("CARGO_TARGET_DIR", scratch(triple));
        let flags = [flags, if level.small_flags { SMALL_FLAGS } else { &[] }].concat();
        Ok(Self { sh, triple, level, arguments: target::arguments(triple, &flags)? })
    }

    fn cargo(&self, command: &str) -> Cmd<'_> {
        let Self { sh, level: Level { profile, .. }, arguments, .. } = self;
        cmd!(sh, "cargo {command} --quiet --locked --profile {profile} {arguments...}").quiet()
    }

    /// Runs an image under QEMU and returns what it prints.
    fn emulate(&self, package: &str) -> Result<String> {
        let output = self.cargo("run").args(["--package", package]).ignore_status().output()?;
        let [text, errors] = [output.stdout, output.stderr]
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        ensure!(
            output.status.success(),
            "{package} failed on {}, {}:\n{text}{errors}",
            self.triple,
            self.level.name
        );
        Ok(text)
    }

    /// Builds the archives that hold every call.
    fn archives(&self) -> Result<()> {
        let packages =
            ["--package=quintet-cost", "--package=quintet-linked", "--lib", "--examples"];
        Ok(self.cargo("build").args(packages).run()?)
    }

    /// The path of a file that Cargo has built.
    fn output(&self, name: &str) -> PathBuf {
        let directory = self.level.profile.replace("dev", "debug");
        scratch(self.triple).join(self.triple).join(directory).join(name)
    }

    fn measure(&self, processor: &'static str) -> Result<Vec<Cost>> {
        let build = self.level.name;
        let answers = self.emulate("quintet-firmware")?;
        println!(
            "{processor}, {build}: {} checks give their known answers",
            answers.lines().count()
        );

        self.archives()?;
        linked::check(self)?;
        let archive = self.output("examples/libalone.a");
        let parse = |line: &str| -> Result<Cost> {
            let (algorithm, numbers) = line.split_once(' ').context("a name")?;
            let numbers = numbers.split(' ').map(str::parse).collect::<Result<Vec<u64>, _>>()?;
            let [short, medium, long, stack] = numbers[..].try_into()?;
            let image = image::link(&archive, algorithm)?;
            let cost = Cost {
                processor,
                build,
                algorithm: algorithm.into(),
                figures: [short, medium, long, image.flash, stack],
            };
            if cost.is_ours() {
                image.check_no_panic()?;
            }
            if matches!(algorithm, "GimliCipher" | "AceAe128") {
                let short = image::link(&archive, &format!("Truncated{algorithm}"))?;
                short.check_no_panic()?;
                let (short, full) = (short.flash, image.flash);
                // The callers differ a little in how they copy the tag.
                let fits = short <= full + full / 50;
                ensure!(fits, "a short tag takes {short} bytes of flash, against {full}");
            }
            Ok(cost)
        };
        let report = self.emulate("quintet-cost")?;
        report
            .lines()
            .map(|line| parse(line).with_context(|| format!("{processor}, {build}: {line}")))
            .collect()
    }
}
