//! Qipan never takes its host down. `make test-hardening` also runs these under AddressSanitizer.

// Each pointer is to live memory of the size that the call is told, as the header asks.
#![allow(clippy::undocumented_unsafe_blocks)]

mod allocations;
mod calls;
mod kernels;
mod limits;
mod runaways;
mod scene;
mod sequences;
mod threads;
mod watchdog;

use calls::snapshot;

const HEADER: &str = include_str!("../../include/qipan.h");
