//! Each vector operation of each backend, against the portable one.
//!
//! A backend works through the same 64 bytes in as many steps as its width needs, and appends each
//! result to a log. The logs are then equal whatever the width.

use crate::{Script, Unaligned};
use quintet_simd::vector::*;
use quintet_simd::{Aes, AesKernel, Backend, FusedKernel, Kernel, ProductKernel, Simd};
use std::collections::BTreeMap;

/// The bytes in the widest register.
const MAX_BYTES: usize = 64;

type Inputs = [[u8; MAX_BYTES]; 4];

/// The bytes of each result, by type, operation and argument.
#[derive(Default)]
struct Log {
    vector: &'static str,
    results: BTreeMap<(&'static str, &'static str, usize), Vec<u8>>,
}

impl Log {
    #[inline(never)]
    fn bytes(&mut self, operation: &'static str, argument: usize, bytes: &[u8]) {
        self.results.entry((self.vector, operation, argument)).or_default().extend(bytes);
    }

    #[inline(always)]
    fn put<V: Vector>(&mut self, operation: &'static str, argument: usize, value: V) {
        let mut bytes = [0; MAX_BYTES];
        value.store(&mut bytes);
        self.bytes(operation, argument, &bytes[..V::BYTES]);
    }

    #[inline(always)]
    fn put_each<V: Vector, const N: usize>(&mut self, operation: &'static str, values: [V; N]) {
        for (i, value) in values.into_iter().enumerate() {
            self.put(operation, i, value);
        }
    }
}

/// Logs each expression under its own text.
macro_rules! log {
    ($log:ident, $argument:expr; $($value:expr),+) => {$(
        $log.put(stringify!($value), $argument as usize, $value);
    )+};
}

/// An irregular order of `N` cells.
struct Order<const N: usize>;

impl CellOrder for Order<8> {
    const SOURCE: &[u8] = &[5, 0, 3, 7, 1, 6, 4, 2];
}

impl CellOrder for Order<16> {
    const SOURCE: &[u8] = &[9, 2, 15, 0, 12, 7, 4, 11, 1, 14, 6, 8, 3, 13, 10, 5];
}

/// Runs the listed groups of operations on each vector's worth of the inputs.
macro_rules! steps {
    ($log:expr, $inputs:expr, $name:literal, $zero:expr, $($group:ident),+) => {
        let (zero, inputs): (_, &Inputs) = ($zero, $inputs);
        $log.vector = $name;
        for at in (0..MAX_BYTES).step_by(width(zero)) {
            let [a, b, c, d] = inputs;
            let values = [zero.load(&a[at..]), zero.load(&b[at..]), zero.load(&c[at..]), zero.load(&d[at..])];
            memory(&mut $log, zero, a, at);
            logic(&mut $log, values);
            $($group(&mut $log, values, inputs, at);)+
        }
    };
}

fn width<V: Vector>(_: V) -> usize {
    V::BYTES
}

#[inline(always)]
fn memory<V: Vector>(log: &mut Log, zero: V, bytes: &[u8; MAX_BYTES], at: usize) {
    log!(log, 0; zero, zero.load(bytes).zeroed());
    for end in 0..=MAX_BYTES {
        let part = &bytes[at.min(end)..end];
        log!(log, end; zero.load_partial(part));
        let mut stored = Unaligned::junk(part.len(), end);
        zero.load(&bytes[at..]).store_partial(&mut stored);
        let (written, rest) = stored.split_at(part.len().min(V::BYTES));
        assert!(rest.iter().all(|&byte| byte == 0xee), "a store went past the vector");
        log.bytes("store_partial", end, written);
    }
}

#[inline(always)]
fn logic<V: Vector>(log: &mut Log, [a, b, c, _]: [V; 4]) {
    log!(log, 0; a, a ^ b, a & b, a | b, a.pinned(), a.in_order(), a.and_not(b));
    log!(log, 0; a.xor3(b, c), a.xor_and(b, c), a.xor_and_not(b, c));
}

