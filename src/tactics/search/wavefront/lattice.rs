//! How the cells of a window touch.

use super::bits::{Bits, Row};
use crate::tactics::step::Mover;
use crate::tactics::{Point, Topology};

pub trait Lattice: Copy {
    const SIDES: usize;

    /// Each cell moved across one side. Consecutive sides meet at a corner.
    fn across<R: Row, const ROWS: usize>(self, cells: Bits<R, ROWS>, side: usize) -> Bits<R, ROWS>;

    /// Every neighbour of the cells.
    fn spread<R: Row, const ROWS: usize>(self, cells: Bits<R, ROWS>) -> Bits<R, ROWS>;

    /// For a hex in this column, the `(x, y)` steps to the two neighbours that a square lacks.
    fn diagonals(self, column: usize) -> Option<[(isize, isize); 2]>;

    /// How far towards +x the window's row `rise` above the middle one is slid along the board.
    #[inline(always)]
    fn slide(self, _rise: i32) -> i32 {
        0
    }
}

#[derive(Clone, Copy)]
pub struct Square;

impl Lattice for Square {
    const SIDES: usize = 4;

    #[inline(always)]
    fn across<R: Row, const ROWS: usize>(self, cells: Bits<R, ROWS>, side: usize) -> Bits<R, ROWS> {
        match side {
            0 => cells.east(),
            1 => cells.north(),
            2 => cells.west(),
            _ => cells.south(),
        }
    }

    #[inline(always)]
    fn spread<R: Row, const ROWS: usize>(self, cells: Bits<R, ROWS>) -> Bits<R, ROWS> {
        cells.east() | cells.north() | cells.west() | cells.south()
    }

    #[inline(always)]
    fn diagonals(self, _: usize) -> Option<[(isize, isize); 2]> {
        None
    }
}

/// Axial hexes. Sliding the rows of an odd-r or even-r board makes it axial too.
#[derive(Clone, Copy)]
pub struct Axial {
    slides: bool,
    middle_is_shifted: bool,
}

impl Axial {
    #[inline]
    pub fn around(mover: &Mover) -> Self {
        let (topology, start) = (mover.grid.topology, mover.unit.at);
        let middle_is_shifted = topology.follow(start, Point::new(0, 1)).x != start.x;
        Self { slides: topology != Topology::HexAxial, middle_is_shifted }
    }
}

impl Lattice for Axial {
    const SIDES: usize = 6;

    #[inline(always)]
    fn across<R: Row, const ROWS: usize>(self, cells: Bits<R, ROWS>, side: usize) -> Bits<R, ROWS> {
        match side {
            0 => cells.east(),
            1 => cells.north(),
            2 => cells.north().west(),
            3 => cells.west(),
            4 => cells.south(),
            _ => cells.south().east(),
        }
    }

    #[inline(always)]
    fn spread<R: Row, const ROWS: usize>(self, cells: Bits<R, ROWS>) -> Bits<R, ROWS> {
        let (east, west) = (cells.east(), cells.west());
        east | west | (cells | west).north() | (cells | east).south()
    }

    #[inline(always)]
    fn diagonals(self, _: usize) -> Option<[(isize, isize); 2]> {
        Some([(-1, 1), (1, -1)])
    }

    #[inline(always)]
    fn slide(self, rise: i32) -> i32 {
        i32::from(self.slides) * ((rise + i32::from(self.middle_is_shifted)) >> 1)
    }
}

/// Odd-q and even-q hexes: every other column is shifted towards +y.
#[derive(Clone, Copy)]
pub struct ShiftedColumns {
    shifted: u64,
}

impl ShiftedColumns {
    #[inline]
    pub fn around(mover: &Mover) -> Self {
        const EVEN_COLUMNS: u64 = 0x5555_5555_5555_5555;
        let start = mover.unit.at;
        // The middle column is an even one.
        let middle_is_shifted = mover.grid.topology.follow(start, Point::new(1, 0)).y != start.y;
        Self { shifted: if middle_is_shifted { EVEN_COLUMNS } else { !EVEN_COLUMNS } }
    }

    /// Each cell moved to the rows of its upper and its lower neighbours in the next columns.
    #[inline(always)]
    fn half_steps<R: Row, const ROWS: usize>(self, cells: Bits<R, ROWS>) -> [Bits<R, ROWS>; 2] {
        let high = cells.each_row(|row| row & R::from_bits(self.shifted));
        let low = cells.without(high);
        [high.north() | low, high | low.south()]
    }
}

impl Lattice for ShiftedColumns {
    const SIDES: usize = 6;

    #[inline(always)]
    fn across<R: Row, const ROWS: usize>(self, cells: Bits<R, ROWS>, side: usize) -> Bits<R, ROWS> {
        let [upper, lower] = self.half_steps(cells);
        match side {
            0 => upper.east(),
            1 => cells.north(),
            2 => upper.west(),
            3 => lower.west(),
            4 => cells.south(),
            _ => lower.east(),
        }
    }

    #[inline(always)]
    fn spread<R: Row, const ROWS: usize>(self, cells: Bits<R, ROWS>) -> Bits<R, ROWS> {
        let [upper, lower] = self.half_steps(cells);
        (upper | lower).east() | (upper | lower).west() | cells.north() | cells.south()
    }

    #[inline(always)]
    fn diagonals(self, column: usize) -> Option<[(isize, isize); 2]> {
        let rise = 2 * (self.shifted >> column & 1) as isize - 1;
        Some([(-1, rise), (1, rise)])
    }
}
