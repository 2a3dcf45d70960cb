//! The bytes that a call leaves on the stack.

use core::arch::asm;

pub use crate::PAINT;

/// The unit in which the stack is painted.
pub const PAGE: usize = 4096;

extern "sysv64" fn enter(call: &mut &mut dyn FnMut()) {
    call();
}

/// Paints the free stack, makes `call`, and copies the free stack to `image`, deepest byte first.
/// Returns the address of that byte. A panic in `call` ends the process.
///
/// The call begins with empty general registers, so that it saves none of its caller's data. The
/// vector registers that a function saves on Windows are empty too.
pub fn capture(image: &mut [[u8; PAGE]], mut call: &mut dyn FnMut()) -> usize {
    assert!(!image.is_empty());
    let bottom;
    // SAFETY: the block may use the stack below `rsp`, and touches its pages in order, so it cannot
    // step over a guard. Four pushes keep the call aligned. It restores `rbx` and `rbp`, declares
    // every other register that changes, and writes exactly the bytes of `image`.
    unsafe {
        asm!(
            "push rbx; push rbp; push rdi; push rcx",
            "mov rdi, rsp; mov r8, rcx",
            "2: sub rdi, {PAGE}; mov byte ptr [rdi], 0; sub r8, {PAGE}; ja 2b",
            "mov eax, {PAINT}; rep stosb",
            "mov rdi, rsi",
            ".irp register, rax, rbx, rbp, rsi, r8, r9, r10, r11, r12, r13, r14, r15",
            r"xor \register, \register",
            ".endr",
            ".irp i, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15",
            r"xorps xmm\i, xmm\i",
            ".endr",
            "call rdx",
            "mov rcx, [rsp]; mov rdi, [rsp + 8]",
            "mov rsi, rsp; sub rsi, rcx; mov rax, rsi; rep movsb",
            "add rsp, 16; pop rbp; pop rbx",
            PAGE = const PAGE,
            PAINT = const PAINT,
            in("rdi") image.as_mut_ptr(),
            in("rcx") size_of_val(image),
            in("rsi") &raw mut call,
            in("rdx") enter as extern "sysv64" fn(_),
            lateout("rax") bottom,
            out("r12") _,
            out("r13") _,
            out("r14") _,
            out("r15") _,
            clobber_abi("sysv64"),
        );
    }
    bottom
}