#[inline(always)]
fn words<V: Word + Vector>(log: &mut Log, [a, b, ..]: [V; 4], inputs: &Inputs, _: usize) {
    let word = u32::from_le_bytes(inputs[2].as_chunks().0[0]);
    log!(log, 0; a.splat(word), a.add(b), a.byte_swap());
    for distance in 1..32 {
        log!(log, distance; a.shl(distance), a.shr(distance), a.rotl(distance));
    }
    for distance in [1, 2, 4, 8, 16] {
        let [low, high] = exchange_bits([a, b], distance);
        log!(log, distance; low, high);
    }
}

#[inline(always)]
fn quad<V: Quad + Vector>(log: &mut Log, [a, b, ..]: [V; 4], _: &Inputs, _: usize) {
    log!(log, 0; a.swap_neighbours(), a.swap_pairs(), a.with_words(words_of(b)));
}

#[inline(always)]
fn lanes<V: Lanes>(log: &mut Log, values: [V; 4], inputs: &Inputs, at: usize) {
    let [a, b, ..] = values;
    let source = inputs[3].as_chunks().0[0].map(|i| if i > 200 { 0x80 } else { i % 16 });
    log!(log, 0; a.shuffle_bytes(source), a.gather(at / 16, |i| inputs[1].as_chunks().0[3 - i]));
    log.put_each("transpose", V::transpose(values));
    log.put_each("zip_words", a.zip_words(b));
    for half in a.zip_blocks(b) {
        log.put("zip_blocks", 0, half);
    }
    // One bit of each word leaves about half of them zero.
    for bit in [0, 13, 31] {
        let mask = (a & a.splat(1 << bit)).zero_lanes();
        assert_eq!(mask >> V::COUNT, 0, "a bit for a lane that does not exist");
        (0..V::COUNT).for_each(|lane| log.bytes("zero_lanes", bit, &[(mask >> lane) as u8 & 1]));
    }
}

#[inline(always)]
fn cells<V: Cells>(log: &mut Log, [a, ..]: [V; 4], _: &Inputs, _: usize) {
    log!(log, 0; a.double(), a.top_bit_mask());
}

#[inline(always)]
fn rounds<V: Rounds>(log: &mut Log, [a, b, c, d]: [V; 4], _: &Inputs, _: usize) {
    log.put_each("one round", V::aes_rounds([a], [b]));
    log.put_each("four rounds", V::aes_rounds([a, b, c, d], [c, d, b, a]));
    let [Group(first), Group(second)] =
        Rounds::aes_rounds([Group([a, b]), Group([c, d])], [Group([d, a]), Group([b, c])]);
    log.put_each("rounds on the first pair", first);
    log.put_each("rounds on the second pair", second);

    let sums = [SumOf::<V>::of(d), Sum::of_three(a, b, c)];
    let [first, second] = Sum::rounds(sums, [b, a]);
    log!(log, 0; a.round_of_sum(b), sums[0].kept(), sums[1].kept(), first.value(), second.value());
}

#[inline(always)]
fn halves<V: Halves>(log: &mut Log, [a, b, ..]: [V; 4], _: &Inputs, _: usize) {
    log!(log, 0; a.swap_halves(), V::join([a.halves()[1], b.halves()[0]]));
    log.put_each("halves", a.halves());
}

#[inline(always)]
fn cell_pair<V: CellPair>(log: &mut Log, [a, ..]: [V; 4], _: &Inputs, _: usize) {
    log!(log, 0; a.permute_across::<Order<16>>());
}

#[inline(always)]
fn products<V: Clmul>(log: &mut Log, [a, b, ..]: [V; 4], _: &Inputs, _: usize) {
    log!(log, 0; a.clmul::<0, 0>(b), a.clmul::<0, 1>(b), a.clmul::<1, 0>(b), a.clmul::<1, 1>(b));
    log!(log, 0; a.swap_u64());
    log.put_each("zip_u64", a.zip_u64(b));
    // The two orders are mirror images.
    a.ghash_order().scatter_blocks(|_, block| {
        let plain = if V::PMULL { block.number() } else { block.number().reverse_bits() };
        log.bytes("ghash_order", 0, &plain.to_le_bytes());
    });
}

