//! Rules for grid games. The engine draws and Qipan decides.
//!
//! - [`tactics`]: where a unit can move and strike.
//! - [`xiangqi`]: what is legal in Chinese chess.
//! - [`ffi`]: both of them behind the C ABI of `qipan.h`.
//!
//! The library does no I/O and starts no thread, and gives the same answers on every platform.

pub mod ffi;
pub mod tactics;
pub mod xiangqi;
