//! The device's id, key and counter, in two pages of NOR flash.
//!
//! Each page holds a copy of one record, whose `limit` is the first counter not yet reserved. Three
//! rules keep a counter from being used twice:
//!
//! - A counter is used only when *both* copies are past it. So whichever copy survives a power cut
//!   or damage, it is never one from before that use.
//! - The worse copy is replaced first. So one always survives, however often the power fails.
//! - A record is followed by its complement. An unfinished write or erasure leaves ones where zeros
//!   belong, which cannot pass for another record, and neither can an erased page.

use core::ops::Range;
use embedded_storage::nor_flash::NorFlash;

/// The id and the key, as the collector issues them.
pub type Identity = ([u8; 4], [u8; 32]);

/// The id, the key, the limit and eight zeros, which suit any flash word of up to 32 bytes.
const RECORD: usize = 48;
type Page = [[u8; RECORD]; 2];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Error {
    /// The device was never provisioned, or both copies are lost. It needs a new key.
    NoRecord,
    /// The device needs a new key.
    UsedUp,
    /// The flash refused a record, or did not keep it. A later attempt may succeed.
    NotStored,
    /// Provisioning would restart a counter.
    NotBlank,
    /// The frame does not fit in its buffer.
    TooLong,
}

impl Error {
    pub fn message(self) -> &'static str {
        match self {
            Self::NoRecord => "the storage is erased or unreadable; provision a new key",
            Self::UsedUp => "the counter is used up; provision a new key",
            Self::NotStored => "the flash cannot be written",
            Self::NotBlank => "the storage is in use; erase it only to provision a new key",
            Self::TooLong => "the reading is too long",
        }
    }
}

pub struct Store<F> {
    flash: F,
    pages: [u32; 2],
}

impl<F: NorFlash> Store<F> {
    /// Takes the two pages from the offset `start`. Nothing else may write them, and above all
    /// nothing may put back what they held earlier.
    pub fn new(flash: F, start: u32) -> Self {
        const {
            assert!(size_of::<Page>().is_multiple_of(F::READ_SIZE));
            assert!(size_of::<Page>().is_multiple_of(F::WRITE_SIZE));
            assert!(size_of::<Page>() <= F::ERASE_SIZE);
        }
        Self { flash, pages: [start, start + F::ERASE_SIZE as u32] }
    }

    /// Fails unless both pages can be read, and hold no trace of a record.
    pub fn check_blank(&mut self) -> Result<(), Error> {
        let ones = |bytes: Page| bytes.as_flattened().iter().fold(0xff, |all, byte| all & byte);
        let blank = self.pages.into_iter().all(|page| self.read(page).map(ones) == Some(0xff));
        if blank { Ok(()) } else { Err(Error::NotBlank) }
    }

    /// Starts the counter at zero, so the key must never have been in any device.
    pub fn provision(&mut self, identity: &Identity) -> Result<(), Error> {
        self.check_blank()?;
        self.pages.into_iter().try_for_each(|page| self.save(page, identity, 0))
    }

    /// Returns up to `count` counters that it has never returned, and never will again.
    pub fn reserve(&mut self, count: u32) -> Result<(Identity, Range<u32>), Error> {
        let [first, second] = self.pages;
        let (one, other) = (self.load(first), self.load(second));
        let (best, order) = if one.map(|(_, limit)| limit) > other.map(|(_, limit)| limit) {
            (one, [second, first])
        } else {
            (other, [first, second])
        };
        let (identity, start) = best.ok_or(Error::NoRecord)?;
        let counters = start..start.saturating_add(count);
        if counters.is_empty() {
            return Err(Error::UsedUp);
        }
        for page in order {
            self.save(page, &identity, counters.end)?;
        }
        Ok((identity, counters))
    }

    /// Flash with error correction can refuse to read a word whose write was cut off.
    fn read(&mut self, page: u32) -> Option<Page> {
        let mut bytes = [[0; RECORD]; 2];
        self.flash.read(page, bytes.as_flattened_mut()).ok().map(|()| bytes)
    }

    fn load(&mut self, page: u32) -> Option<(Identity, u32)> {
        let [record, complement] = self.read(page)?;
        let differing = record.iter().zip(&complement).fold(0xff, |all, (a, b)| all & (a ^ b));
        let (device, rest) = record.split_first_chunk()?;
        let (key, rest) = rest.split_first_chunk()?;
        (differing == 0xff).then_some(((*device, *key), u32::from_le_bytes(*rest.first_chunk()?)))
    }

    fn save(&mut self, page: u32, (device, key): &Identity, limit: u32) -> Result<(), Error> {
        let mut record = [0; RECORD];
        record[..4].copy_from_slice(device);
        record[4..36].copy_from_slice(key);
        record[36..40].copy_from_slice(&limit.to_le_bytes());
        let bytes: Page = [record, record.map(|byte| !byte)];

        let stored = self.flash.erase(page, page + F::ERASE_SIZE as u32).is_ok()
            && self.flash.write(page, bytes.as_flattened()).is_ok()
            // Worn or protected flash can fail without saying so.
            && self.load(page).is_some_and(|(_, found)| found == limit);
        if stored { Ok(()) } else { Err(Error::NotStored) }
    }
}
