// `(out, capacity, count)`, for each call that answers with a list.

#include "check.h"

enum { UNTOUCHED = 0xA5 };

static union {
    uint64_t alignment;
    uint8_t bytes[4096];
} room;

static int is_untouched_from(size_t first) {
    while (first < sizeof room.bytes && room.bytes[first] == UNTOUCHED) first++;
    return first == sizeof room.bytes;
}

/// The call, whose last three arguments are left out, answers with `length` elements.
#define CHECK_LIST(length, Element, function, ...)                                                 \
    do {                                                                                           \
        void *out = memset(room.bytes, UNTOUCHED, sizeof room.bytes);                              \
        size_t needed = (length), asked = 0, short_of = 0, given = 0;                              \
        REFUSED(function(__VA_ARGS__, NULL, 0, &asked), QIPAN_BUFFER_TOO_SMALL, "capacity");       \
        REFUSED(function(__VA_ARGS__, out, needed - 1, &short_of), QIPAN_BUFFER_TOO_SMALL, "");    \
        CHECK(is_untouched_from((needed - 1) * sizeof(Element)));                                  \
        OK(function(__VA_ARGS__, out, needed, &given));                                            \
        CHECK(is_untouched_from(needed * sizeof(Element)));                                        \
        CHECK(asked == needed && short_of == needed && given == needed);                           \
        REFUSED(function(__VA_ARGS__, NULL, needed, &given), QIPAN_NULL_POINTER, "out");           \
        REFUSED(function(__VA_ARGS__, out, needed, NULL), QIPAN_NULL_POINTER, "count");            \
    } while (0)

static void tactics_lists(void) {
    TacticsBoard board = open_board(7, 7);
    TacticsUnit unit = tactics_unit(1, 3, 3, 0, 2), enemy = tactics_unit(2, 0, 0, 1, 0);
    unit.attack_distances = enemy.attack_distances = tactics_attack_distances(1, 1);
    OK(tactics_board_set_unit(board, &enemy));
    TacticsArea blast = tactics_area(TACTICS_SHAPE_BLAST, 3, 3, 0, 1);
    TacticsDangerQuery danger = tactics_danger_query(0);
    TacticsPoint source = {0, 0};

    CHECK_LIST(13, TacticsCell, tactics_move_range, board, &unit);
    CHECK_LIST(25, TacticsCell, tactics_action_range, board, &unit);
    CHECK_LIST(3, TacticsCell, tactics_find_path, board, &unit, 6, 3);
    CHECK_LIST(4, TacticsCell, tactics_plan_route, board, &unit, 2, 6, 3);
    CHECK_LIST(2, TacticsCell, tactics_drag_arrow, board, &unit, NULL, 0, 4, 3);
    CHECK_LIST(1, TacticsCell, tactics_attack_positions, board, &unit, 6, 3);
    CHECK_LIST(12, TacticsPoint, tactics_step_range, board, 3, 3, 2);
    CHECK_LIST(8, TacticsPoint, tactics_attack_range, board, 3, 3, 2, 2);
    CHECK_LIST(5, TacticsPoint, tactics_area_cells, board, &blast);
    CHECK_LIST(49, float, tactics_distance_field, board, &unit, &source, 1, 0);
    CHECK_LIST(49, uint8_t, tactics_danger_zone, board, 0);
    CHECK_LIST(49, uint8_t, tactics_danger_zone_for, board, &danger);
    CHECK_LIST(1, uint32_t, tactics_threats, board, &danger, 1, 0);
    CHECK_LIST(6, uint8_t, tactics_board_get_terrain, board, 1, 1, 3, 2);
    CHECK_LIST(6, int16_t, tactics_board_get_heights, board, 1, 1, 3, 2);
    CHECK_LIST(256, float, tactics_board_get_costs, board, 0);
    CHECK_LIST(256, uint32_t, tactics_board_get_terrain_rules, board, 0);
    CHECK_LIST(256, uint8_t, tactics_board_get_opacity, board);

    size_t count = 99;
    OK(tactics_threats(board, &danger, 6, 6, NULL, 0, &count));
    CHECK(count == 0);
    OK(tactics_board_destroy(board));
}

static void xiangqi_lists_and_text(void) {
    static const char opening[] =
        "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1";
    XiangqiBoard game;
    OK(xiangqi_board_create(NULL, &game));
    CHECK_LIST(44, XiangqiMove, xiangqi_legal_moves, game);
    CHECK_LIST(sizeof opening, char, xiangqi_board_get_fen, game);
    CHECK(memcmp(room.bytes, opening, sizeof opening) == 0);
    OK(xiangqi_board_destroy(game));
}

static void an_arrow_can_be_dragged_in_place(void) {
    TacticsBoard board = open_board(3, 3);
    TacticsUnit unit = tactics_unit(1, 0, 0, 0, 4);
    const TacticsPoint cursors[] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};
    TacticsCell arrow[9];
    size_t length = 0;
    for (size_t i = 0; i < LENGTH(cursors); i++) {
        OK(tactics_drag_arrow(board, &unit, arrow, length, cursors[i].x, cursors[i].y, arrow,
                              LENGTH(arrow), &length));
    }
    CHECK(length == LENGTH(cursors));
    for (size_t i = 0; i < LENGTH(cursors); i++) {
        CHECK(arrow[i].x == cursors[i].x && arrow[i].y == cursors[i].y);
    }
    OK(tactics_board_destroy(board));
}

void test_buffers(void) {
    tactics_lists();
    xiangqi_lists_and_text();
    an_arrow_can_be_dragged_in_place();
}
