//! A sealed file: `QSEAL`, the version `01`, a random 27-byte nonce prefix, then the segments.
//!
//! The segments are STREAM (32-bit big-endian counter) over `LolDoubleGcm`, with the first six
//! bytes as associated data. Each holds 64 KiB but the last, which holds less, perhaps nothing.

use crate::key_file::Key;
use aead::Generate;
use aead_stream::{DecryptorBE32, EncryptorBE32, StreamBE32};
use anyhow::{Context, Result, ensure};
use lol_aead::LolDoubleGcm;
use std::io::{Read, Write};

type Prefix = aead_stream::Nonce<LolDoubleGcm, StreamBE32<LolDoubleGcm>>;

const SIGNATURE: &[u8] = b"QSEAL\x01";
pub const SEGMENT: usize = 64 * 1024;
pub const TAG: usize = 16;

/// Fills `buffer` with the next `length` bytes, and returns whether there were so many.
fn read(input: &mut impl Read, length: usize, buffer: &mut Vec<u8>) -> Result<bool> {
    buffer.clear();
    Ok(input.take(length as u64).read_to_end(buffer).context("cannot read")? == length)
}

fn write(output: &mut impl Write, bytes: &[u8]) -> Result<()> {
    output.write_all(bytes).context("cannot write the output")
}

pub fn seal(key: &Key, input: &mut impl Read, output: &mut impl Write) -> Result<()> {
    let prefix = Prefix::try_generate().context("no random numbers")?;
    write(output, &[SIGNATURE, &prefix].concat())?;
    let mut stream = EncryptorBE32::<LolDoubleGcm>::new(key, &prefix);
    let mut segment = Vec::with_capacity(SEGMENT + TAG);
    while read(input, SEGMENT, &mut segment)? {
        stream.encrypt_next_in_place(SIGNATURE, &mut segment).context("over 256 TiB")?;
        write(output, &segment)?;
    }
    stream.encrypt_last_in_place(SIGNATURE, &mut segment).context("over 256 TiB")?;
    write(output, &segment)
}

/// On an error, `output` may hold the authentic start of the file, and must be discarded.
pub fn open(key: &Key, input: &mut impl Read, output: &mut impl Write) -> Result<()> {
    const REJECTED: &str = "the key is wrong, or the file was changed, reordered or cut short";
    let mut segment = Vec::with_capacity(SEGMENT + TAG);
    read(input, SIGNATURE.len(), &mut segment)?;
    ensure!(segment == SIGNATURE, "not a sealed file of version 1");
    read(input, size_of::<Prefix>(), &mut segment)?;
    let prefix = Prefix::try_from(&segment[..]).ok().context(REJECTED)?;

    let mut stream = DecryptorBE32::<LolDoubleGcm>::new(key, &prefix);
    while read(input, SEGMENT + TAG, &mut segment)? {
        stream.decrypt_next_in_place(SIGNATURE, &mut segment).ok().context(REJECTED)?;
        write(output, &segment)?;
    }
    stream.decrypt_last_in_place(SIGNATURE, &mut segment).ok().context(REJECTED)?;
    write(output, &segment)
}
