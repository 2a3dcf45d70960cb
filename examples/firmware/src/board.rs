//! The board under QEMU, where the file `flash.bin` is the flash and standard output is the radio.
//! Replace this with your chip's drivers. Most HALs have a type that implements `NorFlash`.

use crate::store::Store;
use embedded_storage::nor_flash::{ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};
use semihosting::fs::File;
use semihosting::io::{self, Read, Seek, SeekFrom, Write};
use semihosting::process;

const PAGE: usize = 1024;

/// On a chip, keep the two pages out of `FLASH` in `memory.x`, and protect them from being read out.
pub fn store() -> Store<impl NorFlash> {
    Store::new(FileFlash, 0)
}

/// Prints a frame as a line of hexadecimal digits. Like a radio, it may lose it.
pub fn transmit(frame: &[u8]) {
    let Ok(mut radio) = io::stdout() else { return };
    for byte in frame {
        let _ = radio.write(&[byte >> 4, byte & 15].map(|n| b"0123456789abcdef"[usize::from(n)]));
    }
    let _ = radio.write(b"\n");
}

/// Ends the program, and reports why if it failed.
pub fn halt(outcome: Result<(), &str>) -> ! {
    if let (Err(message), Ok(mut log)) = (outcome, io::stderr()) {
        let _ = log.write(message.as_bytes()).and_then(|_| log.write(b"\n"));
    }
    process::exit(outcome.is_err().into())
}

struct FileFlash;

/// Moves `length` bytes at `offset`. A missing file is a new chip.
fn access(
    offset: u32,
    length: usize,
    transfer: impl FnOnce(&mut File) -> io::Result<usize>,
) -> Result<(), NorFlashErrorKind> {
    let attempt = || {
        if File::open(c"flash.bin").is_err_and(|error| error.kind() == io::ErrorKind::NotFound) {
            File::create(c"flash.bin")?.write(&[0xff; 2 * PAGE])?;
        }
        let mut file = File::options().read(true).write(true).open(c"flash.bin")?;
        file.seek(SeekFrom::Start(offset.into()))?;
        transfer(&mut file)
    };
    if attempt().is_ok_and(|moved| moved == length) {
        Ok(())
    } else {
        Err(NorFlashErrorKind::Other)
    }
}

impl ErrorType for FileFlash {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for FileFlash {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        access(offset, bytes.len(), |file| file.read(bytes))
    }

    fn capacity(&self) -> usize {
        2 * PAGE
    }
}

impl NorFlash for FileFlash {
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = PAGE;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        (from..to).step_by(64).try_for_each(|offset| self.write(offset, &[0xff; 64]))
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        access(offset, bytes.len(), |file| file.write(bytes))
    }
}
