//! From C's pointers to slices, and from errors to C's codes.

use core::ffi::c_int;
use core::slice;

/// The codes in `quintet.h`.
pub enum Error {
    NullPointer = -1,
    BadLength = -2,
    Forged = -3,
}

/// Makes a call, and then clears the stack that it used. The crates clear their own frames, but
/// making a cipher and moving it leave copies of its key in ours.
pub fn status(call: impl FnOnce() -> Result<(), Error>) -> c_int {
    #[inline(never)]
    fn below(call: impl FnOnce() -> Result<(), Error>) -> c_int {
        call().map_or_else(|error| error as c_int, |()| 0)
    }
    let code = below(call);
    // `residue.c` fails if this is too little.
    zeroize::zeroize_stack::<1024>();
    code
}

/// A key, nonce or tag.
pub fn sized<'a, T: TryFrom<&'a [u8]>>(bytes: &'a [u8]) -> Result<T, Error> {
    bytes.try_into().map_err(|_| Error::BadLength)
}

/// A slice is never null, even if it is empty. A length above `isize::MAX` is usually a negative
/// number in C.
fn check(start: *const u8, length: usize) -> Result<*const u8, Error> {
    match length {
        0 => Ok(core::ptr::dangling()),
        _ if start.is_null() => Err(Error::NullPointer),
        _ if length > isize::MAX as usize => Err(Error::BadLength),
        _ => Ok(start),
    }
}

/// # Safety
/// Unless it is null, `start` must be valid for reading `length` bytes, which nothing writes for `'a`.
pub unsafe fn input<'a>(start: *const u8, length: usize) -> Result<&'a [u8], Error> {
    // SAFETY: `check` and the caller cover a slice's conditions between them.
    Ok(unsafe { slice::from_raw_parts(check(start, length)?, length) })
}

/// # Safety
/// Unless it is null, `start` must be valid for reading and writing `length` bytes, which nothing
/// else uses for `'a`.
pub unsafe fn in_place<'a>(start: *mut u8, length: usize) -> Result<&'a mut [u8], Error> {
    // SAFETY: `check` and the caller cover a slice's conditions between them.
    Ok(unsafe { slice::from_raw_parts_mut(check(start, length)?.cast_mut(), length) })
}

/// Makes no slice of the output, which C need not have initialised.
///
/// # Safety
/// Unless it is null, `start` must be valid for writing `length` bytes, which nothing borrows.
pub unsafe fn write(value: &[u8], start: *mut u8, length: usize) -> Result<(), Error> {
    let start = check(start, length)?.cast_mut();
    if length != value.len() {
        return Err(Error::BadLength);
    }
    // SAFETY: the lengths are equal, and `value` is borrowed, so it is not the output.
    unsafe { start.copy_from_nonoverlapping(value.as_ptr(), length) };
    Ok(())
}
