//! One algorithm, linked alone.

use crate::tools::rustc_print;
use anyhow::{Context, Result, ensure};
use object::{Object, ObjectSection, ObjectSymbol, SectionKind};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

pub struct Image {
    pub path: PathBuf,
    /// Code, constants and initial data.
    pub flash: u64,
    /// Names and addresses.
    symbols: Vec<(String, u64)>,
}

/// Links the call `name`, its opening call if it has one, and all that they reach.
pub fn link(archive: &Path, name: &str) -> Result<Image> {
    let (entry, opening) = (format!("--entry={name}"), format!("--undefined={name}.open"));
    link_with(archive, archive.with_file_name(format!("{name}.elf")), &[entry, opening])
}

/// Links what the linker's `arguments` ask of `archive`, and nothing else.
pub fn link_with(archive: &Path, path: PathBuf, arguments: &[String]) -> Result<Image> {
    let sh = Shell::new()?;
    let linker = Path::new(&rustc_print("target-libdir")?).with_file_name("bin").join("rust-lld");
    cmd!(
        sh,
        "{linker} -flavor gnu --fatal-warnings --gc-sections {arguments...} {archive} -o {path}"
    )
    .quiet()
    .run()?;
    read(path)
}

/// Reads a linked program.
pub fn read(path: PathBuf) -> Result<Image> {
    let bytes = std::fs::read(&path)?;
    let file = object::File::parse(&*bytes)?;
    // Unwinding tables are left out, as the run-time crates' linker scripts do.
    let stored = file.sections().filter(|section| {
        use SectionKind::{Data, ReadOnlyData, ReadOnlyString, Text};
        matches!(section.kind(), Text | Data | ReadOnlyData | ReadOnlyString)
            && !section.name().is_ok_and(|name| name.starts_with(".eh_frame"))
    });
    let symbols = file
        .symbols()
        .filter_map(|symbol| Some((symbol.name().ok()?.to_owned(), symbol.address())));
    Ok(Image {
        flash: stored.map(|section| section.size()).sum(),
        symbols: symbols.collect(),
        path,
    })
}

impl Image {
    pub fn check_no_panic(&self) -> Result<()> {
        let suspect =
            |symbol: &&String| ["panic", "3fmt", "unwind"].iter().any(|part| symbol.contains(part));
        let found: Vec<&String> =
            self.symbols.iter().map(|(name, _)| name).filter(suspect).collect();
        ensure!(found.is_empty(), "{} can panic or format: {found:#?}", self.path.display());
        Ok(())
    }

    /// Where a function begins. The lowest bit of a symbol only marks Thumb code.
    pub fn address(&self, function: &str) -> Result<u64> {
        let symbol = self.symbols.iter().find(|(name, _)| name == function);
        Ok(symbol.with_context(|| format!("no symbol is called {function}"))?.1 & !1)
    }

    /// The compiler's routines for products, and the functions with a long multiplication in Thumb or
    /// RISC-V. A short one also gives the size of a slice, which is public.
    pub fn slow_products(&self) -> Result<BTreeSet<String>> {
        const ROUTINES: [&str; 5] = ["__aeabi_lmul", "__mulsi3", "__muldi3", "__multi3", "__mulo"];
        let names = self.symbols.iter().map(|(name, _)| name.clone());
        let mut found: BTreeSet<_> =
            names.filter(|name| ROUTINES.iter().any(|routine| name.starts_with(routine))).collect();

        let bytes = std::fs::read(&self.path)?;
        let file = object::File::parse(&*bytes)?;
        let text = file.section_by_name(".text").context("no code")?;
        // Code runs from a `$t` or `$x` symbol to the next of their kind, which may be `$d` for data.
        let marks = self.symbols.iter().filter(|(name, _)| name.starts_with('$'));
        let marks = BTreeMap::from_iter(marks.map(|(name, address)| (*address, &name[..2])));
        let (mut address, functions) = (text.address(), file.symbol_map());
        let half = |at| text.data_range(at, 2).ok()??.try_into().ok().map(u16::from_le_bytes);
        while let Some(first) = half(address) {
            let second = half(address + 2).unwrap_or(0);
            let (is_slow, is_wide) = match marks.range(..=address).last() {
                // SMULL, UMULL, SMLAL and UMLAL.
                Some((_, &"$t")) => (first & 0xff90 == 0xfb80, first >= 0xe800),
                // MULH, MULHSU and MULHU.
                Some((_, &"$x")) => {
                    let is_product = first & 0x7f == 0x33 && second >> 9 == 1;
                    (is_product && matches!(first >> 12 & 7, 1..=3), first & 3 == 3)
                }
                _ => (false, false),
            };
            if is_slow {
                let name = functions.get(address | 1).map_or("?", |symbol| symbol.name());
                found.insert(format!("{:#}", rustc_demangle::demangle(name)));
            }
            address += if is_wide { 4 } else { 2 };
        }
        Ok(found)
    }
}
