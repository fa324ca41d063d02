//! The units on a board, found by id or by cell.

use super::presence::Presence;
use crate::tactics::grid::{Grid, Index};
use crate::tactics::limits::MAX_TEAM;
use crate::tactics::memory::{Allocated, Shared};
use crate::tactics::{Error, Result, Unit};

#[derive(Clone, Debug)]
pub struct Roster {
    /// In no order.
    pub units: Shared<Unit>,
    /// Each cell's place in `units` plus one, or 0.
    pub holders: Shared<u16>,
    pub held: Presence,
    /// Each unit's id and place in `units`, sorted.
    places: Shared<(u32, u16)>,
    zones_by_team: [u32; MAX_TEAM as usize + 1],
    /// The teams that have a unit with a zone of control.
    pub teams_with_zones: u64,
}

impl Roster {
    pub fn new(grid: &Grid) -> Allocated<Self> {
        Ok(Self {
            holders: Shared::filled(0, grid.plane_length())?,
            held: Presence::new(grid.bounds)?,
            units: Shared::default(),
            places: Shared::default(),
            zones_by_team: [0; _],
            teams_with_zones: 0,
        })
    }

    pub fn copy_from(&mut self, other: &Self) -> Allocated {
        self.units.copy_from(&other.units)?;
        self.holders.copy_from(&other.holders)?;
        self.held.copy_from(&other.held)?;
        self.places.copy_from(&other.places)?;
        (self.zones_by_team, self.teams_with_zones) = (other.zones_by_team, other.teams_with_zones);
        Ok(())
    }

    pub fn by_id(&self) -> impl ExactSizeIterator<Item = &Unit> {
        self.places.iter().map(|&(_, place)| &self.units[usize::from(place)])
    }

    pub fn find(&self, id: u32) -> Result<&Unit> {
        let rank = self.rank(id).map_err(|_| Error::UnknownUnit(id))?;
        Ok(&self.units[usize::from(self.places[rank].1)])
    }

    pub fn holder(&self, cell: Index) -> Option<&Unit> {
        self.units.get(usize::from(self.holders[cell as usize]).wrapping_sub(1))
    }

    /// Takes all the memory that edits can need, so that a series of them can't fail half way.
    pub fn prepare(&mut self, newcomers: usize) -> Allocated {
        self.units.edit()?.try_reserve(newcomers)?;
        self.places.edit()?.try_reserve(newcomers)?;
        self.holders.edit()?;
        self.held.prepare()
    }

    /// Clears a unit's cells ahead of [`Roster::put`], so that others can move into them.
    pub fn lift(&mut self, grid: &Grid, id: u32) -> Allocated {
        match self.find(id) {
            Ok(&unit) => self.mark(grid, &unit, 0),
            Err(_) => Ok(()),
        }
    }

    /// Adds a unit, or updates one that was lifted. Its cells must be free.
    pub fn put(&mut self, grid: &Grid, unit: &Unit) -> Allocated {
        let place = match self.rank(unit.id) {
            Ok(rank) => self.places[rank].1,
            Err(rank) => {
                let place = self.units.len() as u16;
                self.places.edit()?.insert(rank, (unit.id, place));
                self.units.edit()?.push(*unit);
                place
            }
        };
        self.units.edit()?[usize::from(place)] = *unit;
        self.mark(grid, unit, place + 1)
    }

    pub fn remove(&mut self, grid: &Grid, id: u32) -> Result<()> {
        let rank = self.rank(id).map_err(|_| Error::UnknownUnit(id))?;
        self.prepare(0)?;
        self.lift(grid, id)?;
        let (_, place) = self.places.edit()?.remove(rank);
        self.units.edit()?.swap_remove(place.into());
        if let Some(&moved) = self.units.get(usize::from(place)) {
            let rank = self.places.partition_point(|&(id, _)| id < moved.id);
            self.places.edit()?[rank].1 = place;
            self.lift(grid, moved.id)?;
            self.put(grid, &moved)?;
        }
        Ok(())
    }

    /// Removes the unit on a cell, if there is one.
    pub fn vacate(&mut self, grid: &Grid, cell: Index) -> Result<()> {
        match self.holder(cell) {
            Some(&Unit { id, .. }) => self.remove(grid, id),
            None => Ok(()),
        }
    }

    fn rank(&self, id: u32) -> std::result::Result<usize, usize> {
        self.places.binary_search_by_key(&id, |&(id, _)| id)
    }

    fn mark(&mut self, grid: &Grid, unit: &Unit, holder: u16) -> Allocated {
        let holders = self.holders.edit()?;
        for at in unit.footprint().points() {
            holders[grid.index(at) as usize] = holder;
            self.held.set(at, holder != 0)?;
        }
        if unit.exerts_zoc {
            let zones = &mut self.zones_by_team[unit.team as usize];
            *zones = if holder == 0 { *zones - 1 } else { *zones + 1 };
            self.teams_with_zones &= !(1 << unit.team);
            self.teams_with_zones |= u64::from(*zones > 0) << unit.team;
        }
        Ok(())
    }
}
