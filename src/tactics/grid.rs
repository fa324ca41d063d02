//! How a board's cells are laid out in its planes, the arrays that hold one value a cell.
//!
//! Rows follow each other with one void cell between them and a void row at each end, so a search
//! looks at neighbours without testing for the board's edge. Indices rise by y and then x.

use super::{Error, Point, Rect, Result, Topology};

/// A cell's place in every plane.
pub type Index = u32;

/// Spare cells at both ends of a plane, so that a window may overhang the board.
const SLACK: usize = 128;

const RECIPROCAL_BITS: u32 = 38;

#[derive(Clone, Debug)]
pub struct Grid {
    pub topology: Topology,
    pub bounds: Rect,
    pub stride: u32,
    first: Index,
    /// Turns the division by `stride` into a multiplication that is exact for every index.
    reciprocal: u64,
    /// The step across each side, from cells of even and of odd parity.
    side_steps: [[i32; 6]; 2],
}

impl Grid {
    pub fn new(topology: Topology, bounds: Rect) -> Self {
        let stride = bounds.width + 1;
        let side_steps = [Point::new(0, 0), Point::new(1, 1)].map(|from| {
            let mut steps = [0; 6];
            for (step, &side) in steps.iter_mut().zip(topology.sides()) {
                let moved = topology.follow(from, side) - from;
                *step = moved.y * stride as i32 + moved.x;
            }
            steps
        });
        let reciprocal = (1_u64 << RECIPROCAL_BITS).div_ceil(stride.into());
        Self { topology, bounds, stride, first: SLACK as u32 + stride, reciprocal, side_steps }
    }

    pub fn plane_length(&self) -> usize {
        (self.bounds.height as usize + 2) * self.stride as usize + 2 * SLACK
    }

    /// For a cell on the board.
    #[inline]
    pub fn index(&self, at: Point) -> Index {
        self.first + (at.y - self.bounds.y) as u32 * self.stride + (at.x - self.bounds.x) as u32
    }

    /// For a cell on the board.
    #[inline]
    pub fn point(&self, cell: Index) -> Point {
        let offset = cell - self.first;
        let row = ((u64::from(offset) * self.reciprocal) >> RECIPROCAL_BITS) as u32;
        Point::new(self.bounds.x + (offset - row * self.stride) as i32, self.bounds.y + row as i32)
    }

    #[inline]
    pub fn locate(&self, what: &'static str, at: Point) -> Result<Index> {
        if !self.bounds.contains(at) {
            return Err(Error::OffBoard { what, at, bounds: self.bounds });
        }
        Ok(self.index(at))
    }

    pub fn check_area(&self, what: &'static str, area: Rect) -> Result<()> {
        if !self.bounds.covers(area) {
            return Err(Error::PartlyOffBoard { what, area, bounds: self.bounds });
        }
        Ok(())
    }

    /// The part of a plane that each row of `area` takes.
    pub fn rows(&self, area: Rect) -> impl Iterator<Item = std::ops::Range<usize>> + Clone + use<> {
        let (first, stride) =
            (self.index(Point::new(area.x, area.y)) as usize, self.stride as usize);
        let starts = (0..area.height as usize).map(move |row| first + row * stride);
        starts.map(move |start| start..start + area.width as usize)
    }

    /// What to add to a hex's index to cross each of its sides.
    #[inline]
    pub fn hex_steps(&self, cell: Index) -> &[i32; 6] {
        let at = self.point(cell);
        let by_column = matches!(self.topology, Topology::HexOddQ | Topology::HexEvenQ);
        &self.side_steps[if by_column { at.x } else { at.y } as usize & 1]
    }

    /// What to add to a square's index to cross each of its sides.
    #[inline]
    pub fn square_steps(&self) -> &[i32; 4] {
        self.side_steps[0].first_chunk().expect("six is more than four")
    }

    /// The cells at distance 1, which may lie on the void border.
    #[inline]
    pub fn neighbours(&self, cell: Index) -> impl Iterator<Item = Index> {
        let steps: &[i32] =
            if self.topology.is_hex() { self.hex_steps(cell) } else { self.square_steps() };
        let corners = if self.topology == Topology::Square8 { 0..4 } else { 0..0 };
        let corners = corners.map(move |side| steps[side] + steps[(side + 1) % 4]);
        steps.iter().copied().chain(corners).map(move |step| cell.wrapping_add_signed(step))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tactics::limits::MAX_SIDE;

    #[test]
    fn the_reciprocal_is_exact_at_both_ends_of_the_last_row_for_every_width() {
        for width in 1..=MAX_SIDE {
            let grid = Grid::new(Topology::Square4, Rect::new(-7, 3, width, MAX_SIDE));
            for x in [-7, width as i32 - 8] {
                let at = Point::new(x, MAX_SIDE as i32 + 2);
                assert_eq!(grid.point(grid.index(at)), at);
            }
        }
    }
}
