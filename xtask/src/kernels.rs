//! `cargo xtask kernels`: executed instructions, which unlike times are the same on every run.

use crate::inspect::{self, NEON};
use crate::target::build_here;
use crate::tools::{in_parallel, root};
use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

const FILE: &str = "checks/budgets.txt";

/// The backends that run only where the host has them.
const X86: [&str; 6] = ["avx512-vaes", "avx512", "avx2-vaes", "avx2", "aes-ni", "ssse3"];

/// How much more than at level 3 a call may execute at `opt-level` s or z.
const SIZE_FACTOR: f64 = 1.5;

/// A count or a budget.
#[derive(Clone)]
struct Line {
    backend: String,
    call: String,
    instructions: u64,
}

impl Line {
    fn parse(line: &str) -> Option<Self> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let [backend, call @ .., number] = &words[..] else { return None };
        let (backend, call) = (backend.to_string(), call.join(" "));
        Some(Self { backend, call, instructions: number.parse().ok()? })
    }

    fn find<'a>(&self, lines: &'a [Self]) -> Option<&'a Self> {
        lines.iter().find(|line| line.backend == self.backend && line.call == self.call)
    }

    /// The limit that this count earns, with room for another compiler.
    fn limit(&self) -> u64 {
        self.instructions + self.instructions.div_ceil(10)
    }
}

fn parse(text: &str) -> Result<Vec<Line>> {
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim).zip(1..);
    (lines.filter(|(line, _)| !line.is_empty() && !line.starts_with('#')))
        .map(|(line, number)| {
            Line::parse(line)
                .with_context(|| format!("line {number} lacks a backend, call or number"))
        })
        .collect()
}

/// Counts each row that this processor or QEMU can run, and names the others.
fn measure(budgets: &[Line]) -> Result<Vec<Line>> {
    let here = inspect::backends_here(&inspect::plain()?)?;
    let here = Vec::from_iter(here.iter().map(String::as_str));
    let texts =
        in_parallel(&[&here[..], &NEON], |backends| Ok(inspect::run("count", backends)?.1))?;
    let (control, counts): (Vec<_>, Vec<_>) =
        parse(&texts.join("\n"))?.into_iter().partition(|line| line.backend == "control");
    check_control(&control)?;
    for row in budgets.iter().filter(|row| row.find(&counts).is_none()) {
        let is_missing = X86.contains(&&*row.backend) && !here.contains(&&*row.backend);
        ensure!(
            is_missing,
            "{FILE} has a row that cannot be counted: {} {}",
            row.backend,
            row.call
        );
        println!("NOT RUN, since this processor lacks the backend: {} {}", row.backend, row.call);
    }
    for backend in here.iter().chain(&NEON) {
        ensure!(
            budgets.iter().any(|row| row.backend == *backend),
            "{FILE} has no row for {backend}"
        );
    }
    Ok(counts)
}

/// On each backend, one missed inlining must break the limit that the same kernel earns without it.
fn check_control(control: &[Line]) -> Result<()> {
    let (pairs, _) = control.as_chunks();
    ensure!(!pairs.is_empty(), "the control did not run");
    for [inlined, apart] in pairs {
        let caught = apart.instructions > inlined.limit();
        ensure!(caught, "the control's missed inlining went unseen on {}", apart.call);
    }
    println!("the control's missed inlining was caught on {} backends", pairs.len());
    Ok(())
}

fn excesses(counts: &[Line], budgets: &[Line]) -> Vec<String> {
    let excess = |Line { backend, call, instructions: limit }: &Line, count: u64| {
        (count > *limit).then(|| format!("{call} on {backend}: {count} against {limit}"))
    };
    budgets.iter().filter_map(|row| excess(row, row.find(counts)?.instructions)).collect()
}

