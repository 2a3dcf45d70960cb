//! Clearing the stack that a call has used.
//!
//! The compiler spills and copies secrets as it likes, so erasing named temporaries is not enough.

use core::hint::black_box;
use quintet_simd::{MICROCONTROLLER, SMALL_STACK, below, clear_result_register, clear_stack};

/// A bound on the stack that some calls take in a release build. The tests search for what a
/// bound that is too small would leave.
pub struct Stack<const BYTES: usize>;

/// Chooses between a bound for large processors and one for microcontrollers. A kernel runs a
/// microcontroller's calls with wider words.
pub const fn stack_bytes(large: usize, microcontroller: usize) -> usize {
    match (MICROCONTROLLER, SMALL_STACK) {
        (true, _) => microcontroller,
        (false, true) => microcontroller + 256,
        (false, false) => large,
    }
}

/// A microcontroller's bound. With `zeroize` it must cover all `secrets`. Otherwise only a `rejection`
/// clears the stack, and only as far down as plaintext or a tag can lie.
pub const fn to_clear(secrets: usize, rejection: usize) -> usize {
    if cfg!(feature = "zeroize") { secrets } else { rejection }
}

/// Calls that are bounded by a [`Stack`].
pub trait Scrub: Sized {
    /// Overwrites the vector registers, and the stack below the caller's frame.
    fn clear();

    /// Makes `call`. With the `zeroize` feature, the stack that it used is then cleared. All of a
    /// public call's work on secrets must be inside one. Nesting them is correct, but clears twice.
    #[inline(always)]
    fn scrubbed<R>(call: impl FnOnce() -> R) -> R {
        if !cfg!(feature = "zeroize") {
            return call();
        }
        // A guard lets the result go straight to the caller, with no copy in this frame.
        let _guard = Guard(Self::clear);
        if const { size_of::<R>() == 0 } {
            let nothing = below(call);
            clear_result_register();
            return nothing;
        }
        // In a register, a small result may have bits of a secret beside it, which `clear` would save.
        if size_of::<R>() <= 16 { black_box(below(call)) } else { below(call) }
    }

    /// Makes `check`, which says whether a message is authentic, and leaves no plaintext or valid tag
    /// on the stack if it is not. Put this within `scrubbed`.
    #[inline(always)]
    fn verified(check: impl FnOnce() -> bool) -> bool {
        let authentic = if cfg!(feature = "zeroize") { check() } else { below(check) };
        if !authentic {
            Self::after_rejection();
        }
        authentic
    }

    /// The clearing of `verified` alone. It cannot reach the caller's own frame, so all the work on
    /// the plaintext and the valid tag must have been in functions that are never inlined.
    #[inline(always)]
    fn after_rejection() {
        if !cfg!(feature = "zeroize") {
            Self::clear();
        }
    }
}

impl<const BYTES: usize> Scrub for Stack<BYTES> {
    #[inline(always)]
    fn clear() {
        clear_stack::<BYTES>();
    }
}

struct Guard<F: Fn()>(F);

impl<F: Fn()> Drop for Guard<F> {
    #[inline(always)]
    fn drop(&mut self) {
        self.0();
    }
}
