//! The way to a goal in one move.

use crate::tactics::cost::UNLIMITED;
use crate::tactics::step::Mover;
use crate::tactics::{Board, Cell, Point, Result, Scratch, Unit, search};

impl Board {
    /// A cheapest path within the unit's points, from start to end, with running costs.
    ///
    /// If the unit can't stop on the goal, the path ends on the nearest cell that it can stop on.
    /// Ties go to the cheaper cell, then the lower y, then the lower x. With limited points, the
    /// route is the one that [`Board::move_range`] gives.
    pub fn find_path<'s>(
        &self,
        unit: &Unit,
        goal: Point,
        scratch: &'s mut Scratch,
    ) -> Result<&'s [Cell]> {
        let mover = Mover::new(self, unit)?;
        self.grid.locate("the goal", goal)?;
        let Scratch { search, cells, .. } = scratch;
        if search::jump_path(&mover, goal, search, cells)? {
            return Ok(cells);
        }
        let mut end = search::nearest_stop(&mover, goal, search)?;
        if mover.budget != UNLIMITED {
            let found = search.settled[end as usize];
            end = search::retrace(&mover, found.cell, found.cost, search)?
                .expect("the cell was just reached at that cost");
        }
        search.trace(&self.grid, end, cells)?;
        Ok(cells)
    }
}
