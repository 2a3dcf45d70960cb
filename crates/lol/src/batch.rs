//! The bare keystreams of many messages at once.

use crate::keystream::{
    BatchStack, CHUNK, Design, Generator, Grouped, Keystream, Lane, Limits, Texts, run_batch,
    split_iv, start_lanes,
};
use cipher::consts::U32;
use cipher::{Iv, IvSizeUser, Key, KeySizeUser};
use core::fmt;
use core::marker::PhantomData;
use quintet_modes::Scrub;
use quintet_simd::vector::{Blocks, Halves};
use quintet_simd::{Aes, AesKernel, Backend, WideAes};

/// One message of a keystream batch, with its own key and IV.
///
/// ```
/// use lol_cipher::cipher::{KeyIvInit, StreamCipher};
/// use lol_cipher::{Job, LolMini};
///
/// # let (key, other_key, iv) = (&[1; 32].into(), &[2; 32].into(), &[9; 16].into());
/// let (mut first, mut second) = (*b"21.5 C", *b"door open");
/// LolMini::apply_keystream_batch(&mut [
///     Job { key, iv, buffer: &mut first },
///     Job { key: other_key, iv, buffer: &mut second },
/// ]);
/// LolMini::new(other_key, iv).apply_keystream(&mut second);
/// assert_eq!(&second, b"door open");
/// ```
pub struct Job<'a, C: KeySizeUser + IvSizeUser> {
    /// The key.
    pub key: &'a Key<C>,
    /// The IV, which must not be used twice with that key.
    pub iv: &'a Iv<C>,
    /// The message, which is XORed in place with the start of the keystream.
    pub buffer: &'a mut [u8],
}

impl<C: KeySizeUser + IvSizeUser> fmt::Debug for Job<'_, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Job { .. }")
    }
}

pub(crate) fn apply<D: Design, C: KeySizeUser<KeySize = U32> + IvSizeUser>(
    backend: Backend,
    jobs: &mut [Job<'_, C>],
) {
    let keystreams = &mut Keystreams::<D>(backend, PhantomData);
    let wide = backend.wide_aes().filter(|_| quintet_simd::is_optimised());
    BatchStack::scrubbed(|| run_batch(wide, jobs, keystreams));
}

struct Keystreams<D>(Backend, PhantomData<D>);

impl<D: Design, C: KeySizeUser<KeySize = U32> + IvSizeUser> Grouped<Job<'_, C>> for Keystreams<D> {
    type Wide = WideAes;
    type Result = ();
    const LIMITS: Limits = D::LIMITS;

    #[inline(always)]
    fn lane<'j>(Job { key, iv, buffer }: &'j mut Job<'_, C>) -> Lane<'j> {
        Lane { key: &key.0, iv: split_iv(iv), header: &[], text: (*buffer).into() }
    }

    #[inline(always)]
    fn together(wide: WideAes, lanes: &mut [Lane<'_>], _: &mut [(); 4]) {
        wide.run(InLanes::<D>(lanes, PhantomData));
    }

    #[inline(always)]
    fn conclude(&mut self, _: usize, _: &mut Job<'_, C>, (): &mut ()) {}

    fn alone(&mut self, _: usize, job: &mut Job<'_, C>) {
        // No slice in memory reaches the limit of 2⁶¹ bytes.
        D::apply(&mut Keystream::new(self.0, &job.key.0, split_iv(job.iv)), job.buffer.into());
    }
}

struct InLanes<'l, 'a, D>(&'l mut [Lane<'a>], PhantomData<D>);

impl<D: Design> AesKernel for InLanes<'_, '_, D> {
    #[inline(always)]
    fn run<A: Aes>(self, aes: A) {
        assert!(self.0.len() == A::Wide::BLOCKS);
        let mut generator: D::State<A::Wide> = start_lanes(aes.wide(), self.0);
        let mut texts = Texts::new(self.0);
        while let Some(mut chunk) = texts.take(CHUNK) {
            let [first, second] = generator.next().halves();
            chunk.apply(first);
            chunk.apply(second);
        }
        while !texts.is_empty() {
            let [first, second] = generator.next().halves();
            texts.apply_partial(first);
            texts.apply_partial(second);
        }
    }
}
