//! The AEADs' constructors, names and buffers.

use crate::shapes::{error, opaque};
use crate::{Stored, fixed};
use ace_lwc::AceAe128;
use gimli_lwc::{BatchError, GimliCipher, LengthMismatch, Packet, Rejected};
use lol_aead::aead::array::ArraySize;
use lol_aead::aead::consts::{U12, U13, U14, U15, U32};
use lol_aead::aead::{self, AeadCore, AeadInOut, Key, KeyInit, Nonce, Tag, TagPosition};
use lol_aead::{Gcm, GcmCipher, TagSize};
use lol_aead::{LolDoubleGcm, LolDoubleNmh, LolMiniGcm, LolMiniNmh};

const HEADER: &[u8] = b"twenty-one bytes long";

fn message() -> [u8; 70] {
    fixed(3)
}

fn nonce<A: AeadCore>() -> Nonce<A> {
    Nonce::<A>::from_fn(|i| fixed::<32>(2)[i])
}

/// The ciphertext and tag of [`message`].
fn seal<A: AeadInOut>(cipher: &A) -> ([u8; 70], Tag<A>) {
    let mut body = message();
    let tag = cipher.encrypt_inout_detached(&nonce::<A>(), HEADER, (&mut body[..]).into());
    (body, tag.unwrap())
}

fn one_call<A: AeadInOut + KeyInit>(stored: &mut Stored, describe: fn(&A) -> String) -> A {
    let cipher = A::new(&Key::<A>::from_fn(|i| fixed::<32>(1)[i]));
    let (name, nonce) = (describe(&cipher), nonce::<A>());
    assert_eq!(A::TAG_POSITION, TagPosition::Postfix);

    let (mut body, tag) = seal(&cipher);
    stored.bytes(&format!("{name} sealed"), &[&body[..], &tag].concat());
    #[cfg(feature = "full")]
    buffers(&cipher, &[&body[..], &tag].concat());
    assert!(cipher.decrypt_inout_detached(&nonce, b"", (&mut body[..]).into(), &tag).is_err());
    cipher.decrypt_inout_detached(&nonce, HEADER, (&mut body[..]).into(), &tag).unwrap();
    assert_eq!(body, message());

    let long = cipher.encrypt_inout_detached(&nonce, b"", (&mut fixed::<2500>(4)[..]).into());
    stored.bytes(&format!("{name} long tag"), &long.unwrap());
    cipher
}

/// What `alloc`, `arrayvec`, `bytes` and `getrandom` add.
#[cfg(feature = "full")]
fn buffers<A: AeadInOut + KeyInit>(cipher: &A, sealed: &[u8]) {
    use aead::{Aead, Buffer, Generate, Payload, arrayvec::ArrayVec, bytes::BytesMut};

    let (nonce, payload) = (nonce::<A>(), Payload { msg: sealed, aad: HEADER });
    assert_eq!(cipher.decrypt(&nonce, payload).unwrap(), message());
    let buffers: [&mut dyn Buffer; 3] =
        [&mut Vec::new(), &mut ArrayVec::<u8, 86>::new(), &mut BytesMut::new()];
    for buffer in buffers {
        buffer.extend_from_slice(&message()).unwrap();
        cipher.encrypt_in_place(&nonce, HEADER, buffer).unwrap();
        assert_eq!(buffer.as_ref(), sealed);
    }
    assert_ne!(Key::<A>::generate(), Key::<A>::generate());
}

/// A literal for any `AeadCore`, with these four fields and no other, and covariant in its lifetime.
fn packet<'short, 'long: 'short, A: AeadCore>(
    cipher: &'long A,
    nonce: &'long Nonce<A>,
    buffer: &'long mut [u8],
) -> Packet<'short, A> {
    let packet: Packet<'long, A> = Packet { cipher, nonce, associated_data: HEADER, buffer };
    packet
}

/// Generic code needed no more bounds than these, and could rely on their supertraits.
fn gcm<C: GcmCipher, T: TagSize>(stored: &mut Stored) -> Gcm<C, T> {
    fn implied<C: Clone, T: ArraySize>() {}
    implied::<C, T>();
    let cipher =
        one_call(stored, |cipher: &Gcm<C, T>| format!("{cipher:?}").replace(" { .. }", ""));
    let whole = cipher.encrypt_inout_detached(&nonce::<Gcm<C, T>>(), b"", (&mut [][..]).into());
    assert_eq!(Ok(cipher.start_encryption(&nonce::<Gcm<C, T>>()).start_message().finish()), whole);
    cipher
}

pub fn check(stored: &mut Stored) {
    let gimli = one_call::<GimliCipher>(stored, opaque);

    one_call::<AceAe128>(stored, opaque);

    one_call::<LolMiniNmh>(stored, opaque);
    one_call::<LolDoubleNmh>(stored, opaque);
    let mini = one_call::<LolMiniGcm>(stored, opaque);
    let double = one_call::<LolDoubleGcm>(stored, opaque);
    let _: LolMiniGcm<U12> = gcm::<lol_aead::LolMini, _>(stored);
    let _: LolDoubleGcm<U13> = gcm::<lol_aead::LolDouble, _>(stored);
    let _: (LolMiniGcm<U14>, LolDoubleGcm<U15>) = (gcm(stored), gcm(stored));

    // With no type argument, the constructors give the full tag.
    let key: Key<LolMiniGcm> = Key::<LolDoubleGcm>::from(fixed::<32>(1));
    assert_eq!(seal(&LolMiniGcm::new(&key)).1.0, seal(&mini).1.0);
    assert_eq!(seal(&LolDoubleGcm::new_from_slice(&key).unwrap()).1.0, seal(&double).1.0);
    let _: Nonce<LolDoubleGcm> = aead::array::Array::<u8, U32>::default();

    // Each crate exports the same `aead`.
    let _: [aead::Error; 2] = [gimli_lwc::aead::Error, ace_lwc::aead::Error];
    fn sendable(_: impl Send + Sync + Unpin + std::panic::RefUnwindSafe) {}
    sendable(packet(&gimli, &nonce::<GimliCipher>(), &mut []));
    assert_eq!(format!("{:?}", packet(&gimli, &nonce::<GimliCipher>(), &mut [])), "Packet { .. }");
    error(LengthMismatch);
    error(BatchError::Rejected);
    error(Rejected(7));
}
