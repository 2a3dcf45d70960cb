//! The bytes that a call leaves in the vector registers.

use core::arch::asm;
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

#[repr(align(64))]
struct Area([AtomicU8; 4096]);

static AREA: Area = Area([const { AtomicU8::new(0) }; _]);

/// Copies every vector register, as a signal would. It takes no stack.
#[inline(never)]
pub fn save() {
    // SAFETY: the area is aligned and writable, and holds the SSE, AVX and AVX-512 components that
    // the mask selects. Every processor that runs the checks has the instruction.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        asm!("xsave [{}]", in(reg) AREA.0.as_ptr(), in("eax") 0xc6, in("edx") 0, options(nostack));
    }
    // SAFETY: the area is writable, and holds the 32 registers.
    #[cfg(target_arch = "aarch64")]
    unsafe {
        asm!(
            ".irp i, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31",
            r"str q\i, [{0}], #16",
            ".endr",
            inout(reg) AREA.0.as_ptr() => _,
            options(nostack),
        );
    }
}

/// Removes what `save` has copied.
pub fn take() -> impl Iterator<Item = u8> {
    let bytes = AREA.0.iter().map(|byte| byte.swap(0, Relaxed));
    // On x86-64, these bytes only tell which registers have been in use.
    bytes.enumerate().map(|(i, byte)| if (512..576).contains(&i) { 0 } else { byte })
}

/// Leaves `byte` in the last vector register that no calling convention preserves, for a control.
#[inline(always)]
pub fn leave(byte: u8) {
    // SAFETY: the register is declared.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        asm!("movd xmm5, {:e}", in(reg) u32::from(byte), out("xmm5") _, options(nomem, nostack));
    }
    // SAFETY: the register is declared.
    #[cfg(target_arch = "aarch64")]
    unsafe {
        asm!("fmov s31, {:w}", in(reg) u32::from(byte), out("v31") _, options(nomem, nostack));
    }
}
