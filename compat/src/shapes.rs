//! The traits that whole families of types share.

use gimli_lwc::digest::common::AlgorithmName;
use std::error::Error;
use std::fmt::{self, Debug, Display};
use std::panic::{RefUnwindSafe, UnwindSafe};

#[cfg(feature = "full")]
use zeroize::ZeroizeOnDrop as Erased;

#[cfg(not(feature = "full"))]
pub trait Erased {}
#[cfg(not(feature = "full"))]
impl<T> Erased for T {}

/// The traits that the compiler gives, and that a new private field can take away.
pub trait Auto: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static {}
impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static> Auto for T {}

/// A stage of an incremental encryption. Returns its `Debug` text.
pub fn stage(value: &(impl Auto + Debug + Erased)) -> String {
    format!("{value:?}")
}

/// A keyed or hashing value. Returns its `AlgorithmName`.
pub fn opaque<T: AlgorithmName + Auto + Clone + Debug + Erased>(value: &T) -> String {
    struct Name(fn(&mut fmt::Formatter<'_>) -> fmt::Result);
    impl Display for Name {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            self.0(f)
        }
    }
    let name = Name(T::write_alg_name).to_string();
    assert_eq!(format!("{value:?}"), format!("{name} {{ .. }}"));
    name
}

/// An error type. Its message may change.
pub fn error(_: impl Auto + Copy + Eq + Error) {}
