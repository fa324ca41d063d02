//! Planned, drawn and walked routes.

use std::collections::HashMap;

use qipan::tactics::{Board, BoardDef, Edge, Point, Rect, RouteOutcome, Scratch, Topology, Unit};

use crate::model::{self, Ticks, Walker, is_hidden, reading_order};
use crate::movement::{assert_chain, assert_one_move, points_of};
use crate::random::{Case, for_each_case};
use crate::sketch::Sketch;

/// For each cell that a turn can end on: the fewest turns, and the least cost of the last of them.
fn rests(walker: &Walker, budget_now: Ticks) -> HashMap<Point, (usize, Ticks)> {
    let mut rests = HashMap::new();
    let mut starts = vec![walker.unit.at];
    for turn in 1.. {
        let budget = if turn == 1 { budget_now } else { walker.budget() };
        let mut reached = walker.flood(&starts, budget, false);
        reached.retain(|&at, _| walker.can_stop(at) && !rests.contains_key(&at));
        if reached.is_empty() {
            break;
        }
        starts = reached.keys().copied().collect();
        rests.extend(reached.into_iter().map(|(at, cost)| (at, (turn, cost))));
    }
    rests
}

/// How far a cell is from a plan's goal, and whether a wall screens the unit that holds the goal.
fn remoteness(board: &Board, walker: &Walker, at: Point, goal: Point) -> (u32, bool) {
    let (unit, world) = (walker.unit, walker.world);
    let mut holders = walker.occupants(goal).map(Unit::footprint);
    let Some(body) = holders.find(|body| body.contains(goal) && goal != unit.at) else {
        return (world.distance(at, goal), false);
    };
    let manhattan = |way: Point| way.x.abs() + way.y.abs();
    let own = Rect::new(at.x, at.y, unit.width, unit.height).points();
    let pairs = own.clone().flat_map(|part| body.points().map(move |target| (part, target)));
    let (part, target) = pairs
        .min_by_key(|&(part, target)| (manhattan(part - target), reading_order(part)))
        .unwrap();
    let distance = world.distance(part, target);
    (
        distance,
        distance == 1
            && unit.needs_sight
            && !own.clone().any(|eye| board.line_of_sight(eye, target).unwrap()),
    )
}

#[test]
fn a_plan_takes_the_fewest_turns_and_then_the_fewest_points() {
    for_each_case(600, |case, scratch| {
        let unit = case.asker();
        let now = case.pick(&[unit.points, unit.points, 0.0, 1.0, 2.0, 3.5, 12.0]);
        let goals = [case.cell(), case.cell(), case.cell_near(unit.at)];
        let walker = Walker::new(&case.world, &unit);
        let rests = rests(&walker, model::budget(now));
        for goal in goals {
            let (&end, &effort) = rests
                .iter()
                .min_by_key(|&(&at, effort)| {
                    (remoteness(&case.board, &walker, at, goal), effort, reading_order(at))
                })
                .unwrap();
            let plan = case.board.plan_route(&unit, now, goal, scratch).unwrap();
            assert_chain(&unit, plan);

            let (mut start, mut turns, mut cost) = (0, 0, 0);
            for rest in (0..plan.len()).filter(|&place| plan[place].ends_turn()) {
                let budget = if turns == 0 { model::budget(now) } else { walker.budget() };
                assert!(walker.can_stop(plan[rest].at));
                cost = assert_one_move(&walker, &plan[start..=rest], budget);
                (start, turns) = (rest, turns + 1);
            }
            assert_eq!(start, plan.len() - 1, "the last cell ends a turn");
            assert_eq!((plan[start].at, (turns, cost)), (end, effort), "to {goal}, {now} now");
        }
    });
}

/// A route that is well formed, and mostly one that the unit believes it can walk.
fn wander(case: &mut Case, unit: &Unit) -> Vec<Point> {
    let (walker, rng) = (Walker::new(&case.world, unit), &mut case.rng);
    let mut route = vec![unit.at];
    for _ in 0..rng.usize(..9) {
        let (from, careless) = (route[route.len() - 1], rng.u8(..6) == 0);
        let exits = walker.exits(from).filter(|&to| careless || walker.step(from, to).is_some());
        route.extend(rng.choice(exits.collect::<Vec<_>>()));
    }
    route
}

