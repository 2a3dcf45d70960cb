//! The batch calls of GCM and NMH.

use crate::calls::pass;
use crate::mode::{InLanes, Mode};
use crate::traits::Cipher;
use crate::tuned::Work;
use aead::{Error, Tag};
use core::marker::PhantomData;
use lol_cipher::keystream::{Batch, BatchStack, Lane, Limits, run_batch};
use quintet_modes::aead::Packet;
use quintet_modes::batch::LengthMismatch;
use quintet_modes::{Direction, Scrub, tags_match};
use quintet_simd::{Backend, WideFused, truncate, wipe};

#[inline]
pub(crate) fn encrypt_batch<C: Cipher>(
    packets: &mut [Packet<'_, C>],
    tags: &mut [Tag<C>],
) -> Result<(), LengthMismatch> {
    LengthMismatch::check(packets.len(), [tags.len()])?;
    if !packets.iter().all(|packet| {
        C::Mode::fits(packet.associated_data.len() as u64, packet.buffer.len() as u64)
    }) {
        return Err(LengthMismatch);
    }
    run(packets, Seal(tags));
    Ok(())
}

#[inline]
pub(crate) fn decrypt_batch<C: Cipher>(
    packets: &mut [Packet<'_, C>],
    tags: &[Tag<C>],
    verdicts: &mut [aead::Result<()>],
) -> Result<(), LengthMismatch> {
    verdicts.fill(Err(Error));
    LengthMismatch::check(packets.len(), [tags.len(), verdicts.len()])?;
    run(packets, Open(tags, verdicts));
    Ok(())
}

/// What a batch does with its packets' tags.
trait Goal<C: Cipher> {
    const DIRECTION: Direction;

    /// Takes the valid tag of a packet that has had its pass in a lane.
    fn conclude(
        &mut self,
        backend: Backend,
        index: usize,
        lane: &mut Lane<'_>,
        valid: &mut [u8; 16],
    );
    /// Does all for one packet.
    fn alone(&mut self, index: usize, packet: &mut Packet<'_, C>);
}

struct Seal<'t, C: Cipher>(&'t mut [Tag<C>]);

impl<C: Cipher> Goal<C> for Seal<'_, C> {
    const DIRECTION: Direction = Direction::Encrypt;

    #[inline(always)]
    fn conclude(&mut self, _: Backend, index: usize, _: &mut Lane<'_>, valid: &mut [u8; 16]) {
        self.0[index] = truncate(valid);
    }

    #[inline(always)]
    fn alone(&mut self, index: usize, packet: &mut Packet<'_, C>) {
        if let Some(tag) = self.0.get_mut(index) {
            *tag = packet.cipher.keyed().seal::<C::Mode, _, _>(
                packet.nonce,
                packet.associated_data,
                packet.buffer.into(),
            );
        }
    }
}

struct Open<'t, C: Cipher>(&'t [Tag<C>], &'t mut [aead::Result<()>]);

impl<C: Cipher> Goal<C> for Open<'_, C> {
    const DIRECTION: Direction = Direction::Decrypt;

    #[inline(always)]
    fn conclude(
        &mut self,
        backend: Backend,
        index: usize,
        lane: &mut Lane<'_>,
        valid: &mut [u8; 16],
    ) {
        if tags_match(valid, &self.0[index]) {
            self.1[index] = Ok(());
        } else {
            pass::<C::Mode, _>(backend, Work::Restore, lane, valid);
            wipe(valid);
            BatchStack::after_rejection();
        }
    }

    #[inline(always)]
    fn alone(&mut self, index: usize, packet: &mut Packet<'_, C>) {
        if let (Some(tag), Some(verdict)) = (self.0.get(index), self.1.get_mut(index)) {
            *verdict = packet.cipher.keyed().unseal::<C::Mode, _>(
                packet.nonce,
                packet.associated_data,
                packet.buffer.into(),
                tag,
            );
        }
    }
}

/// The first packet's cipher decides the backend. No length class reaches a mode's limits.
#[inline(always)]
fn run<C: Cipher>(packets: &mut [Packet<'_, C>], goal: impl Goal<C>) {
    let Some(first) = packets.first() else { return };
    let backend = first.cipher.keyed().backend;
    let mut batch = Packets { backend, goal, cipher: PhantomData };
    BatchStack::scrubbed(|| run_batch(backend.wide_fused(), packets, &mut batch));
}

struct Packets<C, G> {
    backend: Backend,
    goal: G,
    cipher: PhantomData<C>,
}

impl<C: Cipher, G: Goal<C>> Batch<Packet<'_, C>> for Packets<C, G> {
    type Wide = WideFused;
    type Result = [u8; 16];
    const LIMITS: Limits = C::Mode::LIMITS;

    #[inline(always)]
    fn lane<'p>(packet: &'p mut Packet<'_, C>) -> Lane<'p> {
        packet.cipher.keyed().lane(packet.nonce, packet.associated_data, packet.buffer.into())
    }

    #[inline(always)]
    fn together(wide: WideFused, lanes: &mut [Lane<'_>], tags: &mut [[u8; 16]; 4]) {
        C::Mode::lanes(wide, G::DIRECTION, lanes, tags);
    }

    #[inline(always)]
    fn conclude(&mut self, index: usize, packet: &mut Packet<'_, C>, valid: &mut [u8; 16]) {
        self.goal.conclude(self.backend, index, &mut Self::lane(packet), valid);
    }

    #[inline(always)]
    fn alone(&mut self, index: usize, packet: &mut Packet<'_, C>) {
        self.goal.alone(index, packet);
    }
}
