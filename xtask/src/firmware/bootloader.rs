//! The template's `bootloader` example, on images from the `seal_image` example.

use super::{CORTEX_M0, manual_block};
use crate::recipe::follow;
use crate::tools::{root, shell};
use anyhow::{Result, ensure};
use quintet_vectors::reference::gimli;
use std::{fs, io, thread};
use xshell::{Shell, cmd};

const KEY: &[u8] = b"do not use this key in a product";
const HEADER: &str = "sensor, version 2";
const PREFIX: usize = 11;
const PAGE: usize = 1024;
const SEALED_PAGE: usize = PAGE + 16;

const UPDATE: &str = "update.bin";
const SLOT: &str = "slot.bin";
const STATE: &str = "slot.state";

/// `sh` is in the directory that contains a copy of the template.
pub fn follow_guide(sh: &Shell) -> Result<()> {
    sh.write_file("firmware.bin", "new firmware")?;
    follow(sh, &manual_block("sh", "seal_image")?)?;
    ensure!(sh.read_file("sensor/slot.bin")? == "new firmware", "the guide installed nothing");
    Ok(())
}

/// `sh` is in a copy of the template.
pub fn run(sh: &Shell) -> Result<()> {
    let memory = sh.read_file("memory.x")?;
    ensure!(memory.contains("0x20000000, LENGTH = 8K"), "the example must run in 8 KiB of RAM");
    let firmware = gimli::xof(gimli::NIST, b"an image", 200 * PAGE + 1);
    let genuine = seal_on_host(sh, &firmware)?;
    let other = seal_on_host(sh, &vec![0x55; firmware.len()])?;

    installs(sh, &genuine, &firmware)?;
    for length in [1, PAGE - 1, PAGE] {
        installs(sh, &seal_on_host(sh, &firmware[..length])?, &firmware[..length])?;
    }
    for (index, update) in bad_images(&firmware, &genuine, &other).iter().enumerate() {
        sh.write_file(SLOT, "old firmware")?;
        let (succeeded, text) = boot(sh, update)?;
        ensure!(!succeeded && text.starts_with("refused"), "bad image {index}: {text}");
        let untouched = sh.read_file(SLOT)? == "old firmware" && sh.read_file(STATE)? == "ready";
        ensure!(untouched, "bad image {index} touched the slot");
    }

    // What the storage holds for the second pass, and the number of pages that are still good.
    let changes = [
        (flipped(&genuine, start(7) + 5), 7),
        (flipped(&genuine, genuine.len() - 1), 200),
        (swapped(&genuine, 3), 3),
        (genuine[..start(9)].to_vec(), 9),
        ([&genuine[..start(5)], &other[start(5)..]].concat(), 5),
        (other, 0),
    ];
    for (index, (later, pages)) in changes.into_iter().enumerate() {
        let written = boot_while_changing(sh, &genuine, later)?;
        ensure!(written == firmware[..pages * PAGE], "change {index} let wrong bytes through");
    }
    println!("{CORTEX_M0}: the bootloader installs 200 KiB, and writes only verified pages");
    Ok(())
}

/// The format, spelt out with the reference cipher.
fn seal(key: &[u8], header: &str, prefix: &[u8], firmware: &[u8]) -> Vec<u8> {
    let last = firmware.len() / PAGE;
    let pages = firmware.chunks(PAGE).chain([&[][..]]).zip(0..=last).flat_map(|(page, index)| {
        let nonce = [prefix, &(index as u32).to_be_bytes(), &[u8::from(index == last)]].concat();
        gimli::cipher(key, &nonce, header.as_bytes(), page)
    });
    prefix.iter().copied().chain(pages).collect()
}

fn seal_on_host(sh: &Shell, firmware: &[u8]) -> Result<Vec<u8>> {
    let (host, folder) = (shell("")?, sh.create_temp_dir()?);
    let [input, output] = ["firmware.bin", UPDATE].map(|name| folder.path().join(name));
    let key = root().join("examples/firmware/example.key");
    sh.write_file(&input, firmware)?;
    cmd!(
        host,
        "cargo run --quiet --locked --example seal_image -- {key} {HEADER} {input} {output}"
    )
    .quiet()
    .run()?;
    let image = sh.read_binary_file(output)?;
    ensure!(image == seal(KEY, HEADER, &image[..PREFIX], firmware), "seal_image's image is wrong");
    Ok(image)
}

