//! Memory that queries reuse.

use super::board::roster::Roster;
use super::memory::Allocated;
use super::search::wavefront::{Tally, Waves};
use super::search::{Marks, Search};
use super::{Board, Cell, Point};

/// Where queries work and leave their answers. It grows to fit the largest query so far, and never
/// affects an answer. Use one for each thread; it can serve any number of boards.
#[derive(Default)]
pub struct Scratch {
    pub(super) search: Search,
    pub(super) waves: Waves,
    pub(super) marks: Marks,
    pub(super) cells: Vec<Cell>,
    pub(super) other_cells: [Vec<Cell>; 2],
    pub(super) points: Vec<Point>,
    pub(super) ids: Vec<u32>,
    pub(super) threat_ids: Vec<u32>,
    pub(super) tally: Tally,
    pub(super) costs: Vec<f32>,
    /// The board's units as a query imagines them.
    pub(super) roster: Option<Roster>,
}

impl Scratch {
    /// A copy of the board's units to change at will. Put it back in `roster` to keep its memory.
    pub(super) fn copy_roster(&mut self, board: &Board) -> Allocated<Roster> {
        let mut roster = self.roster.take().map_or_else(|| Roster::new(&board.grid), Ok)?;
        roster.copy_from(&board.roster)?;
        Ok(roster)
    }
}
