//! A microcontroller under QEMU, which reaches the host by semihosting.

mod stack;

pub use stack::{capture, save};

#[cfg(target_arch = "arm")]
use cortex_m_rt::entry;
#[cfg(target_arch = "riscv32")]
use riscv_rt::entry;
use semihosting::io::{Write, stdout};

/// Returns a function that writes to standard output.
pub fn output() -> impl FnMut(&[u8]) {
    let mut output = stdout().expect("an output");
    move |bytes| output.write_all(bytes).expect("an open output")
}

#[entry]
fn start() -> ! {
    let arguments = semihosting::experimental::env::args::<256>().expect("a short command line");
    crate::record((&arguments).any(|argument| argument.is_ok_and(|word| word == "trace")));
    semihosting::process::exit(0)
}

/// The default handler would loop for ever.
#[cfg(target_arch = "arm")]
#[cortex_m_rt::exception]
unsafe fn HardFault(_: &cortex_m_rt::ExceptionFrame) -> ! {
    panic!("a hard fault")
}
