//! Writes short text without allocating.

use std::ffi::c_char;
use std::fmt::Display;
use std::io::{Cursor, Write};

use super::XIANGQI_TEXT_CAPACITY;
use crate::ffi::support::{Buffer, Failure};

pub fn fill_short(out: Buffer<c_char>, text: impl Display) -> Result<(), Failure> {
    let mut bytes = Cursor::new([0; XIANGQI_TEXT_CAPACITY as usize]);
    write!(bytes, "{text}\0").expect("a FEN or a move fits XIANGQI_TEXT_CAPACITY");
    out.fill(bytes.get_ref()[..bytes.position() as usize].iter().map(|&byte| byte as c_char))
}
