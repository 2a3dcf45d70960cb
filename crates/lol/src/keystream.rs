//! One message's keystream, for this crate's ciphers and for the modes of `lol-aead`, and what those
//! need to fuse it with their hashes. Internal: it may change in any release.

use crate::generator::unrolls;
use cipher::{InOutBuf, StreamCipher, StreamCipherError};
use quintet_modes::{KeystreamBuffer, Stack, stack_bytes, xor_front};
use quintet_simd::vector::{Blocks, Vector, after};
use quintet_simd::{Aes, AesKernel, Backend, Buffer, MICROCONTROLLER, Take, own_frame, unroll};

pub use crate::double::Double;
pub use crate::generator::{CHUNK, Design, Generator, Iv, split_iv};
pub use crate::mini::Mini;
pub use crate::tuned::groups::{Grouped, Limits, run_batch};
pub use crate::tuned::lanes::{Lane, Texts, header_blocks, start_lanes};

/// The stack of a call on one message. A kernel needs less than a microcontroller, and with more,
/// `StreamNmh` would pass its 4 KiB.
pub type LolStack = Stack<{ stack_bytes(2560, if MICROCONTROLLER { 2048 } else { 1664 }) }>;

/// The stack of a batch.
pub type BatchStack = Stack<{ stack_bytes(6 * 1024, 2304) }>;

/// The paper allows "2⁶⁴" of keystream and names no unit. Bits are the strictest reading.
const MAX_BYTES: u64 = 1 << 61;

/// A keystream between two calls. It clears no stack, which is its caller's job.
#[derive(Clone, Copy)]
pub struct Keystream<D: Design> {
    /// At position zero it is only loaded, so that initialisation and a short message share one
    /// visit to the registers.
    pub state: D::State<u128>,
    /// The chunk that `position` is in.
    pub spare: KeystreamBuffer,
    /// The bytes so far.
    pub position: u64,
    /// Where it runs.
    pub backend: Backend,
}

impl<D: Design> Keystream<D> {
    /// At position zero.
    #[inline(always)]
    pub fn new(backend: Backend, key: &[u8; 32], iv: Iv<'_>) -> Self {
        #[inline(always)]
        fn load(bytes: &[u8]) -> u128 {
            bytes.first_chunk().map_or(0, |bytes| u128::from_le_bytes(*bytes))
        }
        // Inlined, Cortex-M0 would give each byte a word of stack.
        #[inline(never)]
        fn load_apart(bytes: &[u8]) -> u128 {
            load(bytes)
        }
        #[inline(always)]
        fn block(bytes: &[u8]) -> u128 {
            if MICROCONTROLLER { load_apart(bytes) } else { load(bytes) }
        }
        let (key, iv) = ([block(key), block(after(key, 16))], [block(iv[0]), block(iv[1])]);
        Self {
            state: Generator::load(key, iv),
            spare: KeystreamBuffer::EMPTY,
            position: 0,
            backend,
        }
    }

    /// XORs the next bytes into `buffer`.
    #[inline(always)]
    pub(crate) fn apply(&mut self, buffer: Buffer<'_>) {
        let Self { state, spare, position, backend } = self;
        let (offset, started) = (*position as usize, *position != 0);
        *position = position.wrapping_add(buffer.len() as u64);
        spare.apply(offset, buffer, |chunks, spare| {
            backend.run_aes(Apply::<D> { state, started, chunks, spare });
        });
    }
}

impl<D: Design> StreamCipher for Keystream<D> {
    #[inline]
    fn check_remaining(&self, length: usize) -> Result<(), StreamCipherError> {
        let fits = length as u64 <= MAX_BYTES.saturating_sub(self.position);
        if fits { Ok(()) } else { Err(StreamCipherError) }
    }

    #[inline(always)]
    fn unchecked_apply_keystream_inout(&mut self, buffer: InOutBuf<'_, '_, u8>) {
        D::apply(self, buffer);
    }

    #[inline]
    fn unchecked_write_keystream(&mut self, buffer: &mut [u8]) {
        buffer.fill(0);
        D::apply(self, buffer.into());
    }
}

/// Applies whole chunks of keystream, and then perhaps writes one more.
struct Apply<'k, 'a, D: Design> {
    state: &'k mut D::State<u128>,
    started: bool,
    chunks: Buffer<'a>,
    spare: Option<&'k mut [u8; CHUNK]>,
}

impl<D: Design> AesKernel for Apply<'_, '_, D> {
    #[inline(always)]
    fn run<A: Aes>(mut self, aes: A) {
        let mut generator = if self.started {
            D::resume(aes, self.state)
        } else {
            let ([[k_l, k_h], [iv_l, iv_h]], like) = (D::loaded(self.state), aes.block());
            let key = [like.constant(k_l), like.constant(k_h)];
            let mut generator = D::Registers::load(key, [like.constant(iv_l), like.constant(iv_h)]);
            own_frame!(generator.initialize(key));
            generator
        };
        if const { unrolls::<A::Block>() } {
            // Unrolled, the registers take turns instead of being copied.
            while let Some(mut four) = self.chunks.take(4 * CHUNK) {
                unroll!(_ in 0..4 { apply_chunk(&mut generator, &mut four); });
            }
        }
        while apply_chunk(&mut generator, &mut self.chunks) {}
        if let Some(spare) = self.spare {
            own_frame!(generator.next().store(spare));
        }
        D::save(&generator, self.state);
    }

    /// It works on the state where that is, since a microcontroller has no stack for a copy.
    #[inline(always)]
    fn run_portably(self) {
        let (state, mut chunks, mut spare) = (self.state, self.chunks, self.spare);
        if !self.started {
            state.initialize(D::loaded(state)[0]);
        }
        loop {
            if chunks.is_empty() {
                let Some(spare) = spare.take() else { return };
                *spare = [0; CHUNK];
                chunks = (&mut spare[..]).into();
            }
            let mut z = KeystreamBuffer::EMPTY;
            state.next().store(&mut z.0);
            xor_front(&mut chunks, &z.0);
        }
    }
}

/// Encrypts or decrypts the first chunk of `buffer` and removes it. False if there is none.
#[inline(always)]
fn apply_chunk<V: Blocks>(generator: &mut impl Generator<V>, buffer: &mut Buffer<'_>) -> bool {
    own_frame!({
        let Some(mut chunk) = buffer.take(CHUNK) else { return false };
        let z = generator.next();
        (z ^ z.load(chunk.get_in())).store(chunk.get_out());
        true
    })
}
