//! Gives a blank device the id and key in `identity.bin`, which `collector provision` makes, and
//! starts its counter. It runs once, under QEMU or a debug probe, and is no part of the firmware.
//!
//! `cargo run --example provision`

#![no_std]
#![no_main]

use semihosting::fs::{self, File};
use semihosting::io::{self, Read};
use sensor::board;
use sensor::store::{Error, Identity};

fn read() -> io::Result<Identity> {
    let (mut file, mut device, mut key) = (File::open(c"identity.bin")?, [0; 4], [0; 32]);
    file.read_exact(&mut device)?;
    file.read_exact(&mut key)?;
    if file.read(&mut [0])? != 0 {
        return Err(io::ErrorKind::InvalidData.into());
    }
    Ok((device, key))
}

fn provision() -> Result<(), &'static str> {
    let identity = read().map_err(|_| "identity.bin is missing, or does not have 36 bytes")?;
    let mut store = board::store();
    store.check_blank().map_err(Error::message)?;
    // The file goes before the counter starts, so that it can never start a second one.
    fs::remove_file(c"identity.bin").map_err(|_| "cannot delete identity.bin")?;
    store.provision(&identity).map_err(Error::message)
}

#[cortex_m_rt::entry]
fn main() -> ! {
    board::halt(provision())
}
