//! Code for `x86_64-unknown-none`, run as a Linux process.

use core::arch::{asm, naked_asm};
use quintet_probes::dead_stack::{self, PAGE, PAINT};

const WRITE: usize = 1;
const EXIT: usize = 60;

/// Makes one of the two system calls above.
fn system_call(number: usize, first: usize, bytes: &[u8]) -> usize {
    let result;
    // SAFETY: either call at most reads `bytes`, and the registers that change are declared.
    unsafe {
        asm!(
            "syscall",
            inout("rax") number => result, in("rdi") first, in("rsi") bytes.as_ptr(),
            in("rdx") bytes.len(), out("rcx") _, out("r11") _,
        );
    }
    result
}

/// Returns a function that writes to standard output.
pub fn output() -> impl FnMut(&[u8]) {
    |mut bytes| {
        while !bytes.is_empty() {
            bytes = &bytes[system_call(WRITE, 1, bytes)..];
        }
    }
}

/// Here `capture` copies the stack by itself.
pub fn save() {}

/// Makes a call, and shows `look` the stack that it wrote, from the caller's frame down.
pub fn capture(make: &mut dyn FnMut() -> usize, look: impl FnOnce(&[u8], [&[u8]; 0])) {
    let (mut image, mut top) = ([[0; PAGE]; 5], 0);
    let bottom = dead_stack::capture(&mut image, &mut || top = make());
    let stack = &mut image.as_flattened_mut()[..top - bottom];
    stack.reverse();
    look(&stack[..stack.iter().rposition(|&byte| byte != PAINT).map_or(0, |last| last + 1)], []);
}

// SAFETY: no library has a symbol of this name. The call gives `start` the alignment of a function.
#[unsafe(no_mangle)]
#[unsafe(naked)]
extern "C" fn _start() -> ! {
    extern "C" fn start() {
        crate::record(false);
        system_call(EXIT, 0, &[]);
    }
    naked_asm!("call {}", sym start)
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        system_call(WRITE, 2, b"a driver panicked\n");
        system_call(EXIT, 1, &[]);
    }
}
