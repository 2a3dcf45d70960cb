//! One driver for each ability in the registry. It makes all that ability's calls with secrets, and
//! shows each to a [`Watcher`], which may search the stack after it, trace it, count it or time it.

#![no_std]
#![forbid(unsafe_code)]

#[doc(hidden)]
mod aeads;
#[doc(hidden)]
mod batches;
#[doc(hidden)]
mod hydrogen;
#[doc(hidden)]
mod primitives;
mod run;
#[cfg(feature = "every")]
mod unlisted;

pub use batches::MOST_MESSAGES;
pub use run::{Call, Run, Shape, Watcher};

/// The drivers, under the registry's words for the abilities.
#[doc(hidden)]
pub mod abilities {
    pub use crate::{aeads::*, batches::*, hydrogen::hydrogen, primitives::*};
}

/// One ability of one type.
#[derive(Clone, Copy)]
pub struct Subject {
    /// The type, as a user writes it.
    pub name: &'static str,
    /// The registry's word for the ability.
    pub ability: &'static str,
    /// Whether the manual's tables have a row for the type.
    pub featured: bool,
    /// Makes the calls.
    pub drive: fn(&mut Run<'_>),
}

impl Subject {
    /// Calls that the registry does not list.
    pub const fn unlisted(name: &'static str, drive: fn(&mut Run<'_>)) -> Self {
        Self { name, ability: "unlisted", featured: false, drive }
    }

    /// Whether it takes many messages at once.
    pub fn is_batch(&self) -> bool {
        self.ability.ends_with("batch")
    }

    /// Whether it runs on LOL's backends.
    pub fn is_lol(&self) -> bool {
        self.name.starts_with("Lol") || self.name.starts_with("Stream")
    }

    /// Whether it differs from another subject only in the length of its tag.
    pub fn has_short_tag(&self) -> bool {
        self.name.contains("<U")
    }
}

/// The [`Subject`] for one ability of a type. Its driver is compiled where this is used.
#[macro_export]
macro_rules! subject {
    ($ability:ident, $T:ty) => {
        $crate::Subject {
            name: <$T as quintet_registry::Algorithm>::NAME,
            ability: stringify!($ability),
            featured: <$T as quintet_registry::Algorithm>::FEATURED,
            drive: $crate::abilities::$ability::<$T>,
        }
    };
}

/// Visits every ability in the registry.
#[cfg(feature = "every")]
pub fn for_each(visit: &mut dyn FnMut(Subject)) {
    macro_rules! each {
        ($ability:ident, $name:expr, $T:ty) => {
            visit(subject!($ability, $T))
        };
    }
    quintet_registry::for_all!(abilities, each);
}

/// The other calls that take secrets.
#[cfg(feature = "every")]
pub const UNLISTED: [Subject; 3] = [
    Subject::unlisted("permutations", unlisted::permutations),
    Subject::unlisted("LolInstance", unlisted::framework),
    Subject::unlisted("tag_batch_with_ids", unlisted::batch_with_ids),
];
