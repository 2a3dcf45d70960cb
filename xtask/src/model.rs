//! `cargo xtask model`: cycles on Arm cores, without one.
//!
//! QEMU lists the instructions that a call executes, and llvm-mca schedules that list on LLVM's
//! model of a core's pipes, latencies and window.

use crate::manual::{self, grouped};
use crate::target::{self, Foreign};
use crate::tools::{in_parallel, require, require_debian, scratch, shell};
use anyhow::{Context, Result, ensure};
use object::{Object, ObjectSegment};
use std::collections::{BTreeSet, HashMap};
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

/// Older releases model these cores roughly or not at all, and make slower code of `aegis`.
const OLDEST_LLVM: u32 = 20;

struct Core {
    name: &'static str,
    llvm: &'static str,
    qemu: &'static str,
}

/// `aws-lc-rs` chooses its kernel by the identification register. QEMU's SVE is not V2's width.
const CORES: [Core; 2] = [
    Core { name: "N1", llvm: "neoverse-n1", qemu: "neoverse-n1" },
    Core { name: "V2", llvm: "neoverse-v2", qemu: "max,sve=off,pauth=off,midr=0x410fd4f0" },
];

/// A line of the list that `benches/speed/examples/model` prints.
struct Case<'a> {
    index: &'a str,
    name: &'a str,
    size: &'a str,
    /// The manual's row, if any, which shows the quickest of its cases.
    row: &'a str,
    /// The row that this one is compared with, if any.
    peer: &'a str,
    messages: f64,
}

impl<'a> Case<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let [index, name, size, row, peer, messages] = *Vec::from_iter(line.split('\t')) else {
            return None;
        };
        Some(Self { index, name, size, row, peer, messages: messages.parse().ok()? })
    }

    fn title(&self, core: &Core) -> String {
        format!("{}, {}, {}", core.name, self.name, self.size)
    }
}

/// Models the cases that match one of `filters`. Without any, it writes the manual's table.
pub fn run(filters: &[&str]) -> Result<()> {
    require_llvm("llvm-mca", "llvm-tools=22")?;
    require_llvm("llvm-mc", "llvm-tools=22")?;
    let program = build()?;
    let list = emulate(&Shell::new()?, &CORES[0], &[], &program).read()?;
    let cases: Option<Vec<Case>> = list.lines().map(Case::parse).collect();
    let cases = cases.context("cannot read the list of cases")?;
    let mut runs =
        Vec::from_iter(CORES.iter().flat_map(|core| cases.iter().map(move |c| (core, c))));
    runs.retain(|(core, case)| match filters {
        [] => !case.row.is_empty(),
        _ => filters.iter().any(|filter| matches(&case.title(core), filter)),
    });
    let names = BTreeSet::from_iter(cases.iter().map(|case| case.name));
    let names = Vec::from_iter(names).join("\n");
    ensure!(!runs.is_empty(), "no case matches; on N1 and V2 there are:\n{names}");

    let listings = Shell::new()?.create_dir(scratch("model").join("listings"))?;
    let cycles = in_parallel(&runs, |&(core, case)| {
        let title = case.title(core);
        let listing = listings.join(Vec::from_iter(words(&title)).join("-") + ".s");
        let lines = disassemble(&trace(core, &program, case)?)?;
        std::fs::write(&listing, for_scheduling(&lines))?;
        let cycles = schedule(core, &listing)? / case.messages;
        let instructions = lines.len() as f64 / case.messages;
        println!("{title:<56}{cycles:>9.0} cycles{instructions:>9.0} instructions");
        Ok(cycles)
    })?;
    println!(
        "These are modelled, for each message. The instructions are in {}",
        listings.display()
    );
    if filters.is_empty() {
        let table = table(&runs, &cycles);
        print!("\n{table}");
        manual::write(manual::PERFORMANCE, "model", &table)?;
    }
    Ok(())
}

fn words(text: &str) -> impl Iterator<Item = String> {
    let words = text.split([' ', ',']).filter(|word| !word.is_empty());
    words.map(str::to_lowercase)
}

/// Whether each word of `filter` begins a word of `title`.
fn matches(title: &str, filter: &str) -> bool {
    words(filter).all(|wanted| words(title).any(|word| word.starts_with(&wanted)))
}

fn table(runs: &[(&Core, &Case)], cycles: &[f64]) -> String {
    let (mut rows, mut sizes, mut best) = (Vec::new(), Vec::new(), HashMap::new());
    for (&(core, case), &cycles) in runs.iter().zip(cycles) {
        let (row, size) = ((core.name, case.row, case.peer), case.size);
        rows.extend((!rows.contains(&row)).then_some(row));
        sizes.extend((!sizes.contains(&size)).then_some(size));
        let least = best.entry((core.name, case.row, size)).or_insert(cycles);
        *least = cycles.min(*least);
    }
    let rows = rows.into_iter().map(|(core, row, peer)| {
        let cells = sizes.iter().map(|&size| {
            let ours = best[&(core, row, size)];
            let ratio = best.get(&(core, peer, size)).map(|peer| format!(" ({:.2}×)", peer / ours));
            grouped(ours.round() as u64) + &ratio.unwrap_or_default()
        });
        [core.into(), row.into()].into_iter().chain(cells).collect()
    });
    manual::table(&[&["Core", "Modelled cycles per packet"], &sizes[..]].concat(), rows)
}

