// A long way across a Moving AI map, by that benchmark's rules: eight neighbours, no cut corners.

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "demo.h"

enum { MOST_COLUMNS = 100 };

static const char OPEN_GROUND[] = ".GS";

static int32_t cell_count(Map map) { return map.width * map.height; }

static TacticsPoint point_of(Map map, int32_t cell) {
    return (TacticsPoint){cell % map.width, cell / map.width};
}

static TacticsBoard create_board(Map map) {
    uint32_t width = (uint32_t)map.width, height = (uint32_t)map.height;
    TacticsBoardDef def = tactics_board_def(TACTICS_SQUARE_8, width, height);
    TacticsBoard board;
    must(tactics_board_create(&def, &board));
    must(
        tactics_board_set_terrain(board, 0, 0, width, height, map.glyphs, (size_t)cell_count(map)));
    float costs[TACTICS_MAX_TERRAINS];
    for (int glyph = 0; glyph < TACTICS_MAX_TERRAINS; glyph++) {
        costs[glyph] = strchr(OPEN_GROUND, glyph) ? 1 : INFINITY;
    }
    must(tactics_board_set_costs(board, 0, costs, TACTICS_MAX_TERRAINS));
    return board;
}

static TacticsPoint central_open_cell(Map map, const char *path) {
    int32_t best = -1, least = INT32_MAX;
    for (int32_t cell = 0; cell < cell_count(map); cell++) {
        TacticsPoint at = point_of(map, cell);
        int32_t distance = abs(at.x - map.width / 2) + abs(at.y - map.height / 2);
        if (distance < least && strchr(OPEN_GROUND, map.glyphs[cell])) {
            best = cell;
            least = distance;
        }
    }
    if (best < 0) {
        fprintf(stderr, "%s: the map has no open ground, which is one of %s\n", path, OPEN_GROUND);
        exit(EXIT_FAILURE);
    }
    return point_of(map, best);
}

static TacticsPoint farthest_cell(TacticsBoard board, Map map, const TacticsUnit *unit) {
    size_t count = (size_t)cell_count(map);
    float *costs = allocate(count, sizeof *costs);
    TacticsPoint start = {unit->x, unit->y};
    must(tactics_distance_field(board, unit, &start, 1, 0, costs, count, &count));
    int32_t best = start.y * map.width + start.x;
    for (int32_t cell = 0; cell < cell_count(map); cell++) {
        if (costs[cell] < INFINITY && costs[cell] > costs[best]) best = cell;
    }
    free(costs);
    return point_of(map, best);
}

/// Draws the whole map, with one glyph for several cells if it is wide.
static void draw_overview(Map map, const TacticsCell *path, size_t length) {
    int32_t scale = (map.width + MOST_COLUMNS - 1) / MOST_COLUMNS;
    for (int32_t y = 0; y < map.height; y += scale) {
        char row[MOST_COLUMNS + 1] = {0};
        for (int32_t x = 0; x < map.width; x += scale) {
            row[x / scale] = strchr(OPEN_GROUND, map.glyphs[y * map.width + x]) ? ' ' : '#';
        }
        for (size_t i = length; i-- > 0;) {
            if (path[i].y / scale == y / scale) row[path[i].x / scale] = i == 0 ? '@' : '*';
        }
        puts(row);
    }
}

void show_journey(const char *path, const TacticsPoint *ends) {
    Map map = read_map(path);
    TacticsBoard board = create_board(map);
    TacticsPoint start = ends ? ends[0] : central_open_cell(map, path);
    TacticsUnit scout = tactics_unit(1, start.x, start.y, 0, INFINITY);
    TacticsPoint goal = ends ? ends[1] : farthest_cell(board, map, &scout);

    size_t length = 0, capacity = (size_t)cell_count(map);
    TacticsCell *way = allocate(capacity, sizeof *way);
    must(tactics_find_path(board, &scout, goal.x, goal.y, way, capacity, &length));
    draw_overview(map, way, length);
    const TacticsCell *end = &way[length - 1];
    if (end->x != goal.x || end->y != goal.y) {
        printf("\n(%d, %d) can't be reached, so the way ends near it.", goal.x, goal.y);
    }
    printf("\nOn %d by %d cells, the way from (%d, %d) to (%d, %d) costs %.3f.\n\n", map.width,
           map.height, start.x, start.y, end->x, end->y, end->cost);

    scout.points = 4;
    scout.attack_distances = tactics_attack_distances(1, 1);
    TacticsCell first_rest = way[0];
    for (size_t i = 0; i < length && way[i].cost <= scout.points; i++) first_rest = way[i];
    puts("Its first move, with 4 points and a sword:\n");
    draw_move(board, map, &scout, (TacticsPoint){first_rest.x, first_rest.y});

    free(way);
    free(map.glyphs);
    must(tactics_board_destroy(board));
}
