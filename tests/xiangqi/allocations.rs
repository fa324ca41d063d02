//! Queries take no memory.

// Every pointer here points to a live local of the stated size.
#![allow(clippy::undocumented_unsafe_blocks)]

use allocation_counter::measure;
use qipan::ffi::*;

use crate::abi::Board;

#[test]
fn queries_allocate_nothing() {
    let board = Board::at("4k4/9/c8/9/9/9/1R7/9/9/3K5 w");
    board.play("b3a3 a7b7 a3b3 b7a7 b3a3 a7b7 a3b3 b7a7");
    let (mut moves, mut pieces) = ([XiangqiMove::default(); 256], [XiangqiPiece::default(); 32]);
    let (id, mut text, mut count, mut reason) = (board.0, [0; 128], 0, 0);
    let mut statuses = [QIPAN_INTERNAL_ERROR; 14];
    let allocations = measure(|| unsafe {
        statuses = [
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
        ];
        assert_eq!((xiangqi_can_move(id, 1, 3, 0, 3), board.state().occurrences), (1, 3));
    });
    assert_eq!(allocations.count_total, 0);
    assert_eq!((statuses, reason), ([QIPAN_OK; 14], XIANGQI_REASON_PERPETUAL_CHASE));
}
