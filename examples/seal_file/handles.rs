//! The standard streams as files, and whether two open files are one.

use anyhow::{Context, Result};
use same_file::Handle;
use std::fs::File;
use std::io;
#[cfg(windows)]
use std::os::windows::io::AsHandle;
#[cfg(unix)]
use std::os::{fd::AsFd, unix::fs::FileTypeExt, unix::fs::MetadataExt};

#[cfg(unix)]
pub fn standard(stream: impl AsFd) -> io::Result<File> {
    Ok(stream.as_fd().try_clone_to_owned()?.into())
}

#[cfg(windows)]
pub fn standard(stream: impl AsHandle) -> io::Result<File> {
    Ok(stream.as_handle().try_clone_to_owned()?.into())
}

/// Whether both are one file, pipe or device.
pub fn same(one: &File, other: &File) -> Result<bool> {
    // A disk can have several device files.
    #[cfg(unix)]
    {
        let files = [one.metadata()?, other.metadata()?];
        if files.iter().all(|file| file.file_type().is_block_device()) {
            return Ok(files[0].rdev() == files[1].rdev());
        }
    }
    // Windows gives pipes and consoles no identity.
    #[cfg(windows)]
    if ![one, other].iter().all(|&file| winapi_util::file::typ(file).is_ok_and(|it| it.is_disk())) {
        return Ok(false);
    }
    let identify = |file: &File| {
        let handle = file.try_clone().and_then(Handle::from_file);
        handle.context("cannot tell whether the key, the input and standard output differ")
    };
    Ok(identify(one)? == identify(other)?)
}

/// Whether writing to `output` would change what `input` holds. The two directions of a terminal
/// or a socket are separate.
pub fn feeds(output: &File, input: &File) -> Result<bool> {
    #[cfg(unix)]
    {
        let kind = output.metadata()?.file_type();
        if kind.is_char_device() || kind.is_socket() {
            return Ok(false);
        }
    }
    same(output, input)
}
