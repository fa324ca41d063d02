//! The general search, which handles every rule: Dijkstra's, or A* when given an estimate.

use super::Marks;
use super::queue::{Entry, Queue};
use crate::tactics::cell::{CAN_STOP, ENDS_MOVE};
use crate::tactics::cost::{self, IMPASSABLE, TICKS_PER_POINT, Ticks};
use crate::tactics::grid::{Grid, Index};
use crate::tactics::memory::{Allocated, TryGrow};
use crate::tactics::step::{Mover, Step, StepSink};
use crate::tactics::{Cell, Result};

pub const NO_PARENT: u32 = u32::MAX;

/// Marks rise as costs fall, from 0 for an unseen cell, so one comparison finds an improvement.
const SETTLED: u64 = u64::MAX;

#[inline(always)]
fn mark(cost: Ticks) -> u64 {
    SETTLED - 1 - cost
}

/// A cell whose least cost is known.
#[derive(Clone, Copy)]
pub struct Node {
    pub cost: Ticks,
    pub cell: Index,
    /// A place in [`Search::settled`].
    pub parent: u32,
    pub flags: u32,
}

impl Node {
    #[inline(always)]
    pub fn can_stop(&self) -> bool {
        self.flags & CAN_STOP != 0
    }

    #[inline(always)]
    pub fn ends_move(&self) -> bool {
        self.flags & ENDS_MOVE != 0
    }

    #[inline(always)]
    pub fn to_cell(self, grid: &Grid) -> Cell {
        let (at, cost) = (grid.point(self.cell), cost::to_points(self.cost));
        Cell { at, cost, previous: self.parent as i32, flags: self.flags }
    }
}

#[derive(Default)]
pub struct Search {
    pub(super) marks: Marks,
    pub(super) queue: Queue,
    /// In the order of settling.
    pub settled: Vec<Node>,
}

impl Search {
    pub fn reset(&mut self, mover: &Mover) -> Allocated {
        self.settled.clear();
        self.rewind(mover);
        self.marks.reset(mover.grid)
    }

    /// Lets costs start from 0 again. Settled cells stay settled.
    pub fn rewind(&mut self, mover: &Mover) {
        let stride = match mover.movement.survey.cheapest {
            0 | IMPASSABLE => TICKS_PER_POINT,
            cheapest => cheapest,
        };
        self.queue.reset(0, stride);
    }

    /// Lets a settled cell be settled again, for less than `ceiling`.
    pub fn reopen(&mut self, cell: Index, ceiling: Ticks) {
        self.marks.update(cell, mark(ceiling));
    }

    #[inline(always)]
    pub fn improves(&self, cell: Index, cost: Ticks) -> bool {
        mark(cost) > self.marks.get(cell)
    }

    /// Queues a cell, unless it is already known at that cost or less.
    #[inline(always)]
    pub fn offer(&mut self, cell: Index, cost: Ticks, estimate: Ticks, parent: u32) -> Allocated {
        if self.improves(cell, cost) { self.enqueue(cell, cost, estimate, parent) } else { Ok(()) }
    }

    #[inline(always)]
    fn enqueue(&mut self, cell: Index, cost: Ticks, estimate: Ticks, parent: u32) -> Allocated {
        self.marks.set(cell, mark(cost))?;
        self.queue.push(Entry::new(cost + estimate, cell, parent))
    }

    /// Settles the most promising cell. A cell with no parent starts a move, so it is never tested.
    #[inline(always)]
    pub fn settle_next(&mut self, mover: &Mover) -> Result<Option<Node>> {
        while let Some(entry) = self.queue.pop(|cell| self.marks.get(cell) != SETTLED)? {
            let (cell, parent) = (entry.cell(), entry.parent());
            let marked = self.marks.get(cell);
            if marked != SETTLED {
                mover.check_work(self.settled.len() + 1)?;
                self.marks.update(cell, SETTLED);
                let flags = if parent == NO_PARENT { CAN_STOP } else { mover.arrival_flags(cell) };
                let node = Node { cost: mark(marked), cell, parent, flags };
                self.settled.try_push(node)?;
                return Ok(Some(node));
            }
        }
        Ok(None)
    }

    /// The place of the node that was settled last.
    #[inline(always)]
    pub fn latest(&self) -> u32 {
        self.settled.len() as u32 - 1
    }

    /// Offers the steps from a settled node that the mover can afford, having spent `spent`.
    pub fn expand(&mut self, mover: &Mover, place: u32, spent: Ticks) -> Allocated {
        self.expand_towards(mover, (place, self.settled[place as usize].cell), spent, |_| 0)
    }

    #[inline(always)]
    pub fn expand_towards(
        &mut self,
        mover: &Mover,
        (place, from): (u32, Index),
        spent: Ticks,
        estimate: impl Fn(Index) -> Ticks,
    ) -> Allocated {
        mover.ground_steps(
            from,
            spent,
            &mut Expansion { search: self, mover, place, spent, estimate },
        )
    }

    /// Settles all that the mover can reach from the cells on offer, by cost and then by index.
    pub fn flood(&mut self, mover: &Mover) -> Result<()> {
        while let Some(node) = self.settle_next(mover)? {
            if !node.ends_move() {
                self.expand_towards(mover, (self.latest(), node.cell), node.cost, |_| 0)?;
            }
        }
        Ok(())
    }

    /// Lists the route to a settled node.
    pub fn trace(&self, grid: &Grid, end: u32, route: &mut Vec<Cell>) -> Allocated {
        route.clear();
        let mut place = end;
        while let Some(node) = self.settled.get(place as usize) {
            route.try_push(node.to_cell(grid))?;
            place = node.parent;
        }
        Cell::chain_reversed(route);
        Ok(())
    }
}

/// Queues the steps from one node that are affordable and beat what is known.
struct Expansion<'a, E> {
    search: &'a mut Search,
    place: u32,
    spent: Ticks,
    mover: &'a Mover<'a>,
    estimate: E,
}

impl<E: Fn(Index) -> Ticks> StepSink for Expansion<'_, E> {
    #[inline(always)]
    fn take<const N: usize>(&mut self, steps: [Step; N]) -> Allocated {
        let is_worthwhile =
            |search: &Search, to, total| (total <= self.mover.budget) & search.improves(to, total);
        // Testing all of the steps first leaves the CPU one guess to make, and not one for each.
        let mut wanted = 0_u32;
        for step in steps.iter().rev() {
            wanted =
                2 * wanted + u32::from(is_worthwhile(self.search, step.to, self.spent + step.cost));
        }
        while let Some(&Step { to, cost }) = steps.get(wanted.trailing_zeros() as usize) {
            wanted &= wanted - 1;
            let toll = self.mover.toll(to);
            let total = self.spent + cost + toll;
            if toll == 0 || is_worthwhile(self.search, to, total) {
                self.search.enqueue(to, total, (self.estimate)(to), self.place)?;
            }
        }
        Ok(())
    }
}
