//! Each page's programs, with only the crates and features that the page says to add.

use crate::recipe::{self, Desk};
use crate::tools::{host, root, scratch};
use anyhow::{Context, Result, ensure};
use std::path::Path;
use xshell::{Shell, cmd};

pub fn run() -> Result<()> {
    let mut pages = Shell::new()?.read_dir(root().join("docs"))?;
    pages.retain(|page| page.extension().is_some_and(|extension| extension == "md"));
    for page in [root().join("README.md")].iter().chain(&pages) {
        if std::fs::read_to_string(page)?.contains("```rust\n") {
            follow(page).with_context(|| page.display().to_string())?;
        }
    }
    Ok(())
}

fn follow(page: &Path) -> Result<()> {
    let desk = Desk::new(&host()?, scratch("package"))?;
    let sh = &desk.new_project("--lib")?;
    // The README offers a path or a git URL, which `package` tries by itself.
    let commands = recipe::block(page, "sh", "cargo add")?;
    recipe::follow(
        sh,
        &Vec::from_iter(commands.lines().filter(|line| !line.contains("--git"))).join("\n"),
    )?;
    sh.write_file("src/lib.rs", format!("#![doc = include_str!({page:?})]"))?;
    let report = cmd!(sh, "cargo test --quiet --doc").quiet().ignore_status().read()?;
    ensure!(report.contains("test result: ok") && !report.contains("FAILED"), "{report}");
    println!("the programs of {} run with the features that it names", page.display());
    Ok(())
}
