//! Gimli-Hash and its extendable-output form, in both paddings.

use crate::sponge::{Gimli, NIST, PAPER, Sponge};
use digest::consts::U49;
use digest::{ExtendableOutput, ExtendableOutputReset, Reset, XofReader};
use quintet_modes::duplex::DuplexStack;
use quintet_modes::{Scrub, Secret, absorbing_sponge, opaque, sponge_hash, uses_backend};

const INITIAL: [u32; 12] = [0; 12];

/// Gimli-Hash as submitted to NIST (`gimli24v1`), with a 32-byte digest.
///
/// ```
/// use gimli_lwc::{GimliHash, digest::Digest};
///
/// let digest = GimliHash::new().chain_update("in two ").chain_update("pieces").finalize();
/// assert_eq!(digest, GimliHash::digest("in two pieces"));
/// ```
///
/// With `digest` 0.11, a hash does not implement `io::Write` and a digest cannot be formatted with
/// `{:x}`. Use the `digest-io` and `hex` crates:
///
/// ```
/// use gimli_lwc::{GimliHash, digest::Digest};
///
/// # let mut file = std::io::empty();
/// let mut hash = digest_io::IoWrapper(GimliHash::new());
/// std::io::copy(&mut file, &mut hash)?;
/// assert!(hex::encode(hash.0.finalize()).starts_with("27ae20e9"));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone)]
pub struct GimliHash(Secret<Sponge>);

/// Gimli-Hash with the padding of the 2017 paper. Its digests differ from [`GimliHash`]'s.
///
/// ```
/// use gimli_lwc::{GimliHash, GimliHash2017, digest::Digest};
///
/// let digest = GimliHash2017::digest("a firmware image");
/// assert_eq!(digest.len(), 32);
/// assert_ne!(digest, GimliHash::digest("a firmware image"));
/// ```
#[derive(Clone)]
pub struct GimliHash2017(Secret<Sponge>);

/// [`GimliHash`] with output of any length, of which the digest is the first 32 bytes.
///
/// ```
/// use gimli_lwc::digest::{Digest, ExtendableOutput};
/// use gimli_lwc::{GimliHash, GimliXof};
///
/// let mut output = [0; 100];
/// GimliXof::digest_xof("seed", &mut output);
/// assert_eq!(output[..32], GimliHash::digest("seed")[..]);
/// ```
///
/// `XofFixedWrapper` makes a `Digest` of another length. It resists collisions no better.
///
/// ```
/// use gimli_lwc::digest::{Digest, XofFixedWrapper, consts::U64};
/// use gimli_lwc::{GimliHash, GimliXof};
///
/// let long = XofFixedWrapper::<GimliXof, U64>::digest("seed");
/// assert_eq!(long[..32], GimliHash::digest("seed")[..]);
/// ```
#[derive(Clone)]
pub struct GimliXof(Secret<Sponge>);

/// [`GimliHash2017`] with output of any length, of which the digest is the first 32 bytes.
///
/// ```
/// use gimli_lwc::digest::{Digest, ExtendableOutput, Update, XofReader};
/// use gimli_lwc::{GimliHash2017, GimliXof2017};
///
/// let mut output = [0; 64];
/// GimliXof2017::default().chain("in two ").chain("pieces").finalize_xof().read(&mut output);
/// assert_eq!(output[..32], GimliHash2017::digest("in two pieces")[..]);
/// ```
#[derive(Clone)]
pub struct GimliXof2017(Secret<Sponge>);

/// The output of a finished [`GimliXof`] or [`GimliXof2017`].
///
/// Each read continues where the last one stopped.
///
/// ```
/// use gimli_lwc::digest::{ExtendableOutput, Update, XofReader};
/// use gimli_lwc::{GimliXof, GimliXofReader};
///
/// let mut reader: GimliXofReader = GimliXof::default().chain("seed").finalize_xof();
/// let (mut first, mut second) = ([0; 10], [0; 30]);
/// reader.read(&mut first);
/// reader.read(&mut second);
///
/// let mut whole = [0; 40];
/// GimliXof::digest_xof("seed", &mut whole);
/// assert_eq!(whole.split_at(10), (&first[..], &second[..]));
/// ```
#[derive(Clone)]
pub struct GimliXofReader(Secret<Sponge>);

opaque!([] GimliXofReader, "GimliXofReader");
uses_backend!([] GimliXofReader, 0.backend, for_words);

impl XofReader for GimliXofReader {
    fn read(&mut self, buffer: &mut [u8]) {
        DuplexStack::scrubbed(|| self.0.squeeze(buffer));
    }
}

macro_rules! xof {
    ($Name:ident, $padding:expr) => {
        absorbing_sponge!($Name, INITIAL, serialized: U49);

        impl ExtendableOutput for $Name {
            type Reader = GimliXofReader;

            fn finalize_xof(mut self) -> GimliXofReader {
                self.finalize_xof_reset()
            }
        }

        impl ExtendableOutputReset for $Name {
            fn finalize_xof_reset(&mut self) -> GimliXofReader {
                DuplexStack::scrubbed(|| {
                    let mut sponge = *self.0;
                    sponge.pad(0, $padding);
                    self.reset();
                    GimliXofReader(Secret::new(sponge))
                })
            }
        }
    };
}

sponge_hash!(gimli_lwc::GimliHash, Gimli, INITIAL, NIST, serialized: U49);
sponge_hash!(gimli_lwc::GimliHash2017, Gimli, INITIAL, PAPER, serialized: U49);
xof!(GimliXof, NIST);
xof!(GimliXof2017, PAPER);
