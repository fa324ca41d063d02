//! Distance fields.

use qipan::tactics::{FieldOptions, Point, Scratch, Unit};

use crate::model::{self, Ticks, Walker};
use crate::random::{Case, for_each_case};

struct Question {
    unit: Unit,
    sources: Vec<Point>,
    across_turns: bool,
}

fn ask(case: &mut Case, towards_sources: bool, scratch: &mut Scratch) -> (Question, Vec<f32>) {
    let unit = case.asker();
    let mut sources: Vec<_> = (0..case.rng.usize(..4)).map(|_| case.cell()).collect();
    sources.extend(case.rng.choice(&case.world.units).map(|other| other.at));
    let mut options = FieldOptions::default();
    (options.towards_sources, options.across_turns) = (towards_sources, case.rng.bool());
    let field = case.board.distance_field(&unit, sources.iter().copied(), options, scratch);
    (Question { unit, sources, across_turns: options.across_turns }, field.unwrap().to_vec())
}

fn as_points(cost: Option<Ticks>) -> f32 {
    cost.map_or(f32::INFINITY, model::points)
}

#[test]
fn a_field_from_sources_is_the_least_cost_from_any_of_them() {
    for_each_case(250, |case, scratch| {
        let (Question { unit, mut sources, across_turns }, field) = ask(case, false, scratch);
        sources.retain(|&at| case.world.holds(&unit, at));
        let walker = Walker::new(&case.world, &unit);
        let costs = walker.flood(&sources, walker.budget(), across_turns);
        let cells = case.world.def.bounds.points();
        let expected: Vec<_> = cells.map(|at| as_points(costs.get(&at).copied())).collect();
        assert_eq!(field, expected, "from {sources:?}");
    });
}

/// Searches forwards from `start`, where the library searches backwards from the sources.
fn cost_to_a_source(walker: &Walker, start: Point, question: &Question) -> Option<Ticks> {
    let Question { unit, sources, across_turns } = question;
    if sources.contains(&start) && walker.world.holds(unit, start) {
        return Some(0);
    }
    let can_enter = walker.entry(start).and(walker.surcharge(start)).is_some()
        && walker.blockers(start).next().is_none();
    if !can_enter && start != unit.at {
        return None;
    }
    let costs = walker.flood(&[start], walker.budget(), *across_turns);
    sources.iter().filter_map(|source| costs.get(source)).min().copied()
}

#[test]
fn a_field_towards_sources_is_what_a_unit_on_each_cell_would_pay() {
    for_each_case(250, |case, scratch| {
        let (question, field) = ask(case, true, scratch);
        let Question { unit, sources, .. } = &question;
        let near = *sources.first().unwrap_or(&unit.at);
        let starts = [unit.at, case.cell(), case.cell_near(near), case.cell_near(near)];
        let mut walker = Walker::new(&case.world, unit);
        walker.others.retain(|other| !sources.iter().any(|&at| other.footprint().contains(at)));
        for start in starts {
            let expected = as_points(cost_to_a_source(&walker, start, &question));
            assert_eq!(field[case.world.offset(start)], expected, "{start} to {sources:?}");
        }
    });
}
