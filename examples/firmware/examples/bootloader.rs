//! Installs an encrypted image that is far larger than RAM, and writes only what it has just verified.
//!
//! Files on the host stand for external flash. `update.bin` holds an 11-byte nonce prefix, and then
//! pages of 1 KiB, each with its own tag. The last page is shorter, perhaps empty. They are STREAM
//! over `GimliCipher`, with `HEADER` as associated data, as the `seal_image` example makes them.
//! The plaintext goes to `slot.bin`, and `slot.state` says whether that may be started.
//!
//! `cargo run --release --example bootloader`

#![no_std]
#![no_main]

use aead_stream::DecryptorBE32;
use gimli_lwc::GimliCipher;
use gimli_lwc::aead::{self, arrayvec::ArrayVec};
use semihosting::fs::{self, File};
use semihosting::io::{self, Read, Seek, SeekFrom, Write};
use semihosting::{println, process};

/// As in `example.key`. A real bootloader has a random key, in flash that cannot be read out.
const KEY: [u8; 32] = *b"do not use this key in a product";
/// Naming the product and the version keeps out genuine images that are old or for another device.
const HEADER: &[u8] = b"sensor, version 2";
const PREFIX: usize = 11;
const SEALED_PAGE: usize = 1024 + 16;

enum Failure {
    Storage(io::Error),
    Forged,
    ChangedMeanwhile,
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Storage(error)
    }
}

impl From<aead::Error> for Failure {
    fn from(_: aead::Error) -> Self {
        Self::Forged
    }
}

/// The prefix is read only once, so that no page of another image can pass, however genuine.
struct Update {
    storage: File,
    prefix: [u8; PREFIX],
    /// Of the pages, with their tags.
    length: usize,
}

impl Update {
    fn open() -> Result<Self, Failure> {
        let mut storage = File::open(c"update.bin")?;
        let length = usize::try_from(storage.metadata()?.len()).ok();
        let length = length.and_then(|all| all.checked_sub(PREFIX)).ok_or(Failure::Forged)?;
        let mut prefix = [0; PREFIX];
        storage.read_exact(&mut prefix)?;
        Ok(Self { storage, prefix, length })
    }

    /// Copies each page to RAM, and verifies and decrypts it there before `visit` sees it.
    fn for_each_page(
        &mut self,
        mut visit: impl FnMut(&[u8]) -> io::Result<()>,
    ) -> Result<(), Failure> {
        self.storage.seek(SeekFrom::Start(PREFIX as u64))?;
        // A page's nonce holds its number, and whether it is the last.
        let mut stream = DecryptorBE32::<GimliCipher>::new(&KEY.into(), &self.prefix.into());
        let mut page = ArrayVec::new();
        for _ in 0..self.length / SEALED_PAGE {
            self.read(&mut page, SEALED_PAGE)?;
            stream.decrypt_next_in_place(HEADER, &mut page)?;
            visit(&page)?;
        }
        self.read(&mut page, self.length % SEALED_PAGE)?;
        stream.decrypt_last_in_place(HEADER, &mut page)?;
        Ok(visit(&page)?)
    }

    fn read(&mut self, page: &mut ArrayVec<u8, SEALED_PAGE>, length: usize) -> io::Result<()> {
        *page = [0; SEALED_PAGE].into();
        page.truncate(length);
        self.storage.read_exact(page)
    }
}

fn install() -> Result<usize, Failure> {
    // The first pass only reads, so that a bad image leaves the old firmware in place.
    let mut update = Update::open()?;
    update.for_each_page(|_| Ok(()))?;

    // The second stops early if the storage has changed or the power fails, and a part of the
    // firmware must not be started.
    fs::write(c"slot.state", "incomplete")?;
    let (mut slot, mut length) = (File::create(c"slot.bin")?, 0);
    let copied = update.for_each_page(|page| {
        length += page.len();
        slot.write_all(page)
    });
    if let Err(Failure::Forged) = copied {
        return Err(Failure::ChangedMeanwhile);
    }
    copied?;
    fs::write(c"slot.state", "ready")?;
    Ok(length)
}

#[cortex_m_rt::entry]
fn main() -> ! {
    let outcome = install();
    match &outcome {
        Ok(length) => println!("installed {length} bytes"),
        Err(Failure::Forged) => println!("refused: update.bin is not genuine; nothing was written"),
        Err(Failure::ChangedMeanwhile) => println!("update.bin changed; the slot is incomplete"),
        Err(Failure::Storage(error)) => {
            println!("cannot read update.bin or write the slot: {error}")
        }
    }
    process::exit(outcome.is_err().into())
}
