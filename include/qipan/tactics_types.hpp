// SPDX-License-Identifier: MIT OR Apache-2.0
// What tactics calls take and give. The enums are unscoped so that they go straight into the
// integer fields of the C structs: `unit.flags |= Unit::ExertsZoc`.

#ifndef QIPAN_TACTICS_TYPES_HPP
#define QIPAN_TACTICS_TYPES_HPP

#include "memory.hpp"
#include "point.hpp"

namespace qipan::tactics {

enum Topology : std::int32_t {
    Square4 = TACTICS_SQUARE_4,
    Square8 = TACTICS_SQUARE_8,
    HexOddR = TACTICS_HEX_ODD_R,
    HexEvenR = TACTICS_HEX_EVEN_R,
    HexOddQ = TACTICS_HEX_ODD_Q,
    HexEvenQ = TACTICS_HEX_EVEN_Q,
    HexAxial = TACTICS_HEX_AXIAL,
};

struct BoardDef : TacticsBoardDef {
    enum Corners : std::int32_t {
        CornersBothOpen = TACTICS_CORNERS_BOTH_OPEN,
        CornersOneOpen = TACTICS_CORNERS_ONE_OPEN,
        CornersIgnored = TACTICS_CORNERS_IGNORED,
    };

    BoardDef() noexcept : BoardDef(Square4, 0, 0) {}
    BoardDef(Topology grid, std::uint32_t columns, std::uint32_t rows, Point lowest = {}) noexcept
        : TacticsBoardDef(tactics_board_def(grid, columns, rows)) {
        x = lowest.x;
        y = lowest.y;
    }
};

/// A rectangle of cells, from its lowest column and row.
struct Rect {
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
};

/// The terrain of a hole, which nobody enters.
inline constexpr std::uint8_t terrain_void = TACTICS_TERRAIN_VOID;

/// The bits of `Board::set_terrain_rules`.
struct TerrainRule {
    enum Flag : std::uint32_t { EndsMove = TACTICS_RULE_ENDS_MOVE };
};

/// The bits of `Board::set_edge`.
struct Edge {
    enum Flag : std::uint32_t {
        Open = 0,
        BlocksForward = TACTICS_EDGE_BLOCKS_FORWARD,
        BlocksBack = TACTICS_EDGE_BLOCKS_BACK,
        BlocksSight = TACTICS_EDGE_BLOCKS_SIGHT,
        Fence = TACTICS_EDGE_FENCE,
        Wall = TACTICS_EDGE_WALL,
    };
};

/// The bits of `Board::distance_field`.
struct Field {
    enum Flag : std::uint32_t {
        TowardsSources = TACTICS_FIELD_TOWARDS_SOURCES,
        AcrossTurns = TACTICS_FIELD_ACROSS_TURNS,
    };
};

struct Link : TacticsLink {
    Link() noexcept : Link({}, {}, 0) {}
    Link(Point start, Point end, float step_cost) noexcept
        : TacticsLink(tactics_link(start.x, start.y, end.x, end.y, step_cost)) {}

    Point from() const noexcept { return {from_x, from_y}; }
    Point to() const noexcept { return {to_x, to_y}; }
};

/// The `Unit::attack_distances` of a weapon. Both ends are included; join several with `|`.
inline std::uint64_t attack_distances(std::uint32_t nearest, std::uint32_t farthest) noexcept {
    return tactics_attack_distances(nearest, farthest);
}

struct Unit : TacticsUnit {
    enum Flag : std::uint32_t {
        ExertsZoc = TACTICS_UNIT_EXERTS_ZOC,
        IgnoresZoc = TACTICS_UNIT_IGNORES_ZOC,
        CrossesEnemies = TACTICS_UNIT_CROSSES_ENEMIES,
        Solid = TACTICS_UNIT_SOLID,
        LimitsClimb = TACTICS_UNIT_LIMITS_CLIMB,
        LimitsDrop = TACTICS_UNIT_LIMITS_DROP,
        IgnoresWalls = TACTICS_UNIT_IGNORES_WALLS,
        SeesHidden = TACTICS_UNIT_SEES_HIDDEN,
        MoveOrFire = TACTICS_UNIT_MOVE_OR_FIRE,
        NeedsSight = TACTICS_UNIT_NEEDS_SIGHT,
    };

