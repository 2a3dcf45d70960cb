//! Deliberate leaks, which the checks must notice.

use core::hint::black_box;
use quintet_drivers::{Run, Subject};

/// The first two execute the same number of instructions for every secret.
pub const TRACES: [Subject; 3] = [
    Subject::unlisted("a choice of function", |run| {
        let key = run.secret(1);
        let either: [fn() -> u8; 2] = [|| black_box(1), || black_box(2)];
        let chosen = either[usize::from(key[0] & 1)];
        run.call("control", || black_box(chosen)());
    }),
    Subject::unlisted("an index", |run| {
        let (key, table) = (run.secret(1), run.buffer(256));
        run.call("control", || black_box(table[usize::from(key[0])]));
    }),
    Subject::unlisted("a comparison", |run| {
        let valid = &*run.secret(16);
        let forged = run.copy(valid);
        run.watcher.forge(forged);
        run.call("control", || valid.iter().zip(forged).all(|(a, b)| black_box(a) == black_box(b)));
    }),
];

/// Leaves `byte` at one end of a frame that is otherwise clean.
#[inline(never)]
fn spill<const N: usize>(byte: u8) {
    let mut frame = [0; N];
    frame[0] = byte;
    black_box(&mut frame);
}

pub const RESIDUES: [Subject; 3] = [
    Subject::unlisted("a byte near the caller", |run| {
        let key = run.secret(16);
        run.call("control", || spill::<16>(key[3] ^ key[9]));
    }),
    Subject::unlisted("a byte deep in the stack", |run| {
        let key = run.secret(16);
        run.call("control", || spill::<3000>(key[3] ^ key[9]));
    }),
    Subject::unlisted("a byte that outlives a drop", |run| {
        let key = run.secret(1);
        run.drop("control", (0u32, key[0]));
    }),
];

pub const REJECTIONS: [Subject; 2] = [
    Subject::unlisted("a byte near the caller", |run| reject(run, spill::<16>)),
    Subject::unlisted("a byte deep in the stack", |run| reject(run, spill::<3000>)),
];

fn reject(run: &mut Run<'_>, spill: fn(u8)) {
    let plaintext = run.secret(16);
    run.call("control", || spill(plaintext[7]));
    run.withheld(&[plaintext]);
}
