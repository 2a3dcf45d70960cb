//! Sealing and opening any iterator's datagrams, over an AEAD's batches.

use super::{BatchAead, Datagram, Frame, Opened};
use crate::Direction;
use crate::batch::labels::{Labels, Rejected};
use crate::batch::window::{WINDOW, Window, put};
use core::iter::Fuse;
use quintet_simd::own_frame;

/// Encrypts each datagram in place and writes its tag. It calls `each` once for every item, in the
/// order of the input, with the item's label and the bytes to send. A label may have any type.
///
/// A datagram that is too short for its header and tag, or too long for the cipher, is left
/// untouched and gives [`Rejected`]. Up to 64 datagrams are sealed side by side.
///
/// ```
/// # use gimli_lwc::{Datagram, GimliCipher, Rejected, seal_all};
/// # let cipher = &GimliCipher::new(&[7; 32].into());
/// let mut roomy = [&b"id:4"[..], b"21.5 C", &[0; 16]].concat();
/// let mut cramped = [&b"id:5"[..], b"21.5 C"].concat();
/// let datagrams = [
///     ("alice", Datagram::new(cipher, [4; 16].into(), &mut roomy, 4)),
///     ("bob", Datagram::new(cipher, [5; 16].into(), &mut cramped, 4)),
/// ];
/// seal_all(datagrams, |result| match result {
///     Ok((peer, bytes)) => assert_eq!((peer, bytes.len()), ("alice", 26)),
///     Err(Rejected(peer)) => assert_eq!(peer, "bob"),
/// });
/// ```
#[inline]
pub fn seal_all<'c, 'b, C: BatchAead + 'c, L>(
    datagrams: impl IntoIterator<Item = (L, Datagram<'c, 'b, C>)>,
    mut each: impl FnMut(Result<(L, &'b mut [u8]), Rejected<L>>),
) {
    for result in &mut Results::<_, L, C, true>::new(datagrams.into_iter()) {
        each(match result {
            Ok((label, sealed)) => Ok((label, sealed.into_bytes())),
            Err(rejected) => Err(rejected),
        });
    }
}

/// Verifies and decrypts each datagram in place. It gives one result for every item, in the order
/// of the input, with the item's label. A label may have any type.
///
/// A datagram that is forged, too short or too long gives [`Rejected`], and stays as it arrived.
/// Up to 64 datagrams are taken ahead of their results and opened side by side. If the iterator is
/// dropped early, each datagram is either as it arrived, or verified and decrypted.
///
/// ```
/// # use gimli_lwc::{Datagram, GimliCipher, Rejected, open_all, seal_all};
/// # let (cipher, nonce) = (&GimliCipher::new(&[7; 32].into()), [9; 16].into());
/// # let mut genuine = [&b"id:4"[..], b"21.5 C", &[0; 16]].concat();
/// # seal_all([((), Datagram::new(cipher, nonce, &mut genuine, 4))], |_| ());
/// let mut received = [("mallory", vec![0; 3]), ("eve", vec![0; 26]), ("alice", genuine)];
/// let datagrams = received.iter_mut().map(|(peer, bytes)| (*peer, Datagram::new(cipher, nonce, bytes, 4)));
/// for result in open_all(datagrams) {
///     match result {
///         Ok((peer, opened)) => assert_eq!((peer, opened.plaintext()), ("alice", &b"21.5 C"[..])),
///         Err(Rejected(peer)) => assert_ne!(peer, "alice"),
///     }
/// }
/// ```
///
/// An unused result is a warning:
///
/// ```compile_fail
/// #![deny(unused_must_use)]
/// # use gimli_lwc::{Datagram, GimliCipher, open_all};
/// # let datagrams: [((), Datagram<GimliCipher>); 0] = [];
/// open_all(datagrams);
/// ```
#[inline(always)]
pub fn open_all<'c, 'b, C: BatchAead + 'c, L>(
    datagrams: impl IntoIterator<Item = (L, Datagram<'c, 'b, C>)>,
) -> impl Iterator<Item = Result<(L, Opened<'b>), Rejected<L>>> {
    Results::<_, L, C, false>::new(datagrams.into_iter())
}

/// Fewer datagrams gain less from lanes than it costs to arrange them.
const LEAST: usize = 4;

struct Results<'c, 'b, I, L, C: BatchAead, const SEALS: bool> {
    source: Fuse<I>,
    labels: Labels<L>,
    frames: Window<Frame<'c, 'b, C>>,
}

impl<'c, 'b, I, L, C: BatchAead, const SEALS: bool> Results<'c, 'b, I, L, C, SEALS>
where
    I: Iterator<Item = (L, Datagram<'c, 'b, C>)>,
{
    const DIRECTION: Direction = if SEALS { Direction::Encrypt } else { Direction::Decrypt };

    #[inline]
    fn new(source: I) -> Self {
        Self { source: source.fuse(), labels: Labels::new(), frames: Window::new() }
    }

    /// Fills a window that begins with this item, and works on it.
    #[inline(always)]
    fn run_window(&mut self, label: L, frame: Frame<'c, 'b, C>) {
        self.labels.restart();
        self.frames.clear();
        self.labels.push(label, true);
        put(&mut self.frames, frame);
        while !self.labels.is_full()
            && let Some((label, datagram)) = self.source.next()
        {
            if let Some(frame) = datagram.checked() {
                self.labels.push(label, true);
                put(&mut self.frames, frame);
            } else {
                self.labels.push(label, false);
            }
        }
        let passed = self.labels.passed.get_mut(..self.frames.len()).unwrap_or_default();
        own_frame!(C::crypt_frames(Self::DIRECTION, &mut self.frames, passed));
    }
}

impl<'c, 'b, I, L, C: BatchAead, const SEALS: bool> Iterator for Results<'c, 'b, I, L, C, SEALS>
where
    I: Iterator<Item = (L, Datagram<'c, 'b, C>)>,
{
    type Item = Result<(L, Opened<'b>), Rejected<L>>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if WINDOW == 1 || self.labels.waiting() == 0 {
            let (label, datagram) = self.source.next()?;
            let Some(mut frame) = datagram.checked() else { return Some(Err(Rejected(label))) };
            let few = matches!(self.source.size_hint(), (_, Some(more)) if more < LEAST - 1);
            if WINDOW == 1 || few || !C::waits(&frame.packet()) {
                let passed = own_frame!(frame.crypt(Self::DIRECTION));
                return Some(if passed { Ok((label, frame.take())) } else { Err(Rejected(label)) });
            }
            self.run_window(label, frame);
        }
        let (label, passed) = self.labels.pop()?;
        Some(match passed.and_then(|index| self.frames.get_mut(index)) {
            Some(frame) => Ok((label, frame.take())),
            None => Err(Rejected(label)),
        })
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.labels.size_hint(&self.source)
    }
}
