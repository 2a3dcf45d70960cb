//! Batch calls, each against one-by-one calls.

use crate::aead::Case;
use crate::{Oracle, Script, Unaligned, array, pattern};
use aead::array::typenum::Unsigned;
use aead::array::{Array, ArraySize};
use aead::{Nonce, Tag};
use digest::{Digest, Output};
use quintet_registry::types::{
    BatchAead, BatchDigest, BatchError, BatchMac, Job, LengthMismatch, Packet,
};
use quintet_registry::types::{
    Datagram, KeyIdInit, KoalaMac, Rejected, U16, U24, open_all, seal_all,
};
use quintet_registry::{Aead, Mac, StreamBatch};
use quintet_simd::Backend;

/// What varies between batches.
#[derive(Clone, Debug)]
pub struct Shape {
    /// The length of each message.
    pub messages: Vec<usize>,
    /// The lengths of the headers, repeated as needed.
    pub headers: Vec<usize>,
    /// How many keys take turns.
    pub keys: usize,
    /// A repeating bit mask that picks the messages to forge.
    pub forgeries: u64,
}

impl Shape {
    /// The simple Internet mix of packet lengths.
    pub const IMIX: [usize; 12] = [40, 576, 40, 40, 576, 40, 1500, 40, 576, 40, 40, 576];

    /// Up to 80 messages of equal, nearly equal or mixed lengths, and sometimes one that outlasts
    /// the others. Headers have up to 100 bytes, and are equal or mixed.
    pub fn scripted(script: &mut Script<'_>) -> Self {
        let (forgeries, keys) = (script.number(), [usize::MAX, 1, 3][script.up_to(2)]);
        let headers = (0..[1, 2, 11][script.up_to(2)]).map(|_| script.length(100)).collect();
        let (style, base) = (script.up_to(4), script.length(1600));
        let count = script.count(if style == 2 || style < 2 && base > 300 { 24 } else { 80 });
        let length = |_| match style {
            0 => base,
            1 => {
                let length = base + script.length(40);
                script.fit_length(length)
            }
            2 => {
                let length = Self::IMIX[script.up_to(11)];
                script.fit_length(length)
            }
            _ => script.length(300),
        };
        let mut messages: Vec<usize> = (0..count).map(length).collect();
        if script.up_to(3) == 3 {
            let (position, length) = (script.up_to(count), script.up_to(9000));
            messages.insert(position, script.fit_length(length));
        }
        Self { messages, headers, keys, forgeries }
    }

    fn data(&self) -> Vec<Vec<u8>> {
        self.messages.iter().enumerate().map(|(i, &length)| pattern(i, length)).collect()
    }

    fn is_forged(&self, i: usize) -> bool {
        self.forgeries >> (i % 64) & 1 == 1
    }

    /// Whether the labelled calls get this item with a wrong length. Some batches have none.
    fn is_malformed(&self, i: usize) -> bool {
        !self.forgeries.is_multiple_of(3)
            && (self.forgeries.rotate_left(7) >> (i % 32 * 2)) % 4 == 1
    }

    /// What a labelled verification gives, with each item's index as its label.
    fn results(&self) -> impl Iterator<Item = Result<usize, Rejected<usize>>> {
        let result =
            |i| if self.is_forged(i) || self.is_malformed(i) { Err(Rejected(i)) } else { Ok(i) };
        (0..self.messages.len()).map(result)
    }

    /// A tag as `verify_all` gets it. A malformed one is the right tag, cut or extended.
    fn received(&self, i: usize, tag: &[u8]) -> Vec<u8> {
        let lengths = [0, 1, tag.len() - 1, tag.len() + 1];
        let mut tag = tag.to_vec();
        if self.is_malformed(i) {
            tag.resize(lengths[i % 4], 0);
        }
        tag
    }
}

/// What `call` writes to `count` outputs. Given one more, it must fail and leave them alone.
fn outputs<N: ArraySize>(
    count: usize,
    mut call: impl FnMut(&mut [Array<u8, N>]) -> Result<(), LengthMismatch>,
) -> Vec<Array<u8, N>> {
    let junk = array(&vec![0xee; N::USIZE]);
    let mut outputs = vec![junk; count + 1];
    assert_eq!(call(&mut outputs), Err(LengthMismatch));
    assert!(outputs.iter().flatten().all(|&byte| byte == 0xee), "the outputs of a refused batch");
    outputs.pop();
    assert_eq!(call(&mut outputs), Ok(()));
    outputs
}

