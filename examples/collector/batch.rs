//! Opening a batch of frames, and dropping those that are forged or replayed.

use crate::fleet::Fleet;
use crate::frame::{Cipher, HEADER, Header, OVERHEAD};
use anyhow::Result;
use gimli_lwc::{Datagram, open_all};

/// What has become of the frames.
#[derive(Default)]
pub struct Counts {
    pub accepted: u64,
    /// It names no device of the fleet, or is too short to be a frame.
    pub unknown: u64,
    /// It is forged or damaged.
    pub rejected: u64,
    /// It was accepted before, or has come too late to tell.
    pub replayed: u64,
}

/// Returns the new readings, but only when the disk says that they have been seen. A crash can then
/// lose a batch, and cannot let one in twice.
pub fn open<'b>(
    mut fleet: Fleet,
    frames: &'b mut [Vec<u8>],
    counts: &mut Counts,
) -> Result<Vec<(Header, &'b mut [u8])>> {
    let (mut ciphers, mut known) = (Vec::new(), Vec::new());
    for frame in frames {
        if frame.len() >= OVERHEAD
            && let Some(header) = frame.first_chunk().copied().map(Header::from)
            && let Some(device) = fleet.devices.get(&header.device)
        {
            ciphers.push(Cipher::new(&fleet.key(device).into()));
            known.push((header, frame));
        } else {
            counts.unknown += 1;
        }
    }
    let datagrams = known.into_iter().zip(&ciphers).map(|((header, frame), cipher)| {
        (header, Datagram::new(cipher, header.nonce(), frame, HEADER))
    });

    let mut readings = Vec::new();
    for result in open_all(datagrams) {
        let Ok((header, opened)) = result else {
            counts.rejected += 1;
            continue;
        };
        let device = fleet.devices.get_mut(&header.device);
        if device.is_some_and(|device| device.window.accept(header.counter.into())) {
            readings.push((header, opened.into_plaintext()));
        } else {
            counts.replayed += 1;
        }
    }
    if !readings.is_empty() {
        fleet.save()?;
    }
    counts.accepted += readings.len() as u64;
    Ok(readings)
}
