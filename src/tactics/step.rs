//! The one definition of a step. Every query that moves a unit asks a [`Mover`].
//!
//! A step's cost has two parts: the *ground* (terrain, walls, heights and links) and the *toll*
//! that other units take. Either is [`IMPASSABLE`] where it forbids the step.

use super::board::edges::Sides;
use super::board::movement::Movement;
use super::board::roster::Roster;
use super::cell::{CAN_STOP, ENDS_MOVE};
use super::cost::{self, IMPASSABLE, Ticks};
use super::grid::{Grid, Index};
use super::memory::Allocated;
use super::{Board, Corners, Result, Topology, Unit};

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
    holders: &'a [u16],
    allies: u64,
    /// A unit that is hidden from any of these teams is as good as absent.
    pub fogged_teams: u64,
    large: bool,
}

/// What hostile zones of control do to a unit.
#[derive(Clone, Copy, PartialEq)]
pub enum Zones {
    Nothing,
    Stop,
    Charge(Ticks),
}

impl<'a> Mover<'a> {
    #[inline]
    pub fn new(board: &'a Board, unit: &'a Unit) -> Result<Self> {
        unit.check(&board.grid)?;
        Self::among(&board.roster, board, unit)
    }

    /// For a unit that has been checked, with `roster` in place of the board's.
    #[inline]
    pub fn among(roster: &'a Roster, board: &'a Board, unit: &'a Unit) -> Result<Self> {
        let allies = board.allies[unit.team as usize];
        let zones = if unit.ignores_zoc || roster.teams_with_zones & !allies == 0 {
            Zones::Nothing
        } else if unit.zoc_cost == 0.0 {
            Zones::Stop
        } else {
            Zones::Charge(cost::to_ticks(unit.zoc_cost))
        };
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
            holders: &roster.holders,
            allies,
            fogged_teams: u64::from(!unit.sees_hidden) << unit.team,
            large: unit.is_large(),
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
    pub fn all_seeing(self) -> Self {
        Self { fogged_teams: 0, ..self }
    }

    /// Whether the ground of a step depends on nothing but the terrain of single cells. The fast
    /// kernels serve only such movers, so a new rule of the ground must be named here.
    #[inline]
    pub fn is_plain(&self) -> bool {
        !self.large && self.walls.is_empty() && self.heights.is_empty() && !self.has_links()
    }

    #[inline]
    pub fn has_links(&self) -> bool {
        !self.board.links.hops.is_empty()
    }

    /// A distance that the mover can't get beyond, if there is one.
    pub fn radius(&self) -> Option<u64> {
        self.budget.checked_div(self.movement.survey.cheapest).filter(|_| !self.has_links())
    }

    pub fn has_free_steps(&self) -> bool {
        self.movement.survey.cheapest == 0 || self.board.links.any_free()
    }

    /// Offers every step from a cell with its whole cost, which may be impassable. The caller
    /// checks [`Mover::ends_move`], since the first cell of a move is exempt.
    #[inline(always)]
    pub fn steps(
        &self,
        from: Index,
        mut visit: impl FnMut(Index, Ticks) -> Allocated,
    ) -> Allocated {
        self.ground_steps(
            from,
            #[inline(always)]
            |to, ground| visit(to, ground + self.toll(to)),
        )
    }

    /// The least cost of the ground from one cell straight to another.
    pub fn ground_between(&self, from: Index, to: Index) -> Ticks {
        let mut least = IMPASSABLE;
        let _never_fails = self.ground_steps(from, |cell, ground| {
            least = if cell == to { least.min(ground) } else { least };
            Ok(())
        });
        least
    }

    /// Offers the steps that the ground allows.
    #[inline(always)]
    fn ground_steps(
        &self,
        from: Index,
        mut visit: impl FnMut(Index, Ticks) -> Allocated,
    ) -> Allocated {
        let open_sides = self.side_steps(from, &mut visit)?;
        if self.grid.topology == Topology::Square8 {
            let steps = self.grid.square_steps();
            for (a, b) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
                let to = from.wrapping_add_signed(steps[a] + steps[b]);
                let ground = self.entry(to, &self.movement.diagonal_entry);
                if ground != IMPASSABLE
                    && self.rounds_corner(from, [a, b], open_sides)
                    && !self.too_steep(from, to)
                {
                    visit(to, ground)?;
                }
            }
        }
        for hop in self.board.links.leaving(from) {
            if hop.keys & !self.unit.keys == 0 && self.fits(hop.to) {
                visit(hop.to, hop.cost)?;
            }
        }
        Ok(())
    }

