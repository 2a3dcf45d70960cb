//! What the suite in `aead.rs` does not ask of `StreamGcm` and `StreamNmh`.

use aead::consts::{U5, U8};
use aead::inout::InOutBuf;
use aead::{Aead, AeadInOut, Error, Key, KeyInit, Nonce, Payload, Tag};
use cipher::{IvSizeUser, KeyIvInit, KeySizeUser, StreamCipher, StreamCipherError};
use lol_aead::hazmat::{StreamGcm, StreamNmh};
use lol_aead::{LolDouble, LolDoubleGcm, LolDoubleNmh, LolMini, LolMiniGcm, LolMiniNmh};

fn sealed<A: AeadInOut + KeyInit>(length: usize) -> Vec<u8> {
    let bytes: Vec<u8> = (0..length).map(|i| (i % 251) as u8).collect();
    let (key, nonce) =
        (Key::<A>::from_fn(|i| i as u8), Nonce::<A>::from_fn(|i| (i + length) as u8));
    let (cipher, aad) = (A::new(&key), &bytes[length / 3..]);
    let sealed = cipher.encrypt(&nonce, Payload { msg: &bytes, aad }).unwrap();
    assert_eq!(cipher.decrypt(&nonce, Payload { msg: &sealed, aad }), Ok(bytes));
    sealed
}

#[test]
fn over_lol_they_equal_the_fused_types() {
    for n in (0..100).chain([1016, 1017, 1024, 1525, 1526, 5000]) {
        assert_eq!(sealed::<StreamGcm<LolMini>>(n), sealed::<LolMiniGcm>(n));
        assert_eq!(sealed::<StreamGcm<LolDouble, U8>>(n), sealed::<LolDoubleGcm<U8>>(n));
        assert_eq!(sealed::<StreamNmh<LolMini>>(n), sealed::<LolMiniNmh>(n));
        assert_eq!(sealed::<StreamNmh<LolDouble>>(n), sealed::<LolDoubleNmh>(n));
    }
}

#[test]
fn an_identifier_reaches_koala() {
    use koala_prf::{Koala128Stream, Koala192Stream};
    use quintet_vectors::reference::{koala, lol_aead as modes};

    let (nonce, message) = ([3; 16], &[4; 70][..]);
    let gcm = StreamGcm::<Koala128Stream>::new_with_id(&[1; 16].into(), &[2; 15].into()).clone();
    let keystream = |key: &[u8], iv: &[u8], length| koala::stream(key, &[2; 15], iv, 0, length);
    let expected = modes::gcm(keystream, &[1; 16], &nonce, &[], message);
    assert_eq!(gcm.encrypt(&nonce.into(), message), Ok(expected));

    let nmh = StreamNmh::<Koala192Stream>::new_with_id(&[1; 24].into(), &[2; 7].into());
    let keystream = |key: &[u8], iv: &[u8], length| koala::stream(key, &[2; 7], iv, 0, length);
    let expected = modes::nmh(keystream, &[1; 24], &nonce, &[], message);
    assert_eq!(nmh.decrypt(&nonce.into(), &expected[..]).as_deref(), Ok(message));
}

/// A cipher with 160 bytes of keystream, odd sizes and no other trait, which panics if overdrawn.
struct Short(usize);

impl KeySizeUser for Short {
    type KeySize = U5;
}

impl IvSizeUser for Short {
    type IvSize = U8;
}

impl KeyIvInit for Short {
    fn new(_: &cipher::Key<Self>, _: &cipher::Iv<Self>) -> Self {
        Self(160)
    }
}

impl StreamCipher for Short {
    fn check_remaining(&self, length: usize) -> Result<(), StreamCipherError> {
        self.0.checked_sub(length).map(drop).ok_or(StreamCipherError)
    }

    fn unchecked_apply_keystream_inout(&mut self, buffer: InOutBuf<'_, '_, u8>) {
        for mut byte in buffer {
            self.0 = self.0.checked_sub(1).expect("keystream that was asked for");
            *byte.get_out() = byte.get_in() ^ self.0 as u8;
        }
    }

    fn unchecked_write_keystream(&mut self, buffer: &mut [u8]) {
        buffer.fill(0);
        self.unchecked_apply_keystream(buffer);
    }
}

/// The lengths of associated data and message use all the keystream, and `too_long` needs more.
fn stops_at<A: AeadInOut + KeyInit>([header, length]: [usize; 2], too_long: &[[usize; 2]]) {
    let (cipher, nonce, tag) =
        (A::new(&Default::default()), Default::default(), Tag::<A>::default());
    let mut buffer = vec![7; length];
    cipher.encrypt_in_place(&nonce, &vec![1; header], &mut buffer).unwrap();
    cipher.decrypt_in_place(&nonce, &vec![1; header], &mut buffer).unwrap();
    assert_eq!(buffer, vec![7; length]);

    for &[header, length] in too_long {
        let (header, input, mut buffer) = (&vec![1; header], vec![9; length], vec![7; length]);
        assert_eq!(cipher.encrypt_in_place(&nonce, header, &mut buffer), Err(Error));
        let apart = InOutBuf::new(&input, &mut buffer).unwrap();
        assert_eq!(cipher.decrypt_inout_detached(&nonce, header, apart, &tag), Err(Error));
        assert_eq!(buffer, vec![7; length]);
    }
}

#[test]
fn too_little_keystream_is_an_error_that_touches_nothing() {
    stops_at::<StreamGcm<Short>>([1000, 128], &[[0, 129]]);
    stops_at::<StreamNmh<Short>>([56, 24], &[[57, 24], [0, 25]]);
}
