// SPDX-License-Identifier: MIT OR Apache-2.0
// Generated from src/ffi/ by `make generate`.

// =================================================================================================
// Qipan: rules for grid games
// =================================================================================================
// These conventions hold for every function.
//
// Handles. A board is a struct around one integer, and zero is null. A handle that is null,
// destroyed, made up or of another kind gives `QIPAN_INVALID_HANDLE`, never a crash.
//
// Errors. A call that can fail returns a `QipanStatus`, and `qipan_last_error` then names the
// argument and the cause. A failed call changes nothing.
//
// Output. A list goes to your memory as `(out, capacity, count)`. `*count` is always set to the
// size needed. If that is more than `capacity`, the call returns `QIPAN_BUFFER_TOO_SMALL` and the
// contents of `out` are unspecified. `(NULL, 0, &count)` asks for the size, at the price of
// working out the answer. Text is NUL-terminated UTF-8, and its count includes the NUL.
//
// Structs that start with `size` may grow at the end. Zero one, set `size` to its `sizeof`, and
// fill in what you need: zero is every field's default. The initialisers at the end of this header
// do that for you. Set `size` as well when a getter fills the struct. An array of such structs
// comes with a `stride`, the `sizeof` one element. Other structs never change. Unknown flags that
// you pass are refused; ignore those that you receive.
//
// Pointers are used only during the call. They may be NULL where that is stated, and when their
// length or capacity is 0. Otherwise they must point to as much memory as you say they do.
//
// Threads. Any call is safe from any thread. Queries on one board run side by side, and a change
// waits for them. Separate boards share no lock.
//
// Answers depend on the board and the arguments alone: never on earlier queries or the platform.

#ifndef QIPAN_H
#define QIPAN_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

// =================================================================================================
// Statuses and version
// =================================================================================================

/// The version of this header. It rises when exports are added; none is changed or removed.
#define QIPAN_ABI_VERSION 1

/// The most handles that can be alive at once, of all kinds together.
#define QIPAN_MAX_HANDLES 65535

/// The largest `size` that a struct may claim.
#define QIPAN_MAX_STRUCT_SIZE 4096

/// What a call that can fail returns: `QIPAN_OK` or the kind of failure.
typedef int32_t QipanStatus;

/// The call succeeded.
#define QIPAN_OK 0

/// A pointer that the call needs is NULL.
#define QIPAN_NULL_POINTER 1

/// The handle is null, destroyed, made up or of another kind.
#define QIPAN_INVALID_HANDLE 2

/// A value makes no sense: a taken cell, an unknown id or flag, nothing to undo.
#define QIPAN_INVALID_ARGUMENT 3

/// A coordinate is off the board.
#define QIPAN_OUT_OF_BOUNDS 4

/// The answer doesn't fit. `*count` holds the capacity that it needs.
#define QIPAN_BUFFER_TOO_SMALL 5

/// A value is past one of the `_MAX_` constants. Those can only rise in later releases.
#define QIPAN_LIMIT_EXCEEDED 6

/// Text is unreadable or ambiguous.
#define QIPAN_PARSE_ERROR 7

/// The xiangqi move can't be played.
#define QIPAN_ILLEGAL_MOVE 8

/// The system refused the memory that the call needs.
#define QIPAN_OUT_OF_MEMORY 9

/// A bug in Qipan, caught before it reached your program. Please report the message.
#define QIPAN_INTERNAL_ERROR 10

/// The version of the loaded library. It serves this header if that is `QIPAN_ABI_VERSION` or more.
uint32_t qipan_abi_version(void);

/// The message of this thread's latest failure, or "" before the first. It is valid until the
/// thread's next failure.
const char *qipan_last_error(void);

/// The name of a status, such as "QIPAN_OUT_OF_BOUNDS". It is never NULL and stays valid.
const char *qipan_status_name(QipanStatus status);

// =================================================================================================
// Tactics
// =================================================================================================

// =================================================================================================
// Xiangqi
// =================================================================================================
// A point is (x, y). x runs from 0 to 8 and y from 0 to 9, with Red's back rank at y = 0, so the
// move `h2e2` goes from (7, 2) to (4, 2). A ply is one move by one side.

