//! The lengths that a type argument may give a tag.

/// Declares the sealed trait `TagSize`, for these sizes of `typenum`.
#[macro_export]
macro_rules! tag_sizes {
    ($(#[$doc:meta])* $($Size:ident)+) => {
        $(#[$doc])*
        pub trait TagSize: $crate::common::array::ArraySize + tag_size::Sealed {}

        mod tag_size {
            pub trait Sealed {}

            $(
                impl Sealed for $crate::common::typenum::$Size {}
                impl super::TagSize for $crate::common::typenum::$Size {}
            )+
        }
    };
}
