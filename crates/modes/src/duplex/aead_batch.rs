//! A duplex AEAD's phases as a job for the lanes.

use super::{DuplexAead, DuplexKey, Job, LanesStack, Step, Words, lanes_pay, run_in_lanes};
use crate::aead::Packet;
use crate::batch::{BatchError, LengthMismatch};
use crate::{Direction, Flow, Scrub, tags_match};
use aead::consts::U16;
use aead::{AeadCore, Tag};
use core::mem;
use quintet_simd::Backend;

/// What a job does when it is resumed.
#[derive(Clone, Copy)]
enum Next {
    Load,
    Initialization,
    AssociatedData,
    Message,
    Finalization,
    Tag,
}

/// What becomes of a message's tag.
enum Ending<'a> {
    Write(&'a mut [u8]),
    Verify(&'a [u8], &'a mut bool),
    /// The pass only turns a rejected message back into its ciphertext.
    Discard,
}

struct Crypting<'a, D: DuplexAead<WORDS>, const WORDS: usize> {
    key: &'a D::Key,
    nonce: &'a [u8; 16],
    header: &'a [u8],
    message: &'a mut [u8],
    ending: Ending<'a>,
    next: Next,
}

impl<'a, D: DuplexAead<WORDS>, const WORDS: usize> Job<'a> for Crypting<'a, D, WORDS> {
    #[inline(always)]
    fn resume(&mut self, state: &mut impl Words) -> Option<Step<'a>> {
        let key_blocks = Flow::Absorb(D::key_blocks(self.key).as_ref());
        let (phase, flow, next) = match self.next {
            Next::Load => {
                D::load(self.key, self.nonce, state);
                self.next = Next::Initialization;
                return Some(Step::permute::<D::Permutation, WORDS>());
            }
            Next::Initialization => (D::INITIALIZATION, key_blocks, Next::AssociatedData),
            Next::AssociatedData => (D::ASSOCIATED_DATA, Flow::Absorb(self.header), Next::Message),
            Next::Message => {
                let direction = match self.ending {
                    Ending::Verify(..) => Direction::Decrypt,
                    _ => Direction::Encrypt,
                };
                let message = Flow::Crypt(direction, mem::take(&mut self.message).into());
                (D::MESSAGE, message, Next::Finalization)
            }
            Next::Finalization => (D::FINALIZATION, key_blocks, Next::Tag),
            Next::Tag => {
                self.conclude(state);
                return None;
            }
        };
        self.next = next;
        Some(Step { domain: phase.domain, padding: phase.padding_for(flow.remaining() == 0), flow })
    }
}

impl<'a, D: DuplexAead<WORDS>, const WORDS: usize> Crypting<'a, D, WORDS> {
    #[inline(always)]
    fn new<C: AeadCore<NonceSize = U16>>(
        packet: &'a mut Packet<'_, C>,
        keyed: impl Fn(&C) -> &DuplexKey<D, WORDS>,
        ending: Ending<'a>,
    ) -> Self {
        let Packet { cipher, nonce, associated_data: header, buffer: message } = packet;
        Self { key: &keyed(cipher).key, nonce: &nonce.0, header, message, ending, next: Next::Load }
    }

    #[inline(always)]
    fn conclude(&mut self, state: &impl Words) {
        let mut valid = [0; 16];
        match &mut self.ending {
            Ending::Write(tag) => match tag.first_chunk_mut() {
                Some(whole) => D::tag(state, whole),
                None => {
                    D::tag(state, &mut valid);
                    tag.iter_mut().zip(valid).for_each(|(to, from)| *to = from);
                }
            },
            Ending::Verify(tag, authentic) => {
                D::tag(state, &mut valid);
                **authentic = tags_match(&mut valid, tag);
            }
            Ending::Discard => {}
        }
    }

    /// The iterator is `dyn` so that one copy of the lanes' code serves all three endings.
    #[inline(never)]
    fn run_all(backend: Backend, jobs: &mut dyn Iterator<Item = Self>) {
        LanesStack::scrubbed(|| run_in_lanes::<D::Permutation, WORDS>(backend, jobs));
    }
}

/// In these calls, `keyed` finds the key within the public type `C`.
impl<D: DuplexAead<WORDS>, const WORDS: usize> DuplexKey<D, WORDS> {
    /// The backend for these packets, unless a plain loop is quicker.
    #[inline(always)]
    fn lanes_for<C: AeadCore>(
        packets: &[Packet<'_, C>],
        keyed: impl Fn(&C) -> &Self,
    ) -> Option<Backend> {
        let backend = keyed(packets.first()?.cipher).backend.into();
        lanes_pay::<D::Permutation, WORDS>(backend, packets.len()).then_some(backend)
    }

    /// Encrypts each packet and writes its tag.
    ///
    /// # Errors
    /// If the slices differ in length.
    #[inline]
    pub fn encrypt_batch<C: AeadCore<NonceSize = U16>>(
        packets: &mut [Packet<'_, C>],
        tags: &mut [Tag<C>],
        keyed: impl Copy + Fn(&C) -> &Self,
    ) -> Result<(), LengthMismatch> {
        LengthMismatch::check(packets.len(), [tags.len()])?;
        let lanes = Self::lanes_for(packets, keyed);
        let pairs = packets.iter_mut().zip(tags);
        if let Some(backend) = lanes {
            let mut jobs =
                pairs.map(|(packet, tag)| Crypting::new(packet, keyed, Ending::Write(tag)));
            Crypting::run_all(backend, &mut jobs);
        } else {
            for (Packet { cipher, nonce, associated_data, buffer }, tag) in pairs {
                *tag = keyed(cipher).encrypt(&nonce.0, associated_data, (*buffer).into());
            }
        }
        Ok(())
    }

    /// Decrypts each packet, and marks those that are authentic.
    ///
    /// # Errors
    /// Unless all are.
    #[inline]
    pub fn decrypt_batch<C: AeadCore<NonceSize = U16>>(
        packets: &mut [Packet<'_, C>],
        tags: &[Tag<C>],
        authentic: &mut [bool],
        keyed: impl Copy + Fn(&C) -> &Self,
    ) -> Result<(), BatchError> {
        authentic.fill(false);
        LengthMismatch::check(packets.len(), [tags.len(), authentic.len()])?;
        let lanes = Self::lanes_for(packets, keyed);
        let all = packets.iter_mut().zip(tags).zip(&mut *authentic);
        let Some(backend) = lanes else {
            for ((Packet { cipher, nonce, associated_data, buffer }, tag), authentic) in all {
                *authentic =
                    keyed(cipher).decrypt(&nonce.0, associated_data, (*buffer).into(), tag).is_ok();
            }
            return BatchError::unless_all(authentic);
        };
        let mut jobs = all.map(|((packet, tag), authentic)| {
            Crypting::new(packet, keyed, Ending::Verify(tag, authentic))
        });
        Crypting::run_all(backend, &mut jobs);

        let verdict = BatchError::unless_all(authentic);
        if verdict.is_err() {
            let rejected = packets.iter_mut().zip(authentic).filter(|(_, authentic)| !**authentic);
            let mut jobs =
                rejected.map(|(packet, _)| Crypting::new(packet, keyed, Ending::Discard));
            Crypting::run_all(backend, &mut jobs);
            LanesStack::after_rejection();
        }
        verdict
    }
}
