//! A duplex AEAD as a description of its phases, and one message's way through them.

use super::permutation::Array;
use super::{Duplex, InLanes, Padding, Words};
use crate::aead::{Session, open};
use crate::{Direction, Flow, Scrub};
use aead::array::ArraySize;
use quintet_simd::{Buffer, Choice, truncate, wipe};

/// How one input passes through the rate.
#[derive(Clone, Copy)]
pub struct Phase {
    /// The bits to add before each permutation.
    pub domain: u32,
    /// How to complete the last block. An input without padding is whole blocks.
    pub padding: Option<Padding>,
    /// Whether an empty input still takes a block of padding.
    pub pads_empty_input: bool,
}

impl Phase {
    /// For an input of whole blocks, or of none.
    pub const fn unpadded(domain: u32) -> Self {
        Self { domain, padding: None, pads_empty_input: false }
    }

    /// For an input of any length.
    pub const fn padded(domain: u32, padding: Padding) -> Self {
        Self { domain, padding: Some(padding), pads_empty_input: true }
    }

    /// The same, except that an empty input leaves the state as it is.
    pub const fn skipped_if_empty(self) -> Self {
        Self { pads_empty_input: false, ..self }
    }

    #[inline(always)]
    pub(super) fn padding_for(self, is_empty: bool) -> Option<Padding> {
        if is_empty && !self.pads_empty_input { None } else { self.padding }
    }
}

/// A duplex AEAD with a 16-byte nonce and tag. The items stand in the order of their use, and every
/// way of calling the AEAD follows them.
pub trait DuplexAead<const WORDS: usize>: Copy + 'static {
    /// Its permutation.
    type Permutation: InLanes<WORDS>;
    /// The key, in the form that `load` wants.
    type Key: Copy;
    /// What initialisation and finalisation absorb of the key, which may be nothing.
    type KeyBlocks: Copy + AsRef<[u8]>;
    /// The stack of a call on one message.
    type Stack: Scrub;

    /// Sets every word of the first state, which is then permuted.
    fn load(key: &Self::Key, nonce: &[u8; 16], state: &mut impl Words);
    /// The input of initialisation and of finalisation.
    fn key_blocks(key: &Self::Key) -> &Self::KeyBlocks;

    /// Absorbs the key blocks.
    const INITIALIZATION: Phase = Phase::unpadded(0);
    /// Absorbs the associated data.
    const ASSOCIATED_DATA: Phase;
    /// Encrypts or decrypts. An empty message is always padded.
    const MESSAGE: Phase;
    /// Absorbs the key blocks again.
    const FINALIZATION: Phase = Phase::unpadded(0);

    /// Reads the tag from the last state.
    fn tag(state: &impl Words, tag: &mut [u8; 16]);
}

/// A key for the AEAD `D`, and where it runs.
#[derive(Clone, Copy)]
pub struct DuplexKey<D: DuplexAead<WORDS>, const WORDS: usize> {
    /// The key.
    pub key: D::Key,
    /// Where the permutation runs.
    pub backend: Choice,
}

impl<D: DuplexAead<WORDS>, const WORDS: usize> DuplexKey<D, WORDS> {
    /// Begins a message.
    #[inline(always)]
    pub fn start(&self, nonce: &[u8; 16]) -> DuplexSession<D, WORDS> {
        let mut session = self.blank();
        self.initialize(&mut session, nonce);
        session
    }

    #[inline(always)]
    fn blank(&self) -> DuplexSession<D, WORDS> {
        let (duplex, key_blocks) =
            (Duplex::new(self.backend.into(), [0; WORDS]), *D::key_blocks(&self.key));
        DuplexSession { duplex, key_blocks, header_is_empty: true }
    }

    #[inline(always)]
    fn initialize(&self, session: &mut DuplexSession<D, WORDS>, nonce: &[u8; 16]) {
        D::load(&self.key, nonce, &mut Array(&mut session.duplex.state));
        session.duplex.permute(0);
        session.absorb_key(D::INITIALIZATION);
    }

    /// One pass over a message that is in memory.
    #[inline(never)]
    fn pass(
        &self,
        nonce: &[u8; 16],
        header: &[u8],
        direction: Direction,
        message: Buffer<'_>,
        tag: &mut [u8; 16],
    ) {
        // `start` would leave a second copy of the state on a microcontroller's stack.
        let mut session = self.blank();
        self.initialize(&mut session, nonce);
        session.pass(header, direction, message, tag);
    }

    /// Encrypts a message, and returns the first `T` bytes of its tag.
    #[inline(always)]
    pub fn encrypt<T: ArraySize>(
        &self,
        nonce: &[u8; 16],
        header: &[u8],
        mut message: Buffer<'_>,
    ) -> aead::array::Array<u8, T> {
        // What a short tag leaves out stays secret.
        D::Stack::scrubbed(|| {
            let mut tag = [0; 16];
            self.pass(nonce, header, Direction::Encrypt, message.reborrow(), &mut tag);
            truncate(&tag)
        })
    }

    /// Decrypts and verifies a message.
    ///
    /// # Errors
    /// As for [`open`].
    #[inline(always)]
    pub fn decrypt(
        &self,
        nonce: &[u8; 16],
        header: &[u8],
        message: Buffer<'_>,
        tag: &[u8],
    ) -> aead::Result<()> {
        // At `opt-level = "z"` the closure's own frame would lie above a rejection's clearing.
        D::Stack::scrubbed(
            #[inline(always)]
            || {
                open::<D::Stack, _>(message, tag, |direction, mut message, valid| {
                    self.pass(nonce, header, direction, message.reborrow(), valid);
                })
            },
        )
    }
}

/// The state of one message.
#[derive(Clone, Copy)]
pub struct DuplexSession<D: DuplexAead<WORDS>, const WORDS: usize> {
    duplex: Duplex<D::Permutation, WORDS>,
    key_blocks: D::KeyBlocks,
    header_is_empty: bool,
}

impl<D: DuplexAead<WORDS>, const WORDS: usize> DuplexSession<D, WORDS> {
    #[inline(always)]
    fn absorb_key(&mut self, phase: Phase) {
        if let blocks @ [_, ..] = self.key_blocks.as_ref() {
            self.duplex.run(phase.domain, Flow::Absorb(blocks));
            self.end(phase, false);
        }
    }

    #[inline(always)]
    fn end(&mut self, phase: Phase, is_empty: bool) {
        if let Some(padding) = phase.padding_for(is_empty) {
            self.duplex.pad(phase.domain, padding);
        }
    }
}

impl<D: DuplexAead<WORDS>, const WORDS: usize> Session for DuplexSession<D, WORDS> {
    type Stack = D::Stack;

    #[inline]
    fn associate(&mut self, data: &[u8]) {
        self.header_is_empty &= data.is_empty();
        self.duplex.run(D::ASSOCIATED_DATA.domain, Flow::Absorb(data));
    }

    #[inline]
    fn end_header(&mut self) {
        self.end(D::ASSOCIATED_DATA, self.header_is_empty);
    }

    #[inline]
    fn crypt(&mut self, direction: Direction, piece: Buffer<'_>) {
        self.duplex.run(D::MESSAGE.domain, Flow::Crypt(direction, piece));
    }

    #[inline]
    fn finish(&mut self, tag: &mut [u8; 16]) {
        const { assert!(D::MESSAGE.pads_empty_input) };
        self.end(D::MESSAGE, false);
        self.absorb_key(D::FINALIZATION);
        D::tag(&Array(&mut self.duplex.state), tag);
        wipe(&mut self.duplex.state);
    }
}
