//! Checking a MAC's tag without leaving the valid one behind.

/// Gives a MAC its own `verify` and `verify_slice`, and with `reset` the forms that keep it.
/// `$finish` writes the tag of `$mac` to `$valid`, within the stack `$Stack`, and resets it if it can.
#[macro_export]
macro_rules! verify_methods {
    ([$($generics:tt)*] $Type:ty, $Stack:ty, |$mac:ident, $valid:ident| $finish:expr $(, $reset:ident)?) => {
        impl<$($generics)*> $Type {
            /// Checks a tag in constant time. Unlike the `Mac` trait's method of this name, it does
            /// not leave the valid tag on the stack.
            ///
            /// # Errors
            /// If the tag is wrong.
            #[inline]
            pub fn verify(mut self, tag: &digest::Output<Self>) -> Result<(), digest::MacError> {
                self.check(tag)
            }

            /// [`verify`](Self::verify) for a tag in a slice.
            ///
            /// # Errors
            /// If the tag is wrong, or does not have this type's length.
            #[inline]
            pub fn verify_slice(mut self, tag: &[u8]) -> Result<(), digest::MacError> {
                self.check(tag.try_into().map_err(|_| digest::MacError)?)
            }

            // At `opt-level = "z"`, its frame and the closure's would lie above a rejection's clearing.
            #[inline(always)]
            fn check(&mut self, tag: &digest::Output<Self>) -> Result<(), digest::MacError> {
                let $mac = self;
                let check = || {
                    let $valid = &mut digest::Output::<Self>::default();
                    $finish;
                    $crate::tags_match($valid, tag)
                };
                let authentic = <$Stack as $crate::Scrub>::scrubbed(
                    #[inline(always)]
                    || <$Stack as $crate::Scrub>::verified(check),
                );
                if authentic { Ok(()) } else { Err(digest::MacError) }
            }

            $($crate::verify_methods!($reset);)?
        }
    };
    (reset) => {
        /// [`verify`](Self::verify), after which the value takes a new message.
        ///
        /// # Errors
        /// If the tag is wrong.
        #[inline]
        pub fn verify_reset(&mut self, tag: &digest::Output<Self>) -> Result<(), digest::MacError> {
            self.check(tag)
        }

        /// [`verify_reset`](Self::verify_reset) for a tag in a slice.
        ///
        /// # Errors
        /// If the tag is wrong, or does not have this type's length. In the second case the
        /// message goes on.
        #[inline]
        pub fn verify_slice_reset(&mut self, tag: &[u8]) -> Result<(), digest::MacError> {
            self.check(tag.try_into().map_err(|_| digest::MacError)?)
        }
    };
}