    /// Offers the steps across sides that the ground allows, and gives a bit for each of them.
    #[inline(always)]
    pub fn side_steps(
        &self,
        from: Index,
        mut visit: impl FnMut(Index, Ticks) -> Allocated,
    ) -> Allocated<u32> {
        let mut open_sides = 0;
        for (side, &step) in self.grid.side_steps(from).iter().enumerate() {
            let to = from.wrapping_add_signed(step);
            let ground = self.entry(to, &self.movement.entry);
            if ground != IMPASSABLE && !self.walled(from, side) && !self.too_steep(from, to) {
                open_sides |= 1 << side;
                visit(to, ground)?;
            }
        }
        Ok(open_sides)
    }

    /// Whether a diagonal step has a way round the corner where two sides meet.
    #[inline(always)]
    fn rounds_corner(&self, from: Index, [a, b]: [usize; 2], open_sides: u32) -> bool {
        let corners = self.board.def.corners;
        let way = |first: usize, second: usize| {
            let beside = from.wrapping_add_signed(self.grid.square_steps()[first]);
            let first_leg = match corners {
                Corners::Ignored => !self.walled(from, first),
                Corners::BothOpen | Corners::OneOpen => open_sides >> first & 1 != 0,
            };
            first_leg && !self.walled(beside, second)
        };
        if corners == Corners::BothOpen { way(a, b) && way(b, a) } else { way(a, b) || way(b, a) }
    }

    /// Whether the terrain lets the unit be on a cell.
    pub fn fits(&self, cell: Index) -> bool {
        self.entry(cell, &self.movement.entry) != IMPASSABLE
    }

    #[inline(always)]
    fn entry(&self, cell: Index, table: &[Ticks; 256]) -> Ticks {
        if self.large {
            return self.large_entry(cell, table);
        }
        table[usize::from(self.terrain[cell as usize])]
    }

    /// A large unit pays for the dearest terrain under it, and can't straddle a wall.
    #[inline(never)]
    fn large_entry(&self, cell: Index, table: &[Ticks; 256]) -> Ticks {
        let (mut dearest, [_, up, right, _]) = (0, *self.grid.square_steps());
        let walled = |part: Index, side: usize, step: i32| {
            let beyond = part.wrapping_add_signed(step) as usize;
            !self.walls.is_empty()
                && (self.walls[part as usize].blocks_exit(side)
                    || self.walls[beyond].blocks_exit((side + 2) % 4))
        };
        for row in 0..self.unit.height {
            for column in 0..self.unit.width {
                // The void border is met before any cell beyond it.
                let part = cell + row * self.grid.stride + column;
                dearest = dearest.max(table[usize::from(self.terrain[part as usize])]);
                if dearest == IMPASSABLE
                    || (row + 1 < self.unit.height && walled(part, 1, up))
                    || (column + 1 < self.unit.width && walled(part, 2, right))
                {
                    return IMPASSABLE;
                }
            }
        }
        dearest
    }

    #[inline(always)]
    fn walled(&self, from: Index, side: usize) -> bool {
        !self.walls.is_empty()
            && self.any_part(|part| self.walls[(from + part) as usize].blocks_exit(side))
    }

