//! Sends three readings, with no operating system and no allocator. Provision the device first.

#![no_std]
#![no_main]

use sensor::store::Error;
use sensor::{board, frame, sender::Sender};

fn run() -> Result<(), Error> {
    let mut sender = Sender::new(board::store());
    let mut buffer = [0; 50 + frame::OVERHEAD];
    for reading in [b"21.5 C, 48% humidity", b"21.6 C, 48% humidity", b"21.8 C, 47% humidity"] {
        board::transmit(sender.seal(reading, &mut buffer)?);
    }
    Ok(())
}

#[cortex_m_rt::entry]
fn main() -> ! {
    board::halt(run().map_err(Error::message))
}
