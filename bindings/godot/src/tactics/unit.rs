//! A unit's description.

use godot::prelude::*;
use qipan::ffi;

use super::frame::Frame;
use crate::arguments::{bits, flag, narrow, numbers};
use crate::failure::{Failure, Fallible};
use crate::output::size_field;

const NO_LIMIT: i64 = -1;

/// A unit, on a board or as a query imagines it.
///
/// It is a plain description, which you can edit in the inspector and save. A board keeps its own
/// copy, so call [method TacticsBoard.set_unit] again after a change.
///
/// By default a unit crosses its friends but can't stop on them, and hostile units block it.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct TacticsUnit {
    /// Yours to choose, up to 32 bits, but not 0 for a unit on a board. An instance id is too long.
    #[export]
    id: i64,
    /// Where it stands. For a large unit, its lowest column and row.
    #[export]
    cell: Vector2i,
    /// From 0 to 63. Units of this team and its allies are friends, and all others are hostile.
    #[export]
    team: i64,
    /// The table of costs that it moves by. See [method TacticsBoard.set_costs].
    #[export]
    movement: i64,
    /// What it can spend on one move. `INF` is no limit.
    #[export]
    points: f32,
    /// The distances that it strikes at, up to 63: `[1]` for a sword, `range(3, 11)` for a catapult.
    /// Assign a whole array, since reading this property gives a copy.
    #[export]
    attack_distances: PackedInt32Array,
    /// Fog: the teams that don't see it. Their queries ignore it. Assign a whole array.
    #[export]
    hidden_from: PackedInt32Array,
    /// The columns and rows that it covers, up to 8. More than one needs a square grid.
    #[export]
    #[init(val = Vector2i::ONE)]
    size: Vector2i,
    /// The most that one step may rise, or -1 for no limit.
    #[export]
    #[init(val = NO_LIMIT)]
    climb: i64,
    /// The most that one step may fall, or -1 for no limit.
    #[export]
    #[init(val = NO_LIMIT)]
    drop: i64,
    /// Bits of your own meaning. It can use a link if it has all of the link's keys.
    #[export]
    keys: i64,
    /// If not 0, it pays this to enter a hostile zone of control, and the zone doesn't stop it.
    #[export]
    zoc_cost: f32,
    /// The cells next to it are a zone of control: a hostile unit that enters one ends its move.
    #[export]
    exerts_zoc: bool,
    /// Zones of control don't affect it.
    #[export]
    ignores_zoc: bool,
    /// It crosses hostile units as it does friends.
    #[export]
    crosses_enemies: bool,
    /// Nobody crosses it.
    #[export]
    solid: bool,
    /// Edges don't block its movement.
    #[export]
    ignores_walls: bool,
    /// Its queries take account of the units that are hidden from its team.
    #[export]
    sees_hidden: bool,
    /// It strikes only if it doesn't move.
    #[export]
    move_or_fire: bool,
    /// It strikes only what it has a line of sight to.
    #[export]
    needs_sight: bool,
}

#[godot_api]
impl TacticsUnit {
    /// An unarmed unit of one cell that moves by movement 0.
    #[func]
    fn create(id: i64, cell: Vector2i, team: i64, points: f32) -> Gd<Self> {
        let mut created = Self::new_gd();
        let mut unit = created.bind_mut();
        (unit.id, unit.cell, unit.team, unit.points) = (id, cell, team, points);
        drop(unit);
        created
    }
}

impl TacticsUnit {
    pub(super) fn to_c(&self, frame: &Frame) -> Fallible<ffi::TacticsUnit> {
        let cell = frame.inward(self.cell, "unit.cell")?;
        let limit = |limit, name| if limit == NO_LIMIT { Ok(0) } else { narrow(limit, name) };
        Ok(ffi::TacticsUnit {
            size: size_field::<ffi::TacticsUnit>(),
            id: self.id.try_into().map_err(|_| {
                let (id, most) = (self.id, u32::MAX);
                Failure::out_of_range(format!("unit.id can't be {id}: ids run from 0 to {most}"))
            })?,
            x: cell.x,
            y: cell.y,
            team: narrow(self.team, "unit.team")?,
            movement: narrow(self.movement, "unit.movement")?,
            points: self.points,
            flags: flag(self.exerts_zoc, ffi::TACTICS_UNIT_EXERTS_ZOC)
                | flag(self.ignores_zoc, ffi::TACTICS_UNIT_IGNORES_ZOC)
                | flag(self.crosses_enemies, ffi::TACTICS_UNIT_CROSSES_ENEMIES)
                | flag(self.solid, ffi::TACTICS_UNIT_SOLID)
                | flag(self.climb != NO_LIMIT, ffi::TACTICS_UNIT_LIMITS_CLIMB)
                | flag(self.drop != NO_LIMIT, ffi::TACTICS_UNIT_LIMITS_DROP)
                | flag(self.ignores_walls, ffi::TACTICS_UNIT_IGNORES_WALLS)
                | flag(self.sees_hidden, ffi::TACTICS_UNIT_SEES_HIDDEN)
                | flag(self.move_or_fire, ffi::TACTICS_UNIT_MOVE_OR_FIRE)
                | flag(self.needs_sight, ffi::TACTICS_UNIT_NEEDS_SIGHT),
            attack_distances: bits(&self.attack_distances, "unit.attack_distances")?,
            hidden_from: bits(&self.hidden_from, "unit.hidden_from")?,
            width: narrow(self.size.x, "unit.size.x")?,
            height: narrow(self.size.y, "unit.size.y")?,
            climb: limit(self.climb, "unit.climb")?,
            drop: limit(self.drop, "unit.drop")?,
            zoc_cost: self.zoc_cost,
            keys: narrow(self.keys, "unit.keys")?,
        })
    }

    pub(super) fn from_c(unit: ffi::TacticsUnit, frame: &Frame) -> Self {
        let has = |flag| unit.flags & flag != 0;
        let limit = |flag, limit: u32| if has(flag) { limit.into() } else { NO_LIMIT };
        Self {
            id: unit.id.into(),
            cell: frame.outward(unit.x, unit.y),
            team: unit.team.into(),
            movement: unit.movement.into(),
            points: unit.points,
            attack_distances: numbers(unit.attack_distances),
            hidden_from: numbers(unit.hidden_from),
            size: Vector2i::new(unit.width.cast_signed(), unit.height.cast_signed()),
            climb: limit(ffi::TACTICS_UNIT_LIMITS_CLIMB, unit.climb),
            drop: limit(ffi::TACTICS_UNIT_LIMITS_DROP, unit.drop),
            keys: unit.keys.into(),
            zoc_cost: unit.zoc_cost,
            exerts_zoc: has(ffi::TACTICS_UNIT_EXERTS_ZOC),
            ignores_zoc: has(ffi::TACTICS_UNIT_IGNORES_ZOC),
            crosses_enemies: has(ffi::TACTICS_UNIT_CROSSES_ENEMIES),
            solid: has(ffi::TACTICS_UNIT_SOLID),
            ignores_walls: has(ffi::TACTICS_UNIT_IGNORES_WALLS),
            sees_hidden: has(ffi::TACTICS_UNIT_SEES_HIDDEN),
            move_or_fire: has(ffi::TACTICS_UNIT_MOVE_OR_FIRE),
            needs_sight: has(ffi::TACTICS_UNIT_NEEDS_SIGHT),
        }
    }
}