/// Everything that keeps a walker from ending its move on the route's last cell.
fn obstacles(walker: &Walker, route: &[Point]) -> Vec<(RouteOutcome, Option<u32>)> {
    let costs = walker.walk(route, walker.budget());
    let (reached, mut causes) = (costs.len() - 1, Vec::new());
    let at = route[reached];
    let Some(&next) = route.get(reached + 1) else {
        let holders = walker.occupants(at).filter(|_| !walker.can_stop(at));
        return holders.map(|holder| (RouteOutcome::Occupied, Some(holder.id))).collect();
    };
    let zones = |at| walker.zone_owners(at).map(|owner| (RouteOutcome::Zone, Some(owner.id)));
    if reached > 0 && walker.terrain_ends_move(at) {
        causes.push((RouteOutcome::Terrain, None));
    }
    if reached > 0 && walker.zone_ends_move(at) {
        causes.extend(zones(at));
    }
    causes.extend(walker.blockers(next).map(|other| (RouteOutcome::Blocked, Some(other.id))));
    match (walker.ground(at, next), walker.surcharge(next)) {
        (None, _) => causes.push((RouteOutcome::Impassable, None)),
        (_, None) => causes.extend(zones(next)),
        (Some(ground), Some(extra)) if costs[reached] + ground + extra > walker.budget() => {
            causes.push((RouteOutcome::Points, None));
        }
        _ => {}
    }
    causes
}

#[test]
fn a_route_check_stops_where_the_model_does_and_names_a_true_cause() {
    for_each_case(3000, |case, _| {
        let unit = case.asker();
        let route = wander(case, &unit);
        let check = case.board.check_route(&unit, route.iter().copied()).unwrap();

        let truth = Walker::all_seeing(&case.world, &unit);
        let costs = truth.walk(&route, truth.budget());
        let stop = (0..costs.len()).rfind(|&place| truth.can_stop(route[place])).unwrap();
        let expected = (costs.len() - 1, stop, model::points(costs[stop]));
        assert_eq!((check.reached, check.stop, check.cost), expected, "{route:?}");

        let belief = Walker::new(&case.world, &unit);
        let foreseen = obstacles(&belief, &route);
        let cause = (check.outcome, check.stopped_by);
        if stop == route.len() - 1 {
            assert_eq!(cause, (RouteOutcome::Complete, None), "{route:?}");
        } else if foreseen.is_empty() || belief.walk(&route, belief.budget()).len() > costs.len() {
            assert_eq!(check.outcome, RouteOutcome::Ambush, "{route:?}");
            assert!(is_hidden(case.board.unit(check.stopped_by.unwrap()).unwrap(), unit.team));
        } else {
            assert!(foreseen.contains(&cause), "{route:?}: {cause:?} is not in {foreseen:?}");
        }
    });
}

#[test]
fn only_an_ambush_keeps_a_unit_from_walking_the_path_that_it_was_shown() {
    for_each_case(800, |case, scratch| {
        let unit = case.asker();
        let goal = case.cell_near(unit.at);
        let path = case.board.find_path(&unit, goal, scratch).unwrap();
        let check = case.board.check_route(&unit, path.iter().map(|cell| cell.at)).unwrap();
        let fog = case.world.units.iter().any(|other| is_hidden(other, unit.team));
        if fog && !unit.sees_hidden {
            assert!(matches!(check.outcome, RouteOutcome::Complete | RouteOutcome::Ambush));
        } else {
            let expected = (RouteOutcome::Complete, path.len() - 1, path[path.len() - 1].cost);
            assert_eq!((check.outcome, check.stop, check.cost), expected);
        }
    });
}

/// The arrow that the header describes, unless free steps leave a choice of cheapest paths.
fn dragged(walker: &Walker, old: &[Point], cursor: Point) -> Option<Vec<Point>> {
    let start = [walker.unit.at];
    let old = if old.starts_with(&start) { old } else { &start };
    let costs = walker.walk(old, walker.budget());
    let length = (0..costs.len()).take_while(|&place| !old[..place].contains(&old[place])).count();
    let (kept, tip, spent) = (&old[..length], old[length - 1], costs[length - 1]);
    let joined = |more: &[Point]| {
        let arrow = [kept, more].concat();
        let crosses = more.iter().any(|at| kept.contains(at));
        (!crosses && walker.walk(&arrow, walker.budget()).len() == arrow.len()).then_some(arrow)
    };

    let range = walker.range();
    if let Some(place) = kept.iter().position(|&at| at == cursor) {
        Some(kept[..=place].to_vec())
    } else if range.iter().all(|cell| cell.at != cursor) {
        Some(kept.to_vec())
    } else if walker.has_free_steps() {
        joined(&[cursor])
    } else {
        let onward = walker.route(&walker.range_from(tip, walker.budget() - spent), cursor);
        joined(&[cursor]).or_else(|| joined(&onward?[1..])).or_else(|| walker.route(&range, cursor))
    }
}

