//! The same rules on the `pathfinding` crate, written as a careful user would: flat arrays, integer
//! costs, and no allocation per cell.

use std::collections::HashMap;

use pathfinding::prelude::{astar, dijkstra_reach};
use qipan::ffi::*;

use crate::scene::{At, LINK_COST, Scene};

const SQUARE: [At; 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];
const EIGHT_WAYS: [At; 8] = [(-1, 0), (0, 1), (1, 0), (0, -1), (-1, -1), (-1, 1), (1, -1), (1, 1)];
const ODD_R: [[At; 6]; 2] = [
    [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1)],
    [(-1, 0), (1, 0), (0, -1), (0, 1), (1, -1), (1, 1)],
];

pub fn ticks(points: f32) -> u32 {
    (f64::from(points) * 30_000.0).round() as u32
}

/// A cell with its cost and parent.
pub type Reached = (At, u32, Option<At>);

pub struct Peer<'a> {
    scene: &'a Scene,
    /// For each movement and terrain: the straight and the diagonal cost.
    costs: Vec<[Option<(u32, u32)>; 256]>,
    teams: Vec<Option<u8>>,
    /// A bit for each side.
    walls: Vec<u8>,
    links: Vec<Option<At>>,
}

impl<'a> Peer<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let both =
            |&cost: &f32| (ticks(cost), (f64::from(ticks(cost)) * 2_f64.sqrt()).round() as u32);
        let table = |costs: &Vec<f32>| {
            std::array::from_fn(|kind| costs.get(kind).filter(|cost| cost.is_finite()).map(both))
        };
        let cells = scene.terrain.len();
        let (mut teams, mut walls, mut links) =
            (vec![None; cells], vec![0; cells], vec![None; cells]);
        for unit in &scene.units {
            teams[scene.index((unit.x, unit.y))] = Some(unit.team as u8);
        }
        let sides: HashMap<_, _> = SQUARE.into_iter().zip(0..).collect();
        for (from, to) in scene.walls.iter().flat_map(|&(a, b)| [(a, b), (b, a)]) {
            walls[scene.index(from)] |= 1 << sides[&(to.0 - from.0, to.1 - from.1)];
        }
        for &(from, to) in &scene.links {
            links[scene.index(from)] = Some(to);
        }
        Self { scene, costs: scene.costs.iter().map(table).collect(), teams, walls, links }
    }

    fn is_hostile(&self, unit: &TacticsUnit, at: At) -> bool {
        self.teams[self.scene.index(at)].is_some_and(|team| u32::from(team) != unit.team)
    }

    fn ground(&self, movement: u32, at: At) -> Option<(u32, u32)> {
        let kind = self.scene.contains(at).then(|| self.scene.terrain[self.scene.index(at)])?;
        self.costs[movement as usize][usize::from(kind)]
    }

    fn enter(&self, unit: &TacticsUnit, at: At) -> Option<(At, u32)> {
        let (cost, _) = self.ground(unit.movement, at)?;
        (!self.is_hostile(unit, at)).then_some((at, cost))
    }

    pub fn range(&self, unit: &TacticsUnit, out: &mut Vec<Reached>) {
        if self.scene.topology == TACTICS_HEX_ODD_R {
            flood(unit, out, |at| self.hex_steps_with_zones(unit, at));
        } else if self.scene.heights.is_empty() {
            flood(unit, out, |(x, y)| {
                SQUARE.iter().filter_map(move |side| self.enter(unit, (x + side.0, y + side.1)))
            });
        } else {
            flood(unit, out, |at| self.steps_with_heights_walls_and_links(unit, at));
        }
    }

    fn hex_steps_with_zones(
        &self,
        unit: &TacticsUnit,
        (x, y): At,
    ) -> impl Iterator<Item = (At, u32)> {
        let around = ODD_R[y as usize & 1].map(|side| (x + side.0, y + side.1));
        let is_stopped = (x, y) != (unit.x, unit.y)
            && around.iter().any(|&at| self.scene.contains(at) && self.is_hostile(unit, at));
        around
            .into_iter()
            .take(if is_stopped { 0 } else { 6 })
            .filter_map(|at| self.enter(unit, at))
    }

    fn steps_with_heights_walls_and_links(
        &self,
        unit: &TacticsUnit,
        (x, y): At,
    ) -> impl Iterator<Item = (At, u32)> {
        let (here, heights) = (self.scene.index((x, y)), &self.scene.heights);
        let open_sides = (0..4).filter(move |side| self.walls[here] >> side & 1 == 0);
        let walks = open_sides
            .filter_map(move |side| self.enter(unit, (x + SQUARE[side].0, y + SQUARE[side].1)))
            .filter(move |&(at, _)| {
                let rise = i32::from(heights[self.scene.index(at)] - heights[here]);
                rise <= unit.climb as i32 && -rise <= unit.drop as i32
            });
        let link = self.links[here].filter(|&to| self.enter(unit, to).is_some());
        walks.chain(link.map(|to| (to, ticks(LINK_COST))))
    }

    pub fn danger(&self, team: u32, counts: &mut [u8]) {
        let (mut range, mut struck_by) = (Vec::new(), vec![0; counts.len()]);
        counts.fill(0);
        for unit in self.scene.units.iter().filter(|unit| unit.team != team) {
            let reach = unit.attack_distances.ilog2() as i32;
            let square = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| (x, y)));
            let offsets: Vec<At> = square
                .filter(|(x, y)| unit.attack_distances >> (x.abs() + y.abs()) & 1 != 0)
                .collect();
            self.range(unit, &mut range);
            let can_stop =
                |at: At| at == (unit.x, unit.y) || self.teams[self.scene.index(at)].is_none();
            for &((x, y), ..) in range.iter().filter(|cell| can_stop(cell.0)) {
                let targets = offsets.iter().map(|offset| (x + offset.0, y + offset.1));
                for cell in
                    targets.filter(|&at| self.scene.contains(at)).map(|at| self.scene.index(at))
                {
                    counts[cell] +=
                        u8::from(std::mem::replace(&mut struck_by[cell], unit.id) != unit.id);
                }
            }
        }
    }

    /// Eight-way A* with the octile estimate, on a map whose cheapest terrain is 0.
    pub fn path(&self, start: At, goal: At) -> (Vec<At>, u32) {
        let steps = |&(x, y): &At| {
            EIGHT_WAYS.iter().filter_map(move |&(dx, dy)| {
                let to = (x + dx, y + dy);
                let (straight, diagonal) = self.ground(0, to)?;
                if dx == 0 || dy == 0 {
                    return Some((to, straight));
                }
                self.ground(0, (to.0, y)).and(self.ground(0, (x, to.1))).map(|_| (to, diagonal))
            })
        };
        let (straight, diagonal) = self.costs[0][0].expect("terrain 0 is passable");
        let estimate = |&(x, y): &At| {
            let (dx, dy) = (x.abs_diff(goal.0), y.abs_diff(goal.1));
            straight * dx.abs_diff(dy) + diagonal * dx.min(dy)
        };
        astar(&start, steps, estimate, |&at| at == goal).expect("every scenario has a path")
    }
}

fn flood<I: Iterator<Item = (At, u32)>>(
    unit: &TacticsUnit,
    out: &mut Vec<Reached>,
    steps: impl Fn(At) -> I,
) {
    let budget = ticks(unit.points);
    let reached = dijkstra_reach(&(unit.x, unit.y), |&at| steps(at));
    let within = reached.take_while(|cell| cell.total_cost <= budget);
    out.clear();
    out.extend(within.map(|cell| (cell.node, cell.total_cost, cell.parent)));
}
