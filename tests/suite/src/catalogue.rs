//! The checks on every ability in the registry, for the fuzz targets and for other processors.

use crate::batch::Shape;
use crate::{Script, aead, batch, hash, hydrogen, mac, permutation, prf, rng, stream, vector};
use crate::{gmac, rounds, vectored, verification};
use quintet_registry::{Algorithm, Answer, for_all, for_every};

/// The fuzz target that compares an entry with the reference.
#[derive(Clone, Copy, PartialEq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Family {
    Aeads,
    Incremental,
    Streams,
    Hashes,
    Macs,
    Batches,
    Others,
}

/// The checks on one ability of one type.
pub struct Entry {
    /// The type and the ability.
    pub name: &'static str,
    /// The name of its vector file, if it is in the registry.
    pub file: Option<&'static str>,
    /// Its fuzz target.
    pub family: Family,
    /// Checks each of its known answers, if it has any of its own.
    pub known: Option<fn()>,
    /// Checks it on a script's choices.
    pub scripted: Scripted,
}

type Scripted = fn(&mut Script<'_>);

impl Entry {
    fn new(
        name: &'static str,
        file: Option<&'static str>,
        (family, known, scripted): (Family, Option<fn()>, Scripted),
    ) -> Self {
        Self { name, file, family, known, scripted }
    }

    /// A check on something that is not in the registry.
    pub fn unlisted(name: &'static str, scripted: Scripted) -> Self {
        Self::new(name, None, (Family::Others, None, scripted))
    }
}

/// Runs `check` on each known answer of `T`, which must have some.
pub fn known_answers<T: Algorithm>(check: fn(&Answer<'_>)) {
    assert!(!T::KNOWN.is_empty(), "{} has no known answers", T::NAME);
    T::KNOWN.iter().for_each(check);
}

/// The family, known-answer check and scripted check of an ability.
#[rustfmt::skip]
macro_rules! checks {
    (aead, $T:ty) => { checks!(Aeads: aead, $T) };
    (stream, $T:ty) => { checks!(Streams: stream, $T) };
    (hash, $T:ty) => { checks!(Hashes: hash, $T) };
    (xof, $T:ty) => { checks!(Hashes: hash, $T) };
    (mac, $T:ty) => { checks!(Macs: mac, $T) };
    (prf, $T:ty) => { checks!(Others: prf, $T) };
    (rng, $T:ty) => { checks!(Others: rng, $T) };
    (hydrogen, $T:ty) => { checks!(Others: hydrogen, $T) };
    (incremental, $T:ty) => {
        (Family::Incremental, None, |script| match script.up_to(1) {
            0 => aead::scripted_incremental::<$T>(script),
            _ => verification::scripted::<$T>(script),
        })
    };
    (vectored, $T:ty) => { (Family::Incremental, None, vectored::scripted::<$T>) };
    (gmac, $T:ty) => { (Family::Macs, Some(gmac::known::<$T>), gmac::scripted::<$T>) };
    ($batch:ident, $T:ty) => {
        (Family::Batches, None, |script| batch::$batch::<$T>(&Shape::scripted(script), script.oracle()))
    };
    ($Family:ident: $module:ident, $T:ty) => {
        (Family::$Family, Some(|| known_answers::<$T>($module::known::<$T>)), $module::scripted::<$T>)
    };
}

/// Every entry. Being `inline`, it is compiled only by the programs that call it.
#[inline]
#[allow(clippy::vec_init_then_push, reason = "the registry gives one statement at a time")]
pub fn all() -> Vec<Entry> {
    let mut entries = Vec::new();
    macro_rules! add {
        ($ability:ident, $name:expr, $T:ty) => {
            entries.push(Entry::new(
                concat!($name, " ", stringify!($ability)),
                Some(<$T>::FILE),
                checks!($ability, $T),
            ))
        };
    }
    for_all!(abilities, add);
    entries.push(Entry::unlisted("the bare permutations", permutation::scripted));
    entries.push(Entry::unlisted("Koala's batches with identifiers", batch::with_ids));
    entries.push(Entry::unlisted("the cursors", |script| crate::cursors::check(script, false)));
    entries.push(Entry::unlisted("the vector operations", vector::scripted));
    entries
}

/// Entries for the fuzz targets alone. Their calls have no code for particular processors.
#[inline]
pub fn further() -> Vec<Entry> {
    let mut entries = vec![Entry::unlisted("the single rounds", rounds::scripted)];
    macro_rules! add {
        ($name:ident, $A:ty) => {
            let checks = (Family::Aeads, None, aead::scripted_attached::<$A> as Scripted);
            entries.push(Entry::new(stringify!($name), Some(<$A>::FILE), checks))
        };
    }
    for_every!(aead, add);
    entries
}