#[inline(always)]
fn blocks<V: Blocks>(log: &mut Log, [a, b, ..]: [V; 4], inputs: &Inputs, at: usize) {
    log!(log, 0; a.reverse_bytes(), a.permute::<Order<8>>());
    log.put_each("permute_pair", V::permute_pair::<Order<16>>([a, b]));

    let (parts, mut given) = (a.blocks(), a.blocks());
    let mut sum = parts[0].load(&[0; 16]);
    for i in 0..4 {
        // These are zero at any width.
        let expected = parts[0].load(&inputs[0][at + 16 * (i % V::BLOCKS)..]);
        (0..V::BLOCKS).for_each(|_| log.put("blocks", i, parts[i] ^ expected));
        sum = if i < V::BLOCKS { sum ^ expected } else { sum };
        given[i] = expected.load(&inputs[1][(at + 16 * i) % MAX_BYTES..]);
    }
    (0..V::BLOCKS).for_each(|_| log.put("xor_blocks", 0, a.xor_blocks() ^ sum));
    log!(log, 0; a.with_blocks(given), a.broadcast(sum.load(&inputs[2])));
    log!(log, 0; a.gather_blocks(|i| given[i]), a.constant(u128::MAX / 251));
    a.scatter_blocks(|i, block| log.put("scatter_blocks", at / 16 + i, block));
}

struct Operations<'a>(&'a Inputs, &'a mut Log);

impl Kernel for Operations<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        steps!(*self.1, self.0, "Quad", simd.quad(), words, quad);
        steps!(*self.1, self.0, "Lanes", simd.lanes(), words, lanes);
        steps!(*self.1, self.0, "Narrow", simd.narrow_lanes(), words, lanes);
    }
}

impl AesKernel for Operations<'_> {
    #[inline(always)]
    fn run<A: Aes>(self, aes: A) {
        let (Self(inputs, log), pair) = (self, [aes.block(); 2]);
        steps!(*log, inputs, "Block", aes.block(), cells, rounds, blocks);
        steps!(*log, inputs, "Wide", aes.wide(), cells, rounds, blocks);
        steps!(*log, inputs, "Double", A::Double::join(pair), rounds, halves);
        steps!(*log, inputs, "DoubleCells", A::DoubleCells::join(pair), cells, halves, cell_pair);
    }
}

impl ProductKernel for Operations<'_> {
    #[inline(always)]
    fn with_multiplier<V: Clmul<Block = B>, B: Clmul<Block = B>>(self, zero: V) {
        steps!(*self.1, self.0, "narrow products", zero.first_block(), products);
        steps!(*self.1, self.0, "wide products", zero, products);
    }

    fn with_integers(self) {
        self.with_multiplier(0u128);
    }
}

/// The vectors of a batch's lanes, which on Arm are not those of one message.
impl FusedKernel for Operations<'_> {
    #[inline(always)]
    fn run<A: Aes<Block: Clmul, Wide: Clmul>>(self, aes: A) {
        steps!(*self.1, self.0, "Wide", aes.wide(), cells, rounds, blocks);
        steps!(*self.1, self.0, "wide products", aes.wide(), products);
    }
}

/// Every backend gives the portable results for scripted inputs. Being `inline`, it is compiled
/// only by the programs that call it.
#[inline]
pub fn scripted(script: &mut Script<'_>) {
    // Bytes of all ones and all zeros make long carries.
    let inputs: Inputs = [(); 4].map(|()| {
        let mask = [0, 0, 0x7f][script.up_to(2)];
        let byte = |byte: u8| if byte > 0x3f { byte | mask } else { byte & !mask };
        quintet_registry::sized::<[u8; MAX_BYTES]>(&script.bytes(MAX_BYTES)).map(byte)
    });
    let results = |backend: Backend| {
        let mut log = Log::default();
        backend.run(Operations(&inputs, &mut log));
        backend.run_aes(Operations(&inputs, &mut log));
        backend.run_products(Operations(&inputs, &mut log));
        log.results
    };
    let expected = results(Backend::PORTABLE);
    for backend in Backend::all().filter(|&backend| backend != Backend::PORTABLE) {
        let results = results(backend);
        for (operation, bytes) in &expected {
            assert_eq!(&results[operation], bytes, "{}, {operation:?}", backend.name());
        }
        if let Some(wide) = backend.wide_fused() {
            let mut log = Log::default();
            wide.run(Operations(&inputs, &mut log));
            for (operation, bytes) in &log.results {
                assert_eq!(bytes, &expected[operation], "{}, {operation:?}", backend.name());
            }
        }
    }
}