// =================================================================================================
// Xiangqi: boards
// =================================================================================================
// A board holds one game: its settings, its position and the moves that led there.

/// Turns, check, facing generals and every ending.
#define XIANGQI_RULES_STANDARD 0

/// For sandboxes and editors: only how each piece moves and captures. There are no turns and no
/// check, generals may face each other and be captured, and a side without one has lost.
#define XIANGQI_RULES_FREE 1

/// Perpetual check and perpetual chase lose, as in the WXF and AXF rules. Other repetitions draw.
#define XIANGQI_REPETITION_WXF 0

/// Perpetual check loses, and any other repetition is a draw.
#define XIANGQI_REPETITION_CHECK_ONLY 1

/// Every repetition is a draw.
#define XIANGQI_REPETITION_DRAW 2

/// A repetition ends nothing.
#define XIANGQI_REPETITION_IGNORE 3

/// As a `move_limit`: no run of moves without a capture draws the game.
#define XIANGQI_NO_MOVE_LIMIT 2147483647

/// The greatest `repetitions`.
#define XIANGQI_MAX_REPETITIONS 100

/// The most bytes in a FEN or a move's text, without the NUL.
#define XIANGQI_MAX_TEXT_LENGTH 1024

/// A capacity that holds any FEN, and any move's text, that Qipan writes.
#define XIANGQI_TEXT_CAPACITY 128

/// The rules that a board plays by.
typedef struct XiangqiBoardDef {
    /// `sizeof(XiangqiBoardDef)`.
    uint32_t size;
    /// One of the `XIANGQI_RULES_` constants.
    int32_t rules;
    /// One of the `XIANGQI_REPETITION_` constants.
    int32_t repetition_rule;
    /// Which occurrence of a position is judged as a repetition, from the 2nd. 0 stands for 3.
    uint32_t repetitions;
    /// How many plies without a capture draw the game, or `XIANGQI_NO_MOVE_LIMIT`. 0 stands for 120.
    uint32_t move_limit;
} XiangqiBoardDef;

/// A handle to a game.
typedef struct XiangqiBoard {
    /// Opaque. Zero is null.
    uint64_t id;
} XiangqiBoard;

/// Makes a board that holds the opening position. `def` may be NULL, for the standard rules.
QipanStatus xiangqi_board_create(const struct XiangqiBoardDef *def, struct XiangqiBoard *out);

/// Frees a board, once the calls that are using it have returned.
QipanStatus xiangqi_board_destroy(struct XiangqiBoard board);

/// Makes an independent copy, with the same settings, piece ids, history and moves to redo.
QipanStatus xiangqi_board_clone(struct XiangqiBoard board, struct XiangqiBoard *out);

/// Changes the settings. The history is kept unless `rules` changes: that starts a new game from the
/// current position, and is `QIPAN_INVALID_ARGUMENT` if the new rules don't allow the position.
QipanStatus xiangqi_board_set_def(struct XiangqiBoard board,
                                  const struct XiangqiBoardDef *def);

/// Gets the settings, with the defaults spelled out. Set `out->size` first.
QipanStatus xiangqi_board_get_def(struct XiangqiBoard board, struct XiangqiBoardDef *out);

/// Starts a new game from a FEN. Horses may be `n` or `h`, elephants `b` or `e`, and Red `w` or `r`.
/// The fields after the board may be missing. Text that is no FEN is `QIPAN_PARSE_ERROR`, and a
/// position that the board's rules don't allow is `QIPAN_INVALID_ARGUMENT`.
QipanStatus xiangqi_board_set_fen(struct XiangqiBoard board,
                                  const char *fen);

/// Writes the position as a FEN, with `n`, `b` and `w`, and all six fields.
QipanStatus xiangqi_board_get_fen(struct XiangqiBoard board,
                                  char *out,
                                  size_t capacity,
                                  size_t *count);

// =================================================================================================
// Xiangqi: the pieces and the turn
// =================================================================================================
// All that a screen needs to draw the board.

/// The side that moves first, and starts at y = 0.
#define XIANGQI_RED 0

/// The side that starts at y = 9.
#define XIANGQI_BLACK 1

/// The `kind` where there is no piece.
#define XIANGQI_PIECE_NONE 0

