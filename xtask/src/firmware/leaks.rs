//! `cargo xtask leaks`: the servers' `trace` and `residue`, where the stack is small.

use super::records::{self, Record, Subject};
use super::{
    Build, CORTEX_M0, CORTEX_M4, ESP_IDF, KERNEL, NUTTX, RV32I, RV32IMC, check_all, image,
};
use super::{DEBUG, FAST, LEVEL_1, LEVEL_S, LEVEL_Z, Level, NO_LTO, SMALL, SMALL_Z};
use crate::inspect;
use crate::target::SOFT_DEPENDENCIES;
use crate::tools::{require_debian, require_x86_linux};
use anyhow::{Context, Result, ensure};
use std::collections::{BTreeMap, HashSet};
use std::path::Path;

/// A target, how to optimise for it, and whether with `zeroize`.
type Variant = (&'static str, Level, bool);

const USUAL: [Variant; 4] = [
    (NUTTX, FAST, false),
    (KERNEL, FAST, false),
    (ESP_IDF, LEVEL_S, false),
    (CORTEX_M0, SMALL, true),
];

/// No two have the same target and level, since they would write the same file.
const MORE: [Variant; 15] = [
    (CORTEX_M0, FAST, true),
    (CORTEX_M4, FAST, true),
    (RV32IMC, FAST, true),
    (KERNEL, FAST, true),
    (CORTEX_M4, SMALL, true),
    (RV32IMC, SMALL, true),
    (CORTEX_M0, SMALL_Z, true),
    (CORTEX_M4, LEVEL_Z, true),
    (RV32IMC, SMALL_Z, true),
    (CORTEX_M0, LEVEL_Z, false),
    (RV32I, SMALL_Z, false),
    (CORTEX_M0, NO_LTO, false),
    (CORTEX_M0, LEVEL_1, false),
    (CORTEX_M0, DEBUG, false),
    (RV32IMC, DEBUG, false),
];

/// The most stack that any call may take in an optimised build.
const DEEPEST: usize = 4096;

/// Clearing more than a call uses wastes RAM. These are the limits for an optimised build on a
/// microcontroller, without `zeroize` and with it.
const DEPTHS: [(&str, &str, [usize; 2]); 6] = [
    ("Chaskey12", "verify, rejected", [320, 320]),
    ("GimliHash", "update", [288, 368]),
    ("GimliCipher", "reject", [512, 560]),
    ("AceAe128", "reject", [624, 624]),
    ("Koala128Mac", "verify, rejected", [640, 640]),
    ("LolDoubleGcm", "reject", [1664, 2304]),
];

pub fn run(more: bool) -> Result<()> {
    require_x86_linux("running a kernel's code")?;
    require_debian("qemu-system-arm", "qemu-system-arm")?;
    require_debian("qemu-system-riscv32", "qemu-system-misc")?;
    let plugin = inspect::plugin()?;
    check_all(if more { &MORE[..] } else { &USUAL }, |&variant @ (triple, level, zeroize)| {
        let title = format!("{triple}, {}{}", level.name, if zeroize { ", zeroize" } else { "" });
        let flags: &[&str] = if triple == KERNEL { &SOFT_DEPENDENCIES } else { &[] };
        let build = Build::with_flags(triple, level, flags)?;
        let features = zeroize.then_some("--features=zeroize");
        build.cargo("build").arg("--package=quintet-leaks").args(features).run()?;
        let program = build.output("quintet-leaks");
        // `cargo xtask ct --portable` covers a kernel's code. Unoptimised code is too slow to trace.
        if triple != KERNEL && level != DEBUG {
            println!("{title}: {}", trace(triple, &program, &plugin).context(title.clone())?);
        }
        let subjects = records::collect(triple, &program, "stack", &[]).context(title.clone())?;
        let search = if zeroize { residue } else { rejections };
        println!("{title}: {}", search(&subjects).context(title.clone())?);
        println!("{title}: {}", depths(&subjects, variant).context(title.clone())?);
        Ok(())
    })
}

/// Shows `fault` each call in all its runs. It must object to every control and to nothing else.
fn judge(subjects: &[Subject], fault: impl Fn(&[&Record]) -> Option<String>) -> Result<String> {
    let (mut faults, mut controls, mut calls) = (BTreeMap::new(), HashSet::new(), 0);
    // A single run shows only its depth.
    for Subject { name, is_control, runs } in subjects.iter().filter(|one| one.runs.len() > 1) {
        ensure!(runs.iter().all(|run| run.len() == runs[0].len()), "{name}'s runs differ");
        for (i, first) in runs[0].iter().enumerate() {
            let fault = fault(&Vec::from_iter(runs.iter().map(|run| &run[i])));
            if *is_control {
                ensure!(fault.is_some(), "the control `{name}` went unnoticed");
                controls.insert(name);
            } else {
                faults.extend(fault.map(|fault| (format!("{name} {}", first.name), fault)));
                calls += 1;
            }
        }
    }
    let faults = Vec::from_iter(faults.iter().map(|(call, fault)| format!("{call}: {fault}")));
    ensure!(faults.is_empty(), "\n{}", faults.join("\n"));
    ensure!(calls != 0 && !controls.is_empty(), "no calls, or no controls");
    Ok(format!("{} controls caught; {calls} calls", controls.len()))
}

fn trace(triple: &str, program: &Path, plugin: &Path) -> Result<String> {
    let mark = image::read(program.into())?.address("quintet_mark")?;
    let log = tempfile::NamedTempFile::new()?;
    let plugin = format!("{},mark={mark},digests={}", plugin.display(), log.path().display());
    let mut subjects = records::collect(triple, program, "trace", &["-plugin".into(), plugin])?;

    let digests = std::fs::read(&log)?;
    let mut digests = digests.chunks(8);
    for record in subjects.iter_mut().flat_map(|subject| &mut subject.runs).flatten() {
        record.bytes = digests.next().context("the plugin missed a call")?.into();
    }
    ensure!(digests.next().is_none(), "the plugin saw too many calls");
    let summary = judge(&subjects, |runs| {
        let differs = runs.iter().any(|run| run.bytes != runs[0].bytes);
        differs.then(|| "its instructions or addresses depend on a secret".into())
    })?;
    Ok(format!("{summary} have the same instructions and addresses for all secrets"))
}

/// The bytes at each place in all runs, where they are not all the same.
fn varying(runs: &[&Record], part: fn(&Record) -> &[u8]) -> Vec<(usize, Vec<Option<u8>>)> {
    if runs.iter().all(|run| part(run) == part(runs[0])) {
        return Vec::new();
    }
    let length = runs.iter().map(|run| part(run).len()).max().unwrap_or(0);
    let column = |i: usize| (i, Vec::from_iter(runs.iter().map(|run| part(run).get(i).copied())));
    (0..length)
        .map(column)
        .filter(|(_, bytes)| bytes.iter().any(|&byte| byte != bytes[0]))
        .collect()
}

/// Describes the bytes of the stack that differ between runs, and that are or are not `copies`
/// from `source`.
fn left(runs: &[&Record], source: fn(&Record) -> &[u8], copies: bool) -> Option<String> {
    let source: HashSet<_> = varying(runs, source).into_iter().map(|(_, bytes)| bytes).collect();
    let mut left = varying(runs, |run| &run.bytes);
    left.retain(|(_, bytes)| source.contains(bytes) == copies);
    let (first, last, depth) = (left.first()?.0, left.last()?.0, runs[0].bytes.len());
    Some(format!("leaves {} bytes of secrets at {first}..={last} of {depth}", left.len()))
}

/// A byte that differs between runs depends on a secret, unless it is a copy of `returned`.
fn residue(subjects: &[Subject]) -> Result<String> {
    let fault = |runs: &[&Record]| left(runs, |run| &run.returned, false);
    let summary = judge(subjects, |runs| fault(runs).filter(|_| !runs[0].constructs))?;
    Ok(format!("{summary} leave no secret on the stack"))
}

fn rejections(subjects: &[Subject]) -> Result<String> {
    let summary = judge(subjects, |runs| left(runs, |run| &run.withheld, true))?;
    Ok(format!("{summary} leave no rejected plaintext or valid tag on the stack"))
}

fn depths(subjects: &[Subject], (triple, level, zeroize): Variant) -> Result<String> {
    let calls = |is_control| {
        let subjects = subjects.iter().filter(move |one| one.is_control == is_control);
        subjects.flat_map(|Subject { name, runs, .. }| {
            let calls = runs.iter().flatten().filter(|call| !call.name.starts_with("drop"));
            calls.map(move |call| (call.bytes.len(), &**name, &*call.name))
        })
    };
    ensure!(calls(true).any(|(depth, ..)| depth > 3000), "the control seems shallow");
    let deepest = calls(false).max().context("no calls")?;
    let mut measured = vec![(deepest, DEEPEST)];
    for (name, call, limits) in DEPTHS.into_iter().filter(|_| triple != KERNEL) {
        let found = calls(false).filter(|one| (one.1, one.2) == (name, call)).max();
        let found = found.with_context(|| format!("{name} has no call `{call}`"))?;
        measured.push((found, limits[usize::from(zeroize)]));
    }
    let mut figures = Vec::new();
    for ((depth, name, call), limit) in measured {
        let fits = depth <= limit || level == DEBUG;
        ensure!(fits, "{name} {call} takes {depth} bytes of stack, and may take {limit}");
        figures.push(format!("{name} {call} {depth}"));
    }
    Ok(format!("bytes of stack: at most {}", figures.join("; ")))
}