    Unit() noexcept : Unit(0, {}, 0, 0) {}
    Unit(std::uint32_t unit_id, Point cell, std::uint32_t unit_team, float move_points) noexcept
        : TacticsUnit(tactics_unit(unit_id, cell.x, cell.y, unit_team, move_points)) {}

    Point position() const noexcept { return {x, y}; }

    /// A copy that stands elsewhere: to move the unit, or to ask "what if I stood there".
    [[nodiscard]] Unit at(Point cell) const noexcept {
        Unit moved = *this;
        moved.x = cell.x;
        moved.y = cell.y;
        return moved;
    }
};

struct Cell : TacticsCell {
    enum Flag : std::uint32_t {
        CanStop = TACTICS_CELL_CAN_STOP,
        EndsMove = TACTICS_CELL_ENDS_MOVE,
        CanAttack = TACTICS_CELL_CAN_ATTACK,
        AttackOnly = TACTICS_CELL_ATTACK_ONLY,
        EndsTurn = TACTICS_CELL_ENDS_TURN,
    };

    Cell() noexcept = default;
    /// A cell of a route that you draw yourself.
    constexpr Cell(std::int32_t column, std::int32_t row) noexcept
        : TacticsCell{column, row, 0, -1, 0} {}

    constexpr Point position() const noexcept { return {x, y}; }
    constexpr bool has(Flag flag) const noexcept { return (flags & flag) != 0; }
};

struct RouteCheck : TacticsRouteCheck {
    enum Outcome : std::int32_t {
        Complete = TACTICS_ROUTE_COMPLETE,
        Ambush = TACTICS_ROUTE_AMBUSH,
        Zone = TACTICS_ROUTE_ZONE,
        Terrain = TACTICS_ROUTE_TERRAIN,
        Points = TACTICS_ROUTE_POINTS,
        Blocked = TACTICS_ROUTE_BLOCKED,
        Impassable = TACTICS_ROUTE_IMPASSABLE,
        Occupied = TACTICS_ROUTE_OCCUPIED,
    };
};

struct Area : TacticsArea {
    enum Shape : std::int32_t {
        Blast = TACTICS_SHAPE_BLAST,
        Line = TACTICS_SHAPE_LINE,
        Cone = TACTICS_SHAPE_CONE,
    };
    enum Flag : std::uint32_t { NeedsSight = TACTICS_AREA_NEEDS_SIGHT };

    /// `toward` aims a line or a cone.
    Area(Shape form, Point origin, std::uint32_t nearest, std::uint32_t farthest,
         Point toward = {}) noexcept
        : TacticsArea(tactics_area(form, origin.x, origin.y, nearest, farthest)) {
        toward_x = toward.x;
        toward_y = toward.y;
    }
};

struct DangerQuery : TacticsDangerQuery {
    enum Flag : std::uint32_t {
        SeesHidden = TACTICS_DANGER_SEES_HIDDEN,
        ChosenOnly = TACTICS_DANGER_CHOSEN_ONLY,
    };

    /// A team's number will do wherever a query is asked for.
    DangerQuery(std::uint32_t asking_team) noexcept
        : TacticsDangerQuery(tactics_danger_query(asking_team)) {}

    /// A copy that counts only these threats. It points into `ids`.
    [[nodiscard]] DangerQuery only(Span<const std::uint32_t> ids) const noexcept {
        DangerQuery narrowed = *this;
        narrowed.flags |= ChosenOnly;
        narrowed.chosen = ids.data();
        narrowed.chosen_count = static_cast<std::uint32_t>(ids.size());
        return narrowed;
    }
};

// Arrays of these are passed to C without a stride.
static_assert(sizeof(Point) == sizeof(TacticsPoint) && sizeof(Cell) == sizeof(TacticsCell));

} // namespace qipan::tactics

#endif
