//! Turning readings into frames.

use super::frame::{Cipher, HEADER, Header, OVERHEAD};
use super::store::{Error, Store};
use core::ops::Range;
use embedded_storage::nor_flash::NorFlash;
use gimli_lwc::aead::{AeadInOut, inout::InOutBuf};

/// How many counters are reserved at a time. Each reservation erases both pages once, and a restart
/// loses the rest of it, so keep the `Sender` in RAM while the device sleeps.
pub const BLOCK: u32 = 1 << 16;

pub struct Sender<F> {
    store: Store<F>,
    reserved: Option<Reserved>,
}

struct Reserved {
    device: u32,
    cipher: Cipher,
    counters: Range<u32>,
}

impl<F: NorFlash> Sender<F> {
    /// The flash is left alone until the first frame, so a loop of resets before that wears nothing.
    pub fn new(store: Store<F>) -> Self {
        Self { store, reserved: None }
    }

    /// Makes a frame at the start of `buffer`, which needs [`OVERHEAD`] bytes more than the reading.
    /// To send a frame again, send the same bytes: the collector accepts them once.
    #[inline(never)]
    pub fn seal<'b>(&mut self, reading: &[u8], buffer: &'b mut [u8]) -> Result<&'b [u8], Error> {
        let frame = buffer.get_mut(..reading.len() + OVERHEAD).ok_or(Error::TooLong)?;
        let (clear, rest) = frame.split_first_chunk_mut::<HEADER>().ok_or(Error::TooLong)?;
        let (text, tag) = rest.split_last_chunk_mut().ok_or(Error::TooLong)?;
        let text = InOutBuf::new(reading, text).map_err(|_| Error::TooLong)?;

        let (cipher, header) = self.next()?;
        *clear = header.to_bytes();
        let sealed = cipher.encrypt_inout_detached(&header.nonce(), clear, text);
        *tag = sealed.map_err(|_| Error::TooLong)?.0;
        Ok(frame)
    }

    fn next(&mut self) -> Result<(&Cipher, Header), Error> {
        if self.reserved.as_ref().is_none_or(|reserved| reserved.counters.is_empty()) {
            let ((device, key), counters) = self.store.reserve(BLOCK)?;
            let (device, cipher) = (u32::from_le_bytes(device), Cipher::new(&key.into()));
            self.reserved = Some(Reserved { device, cipher, counters });
        }
        let Reserved { device, cipher, counters } = self.reserved.as_mut().ok_or(Error::UsedUp)?;
        Ok((cipher, Header { device: *device, counter: counters.next().ok_or(Error::UsedUp)? }))
    }
}