#[test]
fn an_arrow_is_cut_back_extended_continued_or_replaced() {
    for_each_case(400, |case, scratch| {
        let mut unit = case.asker();
        unit.points = unit.points.min(12.0);
        let mut old = match case.rng.u8(..4) {
            0 => Vec::new(),
            1 => vec![case.cell(), case.cell()],
            _ => wander(case, &unit),
        };
        for _ in 0..5 {
            let cursor = case.cell_near(*old.last().unwrap_or(&unit.at));
            let walker = Walker::new(&case.world, &unit);
            let arrow = case.board.drag_arrow(&unit, old.iter().copied(), cursor, scratch).unwrap();
            assert_chain(&unit, arrow);
            assert_one_move(&walker, arrow, walker.budget());
            let arrow = points_of(arrow);
            assert!((0..arrow.len()).all(|place| !arrow[..place].contains(&arrow[place])));
            match dragged(&walker, &old, cursor) {
                Some(expected) => assert_eq!(arrow, expected, "from {old:?} to {cursor}"),
                None => assert_eq!(arrow.last(), Some(&cursor)),
            }
            old = arrow;
        }
    });
}

#[test]
fn a_cursor_off_the_board_leaves_the_arrow_as_it_is() {
    let Sketch { board, unit, .. } = Sketch::new("points=9", "S./..");
    let (old, scratch) = ([unit.at, Point::new(1, unit.at.y)], &mut Scratch::default());
    for (x, y) in [(2, unit.at.y), (3, -1), (-1, 1), (i32::MIN, i32::MAX)] {
        let arrow = board.drag_arrow(&unit, old.into_iter(), Point::new(x, y), scratch).unwrap();
        assert_eq!(points_of(arrow), old);
    }
}

#[test]
fn a_plan_waits_a_turn_to_cross_a_friend_that_it_can_only_just_reach() {
    let Sketch { board, unit, .. } = Sketch::new("points=2", "SA.");
    let mut scratch = Scratch::default();
    let plan = board.plan_route(&unit, 1.0, Point::new(2, 0), &mut scratch).unwrap();
    let marks: Vec<_> = plan.iter().map(|cell| (cell.at.x, cell.ends_turn())).collect();
    assert_eq!(marks, [(0, true), (1, false), (2, true)]);
}

#[test]
fn a_hidden_zones_surcharge_is_an_ambush_even_if_the_points_run_out_later() {
    let Sketch { mut board, unit, .. } = Sketch::new("points=4 zoc-cost=2", "S..../#H###");
    let mut lurker = *board.unit_at(Point::new(1, 1)).unwrap().unwrap();
    lurker.exerts_zoc = true;
    board.set_unit(&lurker).unwrap();
    let check = board.check_route(&unit, (0..5).map(|x| Point::new(x, 0))).unwrap();
    let expected = (RouteOutcome::Ambush, 2, Some(lurker.id));
    assert_eq!((check.outcome, check.stop, check.stopped_by), expected);
}

#[test]
fn a_plan_goes_round_a_wall_to_an_enemy_that_it_must_see() {
    let mut board = Board::new(BoardDef::new(Topology::Square4, Rect::new(0, 0, 2, 2))).unwrap();
    let (start, enemy) = (Point::new(0, 0), Point::new(1, 0));
    board.set_edge(start, enemy, Edge::WALL).unwrap();
    board.set_unit(&Unit::new(2, enemy, 1, 0.0)).unwrap();
    let (mut unit, mut scratch) = (Unit::new(1, start, 0, 1.0), Scratch::default());
    unit.needs_sight = true;
    let plan = board.plan_route(&unit, 1.0, enemy, &mut scratch).unwrap();
    assert_eq!(plan.last().unwrap().at, Point::new(1, 1));
}
