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
