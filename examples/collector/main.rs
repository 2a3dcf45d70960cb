//! Receives the frames of a fleet of the sensors in `examples/firmware`, and issues their keys.
//!
//! `cargo run --release --example collector -- init FLEET`, then `provision FLEET ID IDENTITY` for
//! each device, and `collect FLEET`

mod batch;
#[path = "../exit.rs"]
mod exit;
mod fleet;
#[path = "../firmware/src/frame.rs"]
mod frame;
#[path = "../seal_file/key_file.rs"]
mod key_file;
#[path = "../seal_file/output.rs"]
mod output;
#[path = "../gateway/replay.rs"]
mod replay;

use anyhow::{Context, Result, bail};
use batch::Counts;
use fleet::Fleet;
use frame::Header;
use output::NewFile;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::{env, process::ExitCode};

const USAGE: &str = "\
usage: collector init FLEET | provision FLEET ID IDENTITY | retire FLEET ID | collect FLEET
The directory FLEET and the file IDENTITY must not exist when they are made.
collect reads a frame in hexadecimal from each line, and prints its id, counter and reading.";

/// A longer line is cut off, and so fails its tag.
const LONGEST_LINE: u64 = 4096;

fn provision(directory: &Path, id: u32, path: &Path) -> Result<()> {
    let cannot_create = || format!("cannot create {}", path.display());
    let mut identity = NewFile::create(path).with_context(cannot_create)?;
    let mut fleet = Fleet::open(directory)?;
    let key = fleet.add(id)?;
    identity.file.write_all(&[&id.to_le_bytes()[..], &key].concat()).with_context(cannot_create)?;
    // In this order, no device can have a key that the collector does not know.
    fleet.save()?;
    identity.finish().with_context(cannot_create)
}

fn retire(directory: &Path, id: u32) -> Result<()> {
    let mut fleet = Fleet::open(directory)?;
    fleet.devices.remove(&id).with_context(|| format!("there is no device {id}"))?;
    fleet.save()
}

/// Waits for one frame, and takes those that are behind it. Only the end of the input gives none.
fn receive(input: &mut BufReader<impl Read>) -> io::Result<Vec<Vec<u8>>> {
    let mut frames = Vec::new();
    while frames.is_empty() || input.buffer().contains(&b'\n') {
        let mut line = Vec::new();
        if input.take(LONGEST_LINE).read_until(b'\n', &mut line)? == 0 {
            break;
        }
        if line.len() as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
        let digits = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
        if !digits.is_empty() {
            // Noise is dropped like any other frame that is too short.
            frames.push(hex::decode(digits).unwrap_or_default());
        }
    }
    Ok(frames)
}

fn collect(directory: &Path) -> Result<()> {
    let mut input = BufReader::with_capacity(1 << 16, io::stdin());
    let mut counts = Counts::default();
    // A fault should show now, and not when the first frame comes.
    Fleet::open(directory)?;
    loop {
        let mut frames = receive(&mut input).context("cannot read the frames")?;
        if frames.is_empty() {
            break;
        }
        // Opening it for each batch lets devices come and go while this runs.
        let readings = batch::open(Fleet::open(directory)?, &mut frames, &mut counts)?;
        for (Header { device, counter }, reading) in readings {
            writeln!(io::stdout(), "{device} {counter} {}", reading.escape_ascii())
                .context("cannot print a reading")?;
        }
    }
    let Counts { accepted, unknown, rejected, replayed } = counts;
    exit::note(format_args!(
        "{accepted} accepted; dropped: {rejected} rejected, {replayed} replayed, {unknown} unknown"
    ));
    Ok(())
}

fn run(arguments: &[PathBuf]) -> Result<()> {
    let [command, fleet, rest @ ..] = arguments else { bail!(USAGE) };
    let number = |id: &Path| {
        id.to_str().and_then(|id| id.parse().ok()).context("an id is a number from 0 to 4294967295")
    };
    match (command.to_str(), rest) {
        (Some("init"), []) => {
            Fleet::create(fleet).with_context(|| format!("cannot create {}", fleet.display()))
        }
        (Some("provision"), [id, identity]) => provision(fleet, number(id)?, identity),
        (Some("retire"), [id]) => retire(fleet, number(id)?),
        (Some("collect"), []) => collect(fleet),
        _ => bail!(USAGE),
    }
}

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args_os().skip(1).map(PathBuf::from).collect();
    // As text, a closed pipe is a failure like any other: readings were lost.
    exit::with("collector", run(&arguments).map_err(|error| format!("{error:#}").into()))
}
