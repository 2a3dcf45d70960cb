//! The symmetric constructions of [libhydrogen](https://github.com/jedisct1/libhydrogen), byte for
//! byte.
//!
//! | In libhydrogen | Here |
//! |---|---|
//! | `hydro_hash_*` | [`Hash`](struct@Hash), and [`KeyedHash`] behind the `Mac` trait |
//! | `hydro_kdf_derive_from_key` | [`derive_key`] |
//! | `hydro_secretbox_*`, with probes | [`SecretBox`] |
//! | `hydro_random_buf_deterministic` | [`expand_seed`] |
//!
//! Key exchange (`hydro_kx_*`), signatures (`hydro_sign_*`), password hashing (`hydro_pwhash_*`) and
//! the helpers for padding, counters and hexadecimal are absent. There is no global generator: calls
//! take yours, which can be a [`GimliRng`](crate::GimliRng).
//!
//! Each keyed call takes a [`Context`]: eight public bytes that name the purpose, so that one key gives
//! unrelated results in different parts of a system.
//!
//! ```
//! use gimli_lwc::hydrogen::{Hash, MessageId, SecretBox, derive_key};
//! # use getrandom::SysRng as MyRng;
//!
//! # let master_key = [7; 32];
//! let mut device_key = [0; 32];
//! derive_key(&master_key, b"devices_", 42, &mut device_key)?;
//!
//! let secretbox = SecretBox::new(&device_key);
//! let mut boxed = [0; SecretBox::HEADER_LEN + 5];
//! secretbox.seal(&mut MyRng, b"readings", MessageId::ZERO, b"21.5C", &mut boxed)?;
//! let mut message = [0; 5];
//! secretbox.open(b"readings", MessageId::ZERO, &boxed, &mut message)?;
//! assert_eq!(&message, b"21.5C");
//!
//! let mut hash = Hash::new_keyed(&device_key, b"firmware");
//! hash.update(b"first piece, ");
//! hash.update(b"second piece");
//! let mut digest = [0; 32];
//! hash.finalize(&mut digest)?;
//! # Ok::<(), gimli_lwc::hydrogen::Error>(())
//! ```

mod hash;
mod mac;
mod message_id;
mod random;
mod secretbox;

use core::fmt;
use quintet_modes::{Stack, stack_bytes};

pub use hash::{Hash, derive_key};
pub use mac::{KeyedHash, TagSize};
pub use message_id::MessageId;
pub use random::expand_seed;
pub use secretbox::SecretBox;

// Tags go into byte 47 before a permutation.
const HEADER: u32 = 0x01 << 24;
const PAYLOAD: u32 = 0x02 << 24;

/// The stack of one call.
type HydrogenStack = Stack<{ stack_bytes(1024, 480) }>;

/// A secret key, for any of the constructions. Use each key for only one of them.
///
/// ```
/// use gimli_lwc::hydrogen::{Key, derive_key};
///
/// # let master_key: Key = [7; 32];
/// // One stored key gives a separate key for each construction.
/// let (mut box_key, mut mac_key) = (Key::default(), Key::default());
/// derive_key(&master_key, b"boxes___", 0, &mut box_key)?;
/// derive_key(&master_key, b"macs____", 0, &mut mac_key)?;
/// assert_ne!(box_key, mac_key);
/// # Ok::<(), gimli_lwc::hydrogen::Error>(())
/// ```
pub type Key = [u8; 32];

/// A public label that separates one use of a key from another.
///
/// ```
/// use gimli_lwc::digest::Update;
/// use gimli_lwc::hydrogen::{Context, Error, Hash};
///
/// const COMMANDS: &Context = b"commands";
/// const READINGS: &Context = b"readings";
///
/// # let key = [7; 32];
/// let mut tag = [0; 16];
/// Hash::new_keyed(&key, READINGS).chain("open").finalize(&mut tag)?;
/// assert_eq!(Hash::new_keyed(&key, COMMANDS).chain("open").verify(&tag), Err(Error::Forged));
/// # Ok::<(), Error>(())
/// ```
pub type Context = [u8; 8];

/// Why a call failed.
///
/// ```
/// use gimli_lwc::hydrogen::{Error, MessageId, SecretBox};
///
/// # let secretbox = SecretBox::new(&[7; 32]);
/// assert_eq!(secretbox.open_in_place(b"readings", MessageId::ZERO, &mut [0; 10]), Err(Error::BoxLength));
/// assert_eq!(secretbox.open_in_place(b"readings", MessageId::ZERO, &mut [0; 50]), Err(Error::Forged));
/// ```
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// A digest or subkey is not from 16 to 65,535 bytes long.
    OutputLength,
    /// A box is not exactly [`SecretBox::HEADER_LEN`] bytes longer than its message, or is too
    /// short to have a header.
    BoxLength,
    /// A box, probe or digest was changed, or made with another key, context or message id.
    Forged,
    /// The random generator failed.
    Random,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::OutputLength => "the output must be from 16 to 65535 bytes long",
            Self::BoxLength => "a box must be 36 bytes longer than its message",
            Self::Forged => "authentication failed",
            Self::Random => "the random generator failed",
        })
    }
}

impl core::error::Error for Error {}
