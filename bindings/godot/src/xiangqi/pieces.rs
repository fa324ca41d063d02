//! The pieces and the turn: all that a screen needs to draw the board.

use godot::prelude::*;
use qipan::ffi;

use super::{Kind, PieceColor, XiangqiBoard};
use crate::failure::answer;
use crate::output::{filled, objects, single, size_field, until_nul};

/// A piece and the point that it stood on when you asked.
#[derive(GodotClass)]
#[class(no_init)]
pub struct XiangqiPiece {
    /// From 1 to 32. It stays with the piece through moves, undo and edits, until a FEN or PGN is
    /// loaded, so it can key your sprites.
    #[var(no_set)]
    id: u32,
    /// What it is.
    #[var(no_set)]
    kind: Kind,
    /// Whose it is.
    #[var(no_set)]
    color: PieceColor,
    /// Its file and rank.
    #[var(no_set)]
    point: Vector2i,
    /// Its character in simplified Chinese.
    #[var(no_set)]
    glyph: GString,
    /// Its character in traditional Chinese.
    #[var(no_set)]
    traditional_glyph: GString,
}

impl XiangqiPiece {
    fn from_c(piece: ffi::XiangqiPiece) -> Self {
        Self {
            id: piece.id,
            kind: piece.kind.into(),
            color: piece.color.into(),
            point: Vector2i::new(piece.x, piece.y),
            glyph: until_nul(&piece.glyph),
            traditional_glyph: until_nul(&piece.traditional_glyph),
        }
    }

    pub(super) fn if_any(piece: ffi::XiangqiPiece) -> Option<Gd<Self>> {
        (piece.kind != ffi::XIANGQI_PIECE_NONE).then(|| Gd::from_object(Self::from_c(piece)))
    }
}

#[godot_api(secondary)]
impl XiangqiBoard {
    /// The pieces on the board, by y and then x.
    #[func]
    fn get_pieces(&self) -> Array<Gd<XiangqiPiece>> {
        answer(|| Ok(objects(list!(ffi::xiangqi_pieces, self.handle)?, XiangqiPiece::from_c)))
    }

    /// The piece on a point, or `null` if it is empty.
    #[func]
    fn get_piece_at(&self, point: Vector2i) -> Option<Gd<XiangqiPiece>> {
        answer(|| {
            // SAFETY: `out` is a reference.
            single(|out| unsafe { ffi::xiangqi_piece_at(self.handle, point.x, point.y, out) })
                .map(XiangqiPiece::if_any)
        })
    }

    /// The pieces that give check to the side to move.
    #[func]
    fn get_checkers(&self) -> Array<Gd<XiangqiPiece>> {
        answer(|| Ok(objects(list!(ffi::xiangqi_checkers, self.handle)?, XiangqiPiece::from_c)))
    }

    /// Whether the side to move is in check. Free rules have no check.
    #[func]
    fn is_in_check(&self) -> bool {
        self.state().checkers > 0
    }

    /// Whose turn it is. Under free rules, it is the side that didn't move last.
    #[func]
    fn get_side_to_move(&self) -> PieceColor {
        self.state().side_to_move.into()
    }

    /// A hash of the pieces and the side to move, the same on every platform and in every release.
    #[func]
    fn get_hash(&self) -> i64 {
        self.state().hash.cast_signed()
    }

    /// How many moves stand played, and so can be undone.
    #[func]
    fn get_ply_count(&self) -> u32 {
        self.state().plies
    }

    /// How many moves can be redone.
    #[func]
    fn get_redo_count(&self) -> u32 {
        self.state().redo_plies
    }

    /// The fifth field of the FEN, which counts towards the move limit.
    #[func]
    fn get_plies_since_capture(&self) -> u32 {
        self.state().plies_since_capture
    }

    /// The sixth field of the FEN, which rises after each of Black's moves.
    #[func]
    fn get_move_number(&self) -> u32 {
        self.state().move_number
    }

    /// How often this position has stood in the game, now included.
    #[func]
    fn get_occurrences(&self) -> u32 {
        self.state().occurrences
    }
}

impl XiangqiBoard {
    pub(super) fn state(&self) -> ffi::XiangqiState {
        let state =
            ffi::XiangqiState { size: size_field::<ffi::XiangqiState>(), ..Default::default() };
        // SAFETY: `out` is a reference, with its size set.
        answer(|| filled(state, |out| unsafe { ffi::xiangqi_board_get_state(self.handle, out) }))
    }
}
