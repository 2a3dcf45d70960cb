//! A new file, which appears whole or not at all, and never takes the place of another.

use anyhow::{Result, bail};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Seek};
use std::path::{self, Path, PathBuf};

const EXISTS: &str = "it exists already";

pub struct NewFile {
    /// It has no name yet, so it vanishes however the process ends.
    pub file: File,
    name: PathBuf,
    directory: File,
}

impl NewFile {
    pub fn create(path: &Path) -> Result<Self> {
        // This only saves wasted work. It is `finish` that cannot overwrite.
        match fs::symlink_metadata(path) {
            Ok(_) => bail!(EXISTS),
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => bail!(error),
        }
        let name = path::absolute(path)?;
        let directory = open_directory(parent(&name))?;
        Ok(Self { file: tempfile::tempfile_in(parent(&name))?, name, directory })
    }

    /// Names the file, which only its owner can read, and waits until file and name are on disk.
    pub fn finish(self) -> Result<()> {
        let Self { file, name, directory } = self;
        let file = match give_name(file, &name) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => bail!(EXISTS),
            other => other?,
        };
        // The file's count of names has changed too.
        let synced = file.sync_all().and_then(|()| directory.sync_all());
        if synced.is_err() {
            fs::remove_file(name)?;
        }
        Ok(synced?)
    }
}

/// The contents reach the disk first, or a crash could leave the name on a part of them.
fn give_name(mut file: File, name: &Path) -> io::Result<File> {
    // Most of Linux's file systems can link a file that has no name. Elsewhere it takes a copy.
    #[cfg(target_os = "linux")]
    {
        use rustix::fs::{AtFlags, CWD, Mode, fchmod, linkat};
        file.sync_all()?;
        let source = format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(&file));
        let linked = fchmod(&file, Mode::RUSR | Mode::WUSR)
            .and_then(|()| linkat(CWD, source, CWD, name, AtFlags::SYMLINK_FOLLOW));
        if linked.is_ok() {
            return Ok(file);
        }
    }
    let mut copy = tempfile::Builder::new()
        .prefix("unfinished-")
        .suffix(".partial")
        .tempfile_in(parent(name))?;
    file.rewind()?;
    io::copy(&mut file, copy.as_file_mut())?;
    copy.as_file().sync_all()?;
    Ok(copy.persist_noclobber(name)?)
}

fn parent(name: &Path) -> &Path {
    name.parent().unwrap_or(name)
}

/// Opens a directory so that it can be synchronised.
fn open_directory(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(windows)]
    {
        use std::os::windows::fs::OpenOptionsExt;
        const FILE_ADD_FILE: u32 = 2;
        const FILE_FLAG_BACKUP_SEMANTICS: u32 = 0x0200_0000;
        options.access_mode(FILE_ADD_FILE).custom_flags(FILE_FLAG_BACKUP_SEMANTICS);
    }
    options.read(true).open(path)
}