/// The general, or king.
#define XIANGQI_PIECE_GENERAL 1

/// The advisor, or guard.
#define XIANGQI_PIECE_ADVISOR 2

/// The elephant, or bishop.
#define XIANGQI_PIECE_ELEPHANT 3

/// The horse, or knight.
#define XIANGQI_PIECE_HORSE 4

/// The chariot, or rook.
#define XIANGQI_PIECE_CHARIOT 5

/// The cannon.
#define XIANGQI_PIECE_CANNON 6

/// The soldier, or pawn.
#define XIANGQI_PIECE_SOLDIER 7

/// The most pieces on a board, and the greatest id.
#define XIANGQI_MAX_PIECES 32

/// Where a game stands.
typedef struct XiangqiState {
    /// `sizeof(XiangqiState)`.
    uint32_t size;
    /// `XIANGQI_RED` or `XIANGQI_BLACK`. Under free rules, it is the side that didn't move last.
    int32_t side_to_move;
    /// A hash of the pieces and the side to move, the same on every platform and in every release.
    uint64_t hash;
    /// How many pieces give check to the side to move. `xiangqi_checkers` lists them.
    uint32_t checkers;
    /// How many moves stand played, and so can be undone.
    uint32_t plies;
    /// How many moves can be redone.
    uint32_t redo_plies;
    /// The fifth field of the FEN, which counts towards the move limit.
    uint32_t plies_since_capture;
    /// The sixth field of the FEN, which rises after each of Black's moves.
    uint32_t move_number;
    /// How often this position has stood in the game, now included.
    uint32_t occurrences;
} XiangqiState;

/// A piece and its point. Where there is no piece, every field is zero.
typedef struct XiangqiPiece {
    /// From 1. It stays with the piece through moves, undo and edits, until a FEN or PGN is loaded.
    uint32_t id;
    /// One of the `XIANGQI_PIECE_` constants.
    int32_t kind;
    /// `XIANGQI_RED` or `XIANGQI_BLACK`.
    int32_t color;
    /// Its file.
    int32_t x;
    /// Its rank.
    int32_t y;
    /// Its character in simplified Chinese, as NUL-terminated UTF-8.
    char glyph[4];
    /// Its character in traditional Chinese, likewise.
    char traditional_glyph[4];
} XiangqiPiece;

/// Gets the side to move, the counters and the hash. Set `out->size` first.
QipanStatus xiangqi_state(XiangqiBoard board, struct XiangqiState *out);

/// Lists the pieces on the board, by y, then x.
QipanStatus xiangqi_pieces(XiangqiBoard board,
                           struct XiangqiPiece *out,
                           size_t capacity,
                           size_t *count);

/// Gets the piece on a point. For an empty point, `out->id` is 0.
QipanStatus xiangqi_piece_at(XiangqiBoard board, int32_t x, int32_t y, struct XiangqiPiece *out);

/// Lists the pieces that give check to the side to move, by y, then x. Free rules have none.
QipanStatus xiangqi_checkers(XiangqiBoard board,
                             struct XiangqiPiece *out,
                             size_t capacity,
                             size_t *count);

// =================================================================================================
// Xiangqi: moves
// =================================================================================================

/// No position has more legal moves, so this capacity always holds them.
#define XIANGQI_MAX_LEGAL_MOVES 256

/// The most plies in a game.
#define XIANGQI_MAX_PLIES 100000

/// The greatest `depth` of `xiangqi_perft`.
#define XIANGQI_MAX_PERFT_DEPTH 5

/// The move is legal.
#define XIANGQI_REFUSAL_NONE 0

/// The move starts or ends off the board.
#define XIANGQI_REFUSAL_OFF_BOARD 1

/// The move starts on an empty point.
#define XIANGQI_REFUSAL_NO_PIECE 2

/// The piece belongs to the side that is waiting.
#define XIANGQI_REFUSAL_NOT_YOUR_TURN 3

/// The piece never moves like that, or the move ends where it starts.
#define XIANGQI_REFUSAL_WRONG_SHAPE 4

/// A general or an advisor would end outside its palace.
#define XIANGQI_REFUSAL_PALACE 5

/// An elephant would cross the river, or a soldier would go sideways before it.
#define XIANGQI_REFUSAL_RIVER 6

