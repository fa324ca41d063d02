//! How time and memory grow with cells and units. This is a program of its own because counting
//! allocations would slow the peers in the others.

#[expect(dead_code, reason = "it uses part of each")]
#[path = "tactics/scene.rs"]
mod scene;
#[expect(dead_code, reason = "it uses part of each")]
mod support;

use std::hint::black_box;

use allocation_counter::measure;
use qipan::ffi::*;
use scene::{Board, Scene, ok};

fn main() {
    for (side, units) in [(64, 100), (203, 100), (64, 1000), (203, 1000), (2048, 100)] {
        let work = format!("growth, {side}x{side} with {units} units");
        if !support::wanted(&work) {
            continue;
        }
        let mut scene = Scene::random(TACTICS_SQUARE_4, side, &[1.0, 2.0, 3.0], units, 8.0);
        scene
            .units
            .iter_mut()
            .for_each(|unit| unit.attack_distances = tactics_attack_distances(1, 2));
        let (mut out, mut counts) =
            (vec![TacticsCell::default(); 256], vec![0; scene.terrain.len()]);
        // This one takes the memory that all boards share.
        let board = scene.board();
        let mut another = None;
        let board_bytes = measure(|| another = Some(scene.board())).bytes_current;
        let mut ranges =
            || scene.units.iter().for_each(|unit| _ = black_box(board.range(unit, &mut out)));
        let mut danger = || board.danger(0, black_box(&mut counts));
        let scratch_bytes = measure(&mut ranges).bytes_current + measure(&mut danger).bytes_current;
        let mut clones = || (0..100).for_each(|_| drop(clone_of(&board)));
        let [ranges, danger, clones] = support::race([&mut ranges, &mut danger, &mut clones]);
        println!(
            "{work:<36} range {:>8.2?}  danger {danger:>8.2?}  clone {:>8.2?}  {:.1} bytes a cell  scratch {} KiB",
            ranges / units,
            clones / 100,
            board_bytes as f64 / scene.terrain.len() as f64,
            scratch_bytes / 1024,
        );
    }
}

fn clone_of(board: &Board) -> Board {
    let mut clone = TacticsBoard::default();
    // SAFETY: `clone` is writable.
    ok(unsafe { tactics_board_clone(board.0, &mut clone) });
    Board(clone)
}
