//! The batch calls of GCM and NMH, on packets or directly on datagrams.

use crate::calls::pass;
use crate::interface::Batched;
use crate::public::Cipher;
use crate::tuned::{Tags, Work};
use aead::Tag;
use lol_cipher::keystream::{BatchStack, Grouped, Lane, Limits, run_batch};
use quintet_modes::aead::{Frame, Packet};
use quintet_modes::batch::{BatchError, LengthMismatch};
use quintet_modes::{Direction, Scrub, tags_match};
use quintet_simd::{Wide, WideFused, is_optimised, truncate, wipe};

#[inline]
pub(crate) fn encrypt_batch<C: Cipher>(
    packets: &mut [Packet<'_, C>],
    tags: &mut [Tag<C>],
) -> Result<(), LengthMismatch> {
    LengthMismatch::check(packets.len(), [tags.len()])?;
    if !all_fit(packets) {
        return Err(LengthMismatch);
    }
    run(
        packets,
        Seal(
            #[inline(always)]
            |index, _: &mut Packet<'_, C>, valid: &[u8]| {
                if let Some(tag) = tags.get_mut(index) {
                    *tag = truncate(valid);
                }
            },
        ),
    );
    Ok(())
}

#[inline]
pub(crate) fn decrypt_batch<C: Cipher>(
    packets: &mut [Packet<'_, C>],
    tags: &[Tag<C>],
    authentic: &mut [bool],
) -> Result<(), BatchError> {
    authentic.fill(false);
    LengthMismatch::check(packets.len(), [tags.len(), authentic.len()])?;
    if !all_fit(packets) {
        return Err(BatchError::TooLong);
    }
    run(
        packets,
        Open(
            #[inline(always)]
            |index, _: &mut Packet<'_, C>| Some(truncate(tags.get::<usize>(index)?)),
            authentic,
        ),
    );
    BatchError::unless_all(authentic)
}

#[inline(always)]
pub(crate) fn crypt_frames<C: Cipher>(
    direction: Direction,
    frames: &mut [Frame<'_, '_, C>],
    passed: &mut [bool],
) {
    match direction {
        Direction::Encrypt => run(
            frames,
            Seal(
                #[inline(always)]
                |index, frame: &mut Frame<'_, '_, C>, valid: &[u8]| {
                    if let Some(passed) = passed.get_mut(index) {
                        *passed = frame.set_tag(valid);
                    }
                },
            ),
        ),
        Direction::Decrypt => run(
            frames,
            Open(
                #[inline(always)]
                |_, frame: &mut Frame<'_, '_, C>| frame.tag(),
                passed,
            ),
        ),
    }
}

#[inline(always)]
pub(crate) fn waits<C: Cipher>(packet: &Packet<'_, C>) -> bool {
    let Some(wide) = packet.cipher.keyed().backend.wide_fused() else { return false };
    C::Mode::LIMITS.admit(wide.blocks(), packet.associated_data.len(), packet.buffer.len())
}

#[inline(always)]
fn all_fit<C: Cipher>(packets: &[Packet<'_, C>]) -> bool {
    packets.iter().all(|packet| C::within_limits(packet.associated_data.len(), packet.buffer.len()))
}

/// An item of a batch, which is within the mode's limits.
trait Item {
    type Cipher: Cipher;

    fn packet(&mut self) -> Packet<'_, Self::Cipher>;

    #[inline(always)]
    fn lane(&mut self) -> Lane<'_> {
        let Packet { cipher, nonce, associated_data, buffer } = self.packet();
        cipher.keyed().lane(nonce, associated_data, buffer.into())
    }
}

type ModeOf<T> = <<T as Item>::Cipher as Cipher>::Mode;

impl<C: Cipher> Item for Packet<'_, C> {
    type Cipher = C;

    #[inline(always)]
    fn packet(&mut self) -> Packet<'_, C> {
        Packet { buffer: self.buffer, ..*self }
    }
}

impl<C: Cipher> Item for Frame<'_, '_, C> {
    type Cipher = C;

    #[inline(always)]
    fn packet(&mut self) -> Packet<'_, C> {
        self.packet()
    }
}

