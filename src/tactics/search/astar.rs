//! Cheapest paths to one goal.

use super::{NO_PARENT, Node, Search};
use crate::tactics::cell::CAN_STOP;
use crate::tactics::cost::{self, IMPASSABLE, Ticks};
use crate::tactics::grid::{Grid, Index};
use crate::tactics::limits::MAX_UNIT_SIDE;
use crate::tactics::memory::Allocated;
use crate::tactics::step::Mover;
use crate::tactics::{Point, Result, Topology};

/// How many buckets the queue spreads one step over. A* priorities lie close together.
const BUCKETS_PER_STEP: Ticks = 8;

/// A cost that the rest of the way can't be under, and that no step lowers by more than its own.
#[derive(Clone, Copy)]
pub struct Estimate<'a> {
    grid: &'a Grid,
    goal: Point,
    pub(super) straight: Ticks,
    pub(super) diagonal: Ticks,
    /// Taken off when a cell near the goal will do.
    discount: Ticks,
    /// The least that a way through a link can cost.
    ceiling: Ticks,
}

impl<'a> Estimate<'a> {
    /// For ending on `goal`, or on any cell within `slack` of it.
    pub(super) fn new(mover: &Mover<'a>, goal: Point, slack: u32) -> Self {
        let straight = mover.movement.survey.cheapest % IMPASSABLE;
        let diagonal = match mover.grid.topology {
            Topology::Square8 => cost::diagonal(straight, mover.board.def.diagonal_cost),
            _ => straight,
        };
        let discount = diagonal * Ticks::from(slack);
        let walking =
            Self { grid: mover.grid, goal, straight, diagonal, discount, ceiling: IMPASSABLE };
        let by_link = mover.board.links.hops.iter().map(|hop| hop.cost + walking.from(hop.to));
        Self { ceiling: by_link.min().unwrap_or(IMPASSABLE), ..walking }
    }

    /// Starts an A* search.
    pub(super) fn begin(&self, mover: &Mover, search: &mut Search) -> Allocated {
        let whole_way = self.from(mover.start);
        search.reset(mover)?;
        search.queue.reset(whole_way, self.straight / BUCKETS_PER_STEP);
        search.offer(mover.start, 0, whole_way, NO_PARENT)
    }

    #[inline(always)]
    pub(super) fn from(&self, cell: Index) -> Ticks {
        let topology = self.grid.topology;
        let way = topology.vector(self.grid.point(cell), self.goal);
        let mut least = self.straight * Ticks::from(topology.length(way));
        if topology == Topology::Square8 {
            let diagonals = way.x.unsigned_abs().min(way.y.unsigned_abs());
            least += (self.diagonal - self.straight) * Ticks::from(diagonals);
        }
        least.saturating_sub(self.discount).min(self.ceiling)
    }
}

/// Whether the mover could be on the cell, if it got there.
pub fn could_enter(mover: &Mover, cell: Index) -> bool {
    cell == mover.start || (mover.fits(cell) && mover.toll(cell) != IMPASSABLE)
}

/// Whether a move could end on the cell, if the mover got there.
pub fn could_stop(mover: &Mover, cell: Index) -> bool {
    could_enter(mover, cell) && mover.arrival_flags(cell) & CAN_STOP != 0
}

/// A distance from the goal within which no move can end. Goals such as an enemy, a pond or a spot
/// too tight for a large unit are common, and mustn't cost a search of the whole board.
pub fn least_distance(mover: &Mover, goal: Point) -> u32 {
    const RADII: [u32; 4] = [0, 1, 4, 2 * MAX_UNIT_SIDE];
    let grid = mover.grid;
    let least_within = |radius| {
        let stops = grid
            .bounds
            .around(goal, radius)
            .points()
            .filter(|&at| could_stop(mover, grid.index(at)));
        stops.map(|at| grid.topology.distance(at, goal)).min().filter(|&least| least <= radius)
    };
    RADII.into_iter().find_map(least_within).unwrap_or(2 * MAX_UNIT_SIDE + 1)
}

/// Settles the cell to stop on that is nearest to `goal`, and gives its place.
/// Ties go to the cheaper cell, and then to the lower index.
pub fn nearest_stop(mover: &Mover, goal: Point, search: &mut Search) -> Result<u32> {
    let least_distance = least_distance(mover, goal);
    let estimate = Estimate::new(mover, goal, least_distance);
    estimate.begin(mover, search)?;

    let distance = |node: &Node| mover.grid.topology.distance(mover.grid.point(node.cell), goal);
    // Once a cell is as near as can be, only those that tie with it are left to find.
    let mut enough = IMPASSABLE;
    while let Some(node) = search.settle_next(mover)? {
        let priority = search.queue.now();
        if priority > enough {
            break;
        }
        if priority == node.cost && node.can_stop() && distance(&node) == least_distance {
            if least_distance == 0 {
                return Ok(search.latest());
            }
            enough = node.cost;
        }
        if !node.ends_move() {
            search.expand_towards(mover, (search.latest(), node.cell), node.cost, |cell| {
                estimate.from(cell)
            })?;
        }
    }
    let stops = (0..).zip(&search.settled).filter(|(_, node)| node.can_stop());
    Ok(stops
        .min_by_key(|(_, node)| (distance(node), node.cost, node.cell))
        .map_or(0, |(place, _)| place))
}

/// Settles `end` by the very route that the mover's range has, and gives its place. This is the
/// range search, less the cells that can't be on a way of at most `limit` to `end`.
pub fn retrace(
    mover: &Mover,
    end: Index,
    limit: Ticks,
    search: &mut Search,
) -> Result<Option<u32>> {
    let estimate = Estimate::new(mover, mover.grid.point(end), 0);
    // With free steps, leaving cells out could change the order of those that tie.
    let prunes = !mover.has_free_steps();
    search.reset(mover)?;
    search.offer(mover.start, 0, 0, NO_PARENT)?;
    while let Some(node) = search.settle_next(mover)? {
        if node.cell == end {
            return Ok(Some(search.latest()));
        }
        let hopeless = prunes && node.cost + estimate.from(node.cell) > limit;
        if !node.ends_move() && !hopeless {
            search.expand(mover, search.latest(), node.cost)?;
        }
    }
    Ok(None)
}