/// `call` must mark just the genuine messages, and succeed only if that is all of them. Given one
/// more place, it must mark none.
fn check_verdicts(
    shape: &Shape,
    place: &str,
    mut call: impl FnMut(&mut [bool]) -> Result<(), BatchError>,
) {
    let genuine = Vec::from_iter((0..shape.messages.len()).map(|i| !shape.is_forged(i)));
    let mut authentic = vec![true; genuine.len() + 1];
    assert_eq!(call(&mut authentic), Err(BatchError::LengthMismatch));
    assert!(!authentic.contains(&true), "the verdicts of a refused batch");
    authentic = genuine.iter().map(|genuine| !genuine).collect();
    let expected = if genuine.contains(&false) { Err(BatchError::Rejected) } else { Ok(()) };
    assert_eq!((call(&mut authentic), authentic), (expected, genuine), "{place}");
}

/// `digest_batch`.
pub fn digest_batch<H: Digest + BatchDigest>(shape: &Shape, oracle: Oracle) {
    let messages = shape.data();
    let messages: Vec<&[u8]> = messages.iter().map(Vec::as_slice).collect();
    let expected: Vec<Output<H>> = messages.iter().map(H::digest).collect();
    for backend in oracle.backends() {
        let digests = outputs(messages.len(), |digests| match backend == Backend::detect() {
            true => H::digest_batch(&messages, digests),
            false => H::digest_batch_on(backend, &messages, digests),
        });
        assert_eq!(digests, expected, "{}, {shape:?}", backend.name());
    }
}

/// `apply_keystream_batch`.
pub fn stream_batch<C: StreamBatch>(shape: &Shape, oracle: Oracle) {
    let (messages, count) = (shape.data(), shape.messages.len());
    let keys: Vec<_> = (0..count).map(|i| array(&pattern(i + 1, C::KeySize::USIZE))).collect();
    let ivs: Vec<_> = (0..count).map(|i| array(&pattern(i + 2, C::IvSize::USIZE))).collect();
    let mut expected = messages.clone();
    for (i, buffer) in expected.iter_mut().enumerate() {
        C::new(&keys[i % shape.keys], &ivs[i]).apply_keystream(buffer);
    }

    for backend in oracle.backends() {
        let mut buffers: Vec<_> = (0..count).map(|i| Unaligned::new(&messages[i], i)).collect();
        let mut jobs: Vec<Job<'_, C>> = (buffers.iter_mut().enumerate())
            .map(|(i, buffer)| Job { key: &keys[i % shape.keys], iv: &ivs[i], buffer })
            .collect();
        match backend == Backend::detect() {
            true => C::batch(&mut jobs),
            false => C::batch_on(backend, &mut jobs),
        }
        // Read through the jobs, which must also have kept their order.
        for (i, job) in jobs.iter().enumerate() {
            assert_eq!(job.buffer, expected[i], "message {i}, {}, {shape:?}", backend.name());
        }
    }
}

/// `tag_batch`, `verify_batch` and `verify_all`.
pub fn mac_batch<M: Mac + BatchMac>(shape: &Shape, oracle: Oracle) {
    let (messages, count) = (shape.data(), shape.messages.len());
    let messages: Vec<&[u8]> = messages.iter().map(Vec::as_slice).collect();
    let keys: Vec<_> = (0..count).map(|i| array(&pattern(i + 99, M::KeySize::USIZE))).collect();
    let keys: Vec<_> = (0..count).map(|i| &keys[i % shape.keys]).collect();
    let tag = |i: usize| M::new(keys[i]).chain_update(messages[i]).finalize().into_bytes();
    let expected: Vec<_> = (0..count).map(tag).collect();
    let mut received = expected.clone();
    for i in (0..count).filter(|&i| shape.is_forged(i)) {
        received[i][i % M::OutputSize::USIZE] ^= 1 << (i % 8);
    }

    for backend in oracle.backends() {
        let public = backend == Backend::detect();
        let tags = outputs(count, |tags| match public {
            true => M::tag_batch(&keys, &messages, tags),
            false => M::tag_batch_on(backend, &keys, &messages, tags),
        });
        let place = format!("{}, {shape:?}", backend.name());
        assert_eq!(tags, expected, "{place}");
        check_verdicts(shape, &place, |authentic| match public {
            true => M::verify_batch(&keys, &messages, &received, authentic),
            false => M::verify_batch_on(backend, &keys, &messages, &received, authentic),
        });

        let tags = Vec::from_iter((0..count).map(|i| shape.received(i, &received[i])));
        let items = (0..count).map(|i| (i, keys[i].clone(), messages[i], &tags[i][..]));
        let results: Vec<_> = match public {
            true => M::verify_all(items).collect(),
            false => M::verify_all_on(backend, items).collect(),
        };
        assert_eq!(results, Vec::from_iter(shape.results()), "{place}");
    }
}

