//! Every call that is not meant to panic. They are only linked, so that the image can be searched.
//! In the archive of the measured calls, they would change what the compiler inlines there.

#![no_std]

use core::hint::black_box;
use core::iter::from_fn;
use gimli_lwc::aead::rand_core::{TryCryptoRng, TryRng};
use gimli_lwc::aead::{AeadInOut, Key, KeyInit};
use gimli_lwc::digest::common::hazmat::SerializableState;
use gimli_lwc::digest::{ExtendableOutputReset, FixedOutputReset, Mac, Update, XofReader};
use koala_prf::cipher::{KeyIvInit, StreamCipher, StreamCipherSeek};
use quintet_registry::Verify;
use quintet_registry::types::{BatchAead, BatchDigest, BatchMac, Incremental, VectoredAead};
use quintet_registry::types::{Datagram, FirstPass, Koala128Stream, hydrogen, open_all, seal_all};

/// A value about which the compiler can assume nothing.
fn any<T: Default>() -> T {
    black_box(T::default())
}

struct AnyRng;

impl TryCryptoRng for AnyRng {}

impl TryRng for AnyRng {
    type Error = core::fmt::Error;

    fn try_next_u32(&mut self) -> Result<u32, Self::Error> {
        any::<Option<u32>>().ok_or(core::fmt::Error)
    }

