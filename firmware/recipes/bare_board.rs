//! Replaces the template's `board.rs`, so that its cost and its search for panic code leave out
//! the file and console calls of semihosting.

use crate::store::Store;
use core::hint::black_box;
use embedded_storage::nor_flash::{ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};

const PAGE: usize = 96;

/// Each page holds a record of zeros, and its complement.
pub fn store() -> Store<impl NorFlash> {
    Store::new(Ram(black_box([[[0; PAGE / 2], [0xff; PAGE / 2]]; 2])), 0)
}

pub fn transmit(frame: &[u8]) {
    black_box(frame);
}

pub fn halt(outcome: Result<(), &str>) -> ! {
    semihosting::process::exit(outcome.is_err().into())
}

struct Ram([[[u8; PAGE / 2]; 2]; 2]);

impl Ram {
    fn bytes(&mut self, offset: u32) -> impl Iterator<Item = &mut u8> {
        let all = self.0.as_flattened_mut().as_flattened_mut();
        all.get_mut(offset as usize..).unwrap_or_default().iter_mut()
    }
}

impl ErrorType for Ram {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for Ram {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        self.bytes(offset).zip(bytes).for_each(|(cell, byte)| *byte = *cell);
        black_box(Ok(()))
    }

    fn capacity(&self) -> usize {
        2 * PAGE
    }
}

impl NorFlash for Ram {
    const WRITE_SIZE: usize = 1;
    const ERASE_SIZE: usize = PAGE;

    fn erase(&mut self, _: u32, _: u32) -> Result<(), Self::Error> {
        black_box(Ok(()))
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        self.bytes(offset).zip(bytes).for_each(|(cell, byte)| *cell = *byte);
        black_box(Ok(()))
    }
}
