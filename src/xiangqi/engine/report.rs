//! What a search has found.

use super::score::{self, Score};
use crate::xiangqi::Move;

/// The most moves that a line holds.
pub const MAX_LINE: usize = 32;

/// Whether a search has more to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum State {
    /// Advancing it may find a better move.
    Running,
    /// It reached one of its limits, or is sure of a win or a loss.
    Finished,
    /// It was cancelled before that.
    Cancelled,
}

/// Moves to be played in turn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    moves: [Move; MAX_LINE],
    length: usize,
}

impl Line {
    pub fn of(first: Move) -> Self {
        Self { moves: [first; MAX_LINE], length: 1 }
    }

    /// `first`, then as much of `rest` as fits.
    pub fn joined(first: Move, rest: Option<&Self>) -> Self {
        let mut line = Self::of(first);
        for (slot, &next) in line.moves[1..].iter_mut().zip(rest.map_or(&[][..], Self::moves)) {
            *slot = next;
            line.length += 1;
        }
        line
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves[..self.length]
    }
}

impl PartialEq for Line {
    fn eq(&self, other: &Self) -> bool {
        self.moves() == other.moves()
    }
}

impl Eq for Line {}

/// The state of a search and its best answer so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// Whether the search has more to do.
    pub state: State,
    /// How many positions it has visited.
    pub nodes: u64,
    /// How many plies deep it has searched. At 0 the best move is legal, but only a guess.
    pub depth: u32,
    /// How well the side to move stands. A soldier across the river is worth about 100, and a
    /// chariot about 1,000. From 10,000 up it wins by force, by mate or by the repetition rules.
    pub score: Score,
    pub(super) line: Line,
}

impl Report {
    /// The move to play. It is always legal in the position searched.
    pub fn best_move(&self) -> Move {
        self.line()[0]
    }

    /// The best move, and the play expected after it.
    pub fn line(&self) -> &[Move] {
        self.line.moves()
    }

    /// In how many of its own moves the side to move mates, or, if negative, is mated.
    pub fn mate(&self) -> Option<i32> {
        score::plies_to_mate(self.score).map(|plies| (plies + 1) / 2 * self.score.signum())
    }
}
