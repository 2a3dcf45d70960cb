//! What becomes of the tags in a MAC's batch, whatever their size.

use super::{BatchError, LengthMismatch};
use crate::{Scrub, tags_match};
use digest::array::{Array, ArraySize};
use quintet_simd::{own_frame, wipe};

/// The tags of a batch, to be written or checked in turn.
pub struct Tags<'a> {
    size: usize,
    count: usize,
    usage: TagUse<'a>,
}

enum TagUse<'a> {
    Write(&'a mut [u8]),
    Verify(&'a [u8], &'a mut [bool]),
}

/// One tag, to be written or checked.
pub struct TagSlot<'a>(TagUse<'a>);

impl<'a> Tags<'a> {
    /// Tags that are to be written.
    #[inline(always)]
    pub fn write<T: ArraySize>(tags: &'a mut [Array<u8, T>]) -> Self {
        let count = tags.len();
        Self { size: T::USIZE, count, usage: TagUse::Write(Array::slice_as_flattened_mut(tags)) }
    }

    /// Lets `work` check the tags. None is authentic until it has passed.
    ///
    /// # Errors
    /// If `work` or this finds slices of different lengths, or a tag has not passed.
    #[inline(always)]
    pub fn verify<T: ArraySize>(
        tags: &[Array<u8, T>],
        authentic: &mut [bool],
        work: impl FnOnce(Tags<'_>) -> Result<(), LengthMismatch>,
    ) -> Result<(), BatchError> {
        authentic.fill(false);
        LengthMismatch::check(tags.len(), [authentic.len()])?;
        let usage = TagUse::Verify(Array::slice_as_flattened(tags), authentic);
        work(Tags { size: T::USIZE, count: tags.len(), usage })?;
        BatchError::unless_all(authentic)
    }

    /// Lets `work` settle the tags, and then clears as much stack as the outcome calls for.
    #[inline(always)]
    pub fn scrubbed<S: Scrub>(mut self, work: impl FnOnce(Tags<'_>)) {
        let settle = || {
            let usage = match &mut self.usage {
                TagUse::Write(tags) => TagUse::Write(tags),
                TagUse::Verify(tags, authentic) => TagUse::Verify(tags, authentic),
            };
            work(Tags { size: self.size, count: self.count, usage });
            !matches!(&self.usage, TagUse::Verify(_, authentic) if authentic.contains(&false))
        };
        S::scrubbed(|| S::verified(settle));
    }
}

impl<'a> Iterator for Tags<'a> {
    type Item = TagSlot<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<TagSlot<'a>> {
        self.count = self.count.checked_sub(1)?;
        Some(TagSlot(match &mut self.usage {
            TagUse::Write(tags) => TagUse::Write(take_mut(tags, self.size)?),
            TagUse::Verify(tags, authentic) => {
                let tag = tags.get(..self.size)?;
                *tags = &tags[self.size..];
                TagUse::Verify(tag, take_mut(authentic, 1)?)
            }
        }))
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.count, Some(self.count))
    }
}

impl ExactSizeIterator for Tags<'_> {}

#[inline(always)]
fn take_mut<'a, T>(items: &mut &'a mut [T], count: usize) -> Option<&'a mut [T]> {
    let front;
    (front, *items) = core::mem::take(items).split_at_mut_checked(count)?;
    Some(front)
}

impl TagSlot<'_> {
    /// Writes or checks the tag, which is the front of `valid`.
    #[inline(always)]
    pub fn settle<const N: usize>(&mut self, valid: &mut [u8; N]) {
        own_frame!(match &mut self.0 {
            TagUse::Write(tag) => match tag.first_chunk_mut() {
                Some(whole) => *whole = *valid,
                None => tag.iter_mut().zip(valid).for_each(|(to, from)| *to = *from),
            },
            TagUse::Verify(tag, authentic) => {
                // Folded into one block, so that there is one verdict and none for a part.
                let mut difference = [0; 16];
                match tag.first_chunk::<N>() {
                    Some(whole) => fold(&mut difference, valid, whole),
                    None => fold(&mut difference, valid, tag),
                }
                wipe(valid);
                authentic.fill(tags_match(&mut difference, &[0; 16]));
            }
        })
    }
}

#[inline(always)]
fn fold(difference: &mut [u8; 16], valid: &[u8], received: &[u8]) {
    for (i, (a, b)) in valid.iter().zip(received).enumerate() {
        difference[i % 16] |= a ^ b;
    }
}
