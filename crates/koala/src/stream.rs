//! A stream cipher: keystream block n is the PRF of the nonce and n.

use crate::kirby::{Kirby, KirbyStack};
use crate::prf::{Id, KeySize, Purpose, keyed};
use crate::tuned::{self, Requests, last_blocks};
use cipher::consts::{U16, U24};
use cipher::{
    InOutBuf, Iv, IvSizeUser, Key, KeyIvInit, KeySizeUser, OverflowError, SeekNum, StreamCipher,
    StreamCipherError, StreamCipherSeek,
};
use core::marker::PhantomData;
use quintet_modes::{
    Aligned, KEYSTREAM_BLOCK, KeyIdIvInit, KeystreamBuffer, Scrub, Secret, opaque, uses_backend,
    xor_front,
};
use quintet_simd::Buffer;

/// One block for each value of the 64-bit counter.
const MAX_BYTES: u128 = (KEYSTREAM_BLOCK as u128) << 64;

/// The stream cipher with a 16-byte key and a 15-byte identifier.
///
/// ```
/// use koala_prf::Koala128Stream;
/// use koala_prf::cipher::{KeyIvInit, StreamCipher};
///
/// # let (key, nonce) = ([7; 16].into(), [9; 16].into());
/// let mut buffer = *b"attack at dawn";
/// Koala128Stream::new(&key, &nonce).apply_keystream(&mut buffer);
/// assert_ne!(&buffer, b"attack at dawn");
/// Koala128Stream::new(&key, &nonce).apply_keystream(&mut buffer);
/// assert_eq!(&buffer, b"attack at dawn");
/// ```
pub type Koala128Stream = KoalaStream<U16>;

/// The stream cipher with a 24-byte key and a 7-byte identifier.
///
/// ```
/// use koala_prf::{Koala192Stream, cipher::StreamCipher};
///
/// # let (key, nonce) = ([7; 24].into(), [9; 16].into());
/// let cipher = || Koala192Stream::new_with_id(&key, b"meter42".into(), &nonce);
/// let mut buffer = *b"21.5 C, door open";
/// cipher().apply_keystream(&mut buffer);
///
/// // The receiver may decrypt in pieces of any size.
/// let mut receiver = cipher();
/// buffer.chunks_mut(5).for_each(|piece| receiver.apply_keystream(piece));
/// assert_eq!(&buffer, b"21.5 C, door open");
/// ```
pub type Koala192Stream = KoalaStream<U24>;

/// The seekable Koala stream cipher, with a key of `K` bytes and a 16-byte nonce. It does not
/// authenticate.
///
/// A nonce gives 2⁶⁹ bytes and must never be used twice with one key and identifier. Do not use the
/// same key and identifier for the PRF.
///
/// ```
/// use koala_prf::KoalaStream;
/// use koala_prf::cipher::{KeyIvInit, StreamCipher, StreamCipherSeek, consts::U16};
///
/// # let (key, nonce) = ([7; 16].into(), [9; 16].into());
/// let (mut cipher, mut file) = (KoalaStream::<U16>::new(&key, &nonce), [b'x'; 1000]);
/// cipher.apply_keystream(&mut file);
///
/// // Decrypt only the last four bytes.
/// cipher.seek(996);
/// cipher.apply_keystream(&mut file[996..]);
/// assert_eq!(&file[996..], b"xxxx");
/// ```
#[derive(Clone)]
pub struct KoalaStream<K: KeySize> {
    stream: Secret<Stream>,
    key_size: PhantomData<K>,
}

#[derive(Clone, Copy)]
struct Stream {
    /// After the nonce.
    kirby: Kirby,
    buffer: KeystreamBuffer,
    position: u128,
}

fn keystream_block(kirby: &Kirby, counter: u64, block: &mut [u8; KEYSTREAM_BLOCK]) {
    kirby.output(counter.to_le_bytes(), block);
}

