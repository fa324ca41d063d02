//! Walking a given route on the true board.

use crate::tactics::cell::CAN_STOP;
use crate::tactics::cost::{self, IMPASSABLE, Ticks};
use crate::tactics::grid::Index;
use crate::tactics::limits::{self, MAX_CELLS};
use crate::tactics::step::Mover;
use crate::tactics::{Board, Error, Point, Result, Unit};

/// How a walk ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RouteOutcome {
    /// The unit stops on the route's last cell.
    Complete,
    /// A unit that its team didn't see was in the way, or its zone of control was.
    Ambush,
    /// A zone of control ended the move.
    Zone,
    /// The terrain ended the move.
    Terrain,
    /// The points ran out.
    Points,
    /// A unit that it can't cross holds the next cell.
    Blocked,
    /// Terrain, a wall, a height or a missing key forbids the next step.
    Impassable,
    /// It can reach the last cell, but another unit holds it.
    Occupied,
}

/// What happens when a unit walks a route.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RouteCheck {
    /// Why it stops.
    pub outcome: RouteOutcome,
    /// The index of the last cell that it gets to.
    pub reached: usize,
    /// The index of the cell that it stays on: the last one up to `reached` that it can stop on.
    pub stop: usize,
    /// The points spent on the way to `stop`.
    pub cost: f32,
    /// The id of the unit that stopped it, if one did.
    pub stopped_by: Option<u32>,
}

/// Why a step can't be taken, and who is the cause.
pub(super) type Halt<'a> = (RouteOutcome, Option<&'a Unit>);

/// Takes one step of a route, and gives the total spent after it.
pub(super) fn take_step<'a>(
    mover: &Mover<'a>,
    (from, to): (Index, Index),
    spent: Ticks,
    is_first: bool,
) -> std::result::Result<Ticks, Halt<'a>> {
    if !is_first && mover.terrain_ends_move(from) {
        return Err((RouteOutcome::Terrain, None));
    }
    if !is_first && mover.ends_move(from) {
        return Err((RouteOutcome::Zone, mover.zone_owner(from)));
    }
    let ground = mover.ground_between(from, to);
    if ground == IMPASSABLE {
        return Err((RouteOutcome::Impassable, None));
    }
    let toll = mover.toll(to);
    if let Some(blocker) = mover.blocker(to) {
        Err((RouteOutcome::Blocked, Some(blocker)))
    } else if toll == IMPASSABLE {
        Err((RouteOutcome::Zone, mover.zone_owner(to)))
    } else if spent + ground + toll > mover.budget {
        Err((RouteOutcome::Points, None))
    } else {
        Ok(spent + ground + toll)
    }
}

impl Board {
    /// Walks a route on the true board, hidden units included, and says where the unit stops and
    /// why. The route starts on the unit's cell, and each cell is next to or linked from the last.
    pub fn check_route(
        &self,
        unit: &Unit,
        route: impl ExactSizeIterator<Item = Point> + Clone,
    ) -> Result<RouteCheck> {
        let informed = Mover::new(self, unit)?;
        self.check_route_shape(unit, route.clone())?;
        informed.check_work(route.len())?;
        let mover = informed.all_seeing();

        let (mut reached, mut stop, mut cost) = (0, 0, 0);
        let (mut at, mut spent, mut halt) = (mover.start, 0, None);
        // The walk as the unit's team expects it. Where that goes on and the true one doesn't,
        // something hidden is the cause: on this step, or a zone that charged for an earlier one.
        let (mut expected_spent, mut hidden_charger) = (0, None);
        for to in route.skip(1).map(|to| self.grid.index(to)) {
            let expected = take_step(&informed, (at, to), expected_spent, reached == 0);
            let actual = take_step(&mover, (at, to), spent, reached == 0);
            if expected.is_ok() && mover.zone_toll(to) != informed.zone_toll(to) {
                hidden_charger = hidden_charger.or(mover.zone_owner(to));
            }
            match (expected, actual) {
                (Ok(expected), Ok(actual)) => (expected_spent, spent) = (expected, actual),
                (Ok(_), Err((_, cause))) => {
                    halt = Some((RouteOutcome::Ambush, cause.or(hidden_charger)))
                }
                (Err(foreseen), _) => halt = Some(foreseen),
            }
            if halt.is_some() {
                break;
            }
            (at, reached) = (to, reached + 1);
            if mover.arrival_flags(at) & CAN_STOP != 0 {
                (stop, cost) = (reached, spent);
            }
        }
        let (outcome, cause) = match (halt, informed.occupant(at)) {
            (Some(halt), _) => halt,
            _ if stop == reached => (RouteOutcome::Complete, None),
            (_, Some(occupant)) => (RouteOutcome::Occupied, Some(occupant)),
            (_, None) => (RouteOutcome::Ambush, mover.occupant(at)),
        };
        let (cost, stopped_by) = (cost::to_points(cost), cause.map(|other| other.id));
        Ok(RouteCheck { outcome, reached, stop, cost, stopped_by })
    }

    fn check_route_shape(
        &self,
        unit: &Unit,
        mut route: impl ExactSizeIterator<Item = Point>,
    ) -> Result<()> {
        limits::check("the route's length", route.len() as u64, MAX_CELLS)?;
        let mut from =
            route.next().filter(|&at| at == unit.at).ok_or(Error::RouteStart(unit.at))?;
        for (index, to) in (1..).zip(route) {
            let cell = self.grid.locate("the route's cell", to)?;
            if self.grid.topology.distance(from, to) != 1
                && self.links.position(self.grid.index(from), cell).is_err()
            {
                return Err(Error::RouteGap { index, from, to });
            }
            from = to;
        }
        Ok(())
    }
}
