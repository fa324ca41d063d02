//! Holds each form of this kernel against the general search, which `tests/tactics` holds against
//! a plain Dijkstra.

use fastrand::Rng;

use super::*;
use crate::tactics::search::range::general_range;
use crate::tactics::{Board, BoardDef, Point, Rect, Scratch, TerrainRules, Unit, VOID};

const TOPOLOGIES: [Topology; 6] = {
    use Topology::*;
    [Square4, HexOddR, HexEvenR, HexOddQ, HexEvenQ, HexAxial]
};
const AWKWARD_SIDES: [u32; 12] = [1, 2, 7, 15, 16, 31, 32, 33, 63, 64, 65, 70];
const COSTS: [&[f32]; 8] = [
    &[1.0],
    &[0.67, 1.0, 1.5, 2.5],
    &[0.9, 1.013, 1.37, 2.11, 3.07],
    &[1.0, 1.0, 1.0, 2.0, 3.0],
    &[1.0, 1.0, 1.5, 2.0, 255.0],
    &[1.0, 1.25, 1.75, f32::INFINITY],
    &[1.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0],
    &[0.2, 0.2, 0.4, 2.03],
];

fn random_unit(rng: &mut Rng, id: u32, at: Point, step: f32) -> Unit {
    Unit {
        attack_distances: rng.choice([1, 2, 6, 10, 0x7f8, 1 << 14 | 1]).unwrap(),
        hidden_from: rng.u64(..) & rng.u64(..),
        exerts_zoc: rng.u8(..3) == 0,
        ignores_zoc: rng.bool(),
        crosses_enemies: rng.u8(..4) == 0,
        solid: rng.u8(..4) == 0,
        move_or_fire: rng.u8(..8) == 0,
        ..Unit::new(id, at, rng.u32(..3), step * rng.u8(..33) as f32)
    }
}

fn random_board(rng: &mut Rng) -> (Board, f32) {
    let [width, height] = [(); 2].map(|()| rng.choice(AWKWARD_SIDES).unwrap());
    let bounds = Rect::new(rng.i32(-70..9), rng.i32(-70..9), width, height);
    let mut board = Board::new(BoardDef::new(rng.choice(TOPOLOGIES).unwrap(), bounds)).unwrap();
    let palette = rng.choice(COSTS).unwrap();
    let mut costs = [f32::INFINITY; 255];
    let mut kinds = vec![VOID];
    for &cost in palette.iter().cycle().take(14) {
        kinds.push(rng.u8(..VOID));
        costs[usize::from(kinds[kinds.len() - 1])] = cost;
    }
    let terrain: Vec<_> = bounds.points().map(|_| *rng.choice(&kinds).unwrap()).collect();
    board.set_terrain(bounds, &terrain).unwrap();
    board.set_costs(0, &costs).unwrap();
    let rules = (0..256).map(|_| TerrainRules { ends_move: rng.u8(..20) == 0 });
    board.set_terrain_rules(0, rules).unwrap();
    let crowding = rng.choice([10, 40, 400]).unwrap();
    for (id, at) in (1..).zip(bounds.points()) {
        if rng.u32(..crowding) == 0 {
            board.set_unit(&random_unit(rng, id, at, palette[0])).unwrap();
        }
    }
    (board, palette[0])
}

/// Gives whether the kernel took the job.
fn check(cpu: impl Cpu, board: &Board, unit: &Unit, scratch: &mut Scratch) -> bool {
    let (mover, weapon) = (Mover::new(board, unit).unwrap(), Weapon { board, unit });
    let Some(range_extent) = extent(&mover, 0) else { return false };
    general_range(&mover, scratch).unwrap();
    let mut cells = Vec::new();
    let job = range::ListRange { cells: &mut cells, listing: &mut scratch.waves.listing };
    let Some(listed) = run_on(cpu, &mover, range_extent, &mut scratch.waves.strips, job) else {
        return false;
    };
    listed.unwrap();
    assert_eq!(cells, scratch.cells, "{unit:?} on {:?}", board.def);

    let bounds = board.def.bounds;
    let mut tally = Tally::default();
    tally.reset(bounds).unwrap();
    let job = strikes::CountStrikes { weapon, tally: &mut tally };
    let strike_extent = extent(&mover, weapon.reach()).unwrap();
    if let Some(counted) = run_on(cpu, &mover, strike_extent, &mut scratch.waves.strips, job) {
        counted.unwrap();
        let mut expected = vec![0; bounds.cell_count()];
        for cell in board.action_range(unit, scratch).unwrap() {
            expected[bounds.offset_of(cell.at)] = cell.can_attack().into();
        }
        assert!(tally.cells_mut() == expected, "strikes of {unit:?} on {:?}", board.def);
    }
    true
}

fn check_at_corners_edges_and_inside(cpu: impl Cpu) {
    let (mut scratch, mut served) = (Scratch::default(), 0);
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let (board, step) = random_board(rng);
        let Rect { x, y, width, height } = board.def.bounds;
        for column in [0, rng.u32(..width), width - 1] {
            for row in [0, rng.u32(..height), height - 1] {
                let (id, at) = (rng.u32(..200), Point::new(x + column as i32, y + row as i32));
                served +=
                    u32::from(check(cpu, &board, &random_unit(rng, id, at, step), &mut scratch));
            }
        }
    }
    assert!(served > 2000, "only {served} ranges reached the kernel");
}

#[test]
fn the_portable_form_agrees_with_the_general_search() {
    check_at_corners_edges_and_inside(Portable);
}

#[cfg(target_arch = "x86_64")]
#[test]
fn the_avx2_form_agrees_with_the_general_search() {
    match avx2::Avx2::detect() {
        Some(cpu) => check_at_corners_edges_and_inside(cpu),
        None => eprintln!("SKIPPED: the AVX2 kernel (this CPU lacks AVX2)"),
    }
}
