//! Chaskey with a message in each lane.
//!
//! Up to its last block, Chaskey is a sponge with a full-width rate, so long messages use the
//! duplex's lanes. The last blocks need no refilling, and go through π together afterwards.

use super::whole::{absorb_body, body, last_block_and_subkey};
use crate::mac::words;
use crate::pi::pi;
use digest::array::{Array, typenum::U16};
use quintet_modes::batch::Tags;
use quintet_modes::duplex::{InLanes, Job, Permutation, Registers, Step, Words, run_in_lanes};
use quintet_simd::vector::{Group, Lanes, Vector, Word, after, after_mut};
use quintet_simd::{Backend, Kernel, Simd, own_frame, unroll, wipe};

type Block = [u8; 16];

/// The messages whose states are kept at a time. Any vector's lanes divide it.
const CHUNK: usize = 128;

/// Whether a plain loop is hard to beat, since one instruction both rotates and adds a word by XOR.
const QUICK_LOOP: bool = cfg!(target_arch = "aarch64");

/// Up to this length, taking a lane costs more than it saves.
const SHORT: usize = if QUICK_LOOP { 112 } else { 48 };

/// So few last blocks are quicker one by one.
const FEW_LAST_BLOCKS: usize = 11;

/// Whether lanes beat a plain loop for these messages.
#[inline(always)]
pub fn pay(messages: &[&[u8]]) -> bool {
    (!QUICK_LOOP && messages.len() > FEW_LAST_BLOCKS || bodies_pay(messages))
        && quintet_simd::is_optimised()
}

/// Whether enough of `messages` are long enough to make up for starting the lanes.
#[inline(always)]
fn bodies_pay(messages: &[&[u8]]) -> bool {
    // The blocks beyond the short length count, but no message can make up for many others.
    let mut blocks = 0;
    for message in messages {
        blocks += (message.len().saturating_sub(SHORT) / 16).min(8);
    }
    blocks > 32
}

/// Settles each message's tag. `backend` must have vectors.
#[inline(never)] // A plain loop then does not pay for its stack.
pub fn authenticate<const ROUNDS: usize>(
    backend: Backend,
    keys: &[&Array<u8, U16>],
    messages: &[&[u8]],
    mut tags: Tags<'_>,
) {
    // A build for size would clear `[[0; 16]; CHUNK]` in a loop.
    const ZEROS: [Block; CHUNK] = [[0; 16]; CHUNK];
    let (mut states, mut subkeys) = (ZEROS, ZEROS);
    let (states, subkeys) = (&mut states, &mut subkeys);
    for (keys, messages) in keys.chunks(CHUNK).zip(messages.chunks(CHUNK)) {
        let count = keys.len();
        absorb_bodies::<ROUNDS>(backend, keys, messages, states);
        add_last_blocks(keys, messages, states, subkeys);
        backend.run(LastPermutations::<ROUNDS> { states, subkeys, count });
        // A build for size would call `zip`.
        for valid in &mut states[..count] {
            let Some(mut tag) = tags.next() else { break };
            tag.settle(valid);
        }
    }
    // Vectors reach beyond the last message.
    let used = keys.len().next_multiple_of(16).min(CHUNK);
    wipe(&mut states[..used]);
    wipe(&mut subkeys[..used]);
}

/// Sets each state to what the key and the body make of it.
#[inline(always)]
fn absorb_bodies<const ROUNDS: usize>(
    backend: Backend,
    keys: &[&Array<u8, U16>],
    messages: &[&[u8]],
    states: &mut [Block],
) {
    own_frame!({
        let in_lanes = bodies_pay(messages);
        for i in 0..keys.len() {
            states[i] = keys[i].0;
            if messages[i].len() > 16 && (messages[i].len() <= SHORT || !in_lanes) {
                Group(absorb_body::<ROUNDS>(&keys[i].0, messages[i])).store(&mut states[i]);
            }
        }
        if in_lanes {
            run_in_lanes::<Pi<ROUNDS>, 4>(backend, Bodies { messages, states });
        }
    })
}

/// Adds each last block and its subkey to the state, and keeps the subkey.
#[inline(never)]
fn add_last_blocks(
    keys: &[&Array<u8, U16>],
    messages: &[&[u8]],
    states: &mut [Block; CHUNK],
    subkeys: &mut [Block; CHUNK],
) {
    for i in 0..keys.len() {
        let [block, subkey] = last_block_and_subkey(&keys[i].0, messages[i]);
        states[i] = (u128::from_le_bytes(states[i]) ^ block ^ subkey).to_le_bytes();
        subkeys[i] = subkey.to_le_bytes();
    }
}

