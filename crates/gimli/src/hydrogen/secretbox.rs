//! `hydro_secretbox_*`: one duplex pass makes a synthetic IV, and a second one encrypts.

use super::hash::Kmac;
use super::{Context, Error, HEADER, HydrogenStack, Key, MessageId, PAYLOAD};
use crate::sponge::{PAPER, Sponge};
use aead::inout::InOutBuf;
use aead::rand_core::TryCryptoRng;
use quintet_modes::aead::open;
use quintet_modes::duplex::Padding;
use quintet_modes::{Aligned, Direction, Flow, Scrub, Secret, opaque, uses_backend};
use quintet_simd::{Backend, Buffer, wipe};

type Iv = [u8; 20];
type Header = [u8; SecretBox::HEADER_LEN];

/// What sets the two passes apart.
struct Pass {
    key_tag: u32,
    padding: Padding,
    final_tag: u32,
}

const SIV_PASS: Pass = Pass { key_tag: 0xfe << 24, padding: PAPER, final_tag: 0xf8 << 24 };
const CRYPT_PASS: Pass =
    Pass { key_tag: 0xff << 24, padding: Padding { first: 0x01, ..PAPER }, final_tag: 0x08 << 24 };

/// libhydrogen's secretbox. A box is a 20-byte synthetic IV, a 16-byte MAC and the ciphertext.
///
/// There is no nonce to manage. If the generator is weak, equal messages may give equal boxes.
///
/// ```
/// use gimli_lwc::hydrogen::{Error, MessageId, SecretBox};
///
/// # let (key, mut rng) = ([7; 32], getrandom::SysRng);
/// let secretbox = SecretBox::new(&key);
/// let [first, second] = [1, 2].map(|n| MessageId::counter(n).expect("below 2^56"));
/// let mut boxed = [0; SecretBox::HEADER_LEN + 4];
/// secretbox.seal(&mut rng, b"commands", first, b"open", &mut boxed)?;
///
/// let mut message = [0; 4];
/// secretbox.open(b"commands", first, &boxed, &mut message)?;
/// assert_eq!(&message, b"open");
///
/// // The box cannot be replayed as the next message.
/// let replayed = secretbox.open(b"commands", second, &boxed, &mut message);
/// assert_eq!(replayed, Err(Error::Forged));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct SecretBox(Secret<BoxKey>);

#[derive(Clone, Copy)]
struct BoxKey {
    key: Aligned<32>,
    backend: Backend,
}

opaque!([] SecretBox, "hydrogen::SecretBox");
uses_backend!([] SecretBox, 0.backend, for_words);

impl SecretBox {
    /// How much longer a box is than its message.
    pub const HEADER_LEN: usize = 36;

    /// Creates a secretbox with this key.
    pub fn new(key: &Key) -> Self {
        Self(Secret::new(BoxKey { key: Aligned(*key), backend: Backend::detect() }))
    }

