//! The answer to a range query.

use std::collections::HashMap;
use std::iter::successors;
use std::sync::OnceLock;

use godot::prelude::*;
use qipan::ffi;

use super::CellFlags;
use super::cell_array::cell_array;

pub const CAN_STOP: CellFlags = CellFlags(ffi::TACTICS_CELL_CAN_STOP as i64);

/// The cells that a unit can reach or strike, with the cost of each and the way there.
///
/// It is a snapshot: later changes to the board don't affect it. Cells that the unit reaches come
/// cheapest first. By default the methods keep to the cells that it can stop on, which are the ones
/// to highlight.
#[derive(GodotClass)]
#[class(no_init)]
pub struct TacticsRange {
    cells: Vec<ffi::TacticsCell>,
    /// Built at the first look-up, which a range that is only drawn never makes.
    indices: OnceLock<HashMap<Vector2i, usize>>,
}

#[godot_api]
impl TacticsRange {
    /// The cells that have all of [param flags].
    #[func]
    fn get_cells(&self, #[opt(default = CAN_STOP)] flags: CellFlags) -> Array<Vector2i> {
        cells_with(&self.cells, flags)
    }

    /// The costs of the same cells as [method get_cells], in the same order.
    #[func]
    fn get_costs(&self, #[opt(default = CAN_STOP)] flags: CellFlags) -> PackedFloat32Array {
        let cells = self.cells.iter().filter(|cell| has(cell, flags));
        cells.map(|cell| cell.cost).collect::<Vec<_>>().into()
    }

    /// Whether the cell is in the range and has all of [param flags].
    #[func]
    fn has_cell(&self, cell: Vector2i, #[opt(default = CAN_STOP)] flags: CellFlags) -> bool {
        self.find(cell).is_some_and(|cell| has(cell, flags))
    }

    /// The points spent on reaching a cell, or `INF` if it is not in the range. For an [constant
    /// ATTACK_ONLY] cell, it is the cost of the cheapest cell to strike it from.
    #[func]
    fn get_cost(&self, cell: Vector2i) -> f32 {
        self.find(cell).map_or(f32::INFINITY, |cell| cell.cost)
    }

    /// A cheapest path from the unit's cell to this one, or an empty array if it is not in the range.
    /// For an [constant ATTACK_ONLY] cell, the path ends on the cheapest cell to strike it from.
    #[func]
    fn get_path_to(&self, cell: Vector2i) -> Array<Vector2i> {
        let previous =
            |cell: &&ffi::TacticsCell| self.cells.get(usize::try_from(cell.previous).ok()?);
        let walked = |cell: &&ffi::TacticsCell| cell.flags & ffi::TACTICS_CELL_ATTACK_ONLY == 0;
        let backwards: Vec<_> = successors(self.find(cell), previous).filter(walked).collect();
        cell_array(backwards.into_iter().rev().map(position))
    }
}

impl TacticsRange {
    pub(super) fn new(mut cells: Vec<ffi::TacticsCell>) -> Gd<Self> {
        cells.shrink_to_fit();
        Gd::from_object(Self { cells, indices: OnceLock::new() })
    }

    fn find(&self, cell: Vector2i) -> Option<&ffi::TacticsCell> {
        let indices =
            self.indices.get_or_init(|| self.cells.iter().map(position).zip(0..).collect());
        indices.get(&cell).map(|&index| &self.cells[index])
    }
}

pub fn cells_with(cells: &[ffi::TacticsCell], flags: CellFlags) -> Array<Vector2i> {
    cell_array(cells.iter().filter(|cell| has(cell, flags)).map(position))
}

pub fn position(cell: &ffi::TacticsCell) -> Vector2i {
    Vector2i::new(cell.x, cell.y)
}

fn has(cell: &ffi::TacticsCell, flags: CellFlags) -> bool {
    i64::from(cell.flags) & flags.0 == flags.0
}
