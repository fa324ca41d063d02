//! Any bytes make a sequence of C calls, and none of them crashes, leaks or half changes a board.

#![no_main]

#[path = "../../hardening/calls/mod.rs"]
mod calls;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| calls::run(bytes, |_, _| ()));
