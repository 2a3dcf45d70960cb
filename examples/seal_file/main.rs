//! Encrypts and decrypts a file of any size in constant memory.
//!
//! `cargo run --release --example seal_file -- keygen KEY`, then `seal KEY IN OUT` or `open KEY IN OUT`
//!
//! `-` stands for standard input or output. Any other output must not exist yet.

#[path = "../exit.rs"]
mod exit;
mod format;
mod handles;
mod key_file;
mod output;

use aead::Generate;
use anyhow::{Context, Result, bail, ensure};
use key_file::Key;
use output::NewFile;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, process::ExitCode};

const USAGE: &str = "usage: seal_file keygen KEY | seal KEY INPUT OUTPUT | open KEY INPUT OUTPUT
A path of - stands for standard input or output. Any other output must not exist yet.";

type Transform = fn(&Key, &mut File, &mut File) -> Result<()>;

fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn open(path: &Path) -> io::Result<File> {
    if is_standard(path) { handles::standard(io::stdin()) } else { File::open(path) }
}

fn write(path: &Path, fill: impl FnOnce(&mut File) -> Result<()>) -> Result<()> {
    if is_standard(path) {
        return fill(&mut handles::standard(io::stdout())?);
    }
    let cannot_create = || format!("cannot create {}", path.display());
    let mut output = NewFile::create(path).with_context(cannot_create)?;
    fill(&mut output.file)?;
    output.finish().with_context(cannot_create)
}

fn keygen(path: &Path) -> Result<()> {
    let key = Key::try_generate().context("no random numbers")?;
    write(path, |file| writeln!(file, "{}", hex::encode(key)).context("cannot write the key"))
}

fn convert(transform: Transform, key_path: &Path, input: &Path, output: &Path) -> Result<()> {
    let cannot_read_key = || format!("cannot read the key {}", key_path.display());
    let key_file = open(key_path).with_context(cannot_read_key)?;
    let key = key_file::read(&key_file).with_context(cannot_read_key)?;
    // Only the key is open so far, so it is all that `/dev/fd/N` could name by mistake.
    let mut source = open(input).with_context(|| format!("cannot read {}", input.display()))?;
    let is_key = key_path == input || handles::same(&key_file, &source)?;
    ensure!(!is_key, "the input {} is also the key", input.display());
    let stdout = handles::standard(io::stdout())?;
    ensure!(!handles::feeds(&stdout, &key_file)?, "standard output is also the key");
    ensure!(!handles::feeds(&stdout, &source)?, "standard output is also the input");

    write(output, |sink| {
        transform(&key, &mut source, sink).with_context(|| input.display().to_string())
    })
}

fn run(arguments: &[PathBuf]) -> Result<()> {
    let (command, paths) = arguments.split_first().context(USAGE)?;
    match (command.to_str(), paths) {
        (Some("keygen"), [key]) => keygen(key),
        (Some("seal"), [key, input, output]) => convert(format::seal, key, input, output),
        (Some("open"), [key, input, output]) => convert(format::open, key, input, output),
        _ => bail!(USAGE),
    }
}

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args_os().skip(1).map(PathBuf::from).collect();
    // As text, a closed pipe is a failure like any other: the data did not all arrive.
    exit::with("seal_file", run(&arguments).map_err(|error| format!("{error:#}").into()))
}