/// `text` with each limit that the counts allow to come down, and all else as it is.
fn lowered(text: &str, counts: &[Line]) -> String {
    let lower = |line: &str| {
        let row = Line::parse(line)?;
        let limit = row.instructions.min(row.find(counts)?.limit());
        Some(format!("{:12}{:56}{limit:7}", row.backend, row.call))
    };
    text.lines().map(|line| lower(line).unwrap_or(line.into()) + "\n").collect()
}

/// Also checks that each subject runs the code of the backend that it is given.
pub fn check(update: bool) -> Result<()> {
    let (sh, path, program) = (Shell::new()?, root().join(FILE), inspect::plain()?);
    let text = sh.read_file(&path)?;
    let budgets = parse(&text).context(FILE)?;
    let counts = measure(&budgets)?;
    if update {
        sh.write_file(path, lowered(&text, &counts))?;
    }
    let excesses = excesses(&counts, &budgets);
    ensure!(excesses.is_empty(), "over the budgets of {FILE}:\n{}", excesses.join("\n"));
    println!(
        "{} of the {} rows of {FILE} ran, and are within their limits",
        counts.len(),
        budgets.len()
    );
    Ok(cmd!(sh, "{program} choice").quiet().run()?)
}

fn check_sizes(fast: &[Line], small: [&[Line]; 2]) -> Result<()> {
    let (mut excesses, mut worst) = (Vec::new(), 0.0f64);
    for line @ Line { backend, call, .. } in small[0] {
        let count =
            |lines| line.find(lines).with_context(|| format!("a build did not count {call}"));
        let fast = count(fast)?.instructions;
        let [s, z] = [line, count(small[1])?].map(|small| small.instructions as f64 / fast as f64);
        worst = worst.max(s).max(z);
        if s.max(z) > SIZE_FACTOR {
            excesses.push(format!("{call} on {backend}: {s:.2} at s, {z:.2} at z, of {fast}"));
        }
    }
    let heading = "too many times the instructions of opt-level 3";
    ensure!(excesses.is_empty(), "{heading}:\n{}", excesses.join("\n"));
    println!("at opt-level s and z, {} counts grow at most {worst:.2} times", small[0].len());
    Ok(())
}

/// Holds every job of the builds for size to the build for speed, on each vector backend here.
pub fn sizes() -> Result<()> {
    let counts = in_parallel(&["release", "opt-s", "opt-z"], |profile| {
        let (sh, program) = (Shell::new()?, build_here("inspect", profile)?);
        let mut backends = inspect::backends_here(&program)?;
        backends.retain(|name| name != "portable");
        parse(&cmd!(sh, "{program} count-all {backends...}").read()?)
    })?;
    check_sizes(&counts[0], [&counts[1], &counts[2]])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_excess_is_noticed() {
        let budgets = parse("# Note\r\n\r\navx2  Lol, 40 B  100\r\n").unwrap();
        let judge = |counts| excesses(&parse(counts).unwrap(), &budgets);
        assert!(judge("avx2 Lol, 40 B 100").is_empty());
        assert_eq!(judge("avx2 Lol, 40 B 101"), ["Lol, 40 B on avx2: 101 against 100"]);
        assert!(parse("avx2 Lol nine").is_err());
    }

    #[test]
    fn an_update_only_lowers() {
        let counts = parse("avx2 Lol 100\navx2 Ace 100").unwrap();
        let text = lowered("# Note\navx2 Lol 200\navx2 Ace 90\nneon Lol 200\n", &counts);
        let limits = parse(&text).unwrap().into_iter().map(|line| line.instructions);
        assert!(limits.eq([110, 90, 200]) && text.starts_with("# Note\n"));
    }

    #[test]
    fn either_build_for_size_can_fail() {
        let [fast, near, far] =
            ["100", "150", "151"].map(|n| parse(&format!("avx2 Lol {n}")).unwrap());
        assert!(check_sizes(&fast, [&near, &near]).is_ok());
        assert!(check_sizes(&fast, [&near, &far]).is_err());
        assert!(check_sizes(&fast, [&far, &near]).is_err());
    }
}
