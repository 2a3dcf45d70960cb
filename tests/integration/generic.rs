//! Functions that a user writes once for every type, with only the bounds that the crates export.

use aead::{Aead, KeyInit, Nonce};
use digest::{Digest, Key, Mac, Output};
use quintet_registry::for_every;

/// The bound comes from one crate, and serves the types of all.
fn finish<C: lol_aead::Incremental>(header: gimli_lwc::HeaderStage<C>, message: &[u8]) -> Vec<u8> {
    let (mut stage, mut buffer): (ace_lwc::MessageStage<C>, _) =
        (header.start_message(), message.to_vec());
    buffer.chunks_mut(3).try_for_each(|piece| stage.encrypt(piece)).unwrap();
    [&buffer[..], &stage.finish()].concat()
}

fn incremental<C: ace_lwc::Incremental + KeyInit + Aead>() {
    let (cipher, nonce) = (C::new(&Default::default()), Nonce::<C>::default());
    let sealed = finish(cipher.start_encryption(&nonce), b"a reading");
    assert_eq!(cipher.decrypt(&nonce, &sealed[..]).unwrap(), b"a reading");
}

fn aead_batch<C: gimli_lwc::BatchAead + KeyInit + Aead>() {
    let (cipher, nonce) = (&C::new(&Default::default()), &Nonce::<C>::default());
    let mut packets =
        [ace_lwc::Packet { cipher, nonce, associated_data: &[], buffer: &mut [1, 2] }];
    let (mut tags, mut authentic) = ([Default::default()], [false]);
    C::encrypt_batch(&mut packets, &mut tags).unwrap();
    assert_eq!(
        cipher.encrypt(nonce, &[1, 2][..]).unwrap(),
        [packets[0].buffer, &tags[0][..]].concat()
    );
    C::decrypt_batch(&mut packets, &tags, &mut authentic).unwrap();
    assert_eq!((authentic, &*packets[0].buffer), ([true], &[1, 2][..]));
}

fn digest_batch<H: ace_lwc::BatchDigest + Digest>() {
    let mut digests: [Output<H>; 2] = Default::default();
    H::digest_batch(&[b"one", b"three"], &mut digests).unwrap();
    assert_eq!(digests, ["one", "three"].map(H::digest));
}

fn mac_batch<M: chaskey_mac::BatchMac + KeyInit + Mac>() {
    let (key, mut tags, mut authentic) = (Key::<M>::default(), <[_; 2]>::default(), [true; 2]);
    M::tag_batch(&[&key; 2], &[b"one", b"two"], &mut tags).unwrap();
    assert_eq!(M::new(&key).chain_update(b"two").verify(&tags[1]), Ok(()));
    M::verify_batch(&[&key; 2], &[b"won", b"two"], &tags, &mut authentic).unwrap_err();
    assert_eq!(authentic, [false, true]);
}

macro_rules! tests {
    ($($ability:ident)+) => {$(
        mod $ability {
            macro_rules! each {
                ($name:ident, $T:ty) => {
                    #[test]
                    fn $name() {
                        super::$ability::<$T>();
                    }
                };
            }

            super::for_every!($ability, each);
        }
    )+};
}

tests!(incremental aead_batch digest_batch mac_batch);