/// The move ends on the mover's own piece, which is the obstacle.
#define XIANGQI_REFUSAL_OWN_PIECE 7

/// The obstacle blocks the horse's leg.
#define XIANGQI_REFUSAL_HORSE_LEG 8

/// The obstacle blocks the elephant's eye.
#define XIANGQI_REFUSAL_ELEPHANT_EYE 9

/// A cannon would capture with nothing to jump.
#define XIANGQI_REFUSAL_NO_SCREEN 10

/// The obstacle is the first piece that the chariot or cannon can't pass.
#define XIANGQI_REFUSAL_BLOCKED 11

/// The obstacle is an enemy piece that would attack the mover's general.
#define XIANGQI_REFUSAL_LEAVES_CHECK 12

/// The generals would face each other. The obstacle is the enemy's.
#define XIANGQI_REFUSAL_GENERALS_FACE 13

/// Why a move can't be played.
typedef struct XiangqiRefusal {
    /// One of the `XIANGQI_REFUSAL_` constants: the lowest that applies.
    int32_t reason;
    /// The file of the piece that is in the way, or -1 if the reason names no obstacle.
    int32_t obstacle_x;
    /// Its rank, or -1.
    int32_t obstacle_y;
} XiangqiRefusal;

/// A move, from one point to another.
typedef struct XiangqiMove {
    /// The file that the piece leaves.
    int32_t from_x;
    /// The rank that the piece leaves.
    int32_t from_y;
    /// The file that the piece goes to.
    int32_t to_x;
    /// The rank that the piece goes to.
    int32_t to_y;
} XiangqiMove;

/// 1 if the move is legal. 0 for an illegal move, a point off the board or a bad handle. This is
/// not a status, so that it reads well in an `if`.
int32_t xiangqi_can_move(XiangqiBoard board,
                         int32_t from_x,
                         int32_t from_y,
                         int32_t to_x,
                         int32_t to_y);

/// Says why a move can't be played, and which piece is in the way. An illegal move is an answer
/// here, so the status is `QIPAN_OK`.
QipanStatus xiangqi_refusal(XiangqiBoard board,
                            int32_t from_x,
                            int32_t from_y,
                            int32_t to_x,
                            int32_t to_y,
                            struct XiangqiRefusal *out);

/// Lists the legal moves: by kind of piece, then start, then end, with points ordered by y, then x.
/// Under free rules it lists Red's moves and then Black's.
QipanStatus xiangqi_legal_moves(XiangqiBoard board,
                                struct XiangqiMove *out,
                                size_t capacity,
                                size_t *count);

/// Lists the legal moves of the piece on a point, at most 17. An empty point has none, and nor has
/// a piece whose turn it isn't.
QipanStatus xiangqi_moves_from(XiangqiBoard board,
                               int32_t x,
                               int32_t y,
                               struct XiangqiMove *out,
                               size_t capacity,
                               size_t *count);

/// Plays a move, or returns `QIPAN_ILLEGAL_MOVE`. A repetition or the move limit doesn't block it.
/// The moves that could be redone are dropped, unless this is the first of them.
QipanStatus xiangqi_move(XiangqiBoard board,
                         int32_t from_x,
                         int32_t from_y,
                         int32_t to_x,
                         int32_t to_y);

/// Counts the ways to play `depth` legal moves from here, for checking a move generator. Depth 0
/// has one. The count grows about fortyfold with each ply, and so does the time.
QipanStatus xiangqi_perft(XiangqiBoard board, uint32_t depth, uint64_t *nodes);

// =================================================================================================
// Xiangqi: history
// =================================================================================================

/// A move of the history, with the pieces that took part.
typedef struct XiangqiPlayedMove {
    /// Where the piece went.
    XiangqiMove points;
    /// The piece that moved, as it stood before.
    XiangqiPiece moved;
    /// The piece that it captured, or one with `id` 0.
    XiangqiPiece captured;
} XiangqiPlayedMove;

/// Takes back the last move. With none, it is `QIPAN_INVALID_ARGUMENT`.
QipanStatus xiangqi_undo(XiangqiBoard board);

/// Plays the move that was last undone. With none, it is `QIPAN_INVALID_ARGUMENT`.
QipanStatus xiangqi_redo(XiangqiBoard board);

