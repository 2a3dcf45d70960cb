//! The manual's way from the template to a running program.

use super::{CORTEX_M0, bootloader, manual_block, sensor};
use crate::manual::{self, grouped, table};
use crate::recipe::{self, Desk, follow};
use crate::tools::{root, scratch};
use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

pub fn run(update: bool) -> Result<()> {
    let desk = Desk::new(CORTEX_M0, scratch("template"))?;
    follow(&desk.shell("")?, &manual_block("sh", "cp -R")?)?;

    let sh = &desk.shell("sensor")?;
    sensor::run(&desk)?;
    follow(sh, "cargo clippy --lib --bins --examples -- -D warnings")?;
    bootloader::follow_guide(&desk.shell("")?)?;
    bootloader::run(sh)?;
    let (library, program) = (sh.read_file("src/lib.rs")?, sh.read_file("src/main.rs")?);
    readme_snippet(sh)?;
    sh.write_file("src/lib.rs", library)?;
    sh.write_file("src/main.rs", program)?;
    costs(sh, update)
}

/// Makes the README's `no_std` snippet the project's library, and checks known answers with it.
fn readme_snippet(sh: &Shell) -> Result<()> {
    for directory in ["crates/chaskey", "vectors"] {
        cmd!(sh, "cargo add --quiet --no-default-features --path ../quintet/{directory}")
            .quiet()
            .run()?;
    }
    sh.write_file("src/lib.rs", recipe::block("README.md", "rust", "#![no_std]")?)?;
    sh.copy_file(root().join("firmware/recipes/snippet_main.rs"), "src/main.rs")?;
    follow(sh, "cargo run")?;
    println!("{CORTEX_M0}: the README's snippet gives known answers in debug");
    Ok(())
}

fn costs(sh: &Shell, update: bool) -> Result<()> {
    let board = sh.read_file("src/board.rs")?;
    let measure = |command: &str, profile| {
        sh.write_file("src/board.rs", &board)?;
        sensor::check_build(sh, command)?;
        let bare = sh.read_file(root().join("firmware/recipes/bare_board.rs"))?;
        sh.write_file("src/board.rs", bare)?;
        follow(sh, command)?;
        sensor::cost(sh, profile)
    };
    let fast = measure("cargo run --release", "release")?;
    let run_small = manual_block("sh", "--profile small")?;
    let [before, _] = measure(&run_small, "small")?;
    recipe::append(sh, ".cargo/config.toml", &manual_block("toml", "quintet_small")?)?;
    let small @ [after, _] = measure(&run_small, "small")?;
    ensure!(after < before, "the switch for small code gives {after} bytes, against {before}");

    let row = |(build, [flash, instructions]): (&str, [u64; 2])| {
        vec![build.into(), grouped(flash), grouped(instructions)]
    };
    let headings = ["Build", "Flash, without drivers", "Instructions for a 20-byte reading"];
    let text = table(&headings, [("Fast", fast), ("Small", small)].map(row));
    println!("\n{text}");
    if update {
        manual::write("docs/embedded.md", "sensor", &text)?;
    }
    Ok(())
}
