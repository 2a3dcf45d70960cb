//! Tagging and verifying many messages, one in each SIMD lane.

use crate::mac::{Chaskey, Chaskey12, Core, TagSize};
use crate::tuned::{lanes, whole};
use digest::Key;
use quintet_modes::batch::{BatchMac, LengthMismatch, Tags};
use quintet_modes::{Stack, batch_mac_methods, stack_bytes};
use quintet_simd::{Backend, MICROCONTROLLER};

batch_mac_methods!([const ROUNDS: usize, T: TagSize] Chaskey<ROUNDS, T>, chaskey_mac::Chaskey12);

impl<const ROUNDS: usize, T: TagSize> BatchMac for Chaskey<ROUNDS, T> {
    #[inline]
    fn settle(
        backend: Backend,
        keys: Keys<'_>,
        messages: &[&[u8]],
        tags: Tags<'_>,
    ) -> Result<(), LengthMismatch> {
        run::<ROUNDS>(backend, keys, messages, tags)
    }
}

type Keys<'a> = &'a [&'a Key<Chaskey12>];

/// The stack of a batch that is a plain loop.
type LoopStack = Stack<{ stack_bytes(512, 400) }>;

/// The stack of a batch in lanes.
type BatchStack = Stack<{ 12 * 1024 }>;

#[inline(always)]
fn run<const ROUNDS: usize>(
    backend: Backend,
    keys: Keys<'_>,
    messages: &[&[u8]],
    tags: Tags<'_>,
) -> Result<(), LengthMismatch> {
    LengthMismatch::check(keys.len(), [messages.len(), tags.len()])?;
    if !MICROCONTROLLER && keys.len() > 2 && backend != Backend::PORTABLE {
        let with_rounds = const {
            match ROUNDS {
                8 => with_8_rounds,
                12 => with_12_rounds,
                16 => with_16_rounds,
                _ => panic!("Chaskey has 8, 12 or 16 rounds"),
            }
        };
        with_rounds(backend, keys, messages, tags);
        return Ok(());
    }
    tags.scrubbed::<LoopStack>(|tags| {
        for ((key, message), mut tag) in keys.iter().zip(messages).zip(tags) {
            let (mut core, mut valid) = (Core::<ROUNDS>::new(&key.0), [0; 16]);
            core.update(message);
            core.finish(&mut valid);
            tag.settle(&mut valid);
        }
    });
    Ok(())
}

/// Defines functions that are not generic, so that they are compiled with this crate's optimisation
/// and not with the caller's.
macro_rules! compiled_here {
    ($($name:ident: $rounds:literal),+) => {$(
        fn $name(backend: Backend, keys: Keys<'_>, messages: &[&[u8]], tags: Tags<'_>) {
            if lanes::pay(messages) {
                tags.scrubbed::<BatchStack>(|tags| {
                    lanes::authenticate::<$rounds>(backend, keys, messages, tags);
                });
            } else {
                tags.scrubbed::<LoopStack>(|tags| whole::authenticate::<$rounds>(keys, messages, tags));
            }
        }
    )+};
}

compiled_here!(with_8_rounds: 8, with_12_rounds: 12, with_16_rounds: 16);
