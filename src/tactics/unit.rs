//! A unit's description.

use super::grid::Grid;
use super::limits::{self, MAX_ATTACK_DISTANCE, MAX_MOVEMENT, MAX_TEAM, MAX_UNIT_SIDE};
use super::{Error, Point, Rect, Result, cost};

/// A unit, on the board or as a query imagines it. Start from [`Unit::new`] and set fields.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Unit {
    /// Not 0 for a unit on the board. A query ignores the board's unit with this id.
    pub id: u32,
    /// Its cell. For a large unit, the one with the lowest x and y.
    pub at: Point,
    /// Units of this team and its allies are friends, and all others are hostile.
    pub team: u32,
    /// The table of terrain costs that it moves by.
    pub movement: u32,
    /// What it can spend on one move. 100,000 or more is no limit.
    pub points: f32,
    /// Bit `d` means that it strikes at distance `d`. See [`attack_distances`].
    pub attack_distances: u64,
    /// Bit `t` means that team `t` doesn't see it.
    pub hidden_from: u64,
    /// The columns that it covers.
    pub width: u32,
    /// The rows that it covers.
    pub height: u32,
    /// The most that one step may rise.
    pub climb: Option<u32>,
    /// The most that one step may fall.
    pub drop: Option<u32>,
    /// If not 0, it pays this to enter a hostile zone of control, and the zone doesn't stop it.
    pub zoc_cost: f32,
    /// It can use a link if it has all of the link's keys.
    pub keys: u32,
    /// The cells next to it are a zone of control for hostile units.
    pub exerts_zoc: bool,
    /// Zones of control don't affect it.
    pub ignores_zoc: bool,
    /// It can cross hostile units as it crosses friends.
    pub crosses_enemies: bool,
    /// Nobody can cross it.
    pub solid: bool,
    /// Edges don't block its movement.
    pub ignores_walls: bool,
    /// Its queries take account of the units that are hidden from its team.
    pub sees_hidden: bool,
    /// It can strike only if it doesn't move.
    pub move_or_fire: bool,
    /// It can strike only what it has a line of sight to.
    pub needs_sight: bool,
}

impl Unit {
    /// An unarmed unit of one cell that moves by movement 0.
    pub const fn new(id: u32, at: Point, team: u32, points: f32) -> Self {
        Self {
            id,
            at,
            team,
            movement: 0,
            points,
            attack_distances: 0,
            hidden_from: 0,
            width: 1,
            height: 1,
            climb: None,
            drop: None,
            zoc_cost: 0.0,
            keys: 0,
            exerts_zoc: false,
            ignores_zoc: false,
            crosses_enemies: false,
            solid: false,
            ignores_walls: false,
            sees_hidden: false,
            move_or_fire: false,
            needs_sight: false,
        }
    }

    /// The cells that it covers.
    #[inline]
    pub fn footprint(&self) -> Rect {
        self.footprint_at(self.at)
    }

    #[inline]
    pub(super) fn footprint_at(&self, at: Point) -> Rect {
        Rect::new(at.x, at.y, self.width, self.height)
    }

    #[inline]
    pub(super) fn is_large(&self) -> bool {
        self.width != 1 || self.height != 1
    }

    #[inline]
    pub(super) fn check(&self, grid: &Grid) -> Result<()> {
        limits::check("unit.team", self.team.into(), MAX_TEAM)?;
        limits::check("unit.movement", self.movement.into(), MAX_MOVEMENT)?;
        cost::check("unit.points", self.points)?;
        cost::check("unit.zoc_cost", self.zoc_cost)?;
        grid.locate("the unit's cell", self.at)?;
        if self.is_large() { self.check_footprint(grid) } else { Ok(()) }
    }

    #[cold]
    fn check_footprint(&self, grid: &Grid) -> Result<()> {
        for (what, side) in [("unit.width", self.width), ("unit.height", self.height)] {
            limits::check(what, side.into(), MAX_UNIT_SIDE)?;
            if side == 0 {
                return Err(Error::bad(what, side, "1 or more"));
            }
        }
        if grid.topology.is_hex() {
            let what = "a unit larger than one cell";
            return Err(Error::WrongTopology { what, needs: "a square grid" });
        }
        grid.check_area("the unit's footprint", self.footprint())
    }
}

/// The [`Unit::attack_distances`] of a weapon that strikes from `min` to `max`, both included.
/// Join several with `|`. Distances past [`MAX_ATTACK_DISTANCE`] are left out.
pub const fn attack_distances(min: u32, max: u32) -> u64 {
    u64::MAX.unbounded_shl(min) & u64::MAX >> MAX_ATTACK_DISTANCE.saturating_sub(max)
}
