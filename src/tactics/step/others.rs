//! What other units do to a step.

use super::{Mover, Zones};
use crate::tactics::Unit;
use crate::tactics::cost::{IMPASSABLE, Ticks};
use crate::tactics::grid::Index;

/// How a mover sees the other units.
#[derive(Clone, Copy)]
pub struct Outlook {
    own_id: u32,
    allies: u64,
    crosses_enemies: bool,
    /// A unit that is hidden from any of these teams is as good as absent.
    pub fogged_teams: u64,
}

impl Outlook {
    #[inline(always)]
    pub(super) fn new(unit: &Unit, allies: u64) -> Self {
        let fogged_teams = u64::from(!unit.sees_hidden) << unit.team;
        Self { own_id: unit.id, allies, crosses_enemies: unit.crosses_enemies, fogged_teams }
    }

    #[inline(always)]
    pub fn notices(self, other: &Unit) -> bool {
        (other.id != self.own_id) & (other.hidden_from & self.fogged_teams == 0)
    }

    #[inline(always)]
    pub fn is_blocked_by(self, other: &Unit) -> bool {
        other.solid | (self.is_hostile_to(other) & !self.crosses_enemies)
    }

    #[inline(always)]
    pub fn is_controlled_by(self, other: &Unit) -> bool {
        other.exerts_zoc & self.is_hostile_to(other)
    }

    #[inline(always)]
    fn is_hostile_to(self, other: &Unit) -> bool {
        self.allies >> other.team & 1 == 0
    }
}

impl<'a> Mover<'a> {
    /// What other units add to the cost of entering a cell that the unit [fits](Mover::fits).
    #[inline(always)]
    pub fn toll(&self, cell: Index) -> Ticks {
        if self.is_surely_vacant(cell) && !matches!(self.zones, Zones::Charge(_)) {
            0
        } else {
            self.work_out_toll(cell)
        }
    }

    #[inline(never)]
    fn work_out_toll(&self, cell: Index) -> Ticks {
        if self.blocker(cell).is_some() { IMPASSABLE } else { self.zone_toll(cell) }
    }

    /// A quick test that settles most cells.
    #[inline(always)]
    pub(super) fn is_surely_vacant(&self, cell: Index) -> bool {
        !self.large && self.holders[cell as usize] == 0
    }

    pub fn zone_toll(&self, cell: Index) -> Ticks {
        match self.zones {
            Zones::Charge(toll) if self.zone_owner(cell).is_some() => toll,
            _ => 0,
        }
    }

    /// A unit that keeps this one from stopping on a cell.
    pub fn occupant(&self, cell: Index) -> Option<&'a Unit> {
        self.find_part(|part| self.other_on(cell + part))
    }

    /// A unit that keeps this one from entering a cell.
    pub fn blocker(&self, cell: Index) -> Option<&'a Unit> {
        self.find_part(|part| {
            self.other_on(cell + part).filter(|other| self.outlook.is_blocked_by(other))
        })
    }

    /// A unit whose zone of control covers a cell.
    pub fn zone_owner(&self, cell: Index) -> Option<&'a Unit> {
        self.find_part(|part| {
            self.grid.neighbours(cell + part).find_map(|neighbour| {
                self.other_on(neighbour).filter(|other| self.outlook.is_controlled_by(other))
            })
        })
    }

    /// The unit on a single cell, if this one has to reckon with it.
    #[inline(always)]
    pub fn other_on(&self, cell: Index) -> Option<&'a Unit> {
        let place = self.holders[cell as usize].checked_sub(1)?;
        let other = &self.roster.units[usize::from(place)];
        self.outlook.notices(other).then_some(other)
    }
}
