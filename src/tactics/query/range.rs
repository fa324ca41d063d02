//! Where a unit can go in one move.

use crate::tactics::cost::IMPASSABLE;
use crate::tactics::limits::MAX_STEPS;
use crate::tactics::memory::TryGrow;
use crate::tactics::step::{Mover, Step};
use crate::tactics::{Board, Cell, Error, Point, Result, Scratch, Topology, Unit, search};

impl Board {
    /// Every cell that the unit can reach with its points, those that it can only cross included.
    ///
    /// The start comes first, and the rest by cost, then y, then x. Of equally cheap ways to a cell,
    /// [`Cell::previous`] is the earliest in the list, unless some steps are free.
    #[inline]
    pub fn move_range<'s>(&self, unit: &Unit, scratch: &'s mut Scratch) -> Result<&'s [Cell]> {
        search::move_range(&Mover::new(self, unit)?, scratch)?;
        Ok(&scratch.cells)
    }

    /// The simple rule for four-way squares: each step counts 1, and any unit blocks, as do walls
    /// and terrain that movement 0 can't enter. Links and heights play no part.
    ///
    /// The cells come breadth first, trying x − 1, y + 1, x + 1 and y − 1, without the start.
    pub fn step_range<'s>(
        &self,
        start: Point,
        steps: u32,
        scratch: &'s mut Scratch,
    ) -> Result<&'s [Point]> {
        if self.grid.topology != Topology::Square4 {
            return Err(Error::WrongTopology { what: "a step range", needs: "four-way squares" });
        }
        if !(1..=MAX_STEPS).contains(&steps) {
            return Err(Error::bad("steps", steps, "from 1 to 20"));
        }
        let Scratch { marks, points, .. } = scratch;
        marks.reset(&self.grid)?;
        marks.set(self.grid.locate("the start", start)?, 1)?;
        points.refill([start].into_iter())?;
        let walker = Unit::new(0, start, 0, 0.0);
        let walker = Mover::new(self, &walker)?;
        let mut ring = 0..1;
        for _ in 0..steps {
            for place in ring.clone() {
                let from = self.grid.index(points[place]);
                for Step { to, cost } in
                    walker.across_sides::<4, false>(from, self.grid.square_steps())
                {
                    if cost != IMPASSABLE && marks.get(to) == 0 && self.roster.holder(to).is_none()
                    {
                        marks.set(to, 1)?;
                        points.try_push(self.grid.point(to))?;
                    }
                }
            }
            ring = ring.end..points.len();
        }
        Ok(&points[1..])
    }
}
