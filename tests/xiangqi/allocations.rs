//! Queries allocate nothing, and a call that is refused memory changes nothing.

// Every pointer here points to a live local of the stated size, or goes to the system's allocator.
#![allow(clippy::undocumented_unsafe_blocks)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ptr::null_mut;

use qipan::ffi::*;

use crate::abi::Board;
use crate::support::OPENING;

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
    static LARGEST_GRANTED: Cell<usize> = const { Cell::new(usize::MAX) };
}

struct Watched;

#[global_allocator]
static ALLOCATOR: Watched = Watched;

unsafe impl GlobalAlloc for Watched {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        if layout.size() > LARGEST_GRANTED.get() {
            null_mut()
        } else {
            unsafe { System.alloc(layout) }
        }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[test]
fn queries_allocate_nothing() {
    let board = Board::at("4k4/9/c8/9/9/9/1R7/9/9/3K5 w");
    board.play("b3a3 a7b7 a3b3 b7a7 b3a3 a7b7 a3b3 b7a7");
    let (mut moves, mut pieces) = ([XiangqiMove::default(); 256], [XiangqiPiece::default(); 32]);
    let (id, mut text, mut count, mut reason) = (board.0, [0; 128], 0, 0);
    let before = ALLOCATIONS.get();
    let statuses = unsafe {
        [
            xiangqi_legal_moves(id, moves.as_mut_ptr(), moves.len(), &mut count),
            xiangqi_moves_from(id, 1, 3, moves.as_mut_ptr(), moves.len(), &mut count),
            xiangqi_history(id, moves.as_mut_ptr(), moves.len(), &mut count),
            xiangqi_pieces(id, pieces.as_mut_ptr(), pieces.len(), &mut count),
            xiangqi_checkers(id, pieces.as_mut_ptr(), pieces.len(), &mut count),
            xiangqi_refusal(id, 3, 0, 4, 0, &mut XiangqiRefusal::default()),
            xiangqi_result_after(id, 1, 3, 0, 3, &mut 0, &mut reason),
            xiangqi_result(id, &mut 0, &mut reason),
            xiangqi_perft(id, 3, &mut 0),
            xiangqi_board_get_fen(id, text.as_mut_ptr(), text.len(), &mut count),
            xiangqi_format_move(
                id,
                &moves[0],
                XIANGQI_NOTATION_TRADITIONAL,
                text.as_mut_ptr(),
                text.len(),
                &mut count,
            ),
            xiangqi_parse_move(id, text.as_ptr(), &mut moves[0]),
            xiangqi_undo(id),
            xiangqi_redo(id),
        ]
    };
    assert_eq!((xiangqi_can_move(id, 1, 3, 0, 3), board.state().occurrences), (1, 3));
    assert_eq!(ALLOCATIONS.get(), before);
    assert_eq!((statuses, reason), ([QIPAN_OK; 14], XIANGQI_REASON_PERPETUAL_CHASE));
}

#[test]
fn running_out_of_memory_is_a_status() {
    let board = Board::at(OPENING);
    (0..256).for_each(|_| board.play("a0a1 a9a8 a1a0 a8a9"));
    let before = board.state();
    let refused = |call: &dyn Fn() -> QipanStatus| {
        LARGEST_GRANTED.set(10_000);
        let status = call();
        LARGEST_GRANTED.set(usize::MAX);
        assert_eq!((status, board.state()), (QIPAN_OUT_OF_MEMORY, before));
    };
    refused(&|| xiangqi_move(board.0, 0, 0, 0, 1));
    refused(&|| unsafe { xiangqi_board_clone(board.0, &mut XiangqiBoard::default()) });
    #[cfg(feature = "pgn")]
    {
        refused(&|| unsafe {
            xiangqi_board_save_pgn(board.0, 0, std::ptr::null(), 0, null_mut(), 0, &mut 0)
        });
        // The first is refused for its history, and the second for its text.
        for laps in [100, 1000] {
            let file = "a0a1 a9a8 a1a0 a8a9 ".repeat(laps);
            refused(&|| unsafe {
                xiangqi_board_load_pgn(board.0, file.as_ptr(), file.len(), std::ptr::null(), 0)
            });
        }
    }
}
