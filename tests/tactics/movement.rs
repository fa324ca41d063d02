//! Ranges and paths.

use std::collections::HashSet;

use qipan::tactics::{Cell, Point, Topology, Unit};

use crate::model::{self, NO_LIMIT, Ticks, Walker, reading_order};
use crate::random::for_each_case;

pub fn points_of(cells: &[Cell]) -> Vec<Point> {
    cells.iter().map(|cell| cell.at).collect()
}

/// The way to a cell of a range, by `previous`.
pub fn route_to(range: &[Cell], end: Point) -> Vec<Point> {
    let end = range.iter().find(|cell| cell.at == end);
    let cells = std::iter::successors(end, |cell| cell.previous().map(|place| &range[place]));
    let mut route: Vec<_> = cells.take(range.len() + 1).map(|cell| cell.at).collect();
    route.reverse();
    route
}

/// Checks that the cells after the first are one move, with true costs and flags. Gives its cost.
pub fn assert_one_move(walker: &Walker, route: &[Cell], budget: Ticks) -> Ticks {
    let costs = walker.walk(&points_of(route), budget);
    assert_eq!(costs.len(), route.len(), "the unit can't walk all of {route:?}");
    for (cell, &cost) in route.iter().zip(&costs).skip(1) {
        let expected = (model::points(cost), walker.can_stop(cell.at), walker.ends_move(cell.at));
        assert_eq!((cell.cost, cell.can_stop(), cell.ends_move()), expected, "{cell:?}");
    }
    costs[costs.len() - 1]
}

/// Checks that a route starts on the unit's cell and that each cell points to the one before.
pub fn assert_chain(unit: &Unit, route: &[Cell]) {
    let start = route[0];
    assert_eq!((start.at, start.cost), (unit.at, 0.0));
    assert!(start.can_stop() && !start.ends_move());
    for (place, cell) in route.iter().enumerate() {
        assert_eq!(cell.previous(), place.checked_sub(1));
    }
}

#[test]
fn a_range_has_the_models_cells_in_order_with_their_costs_flags_and_parents() {
    for_each_case(600, |case, scratch| {
        let unit = case.asker();
        let walker = Walker::new(&case.world, &unit);
        let (range, expected) = (case.board.move_range(&unit, scratch).unwrap(), walker.range());
        assert_eq!(points_of(range), expected.iter().map(|cell| cell.at).collect::<Vec<_>>());

        let (earliest, any_will_do) = (walker.parents(&expected), walker.has_free_steps());
        for (place, (cell, model)) in range.iter().zip(&expected).enumerate() {
            assert_eq!(
                (cell.cost, cell.can_stop(), cell.ends_move()),
                (model::points(model.cost), model.can_stop, model.ends_move),
                "{cell:?}"
            );
            assert!(!cell.can_attack() && !cell.attack_only() && !cell.ends_turn());
            if any_will_do && place > 0 {
                assert!(walker.leads_to(&expected[cell.previous().unwrap()], model), "{cell:?}");
                assert_eq!(route_to(range, cell.at)[0], unit.at, "{cell:?} is on a loop");
            } else {
                assert_eq!(cell.previous(), earliest[place], "{cell:?}");
            }
        }
    });
}

#[test]
fn a_path_is_a_cheapest_way_to_the_nearest_stop_and_follows_the_range() {
    for_each_case(400, |case, scratch| {
        let mut unit = case.asker();
        if case.rng.u8(..3) == 0 {
            unit.points = f32::INFINITY;
        }
        let goals = [case.cell(), case.cell_near(unit.at), case.cell_near(unit.at)];
        let walker = Walker::new(&case.world, &unit);
        let expected = walker.range();
        let range = case.board.move_range(&unit, scratch).unwrap().to_vec();
        for goal in goals {
            let stops = expected.iter().filter(|cell| cell.can_stop);
            let end = stops
                .min_by_key(|c| (case.world.distance(c.at, goal), c.cost, reading_order(c.at)))
                .unwrap();
            let path = case.board.find_path(&unit, goal, scratch).unwrap();
            assert_chain(&unit, path);
            let cost = assert_one_move(&walker, path, walker.budget());
            assert_eq!((path[path.len() - 1].at, cost), (end.at, end.cost), "to {goal}");
            if walker.budget() != NO_LIMIT {
                assert_eq!(points_of(path), route_to(&range, end.at), "to {goal}");
            }
        }
    });
}

#[test]
fn a_step_range_is_breadth_first_and_stopped_by_every_unit() {
    for_each_case(400, |case, scratch| {
        let (start, steps) = (case.cell(), case.rng.u32(1..=20));
        let answer = case.board.step_range(start, steps, scratch);
        if case.world.def.topology != Topology::Square4 {
            assert!(answer.is_err());
            return;
        }
        let walker = Walker::all_seeing(&case.world, &Unit::new(0, start, 0, 0.0));
        let (mut seen, mut ring, mut expected) = (HashSet::from([start]), vec![start], Vec::new());
        for _ in 0..steps {
            let ways = [(-1, 0), (0, 1), (1, 0), (0, -1)].map(|(x, y)| Point::new(x, y));
            let tries = ring.iter().flat_map(|&from| ways.map(|way| (from, from + way)));
            let open = tries.filter(|&(from, to)| {
                walker.entry(to).is_some()
                    && walker.occupants(to).next().is_none()
                    && !case.world.barred.contains(&(from, to))
            });
            ring = open.map(|(_, to)| to).filter(|&to| seen.insert(to)).collect();
            expected.extend(&ring);
        }
        assert_eq!(answer.unwrap(), expected);
    });
}
