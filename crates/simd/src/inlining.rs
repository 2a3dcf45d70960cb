//! Control over the shape of the compiled code.

/// Runs the body for each listed value, as straight-line code in which the value is a constant.
/// A small build gets a loop. After `@short`, only an 8- or 16-bit processor's does: there no body
/// is short.
#[macro_export]
macro_rules! unroll {
    (@short $index:pat in 0..8 $body:block) => {
        if $crate::SMALL && usize::BITS == 16 {
            $crate::unroll!($index in 0..8 $body)
        } else {
            $crate::unroll!(@straight $index in [0, 1, 2, 3, 4, 5, 6, 7] $body)
        }
    };
    (@straight $index:pat in [$($value:expr),+] $body:block) => {{
        $({
            let $index = $value;
            $body
        })+
    }};
    ($index:pat in 0..3 $body:block) => { $crate::unroll!(@count $index, 3, [0, 1, 2] $body) };
    ($index:pat in 0..4 $body:block) => { $crate::unroll!(@count $index, 4, [0, 1, 2, 3] $body) };
    ($index:pat in 0..5 $body:block) => { $crate::unroll!(@count $index, 5, [0, 1, 2, 3, 4] $body) };
    ($index:pat in 0..6 $body:block) => { $crate::unroll!(@count $index, 6, [0, 1, 2, 3, 4, 5] $body) };
    ($index:pat in 0..8 $body:block) => {
        $crate::unroll!(@count $index, 8, [0, 1, 2, 3, 4, 5, 6, 7] $body)
    };
    // A range needs no table, and shows the compiler that the index is in bounds.
    (@count $index:pat, $count:literal, $values:tt $body:block) => {
        if $crate::SMALL {
            #[allow(clippy::needless_range_loop, reason = "the unrolled form has no iterator")]
            for $index in 0..$count $body
        } else {
            $crate::unroll!($index in $values $body)
        }
    };
    ($index:pat in [$($value:expr),+] $body:block) => {
        if $crate::SMALL {
            for &$index in &[$($value),+] $body
        } else {
            $crate::unroll!(@straight $index in [$($value),+] $body)
        }
    };
}

/// Evaluates a block as if it were written in place, except in an unoptimised build, where it is a
/// function with a stack frame of its own.
///
/// An unoptimised build obeys `#[inline(always)]` but never reuses a stack slot, so unrolled rounds
/// would take hundreds of kilobytes of stack and of code. Put this around the body of a round.
#[macro_export]
macro_rules! own_frame {
    ($body:expr) => {
        $crate::call_through_pointer(
            #[inline(always)]
            || $body,
        )
    };
}

#[doc(hidden)]
#[inline(always)]
pub fn call_through_pointer<R, F: FnOnce() -> R>(body: F) -> R {
    // A small build unrolls nothing, and its loops come out slower if they are inlined late.
    if crate::SMALL { body() } else { inlined_if_optimised(body) }
}

/// Only the optimiser finds out where the pointer leads, and then it must inline the call. So this
/// follows the `opt-level` of the crate in which the code ends up, which no `cfg` reports.
#[inline(always)]
pub(crate) fn inlined_if_optimised<R, F: FnOnce() -> R>(body: F) -> R {
    #[inline(always)]
    fn call<R, F: FnOnce() -> R>(body: F) -> R {
        body()
    }
    // One function for all callers, so the pointer stays hidden until each body has been simplified
    // by itself. Inlining them raw takes several times as long at `opt-level = 1`.
    #[inline]
    fn hidden(function: *const ()) -> *const () {
        // Only LLVM sees through this. Otherwise rustc would inline the body while it optimises
        // these crates, for an unoptimised caller too.
        function.wrapping_byte_add(0)
    }
    // SAFETY: it is the pointer to `call`, with its own type again.
    let call =
        unsafe { core::mem::transmute::<*const (), fn(F) -> R>(hidden(call::<R, F> as *const ())) };
    call(body)
}

/// Whether the calling function was optimised, as far as x86 and aarch64 can tell. If not, lanes of
/// messages, or GHASH in 512 bits, would take too much of the 64 KiB of stack that a call may use.
#[inline(always)]
#[expect(clippy::redundant_closure, reason = "only a closure is sure to be inlined")]
pub fn is_optimised() -> bool {
    stack_pointer()
        == inlined_if_optimised(
            #[inline(always)]
            || stack_pointer(),
        )
}

#[inline(always)]
fn stack_pointer() -> usize {
    #[allow(unused_mut, unused_assignments, reason = "other processors keep the zero")]
    let mut address = 0;
    // SAFETY: each only reads a register.
    #[allow(unused_unsafe, reason = "other processors have nothing here")]
    #[cfg(not(miri))]
    unsafe {
        #[cfg(target_arch = "x86")]
        core::arch::asm!("mov {}, esp", out(reg) address, options(nomem, preserves_flags));
        #[cfg(target_arch = "x86_64")]
        core::arch::asm!("mov {}, rsp", out(reg) address, options(nomem, preserves_flags));
        #[cfg(target_arch = "aarch64")]
        core::arch::asm!("mov {}, sp", out(reg) address, options(nomem, preserves_flags));
    }
    address
}
