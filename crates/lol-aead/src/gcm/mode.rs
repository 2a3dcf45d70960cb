//! SC-GCM (Appendix A.1 of the paper), over any stream cipher.

use super::ghash::Ghash;
use crate::interface::{Batched, Mode, OverLol};
use crate::tuned::{self, Tags, Work};
use lol_cipher::cipher::StreamCipher;
use lol_cipher::keystream::{CHUNK, Design, Keystream, Lane, Limits, LolStack};
use quintet_modes::Direction;
use quintet_modes::aead::Session;
use quintet_simd::{Backend, Buffer, Fused, Take, WideFused, wipe};

/// One message.
#[derive(Clone, Copy)]
pub struct Gcm<K> {
    pub keystream: K,
    pub ghash: Ghash,
    /// M_T, which hides the hash.
    mask: [u8; 16],
    /// The bytes so far of the associated data and of the message.
    lengths: [u64; 2],
}

impl<K: StreamCipher> Session for Gcm<K> {
    type Stack = LolStack;

    /// Z⁰ is the hash key H, and Z¹ is the mask.
    #[inline]
    fn begin(&mut self) {
        let mut z = [[0; 16]; 2];
        self.keystream.unchecked_apply_keystream(z.as_flattened_mut());
        [self.ghash.key, self.mask] = z;
        wipe(z.as_flattened_mut());
    }

    #[inline]
    fn associate(&mut self, data: &[u8]) {
        self.lengths[0] += data.len() as u64;
        self.ghash.update(data);
    }

    #[inline]
    fn end_header(&mut self) {
        self.ghash.pad();
    }

    /// The rest of the keystream encrypts, and the ciphertext is hashed.
    #[inline]
    fn crypt(&mut self, direction: Direction, mut piece: Buffer<'_>) {
        if direction == Direction::Decrypt {
            self.authenticate(piece.get_in());
        }
        self.keystream.unchecked_apply_keystream_inout(piece.reborrow());
        if direction == Direction::Encrypt {
            self.authenticate(piece.get_out());
        }
    }

    #[inline]
    fn authenticate(&mut self, ciphertext: &[u8]) {
        self.lengths[1] += ciphertext.len() as u64;
        self.ghash.update(ciphertext);
    }

    /// The hash ends with both lengths in bits, and the tag is its sum with the mask.
    #[inline]
    fn finish(&mut self, tag: &mut [u8; 16]) {
        let [header, message] = self.lengths;
        self.ghash.pad();
        self.ghash
            .finish([(8 * header).to_be_bytes(), (8 * message).to_be_bytes()], &mut self.mask);
        *tag = self.mask;
        wipe(&mut self.mask);
    }

    #[inline]
    fn has_room(&self, header: u64, message: u64) -> bool {
        Self::fits(self.lengths[0].saturating_add(header), self.lengths[1].saturating_add(message))
    }
}

impl<K: StreamCipher> Mode for Gcm<K> {
    type Keystream = K;

    #[inline(always)]
    fn new(backend: Backend, keystream: K) -> Self {
        Self { keystream, ghash: Ghash::new(backend), mask: [0; 16], lengths: [0; 2] }
    }

    /// The limits of NIST SP 800-38D.
    #[inline]
    fn fits(header: u64, message: u64) -> bool {
        header < 1 << 61 && message <= (1 << 36) - 32
    }

    #[inline]
    fn keystream_length(_: u64, message: u64) -> u64 {
        32 + message
    }

    #[inline(always)]
    fn run(&mut self, work: Work, header: &[u8], text: Buffer<'_>, tag: &mut [u8; 16]) {
        if let Work::Crypt(direction) = work {
            return self.pass(header, direction, text, tag);
        }
        self.begin();
        self.keystream.unchecked_apply_keystream_inout(text);
        wipe(&mut self.mask);
    }
}

impl<D: Design> Gcm<Keystream<D>> {
    /// `crypt`, fused from the start of the next chunk on. Apart, the phases take a fifth longer.
    #[inline]
    pub fn crypt_piece(&mut self, direction: Direction, mut piece: Buffer<'_>) {
        let Some(fused) = self.ghash.backend.fused() else { return self.crypt(direction, piece) };
        let front = self.lengths[1].wrapping_neg() as usize % CHUNK;
        if front != 0 {
            self.crypt(direction, piece.take_up_to(front));
        }
        if !piece.is_empty() {
            self.lengths[1] += piece.len() as u64;
            let (key, sum) = self.ghash.lend(piece.len());
            tuned::gcm::piece(fused, &mut self.keystream, key, sum, direction, piece);
        }
    }
}

impl<D: Design> OverLol for Gcm<Keystream<D>> {
    type Design = D;

    #[inline(always)]
    fn packet(fused: Fused, work: Work, message: &mut Lane<'_>, tag: &mut [u8; 16]) -> bool {
        tuned::gcm::packet::<D>(fused, work, message, tag)
    }
}

impl<D: Design> Batched for Gcm<Keystream<D>> {
    const LIMITS: Limits = tuned::gcm_lanes::limits::<D>();

    #[inline(always)]
    fn lanes(wide: WideFused, direction: Direction, lanes: &mut [Lane<'_>], tags: &mut Tags) {
        tuned::gcm_lanes::RUN[D::INDEX](wide, direction, lanes, tags);
    }
}

#[test]
fn the_limits_count_every_piece() {
    let mut gcm =
        Gcm::new(Backend::detect(), crate::LolMini::new(&[1; 32].into(), &[2; 16].into()));
    gcm.lengths = [(1 << 61) - 9, (1 << 36) - 32 - 5];
    gcm.associate(&[0; 3]);
    gcm.end_header();
    gcm.crypt(Direction::Encrypt, (&mut [0; 2][..]).into());
    assert!(gcm.has_room(5, 3));
    assert!(!gcm.has_room(6, 3));
    assert!(!gcm.has_room(5, 4));
}
