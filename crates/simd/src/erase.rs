//! Writes that the compiler must not remove.

use crate::{MICROCONTROLLER, SMALL};
use core::hint::black_box;
use core::mem::MaybeUninit;
use core::ops::{Deref, DerefMut};
use core::ptr;

/// Sets a temporary to zero.
#[inline(always)]
pub fn wipe<T: Copy + Default>(values: &mut [T]) {
    if SMALL {
        // SAFETY: a reference is valid for a write. Being volatile, these do not link `memset`.
        values.iter_mut().for_each(|value| unsafe { ptr::write_volatile(value, T::default()) });
    } else {
        values.fill(T::default());
        black_box(values);
    }
}

/// Overwrites the vector registers, and `BYTES` of the stack below the caller's frame.
#[cfg(not(all(target_os = "none", any(target_arch = "arm", target_arch = "riscv32"))))]
#[inline(never)]
pub fn clear_stack<const BYTES: usize>() {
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

/// The same with no call. These processors move secrets in registers that a call would save.
#[cfg(all(target_os = "none", any(target_arch = "arm", target_arch = "riscv32")))]
#[inline(always)]
pub fn clear_stack<const BYTES: usize>() {
    if BYTES == 0 {
        return;
    }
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

/// A value whose whole storage is set to zero when it is dropped. That includes the padding between
/// its fields, where wide copies can leave bytes of a secret.
pub struct ErasedOnDrop<T: Copy>(MaybeUninit<T>, [Unit; 0]);

/// What one store erases. The storage is a whole number of these.
#[cfg(not(target_pointer_width = "16"))]
type Unit = u32;
#[cfg(target_pointer_width = "16")]
type Unit = u8;

impl<T: Copy> ErasedOnDrop<T> {
    /// Takes the value.
    #[inline(always)]
    pub const fn new(value: T) -> Self {
        Self(MaybeUninit::new(value), [])
    }
}

/// One copy, where a derived `clone` would go field by field.
impl<T: Copy> Clone for ErasedOnDrop<T> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self::new(**self)
    }
}

impl<T: Copy> Deref for ErasedOnDrop<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: `new` initialised it, and only `drop` changes that.
        unsafe { self.0.assume_init_ref() }
    }
}

impl<T: Copy> DerefMut for ErasedOnDrop<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: `new` initialised it, and only `drop` changes that.
        unsafe { self.0.assume_init_mut() }
    }
}

impl<T: Copy> Drop for ErasedOnDrop<T> {
    #[inline]
    fn drop(&mut self) {
        let (units, count) =
            (ptr::from_mut(self).cast::<Unit>(), size_of::<Self>() / size_of::<Unit>());
        if MICROCONTROLLER || SMALL {
            let mut left = count;
            while left != 0 {
                left -= 1;
                // SAFETY: the unit is aligned and within the storage, which may hold anything.
                unsafe { units.add(left).write_volatile(0) };
            }
        } else {
            // SAFETY: these units are the storage, which may hold anything. This form takes the
            // widest stores that the target has.
            unsafe { units.write_bytes(0, count) };
            black_box(units);
        }
    }
}