/// `encrypt_batch` and `decrypt_batch`, and then `seal_all` and `open_all`.
pub fn aead_batch<A: Aead + BatchAead>(shape: &Shape, oracle: Oracle) {
    let count = shape.messages.len();
    let case = |(i, message): (usize, Vec<u8>)| Case {
        key: pattern(i % shape.keys + 1, A::KeySize::USIZE),
        nonce: pattern(i + 2, A::NonceSize::USIZE),
        ad: pattern(i + 3, shape.headers[i % shape.headers.len()]),
        message,
    };
    let cases: Vec<Case> = shape.data().into_iter().enumerate().map(case).collect();
    let nonces: Vec<_> = cases.iter().map(|case| array(&case.nonce)).collect();
    let mut ciphertexts = shape.data();
    let one_by_one = |((case, nonce), buffer): ((&Case, _), &mut Vec<u8>)| {
        let cipher = case.cipher::<A>(Backend::detect());
        cipher.encrypt_inout_detached(nonce, &case.ad, buffer[..].as_mut().into()).expect("short")
    };
    let expected_tags: Vec<Tag<A>> =
        cases.iter().zip(&nonces).zip(&mut ciphertexts).map(one_by_one).collect();

    let mut headers: Vec<Vec<u8>> = cases.iter().map(|case| case.ad.clone()).collect();
    let (mut received, mut received_tags) = (ciphertexts.clone(), expected_tags.clone());
    for i in (0..count).filter(|&i| shape.is_forged(i)) {
        match (i % 3, received[i].last_mut(), headers[i].last_mut()) {
            (0, Some(byte), _) | (1, _, Some(byte)) => *byte ^= 0x80,
            _ => received_tags[i][i % A::TagSize::USIZE] ^= 1,
        }
    }

    let wire = |i: usize| Wire {
        nonce: nonces[i].clone(),
        header_len: headers[i].len(),
        plain: [&cases[i].ad[..], &cases[i].message, &expected_tags[i]].concat(),
        sealed: [&cases[i].ad[..], &ciphertexts[i], &expected_tags[i]].concat(),
        received: [&headers[i][..], &received[i], &received_tags[i]].concat(),
    };
    let wire: Vec<Wire<A>> = (0..count).map(wire).collect();

    for backend in oracle.backends() {
        let place = format!("{}, {shape:?}", backend.name());
        let ciphers: Vec<A> = cases.iter().map(|case| case.cipher(backend)).collect();
        let mut buffers: Vec<_> =
            (0..count).map(|i| Unaligned::new(&cases[i].message, i)).collect();
        let mut packets: Vec<Packet<'_, A>> = (buffers.iter_mut().enumerate())
            .map(|(i, buffer)| Packet {
                cipher: &ciphers[i % shape.keys],
                nonce: &nonces[i],
                associated_data: &cases[i].ad,
                buffer,
            })
            .collect();

        let tags = outputs(count, |tags| A::encrypt_batch(&mut packets, tags));
        assert_eq!(tags, expected_tags, "{place}");
        for (i, packet) in packets.iter_mut().enumerate() {
            assert_eq!(packet.buffer, ciphertexts[i], "message {i}, {place}");
            packet.buffer.copy_from_slice(&received[i]);
            packet.associated_data = &headers[i];
        }

        check_verdicts(shape, &place, |authentic| {
            A::decrypt_batch(&mut packets, &received_tags, authentic)
        });
        for (i, packet) in packets.iter().enumerate() {
            let expected = if shape.is_forged(i) { &received[i] } else { &cases[i].message };
            assert_eq!(packet.buffer, expected, "message {i}, {place}");
        }
        datagrams(&ciphers, &wire, shape, &place);
    }
}

/// A datagram at each point of its way.
struct Wire<A: Aead> {
    nonce: Nonce<A>,
    header_len: usize,
    plain: Vec<u8>,
    sealed: Vec<u8>,
    received: Vec<u8>,
}

