//! The bytes that a call leaves on the stack.

use core::arch::{asm, naked_asm};
use core::ptr;
use quintet_probes::PAINT;

/// The words of stack that are painted and copied.
const WORDS: usize = if cfg!(debug_assertions) { 8192 } else { 4096 };

#[repr(C)]
struct Saved {
    /// Where the paint begins, and where the driver's frame ends.
    top: *mut u32,
    caller: usize,
    /// Those that a call preserves: `r4` to `r11`, or `s0` to `s11`.
    registers: [[u8; 4]; 12],
    /// From `top` downwards.
    stack: [[u8; 4]; WORDS],
}

static mut SAVED: Saved =
    Saved { top: ptr::null_mut(), caller: 0, registers: [[0; 4]; _], stack: [[0; 4]; _] };

/// A driver calls this as soon as its call has returned. It changes no register that it copies.
pub fn save() {
    // SAFETY: it reads the stack and fills `SAVED`, to which no reference exists during a call.
    unsafe {
        #[cfg(target_arch = "arm")]
        asm!(
            "ldm r0!, {{r2}}; mov r3, sp; stm r0!, {{r3}}",
            ".irp i, 4, 5, 6, 7, 8, 9, 10, 11",
            r"mov r3, r\i; stm r0!, {{r3}}",
            ".endr",
            "adds r0, #16",
            "2: subs r2, #4; ldr r3, [r2]; stm r0!, {{r3}}; subs r1, #1; bne 2b",
            inout("r0") &raw mut SAVED => _, inout("r1") WORDS => _, out("r2") _, out("r3") _,
        );
        #[cfg(target_arch = "riscv32")]
        asm!(
            "lw a2, 0(a0); sw sp, 4(a0)",
            ".irp i, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11",
            r"sw s\i, 8 + 4 * \i(a0)",
            ".endr",
            "2: addi a2, a2, -4; lw a3, 0(a2); sw a3, 56(a0); addi a0, a0, 4",
            "addi a1, a1, -1; bnez a1, 2b",
            inout("a0") &raw mut SAVED => _, inout("a1") WORDS => _, out("a2") _, out("a3") _,
        );
    }
}

type Make<'a> = &'a mut dyn FnMut() -> usize;

/// Paints the free stack and makes a call. It shows `look` the words that the call wrote there, and
/// the caller's own data, of which the call may have saved copies.
///
/// These processors move a value through registers that the next call saves. So what is in the
/// driver's frame or registers counts as a copy that the caller has made.
#[inline(never)]
pub fn capture(mut make: Make<'_>, look: impl FnOnce(&[u8], [&[u8]; 3])) {
    let top: *mut u32;
    // SAFETY: the free stack is RAM outside any allocation, which a volatile write allows.
    unsafe {
        #[cfg(target_arch = "arm")]
        asm!("mov {}, sp", out(reg) top, options(nomem, preserves_flags));
        #[cfg(target_arch = "riscv32")]
        asm!("mv {}, sp", out(reg) top, options(nomem, preserves_flags));
        for depth in 1..=WORDS {
            top.wrapping_sub(depth).write_volatile(u32::from_ne_bytes([PAINT; 4]));
        }
        SAVED.top = top;
    }
    extern "C" fn enter(make: &mut Make<'_>) {
        make();
    }
    with_empty_registers(&mut make, enter);
    // SAFETY: nothing else uses it until the next call.
    let saved = unsafe { (&raw const SAVED).as_ref() }.expect("a static");
    let end = saved.stack.iter().rposition(|&word| word != [PAINT; 4]).map_or(0, |last| last + 1);
    assert!(end < WORDS, "the call went deeper than the paint");
    let caller = top.addr() - saved.caller;
    let (frame, stack) = saved.stack.as_flattened()[..caller.max(4 * end)].split_at(caller);
    // The driver may have reused `r4` to `r6` since the call, whose first words they are.
    let first = if cfg!(target_arch = "arm") { stack.len().min(12) } else { 0 };
    look(stack, [frame, saved.registers.as_flattened(), &stack[..first]]);
}

/// Calls `enter`, so that it can save none of its callers' data.
// SAFETY: both bodies restore every register that the calling convention preserves.
#[unsafe(naked)]
extern "C" fn with_empty_registers(make: &mut Make<'_>, enter: extern "C" fn(&mut Make<'_>)) {
    #[cfg(target_arch = "arm")]
    naked_asm!(
        "push {{r3-r7, lr}}",
        "mov r4, r8; mov r5, r9; mov r6, r10; mov r7, r11; push {{r4-r7}}",
        "movs r2, #0",
        ".irp i, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12",
        r"mov r\i, r2",
        ".endr",
        "blx r1",
        "pop {{r4-r7}}; mov r8, r4; mov r9, r5; mov r10, r6; mov r11, r7",
        "pop {{r3-r7, pc}}",
    );
    #[cfg(target_arch = "riscv32")]
    naked_asm!(
        "addi sp, sp, -64; sw ra, 48(sp)",
        ".irp i, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11",
        r"sw s\i, 4 * \i(sp); li s\i, 0",
        ".endr",
        "jalr a1",
        ".irp i, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11",
        r"lw s\i, 4 * \i(sp)",
        ".endr",
        "lw ra, 48(sp); addi sp, sp, 64; ret",
    );
}