    fn try_next_u64(&mut self) -> Result<u64, Self::Error> {
        self.try_next_u32().map(u64::from)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Self::Error> {
        black_box(bytes);
        self.try_next_u32().map(drop)
    }
}

struct AnyBuffer(&'static mut [u8]);

impl AsRef<[u8]> for AnyBuffer {
    fn as_ref(&self) -> &[u8] {
        self.0
    }
}

impl AsMut<[u8]> for AnyBuffer {
    fn as_mut(&mut self) -> &mut [u8] {
        self.0
    }
}

impl gimli_lwc::aead::Buffer for AnyBuffer {
    fn extend_from_slice(&mut self, _: &[u8]) -> gimli_lwc::aead::Result<()> {
        self.0 = any();
        any::<Option<()>>().ok_or(gimli_lwc::aead::Error)
    }

    fn truncate(&mut self, _: usize) {
        self.0 = any();
    }
}

fn mac<M: KeyInit + Verify + FixedOutputReset + Clone>() {
    if let Ok(mac) = M::new_from_slice(any()) {
        fixed_output(mac.clone());
        black_box(&black_box(mac).chain_update(any::<&[u8]>()).own_verify_slice(any()));
    }
}

fn aead<A: KeyInit + AeadInOut>() {
    if let Ok(cipher) = A::new_from_slice(any()) {
        black_box(&cipher.decrypt_inout_detached(&any(), any(), any::<&mut [u8]>().into(), &any()));
        black_box(&cipher.encrypt_in_place(&any(), any(), black_box(&mut AnyBuffer(any()))));
    }
}

fn vectored<A: KeyInit + VectoredAead>() {
    let cipher = black_box(A::new(&any()));
    black_box(&cipher.encrypt_vectored(&any(), any(), any()));
    black_box(&cipher.decrypt_vectored(&any(), any(), any(), &any()));
}

fn gmac<A: quintet_registry::WithGmac>() {
    if let Ok(mac) = A::Gmac::new_from_slices(any(), any()) {
        black_box(&black_box(mac).chain_update(any::<&[u8]>()).own_verify_slice(any()));
    }
}

fn incremental<A: KeyInit + Incremental>() {
    let mut header = black_box(A::new(&any()).start_encryption(&any()));
    black_box(&header.associate(any()));
    let mut message = black_box(header.start_message());
    black_box(&message.encrypt(any()));
    black_box(message.finish());

    let mut header = black_box(A::new(&any()).start_verification(&any()));
    black_box(&header.associate(any()));
    let mut message = black_box(header.start_message());
    black_box(&message.update(any()));
    black_box(&message.verify(&any()));

    let mut first = black_box(FirstPass::new(A::new(&any()).start_verification(&any())));
    black_box(&first.update(any()));
    if let Ok(mut verified) = black_box(first.verify(&any())) {
        black_box(&verified.decrypt(any()));
        black_box(&black_box(verified).finish());
    }
}

fn aead_batch<A: KeyInit + BatchAead>() {
    black_box(&A::encrypt_batch(any(), any()));
    black_box(&A::decrypt_batch(any(), any(), any()));

    let cipher = black_box(A::new(&any()));
    let datagrams = || {
        from_fn(|| {
            any::<bool>().then(|| (any::<u32>(), Datagram::new(&cipher, any(), any(), any())))
        })
    };
    seal_all(datagrams(), |result| _ = black_box(result));
    for (label, opened) in open_all(datagrams()).flatten() {
        black_box((label, opened.header(), opened.plaintext()));
        black_box(if any() { opened.into_bytes() } else { opened.into_plaintext() });
    }
}

fn stream<C: KeyIvInit + StreamCipher>() {
    black_box(&black_box(C::new(&any(), &any())).try_apply_keystream_b2b(any(), any()));
}

fn stream_batch<C: quintet_registry::StreamBatch>() {
    C::batch(any());
}

fn fixed_output(mut state: impl FixedOutputReset) {
    Update::update(black_box(&mut state), any());
    black_box(black_box(&mut state).finalize_fixed_reset());
    black_box(black_box(state).finalize_fixed());
}

fn hash<H: SerializableState + FixedOutputReset + Default>() {
    fixed_output(H::default());
    black_box(&H::deserialize(&any::<H>().serialize()));
}

fn xof<H: SerializableState + ExtendableOutputReset + Default>() {
    let mut xof = any::<H>();
    xof.update(any());
    black_box(xof.finalize_xof_reset()).read(any());
    black_box(&H::deserialize(&black_box(xof).serialize()));
}

fn rng<R: quintet_registry::Rng>() {
    let mut rng = black_box(R::from_seed(any()));
    if let Some(reseed) = R::RESEED {
        reseed(&mut rng, any());
    }
    black_box((rng.next_u32(), rng.next_u64(), rng.try_fill_bytes(any())));
}

fn digest_batch<H: BatchDigest>() {
    black_box(&H::digest_batch(any(), any()));
}

fn mac_batch<M: BatchMac>() {
    black_box(&M::tag_batch(any(), any(), any()));
    black_box(&M::verify_batch(any(), any(), any(), any()));
    let items = from_fn(any::<Option<(u32, Key<M>, _, _)>>);
    M::verify_all(items).for_each(|result| _ = black_box(result));
}

macro_rules! call {
    // These share no trait, so `calls` names their calls.
    (prf, $name:expr, $T:ty) => {};
    (hydrogen, $name:expr, $T:ty) => {};
    ($ability:ident, $name:expr, $T:ty) => {
        $ability::<$T>()
    };
}

// SAFETY: no library has a symbol of this name.
#[unsafe(no_mangle)]
fn calls() -> bool {
    quintet_registry::for_all!(abilities, call);

    let mut stream = Koala128Stream::new(&any(), &any());
    black_box(&stream.try_seek(any::<u64>()));
    black_box(&black_box(&mut stream).try_apply_keystream_b2b(any(), any()));
    black_box(&stream.try_current_pos::<u32>());
    black_box(&koala_prf::hazmat::prf_from_state(&black_box([0; 33])));
    let mut prf = koala_prf::Koala192::new(&any());
    prf.absorb(any());
    black_box((prf.output(&any()), prf.output_batch(any(), any()).is_ok()));

    let (secretbox, hash) = (hydrogen::SecretBox::new(&any()), hydrogen::Hash::new(&any()));
    black_box(&secretbox.seal(&mut AnyRng, &any(), any(), any(), any()));
    black_box(&secretbox.open(&any(), any(), any(), any()));
    black_box(&secretbox.seal_in_place(&mut AnyRng, &any(), any(), any()));
    black_box(&secretbox.open_in_place(&any(), any(), any()));
    black_box(&secretbox.probe(&any(), any()));
    black_box(&secretbox.verify_probe(&any(), any(), &any()));
    hydrogen::expand_seed(&any(), any());
    black_box(hydrogen::Hash::new_keyed(&any(), &any())).update(any());
    black_box(&black_box(hash.clone()).finalize(any()));
    black_box(&black_box(hash).verify(any()));
    hydrogen::derive_key(&any(), &any(), any(), any()).is_ok()
}

/// Has one of each thing that the search must find.
// SAFETY: as above.
#[unsafe(no_mangle)]
fn control() -> u64 {
    u64::from(any::<&[u32]>()[0]) * u64::from(any::<u32>())
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {}
}
