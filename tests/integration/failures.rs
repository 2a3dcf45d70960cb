//! A call that fails for want of room, or at a limit, leaves every buffer as it was.

use aead::arrayvec::ArrayVec;
use aead::{Error, Nonce, Tag};
use quintet_registry::Aead;
use quintet_suite::{for_every, pattern, types::*};

fn keyed<A: Aead>() -> (A, Nonce<A>) {
    (A::new(&Default::default()), Nonce::<A>::default())
}

/// A retry with more room and the same nonce would otherwise send the plaintext.
#[test]
fn an_encryption_with_no_room_for_its_tag_leaves_the_plaintext() {
    fn check<A: Aead>() {
        let (cipher, nonce) = keyed::<A>();
        for length in 0..=48 {
            let message = pattern(1, length);
            let mut buffer = ArrayVec::<u8, 48>::try_from(&message[..]).unwrap();
            let fits = length + size_of::<Tag<A>>() <= 48;
            assert_eq!(cipher.encrypt_in_place(&nonce, b"header", &mut buffer).is_ok(), fits);
            if fits {
                cipher.decrypt_in_place(&nonce, b"header", &mut buffer).unwrap();
            }
            assert_eq!(buffer[..], message, "{}", A::NAME);
        }
    }
    macro_rules! each {
        ($name:ident, $A:ty) => {
            check::<$A>()
        };
    }
    for_every!(aead, each);
}

#[test]
fn a_batch_with_the_wrong_number_of_tags_touches_nothing() {
    fn check<A: Aead + BatchAead>() {
        let ((cipher, nonce), mut buffers) = (&keyed::<A>(), [[7; 40]; 9]);
        for count in [0, 8, 10] {
            let mut packets = (buffers.each_mut()).map(|buffer| Packet {
                cipher,
                nonce,
                associated_data: &[],
                buffer,
            });
            let (mut tags, mut authentic) = (vec![Tag::<A>::default(); count], [true; 9]);
            assert_eq!(A::encrypt_batch(&mut packets, &mut tags), Err(LengthMismatch));
            assert_eq!(
                A::decrypt_batch(&mut packets, &tags, &mut authentic),
                Err(BatchError::LengthMismatch)
            );
            assert_eq!((buffers, authentic), ([[7; 40]; 9], [false; 9]), "{}", A::NAME);
            assert_eq!(tags, vec![Tag::<A>::default(); count]);
        }
    }
    macro_rules! each {
        ($name:ident, $A:ty) => {
            check::<$A>()
        };
    }
    for_every!(aead_batch, each);
}

#[test]
fn a_datagram_needs_room_for_its_header_and_tag() {
    fn check<A: Aead + BatchAead>() {
        let (cipher, nonce) = keyed::<A>();
        for length in 0..40 {
            for header_len in (0..40).chain([usize::MAX - 8, usize::MAX]) {
                let fits = header_len.saturating_add(size_of::<Tag<A>>()) <= length;
                let bytes = &mut [7; 40][..length];
                let mut results = Vec::new();
                let datagram = Datagram::new(&cipher, nonce.clone(), bytes, header_len);
                seal_all([((), datagram)], |result| results.push(result.is_ok()));
                let datagram = Datagram::new(&cipher, nonce.clone(), bytes, header_len);
                results.extend(open_all([((), datagram)]).map(|result| result.is_ok()));
                assert_eq!(results, [fits; 2], "{}", A::NAME);
                assert!(fits || bytes.iter().all(|&byte| byte == 7));
            }
        }
    }
    macro_rules! each {
        ($name:ident, $A:ty) => {
            check::<$A>()
        };
    }
    for_every!(aead_batch, each);
}