/// Sealing or opening.
trait Task<T> {
    const DIRECTION: Direction;

    /// Takes the valid tag of an item that has had its pass in a lane. Returns false for a rejection.
    fn conclude(&mut self, index: usize, item: &mut T, valid: &mut [u8; 16]) -> bool;
    /// Does all for one item.
    fn alone(&mut self, index: usize, item: &mut T);
}

/// The function stores an item's tag.
struct Seal<F>(F);

impl<T: Item, F: FnMut(usize, &mut T, &[u8])> Task<T> for Seal<F> {
    const DIRECTION: Direction = Direction::Encrypt;

    #[inline(always)]
    fn conclude(&mut self, index: usize, item: &mut T, valid: &mut [u8; 16]) -> bool {
        self.0(index, item, valid);
        true
    }

    #[inline(always)]
    fn alone(&mut self, index: usize, item: &mut T) {
        let (backend, mut valid) = (item.packet().cipher.keyed().backend, [0; 16]);
        pass::<ModeOf<T>, _>(
            backend,
            Work::Crypt(Direction::Encrypt),
            &mut item.lane(),
            &mut valid,
        );
        self.0(index, item, &valid);
    }
}

/// The function finds an item's tag, and the slice takes the verdicts.
struct Open<'a, F>(F, &'a mut [bool]);

impl<T: Item, F: Fn(usize, &mut T) -> Option<Tag<T::Cipher>>> Task<T> for Open<'_, F> {
    const DIRECTION: Direction = Direction::Decrypt;

    #[inline(always)]
    fn conclude(&mut self, index: usize, item: &mut T, valid: &mut [u8; 16]) -> bool {
        if let (Some(tag), Some(authentic)) = (self.0(index, item), self.1.get_mut(index))
            && tags_match(valid, &tag)
        {
            *authentic = true;
            return true;
        }
        let backend = item.packet().cipher.keyed().backend;
        pass::<ModeOf<T>, _>(backend, Work::Restore, &mut item.lane(), valid);
        wipe(valid);
        false
    }

    #[inline(always)]
    fn alone(&mut self, index: usize, item: &mut T) {
        if let (Some(tag), Some(authentic)) = (self.0(index, item), self.1.get_mut(index)) {
            let Packet { cipher, nonce, associated_data, buffer } = item.packet();
            *authentic = cipher
                .keyed()
                .unseal::<ModeOf<T>, _>(nonce, associated_data, buffer.into(), &tag)
                .is_ok();
        }
    }
}

/// The first item's cipher decides whether there are lanes.
#[inline(always)]
fn run<T: Item, K: Task<T>>(items: &mut [T], task: K) {
    let Some(first) = items.first_mut() else { return };
    let wide = first.packet().cipher.keyed().backend.wide_fused().filter(|_| is_optimised());
    let work = move || {
        let mut batch = Items { task, lanes_passed: true };
        run_batch(wide, items, &mut batch);
        batch.lanes_passed
    };
    BatchStack::scrubbed(|| match K::DIRECTION {
        Direction::Encrypt => work(),
        Direction::Decrypt => BatchStack::verified(work),
    });
}

struct Items<K> {
    task: K,
    /// An item that is rejected alone clears the stack itself.
    lanes_passed: bool,
}

impl<T: Item, K: Task<T>> Grouped<T> for Items<K> {
    type Wide = WideFused;
    type Result = [u8; 16];
    const LIMITS: Limits = ModeOf::<T>::LIMITS;

    #[inline(always)]
    fn lane(item: &mut T) -> Lane<'_> {
        item.lane()
    }

    #[inline(always)]
    fn together(wide: WideFused, lanes: &mut [Lane<'_>], tags: &mut Tags) {
        ModeOf::<T>::lanes(wide, K::DIRECTION, lanes, tags);
    }

    #[inline(always)]
    fn conclude(&mut self, index: usize, item: &mut T, valid: &mut [u8; 16]) {
        if !self.task.conclude(index, item, valid) {
            self.lanes_passed = false;
        }
    }

    #[inline(always)]
    fn alone(&mut self, index: usize, item: &mut T) {
        self.task.alone(index, item);
    }
}
