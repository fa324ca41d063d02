//! The one definition of a step. Every query that moves a unit asks a [`Mover`].
//!
//! A step's cost has two parts: the *ground* (terrain, walls, heights and links) and the *toll*
//! that other units take. Either is [`IMPASSABLE`] where it forbids the step.

mod ground;
mod others;

use others::Outlook;

use super::board::edges::Sides;
use super::board::movement::Movement;
use super::board::roster::Roster;
use super::cell::{CAN_STOP, ENDS_MOVE};
use super::cost::{self, IMPASSABLE, Ticks};
use super::grid::{Grid, Index};
use super::limits::Work;
use super::memory::Allocated;
use super::{Board, Result, Topology, Unit};

/// A unit on a board, with its rules looked up.
#[derive(Clone, Copy)]
pub struct Mover<'a> {
    pub board: &'a Board,
    pub grid: &'a Grid,
    pub roster: &'a Roster,
    pub unit: &'a Unit,
    pub movement: &'a Movement,
    pub start: Index,
    pub budget: Ticks,
    pub zones: Zones,
    pub terrain: &'a [u8],
    /// Empty if no wall can block this unit.
    walls: &'a [Sides],
    /// Empty if no height can block this unit.
    heights: &'a [i16],
    climb: i32,
    drop: i32,
    holders: &'a [u16],
    pub outlook: Outlook,
    large: bool,
    /// Empty if the board has no links.
    entrances: &'a [u8],
}

/// What hostile zones of control do to a unit.
#[derive(Clone, Copy, PartialEq)]
pub enum Zones {
    Nothing,
    Stop,
    Charge(Ticks),
}

/// A move from one cell to the next.
#[derive(Clone, Copy, Default)]
pub struct Step {
    pub to: Index,
    /// [`IMPASSABLE`] or more if it is forbidden, in which case `to` may be on the void border.
    pub cost: Ticks,
}

/// Takes the steps from a cell a few at a time. Arrays of a known length make for straight-line code.
pub trait StepSink {
    fn take<const N: usize>(&mut self, steps: [Step; N]) -> Allocated;
}

impl<F: FnMut(Step)> StepSink for F {
    fn take<const N: usize>(&mut self, steps: [Step; N]) -> Allocated {
        steps.into_iter().for_each(self);
        Ok(())
    }
}

impl<'a> Mover<'a> {
    #[inline(always)]
    pub fn new(board: &'a Board, unit: &'a Unit) -> Result<Self> {
        unit.check(&board.grid)?;
        Self::among(&board.roster, board, unit)
    }

    /// For a unit that has been checked, with `roster` in place of the board's.
    #[inline(always)]
    pub fn among(roster: &'a Roster, board: &'a Board, unit: &'a Unit) -> Result<Self> {
        let allies = board.allies[unit.team as usize];
        let zones = if unit.ignores_zoc || roster.teams_with_zones & !allies == 0 {
            Zones::Nothing
        } else if unit.zoc_cost == 0.0 {
            Zones::Stop
        } else {
            Zones::Charge(cost::to_ticks(unit.zoc_cost))
        };
        let as_rise = |limit: Option<u32>| limit.unwrap_or(u32::MAX).min(u16::MAX.into()) as i32;
        Ok(Self {
            board,
            grid: &board.grid,
            roster,
            unit,
            movement: board.movement(unit.movement)?,
            start: board.grid.index(unit.at),
            budget: cost::to_budget(unit.points),
            zones,
            terrain: &board.terrain.plane,
            walls: if unit.ignores_walls { &[] } else { &board.edges },
            heights: if unit.climb.or(unit.drop).is_some() { &board.heights } else { &[] },
            climb: as_rise(unit.climb),
            drop: as_rise(unit.drop),
            holders: &roster.holders,
            outlook: Outlook::new(unit, allies),
            large: unit.is_large(),
            entrances: board.links.entrances(),
        })
    }

    pub fn with_budget(self, budget: Ticks) -> Self {
        Self { budget, ..self }
    }

    /// The same mover part way through its move.
    pub fn resumed(self, start: Index, spent: Ticks) -> Self {
        Self { start, budget: self.budget - spent, ..self }
    }

    /// The same mover with no fog.
    pub fn all_seeing(mut self) -> Self {
        self.outlook.fogged_teams = 0;
        self
    }

    /// Whether the ground of a step depends on nothing but the terrain of single cells. The fast
    /// kernels serve only such movers, so a new rule of the ground must be named here.
    #[inline]
    pub fn is_plain(&self) -> bool {
        !self.large && self.walls.is_empty() && self.heights.is_empty() && self.entrances.is_empty()
    }

