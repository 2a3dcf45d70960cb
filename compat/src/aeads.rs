//! The six AEADs: in one call, in pieces and in batches.

use crate::shapes::{error, opaque, stage};
use crate::{Stored, pattern};
use ace_lwc::AceAe128;
use gimli_lwc::{BatchError, GimliCipher, HeaderStage, LengthMismatch, MessageStage, Packet};
use lol_aead::aead::array::ArraySize;
use lol_aead::aead::consts::{U12, U13, U14, U15, U16, U32};
use lol_aead::aead::{self, AeadCore, AeadInOut, Key, KeyInit, Nonce, Tag, TagPosition};
use lol_aead::{Gcm, GcmCipher, TagSize};
use lol_aead::{LolDoubleGcm, LolDoubleNmh, LolMiniGcm, LolMiniNmh};

const HEADER: &[u8] = b"twenty-one bytes long";

fn message() -> [u8; 70] {
    pattern(3)
}

fn nonce<A: AeadCore>() -> Nonce<A> {
    Nonce::<A>::from_fn(|i| pattern::<32>(2)[i])
}

/// The ciphertext and tag of [`message`].
fn seal<A: AeadInOut>(cipher: &A) -> ([u8; 70], Tag<A>) {
    let mut body = message();
    let tag = cipher.encrypt_inout_detached(&nonce::<A>(), HEADER, (&mut body[..]).into());
    (body, tag.unwrap())
}

fn one_call<A: AeadInOut + KeyInit>(stored: &mut Stored, describe: fn(&A) -> String) -> A {
    let cipher = A::new(&Key::<A>::from_fn(|i| pattern::<32>(1)[i]));
    let (name, nonce) = (describe(&cipher), nonce::<A>());
    assert_eq!(A::TAG_POSITION, TagPosition::Postfix);

    let (mut body, tag) = seal(&cipher);
    stored.bytes(&format!("{name} sealed"), &[&body[..], &tag].concat());
    #[cfg(feature = "full")]
    buffers(&cipher, &[&body[..], &tag].concat());
    assert!(cipher.decrypt_inout_detached(&nonce, b"", (&mut body[..]).into(), &tag).is_err());
    cipher.decrypt_inout_detached(&nonce, HEADER, (&mut body[..]).into(), &tag).unwrap();
    assert_eq!(body, message());

    let long = cipher.encrypt_inout_detached(&nonce, b"", (&mut pattern::<2500>(4)[..]).into());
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

// The release gave no name to the bound of the stages, so its users could only write macros.
macro_rules! pieces {
    ($cipher:expr, $A:ty, $home:ident) => {{
        let mut header: $home::HeaderStage<$A> = <$A>::start_encryption($cipher, &nonce::<$A>());
        assert_eq!(stage(&header), "HeaderStage { .. }");
        for piece in HEADER.chunks(8) {
            let () = header.associate(piece).unwrap();
        }
        let mut encryption: $home::MessageStage<$A> = HeaderStage::start_message(header);
        assert_eq!(stage(&encryption), "MessageStage { .. }");
        let mut body = message();
        for piece in body.chunks_mut(33) {
            let result: aead::Result<()> = encryption.encrypt(piece);
            result.unwrap();
        }
        assert_eq!((body, MessageStage::finish(encryption)), seal::<$A>($cipher));
    }};
}

type Batched = Result<(), LengthMismatch>;
type Encrypt<A> = fn(&mut [gimli_lwc::Packet<'_, A>], &mut [Tag<A>]) -> Batched;
type Decrypt<A> =
    fn(&mut [ace_lwc::Packet<'_, A>], &[Tag<A>], &mut [bool]) -> Result<(), BatchError>;

fn batch<A: AeadInOut>(cipher: &A, encrypt: Encrypt<A>, decrypt: Decrypt<A>) {
    let ((sealed, tag), nonce) = (seal(cipher), nonce::<A>());
    let mut bodies = [message(); 5];
    let mut packets = bodies.each_mut().map(|buffer| packet(cipher, &nonce, buffer));
    let mut tags = vec![Tag::<A>::default(); 5];
    assert_eq!(encrypt(&mut packets, &mut tags[1..]), Err(ace_lwc::LengthMismatch));
    encrypt(&mut packets, &mut tags).unwrap();
    assert_eq!(tags, vec![tag; 5]);

    tags[4][0] ^= 1;
    let mut authentic = [false; 5];
    assert_eq!(decrypt(&mut packets, &tags, &mut authentic), Err(BatchError::Rejected));
    assert_eq!(authentic, [true, true, true, true, false]);
    assert_eq!(format!("{:?}", packets[0]), "Packet { .. }");
    assert_eq!([bodies[0], bodies[4]], [message(), sealed]);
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
    pieces!(&gimli, GimliCipher, gimli_lwc);
    batch(&gimli, GimliCipher::encrypt_batch, GimliCipher::decrypt_batch);

    let ace = one_call::<AceAe128>(stored, opaque);
    pieces!(&ace, AceAe128, ace_lwc);
    batch(&ace, AceAe128::encrypt_batch, AceAe128::decrypt_batch);

    one_call::<LolMiniNmh>(stored, opaque);
    one_call::<LolDoubleNmh>(stored, opaque);
    let mini = one_call::<LolMiniGcm>(stored, opaque);
    let double = one_call::<LolDoubleGcm>(stored, opaque);
    pieces!(&mini, Gcm<lol_cipher::LolMini>, lol_aead);
    pieces!(&double, Gcm<lol_cipher::LolDouble, U16>, lol_aead);
    let short: LolMiniGcm<U12> = gcm::<lol_aead::LolMini, _>(stored);
    pieces!(&short, LolMiniGcm<U12>, lol_aead);
    let _: LolDoubleGcm<U13> = gcm::<lol_aead::LolDouble, _>(stored);
    let _: (LolMiniGcm<U14>, LolDoubleGcm<U15>) = (gcm(stored), gcm(stored));

    // With no type argument, the constructors give the full tag.
    let key: Key<LolMiniGcm> = Key::<LolDoubleGcm>::from(pattern::<32>(1));
    assert_eq!(seal(&LolMiniGcm::new(&key)).1.0, seal(&mini).1.0);
    assert_eq!(seal(&LolDoubleGcm::new_from_slice(&key).unwrap()).1.0, seal(&double).1.0);
    let _: Nonce<LolDoubleGcm> = aead::array::Array::<u8, U32>::default();

    // Each crate exports the same `aead`.
    let _: [aead::Error; 2] = [gimli_lwc::aead::Error, ace_lwc::aead::Error];
    fn sendable(_: impl Send + Sync + Unpin + std::panic::RefUnwindSafe) {}
    sendable(packet(&gimli, &nonce::<GimliCipher>(), &mut []));
    error(stored, "", LengthMismatch);
}
