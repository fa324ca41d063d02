//! Ranges, paths and distance fields.

use godot::prelude::*;
use qipan::ffi;

use super::TacticsBoard;
use super::{path::TacticsPath, range::TacticsRange, unit::TacticsUnit};
use crate::arguments::{flag, narrow};
use crate::failure::answer;

#[godot_api(secondary)]
impl TacticsBoard {
    /// Every cell that the unit can reach with its points, with the least cost and the way there.
    #[func]
    fn get_move_range(&self, unit: Option<Gd<TacticsUnit>>) -> Option<Gd<TacticsRange>> {
        answer(|| {
            let unit = self.describe(unit)?;
            let cells = list!(ffi::tactics_move_range, self.handle, &unit)?;
            Ok(Some(TacticsRange::new(self.frame.outward_cells(cells))))
        })
    }

    /// A cheapest path for one move. If the unit can't stop on the goal, it ends on the nearest cell
    /// that it can stop on. To advance on a distant goal, use [method plan_route].
    #[func]
    fn find_path(&self, unit: Option<Gd<TacticsUnit>>, goal: Vector2i) -> Option<Gd<TacticsPath>> {
        answer(|| {
            let (unit, goal) = (self.describe(unit)?, self.frame.inward(goal, "goal")?);
            let cells = list!(ffi::tactics_find_path, self.handle, &unit, goal.x, goal.y)?;
            Ok(Some(TacticsPath::new(self.frame.outward_cells(cells))))
        })
    }

    /// The simple rule for [constant SQUARE_4]: the cells within 1 to 20 steps, without the start.
    /// Each step counts 1. Every unit blocks, as do walls and terrain that movement 0 can't enter.
    #[func]
    fn get_step_range(&self, cell: Vector2i, steps: i64) -> Array<Vector2i> {
        answer(|| {
            let (cell, steps) = (self.frame.inward(cell, "cell")?, narrow(steps, "steps")?);
            let points = list!(ffi::tactics_step_range, self.handle, cell.x, cell.y, steps)?;
            Ok(self.frame.outward_points(points))
        })
    }

    /// For every cell, what the unit pays to get there from the nearest of an array of [Vector2i].
    /// That is `INF` where it can't go, or beyond its points. Index it by [method get_cell_index].
    ///
    /// [param towards_sources] measures the other way, and lets the sources be enemies. [param
    /// across_turns] carries on through cells that end a move. An AI that closes on its enemies
    /// wants both, and unlimited points.
    #[func]
    fn get_distance_field(
        &self,
        unit: Option<Gd<TacticsUnit>>,
        sources: AnyArray,
        #[opt(default = false)] towards_sources: bool,
        #[opt(default = false)] across_turns: bool,
    ) -> PackedFloat32Array {
        answer(|| {
            let (unit, sources) =
                (self.describe(unit)?, self.frame.inward_all(&sources, "sources")?);
            let sources: Vec<_> =
                sources.into_iter().map(|Vector2i { x, y }| ffi::TacticsPoint { x, y }).collect();
            let flags = flag(towards_sources, ffi::TACTICS_FIELD_TOWARDS_SOURCES)
                | flag(across_turns, ffi::TACTICS_FIELD_ACROSS_TURNS);
            let window = self.frame.whole()?;
            let costs = list!(
                window.area();
                ffi::tactics_distance_field, self.handle, &unit, sources.as_ptr(), sources.len(), flags
            )?;
            Ok(window.gather(costs).into())
        })
    }
}