    /// Encrypts `message` into `boxed`.
    ///
    /// # Errors
    /// [`Error::BoxLength`] or [`Error::Random`]. `boxed` is then untouched.
    #[cfg_attr(target_arch = "avr", inline(always))] // See `pass`.
    pub fn seal<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        context: &Context,
        message_id: MessageId,
        message: &[u8],
        boxed: &mut [u8],
    ) -> Result<(), Error> {
        let (header, ciphertext) = boxed.split_first_chunk_mut().ok_or(Error::BoxLength)?;
        let buffer = InOutBuf::new(message, ciphertext).map_err(|_| Error::BoxLength)?;
        HydrogenStack::scrubbed(|| self.encrypt(rng, context, message_id, header, buffer))
    }

    /// Turns `boxed` into a box. The message must follow its first [`HEADER_LEN`](Self::HEADER_LEN)
    /// bytes, which are overwritten.
    ///
    /// ```
    /// use gimli_lwc::hydrogen::{MessageId, SecretBox};
    ///
    /// # let (key, mut rng) = ([7; 32], getrandom::SysRng);
    /// let secretbox = SecretBox::new(&key);
    /// let mut packet = [0; SecretBox::HEADER_LEN + 5];
    /// packet[SecretBox::HEADER_LEN..].copy_from_slice(b"21.5C");
    /// secretbox.seal_in_place(&mut rng, b"readings", MessageId::ZERO, &mut packet)?;
    /// assert_eq!(secretbox.open_in_place(b"readings", MessageId::ZERO, &mut packet)?, b"21.5C");
    /// # Ok::<(), gimli_lwc::hydrogen::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::BoxLength`] or [`Error::Random`]. `boxed` is then untouched.
    pub fn seal_in_place<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        context: &Context,
        message_id: MessageId,
        boxed: &mut [u8],
    ) -> Result<(), Error> {
        let (header, message) = boxed.split_first_chunk_mut().ok_or(Error::BoxLength)?;
        HydrogenStack::scrubbed(|| self.encrypt(rng, context, message_id, header, message.into()))
    }

    /// Verifies `boxed` and decrypts it into `message`.
    ///
    /// # Errors
    /// [`Error::BoxLength`], which leaves `message` untouched, or [`Error::Forged`], which leaves
    /// zeros in it.
    #[cfg_attr(target_arch = "avr", inline(always))] // See `pass`.
    pub fn open(
        &self,
        context: &Context,
        message_id: MessageId,
        boxed: &[u8],
        message: &mut [u8],
    ) -> Result<(), Error> {
        let (header, ciphertext) = boxed.split_first_chunk().ok_or(Error::BoxLength)?;
        let buffer = InOutBuf::new(ciphertext, message).map_err(|_| Error::BoxLength)?;
        HydrogenStack::scrubbed(|| self.decrypt(context, message_id, header, buffer))
    }

    /// Verifies `boxed`, decrypts it in place, and returns the part that is the message.
    ///
    /// ```
    /// use gimli_lwc::hydrogen::{Error, MessageId, SecretBox};
    ///
    /// # let (secretbox, mut packet) = (SecretBox::new(&[7; 32]), [0; 41]);
    /// # secretbox.seal(&mut getrandom::SysRng, b"readings", MessageId::ZERO, b"21.5C", &mut packet)?;
    /// assert_eq!(secretbox.open_in_place(b"commands", MessageId::ZERO, &mut packet), Err(Error::Forged));
    /// assert_eq!(secretbox.open_in_place(b"readings", MessageId::ZERO, &mut packet)?, b"21.5C");
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::BoxLength`] or [`Error::Forged`]. `boxed` is then as it was.
    pub fn open_in_place<'a>(
        &self,
        context: &Context,
        message_id: MessageId,
        boxed: &'a mut [u8],
    ) -> Result<&'a mut [u8], Error> {
        let (header, message) = boxed.split_first_chunk_mut().ok_or(Error::BoxLength)?;
        HydrogenStack::scrubbed(|| self.decrypt(context, message_id, header, message.into()))?;
        Ok(message)
    }

    /// Makes a probe to send with a box, so that a receiver can reject a long box from someone
    /// without the key before reading all of it. `boxed` is the box, or only its header.
    ///
    /// A probe covers only the box's MAC, and anyone who has seen one can send it again with another
    /// ciphertext. Only opening a box shows that it is genuine.
    ///
    /// ```
    /// use gimli_lwc::hydrogen::{MessageId, SecretBox};
    ///
    /// # let (secretbox, mut boxed) = (SecretBox::new(&[7; 32]), [0; 41]);
    /// # secretbox.seal(&mut getrandom::SysRng, b"readings", MessageId::ZERO, b"21.5C", &mut boxed)?;
    /// let probe = secretbox.probe(b"readings", &boxed)?;
    /// secretbox.verify_probe(b"readings", &boxed[..SecretBox::HEADER_LEN], &probe)?;
    /// # Ok::<(), gimli_lwc::hydrogen::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::BoxLength`] if `boxed` is shorter than a header.
    pub fn probe(&self, context: &Context, boxed: &[u8]) -> Result<[u8; 16], Error> {
        let mut probe = [0; 16];
        self.hash_mac(context, boxed, |hash| hash.finalize(&mut probe))?;
        Ok(probe)
    }

    /// Checks in constant time that [`probe`](Self::probe) gives `received` for this box or header.
    ///
    /// ```
    /// use gimli_lwc::hydrogen::{Error, SecretBox};
    ///
    /// # let (secretbox, header) = (SecretBox::new(&[7; 32]), [0; SecretBox::HEADER_LEN]);
    /// assert_eq!(secretbox.verify_probe(b"readings", &header, &[0; 16]), Err(Error::Forged));
    /// ```
    ///
    /// # Errors
    /// [`Error::BoxLength`] if `boxed` is shorter than a header, or [`Error::Forged`].
    pub fn verify_probe(
        &self,
        context: &Context,
        boxed: &[u8],
        received: &[u8; 16],
    ) -> Result<(), Error> {
        self.hash_mac(context, boxed, |hash| hash.verify(received))
    }

    /// Gives `end` the keyed hash of the box's MAC.
    #[inline(always)]
    fn hash_mac(
        &self,
        context: &Context,
        boxed: &[u8],
        end: impl FnOnce(&mut Kmac) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let header: &Header = boxed.first_chunk().ok_or(Error::BoxLength)?;
        HydrogenStack::scrubbed(|| {
            let mut hash = Kmac::new(self.0.backend, context, &self.0.key.0);
            hash.0.absorb(&header[size_of::<Iv>()..]);
            end(&mut hash)
        })
    }

    #[inline(always)]
    fn encrypt<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        context: &Context,
        message_id: MessageId,
        header: &mut Header,
        buffer: Buffer<'_>,
    ) -> Result<(), Error> {
        let (siv, mac) = header.split_first_chunk_mut::<20>().ok_or(Error::BoxLength)?;
        let mut iv = Iv::default();
        rng.try_fill_bytes(&mut iv).map_err(|_| Error::Random)?;
        self.pass(&SIV_PASS, context, message_id, &iv, Flow::Absorb(buffer.get_in()), siv);
        let message = Flow::Crypt(Direction::Encrypt, buffer);
        self.pass(&CRYPT_PASS, context, message_id, siv, message, mac);
        Ok(())
    }

    #[inline(always)]
    fn decrypt(
        &self,
        context: &Context,
        message_id: MessageId,
        header: &Header,
        buffer: Buffer<'_>,
    ) -> Result<(), Error> {
        let (siv, mac) = header.split_first_chunk::<20>().ok_or(Error::BoxLength)?;
        open::<HydrogenStack, 16>(
            buffer,
            mac,
            #[inline(never)]
            |direction, buffer, valid| {
                self.pass(
                    &CRYPT_PASS,
                    context,
                    message_id,
                    siv,
                    Flow::Crypt(direction, buffer),
                    valid,
                );
            },
        )
        .map_err(|_| Error::Forged)
    }

    /// Runs one pass, and fills `result` from byte 16 of the last state on.
    // On large AVRs, the compiler misplaces the arguments that do not fit in registers.
    #[cfg_attr(target_arch = "avr", inline(always))]
    fn pass(
        &self,
        pass: &Pass,
        context: &Context,
        message_id: MessageId,
        iv: &Iv,
        message: Flow<'_>,
        result: &mut [u8],
    ) {
        let mut sponge = Sponge::new(self.0.backend, [0; 12]);
        sponge.run(HEADER, Flow::Absorb(b"\x06sbx256\x08"));
        sponge.run(HEADER, Flow::Absorb(context));
        sponge.run(pass.key_tag, Flow::Absorb(&self.0.key.0));

        // The id starts at offset 4, on top of the IV's last byte.
        let mut nonce = [0; 32];
        let [.., a, b, c, d, e, f, g, h, _, _, _, _] = &mut nonce;
        [*a, *b, *c, *d, *e, *f, *g, *h] = message_id.to_libhydrogen().to_le_bytes();
        let [length, rest @ ..] = &mut nonce;
        *length = iv.len() as u8;
        for (to, from) in rest.iter_mut().zip(iv) {
            *to ^= from;
        }
        sponge.run(HEADER, Flow::Absorb(&nonce));

        sponge.run(PAYLOAD, message);
        sponge.pad(PAYLOAD, pass.padding);

        for _ in 0..2 {
            let [_, _, _, _, capacity @ ..] = &mut sponge.state;
            for (word, key) in capacity.iter_mut().zip(self.0.key.0.as_chunks().0) {
                *word ^= u32::from_le_bytes(*key);
            }
            sponge.permute(pass.final_tag);
        }
        let [_, _, _, _, capacity @ ..] = &sponge.state;
        for (bytes, word) in result.as_chunks_mut().0.iter_mut().zip(capacity) {
            *bytes = word.to_le_bytes();
        }
        wipe(&mut sponge.state);
    }
}
