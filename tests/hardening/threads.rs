//! Threads that share boards. Nothing is timed: each test has a fixed amount of work to finish,
//! against threads that never let up, so a deadlock or a starved writer is a test that never ends.

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::SeqCst};
use std::thread;

use qipan::ffi::*;

use crate::scene::{Game, Map, soldier};
use crate::snapshot::{self, ok, sized};
use crate::watchdog::must_end;

/// More than the lock has shards, so that readers overlap on some.
const READERS: usize = 12;
const EDITS: usize = 200;

/// Two writers edit while the readers read without a pause. Each edit waits for a read, so that the
/// two interleave however the threads are scheduled.
fn contend(read: impl Fn() + Sync, edit: impl Fn(usize) + Sync) {
    let (reads, writers_done) = (AtomicUsize::new(0), AtomicBool::new(false));
    thread::scope(|scope| {
        let keep_reading = || {
            while !writers_done.load(SeqCst) {
                read();
                reads.fetch_add(1, SeqCst);
            }
        };
        let readers: Vec<_> = (0..READERS).map(|_| scope.spawn(keep_reading)).collect();
        let write = || {
            for number in 0..EDITS {
                let before = reads.load(SeqCst);
                edit(number);
                while reads.load(SeqCst) == before && !readers.iter().any(|r| r.is_finished()) {
                    thread::yield_now();
                }
            }
        };
        let written =
            thread::scope(|scope| [scope.spawn(write), scope.spawn(write)].map(|w| w.join()));
        writers_done.store(true, SeqCst);
        written.into_iter().for_each(|result| result.unwrap_or_else(|panic| resume_unwind(panic)));
    });
}

fn danger(board: TacticsBoard) -> Result<[u8; 24 * 24], QipanStatus> {
    let mut counts = [0; 24 * 24];
    match unsafe { tactics_danger_zone(board, 0, counts.as_mut_ptr(), counts.len(), &mut 0) } {
        QIPAN_OK => Ok(counts),
        status => Err(status),
    }
}

/// An army along one of two rows.
fn army(number: usize) -> Vec<TacticsUnit> {
    (0..24).map(|x| soldier(x as u32 + 1, (x, [3, 20][number % 2]), 1, 4.0)).collect()
}

fn manned(number: usize) -> Map {
    let map = Map::new(TACTICS_SQUARE_4, 24, 24);
    ok(map.set_units(&army(number)));
    map
}

#[test]
fn a_tactics_answer_and_a_clone_see_all_of_an_edit_or_none() {
    must_end(|| {
        let (map, wholes) = (manned(0), [0, 1].map(|number| danger(manned(number).0)));
        let read = || {
            let mut clone = TacticsBoard::default();
            ok(unsafe { tactics_board_clone(map.0, &mut clone) });
            let clone = Map(clone);
            assert!(wholes.contains(&danger(map.0)) && wholes.contains(&danger(clone.0)));
            // Its memory is shared with boards that other threads are reading and changing.
            ok(clone.set_units(&army(1)));
            assert_eq!(danger(clone.0), wholes[1]);
        };
        contend(read, |number| ok(map.set_units(&army(number))));
    });
}

#[test]
fn a_xiangqi_answer_and_a_clone_see_all_of_a_seek_or_none() {
    must_end(|| {
        let (game, plies) = (Game::after(41), [2, 41]);
        let state = || {
            let mut state: XiangqiState = sized();
            ok(unsafe { xiangqi_board_get_state(game.0, &mut state) });
            state
        };
        let wholes = plies.map(|ply| {
            ok(xiangqi_seek(game.0, ply));
            (state(), snapshot::xiangqi(game.0))
        });
        let read = || {
            let (state, mut clone) = (state(), XiangqiBoard::default());
            ok(unsafe { xiangqi_board_clone(game.0, &mut clone) });
            let cloned = snapshot::xiangqi(Game(clone).0);
            assert!(wholes.iter().any(|w| w.0 == state) && wholes.iter().any(|w| w.1 == cloned));
        };
        contend(read, |number| ok(xiangqi_seek(game.0, plies[number % 2])));
    });
}

#[test]
fn a_board_that_is_destroyed_under_its_users_answers_in_full_or_is_refused() {
    must_end(|| {
        let (original, current) = (manned(0), AtomicU64::new(0));
        let answers = [danger(original.0), Err(QIPAN_INVALID_HANDLE)];
        let read = || {
            let (board, mut clone) =
                (TacticsBoard { id: current.load(SeqCst) }, Default::default());
            assert!(answers.contains(&danger(board)));
            let statuses = [tactics_board_set_allies(board, 5, 0), unsafe {
                tactics_board_clone(board, &mut clone)
            }];
            assert!(
                statuses.iter().all(|status| [QIPAN_OK, QIPAN_INVALID_HANDLE].contains(status))
            );
            assert!(answers.contains(&danger(clone)));
            assert_eq!(tactics_board_destroy(clone), statuses[1]);
        };
        let replace = |board: TacticsBoard| {
            let id = current.swap(board.id, SeqCst);
            assert_eq!(tactics_board_destroy(TacticsBoard { id }) == QIPAN_OK, id != 0);
        };
        contend(read, |_| {
            let mut clone = TacticsBoard::default();
            ok(unsafe { tactics_board_clone(original.0, &mut clone) });
            replace(clone);
        });
        replace(TacticsBoard::default());
    });
}

#[test]
fn calls_that_use_two_handles_dont_deadlock() {
    must_end(|| {
        let (game, file) = (Game::after(0), b"1. h2e2 h9g7");
        let [pgn, search] = [0, 0].map(AtomicU64::new);
        let read = || {
            let statuses =
                [xiangqi_pgn_load_game(XiangqiPgn { id: pgn.load(SeqCst) }, 0, game.0), unsafe {
                    xiangqi_search_advance(
                        XiangqiSearch { id: search.load(SeqCst) },
                        20,
                        0,
                        &mut sized(),
                    )
                }];
            assert!(
                statuses.iter().all(|status| [QIPAN_OK, QIPAN_INVALID_HANDLE].contains(status))
            );
        };
        let replace = |new_pgn: XiangqiPgn, new_search: XiangqiSearch| {
            xiangqi_pgn_destroy(XiangqiPgn { id: pgn.swap(new_pgn.id, SeqCst) });
            xiangqi_search_destroy(XiangqiSearch { id: search.swap(new_search.id, SeqCst) });
        };
        contend(read, |_| {
            let (mut pgn, mut search) = Default::default();
            let def = XiangqiSearchDef { nodes: 1000, table_mib: 1, ..sized() };
            ok(unsafe {
                xiangqi_pgn_create(file.as_ptr(), file.len(), c"utf-8".as_ptr(), &mut pgn)
            });
            ok(unsafe { xiangqi_search_start(game.0, &def, &mut search) });
            replace(pgn, search);
        });
        replace(Default::default(), Default::default());
    });
}