    /// A distance that the mover can't get beyond, if there is one.
    pub fn radius(&self) -> Option<u64> {
        self.budget.checked_div(self.movement.survey.cheapest).filter(|_| self.entrances.is_empty())
    }

    /// About how many cells a search looks at for each one that it takes the mover to.
    #[inline(always)]
    pub fn looks_per_cell(&self) -> u64 {
        16 * u64::from(self.unit.width * self.unit.height)
    }

    /// Refuses a search or a walk of this many cells if it is past the limit on work. Only a unit of
    /// more than four cells gets that far.
    #[inline(always)]
    pub fn check_work(&self, cells: usize) -> Result<()> {
        if self.large { self.check_large_work(cells) } else { Ok(()) }
    }

    #[inline(never)]
    fn check_large_work(&self, cells: usize) -> Result<()> {
        Work::default().charge(cells, self.looks_per_cell())
    }

    pub fn has_free_steps(&self) -> bool {
        self.movement.survey.cheapest == 0 || self.board.links.any_free()
    }

    /// Gives the steps from a cell with the cost of their ground, and may leave out those that
    /// `spent` leaves too little for. The caller adds [`Mover::toll`], and checks
    /// [`Mover::ends_move`] unless the cell is the first of a move.
    #[inline(always)]
    pub fn ground_steps(&self, from: Index, spent: Ticks, sink: &mut impl StepSink) -> Allocated {
        // The rim of a range is a good part of it.
        if spent + self.movement.survey.cheapest <= self.budget {
            self.neighbour_steps(from, sink)?;
        }
        if self.entrances.get(from as usize / 8).is_some_and(|bits| bits >> (from % 8) & 1 != 0) {
            for hop in self.board.links.leaving(from) {
                sink.take([self.along(hop)])?;
            }
        }
        Ok(())
    }

    /// The least cost of the ground from one cell straight to another.
    pub fn ground_between(&self, from: Index, to: Index) -> Ticks {
        let links = &self.board.links;
        let mut least =
            links.position(from, to).map_or(IMPASSABLE, |hop| self.along(&links.hops[hop]).cost);
        let _never_fails = self.neighbour_steps(from, &mut |step: Step| {
            least = if step.to == to { least.min(step.cost) } else { least };
        });
        least
    }

    #[inline(always)]
    fn neighbour_steps(&self, from: Index, sink: &mut impl StepSink) -> Allocated {
        match self.grid.topology {
            _ if self.large => sink.take(self.large_steps(from)),
            Topology::Square4 => {
                sink.take(self.across_sides::<4, false>(from, self.grid.square_steps()))
            }
            Topology::Square8 => sink.take(self.eight_ways::<false>(from)),
            _ => sink.take(self.across_sides::<6, false>(from, self.grid.hex_steps(from))),
        }
    }

    /// The cell flags for a unit that arrives here.
    #[inline(always)]
    pub fn arrival_flags(&self, cell: Index) -> u32 {
        let can_stop =
            self.is_surely_vacant(cell) || cell == self.start || self.occupant(cell).is_none();
        (u32::from(can_stop) * CAN_STOP) | (u32::from(self.ends_move(cell)) * ENDS_MOVE)
    }

    #[inline(always)]
    pub fn ends_move(&self, cell: Index) -> bool {
        self.terrain_ends_move(cell)
            || (self.zones == Zones::Stop && self.zone_owner(cell).is_some())
    }

    #[inline(always)]
    pub fn terrain_ends_move(&self, cell: Index) -> bool {
        let rules = |cell: Index| self.movement.rules[usize::from(self.terrain[cell as usize])];
        self.movement.survey.ends_moves && self.any_part(|part| rules(cell + part).ends_move)
    }

    #[inline(always)]
    fn any_part(&self, test: impl Fn(Index) -> bool) -> bool {
        self.find_part(|part| test(part).then_some(())).is_some()
    }

    #[inline(always)]
    fn find_part<T>(&self, test: impl Fn(Index) -> Option<T>) -> Option<T> {
        if self.large { self.find_large_part(test) } else { test(0) }
    }

    #[inline(never)]
    fn find_large_part<T>(&self, test: impl Fn(Index) -> Option<T>) -> Option<T> {
        self.parts().find_map(test)
    }

    /// Each cell of the footprint, as an offset from its lowest one.
    fn parts(&self) -> impl Iterator<Item = Index> {
        let rows = (0..self.unit.height).map(|row| row * self.grid.stride);
        rows.flat_map(|first| first..first + self.unit.width)
    }
}
