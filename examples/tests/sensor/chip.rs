//! NOR flash whose power can fail: erasing sets bits, writing clears them, and either can stop midway.

use embedded_storage::nor_flash::{
    ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash, check_erase, check_read, check_write,
};
use std::ops::Range;

pub const PAGE: usize = 128;
const WORD: usize = 8;
/// Those of one reservation: for each page, an erasure and twelve words.
pub const STEPS: usize = 2 * (1 + 12);

/// What becomes of the step in which the power fails.
#[derive(Clone, Copy, Debug)]
pub enum Tear {
    NotBegun,
    OneBit,
    SomeBits,
    AllButOneBit,
    Finished,
    /// Error correction refuses the page until it is erased.
    Unreadable,
    /// One bit reads differently from time to time, until it is erased.
    Marginal,
}

#[derive(Clone)]
pub struct Chip {
    pub cells: [u8; 2 * PAGE],
    pub unreadable: [bool; 2],
    /// Such a page ignores erasures and writes, and reports success.
    pub worn: [bool; 2],
    /// The power fails after this many steps.
    cut: Option<(usize, Tear)>,
    powered: bool,
    marginal_bits: Vec<usize>,
    rng: fastrand::Rng,
}

impl Chip {
    pub fn blank() -> Self {
        Self {
            cells: [0xff; 2 * PAGE],
            unreadable: [false; 2],
            worn: [false; 2],
            cut: None,
            powered: true,
            marginal_bits: Vec::new(),
            rng: fastrand::Rng::with_seed(1),
        }
    }

    pub fn power_on(&mut self, cut: Option<(usize, Tear)>) -> &mut Self {
        (self.powered, self.cut) = (true, cut);
        self
    }

    pub fn flip(&mut self, bit: usize) {
        self.cells[bit / 8] ^= 1 << (bit % 8);
    }

    /// Brings the bytes at `place` to the values that `goal` gives, if the power lasts.
    fn step(&mut self, place: Range<usize>, goal: impl Fn(usize, u8) -> u8) -> Result<(), Fault> {
        let page = place.start / PAGE;
        if !self.powered || self.worn[page] {
            return self.status();
        }
        let changes = |&bit: &usize| {
            let old = self.cells[bit / 8];
            (old ^ goal(bit / 8, old)) >> (bit % 8) & 1 == 1
        };
        let mut bits = Vec::from_iter((8 * place.start..8 * place.end).filter(changes));
        match &mut self.cut {
            None => {}
            Some((0, tear)) => {
                self.powered = false;
                self.rng.shuffle(&mut bits);
                match tear {
                    Tear::NotBegun => bits.clear(),
                    Tear::OneBit => bits.truncate(1),
                    Tear::SomeBits => bits.truncate(self.rng.usize(..=bits.len())),
                    Tear::AllButOneBit => drop(bits.pop()),
                    Tear::Finished => {}
                    Tear::Unreadable => self.unreadable[page] = true,
                    Tear::Marginal => self.marginal_bits.extend(bits.pop()),
                }
            }
            Some((steps, _)) => *steps -= 1,
        }
        bits.into_iter().for_each(|bit| self.flip(bit));
        self.status()
    }

    fn status(&self) -> Result<(), Fault> {
        if self.powered { Ok(()) } else { Err(Fault::Other) }
    }
}

type Fault = NorFlashErrorKind;

impl ErrorType for Chip {
    type Error = Fault;
}

impl ReadNorFlash for Chip {
    const READ_SIZE: usize = 4;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Fault> {
        check_read(self, offset, bytes.len()).unwrap();
        for bit in self.marginal_bits.clone() {
            if self.rng.bool() {
                self.flip(bit);
            }
        }
        bytes.copy_from_slice(&self.cells[offset as usize..][..bytes.len()]);
        if self.unreadable[offset as usize / PAGE] { Err(Fault::Other) } else { self.status() }
    }

    fn capacity(&self) -> usize {
        2 * PAGE
    }
}

impl NorFlash for Chip {
    const WRITE_SIZE: usize = WORD;
    const ERASE_SIZE: usize = PAGE;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Fault> {
        check_erase(self, from, to).unwrap();
        for start in (from as usize..to as usize).step_by(PAGE) {
            self.step(start..start + PAGE, |_, _| 0xff)?;
            self.unreadable[start / PAGE] = false;
            self.marginal_bits.retain(|bit| bit / 8 / PAGE != start / PAGE);
        }
        Ok(())
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Fault> {
        check_write(self, offset, bytes.len()).unwrap();
        let offset = offset as usize;
        (offset..offset + bytes.len()).step_by(WORD).try_for_each(|start| {
            self.step(start..start + WORD, |index, old| old & bytes[index - offset])
        })
    }
}
