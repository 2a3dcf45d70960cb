//! The calls that `cargo xtask firmware` measures, each starting from its key.

#![no_std]

use gimli_lwc::aead::array::{Array, ArraySize};
use gimli_lwc::aead::consts::{U8, U12};
use gimli_lwc::aead::{AeadInOut, KeyInit};
use gimli_lwc::digest::{Digest, Mac};
use koala_prf::cipher::{KeyIvInit, StreamCipher};

/// What a call works on. Each algorithm takes the front of each array.
#[repr(C)]
pub struct Job<'a> {
    pub key: [u8; 32],
    pub nonce: [u8; 32],
    pub tag: [u8; 32],
    /// For the bare permutations.
    pub state: [u32; 12],
    pub wide_state: [u64; 5],
    pub header: &'a [u8],
    pub message: &'a mut [u8],
}

/// Returns whether it succeeded.
pub type Call = fn(&mut Job<'_>) -> bool;

/// A name, the call that is counted, and any other that shares its flash and stack.
pub type Algorithm = (&'static str, Call, Option<Call>);

fn front<N: ArraySize>(bytes: &[u8; 32]) -> &Array<u8, N> {
    bytes[..N::USIZE].try_into().expect("a constant length")
}

#[inline(always)]
fn encrypt<A: KeyInit + AeadInOut>(job: &mut Job<'_>) -> bool {
    let cipher = A::new(front(&job.key));
    let tag = cipher.encrypt_inout_detached(front(&job.nonce), job.header, job.message.into());
    tag.map(|tag| job.tag[..tag.len()].copy_from_slice(&tag)).is_ok()
}

#[inline(always)]
fn decrypt<A: KeyInit + AeadInOut>(job: &mut Job<'_>) -> bool {
    let (cipher, tag) = (A::new(front(&job.key)), front(&job.tag));
    cipher.decrypt_inout_detached(front(&job.nonce), job.header, job.message.into(), tag).is_ok()
}

#[inline(always)]
fn stream<C: KeyIvInit + StreamCipher>(job: &mut Job<'_>) -> bool {
    C::new(front(&job.key), front(&job.nonce)).try_apply_keystream(job.message).is_ok()
}

#[inline(always)]
fn hash<H: Digest>(job: &mut Job<'_>) -> bool {
    job.tag.copy_from_slice(&H::digest(&job.message));
    true
}

#[inline(always)]
fn mac<M: KeyInit + Mac>(job: &mut Job<'_>) -> bool {
    let mut mac = M::new(front(&job.key));
    mac.update(job.message);
    let tag = mac.finalize().into_bytes();
    job.tag[..tag.len()].copy_from_slice(&tag);
    true
}

/// Exports a call under a name that the linker can be asked for.
macro_rules! export {
    ($symbol:expr, $call:expr) => {{
        // SAFETY: each name is used once, and no library has a symbol like it.
        #[unsafe(export_name = $symbol)]
        #[inline(never)]
        fn exported(job: &mut Job<'_>) -> bool {
            let call: Call = $call;
            call(job)
        }
        exported as Call
    }};
}

macro_rules! algorithm {
    (aead, $name:expr, $A:ty) => {
        (
            $name,
            export!($name, encrypt::<$A>),
            Some(export!(concat!($name, ".open"), decrypt::<$A>)),
        )
    };
    ($kind:ident, $name:expr, $T:ty) => {
        ($name, export!($name, $kind::<$T>), None)
    };
}

/// Visits the two bare permutations, the algorithms that the manual features, and their peers.
pub fn for_each_algorithm(visit: &mut dyn FnMut(Algorithm)) {
    let gimli = export!("Gimli", |job| {
        gimli_lwc::hazmat::permute(&mut job.state);
        true
    });
    let ace = export!("ACE", |job| {
        ace_lwc::hazmat::permute(&mut job.wide_state);
        true
    });
    visit(("Gimli", gimli, None));
    visit(("ACE", ace, None));

    macro_rules! each {
        ($kind:ident, $name:expr, $T:ty) => {
            visit(algorithm!($kind, $name, $T))
        };
    }
    quintet_registry::for_all!(featured, each);

    // The peers go by the names of their crates.
    #[cfg(any(target_arch = "arm", target_arch = "riscv32"))]
    {
        each!(mac, "cmac", cmac::Cmac<aes::Aes128>);
        each!(aead, "ascon-aead", ascon_aead::AsconAead128);
        each!(aead, "chacha20poly1305", chacha20poly1305::ChaCha20Poly1305);
    }
}

/// These are only linked, to compare their flash with that of the full tags.
pub fn short_tags() -> [Algorithm; 2] {
    [
        algorithm!(aead, "TruncatedGimliCipher", gimli_lwc::TruncatedGimliCipher<U8>),
        algorithm!(aead, "TruncatedAceAe128", ace_lwc::TruncatedAceAe128<U12>),
    ]
}
