// Succeeds if it is linked to a library that answers, and that reports a failure.

#include <qipan.h>

#include <stdio.h>

int main(void) {
    const TacticsBoardDef def = tactics_board_def(TACTICS_HEX_ODD_R, 9, 9);
    const TacticsUnit unit = tactics_unit(1, 4, 4, 0, 2);
    TacticsBoard board;
    TacticsCell cells[81];
    size_t count = 0;
    if (tactics_board_create(&def, &board) || tactics_move_range(board, &unit, cells, 81, &count) ||
        tactics_board_destroy(board) || tactics_board_destroy(board) != QIPAN_INVALID_HANDLE) {
        puts(qipan_last_error());
        return 1;
    }
    return count != 19;
}
