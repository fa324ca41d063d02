//! The status of each xiangqi error.

use crate::ffi::status::*;
use crate::ffi::support::Failure;
use crate::xiangqi::{Error, MAX_REPETITIONS};

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::new(status(&error), error)
    }
}

fn status(error: &Error) -> QipanStatus {
    match error {
        Error::Fen(_) => QIPAN_PARSE_ERROR,
        Error::IllegalMove(..) => QIPAN_ILLEGAL_MOVE,
        Error::GameTooLong | Error::PerftTooDeep(_) | Error::TextTooLong(_) => QIPAN_LIMIT_EXCEEDED,
        Error::Repetitions(count) if *count > MAX_REPETITIONS => QIPAN_LIMIT_EXCEEDED,
        Error::OutOfMemory(_) => QIPAN_OUT_OF_MEMORY,
        _ => QIPAN_INVALID_ARGUMENT,
    }
}
