//! What the enemy could strike on its next turn.

use crate::tactics::board::roster::Roster;
use crate::tactics::limits::{self, MAX_UNITS, Work};
use crate::tactics::memory::TryGrow;
use crate::tactics::search::wavefront;
use crate::tactics::step::Mover;
use crate::tactics::weapon::Weapon;
use crate::tactics::{Board, Point, Result, Scratch, Unit, search};

/// Whose danger to ask about. Start from [`DangerQuery::new`] and set fields.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct DangerQuery<'a> {
    /// Units that are hostile to this team are the threats.
    pub team: u32,
    /// Count only the threats with these ids.
    pub chosen: Option<&'a [u32]>,
    /// "If I stood there": imagine this unit in place of the one with its id, and of any in its way.
    pub stand_in: Option<&'a Unit>,
    /// Take account of the units that are hidden from `team`.
    pub sees_hidden: bool,
}

impl DangerQuery<'_> {
    /// Every threat that `team` can see, on the board as it is.
    pub const fn new(team: u32) -> Self {
        Self { team, chosen: None, stand_in: None, sees_hidden: false }
    }
}

impl Board {
    /// For every cell, how many threats could strike it after moving, up to 255.
    pub fn danger_zone<'s>(
        &self,
        query: &DangerQuery,
        scratch: &'s mut Scratch,
    ) -> Result<&'s [u8]> {
        let bounds = self.grid.bounds;
        scratch.tally.reset(bounds)?;
        let mut work = Work::default();
        self.for_each_threat(query, scratch, |mover, weapon, scratch| {
            let Scratch { waves, tally, .. } = scratch;
            if let Some(counted) = wavefront::count_strikes(mover, weapon, waves, tally) {
                return Ok(counted?);
            }
            search::move_range(mover, scratch)?;
            let Scratch { cells, marks: struck, points: vectors, tally, .. } = scratch;
            weapon.list_vectors(vectors)?;
            let looks = vectors.len() as u64 * weapon.looks_per_target();
            work.charge(cells.len(), mover.looks_per_cell() + looks)?;
            struck.reset(&self.grid)?;
            let counts = tally.cells_mut();
            for (_, stand) in weapon.stands(cells) {
                for at in weapon.targets(stand.at, vectors) {
                    let cell = self.grid.index(at);
                    if struck.get(cell) == 0 && weapon.has_sight(stand.at, at) {
                        struck.set(cell, 1)?;
                        let count = &mut counts[bounds.offset_of(at)];
                        *count = count.saturating_add(1);
                    }
                }
            }
            Ok(())
        })?;
        Ok(scratch.tally.cells_mut())
    }

    /// The ids of the threats that could strike a cell after moving, lowest first.
    pub fn threats<'s>(
        &self,
        query: &DangerQuery,
        target: Point,
        scratch: &'s mut Scratch,
    ) -> Result<&'s [u32]> {
        self.grid.locate("the cell", target)?;
        scratch.threat_ids.clear();
        let mut work = Work::default();
        self.for_each_threat(query, scratch, |mover, weapon, scratch| {
            let distance = self.grid.topology.distance(mover.unit.at, target);
            let arm = weapon.reach() + mover.unit.width + mover.unit.height;
            if mover.radius().is_some_and(|radius| u64::from(distance) > radius + u64::from(arm)) {
                return Ok(());
            }
            search::move_range(mover, scratch)?;
            let looks = mover.looks_per_cell() + weapon.looks_per_target();
            work.charge(scratch.cells.len(), looks)?;
            if weapon.stands(&scratch.cells).any(|(_, stand)| weapon.strikes(stand.at, target)) {
                scratch.threat_ids.try_push(mover.unit.id)?;
            }
            Ok(())
        })?;
        Ok(&scratch.threat_ids)
    }

    /// Visits the armed units that the query counts, by id.
    #[inline]
    fn for_each_threat(
        &self,
        query: &DangerQuery,
        scratch: &mut Scratch,
        mut visit: impl FnMut(&Mover, Weapon, &mut Scratch) -> Result<()>,
    ) -> Result<()> {
        let allies = self.allies(query.team)?;
        let fog = u64::from(!query.sees_hidden) << query.team;
        let chosen = query.chosen.unwrap_or_default();
        limits::check("the number of chosen units", chosen.len() as u64, MAX_UNITS)?;
        chosen.iter().try_for_each(|&id| self.roster.find(id).map(drop))?;
        scratch.ids.refill(chosen.iter().copied())?;
        scratch.ids.sort_unstable();

        let imagined = query.stand_in.map(|unit| self.imagine(unit, scratch)).transpose()?;
        let roster = imagined.as_ref().unwrap_or(&self.roster);
        let visited = roster.by_id().try_for_each(|unit| {
            let counts = allies >> unit.team & 1 == 0
                && unit.hidden_from & fog == 0
                && unit.attack_distances != 0
                && (query.chosen.is_none() || scratch.ids.binary_search(&unit.id).is_ok());
            if !counts {
                return Ok(());
            }
            let mut mover = Mover::among(roster, self, unit)?;
            // The answer mustn't betray the units that the asking team can't see.
            mover.outlook.fogged_teams |= fog;
            if unit.move_or_fire {
                mover.budget = 0;
            }
            visit(&mover, Weapon { board: self, unit }, scratch)
        });
        if imagined.is_some() {
            scratch.roster = imagined;
        }
        visited
    }

    /// The roster with a stand-in on it, in memory borrowed from the scratch.
    fn imagine(&self, stand_in: &Unit, scratch: &mut Scratch) -> Result<Roster> {
        self.check_placeable(stand_in)?;
        let mut roster = scratch.copy_roster(self)?;
        roster.prepare(1)?;
        for at in stand_in.footprint().points() {
            roster.vacate(&self.grid, self.grid.index(at))?;
        }
        let total = roster.units.len() + usize::from(roster.find(stand_in.id).is_err());
        limits::check("the number of units", total as u64, MAX_UNITS)?;
        roster.lift(&self.grid, stand_in.id)?;
        roster.put(&self.grid, stand_in)?;
        Ok(roster)
    }
}
