//! `XiangqiBoard`, whose methods are split by subject as the C header is, and the classes round it.

mod board;
mod editor;
mod history;
mod notation;
mod pgn;
mod pieces;
mod play;
mod referee;
mod search;

use qipan::ffi;

use self::board::XiangqiBoard;
use self::pieces::XiangqiPiece;
use self::play::XiangqiRefusal;
use self::search::XiangqiSearch;

godot_enums! {
    #[enum_of(XiangqiBoard)]
    enum Rules {
        RULES_STANDARD = ffi::XIANGQI_RULES_STANDARD,
        RULES_FREE = ffi::XIANGQI_RULES_FREE,
    }

    #[enum_of(XiangqiBoard)]
    enum RepetitionRule {
        REPETITION_WXF = ffi::XIANGQI_REPETITION_WXF,
        REPETITION_CHECK_ONLY = ffi::XIANGQI_REPETITION_CHECK_ONLY,
        REPETITION_DRAW = ffi::XIANGQI_REPETITION_DRAW,
        REPETITION_IGNORE = ffi::XIANGQI_REPETITION_IGNORE,
    }

    #[enum_of(XiangqiBoard)]
    enum PieceColor {
        RED = ffi::XIANGQI_RED,
        BLACK = ffi::XIANGQI_BLACK,
    }

    #[enum_of(XiangqiBoard)]
    enum GameResult {
        ONGOING = ffi::XIANGQI_ONGOING,
        RED_WINS = ffi::XIANGQI_RED_WINS,
        BLACK_WINS = ffi::XIANGQI_BLACK_WINS,
        DRAW = ffi::XIANGQI_DRAW,
    }

    #[enum_of(XiangqiBoard)]
    enum ResultReason {
        REASON_NONE = ffi::XIANGQI_REASON_NONE,
        REASON_CHECKMATE = ffi::XIANGQI_REASON_CHECKMATE,
        REASON_STALEMATE = ffi::XIANGQI_REASON_STALEMATE,
        REASON_NO_ATTACKERS = ffi::XIANGQI_REASON_NO_ATTACKERS,
        REASON_PERPETUAL_CHECK = ffi::XIANGQI_REASON_PERPETUAL_CHECK,
        REASON_PERPETUAL_CHASE = ffi::XIANGQI_REASON_PERPETUAL_CHASE,
        REASON_REPETITION = ffi::XIANGQI_REASON_REPETITION,
        REASON_MOVE_LIMIT = ffi::XIANGQI_REASON_MOVE_LIMIT,
        REASON_NO_GENERAL = ffi::XIANGQI_REASON_NO_GENERAL,
    }

    #[enum_of(XiangqiBoard)]
    enum Notation {
        NOTATION_ICCS = ffi::XIANGQI_NOTATION_ICCS,
        NOTATION_WXF = ffi::XIANGQI_NOTATION_WXF,
        NOTATION_SIMPLIFIED = ffi::XIANGQI_NOTATION_SIMPLIFIED,
        NOTATION_TRADITIONAL = ffi::XIANGQI_NOTATION_TRADITIONAL,
    }

    #[enum_of(XiangqiPiece)]
    enum Kind {
        GENERAL = ffi::XIANGQI_PIECE_GENERAL,
        ADVISOR = ffi::XIANGQI_PIECE_ADVISOR,
        ELEPHANT = ffi::XIANGQI_PIECE_ELEPHANT,
        HORSE = ffi::XIANGQI_PIECE_HORSE,
        CHARIOT = ffi::XIANGQI_PIECE_CHARIOT,
        CANNON = ffi::XIANGQI_PIECE_CANNON,
        SOLDIER = ffi::XIANGQI_PIECE_SOLDIER,
    }

    #[enum_of(XiangqiRefusal)]
    enum Reason {
        OFF_BOARD = ffi::XIANGQI_REFUSAL_OFF_BOARD,
        NO_PIECE = ffi::XIANGQI_REFUSAL_NO_PIECE,
        NOT_YOUR_TURN = ffi::XIANGQI_REFUSAL_NOT_YOUR_TURN,
        WRONG_SHAPE = ffi::XIANGQI_REFUSAL_WRONG_SHAPE,
        PALACE = ffi::XIANGQI_REFUSAL_PALACE,
        RIVER = ffi::XIANGQI_REFUSAL_RIVER,
        OWN_PIECE = ffi::XIANGQI_REFUSAL_OWN_PIECE,
        HORSE_LEG = ffi::XIANGQI_REFUSAL_HORSE_LEG,
        ELEPHANT_EYE = ffi::XIANGQI_REFUSAL_ELEPHANT_EYE,
        NO_SCREEN = ffi::XIANGQI_REFUSAL_NO_SCREEN,
        BLOCKED = ffi::XIANGQI_REFUSAL_BLOCKED,
        LEAVES_CHECK = ffi::XIANGQI_REFUSAL_LEAVES_CHECK,
        GENERALS_FACE = ffi::XIANGQI_REFUSAL_GENERALS_FACE,
    }

    #[enum_of(XiangqiSearch)]
    enum State {
        RUNNING = ffi::XIANGQI_SEARCH_RUNNING,
        FINISHED = ffi::XIANGQI_SEARCH_FINISHED,
        CANCELLED = ffi::XIANGQI_SEARCH_CANCELLED,
    }
}
