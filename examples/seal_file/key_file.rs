//! A key file: 64 hexadecimal digits.

use aead::{array::Array, consts::U32};
use anyhow::{Context, Result};
use std::fs::File;
use std::io::{self, BufReader, Read};

pub type Key = Array<u8, U32>;

/// Ignores what editors add: white space and a UTF-8 byte order mark.
pub fn read(file: &File) -> Result<Key> {
    let is_text = |byte: &io::Result<u8>| !byte.as_ref().is_ok_and(u8::is_ascii_whitespace);
    // That is more than a key and a mark, so whatever follows them shows.
    let text: Vec<u8> =
        BufReader::new(file).bytes().filter(is_text).take(80).collect::<Result<_, _>>()?;
    let digits = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&text);
    let mut key = Key::default();
    // The decoder's own message would quote part of the file.
    hex::decode_to_slice(digits, &mut key)
        .ok()
        .context("expected 64 hexadecimal digits in UTF-8 text")?;
    Ok(key)
}
