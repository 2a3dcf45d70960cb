//! Encrypts readings under a counter that no power cut can repeat. Only `board` needs porting.

#![no_std]

pub mod board;
pub mod frame;
pub mod sender;
pub mod store;
