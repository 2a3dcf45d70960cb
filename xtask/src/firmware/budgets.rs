//! The committed limits on each cost.

use super::{Cost, FLASH, QUANTITIES};
use crate::tools::root;
use anyhow::{Context, Result, ensure};

const FILE: &str = "firmware/budgets.txt";

const HEADING: &str = "\
# The most that each algorithm may cost. `cargo xtask firmware --update` lowers each limit to 5% above
# the measurement, to allow for another compiler, and for flash 200 bytes more, for another build of
# `memcpy` and its kin. It never raises one.
# Processor, build, algorithm; instructions for 16, 128 and 1,024 bytes; bytes of flash and of stack.
";

fn read() -> Result<String> {
    std::fs::read_to_string(root().join(FILE)).with_context(|| format!("cannot read {FILE}"))
}

/// The limits for `label`, if it has a line.
fn limits(text: &str, label: &str) -> Result<Option<[u64; 5]>> {
    let line = text.lines().find_map(|line| line.strip_prefix(label)?.strip_prefix(' '));
    let parse = |line: &str| {
        let numbers: Option<Vec<u64>> = line.split_whitespace().map(|n| n.parse().ok()).collect();
        numbers?.try_into().ok()
    };
    line.map(|line| parse(line).with_context(|| format!("{FILE} needs five numbers for {label}")))
        .transpose()
}

pub fn write(costs: &[Cost]) -> Result<()> {
    Ok(std::fs::write(root().join(FILE), lowered(costs, &read()?)?)?)
}

fn lowered(costs: &[Cost], old: &str) -> Result<String> {
    let mut text = HEADING.to_owned();
    for cost in costs.iter().filter(|cost| cost.is_ours()) {
        let old = limits(old, &cost.label())?.unwrap_or([u64::MAX; 5]);
        text += &format!("{:32}", cost.label());
        for (column, figure) in cost.figures.into_iter().enumerate() {
            let limit = figure + figure.div_ceil(20) + if column == FLASH { 200 } else { 0 };
            text += &format!(" {:8}", limit.min(old[column]));
        }
        text += "\n";
    }
    Ok(text)
}

pub fn check(costs: &[Cost]) -> Result<()> {
    let excesses = excesses(costs, &read()?)?;
    ensure!(excesses.is_empty(), "over the budgets of {FILE}:\n{}", excesses.join("\n"));
    println!("every cost is within {FILE}");
    Ok(())
}

fn excesses(costs: &[Cost], text: &str) -> Result<Vec<String>> {
    let mut excesses = Vec::new();
    for cost in costs.iter().filter(|cost| cost.is_ours()) {
        let label = cost.label();
        let limits = limits(text, &label)?.with_context(|| format!("{FILE} lacks {label}"))?;
        for ((quantity, figure), limit) in QUANTITIES.iter().zip(cost.figures).zip(limits) {
            if figure > limit {
                excesses.push(format!("{label}, {quantity}: {figure} against {limit}"));
            }
        }
    }
    Ok(excesses)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn excesses_and_gaps_are_noticed_and_an_update_raises_nothing() {
        let costs = [Cost {
            processor: "M0",
            build: "fast",
            algorithm: "Gimli".into(),
            figures: [1, 2, 3, 4, 5],
        }];
        assert!(excesses(&costs, "M0 fast Gimli 1 2 3 4 5").unwrap().is_empty());
        assert_eq!(
            excesses(&costs, "M0 fast Gimli 1 2 3 3 5").unwrap(),
            ["M0 fast Gimli, Flash: 4 against 3"]
        );
        assert!(excesses(&costs, "M0 fast GimliHash 9 9 9 9 9").is_err());
        assert!(excesses(&costs, "M0 fast Gimli 9 9 9 9").is_err());

        let updated = lowered(&costs, "M0 fast Gimli 9 1 9 999 5").unwrap();
        assert_eq!(limits(&updated, "M0 fast Gimli").unwrap(), Some([2, 1, 4, 205, 5]));
    }
}
