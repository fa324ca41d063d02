//! The rules of xiangqi, through the Rust API and the C ABI.

mod abi;
mod allocations;
mod editor;
mod fen;
mod history;
mod model;
mod moves;
mod notation;
#[cfg(feature = "pgn")]
mod pgn_reading;
#[cfg(feature = "pgn")]
mod pgn_writing;
mod referee;
mod support;
