//! Terrain, heights and the tables that are indexed by terrain.

use godot::global::Error;
use godot::prelude::*;
use qipan::ffi::{self, QipanStatus};

use super::TacticsBoard;
use super::frame::area;
use crate::arguments::{narrow, narrow_all};
use crate::failure::{Failure, Fallible, answer, answer_or, change, check};

type Setter<T> =
    unsafe extern "C" fn(ffi::TacticsBoard, i32, i32, u32, u32, *const T, usize) -> QipanStatus;
type Getter<T> = unsafe extern "C" fn(
    ffi::TacticsBoard,
    i32,
    i32,
    u32,
    u32,
    *mut T,
    usize,
    *mut usize,
) -> QipanStatus;

/// The exports for a value that every cell has.
struct Layer<T>(Getter<T>, Setter<T>);

const TERRAIN: Layer<u8> = Layer(ffi::tactics_board_get_terrain, ffi::tactics_board_set_terrain);
const HEIGHTS: Layer<i16> = Layer(ffi::tactics_board_get_heights, ffi::tactics_board_set_heights);

#[godot_api(secondary)]
impl TacticsBoard {
    /// Sets a cell's terrain, from 0 to 255.
    #[func]
    fn set_terrain(&self, cell: Vector2i, terrain: i64) -> Error {
        change(|| self.write(just(cell), &[narrow(terrain, "terrain")?], TERRAIN))
    }

    /// A cell's terrain.
    #[func]
    fn get_terrain(&self, cell: Vector2i) -> i64 {
        answer_or(-1, || Ok(self.read(just(cell), TERRAIN)?[0].into()))
    }

    /// Sets the terrain of a rectangle of cells, row by row.
    #[func]
    fn set_terrain_region(&self, region: Rect2i, terrain: PackedByteArray) -> Error {
        change(|| self.write(region, terrain.as_slice(), TERRAIN))
    }

    /// The terrain of a rectangle of cells, row by row.
    #[func]
    fn get_terrain_region(&self, region: Rect2i) -> PackedByteArray {
        answer(|| Ok(self.read(region, TERRAIN)?.into()))
    }

    /// Sets a cell's height, from -32768 to 32767, in any unit that you like. Heights limit the
    /// steps of units that have a [member TacticsUnit.climb] or [member TacticsUnit.drop], and block
    /// sight on a board that has an eye height.
    #[func]
    fn set_height(&self, cell: Vector2i, height: i64) -> Error {
        change(|| self.write(just(cell), &[narrow(height, "height")?], HEIGHTS))
    }

    /// A cell's height, which is 0 until set.
    #[func]
    fn get_height(&self, cell: Vector2i) -> i64 {
        answer(|| Ok(self.read(just(cell), HEIGHTS)?[0].into()))
    }

    /// Sets the heights of a rectangle of cells, row by row.
    #[func]
    fn set_height_region(&self, region: Rect2i, heights: PackedInt32Array) -> Error {
        change(|| self.write(region, &narrow_all(&heights, "a height")?, HEIGHTS))
    }

    /// The heights of a rectangle of cells, row by row.
    #[func]
    fn get_height_region(&self, region: Rect2i) -> PackedInt32Array {
        answer(|| Ok(self.read(region, HEIGHTS)?.into_iter().map(i32::from).collect()))
    }

    /// Sets what a movement (foot, horse, flier: 0 to 255) pays to enter each terrain. `INF` and
    /// terrain past the table's end are impassable. Until it is set, movement 0 costs 1 everywhere,
    /// and units of any other movement are refused.
    #[func]
    fn set_costs(&self, movement: i64, costs: PackedFloat32Array) -> Error {
        change(|| {
            let (movement, costs) = (narrow(movement, "movement")?, costs.as_slice());
            // SAFETY: the pointer and length are one slice's.
            check(unsafe {
                ffi::tactics_board_set_costs(self.handle, movement, costs.as_ptr(), costs.len())
            })
        })
    }

