//! Clearing the vector registers, which a signal or a lazily bound call would copy to the stack.

/// Sets every vector register to zero, on x86-64 and aarch64. That includes the registers of other
/// backends, since the C library's `memcpy` uses the widest. On Windows, the caller's function
/// then restores the low halves of `xmm6` to `xmm15`, which it must preserve.
#[inline(always)]
pub fn clear_vector_registers() {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
    {
        cpufeatures::new!(has_avx, "avx");
        cpufeatures::new!(has_avx512, "avx512f", "avx512vl");
        // SAFETY: each instruction follows the detection of its feature, and changes only vector
        // registers, all of which the clobbers of either calling convention declare.
        unsafe {
            if has_avx512::get() {
                core::arch::asm!(
                    ".irp i, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31",
                    r"vpxord xmm\i, xmm\i, xmm\i",
                    ".endr",
                    clobber_abi("C"),
                    options(nomem, nostack, preserves_flags),
                );
            }
            if has_avx::get() {
                core::arch::asm!("vzeroall", clobber_abi("C"), options(nomem, nostack));
            } else {
                core::arch::asm!(
                    ".irp i, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15",
                    r"xorps xmm\i, xmm\i",
                    ".endr",
                    clobber_abi("C"),
                    options(nomem, nostack, preserves_flags),
                );
            }
        }
    }
    // SAFETY: it changes only vector registers, all of which that calling convention declares.
    #[cfg(all(target_arch = "aarch64", target_feature = "neon", not(miri)))]
    unsafe {
        core::arch::asm!(
            ".irp i, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31",
            r"movi v\i\().2d, #0",
            ".endr",
            clobber_abi("C"),
            options(nomem, nostack, preserves_flags),
        );
    }
}
