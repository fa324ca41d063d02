//! A set of cells in a window: a word for each row and a bit for each column.
//!
//! Every operation is a plain loop over a fixed number of rows, which the compiler vectorises.

use std::ops::{BitAnd, BitOr, Not, Shl, Shr};

pub trait Row:
    Copy
    + Default
    + Into<u64>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const COLUMNS: usize;
    /// Drops the bits that don't fit.
    fn from_bits(bits: u64) -> Self;
}

impl Row for u32 {
    const COLUMNS: usize = 32;

    #[inline(always)]
    fn from_bits(bits: u64) -> Self {
        bits as Self
    }
}

impl Row for u64 {
    const COLUMNS: usize = 64;

    #[inline(always)]
    fn from_bits(bits: u64) -> Self {
        bits
    }
}

#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Bits<R, const ROWS: usize>(pub [R; ROWS]);

impl<R: Row, const ROWS: usize> Bits<R, ROWS> {
    #[inline(always)]
    pub fn empty() -> Self {
        Self([R::default(); ROWS])
    }

    /// The cell in the middle of the window.
    #[inline(always)]
    pub fn centre() -> Self {
        let mut bits = Self::empty();
        bits.0[ROWS / 2] = R::from_bits(1 << (R::COLUMNS / 2));
        bits
    }

    #[inline(always)]
    pub fn each_row(mut self, change: impl Fn(R) -> R) -> Self {
        for row in &mut self.0 {
            *row = change(*row);
        }
        self
    }

    #[inline(always)]
    fn join(mut self, other: Self, join: impl Fn(R, R) -> R) -> Self {
        for row in 0..ROWS {
            self.0[row] = join(self.0[row], other.0[row]);
        }
        self
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        self.join(other, |ours, theirs| ours & !theirs)
    }

    /// Each cell moved to x − 1.
    #[inline(always)]
    pub fn west(self) -> Self {
        self.each_row(|row| row >> 1)
    }

    /// Each cell moved to x + 1.
    #[inline(always)]
    pub fn east(self) -> Self {
        self.each_row(|row| row << 1)
    }

    /// Each cell moved to y + 1.
    #[inline(always)]
    pub fn north(self) -> Self {
        let mut moved = Self::empty();
        for row in 1..ROWS {
            moved.0[row] = self.0[row - 1];
        }
        moved
    }

    /// Each cell moved to y − 1.
    #[inline(always)]
    pub fn south(self) -> Self {
        let mut moved = Self::empty();
        for row in 1..ROWS {
            moved.0[row - 1] = self.0[row];
        }
        moved
    }
}

impl<R: Row, const ROWS: usize> BitOr for Bits<R, ROWS> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.join(other, R::bitor)
    }
}

impl<R: Row, const ROWS: usize> BitAnd for Bits<R, ROWS> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.join(other, R::bitand)
    }
}
