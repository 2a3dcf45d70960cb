//! What counts as a microcontroller or a kernel, and how a microcontroller clears its stack.

/// Bare metal, or an RTOS.
const SMALL_SYSTEM: bool = cfg!(any(
    target_os = "none",
    target_os = "nuttx",
    target_os = "rtems",
    target_os = "solid_asp3",
));

/// Whether the target is a microcontroller, where stack and flash are scarce, with an RTOS or
/// without. Stable Rust does not say whether an Arm core is a Cortex-M, so there the system decides.
pub const MICROCONTROLLER: bool = cfg!(any(
    target_arch = "avr",
    target_arch = "msp430",
    target_arch = "riscv32",
    target_arch = "xtensa",
)) || SMALL_SYSTEM && usize::BITS < 64;

/// Whether a call must fit in 4 KiB of stack: on a microcontroller, and in a kernel's code, which
/// keeps out of the vector registers.
pub const SMALL_STACK: bool =
    MICROCONTROLLER || SMALL_SYSTEM && !cfg!(any(target_feature = "sse2", target_feature = "neon"));

/// Whether [`push_zeros`] works here. These processors move secrets in registers that a call would
/// save.
pub const PUSHES_ZEROS: bool =
    MICROCONTROLLER && cfg!(all(any(target_arch = "arm", target_arch = "riscv32"), not(miri)));

/// Overwrites `BYTES` of the stack below the caller's frame, with no call.
#[inline(always)]
pub fn push_zeros<const BYTES: usize>() {
    if BYTES != 0 {
        // SAFETY: it pushes zeros, and then restores the stack pointer.
        #[cfg(target_arch = "arm")]
        unsafe {
            core::arch::asm!(
                "mov r3, sp; 2: push {{r0, r1}}; subs r2, r2, #1; bne 2b; mov sp, r3",
                in("r0") 0, in("r1") 0, inout("r2") const { BYTES.div_ceil(8) } => _, out("r3") _,
            );
        }
        // SAFETY: it writes only to a frame of its own, which keeps the stack aligned.
        #[cfg(target_arch = "riscv32")]
        unsafe {
            core::arch::asm!(
                "mv {at}, sp; sub sp, sp, {size}",
                "2: addi {at}, {at}, -8; sw zero, 0({at}); sw zero, 4({at}); bne {at}, sp, 2b",
                "add sp, sp, {size}",
                at = out(reg) _, size = in(reg) const { BYTES.next_multiple_of(16) },
            );
        }
    }
}
