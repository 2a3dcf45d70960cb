//! `cargo xtask images`: what an image with every call must not contain.

use super::{
    Build, CORTEX_M0, CORTEX_M4, ESP_IDF, FAST, LEVELS, Level, NUTTX, RV32I, RV32IMC, SMALL,
    check_all,
};
use super::{LEVEL_S, LEVEL_Z, SMALL_Z, image};
use anyhow::{Context, Result, ensure};

/// The only target here on which no product's time can vary. On Cortex-M0 one of 64 bits is a
/// routine with branches, and on Cortex-M3 it finishes early. On RV32I every product is a routine,
/// and some RV32IMC cores finish early.
const STEADY_PRODUCTS: &str = CORTEX_M4;

/// `cargo xtask firmware` searches its own six builds. These add each other level and target.
const USUAL: [(&str, Level); 5] =
    [(CORTEX_M0, SMALL_Z), (CORTEX_M0, LEVEL_Z), (NUTTX, FAST), (ESP_IDF, LEVEL_S), (RV32I, SMALL)];

/// With `more`, takes every combination that no other command does.
pub fn run(more: bool) -> Result<()> {
    let triples = [CORTEX_M0, NUTTX, CORTEX_M4, RV32I, RV32IMC];
    let all = triples.into_iter().flat_map(|triple| LEVELS.map(|level| (triple, level)));
    let builds = all.filter(|&(triple, level)| {
        let is_measured = !matches!(triple, NUTTX | RV32I) && matches!(level, FAST | SMALL);
        !is_measured && !USUAL.contains(&(triple, level))
    });
    check_all(&if more { builds.collect() } else { USUAL.to_vec() }, |&(triple, level)| {
        let build = Build::new(triple, level)?;
        build.cargo("build").arg("--package=quintet-linked").run()?;
        check(&build)
    })
}

/// Searches the archive that `build` has made.
pub(super) fn check(build: &Build) -> Result<()> {
    let title = format!("{}, {}", build.triple, build.level.name);
    let archive = build.output("libquintet_linked.a");
    let [calls, control] = [image::link(&archive, "calls")?, image::link(&archive, "control")?];
    ensure!(control.check_no_panic().is_err(), "{title}: the control's panic went unnoticed");
    calls.check_no_panic().context(title.clone())?;
    if build.triple == STEADY_PRODUCTS {
        println!("{title}: no call links panic code");
        return Ok(());
    }
    let [mut found, mut planted] = [calls.slow_products()?, control.slow_products()?];
    if matches!(build.level, SMALL_Z | LEVEL_Z) {
        // There `core` itself calls it for the size of a slice. Its branches would show a secret
        // factor to `cargo xtask leaks --more`.
        _ = (found.remove("__mulsi3"), planted.remove("__mulsi3"));
    }
    ensure!(!planted.is_empty(), "{title}: the control's product went unnoticed");
    ensure!(found.is_empty(), "{title}: the time of a product can vary in {found:#?}");
    println!("{title}: no call links panic code, or a product whose time can vary");
    Ok(())
}
