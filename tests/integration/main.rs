//! The integration tests, as one program, so that what they share is compiled once.

mod aead;
mod backends;
mod batch;
mod commitment;
mod common;
mod datagrams;
mod digest_users;
mod ecosystem;
mod erasure;
mod failures;
mod generic;
mod hash;
mod hazmat;
mod heap;
mod hydrogen;
mod mac;
mod nist;
mod papers;
mod prf;
mod registry;
mod rng;
mod stream;
mod stream_modes;
mod vector_files;
mod vectored;