fn datagrams<A: Aead + BatchAead>(ciphers: &[A], wire: &[Wire<A>], shape: &Shape, place: &str) {
    let tag_start = |bytes: &[u8]| bytes.len() - A::TagSize::USIZE;
    let buffers = |bytes: fn(&Wire<A>) -> &[u8]| {
        Vec::from_iter(wire.iter().enumerate().map(|(i, one)| Unaligned::new(bytes(one), i)))
    };
    // A malformed datagram is one byte short of its header and tag.
    let parts = |i: usize| {
        let Wire { nonce, header_len, plain, .. } = &wire[i];
        let header_len = if shape.is_malformed(i) { tag_start(plain) + 1 } else { *header_len };
        (i, &ciphers[i % shape.keys], nonce.clone(), header_len)
    };
    fn item<'c, 'b, A: BatchAead>(
        ((i, cipher, nonce, header_len), bytes): (
            (usize, &'c A, Nonce<A>, usize),
            &'b mut Unaligned,
        ),
    ) -> (usize, Datagram<'c, 'b, A>) {
        (i, Datagram::new(cipher, nonce, bytes, header_len))
    }

    let (mut outgoing, mut sent) = (buffers(|one| &one.plain), Vec::new());
    for (i, bytes) in outgoing.iter_mut().enumerate() {
        let start = if shape.is_malformed(i) { bytes.len() } else { tag_start(bytes) };
        bytes[start..].fill(0xee);
    }
    let items = (0..wire.len()).map(parts).zip(&mut outgoing).map(item);
    seal_all(items, |result| sent.push(result.map(|(i, bytes)| (i, bytes.to_vec()))));
    assert_eq!(sent.len(), wire.len(), "{place}");
    for (i, (result, one)) in sent.into_iter().zip(wire).enumerate() {
        let expected = match shape.is_malformed(i) {
            true => (Err(Rejected(i)), &one.plain[..]),
            false => (Ok((i, one.sealed.clone())), &one.sealed[..]),
        };
        assert_eq!((result, &outgoing[i][..]), expected, "{place}");
    }

    // Half of the iterators are dropped early. This one does not say how many items it has.
    let stop = (shape.messages.iter().sum::<usize>() % (2 * wire.len() + 1)).min(wire.len());
    let mut incoming = buffers(|one| &one.received);
    let mut items = (0..wire.len()).map(parts).zip(&mut incoming).map(item);
    let mut results = open_all(std::iter::from_fn(|| items.next()));
    for (expected, Wire { plain, header_len, .. }) in shape.results().zip(wire).take(stop) {
        let result = results.next().expect("a result for each datagram").map(|(i, opened)| {
            let expected = plain[..tag_start(plain)].split_at(*header_len);
            assert_eq!((opened.header(), opened.plaintext()), expected, "message {i}, {place}");
            match i % 2 {
                0 => assert_eq!(opened.into_bytes(), plain, "message {i}, {place}"),
                _ => assert_eq!(opened.into_plaintext(), expected.1, "message {i}, {place}"),
            }
            i
        });
        assert_eq!(result, expected, "{place}");
    }
    assert!(stop < wire.len() || results.next().is_none(), "{place}");
    drop(results);
    for ((bytes, one), result) in incoming.iter().zip(wire).zip(shape.results()) {
        let verified = result.is_ok() && bytes[..] == one.plain;
        assert!(verified || bytes[..] == one.received, "{result:?}, {place}");
    }
}

/// Koala's calls `_with_ids`, which always detect their backend.
pub fn with_ids(script: &mut Script<'_>) {
    fn check<K: koala_prf::KeySize>(shape: &Shape) {
        let (messages, count) = (shape.data(), shape.messages.len());
        let messages = Vec::from_iter(messages.iter().map(Vec::as_slice));
        let keys = Vec::from_iter((0..count).map(|i| array(&pattern(i % shape.keys, K::USIZE))));
        let ids = Vec::from_iter((0..=count).map(|i| array(&pattern(i + 7, K::IdSize::USIZE))));
        let (keys, mut ids) = (Vec::from_iter(&keys), Vec::from_iter(&ids));
        let single = |i: usize| {
            let mac = <KoalaMac<K> as KeyIdInit>::new_with_id(keys[i], ids[i]);
            digest::Mac::finalize(digest::Mac::chain_update(mac, messages[i])).into_bytes()
        };
        let tag = |ids: &[_], tags: &mut [_]| {
            KoalaMac::<K>::tag_batch_with_ids(&keys, ids, &messages, tags)
        };
        let mut tags = outputs(count, |tags| tag(&ids[..count], tags));
        assert_eq!(tags, Vec::from_iter((0..count).map(single)), "{shape:?}");
        assert_eq!(tag(&ids, &mut tags), Err(LengthMismatch));

        (0..count).filter(|&i| shape.is_forged(i)).for_each(|i| ids[i] = ids[i + 1]);
        check_verdicts(shape, &format!("{shape:?}"), |authentic| {
            KoalaMac::<K>::verify_batch_with_ids(&keys, &ids[..count], &messages, &tags, authentic)
        });
        let tags = Vec::from_iter((0..count).map(|i| shape.received(i, &tags[i])));
        let items = (0..count).map(|i| (i, keys[i], ids[i].clone(), messages[i], &tags[i][..]));
        assert!(KoalaMac::<K>::verify_all_with_ids(items).eq(shape.results()), "{shape:?}");
    }
    [check::<U16>, check::<U24>][script.up_to(1)](&Shape::scripted(script));
}