    /// A movement's costs, by terrain.
    #[func]
    fn get_costs(&self, movement: i64) -> PackedFloat32Array {
        answer(|| {
            let movement = narrow(movement, "movement")?;
            Ok(list!(ffi::tactics_board_get_costs, self.handle, movement)?.into())
        })
    }

    /// Gives each terrain 0 or [constant RULE_ENDS_MOVE], for a movement that has costs. Terrain
    /// past the table's end has no rule.
    #[func]
    fn set_terrain_rules(&self, movement: i64, rules: PackedInt32Array) -> Error {
        change(|| {
            let (movement, rules) = (narrow(movement, "movement")?, narrow_all(&rules, "a rule")?);
            let (rules, count) = (rules.as_ptr(), rules.len());
            // SAFETY: the pointer and length are one slice's.
            check(unsafe {
                ffi::tactics_board_set_terrain_rules(self.handle, movement, rules, count)
            })
        })
    }

    /// A movement's rules for all 256 terrains.
    #[func]
    fn get_terrain_rules(&self, movement: i64) -> PackedInt32Array {
        answer(|| {
            let movement = narrow(movement, "movement")?;
            let rules = list!(ffi::tactics_board_get_terrain_rules, self.handle, movement)?;
            Ok(rules.into_iter().map(u32::cast_signed).collect())
        })
    }

    /// Says, by terrain, which blocks sight: any value but 0 does. Terrain past the table's end
    /// doesn't, and until this is set, none does.
    #[func]
    fn set_opacity(&self, opaque: PackedByteArray) -> Error {
        change(|| {
            let opaque = opaque.as_slice();
            // SAFETY: the pointer and length are one slice's.
            check(unsafe {
                ffi::tactics_board_set_opacity(self.handle, opaque.as_ptr(), opaque.len())
            })
        })
    }

    /// For all 256 terrains, 1 if it blocks sight and otherwise 0.
    #[func]
    fn get_opacity(&self) -> PackedByteArray {
        answer(|| Ok(list!(ffi::tactics_board_get_opacity, self.handle)?.into()))
    }
}

impl TacticsBoard {
    fn read<T: Copy>(&self, region: Rect2i, Layer(get, _): Layer<T>) -> Fallible<Vec<T>> {
        let window = self.frame.window(region)?;
        Ok(window.gather(self.read_bounds(window.bounds, get)?))
    }

    fn write<T: Copy>(&self, region: Rect2i, values: &[T], layer: Layer<T>) -> Fallible<()> {
        let (window, Layer(get, set)) = (self.frame.window(region)?, layer);
        if values.len() != area(region) {
            let (given, needed) = (values.len(), area(region));
            return Err(Failure::invalid(format!("{given} values were given for {needed} cells")));
        }
        if window.is_exact() {
            return self.write_bounds(window.bounds, values, set);
        }
        let mut all = self.read_bounds(window.bounds, get)?;
        window.scatter(values, &mut all);
        self.write_bounds(window.bounds, &all, set)
    }

    fn read_bounds<T>(&self, bounds: Rect2i, get: Getter<T>) -> Fallible<Vec<T>> {
        let (x, y, width, height) = parts(bounds);
        list!(get, self.handle, x, y, width, height)
    }

    pub(super) fn write_bounds<T>(
        &self,
        bounds: Rect2i,
        all: &[T],
        set: Setter<T>,
    ) -> Fallible<()> {
        let (x, y, width, height) = parts(bounds);
        // SAFETY: the pointer and length are one slice's.
        check(unsafe { set(self.handle, x, y, width, height, all.as_ptr(), all.len()) })
    }
}

fn just(cell: Vector2i) -> Rect2i {
    Rect2i::new(cell, Vector2i::ONE)
}

fn parts(Rect2i { position, size }: Rect2i) -> (i32, i32, u32, u32) {
    (position.x, position.y, size.x.unsigned_abs(), size.y.unsigned_abs())
}
