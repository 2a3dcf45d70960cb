//! The other libraries, each through its quickest public call.

use crate::batches::Batch;
use crate::race::Work;
use crate::single::{self, opaque, over};
use std::convert::identity;
use std::hint::black_box;

/// A name, and the work for a message length.
pub type Peer = (&'static str, fn(usize) -> Work);

/// An AEAD of another library, on one message with no header and on a batch of packets.
#[derive(Clone, Copy)]
pub struct PeerAead {
    pub peer: Peer,
    pub packets: fn(&Batch) -> Work,
}

fn random<const N: usize>() -> [u8; N] {
    std::array::from_fn(|_| fastrand::u8(..))
}

macro_rules! peer_aead {
    ($name:literal, $key:expr, $seal:expr) => {
        PeerAead {
            peer: ($name, |length| {
                let key = $key;
                over(length, move |buffer| $seal(&key, opaque(), &[][..], buffer))
            }),
            packets: |batch| {
                batch.each(
                    || ($key, random()),
                    |(key, nonce), header, buffer| $seal(key, *nonce, header, buffer),
                )
            },
        }
    };
}

/// `aws-lc-rs` has the interface of `ring`.
macro_rules! like_ring {
    ($name:literal, $library:ident, $ALGORITHM:ident) => {{
        use $library::aead::{Aad, LessSafeKey, Nonce, UnboundKey, $ALGORITHM};
        fn seal(key: &LessSafeKey, nonce: [u8; 12], header: &[u8], buffer: &mut [u8]) {
            let nonce = Nonce::assume_unique_for_key(nonce);
            let tag = key.seal_in_place_separate_tag(nonce, Aad::from(header), buffer);
            black_box(tag.expect("within the limit").as_ref());
        }
        peer_aead!(
            $name,
            LessSafeKey::new(UnboundKey::new(&$ALGORITHM, &random::<32>()).expect("32 bytes")),
            seal
        )
    }};
}

macro_rules! aegis {
    ($name:literal, $module:ident::$Aegis:ident) => {{
        fn seal(key: &[u8; 32], nonce: [u8; 32], header: &[u8], buffer: &mut [u8]) {
            black_box(
                aegis::$module::$Aegis::<16>::new(key, &nonce).encrypt_in_place(buffer, header),
            );
        }
        peer_aead!($name, random::<32>(), seal)
    }};
}

/// Which is quicker depends on the processor and the length. Only the last uses AVX-512.
pub const AES_GCM: [PeerAead; 2] = [
    like_ring!("`ring` AES-256-GCM", ring, AES_256_GCM),
    like_ring!("`aws-lc-rs` AES-256-GCM", aws_lc_rs, AES_256_GCM),
];

/// The first suits packets, and the others long messages. The last is for AVX-512.
pub const AEGIS: [PeerAead; 3] = [
    aegis!("`aegis` AEGIS-256", aegis256::Aegis256),
    aegis!("`aegis` AEGIS-256X2", aegis256x2::Aegis256X2),
    aegis!("`aegis` AEGIS-256X4", aegis256x4::Aegis256X4),
];

pub const CHACHA20_POLY1305: Peer =
    like_ring!("`ring` ChaCha20-Poly1305", ring, CHACHA20_POLY1305).peer;

pub const GIMLI_CIPHER: Peer = ("`gimli-crypto` cipher", |length| {
    over(length, |buffer| {
        black_box(gimli_crypto::encrypt_in_place(&opaque(), &opaque(), &[], buffer));
    })
});

pub const GIMLI_HASH: Peer = ("`gimli-crypto` hash", |length| {
    over(length, |buffer| {
        black_box(gimli_crypto::hash(buffer));
    })
});

pub const SHA_256: Peer = ("`ring` SHA-256", |length| {
    over(length, |buffer| {
        black_box(ring::digest::digest(&ring::digest::SHA256, buffer));
    })
});

pub const BLAKE3: Peer = ("`blake3`", |length| {
    over(length, |buffer| {
        black_box(blake3::hash(buffer));
    })
});

pub const SIPHASH: Peer = ("`siphasher` 2-4", |length| {
    over(length, |buffer| {
        black_box(siphasher::sip::SipHasher24::new_with_key(&opaque()).hash(buffer));
    })
});

pub const RUSTCRYPTO_GCM: Peer =
    ("`aes-gcm` AES-256", |length| single::encrypt::<aes_gcm::Aes256Gcm>(length, identity));
pub const ASCON_AEAD: Peer =
    ("`ascon-aead`", |length| single::encrypt::<ascon_aead::AsconAead128>(length, identity));
pub const ASCON_HASH: Peer =
    ("`ascon-hash`", |length| single::hash::<ascon_hash::AsconHash256>(length, identity));
pub const CHACHA20: Peer =
    ("`chacha20`", |length| single::stream::<chacha20::ChaCha20>(length, identity));
pub const CHACHA20_RNG: Peer = ("`ChaCha20Rng`", single::rng::<chacha20::ChaCha20Rng>);
pub const RUSTCRYPTO_CHACHA: Peer = ("`chacha20poly1305`", |length| {
    single::encrypt::<chacha20poly1305::ChaCha20Poly1305>(length, identity)
});
pub const CMAC: Peer = ("The `cmac` crate, AES-128", |length| {
    single::mac::<cmac::Cmac<aes::Aes128>>(length, identity)
});