    #[inline(always)]
    fn too_steep(&self, from: Index, to: Index) -> bool {
        let height = |cell: Index| i64::from(self.heights[cell as usize]);
        let limit = |limit: Option<u32>| i64::from(limit.unwrap_or(u32::MAX));
        !self.heights.is_empty()
            && self.any_part(|part| {
                let rise = height(to + part) - height(from + part);
                (rise > limit(self.unit.climb)) | (-rise > limit(self.unit.drop))
            })
    }

    /// What other units add to the cost of entering a cell.
    #[inline(always)]
    pub fn toll(&self, cell: Index) -> Ticks {
        if self.blocker(cell).is_some() { IMPASSABLE } else { self.zone_toll(cell) }
    }

    #[inline(always)]
    pub fn zone_toll(&self, cell: Index) -> Ticks {
        match self.zones {
            Zones::Charge(toll) if self.zone_owner(cell).is_some() => toll,
            _ => 0,
        }
    }

    /// The cell flags for a unit that arrives here.
    #[inline(always)]
    pub fn arrival_flags(&self, cell: Index) -> u32 {
        let can_stop = cell == self.start || self.occupant(cell).is_none();
        u32::from(can_stop) * CAN_STOP | u32::from(self.ends_move(cell)) * ENDS_MOVE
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

    /// A unit that keeps this one from stopping on a cell.
    #[inline(always)]
    pub fn occupant(&self, cell: Index) -> Option<&'a Unit> {
        self.find_part(|part| self.other_on(cell + part))
    }

    /// A unit that keeps this one from entering a cell.
    #[inline(always)]
    pub fn blocker(&self, cell: Index) -> Option<&'a Unit> {
        self.find_part(|part| self.other_on(cell + part).filter(|other| self.is_blocked_by(other)))
    }

    /// A unit whose zone of control covers a cell.
    pub fn zone_owner(&self, cell: Index) -> Option<&'a Unit> {
        self.find_part(|part| {
            self.grid.neighbours(cell + part).find_map(|neighbour| {
                self.other_on(neighbour).filter(|other| self.is_controlled_by(other))
            })
        })
    }

    /// The unit on a single cell, if this one has to reckon with it.
    #[inline(always)]
    pub fn other_on(&self, cell: Index) -> Option<&'a Unit> {
        let place = self.holders[cell as usize].checked_sub(1)?;
        let other = &self.roster.units[usize::from(place)];
        self.notices(other).then_some(other)
    }

    #[inline(always)]
    pub fn notices(&self, other: &Unit) -> bool {
        (other.id != self.unit.id) & (other.hidden_from & self.fogged_teams == 0)
    }

    #[inline(always)]
    pub fn is_blocked_by(&self, other: &Unit) -> bool {
        other.solid | (self.is_hostile_to(other) & !self.unit.crosses_enemies)
    }

    #[inline(always)]
    pub fn is_controlled_by(&self, other: &Unit) -> bool {
        other.exerts_zoc & self.is_hostile_to(other)
    }

    #[inline(always)]
    fn is_hostile_to(&self, other: &Unit) -> bool {
        self.allies >> other.team & 1 == 0
    }

    #[inline(always)]
    fn any_part(&self, test: impl Fn(Index) -> bool) -> bool {
        self.find_part(|part| test(part).then_some(())).is_some()
    }

    /// Tries each cell of the footprint, given as an offset from its lowest one.
    #[inline(always)]
    fn find_part<T>(&self, test: impl Fn(Index) -> Option<T>) -> Option<T> {
        if self.large { self.find_large_part(test) } else { test(0) }
    }

    #[inline(never)]
    fn find_large_part<T>(&self, test: impl Fn(Index) -> Option<T>) -> Option<T> {
        let rows = (0..self.unit.height).map(|row| row * self.grid.stride);
        rows.flat_map(|first| first..first + self.unit.width).find_map(test)
    }
}
