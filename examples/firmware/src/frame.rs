//! A frame is a header in the clear, the encrypted reading and an 8-byte tag. The header is the
//! device's id and a counter, both of 32 bits and little-endian. The collector uses this file too.

use gimli_lwc::TruncatedGimliCipher;
use gimli_lwc::aead::{Nonce, Tag, consts::U8};

pub type Cipher = TruncatedGimliCipher<U8>;

pub const HEADER: usize = 8;
/// How much longer a frame is than its reading.
pub const OVERHEAD: usize = HEADER + size_of::<Tag<Cipher>>();

#[derive(Clone, Copy)]
pub struct Header {
    pub device: u32,
    pub counter: u32,
}

impl Header {
    pub fn to_bytes(self) -> [u8; HEADER] {
        (u64::from(self.counter) << 32 | u64::from(self.device)).to_le_bytes()
    }

    /// The header, and then zeros. With the id in it, a guess at a key tests only one device.
    pub fn nonce(self) -> Nonce<Cipher> {
        let mut nonce = Nonce::<Cipher>::default();
        nonce[..HEADER].copy_from_slice(&self.to_bytes());
        nonce
    }
}

impl From<[u8; HEADER]> for Header {
    fn from(bytes: [u8; HEADER]) -> Self {
        let both = u64::from_le_bytes(bytes);
        Self { device: both as u32, counter: (both >> 32) as u32 }
    }
}