/// The buffer is 64 GiB of address space that is never backed: touching it all would end the process.
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod past_the_limit_of_gcm {
    use super::*;

    /// A buffer whose length alone changes, within memory that it borrows.
    struct Window<'a>(&'a mut [u8], usize);

    impl AsRef<[u8]> for Window<'_> {
        fn as_ref(&self) -> &[u8] {
            &self.0[..self.1]
        }
    }

    impl AsMut<[u8]> for Window<'_> {
        fn as_mut(&mut self) -> &mut [u8] {
            &mut self.0[..self.1]
        }
    }

    impl aead::Buffer for Window<'_> {
        fn extend_from_slice(&mut self, more: &[u8]) -> aead::Result<()> {
            self.0[self.1..][..more.len()].copy_from_slice(more);
            self.1 += more.len();
            Ok(())
        }

        fn truncate(&mut self, length: usize) {
            self.1 = length;
        }
    }

    /// One byte more than GCM takes.
    const LENGTH: usize = (1 << 36) - 31;

    fn unbacked() -> memmap2::MmapMut {
        memmap2::MmapOptions::new().len(LENGTH + 16).no_reserve_swap().map_anon().unwrap()
    }

    fn check<A: Aead + Incremental + BatchAead + VectoredAead>() {
        let mut memory = unbacked();
        let ((cipher, nonce), tag) = (&keyed::<A>(), &Tag::<A>::default());
        let of_nothing = cipher.encrypt_vectored(nonce, &[], &mut []).unwrap();

        let mut window = Window(&mut memory, LENGTH);
        assert_eq!(cipher.encrypt_in_place(nonce, &[], &mut window), Err(Error));
        assert_eq!(window.1, LENGTH);

        let buffer = &mut memory[..LENGTH];
        assert_eq!(cipher.encrypt_inout_detached(nonce, &[], buffer.into()), Err(Error));
        assert_eq!(cipher.decrypt_inout_detached(nonce, &[], buffer.into(), tag), Err(Error));

        // Each slice alone is within the limit.
        let slices: &mut [_; 2] = &mut buffer.split_at_mut(40).into();
        assert_eq!(cipher.encrypt_vectored(nonce, &[], slices), Err(Error));
        assert_eq!(cipher.decrypt_vectored(nonce, &[], slices, tag), Err(Error));

        // A stage goes on as if it had never seen the piece.
        let mut stage = cipher.start_encryption(nonce).start_message();
        assert_eq!((stage.encrypt(buffer), stage.finish()), (Err(Error), of_nothing.clone()));
        let mut stage = cipher.start_verification(nonce).start_message();
        assert_eq!(stage.update(buffer), Err(Error));
        assert_eq!(stage.verify(&of_nothing), Ok(()));
        let mut stage = FirstPass::new(cipher.start_verification(nonce));
        assert_eq!(stage.update(buffer), Err(Error));
        assert_eq!(stage.verify(&of_nothing).unwrap().finish(), Ok(()));

        // One packet stops a whole batch of slices.
        let (mut short, mut authentic) = ([7; 40], [true; 2]);
        let mut packets = [&mut short[..], &mut *buffer].map(|buffer| Packet {
            cipher,
            nonce,
            associated_data: &[],
            buffer,
        });
        let mut tags = [tag.clone(), tag.clone()];
        let error = A::encrypt_batch(&mut packets, &mut tags).unwrap_err();
        assert!(error.to_string().contains("a packet is over the cipher's limit"));
        assert_eq!((&*packets[0].buffer, &tags[0]), (&[7; 40][..], tag));
        A::encrypt_batch(&mut packets[..1], &mut tags[..1]).unwrap();
        let sealed = packets[0].buffer.to_vec();
        assert_eq!(A::decrypt_batch(&mut packets, &tags, &mut authentic), Err(BatchError::TooLong));
        assert_eq!((authentic, &short[..]), ([false; 2], &sealed[..]));

        // A datagram over the limit is rejected alone.
        let mut results = Vec::new();
        let mut buffers = [&mut memory[..LENGTH + tag.len()], &mut short];
        let items =
            buffers.iter_mut().map(|bytes| ((), Datagram::new(cipher, nonce.clone(), bytes, 0)));
        seal_all(items, |result| results.push(result.is_ok()));
        let items =
            buffers.iter_mut().map(|bytes| ((), Datagram::new(cipher, nonce.clone(), bytes, 0)));
        results.extend(open_all(items).map(|result| result.is_ok()));
        assert_eq!(results, [false, true, false, true]);
        assert!(A::within_limits(1, LENGTH - 1));

        assert_eq!(memory[..4096], [0; 4096]);
    }

    macro_rules! each {
        ($name:ident, $A:ty) => {
            #[test]
            fn $name() {
                check::<$A>();
            }
        };
    }

    #[test]
    fn over_any_stream_cipher() {
        use aead::AeadInOut;
        let (mut memory, (cipher, nonce)) = (unbacked(), &keyed::<StreamGcm<LolMini>>());
        let (buffer, tag) = (&mut memory[..LENGTH], &Default::default());
        assert_eq!(cipher.encrypt_inout_detached(nonce, &[], buffer.into()), Err(Error));
        assert_eq!(cipher.decrypt_inout_detached(nonce, &[], buffer.into(), tag), Err(Error));
        assert_eq!(buffer[..4096], [0; 4096]);
    }

    // These are the GCMs.
    for_every!(gmac, each);
}

/// Slices of a header may overlap, so a little address space makes a header of any length.
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
fn a_header_past_the_limit_touches_nothing() {
    fn check<A: Aead + VectoredAead>(limit: u64) {
        const SLICE: u64 = 1 << 42;
        let options = &mut memmap2::MmapOptions::new();
        let memory = options.len(SLICE as usize).no_reserve_swap().map_anon().unwrap();
        let (header, mut text) = (vec![&memory[..]; (limit / SLICE) as usize], [7; 40]);
        let ((cipher, nonce), tag) = (&keyed::<A>(), &Tag::<A>::default());
        assert_eq!(cipher.encrypt_vectored(nonce, &header, &mut [&mut text]), Err(Error));
        assert_eq!(cipher.decrypt_vectored(nonce, &header, &mut [&mut text], tag), Err(Error));
        assert_eq!(text, [7; 40], "{}", A::NAME);
    }
    macro_rules! each {
        ($name:ident, $A:ty) => {
            if <$A as quintet_registry::Algorithm>::NAME.starts_with("Lol") {
                let is_gcm = stringify!($name).contains("gcm");
                check::<$A>(1 << if is_gcm { 61 } else { 59 });
            }
        };
    }
    for_every!(vectored, each);
}
