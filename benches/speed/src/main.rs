//! Prints the tables of `docs/performance.md`: those named as arguments, or all.

/// The name and a `$value` of each featured algorithm `$T` that has an ability.
macro_rules! featured {
    ($ability:ident, $T:ident => $value:expr) => {{
        let mut values = Vec::new();
        macro_rules! each {
            ($name:ident, $Type:ty) => {
                if const { <$Type as quintet_registry::Algorithm>::FEATURED } {
                    type $T = $Type;
                    values
                        .push((format!("`{}`", <$T as quintet_registry::Algorithm>::NAME), $value));
                }
            };
        }
        quintet_registry::for_every!($ability, each);
        values
    }};
}

mod alone;
mod batches;
mod calls;
#[cfg(feature = "peers")]
mod chart;
mod datagrams;
#[cfg(feature = "peers")]
mod packets;
#[cfg(feature = "peers")]
mod peers;
mod race;
mod single;
mod table;
mod traffic;
#[cfg(feature = "peers")]
mod versus;

use quintet_registry::types;
use race::Bench;
use std::process::ExitCode;

const KIB: usize = 1024;

type Section = (&'static str, fn(&Bench));

const SECTIONS: &[Section] = &[
    #[cfg(feature = "peers")]
    ("packets", packets::tables),
    ("datagrams", datagrams::table),
    ("calls", calls::table),
    #[cfg(feature = "peers")]
    ("peers", versus::peers),
    #[cfg(feature = "peers")]
    ("others", versus::others),
    ("forms", alone::forms),
    ("sizes", alone::sizes),
    ("backends", alone::backends),
    ("batches", alone::batches),
    ("shapes", alone::shapes),
];

fn run(mut arguments: impl Iterator<Item = String>) -> Result<(), String> {
    let (mut bench, mut wanted) = (Bench::default(), Vec::new());
    let names: Vec<&str> = SECTIONS.iter().map(|section| section.0).collect();
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--quick" => bench.quick = true,
            "--rows" => bench.rows = Some(arguments.next().ok_or("--rows needs a text")?),
            name if names.contains(&name) => wanted.push(argument),
            name => {
                return Err(format!(
                    "no table is called `{name}`; there are: {}",
                    names.join(", ")
                ));
            }
        }
    }
    for (name, print) in SECTIONS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            print(&bench);
        }
    }
    match bench.rows {
        Some(text) if !bench.matched.get() => Err(format!("no row has `{text}` in its name")),
        _ => Ok(()),
    }
}

fn main() -> ExitCode {
    match run(std::env::args().skip(1)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("{message}");
            ExitCode::FAILURE
        }
    }
}