fn start(page: usize) -> usize {
    PREFIX + page * SEALED_PAGE
}

fn flipped(image: &[u8], position: usize) -> Vec<u8> {
    let mut image = image.to_vec();
    image[position] ^= 1;
    image
}

/// With `page` and the next one in each other's places.
fn swapped(image: &[u8], page: usize) -> Vec<u8> {
    let mut image = image.to_vec();
    image[start(page)..start(page + 2)].rotate_left(SEALED_PAGE);
    image
}

fn bad_images(firmware: &[u8], genuine: &[u8], other: &[u8]) -> Vec<Vec<u8>> {
    let (end, prefix) = (genuine.len(), &genuine[..PREFIX]);
    let changed = [0, PREFIX, start(1) - 1, end / 2, end - 17, end - 1];
    let cut = [end - 1, start(200), start(100) + 16, start(1), PREFIX + 16, PREFIX, PREFIX - 1, 0];
    let mut images = vec![
        swapped(genuine, 100),
        [&genuine[..start(100)], &genuine[start(101)..]].concat(),
        [&genuine[..start(101)], &genuine[start(100)..]].concat(),
        [genuine, &[0]].concat(),
        [genuine, &genuine[start(0)..start(1)]].concat(),
        [&genuine[..start(100)], &other[start(100)..]].concat(),
        seal(KEY, "sensor, version 1", prefix, firmware),
        seal(&[7; 32], HEADER, prefix, firmware),
    ];
    images.extend(changed.map(|position| flipped(genuine, position)));
    images.extend(cut.map(|length| genuine[..length].to_vec()));
    images
}

/// Whether the bootloader succeeds, and what it prints.
fn boot(sh: &Shell, update: &[u8]) -> Result<(bool, String)> {
    sh.write_file(UPDATE, update)?;
    let command = cmd!(sh, "cargo run --quiet --release --example bootloader");
    let output = command.ignore_status().output()?;
    Ok((output.status.success(), String::from_utf8([output.stdout, output.stderr].concat())?))
}

fn installs(sh: &Shell, update: &[u8], firmware: &[u8]) -> Result<()> {
    let (succeeded, text) = boot(sh, update)?;
    ensure!(succeeded, "a genuine image of {} bytes: {text}", firmware.len());
    ensure!(sh.read_binary_file(SLOT)? == firmware, "the installed firmware is wrong");
    ensure!(sh.read_file(STATE)? == "ready", "the installed firmware is not ready");
    Ok(())
}

/// Returns what reaches the slot if the storage holds `first` for one pass and `later` for the next.
fn boot_while_changing(sh: &Shell, first: &[u8], later: Vec<u8>) -> Result<Vec<u8>> {
    // Opening a named pipe waits for its reader, which holds the bootloader between its passes.
    let [update, slot, state] = [UPDATE, SLOT, STATE].map(|name| sh.current_dir().join(name));
    cmd!(sh, "rm {SLOT} {STATE}").quiet().run()?;
    cmd!(sh, "mkfifo {SLOT} {STATE}").quiet().run()?;
    let storage = thread::spawn(move || -> io::Result<Vec<u8>> {
        let mark = fs::read(&state)?;
        fs::remove_file(&state)?;
        fs::write(state, mark)?;
        fs::write(update, later)?;
        fs::read(slot)
    });
    let (succeeded, text) = boot(sh, first)?;
    let stopped =
        !succeeded && ["update.bin changed", "cannot read"].iter().any(|s| text.starts_with(s));
    ensure!(stopped && sh.current_dir().join(STATE).is_file(), "the storage changed, and: {text}");
    ensure!(sh.read_file(STATE)? == "incomplete", "a part of the firmware could be started");
    Ok(storage.join().expect("the thread does not panic")?)
}
