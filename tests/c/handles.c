// Handles: a bad one is refused, and a clone is independent.

#include "check.h"

static void refuse_everywhere(uint64_t id) {
    TacticsBoard board = {id}, copy;
    TacticsUnit unit = tactics_unit(1, 0, 0, 0, 1);
    size_t count;
    REFUSED(tactics_move_range(board, &unit, NULL, 0, &count), QIPAN_INVALID_HANDLE,
            "TacticsBoard");
    REFUSED(tactics_board_set_unit(board, &unit), QIPAN_INVALID_HANDLE, "TacticsBoard");
    REFUSED(tactics_board_clone(board, &copy), QIPAN_INVALID_HANDLE, "TacticsBoard");
    REFUSED(tactics_board_destroy(board), QIPAN_INVALID_HANDLE, "TacticsBoard");
}

static void a_destroyed_handle_stays_dead_when_its_slot_is_reused(void) {
    TacticsBoard old = open_board(3, 3);
    OK(tactics_board_destroy(old));
    for (int round = 0; round < 10; round++) {
        TacticsBoard board = open_board(3, 3);
        refuse_everywhere(old.id);
        OK(tactics_board_destroy(board));
    }
}

static void null_made_up_and_wrong_kind_handles_are_refused(void) {
    TacticsBoard board = open_board(3, 3);
    XiangqiBoard game;
    OK(xiangqi_board_create(NULL, &game));
    refuse_everywhere(0);
    refuse_everywhere(UINT64_MAX);
    refuse_everywhere(game.id);
    for (int bit = 0; bit < 64; bit++) refuse_everywhere(board.id ^ UINT64_C(1) << bit);

    XiangqiBoard impostor = {board.id};
    REFUSED(xiangqi_board_destroy(impostor), QIPAN_INVALID_HANDLE, "XiangqiBoard");
    CHECK(xiangqi_can_move(game, 7, 2, 4, 2) == 1 && xiangqi_can_move(impostor, 7, 2, 4, 2) == 0);
    OK(xiangqi_board_destroy(game));
    OK(tactics_board_destroy(board));
}

static void a_clone_has_its_own_edits_and_outlives_its_original(void) {
    TacticsBoard board = open_board(5, 1), copy;
    TacticsUnit mover = tactics_unit(1, 0, 0, 0, 9), enemy = tactics_unit(2, 3, 0, 1, 9);
    OK(tactics_board_set_unit(board, &enemy));
    OK(tactics_board_clone(board, &copy));
    OK(tactics_board_remove_unit(board, enemy.id));
    CHECK(range_size(board, &mover) == 5);
    OK(tactics_board_destroy(board));
    CHECK(range_size(copy, &mover) == 3);
    OK(tactics_board_destroy(copy));
}

static void a_failed_create_writes_no_handle(void) {
    TacticsBoardDef def = tactics_board_def(TACTICS_SQUARE_4, TACTICS_MAX_SIDE + 1, 1);
    TacticsBoard board = {123};
    REFUSED(tactics_board_create(&def, &board), QIPAN_LIMIT_EXCEEDED, "width");
    CHECK(board.id == 123);
}

void test_handles(void) {
    a_destroyed_handle_stays_dead_when_its_slot_is_reused();
    null_made_up_and_wrong_kind_handles_are_refused();
    a_clone_has_its_own_edits_and_outlives_its_original();
    a_failed_create_writes_no_handle();
}
