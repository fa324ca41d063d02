//! The way to a goal over several turns.

use crate::tactics::cell::ENDS_TURN;
use crate::tactics::cost::IMPASSABLE;
use crate::tactics::limits::{MAX_CELLS, MAX_WORK, Work};
use crate::tactics::memory::TryGrow;
use crate::tactics::search::{self, NO_PARENT};
use crate::tactics::step::Mover;
use crate::tactics::weapon::Weapon;
use crate::tactics::{Board, Cell, Point, Rect, Result, Scratch, Unit, cost};

/// What a plan closes on.
struct Goal<'a> {
    weapon: Weapon<'a>,
    at: Point,
    /// The cells of the unit that holds it.
    body: Option<Rect>,
    /// No cell that the mover can stop on is less remote.
    near_enough: Remoteness,
}

/// A distance, and whether something blocks the sight that a strike from there needs.
type Remoteness = (u32, bool);

impl<'a> Goal<'a> {
    fn new(mover: &Mover<'a>, at: Point) -> Result<Self> {
        let cell = mover.grid.locate("the goal", at)?;
        let is_free = search::could_stop(mover, cell);
        let body = mover.other_on(cell).filter(|_| !is_free).map(Unit::footprint);
        let weapon = Weapon { board: mover.board, unit: mover.unit };
        let least = if body.is_some() { 1 } else { search::least_distance(mover, at) };
        Ok(Self { weapon, at, body, near_enough: (least, false) })
    }

    fn remoteness(&self, from: Point) -> Remoteness {
        let topology = self.weapon.board.grid.topology;
        let Some(body) = self.body else { return (topology.distance(from, self.at), false) };
        let own_part = self.weapon.unit.footprint_at(from).nearest_to(body.nearest_to(from));
        let target = body.nearest_to(own_part);
        let distance = topology.distance(own_part, target);
        (distance, distance == 1 && !self.weapon.has_sight(from, target))
    }
}

/// A cell that can only be crossed may be searched again in every turn. At this price, such
/// repeats can't add up to more than one search of the largest board.
const LOOKS_PER_CROSSED_CELL: u64 = (MAX_WORK / MAX_CELLS) as u64;

impl Board {
    /// The route that takes the fewest turns, and then the fewest points in its last turn. The unit
    /// has `points_now` in this turn and its own points in each later one.
    ///
    /// Each turn ends on a cell that the unit can stop on, marked [`Cell::ends_turn`], and costs
    /// start again after it. The route up to the first mark is "advance as far as I can".
    ///
    /// A goal that can't be stopped on gives way to the nearest cell that can. If a unit holds the
    /// goal, that is measured between the two bodies, and a unit that needs sight to strike prefers
    /// a neighbouring cell from which it has it.
    pub fn plan_route<'s>(
        &self,
        unit: &Unit,
        points_now: f32,
        goal: Point,
        scratch: &'s mut Scratch,
    ) -> Result<&'s [Cell]> {
        let mover = Mover::new(self, unit)?;
        cost::check("points_now", points_now)?;
        let goal = Goal::new(&mover, goal)?;
        let Scratch { search, cells, ids: turn_starts, .. } = scratch;

        search.reset(&mover)?;
        search.offer(mover.start, 0, 0, NO_PARENT)?;
        search.flood(&mover.with_budget(cost::to_budget(points_now)))?;
        turn_starts.clear();
        let (mut best, mut end) = (((u32::MAX, true), 0, 0, 0), 0);
        let mut turn = 0..search.settled.len() as u32;
        let mut work = Work::default();
        while !turn.is_empty() {
            turn_starts.try_push(turn.start)?;
            search.rewind(&mover);
            for place in turn.clone() {
                let node = search.settled[place as usize];
                let distance = goal.remoteness(self.grid.point(node.cell));
                let rank = (distance, turn.start, node.cost, node.cell);
                if !node.can_stop() {
                    work.charge(1, LOOKS_PER_CROSSED_CELL)?;
                    // Crossing it later, with more points in hand, may lead farther.
                    search.reopen(node.cell, if turn.start == 0 { IMPASSABLE } else { node.cost });
                } else if rank < best {
                    (best, end) = (rank, place);
                }
            }
            if best.0 <= goal.near_enough {
                break;
            }
            for place in turn.clone() {
                if search.settled[place as usize].can_stop() {
                    search.expand(&mover, place, 0)?;
                }
            }
            search.flood(&mover)?;
            turn = turn.end..search.settled.len() as u32;
        }

        let (mut place, mut later_turn) = (end, usize::MAX);
        while let Some(node) = search.settled.get_mut(place as usize) {
            let turn = turn_starts.partition_point(|&first| first <= place);
            if turn != later_turn {
                node.flags |= ENDS_TURN;
            }
            (place, later_turn) = (node.parent, turn);
        }
        search.trace(&self.grid, end, cells)?;
        Ok(cells)
    }
}
