//! The tables of `docs/embedded.md`.

use super::{Cost, FAST, FLASH, LONG, Level, PROCESSORS, QUANTITIES, SHORT, SMALL, STACK};
use crate::manual::{self, grouped, table};
use anyhow::{Context, Result};

/// One type of each design for each job, and the crates that a reader would otherwise use.
const ROWS: [(&str, &[&str]); 4] = [
    ("MAC", &["Chaskey12", "Koala128Mac", "cmac"]),
    ("Hash", &["GimliHash", "AceHash256"]),
    ("AEAD", &["GimliCipher", "AceAe128", "LolDoubleGcm", "ascon-aead", "chacha20poly1305"]),
    ("Stream", &["Koala128Stream", "LolDouble"]),
];

/// A heading, and the processor, the build and the quantity under it.
type Column = (String, &'static str, Level, usize);

fn instructions() -> Vec<Column> {
    let columns = PROCESSORS.iter().flat_map(|&(processor, _)| {
        [SHORT, LONG].map(|i| (format!("{processor}, {}", QUANTITIES[i]), processor, FAST, i))
    });
    columns.collect()
}

fn sizes() -> Vec<Column> {
    let columns = [
        ("Flash, fast", FAST, FLASH),
        ("Flash, small", SMALL, FLASH),
        ("Stack, fast", FAST, STACK),
        ("Stack, small", SMALL, STACK),
        ("Instructions for 1,024 B, small", SMALL, LONG),
    ];
    columns.map(|(heading, level, i)| (heading.into(), "Cortex-M4", level, i)).into()
}

fn select(costs: &[Cost], columns: &[Column]) -> Result<String> {
    let row = |(kind, name): (&str, &str)| {
        let cells = columns.iter().map(|&(_, processor, level, quantity)| {
            let wanted = (processor, level.name, name);
            let cost =
                costs.iter().find(|one| (one.processor, one.build, &*one.algorithm) == wanted);
            Ok(grouped(cost.with_context(|| format!("{name} was not measured"))?.figures[quantity]))
        });
        [Ok(kind.into()), Ok(format!("`{name}`"))].into_iter().chain(cells).collect()
    };
    let names = ROWS.iter().flat_map(|&(kind, names)| names.iter().map(move |&name| (kind, name)));
    let headings = ["Kind", "Type or crate"].into_iter().chain(columns.iter().map(|one| &*one.0));
    Ok(table(&Vec::from_iter(headings), names.map(row).collect::<Result<Vec<_>>>()?))
}

/// Prints every figure.
pub fn print(costs: &[Cost]) {
    println!("\n{:33}{}", "", QUANTITIES.map(|heading| format!("{heading:>9}")).concat());
    for cost in costs {
        println!("{:33}{}", cost.label(), cost.figures.map(|n| format!("{n:9}")).concat());
    }
}

pub fn write(costs: &[Cost]) -> Result<()> {
    for (section, columns) in [("instructions", instructions()), ("sizes", sizes())] {
        manual::write("docs/embedded.md", section, &select(costs, &columns)?)?;
    }
    Ok(())
}
