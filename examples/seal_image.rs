//! Seals firmware for `firmware/examples/bootloader.rs`, which describes the image.
//!
//! `cargo run --release --example seal_image -- KEY HEADER FIRMWARE IMAGE`

mod exit;
#[path = "seal_file/key_file.rs"]
mod key_file;
#[path = "seal_file/output.rs"]
mod output;

use aead::{Generate, Payload};
use aead_stream::{EncryptorBE32, StreamBE32};
use anyhow::{Context, Result, bail, ensure};
use gimli_lwc::GimliCipher;
use key_file::Key;
use output::NewFile;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, process::ExitCode};

type Prefix = aead_stream::Nonce<GimliCipher, StreamBE32<GimliCipher>>;

const PAGE: usize = 1024;

fn seal(key: &Key, header: &[u8], firmware: &[u8]) -> Result<Vec<u8>> {
    // A new prefix for each image keeps nonces unique, and ties each page to its own image.
    let prefix = Prefix::try_generate().context("no random numbers")?;
    let mut stream = EncryptorBE32::<GimliCipher>::new(key, &prefix);
    let mut image = prefix.to_vec();
    let (pages, last) = firmware.as_chunks::<PAGE>();
    for page in pages {
        image.extend(stream.encrypt_next(Payload { msg: page, aad: header })?);
    }
    image.extend(stream.encrypt_last(Payload { msg: last, aad: header })?);
    Ok(image)
}

fn save(path: &Path, image: &[u8]) -> Result<()> {
    let mut output = NewFile::create(path)?;
    output.file.write_all(image)?;
    output.finish()
}

fn run(arguments: &[PathBuf]) -> Result<()> {
    let [key, header, input, output] = arguments else {
        bail!("usage: seal_image KEY HEADER FIRMWARE IMAGE\nIMAGE must not exist yet.");
    };
    let cannot_read_key = || format!("cannot read the key {}", key.display());
    let key_file = File::open(key).with_context(cannot_read_key)?;
    let key = key_file::read(&key_file).with_context(cannot_read_key)?;
    let header = header.to_str().context("the header is not UTF-8")?;
    let firmware = fs::read(input).with_context(|| format!("cannot read {}", input.display()))?;
    // Installing it would only erase the slot.
    ensure!(!firmware.is_empty(), "{} is empty", input.display());

    let image = seal(&key, header.as_bytes(), &firmware)?;
    save(output, &image).with_context(|| format!("cannot create {}", output.display()))
}

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args_os().skip(1).map(PathBuf::from).collect();
    exit::with("seal_image", run(&arguments).map_err(|error| format!("{error:#}").into()))
}