impl Stream {
    fn apply(&mut self, buffer: Buffer<'_>) {
        let (kirby, start) = (&self.kirby, self.position);
        self.position = start.wrapping_add(buffer.len() as u128);
        self.buffer.apply(start as usize, buffer, |mut blocks, spare| {
            let mut counter = start.div_ceil(KEYSTREAM_BLOCK as u128) as u64;
            if tuned::ENABLED && blocks.len() >= last_blocks::LEAST * KEYSTREAM_BLOCK {
                let mut requests = Requests::Keystream { counter, blocks };
                last_blocks::serve(kirby, &mut requests);
                let Requests::Keystream { counter: next, blocks: rest } = requests else { return };
                (counter, blocks) = (next, rest);
            }
            let Aligned(block) = &mut Aligned([0; KEYSTREAM_BLOCK]);
            while !blocks.is_empty() {
                keystream_block(kirby, counter, block);
                xor_front(&mut blocks, block);
                counter = counter.wrapping_add(1);
            }
            if let Some(spare) = spare {
                keystream_block(kirby, counter, spare);
            }
        });
    }

    fn seek(&mut self, position: u128) {
        self.position = position;
        let size = KEYSTREAM_BLOCK as u128;
        if !position.is_multiple_of(size) {
            keystream_block(&self.kirby, (position / size) as u64, &mut self.buffer.0);
        }
    }
}

opaque!([K: KeySize] KoalaStream<K>, "Koala{}Stream", 8 * K::USIZE);
uses_backend!([K: KeySize] KoalaStream<K>, stream.kirby.backend, for_words);

impl<K: KeySize> KoalaStream<K> {
    /// As `KeyIvInit::new`, with an identifier other than zeros; see [`KeyIdInit`](crate::KeyIdInit).
    pub fn new_with_id(key: &Key<Self>, id: &Id<K>, nonce: &Iv<Self>) -> Self {
        KirbyStack::scrubbed(|| {
            let mut kirby = keyed(key, id, Purpose::PrfOrStream);
            kirby.absorb(nonce.as_chunks().0);
            Self {
                stream: Secret::new(Stream { kirby, buffer: KeystreamBuffer::EMPTY, position: 0 }),
                key_size: PhantomData,
            }
        })
    }
}

impl<K: KeySize> KeySizeUser for KoalaStream<K> {
    type KeySize = K;
}

impl<K: KeySize> IvSizeUser for KoalaStream<K> {
    type IvSize = U16;
}

quintet_modes::inherent_new!([K: KeySize] KoalaStream<K>, iv);

impl<K: KeySize> KeyIvInit for KoalaStream<K> {
    fn new(key: &Key<Self>, nonce: &Iv<Self>) -> Self {
        Self::new_with_id(key, &Id::<K>::default(), nonce)
    }
}

impl<K: KeySize> KeyIdIvInit for KoalaStream<K> {
    type IdSize = K::IdSize;

    fn new_with_id(key: &Key<Self>, id: &Id<K>, nonce: &Iv<Self>) -> Self {
        Self::new_with_id(key, id, nonce)
    }
}

impl<K: KeySize> StreamCipher for KoalaStream<K> {
    fn check_remaining(&self, length: usize) -> Result<(), StreamCipherError> {
        if self.stream.position + length as u128 <= MAX_BYTES {
            Ok(())
        } else {
            Err(StreamCipherError)
        }
    }

    fn unchecked_apply_keystream_inout(&mut self, buffer: InOutBuf<'_, '_, u8>) {
        KirbyStack::scrubbed(|| self.stream.apply(buffer));
    }

    fn unchecked_write_keystream(&mut self, buffer: &mut [u8]) {
        buffer.fill(0);
        self.unchecked_apply_keystream_inout(buffer.into());
    }
}

// Positions are converted as "blocks" of one byte: with any other size, `SeekNum` panics on a
// negative `i32`.
impl<K: KeySize> StreamCipherSeek for KoalaStream<K> {
    fn try_current_pos<T: SeekNum>(&self) -> Result<T, OverflowError> {
        T::from_block_byte(self.stream.position, 1, 1)
    }

    fn try_seek<T: SeekNum>(&mut self, position: T) -> Result<(), StreamCipherError> {
        let (position @ ..=MAX_BYTES, _) = position.into_block_byte::<u128>(1)? else {
            return Err(StreamCipherError);
        };
        KirbyStack::scrubbed(|| self.stream.seek(position));
        Ok(())
    }
}
