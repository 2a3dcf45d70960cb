//! A temporary folder in which the examples run.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;
use std::{fs, iter};
use tempfile::TempDir;

/// Cargo tells a test where binaries are, but neither finds nor rebuilds examples for it. Under an
/// emulator, which cannot run Cargo, `QUINTET_EXAMPLES` names their directory.
static EXAMPLES: LazyLock<PathBuf> = LazyLock::new(|| {
    if let Some(directory) = std::env::var_os("QUINTET_EXAMPLES") {
        return directory.into();
    }
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir("..").args(["build", "--quiet", "--locked", "--examples", "--target-dir"]);
    assert!(cargo.arg(target).status().unwrap().success());
    target.join("debug/examples")
});

pub fn pattern(seed: u64, length: usize) -> Vec<u8> {
    let mut rng = fastrand::Rng::with_seed(seed);
    iter::repeat_with(|| rng.u8(..)).take(length).collect()
}

/// The standard output of a success, or the message of an orderly failure.
pub fn outcome(command: &mut Command) -> Result<String, String> {
    let Output { status, stdout, stderr } = command.output().unwrap();
    let [stdout, stderr] = [stdout, stderr].map(|text| String::from_utf8_lossy(&text).into_owned());
    match status.code() {
        Some(0) => Ok(stdout),
        Some(1) => Err(stderr),
        _ => panic!("{command:?} ended with {status}: {stderr}"),
    }
}

pub struct Folder(TempDir);

impl Folder {
    /// With `length` bytes in `plain`.
    pub fn new(length: usize) -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("plain", &pattern(1, length));
        folder
    }

    /// Also with a `key`, and `plain` sealed in `sealed`.
    pub fn sealed(length: usize) -> Self {
        let folder = Self::new(length);
        folder.run("seal_file keygen key").unwrap();
        folder.run("seal_file seal key plain sealed").unwrap();
        folder
    }

    /// `line` is an example's name and its arguments.
    pub fn command(&self, line: &str) -> Command {
        let mut words = line.split(' ');
        let mut command = Command::new(EXAMPLES.join(words.next().unwrap()));
        command.args(words).current_dir(&self.0);
        command
    }

    /// The same, after a shell has run `limits`.
    #[cfg(unix)]
    pub fn limited(&self, limits: &str, line: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.arg("-c").arg(format!("{limits} && exec \"$0\"/{line}"));
        shell.arg(&*EXAMPLES).current_dir(&self.0);
        shell
    }

    pub fn run(&self, line: &str) -> Result<String, String> {
        outcome(&mut self.command(line))
    }

    /// `line` must fail with a message that has `words`.
    pub fn refuses(&self, line: &str, words: &str) {
        let error = self.run(line).unwrap_err();
        assert!(error.contains(words), "{line}: {error}");
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, bytes: &[u8]) {
        fs::write(self.path(name), bytes).unwrap();
    }

    /// The number of files, hidden ones included.
    pub fn count(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }
}