/// Builds the cases as one static program, so that the C library's instructions count too.
fn build() -> Result<PathBuf> {
    const LINKER: &str = "aarch64-linux-gnu-gcc";
    require_llvm("clang", "clang")?;
    require_debian("qemu-aarch64", "qemu-user")?;
    require_debian(LINKER, "gcc-aarch64-linux-gnu libc6-dev-arm64-cross")?;
    let (sh, directory) = (shell("benches/speed")?, scratch("model"));
    let (triple, linker) = (Foreign::AARCH64.triple, format!("-Clinker={LINKER}"));
    let flags = [&linker, "-Ctarget-feature=+crt-static", "-Crelocation-model=static"];
    let arguments = target::arguments(triple, &flags)?;
    cmd!(sh, "cargo build --quiet --locked --release --example model {arguments...} --target-dir {directory}")
        .env("TARGET_CC", "clang")
        .env("TARGET_CFLAGS", "--no-default-config --gcc-toolchain=/usr")
        .quiet()
        .run()?;
    Ok(directory.join(triple).join("release/examples/model"))
}

fn emulate<'a>(sh: &'a Shell, core: &Core, options: &[&str], program: &Path) -> xshell::Cmd<'a> {
    sh.cmd("qemu-aarch64").args(["-cpu", core.qemu]).args(options).arg(program)
}

/// The instructions that a case executes between its two marks.
fn trace(core: &Core, program: &Path, case: &Case) -> Result<Vec<[u8; 4]>> {
    let (sh, log) = (Shell::new()?, tempfile::NamedTempFile::new()?);
    let mark = emulate(&sh, core, &["-d", "exec,nochain"], program)
        .env("QEMU_LOG_FILENAME", log.path())
        // One setting, by its names before and after QEMU 8.1.
        .envs([("QEMU_SINGLESTEP", "1"), ("QEMU_ONE_INSN_PER_TB", "1")])
        .arg(case.index)
        .read()?;
    let mut addresses = Vec::new();
    for line in BufReader::new(File::open(log.path())?).lines() {
        let address = line?.split('/').nth(1).map(|field| u64::from_str_radix(field, 16));
        addresses.push(address.context("QEMU's log has a line without an address")??);
    }
    let mark: u64 = mark.parse()?;
    let [_, marked, _] = *Vec::from_iter(addresses.split(|&address| address == mark)) else {
        anyhow::bail!("QEMU's log of {} does not have two marks", case.name);
    };
    let bytes = std::fs::read(program)?;
    let file = object::File::parse(&*bytes)?;
    let segments = Vec::from_iter(file.segments());
    let fetch = |&address: &u64| {
        let code = segments.iter().find_map(|segment| segment.data_range(address, 4).ok()?);
        Ok(code.with_context(|| format!("{address:#x} is outside the program"))?.try_into()?)
    };
    marked.iter().map(fetch).collect()
}

/// Corrects two things in which llvm-mca departs from the cores. They fuse an `AESMC` with the `AESE`
/// before it, and it charges a hundred cycles for the unknown body of each call.
fn for_scheduling(lines: &[String]) -> String {
    let (mut listing, mut last_round) = (String::new(), None);
    for line in lines {
        let words = Vec::from_iter(line.split([' ', '\t', ',']).filter(|word| !word.is_empty()));
        match words[..] {
            ["aesmc", to, from] if to == from && last_round == Some(from) => listing += "// fused ",
            ["bl" | "blr" | "br" | "ret", ..] => listing += "b #0 // ",
            _ => {}
        }
        listing.extend([line, "\n"]);
        last_round = if let ["aese", state, _] = words[..] { Some(state) } else { None };
    }
    listing
}

/// Fails with the command that installs `tool`, unless a recent one is on the path.
fn require_llvm(tool: &str, package: &str) -> Result<()> {
    let install = format!("micromamba create -p DIR -c conda-forge {package}; PATH=DIR/bin:$PATH");
    require(tool, &install)?;
    let about = Shell::new()?.cmd(tool).arg("--version").read()?;
    let version = about.split_once("version ").and_then(|(_, rest)| rest.split_once('.'));
    let recent = version.and_then(|(major, _)| major.parse().ok()) >= Some(OLDEST_LLVM);
    ensure!(recent, "{tool} is older than version {OLDEST_LLVM}; install one with `{install}`");
    Ok(())
}

fn disassemble(code: &[[u8; 4]]) -> Result<Vec<String>> {
    let (sh, distinct) = (Shell::new()?, BTreeSet::from_iter(code));
    let input = String::from_iter(distinct.iter().map(|bytes| format!("{bytes:?}\n")));
    let text =
        cmd!(sh, "llvm-mc --disassemble --triple=aarch64 --mattr=+all").stdin(input).read()?;
    let is_code = |line: &&str| line.starts_with(char::is_alphabetic);
    let lines = Vec::from_iter(text.lines().map(str::trim).filter(is_code));
    ensure!(lines.len() == distinct.len(), "llvm-mc does not know every instruction");
    let lines: HashMap<_, _> = distinct.into_iter().zip(lines).collect();
    Ok(code.iter().map(|bytes| lines[bytes].into()).collect())
}

/// The cycles that `core` takes for one pass through a listing.
fn schedule(core: &Core, listing: &Path) -> Result<f64> {
    let (sh, model) = (Shell::new()?, core.llvm);
    let report = cmd!(
        sh,
        "llvm-mca -mtriple=aarch64 -mcpu={model} -mattr=+aes,+sha3 -iterations=1 -all-views=false -summary-view {listing}"
    )
    .read()?;
    let cycles = report.lines().find_map(|line| line.strip_prefix("Total Cycles:"));
    Ok(cycles.context("llvm-mca gave no total")?.trim().parse()?)
}
