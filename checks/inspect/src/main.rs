//! Watches the drivers' calls, in the way that the first argument names. Further arguments name
//! backends and types; with none of either it takes all.

#[cfg(target_arch = "x86_64")]
mod choice;
mod controls;
mod count;
mod driving;
mod residue;
mod search;
#[cfg(target_arch = "x86_64")]
mod stack;
mod taint;
mod trace;

use driving::{Faults, drive, warm_up};
use std::process::ExitCode;

fn main() -> ExitCode {
    let mut names: Vec<String> = std::env::args().skip(1).collect();
    let mode = names.remove(0);
    let mut subjects = Vec::new();
    quintet_drivers::for_each(&mut |subject| subjects.push(subject));
    subjects.extend(quintet_drivers::UNLISTED);
    let (subjects, backends) = driving::select(subjects, names);

    let faults = match &*mode {
        "backends" => {
            backends.iter().for_each(|backend| println!("{}", backend.name()));
            Faults::new()
        }
        "trace" => trace::check(&subjects, &backends),
        "taint" => taint::check(&subjects, &backends),
        "count" => count::rows(&subjects, &backends),
        "count-all" => count::all(&subjects, &backends),
        #[cfg(target_arch = "x86_64")]
        "choice" => choice::check(&subjects, &backends),
        "residue" | "depths" => residue::check(&subjects, &backends, mode == "depths"),
        #[cfg(target_arch = "x86_64")]
        "stack" => stack::check(&subjects, &backends),
        _ => panic!("run this through `cargo xtask`"),
    };
    driving::report(&faults)
}
