//! Running `firmware/leaks`, and reading what it records.

use super::{CORTEX_M0, CORTEX_M4, KERNEL, NUTTX};
use anyhow::{Context, Result, bail, ensure};
use std::path::Path;
use xshell::{Shell, cmd};

/// One call, or one drop.
#[derive(Default)]
pub struct Record {
    pub name: String,
    pub constructs: bool,
    /// The digest of its trace, the stack that it wrote from the caller's frame down, or its storage.
    pub bytes: Vec<u8>,
    /// Its result and its caller's data, of which copies may remain.
    pub returned: Vec<u8>,
    /// The plaintext and the valid tag, if it is a rejection.
    pub withheld: Vec<u8>,
}

/// The runs of one driver on inputs of one shape.
pub struct Subject {
    pub name: String,
    pub is_control: bool,
    pub runs: Vec<Vec<Record>>,
}

/// Runs `program` under QEMU with `options`, or as a process if it is a kernel's code.
pub fn collect(
    triple: &str,
    program: &Path,
    mode: &str,
    options: &[String],
) -> Result<Vec<Subject>> {
    let (qemu, board) = match triple {
        CORTEX_M0 => (
            "arm",
            "microbit -global nrf51-soc.flash-size=4194304 -global nrf51-soc.sram-size=262144",
        ),
        CORTEX_M4 => ("arm", "mps2-an386 -nic none"),
        NUTTX => ("arm", "mps2-an385 -nic none"),
        _ => ("riscv32", "virt -bios none -nic none"),
    };
    let (sh, board) = (Shell::new()?, board.split(' '));
    let command = match triple {
        KERNEL => sh.cmd(program),
        _ => cmd!(
            sh,
            "qemu-system-{qemu} -M {board...} -display none -semihosting-config enable=on,arg={mode} {options...} -kernel {program}"
        ),
    };
    let output = command.ignore_status().output()?;
    ensure!(
        output.status.success(),
        "{}: {}",
        output.status,
        String::from_utf8_lossy(&output.stderr)
    );

    let (mut subjects, mut rest) = (Vec::<Subject>::new(), &output.stdout[..]);
    while let Some((&[letter, low, high], tail)) = rest.split_first_chunk() {
        let bytes;
        (bytes, rest) = (tail.split_at_checked(u16::from_le_bytes([low, high]).into()))
            .context("a record is cut short")?;
        let name = || String::from_utf8_lossy(bytes).into_owned();
        if let b'S' | b'C' = letter {
            subjects.push(Subject { name: name(), is_control: letter == b'C', runs: Vec::new() });
            continue;
        }
        let runs = &mut subjects.last_mut().context("no subject")?.runs;
        match (letter, runs.last_mut()) {
            (b'r', _) => runs.push(Vec::new()),
            (b'c' | b'm' | b'd', Some(run)) => {
                run.push(Record { name: name(), constructs: letter == b'm', ..Record::default() });
            }
            (b'b' | b'o' | b'w', Some(run)) => {
                let record = run.last_mut().context("no call")?;
                match letter {
                    b'b' => record.bytes.extend(bytes),
                    b'o' => record.returned.extend(bytes),
                    _ => record.withheld.extend(bytes),
                }
            }
            _ => bail!("a record of kind {letter} is out of place"),
        }
    }
    Ok(subjects)
}