/// Permutes the first `count` states and adds their subkeys, which makes them tags.
struct LastPermutations<'a, const ROUNDS: usize> {
    states: &'a mut [Block; CHUNK],
    subkeys: &'a [Block; CHUNK],
    count: usize,
}

impl<const ROUNDS: usize> Kernel for LastPermutations<'_, ROUNDS> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        if const { S::HARDWARE } {
            let (states, subkeys) = (self.states.as_flattened_mut(), self.subkeys.as_flattened());
            let (zero, mut start) = (simd.lanes(), 0);
            while start < 16 * self.count {
                let mut rows = [zero; 4];
                unroll!(i in 0..4 { rows[i] = zero.load(after(states, start + i * S::Lanes::BYTES)); });
                rows = own_frame!(Lanes::transpose(rolled::<_, ROUNDS>(Lanes::transpose(rows))));
                unroll!(i in 0..4 {
                    (rows[i] ^ zero.load(after(subkeys, start))).store(after_mut(states, start));
                    start += S::Lanes::BYTES;
                });
            }
        }
    }
}

/// π as a loop, which is as quick here and compiles several times sooner.
#[inline(always)]
fn rolled<W: Word, const ROUNDS: usize>(mut v: [W; 4]) -> [W; 4] {
    for _ in 0..ROUNDS / 2 {
        v = pi::<W, 2>(v);
    }
    v
}

/// π, and one state of it.
#[derive(Clone, Copy)]
struct Pi<const ROUNDS: usize>([u32; 4]);

impl<const ROUNDS: usize> Permutation<4> for Pi<ROUNDS> {
    const RATE: usize = 16;

    type Registers<S: Simd> = Self;

    #[inline(always)]
    fn prefers_registers(_: Backend) -> bool {
        true
    }

    #[inline(always)]
    fn permute_words(state: &mut [u32; 4]) {
        *state = rolled::<_, ROUNDS>(*state);
    }
}

impl<S: Simd, const ROUNDS: usize> Registers<S, 4> for Pi<ROUNDS> {
    type Rate = Group<u32, 4>;

    #[inline(always)]
    fn load(_: S, state: &[u32; 4]) -> Self {
        Self(*state)
    }

    #[inline(always)]
    fn rate(&self) -> Self::Rate {
        Group(self.0)
    }

    #[inline(always)]
    fn permute(&mut self, Group([v0, v1, v2, v3]): Self::Rate, domain: u32) {
        self.0 = rolled::<_, ROUNDS>([v0, v1, v2, v3 ^ domain]);
    }

    #[inline(always)]
    fn store(&self, state: &mut [u32; 4]) {
        *state = self.0;
    }
}

impl<const ROUNDS: usize> InLanes<4> for Pi<ROUNDS> {
    const FEW: usize = 3;
    /// A round is one long chain, and two states fit in any register file.
    const INTERLEAVES: bool = true;

    #[inline(always)]
    fn permute_lanes<V: Lanes>(state: &mut [V; 4]) {
        *state = rolled::<V, ROUNDS>(*state);
    }
}

/// The bodies of the messages that are not short.
struct Bodies<'a> {
    messages: &'a [&'a [u8]],
    states: &'a mut [Block],
}

impl<'a> Iterator for Bodies<'a> {
    type Item = Body<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Body<'a>> {
        loop {
            let ([message, messages @ ..], [state, states @ ..]) =
                (self.messages, core::mem::take(&mut self.states))
            else {
                return None;
            };
            *self = Self { messages, states };
            if message.len() > SHORT {
                return Some(Body { blocks: body(message), state });
            }
        }
    }
}

/// Blocks to absorb into a state.
struct Body<'a> {
    /// Empty once they are in a lane.
    blocks: &'a [u8],
    state: &'a mut Block,
}

impl<'a> Job<'a> for Body<'a> {
    #[inline(always)]
    fn resume(&mut self, v: &mut impl Words) -> Option<Step<'a>> {
        if self.blocks.is_empty() {
            Group([v[0], v[1], v[2], v[3]]).store(self.state);
            return None;
        }
        [v[0], v[1], v[2], v[3]] = words(self.state);
        Some(Step::blocks(core::mem::take(&mut self.blocks)))
    }
}
