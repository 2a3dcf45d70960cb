//! Overwriting the stack below the caller's frame.

use crate::MICROCONTROLLER;
use crate::inlining::inlined_if_optimised;
use crate::microcontroller::{PUSHES_ZEROS, push_zeros};
use core::hint::black_box;
use core::mem::MaybeUninit;

/// Overwrites the vector registers, and `BYTES` of the stack below the caller's frame. Where the code
/// is not optimised, and so has larger frames, it overwrites more.
#[inline(always)]
pub fn clear_stack<const BYTES: usize>() {
    // Generic code is compiled with the caller's profile, and the rest with these crates'.
    clear_large_frames(BYTES);
    clear_large_frames_of_these_crates(BYTES);
    if PUSHES_ZEROS {
        return push_zeros::<BYTES>();
    }
    clear_own_frame::<BYTES>();
    clear_top();
}

#[inline(never)]
fn clear_own_frame<const BYTES: usize>() {
    crate::clear_vector_registers();
    // For more at once, glibc's `memset` takes an instruction that is slow to start on AMD.
    const PART: usize = 2048;
    // An unoptimised build makes no copy of this form.
    let mut room = [const { MaybeUninit::<u8>::uninit() }; BYTES];
    let mut done = 0;
    while done < BYTES {
        let count = if BYTES - done < PART { BYTES - done } else { PART };
        // SAFETY: these bytes are within the room.
        unsafe { room.as_mut_ptr().add(done).write_bytes(0, count) };
        black_box(&mut room);
        done += PART;
    }
}

/// The top of a clearing function's frame holds padding, which it does not write, and the registers
/// that it has saved. This overwrites that part with no call.
#[inline(always)]
fn clear_top() {
    // SAFETY: it writes only to a frame of its own, and then restores the stack pointer.
    #[cfg(all(target_arch = "x86_64", not(miri)))]
    unsafe {
        core::arch::asm!(".rept 32", "push 0", ".endr", "add rsp, 256");
    }
    // SAFETY: the same.
    #[cfg(all(target_arch = "aarch64", not(miri)))]
    unsafe {
        core::arch::asm!(".rept 16", "stp xzr, xzr, [sp, #-16]!", ".endr", "add sp, sp, #256");
    }
}

/// Covers the unoptimised form of the calls that take `bytes` when they are optimised.
#[inline(always)]
fn clear_large_frames(bytes: usize) {
    if MICROCONTROLLER {
        return match bytes {
            ..=256 => clear_if_unoptimised::<{ 3 * 1024 }>(),
            257..1024 => clear_if_unoptimised::<{ 6 * 1024 }>(),
            _ => clear_if_unoptimised::<{ 10 * 1024 }>(),
        };
    }
    match bytes {
        ..=1024 => clear_if_unoptimised::<{ 16 * 1024 }>(),
        1025..=4096 => clear_if_unoptimised::<{ 24 * 1024 }>(),
        4097..=6144 => clear_if_unoptimised::<{ 26 * 1024 }>(),
        _ => clear_if_unoptimised::<{ 44 * 1024 }>(),
    }
}

#[inline(never)]
fn clear_large_frames_of_these_crates(bytes: usize) {
    clear_large_frames(bytes);
}

/// Overwrites `BYTES` of the stack below the caller's frame, in an unoptimised build only.
#[inline(always)]
#[expect(clippy::redundant_closure, reason = "only a closure is sure to be inlined")]
pub(crate) fn clear_if_unoptimised<const BYTES: usize>() {
    inlined_if_optimised(
        #[inline(always)]
        || zeros_if_unoptimised::<BYTES>(),
    );
}

/// Adds `BYTES` of zeros to the caller's frame. Nothing reads them, so an optimiser deletes them.
#[inline(always)]
fn zeros_if_unoptimised<const BYTES: usize>() {
    // An unoptimised build makes no copy of this form.
    let mut room = [const { MaybeUninit::<u8>::uninit() }; BYTES];
    // SAFETY: these bytes are the room.
    unsafe { room.as_mut_ptr().write_bytes(0, BYTES) };
}

/// Overwrites x86-64's `rax`. A call without a result can leave a secret there, and a function on the
/// way to the clearing may push that register to align its stack.
#[inline(always)]
pub fn clear_result_register() {
    // SAFETY: it changes only the register that it names, and the flags.
    #[cfg(all(target_arch = "x86_64", not(miri)))]
    unsafe {
        core::arch::asm!("xor eax, eax", out("rax") _, options(nostack));
    }
}

/// Makes `call` where [`clear_stack`] can reach all that it leaves.
#[inline(never)]
pub fn below<R>(call: impl FnOnce() -> R) -> R {
    // Unoptimised, the way to the clearing takes frames too, with slots that are never written.
    zeros_if_unoptimised::<{ if MICROCONTROLLER { 64 } else { 512 } }>();
    call()
}
