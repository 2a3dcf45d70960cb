//! The template on an emulated Cortex-M0, with the `collector` example at the other end.

use super::{CORTEX_M0, image, manual_block};
use crate::recipe::{Desk, follow};
use crate::tools::scratch;
use anyhow::{Context, Result, ensure};
use quintet_vectors::reference::gimli;
use xshell::{Shell, cmd};

const READINGS: [&str; 3] =
    ["21.5 C, 48% humidity", "21.6 C, 48% humidity", "21.8 C, 47% humidity"];
const DEVICE: u32 = 7;
const BLOCK: u32 = 1 << 16;
const FLASH: &str = "flash.bin";
const PAGE: usize = 1024;

/// `desk` has a new copy of the template.
pub fn run(desk: &Desk) -> Result<()> {
    let (outside, sh) = (&desk.shell("")?, &desk.shell("sensor")?);
    refuses(sh, "cargo run", "erased or unreadable")?;
    let guide = manual_block("sh", "collector init")?;
    let output = follow(outside, &guide)?;
    ensure!(output == readings(0), "the guide's commands printed: {output}");
    ensure!(!sh.path_exists("identity.bin"), "the identity could start a second counter");

    let collector = guide.lines().next().context("a line that defines `collector`")?;
    let host = |commands: &str| follow(outside, &format!("{collector}\n{commands}"));
    let key = sh.read_binary_file(FLASH)?[4..36].to_vec();
    // The second and third restarts each find a different copy of the record erased.
    for block in 1..=3 {
        let mut flash = sh.read_binary_file(FLASH)?;
        ensure!(flash == pages(&key, block * BLOCK), "the flash is wrong before restart {block}");
        if let Some(page) = (block as usize).checked_sub(2) {
            flash[page * PAGE..][..PAGE].fill(0xff);
            sh.write_file(FLASH, flash)?;
        }
        let output = host("(cd sensor && cargo run) | tee radio | collector collect fleet")?;
        ensure!(output == readings(block * BLOCK), "restart {block} gave: {output}");
        ensure!(outside.read_file("radio")? == frames(&key, block * BLOCK), "wrong frames");
        ensure!(host("collector collect fleet < radio")?.is_empty(), "a replay was accepted");
    }

    let flash = sh.read_binary_file(FLASH)?;
    host("collector provision fleet 8 sensor/identity.bin")?;
    refuses(sh, "cargo run --example provision", "the storage is in use")?;
    ensure!(sh.read_binary_file(FLASH)? == flash, "provisioning again changed the flash");
    sh.write_file(FLASH, pages(&key, u32::MAX))?;
    refuses(sh, "cargo run", "used up")?;
    println!(
        "{CORTEX_M0}: the collector accepts the sensor's frames once, across restarts of both"
    );
    Ok(())
}

/// The template's frames must be right in whatever build `command` runs.
pub fn check_build(sh: &Shell, command: &str) -> Result<()> {
    sh.write_file(FLASH, pages(&[9; 32], BLOCK))?;
    let sent = follow(sh, command)?;
    ensure!(sent == frames(&[9; 32], BLOCK).trim_end(), "`{command}` sent: {sent}");
    Ok(())
}

/// What the collector prints for one run of the sensor.
fn readings(first: u32) -> String {
    let lines = (first..).zip(READINGS).map(|(counter, text)| format!("{DEVICE} {counter} {text}"));
    Vec::from_iter(lines).join("\n")
}

/// The format of a frame, spelt out with the reference cipher.
fn frames(key: &[u8], first: u32) -> String {
    let line = |(counter, text): (u32, &str)| {
        let header = [DEVICE.to_le_bytes(), counter.to_le_bytes()].concat();
        let sealed = gimli::cipher(key, &[&header[..], &[0; 8]].concat(), &header, text.as_bytes());
        let frame = header.iter().chain(&sealed[..text.len() + 8]);
        String::from_iter(frame.map(|byte| format!("{byte:02x}"))) + "\n"
    };
    (first..).zip(READINGS).map(line).collect()
}

/// The format of the flash, which a device keeps when its firmware is updated.
fn pages(key: &[u8], limit: u32) -> Vec<u8> {
    let record = [&DEVICE.to_le_bytes(), key, &limit.to_le_bytes(), &[0; 8]].concat();
    let mut page = Vec::from_iter(record.iter().copied().chain(record.iter().map(|byte| !byte)));
    page.resize(PAGE, 0xff);
    page.repeat(2)
}

fn refuses(sh: &Shell, command: &str, words: &str) -> Result<()> {
    let output = cmd!(sh, "sh -c {command}").ignore_status().output()?;
    let message = String::from_utf8_lossy(&output.stderr);
    let refused = !output.status.success() && output.stdout.is_empty() && message.contains(words);
    ensure!(refused, "`{command}` should have said `{words}`: {message}");
    Ok(())
}

/// The program's flash, and the instructions of a frame that needs no reservation, in a build that
/// has just been made with `profile`.
pub fn cost(sh: &Shell, profile: &str) -> Result<[u64; 2]> {
    let image = image::read(scratch("template").join(CORTEX_M0).join(profile).join("sensor"))?;
    image.check_no_panic()?;
    let program = &image.path;
    let tracing = ["-singlestep", "-d", "exec,nochain", "-D", "trace"];
    cmd!(
        sh,
        "qemu-system-arm -M microbit -display none -semihosting {tracing...} -kernel {program}"
    )
    .quiet()
    .run()?;

    // There is a line for each instruction, which ends in the name of its function.
    let trace = sh.read_file("trace")?;
    let functions = Vec::from_iter(trace.lines().filter_map(|line| line.rsplit(' ').next()));
    let seals = |function: &&str| function.contains("Sender") && function.contains("4seal");
    let last = functions.iter().rposition(seals).context("no call of `Sender::seal`")?;
    let caller = functions.get(last + 1).context("`Sender::seal` did not return")?;
    let call = functions[..=last].iter().rev().take_while(|function| *function != caller);
    Ok([image.flash, call.count() as u64])
}
