//! Getters give back what was set, through any series of edits and clones.

use qipan::tactics::{Board, VOID};

use crate::model::World;
use crate::random::for_each_case;

fn assert_holds(board: &Board, world: &World) {
    let bounds = world.def.bounds;
    assert_eq!(board.def(), &world.def);
    assert_eq!(board.terrain(bounds).unwrap().collect::<Vec<_>>(), world.terrain);
    assert_eq!(board.heights(bounds).unwrap().collect::<Vec<_>>(), world.heights);
    assert_eq!(board.links().collect::<Vec<_>>(), world.links);
    assert_eq!(board.units().copied().collect::<Vec<_>>(), world.units);
    for unit in &world.units {
        assert_eq!(board.unit(unit.id), Ok(unit));
    }
    for (&number, movement) in &world.movements {
        assert_eq!(board.costs(number).unwrap(), movement.costs);
        let enders = board.terrain_rules(number).unwrap().iter().map(|rules| rules.ends_move);
        assert!(enders.eq((0..=VOID).map(|kind| movement.ends_move.contains(&kind))));
    }
    let opacity = board.opacity().iter().copied();
    assert!(opacity.eq((0..=VOID).map(|kind| world.opaque.contains(&kind))));
    for team in 0..64 {
        let allies = (0..64).filter(|&other| !world.hostile(team, other));
        assert_eq!(board.allies(team), Ok(allies.map(|other| 1 << other).sum()));
    }
    for from in bounds.points() {
        let holder = world.units.iter().find(|unit| unit.footprint().contains(from));
        assert_eq!(board.unit_at(from), Ok(holder));
        for to in world.near(from, 1) {
            let (forward, back) = ((from, to), (to, from));
            let expected = (world.edges_between(from, to) == 1).then(|| {
                let [forward_barred, back_barred] =
                    [forward, back].map(|step| world.barred.contains(&step));
                (forward_barred, back_barred, world.screened.contains(&forward))
            });
            let edge = board.edge(from, to).ok();
            assert_eq!(edge.map(|e| (e.blocks_forward, e.blocks_back, e.blocks_sight)), expected);
        }
    }
}

#[test]
fn getters_give_what_was_set() {
    for_each_case(200, |case, _| assert_holds(&case.board, &case.world));
}
