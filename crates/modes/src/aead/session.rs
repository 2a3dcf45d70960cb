//! The state of one message, on which the incremental and vectored calls are built.

use crate::{Direction, Scrub};
use quintet_simd::{Buffer, MICROCONTROLLER, wipe};

/// The state of one message, in either direction. Nothing here enforces the order of the calls.
/// Its full tag has `N` bytes.
pub trait Session<const N: usize = 16> {
    /// The stack that its calls take.
    type Stack: Scrub;

    /// Does what must come before any input. A state that is made in place and then begun takes
    /// half the stack of one that is begun and then moved.
    #[inline]
    fn begin(&mut self) {}
    /// Takes more associated data.
    fn associate(&mut self, data: &[u8]);
    /// Ends the associated data.
    fn end_header(&mut self);
    /// Encrypts or decrypts more of the message.
    fn crypt(&mut self, direction: Direction, piece: Buffer<'_>);
    /// Ends the message, writes the full tag, and erases other copies of it.
    fn finish(&mut self, tag: &mut [u8; N]);

    /// All of those in turn, for a message that is in one place.
    #[inline]
    fn pass(&mut self, header: &[u8], direction: Direction, text: Buffer<'_>, tag: &mut [u8; N]) {
        self.begin();
        self.associate(header);
        self.end_header();
        self.crypt(direction, text);
        self.finish(tag);
    }

    /// Takes more ciphertext, only for the tag. It does not mix with `crypt` in one message.
    #[inline]
    fn authenticate(&mut self, ciphertext: &[u8]) {
        let mut scratch = [0; if MICROCONTROLLER { 32 } else { 256 }];
        for piece in ciphertext.chunks(scratch.len()) {
            if let Some(Ok(buffer)) =
                scratch.get_mut(..piece.len()).map(|to| Buffer::new(piece, to))
            {
                self.crypt(Direction::Decrypt, buffer);
            }
        }
        wipe(&mut scratch);
    }

    /// Whether so many more bytes of associated data and of message are within the limits.
    #[inline(always)]
    fn has_room(&self, _header: u64, _message: u64) -> bool {
        true
    }
}
