//! Distance fields.

use crate::tactics::cost;
use crate::tactics::limits::{self, MAX_CELLS};
use crate::tactics::memory::{Allocated, TryGrow};
use crate::tactics::search::{NO_PARENT, Node, Search, could_enter};
use crate::tactics::step::Mover;
use crate::tactics::{Board, Point, Result, Scratch, Unit};

/// How a distance field is measured. Start from the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FieldOptions {
    /// Measure from each cell to its nearest source, and not the other way. Units on the sources are
    /// ignored, so the sources can be enemies.
    pub towards_sources: bool,
    /// Carry on through cells that end a move, as the unit would on its next turn.
    pub across_turns: bool,
}

impl Board {
    /// For every cell, what the unit pays between it and the nearest source. It is infinite where
    /// the unit can't go or where that is more than its points.
    pub fn distance_field<'s>(
        &self,
        unit: &Unit,
        sources: impl ExactSizeIterator<Item = Point> + Clone,
        options: FieldOptions,
        scratch: &'s mut Scratch,
    ) -> Result<&'s [f32]> {
        unit.check(&self.grid)?;
        limits::check("the number of sources", sources.len() as u64, MAX_CELLS)?;
        let mut imagined =
            options.towards_sources.then(|| scratch.copy_roster(self)).transpose()?;
        for source in sources.clone() {
            let cell = self.grid.locate("the source", source)?;
            if let Some(roster) = &mut imagined {
                roster.vacate(&self.grid, cell)?;
            }
        }
        let mover = Mover::among(imagined.as_ref().unwrap_or(&self.roster), self, unit)?;
        let (bounds, Scratch { search, costs, .. }) = (self.grid.bounds, &mut *scratch);
        search.reset(&mover)?;
        for source in sources.filter(|&source| bounds.covers(unit.footprint_at(source))) {
            search.offer(self.grid.index(source), 0, 0, NO_PARENT)?;
        }
        costs.refill(std::iter::repeat_n(f32::INFINITY, bounds.cell_count()))?;
        while let Some(node) = search.settle_next(&mover)? {
            costs[bounds.offset_of(self.grid.point(node.cell))] = cost::to_points(node.cost);
            if node.ends_move() && !options.across_turns {
                continue;
            }
            if options.towards_sources {
                expand_backwards(&mover, node, search)?;
            } else {
                search.expand(&mover, search.latest(), node.cost)?;
            }
        }
        scratch.roster = imagined.or(scratch.roster.take());
        Ok(&scratch.costs)
    }
}

/// Offers the cells from which the mover can step onto the node's.
fn expand_backwards(mover: &Mover, node: Node, search: &mut Search) -> Allocated {
    let toll = mover.toll(node.cell);
    let place = search.latest();
    for from in mover.grid.neighbours(node.cell).chain(mover.board.links.origins(node.cell)) {
        if search.improves(from, node.cost + toll) && could_enter(mover, from) {
            let cost = node.cost + toll + mover.ground_between(from, node.cell);
            if cost <= mover.budget {
                search.offer(from, cost, 0, place)?;
            }
        }
    }
    Ok(())
}