/// Undoes or redoes moves until `ply` of them stand played, as a replay's slider does. 0 is the
/// start of the game.
QipanStatus xiangqi_seek(XiangqiBoard board, uint32_t ply);

/// Lists the moves that stand played, from the first.
QipanStatus xiangqi_history(XiangqiBoard board, XiangqiMove *out, size_t capacity, size_t *count);

/// Gets move number `ply` of the history, counted from 0. The last is `XiangqiState.plies - 1`.
QipanStatus xiangqi_played_move(XiangqiBoard board, uint32_t ply, struct XiangqiPlayedMove *out);

// =================================================================================================
// Xiangqi: the referee
// =================================================================================================

/// The game goes on.
#define XIANGQI_ONGOING 0

/// Red has won.
#define XIANGQI_RED_WINS 1

/// Black has won.
#define XIANGQI_BLACK_WINS 2

/// The game is drawn.
#define XIANGQI_DRAW 3

/// The game goes on.
#define XIANGQI_REASON_NONE 0

/// The loser is in check and has no legal move.
#define XIANGQI_REASON_CHECKMATE 1

/// The loser is not in check and has no legal move.
#define XIANGQI_REASON_STALEMATE 2

/// A draw: neither side has a chariot, horse, cannon or soldier.
#define XIANGQI_REASON_NO_ATTACKERS 3

/// The loser gave check with every move of a repetition.
#define XIANGQI_REASON_PERPETUAL_CHECK 4

/// The loser chased one piece with every move of a repetition.
#define XIANGQI_REASON_PERPETUAL_CHASE 5

/// A draw: a repetition for which neither side is more to blame.
#define XIANGQI_REASON_REPETITION 6

/// A draw: `move_limit` plies without a capture.
#define XIANGQI_REASON_MOVE_LIMIT 7

/// Under free rules, the loser has no general. It is a draw if neither side has one.
#define XIANGQI_REASON_NO_GENERAL 8

/// Judges the current position. `*result` is `XIANGQI_ONGOING`, `XIANGQI_RED_WINS`,
/// `XIANGQI_BLACK_WINS` or `XIANGQI_DRAW`. `reason` may be NULL, and gets the lowest
/// `XIANGQI_REASON_` constant that applies. A verdict on a repetition lapses if play goes on and
/// leaves it.
QipanStatus xiangqi_result(XiangqiBoard board, int32_t *result, int32_t *reason);

/// What `xiangqi_result` would say after a legal move, which is not played. Use it to warn a player
/// that a move would lose by repetition.
QipanStatus xiangqi_result_after(XiangqiBoard board,
                                 int32_t from_x,
                                 int32_t from_y,
                                 int32_t to_x,
                                 int32_t to_y,
                                 int32_t *result,
                                 int32_t *reason);

// =================================================================================================
// Xiangqi: editing a position
// =================================================================================================
// An edit starts a new game from the edited position: the history goes and the counters restart.
// The other pieces keep their ids. An edit that makes a position which the board's rules don't
// allow is `QIPAN_INVALID_ARGUMENT`. So let people edit under free rules, and switch with
// `xiangqi_board_set_def` when they are done. Under either rules, a side has at most the pieces
// that it starts a game with, and its general stands in its palace.

/// Puts a new piece on a point, in place of any that is there. `color` is `XIANGQI_RED` or
/// `XIANGQI_BLACK`, and `kind` is an `XIANGQI_PIECE_` constant other than `XIANGQI_PIECE_NONE`. A
/// side has one general, so placing it moves it.
QipanStatus xiangqi_board_place_piece(XiangqiBoard board,
                                      int32_t x,
                                      int32_t y,
                                      int32_t color,
                                      int32_t kind);

/// Takes the piece off a point. An empty point is `QIPAN_INVALID_ARGUMENT`.
QipanStatus xiangqi_board_remove_piece(XiangqiBoard board, int32_t x, int32_t y);

/// Gives the move to `XIANGQI_RED` or `XIANGQI_BLACK`.
QipanStatus xiangqi_board_set_side_to_move(XiangqiBoard board, int32_t color);

#ifdef __cplusplus
}
#endif

#endif
