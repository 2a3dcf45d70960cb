//! The search of `residue.rs` on one type for each piece of generic code, which makes a program that
//! is cheap to build in many profiles. `cargo xtask residue` builds it as a project of its own.
//!
//! Its arguments are `residue` or `depths`, and then any backends and types.

#![expect(dead_code, reason = "`inspect` uses the rest of these modules")]

#[path = "../driving.rs"]
mod driving;
#[path = "../residue.rs"]
mod residue;
#[path = "../search.rs"]
mod search;

use quintet_drivers::subject;
use quintet_registry::types::*;
use std::process::ExitCode;

fn main() -> ExitCode {
    let subjects = vec![
        subject!(aead, LolDoubleGcm),
        subject!(incremental, LolDoubleGcm),
        subject!(aead_batch, LolDoubleGcm),
        subject!(vectored, LolDoubleGcm),
        subject!(gmac, LolDoubleGcm),
        subject!(aead, LolMiniNmh),
        subject!(aead, StreamNmh<Koala128Stream>),
        subject!(aead, GimliCipher),
        subject!(incremental, GimliCipher),
        subject!(vectored, GimliCipher),
        subject!(aead, AceAe128),
        subject!(aead_batch, AceAe128),
        subject!(mac, Chaskey12),
        subject!(mac_batch, Chaskey12),
        subject!(mac, Koala128Mac),
        subject!(mac_batch, Koala128Mac),
        subject!(hydrogen, hydrogen::Hash),
        subject!(hydrogen, hydrogen::SecretBox),
    ];
    let mut names: Vec<String> = std::env::args().skip(1).collect();
    let depths = names.remove(0) == "depths";
    let (subjects, backends) = driving::select(subjects, names);
    driving::report(&residue::check(&subjects, &backends, depths))
}
