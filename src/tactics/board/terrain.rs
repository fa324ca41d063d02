//! The ground: each cell's terrain and height, and which terrain blocks sight.

use std::sync::Arc;

use super::{Board, Movement};
use crate::tactics::grid::Grid;
use crate::tactics::limits::{self, MAX_TERRAINS};
use crate::tactics::memory::{Allocated, Shared};
use crate::tactics::{Error, Rect, Result};

/// The terrain of a hole, which nobody enters.
pub const VOID: u8 = 255;

#[derive(Clone, Debug)]
pub struct Terrain {
    pub plane: Shared<u8>,
    pub opaque: [bool; 256],
    /// How many cells have each terrain. Searches are tuned to the terrain that is really there.
    census: Shared<u32>,
}

impl Terrain {
    pub(super) fn new(grid: &Grid) -> Allocated<Self> {
        let mut plane = Shared::filled(VOID, grid.plane_length())?;
        let cells = plane.edit()?;
        grid.rows(grid.bounds).for_each(|row| cells[row].fill(0));
        let mut census = Shared::filled(0, 256)?;
        census.edit()?[0] = grid.bounds.cell_count() as u32;
        Ok(Self { plane, opaque: [false; 256], census })
    }

    pub(super) fn present(&self) -> impl Iterator<Item = usize> + Clone {
        self.census.iter().enumerate().filter(|&(_, &count)| count > 0).map(|(terrain, _)| terrain)
    }
}

impl Board {
    /// Sets the terrain of every cell in `area`.
    pub fn set_terrain(&mut self, area: Rect, terrain: &[u8]) -> Result<()> {
        self.check_values("terrain", area, terrain.len())?;
        let (plane, census) = (self.terrain.plane.edit()?, self.terrain.census.edit()?);
        let movements = self.movements.edit()?;
        Movement::check_room_for(movements.iter().flatten().count())?;
        let mut kinds_changed = false;
        for (row, values) in self.grid.rows(area).zip(terrain.chunks(area.width.max(1) as usize)) {
            for (cell, &new) in plane[row].iter_mut().zip(values).filter(|(old, new)| *old != *new)
            {
                let (old, new) = (usize::from(std::mem::replace(cell, new)), usize::from(new));
                census[old] -= 1;
                census[new] += 1;
                kinds_changed |= census[old] == 0 || census[new] == 1;
            }
        }
        if kinds_changed {
            for movement in movements.iter_mut().flatten() {
                Arc::make_mut(movement).survey(&self.terrain);
            }
        }
        Ok(())
    }

    /// The terrain of the cells in `area`.
    pub fn terrain(&self, area: Rect) -> Result<impl Iterator<Item = u8>> {
        self.grid.check_area("the area", area)?;
        Ok(self.grid.rows(area).flat_map(|row| self.terrain.plane[row].iter().copied()))
    }

    /// Sets the height of every cell in `area`, in any unit that the game likes.
    pub fn set_heights(&mut self, area: Rect, heights: &[i16]) -> Result<()> {
        self.check_values("heights", area, heights.len())?;
        let plane = self.heights.edit_plane(self.grid.plane_length())?;
        for (row, values) in self.grid.rows(area).zip(heights.chunks(area.width.max(1) as usize)) {
            plane[row].copy_from_slice(values);
        }
        Ok(())
    }

    /// The heights of the cells in `area`. They are 0 until set.
    pub fn heights(&self, area: Rect) -> Result<impl Iterator<Item = i16>> {
        self.grid.check_area("the area", area)?;
        Ok(self.grid.rows(area).flatten().map(|cell| self.heights.get(cell).copied().unwrap_or(0)))
    }

    /// Says, for each terrain, whether it blocks sight. Terrain past the table's end doesn't.
    pub fn set_opacity(&mut self, opaque: impl ExactSizeIterator<Item = bool>) -> Result<()> {
        self.terrain.opaque = table_by_terrain(opaque)?;
        Ok(())
    }

    /// Whether each terrain blocks sight.
    pub fn opacity(&self) -> &[bool] {
        &self.terrain.opaque
    }

    fn check_values(&self, what: &'static str, area: Rect, count: usize) -> Result<()> {
        self.grid.check_area("the area", area)?;
        if count != area.cell_count() {
            return Err(Error::WrongCount { what, count, area });
        }
        Ok(())
    }
}

pub(super) fn check_table_length(length: usize) -> Result<()> {
    limits::check("the table's length", length as u64, MAX_TERRAINS)
}

pub(super) fn table_by_terrain<T: Default>(
    mut entries: impl ExactSizeIterator<Item = T>,
) -> Result<[T; 256]> {
    check_table_length(entries.len())?;
    Ok(std::array::from_fn(|_| entries.next().unwrap_or_default()))
}
