//! The project's longer checks: `cargo xtask COMMAND`.

mod avr;
mod bochs;
mod census;
mod clippy;
mod consumer;
mod cross;
mod ct;
mod firmware;
mod fuzz;
mod inspect;
mod kernels;
mod manual;
mod model;
mod package;
mod recipe;
mod residue;
mod snippets;
mod speed;
mod target;
mod tools;
mod trace;
mod wasm;
mod wine;

use anyhow::{Result, bail};
use std::process::ExitCode;

const USAGE: &str = "\
usage: cargo xtask COMMAND

  speed [TABLE...] [--quick] [--rows TEXT]
                       benchmark beside other libraries, and write the tables of the manual; with
                       a shorter run or only the rows named TEXT, just print them
  model [FILTER...]    model the cycles of Neoverse N1 and V2, and write that table; with filters such
                       as 'V2 LolMiniGcm batch', just print the cases that have the words of one
  wasm                 benchmark under Node.js, and write that table
  kernels [--update]   count the instructions of each call in checks/budgets.txt, on this processor
                       and on NEON; --update lowers the limits that it can
  kernels --size       compare every job's count at opt-level s and z with those at level 3
  firmware [--update]  test three microcontrollers under QEMU, and check each cost against its limit;
                       --update lowers the limits, and writes the tables of docs/embedded.md
  images [--more]      link every call for microcontrollers, and search for panic code and for
                       products whose time can vary; --more takes the remaining builds
  leaks [--more]       on microcontrollers under QEMU, compare each call's instructions and addresses
                       for different secrets; there and in a kernel's code, search its stack and check
                       its depth; --more takes other builds
  recipes [--update]   follow each set-up in docs/embedded.md, and test a debug build on Cortex-M0;
                       --update writes the cost of the sensor's frames
  avr [--update]       run the known answers on an ATmega1280 under simavr, and count cycles;
                       --update writes that table of docs/platforms.md
  trace [BACKEND...]   require the same instructions and addresses for different secrets, in every
                       kernel; without names, on this processor's best backends and on NEON
  ct [--portable]      look for secret branches and addresses with Valgrind; --portable takes a
                       build without vector backends
  residue [--depths] [NAME...]
                       search the stack for secrets after each call, and check the limits on its
                       depth; --depths lists each call, and the names are backends and types
  residue --more [BUILD...]
                       the same in the other profiles and on Windows; a build has a name such as
                       release-z or debug-windows-zeroize
  residue --update     write the table of stack use
  fuzz SECONDS [--quick] [--asan] [TARGET...]
                       run each fuzz target for that long, and print the executions; --quick makes
                       a cheaper build, and --asan adds AddressSanitizer
  cross [NAME...]      run the conformance suite on other processors and compilers
  wine [suite|examples]
                       run the conformance suite and the examples' tests on Windows, under Wine
  package              build and run a new project on the packaged crates
  snippets             run each page's programs with only the features that the page names
  clippy               lint the code for other processors and for the portable backend";

fn run(arguments: &[&str]) -> Result<()> {
    match arguments {
        ["speed", arguments @ ..] => speed::run(arguments),
        ["model", filters @ ..] => model::run(filters),
        ["kernels"] => kernels::check(false),
        ["kernels", "--update"] => kernels::check(true),
        ["kernels", "--size"] => kernels::sizes(),
        ["avr"] => avr::run(false),
        ["avr", "--update"] => avr::run(true),
        ["wasm"] => wasm::race(),
        ["residue", "--update"] => residue::stack(true),
        ["residue", "--more", builds @ ..] => residue::more(builds),
        ["residue", "--depths", names @ ..] => residue::run("depths", names),
        ["residue", names @ ..] => residue::run("residue", names),
        ["ct"] => ct::run(false),
        ["ct", "--portable"] => ct::run(true),
        ["trace", backends @ ..] => trace::run(backends),
        ["cross", names @ ..] => cross::run(names),
        ["fuzz", arguments @ ..] => fuzz::run(arguments),
        ["wine"] => wine::suite().and_then(|()| wine::examples()),
        ["wine", "suite"] => wine::suite(),
        ["wine", "examples"] => wine::examples(),
        ["clippy"] => clippy::run(),
        ["package"] => package::run(),
        ["recipes"] => firmware::recipes(false),
        ["recipes", "--update"] => firmware::recipes(true),
        ["snippets"] => snippets::run(),
        ["images"] => firmware::linked::run(false),
        ["images", "--more"] => firmware::linked::run(true),
        ["leaks"] => firmware::leaks::run(false),
        ["leaks", "--more"] => firmware::leaks::run(true),
        ["firmware"] => firmware::run(false),
        ["firmware", "--update"] => firmware::run(true),
        ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => bail!("`{}` is not a command\n{USAGE}", arguments.join(" ")),
    }
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match run(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("xtask: {error:#}");
            ExitCode::FAILURE
        }
    }
}
