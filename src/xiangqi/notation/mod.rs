//! Moves as text.

#[cfg(feature = "pgn")]
mod algebraic;
mod descriptive;
mod reading;
mod spelling;
mod stack;
mod writing;

use std::fmt::Display;

pub(super) use reading::Reading;
#[cfg(feature = "pgn")]
pub(super) use spelling::narrow;
pub(super) use writing::MoveText;

use super::error::check_length;
use super::{Error, Game, Move};

/// A way to write a move. Each example is the same move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// `h0g2`
    Iccs,
    /// `H2+3`
    Wxf,
    /// 马二进三
    Simplified,
    /// 馬二進三
    Traditional,
}

/// Why a text, which each variant holds, names no one move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotationError {
    /// It is in no notation.
    #[error("{0:?} is not a move in ICCS, WXF or Chinese notation")]
    Unreadable(String),
    /// It fits these two legal moves, and maybe more.
    #[error("{0:?} is ambiguous: it fits both {1} and {2}")]
    Ambiguous(String, Move, Move),
    /// It is well formed, but no piece stands where it could make such a move.
    #[error("{0:?} names a piece that isn't there, or a step that it can't make")]
    NoSuchMove(String),
}

impl Game {
    /// The one legal move that a text names, in any [`Notation`] or a loose spelling of one.
    pub fn parse_move(&self, text: &str) -> Result<Move, Error> {
        check_length(text)?;
        let reading =
            Reading::of(text).ok_or_else(|| NotationError::Unreadable(text.to_owned()))?;
        reading.resolve(self, text)
    }

    /// The text of a move that is legal now.
    pub fn format_move(&self, mv: Move, notation: Notation) -> Result<impl Display + use<>, Error> {
        Ok(MoveText::new(self.position(), self.legal_mover(mv)?, mv, notation))
    }

    /// The text of a [`Game::played_move`]. It costs time in proportion to its distance from now.
    pub fn format_played_move(
        &self,
        ply: usize,
        notation: Notation,
    ) -> Result<impl Display + use<>, Error> {
        let played = self.played_move(ply)?;
        Ok(MoveText::new(&self.before(ply).position, played.moved.piece, played.mv, notation))
    }
}
