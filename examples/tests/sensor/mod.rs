//! The firmware template's own code on a model of its flash, and the `collector` example.
//! `cargo xtask recipes` runs the two together, with the firmware on an emulated Cortex-M0.

mod chip;
mod collector;
#[path = "../../firmware/src/frame.rs"]
mod frame;
mod power;
#[path = "../../firmware/src/sender.rs"]
mod sender;
#[path = "../../firmware/src/store.rs"]
mod store;

use crate::folder::{Folder, outcome};
use chip::{Chip, Tear};
use sender::Sender;
use std::fs::{self, File};
use store::{Error, Identity, Store};

const READING: &[u8] = b"21.5 C";

/// With the collector's directory, `fleet`.
fn new_fleet() -> Folder {
    let folder = Folder::new(0);
    folder.run("collector init fleet").unwrap();
    folder
}

fn issue(folder: &Folder, id: u32) -> Identity {
    folder.run(&format!("collector provision fleet {id} identity")).unwrap();
    let bytes = folder.read("identity");
    fs::remove_file(folder.path("identity")).unwrap();
    (bytes[..4].try_into().unwrap(), bytes[4..].try_into().unwrap())
}

fn provisioned(identity: &Identity) -> Chip {
    let mut chip = Chip::blank();
    Store::new(&mut chip, 0).provision(identity).unwrap();
    chip
}

/// Starts the device, and sends up to `count` frames. Returns them, and the error that stopped it.
fn boot(chip: &mut Chip, cut: Option<(usize, Tear)>, count: u32) -> (Vec<Vec<u8>>, Option<Error>) {
    let (mut sender, mut frames) = (Sender::new(Store::new(chip.power_on(cut), 0)), Vec::new());
    let outcome = (0..count).try_for_each(|_| {
        sender.seal(READING, &mut [0; 64]).map(|frame| frames.push(frame.into()))
    });
    (frames, outcome.err())
}

/// The same, where nothing may go wrong.
fn send(chip: &mut Chip, count: u32) -> Vec<Vec<u8>> {
    let (frames, error) = boot(chip, None, count);
    assert_eq!(error, None);
    frames
}

fn header(frame: &[u8]) -> frame::Header {
    (*frame.first_chunk().unwrap()).into()
}

fn lines(frames: &[Vec<u8>]) -> String {
    frames.iter().map(|frame| hex::encode(frame) + "\n").collect()
}

/// What the collector prints for these frames, if it accepts them all.
fn readings(frames: &[Vec<u8>]) -> String {
    let line = |frame::Header { device, counter }| format!("{device} {counter} 21.5 C\n");
    frames.iter().map(|frame| line(header(frame))).collect()
}

/// Runs a new collector on `text`.
fn collect(folder: &Folder, text: &str) -> Result<String, String> {
    folder.write("radio", text.as_bytes());
    let radio = File::open(folder.path("radio")).unwrap();
    outcome(folder.command("collector collect fleet").stdin(radio))
}
