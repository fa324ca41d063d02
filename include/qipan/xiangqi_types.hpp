// SPDX-License-Identifier: MIT OR Apache-2.0
// What xiangqi calls take and give. The enums of fields are unscoped so that they compare with the
// integers of the C structs: `piece.kind == Piece::Horse`.

#ifndef QIPAN_XIANGQI_TYPES_HPP
#define QIPAN_XIANGQI_TYPES_HPP

#include "point.hpp"

namespace qipan::xiangqi {

enum Color : std::int32_t { Red = XIANGQI_RED, Black = XIANGQI_BLACK };

enum class Notation : std::int32_t {
    Iccs = XIANGQI_NOTATION_ICCS,
    Wxf = XIANGQI_NOTATION_WXF,
    Simplified = XIANGQI_NOTATION_SIMPLIFIED,
    Traditional = XIANGQI_NOTATION_TRADITIONAL,
};

struct BoardDef : XiangqiBoardDef {
    enum Rules : std::int32_t { Standard = XIANGQI_RULES_STANDARD, Free = XIANGQI_RULES_FREE };
    enum Repetition : std::int32_t {
        RepetitionWxf = XIANGQI_REPETITION_WXF,
        RepetitionCheckOnly = XIANGQI_REPETITION_CHECK_ONLY,
        RepetitionDraw = XIANGQI_REPETITION_DRAW,
        RepetitionIgnore = XIANGQI_REPETITION_IGNORE,
    };
    static constexpr std::uint32_t no_move_limit = XIANGQI_NO_MOVE_LIMIT;

    BoardDef(Rules played_by = Standard) noexcept : XiangqiBoardDef(xiangqi_board_def(played_by)) {}
};

struct State : XiangqiState {
    State() noexcept : XiangqiState(xiangqi_state()) {}
};

struct Piece : XiangqiPiece {
    enum Kind : std::int32_t {
        // Not `None`, which X11 defines as a macro.
        Empty = XIANGQI_PIECE_NONE,
        General = XIANGQI_PIECE_GENERAL,
        Advisor = XIANGQI_PIECE_ADVISOR,
        Elephant = XIANGQI_PIECE_ELEPHANT,
        Horse = XIANGQI_PIECE_HORSE,
        Chariot = XIANGQI_PIECE_CHARIOT,
        Cannon = XIANGQI_PIECE_CANNON,
        Soldier = XIANGQI_PIECE_SOLDIER,
    };

    Piece() noexcept = default;
    constexpr Piece(const XiangqiPiece &piece) noexcept : XiangqiPiece(piece) {}

    constexpr Point position() const noexcept { return {x, y}; }
};

struct Move : XiangqiMove {
    Move() noexcept = default;
    constexpr Move(Point start, Point end) noexcept : XiangqiMove{start.x, start.y, end.x, end.y} {}
    constexpr Move(const XiangqiMove &points) noexcept : XiangqiMove(points) {}

    constexpr Point from() const noexcept { return {from_x, from_y}; }
    constexpr Point to() const noexcept { return {to_x, to_y}; }

    friend constexpr bool operator==(Move a, Move b) noexcept {
        return a.from() == b.from() && a.to() == b.to();
    }
    friend constexpr bool operator!=(Move a, Move b) noexcept { return !(a == b); }
};

struct PlayedMove : XiangqiPlayedMove {};

struct Refusal : XiangqiRefusal {
    enum Reason : std::int32_t {
        Legal = XIANGQI_REFUSAL_NONE,
        OffBoard = XIANGQI_REFUSAL_OFF_BOARD,
        NoPiece = XIANGQI_REFUSAL_NO_PIECE,
        NotYourTurn = XIANGQI_REFUSAL_NOT_YOUR_TURN,
        WrongShape = XIANGQI_REFUSAL_WRONG_SHAPE,
        Palace = XIANGQI_REFUSAL_PALACE,
        River = XIANGQI_REFUSAL_RIVER,
        OwnPiece = XIANGQI_REFUSAL_OWN_PIECE,
        HorseLeg = XIANGQI_REFUSAL_HORSE_LEG,
        ElephantEye = XIANGQI_REFUSAL_ELEPHANT_EYE,
        NoScreen = XIANGQI_REFUSAL_NO_SCREEN,
        Blocked = XIANGQI_REFUSAL_BLOCKED,
        LeavesCheck = XIANGQI_REFUSAL_LEAVES_CHECK,
        GeneralsFace = XIANGQI_REFUSAL_GENERALS_FACE,
    };

    /// (-1, -1) if the reason names none.
    constexpr Point obstacle() const noexcept { return {obstacle_x, obstacle_y}; }
};

/// How a game stands, and why.
struct Verdict {
    enum Outcome : std::int32_t {
        Ongoing = XIANGQI_ONGOING,
        RedWins = XIANGQI_RED_WINS,
        BlackWins = XIANGQI_BLACK_WINS,
        Draw = XIANGQI_DRAW,
    };
    enum Reason : std::int32_t {
        NoReason = XIANGQI_REASON_NONE,
        Checkmate = XIANGQI_REASON_CHECKMATE,
        Stalemate = XIANGQI_REASON_STALEMATE,
        NoAttackers = XIANGQI_REASON_NO_ATTACKERS,
        PerpetualCheck = XIANGQI_REASON_PERPETUAL_CHECK,
        PerpetualChase = XIANGQI_REASON_PERPETUAL_CHASE,
        Repetition = XIANGQI_REASON_REPETITION,
        MoveLimit = XIANGQI_REASON_MOVE_LIMIT,
        NoGeneral = XIANGQI_REASON_NO_GENERAL,
    };

    Outcome outcome = Ongoing;
    Reason reason = NoReason;
};

// Arrays of these are passed to C without a stride.
static_assert(sizeof(Piece) == sizeof(XiangqiPiece) && sizeof(Move) == sizeof(XiangqiMove));

} // namespace qipan::xiangqi

#endif
