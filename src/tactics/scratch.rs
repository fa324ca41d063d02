//! Memory that queries reuse.

use super::board::roster::Roster;
use super::search::wavefront::Waves;
use super::search::{Marks, Search};
use super::{Cell, Point};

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
    pub(super) counts: Vec<u8>,
    pub(super) costs: Vec<f32>,
    /// The board's units with a stand-in among them.
    pub(super) roster: Option<Roster>,
}
