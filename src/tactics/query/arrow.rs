//! The arrow that follows a cursor, as in Fire Emblem.

use super::route::take_step;
use crate::tactics::cost::{self, Ticks};
use crate::tactics::grid::Index;
use crate::tactics::limits::{self, MAX_CELLS};
use crate::tactics::memory::{Allocated, TryGrow};
use crate::tactics::search::{self, Marks};
use crate::tactics::step::Mover;
use crate::tactics::{Board, Cell, Point, Result, Scratch, Unit};

/// A route that the mover can walk and that never crosses itself.
struct Arrow<'a> {
    mover: Mover<'a>,
    cells: &'a mut Vec<Cell>,
    covered: &'a mut Marks,
    tip: Index,
    spent: Ticks,
}

impl Arrow<'_> {
    fn restart(&mut self) -> Allocated {
        (self.tip, self.spent) = (self.mover.start, 0);
        self.covered.reset(self.mover.grid)?;
        self.covered.set(self.tip, 1)?;
        self.cells.refill([Cell::start(self.mover.unit.at)].into_iter())
    }

    fn is_at(&self, cursor: Point) -> bool {
        self.mover.grid.point(self.tip) == cursor
    }

    /// Follows `route` for as long as it can, and says whether that led to `cursor`.
    fn follow(&mut self, route: impl Iterator<Item = Point>, cursor: Point) -> Result<bool> {
        let grid = self.mover.grid;
        for at in route.take_while(|&at| grid.bounds.contains(at)) {
            let to = grid.index(at);
            if self.is_at(cursor) || self.covered.get(to) != 0 {
                break;
            }
            self.mover.check_work(self.cells.len() + 1)?;
            let is_first = self.cells.len() == 1;
            let Ok(spent) = take_step(&self.mover, (self.tip, to), self.spent, is_first) else {
                break;
            };
            (self.tip, self.spent) = (to, spent);
            self.covered.set(to, 1)?;
            let (previous, flags) = (self.cells.len() as i32 - 1, self.mover.arrival_flags(to));
            self.cells.try_push(Cell { at, cost: cost::to_points(spent), previous, flags })?;
        }
        Ok(self.is_at(cursor))
    }
}

impl Board {
    /// The arrow after the cursor has moved. Pass the previous answer, or nothing at first.
    ///
    /// A cursor on the arrow cuts it back, and one next to its tip extends it. Otherwise it goes on
    /// from the tip with the points left. If that fails or would cross the arrow, a cheapest path
    /// replaces it. A cursor outside the move range, even off the board, leaves it as it is. Whatever
    /// part of the old arrow can no longer be walked is dropped first.
    pub fn drag_arrow<'s>(
        &self,
        unit: &Unit,
        mut old: impl ExactSizeIterator<Item = Point>,
        cursor: Point,
        scratch: &'s mut Scratch,
    ) -> Result<&'s [Cell]> {
        let mover = Mover::new(self, unit)?;
        limits::check("the arrow's length", old.len() as u64, MAX_CELLS)?;
        let Scratch { search, marks, cells, other_cells: [cheapest, continued], .. } = scratch;
        let mut arrow = Arrow { mover, cells, covered: marks, tip: mover.start, spent: 0 };
        arrow.restart()?;

        let still_starts_here = old.next() == Some(unit.at);
        if arrow.follow(old.take_while(|_| still_starts_here), cursor)?
            || arrow.follow([cursor].into_iter(), cursor)?
            || !self.grid.bounds.contains(cursor)
            || !search::could_enter(&mover, self.grid.index(cursor))
        {
            return Ok(cells);
        }
        let goal = self.grid.index(cursor);
        let Some(end) = search::retrace(&mover, goal, mover.budget, search)? else {
            return Ok(cells);
        };
        search.trace(&self.grid, end, cheapest)?;

        let onward = mover.resumed(arrow.tip, arrow.spent);
        if let Some(end) = search::retrace(&onward, goal, onward.budget, search)? {
            search.trace(&self.grid, end, continued)?;
            if arrow.follow(continued[1..].iter().map(|cell| cell.at), cursor)? {
                return Ok(cells);
            }
        }
        arrow.restart()?;
        arrow.follow(cheapest[1..].iter().map(|cell| cell.at), cursor)?;
        Ok(cells)
    }
}
