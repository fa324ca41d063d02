//! What a game's move numbers say about whose move is next.
//!
//! WXF and Chinese moves often fit either side, so a game that lacks one move would otherwise load
//! as another game, with the colours swapped from there on.

use super::PgnError;
use crate::xiangqi::notation::{Reading, narrow};
use crate::xiangqi::{Color, Game, Rules};

pub struct Numbering<'a> {
    /// Where Black starts, records disagree on which side a plain number precedes.
    red_starts: bool,
    latest: &'a str,
    next_mover: Option<Color>,
}

impl<'a> Numbering<'a> {
    pub fn new(game: &Game) -> Self {
        Self { red_starts: game.side_to_move() == Color::Red, latest: "", next_mover: None }
    }

    /// Takes a move number's digits and the text that follows them.
    pub fn note(&mut self, digits: &'a str, following: &str) {
        let marks =
            following.chars().map(narrow).take_while(|mark| matches!(mark, '.' | '…' | ' '));
        let dots: usize =
            marks.map(|mark| usize::from(mark == '.') + 3 * usize::from(mark == '…')).sum();
        let is_new = std::mem::replace(&mut self.latest, digits) != digits;
        self.next_mover = match dots {
            3.. => Some(Color::Black),
            _ => (is_new && self.red_starts).then_some(Color::Red),
        };
    }

    pub fn check(&mut self, game: &Game, text: &str, reading: Reading) -> Result<(), PgnError> {
        let turn = game.side_to_move();
        let leaves_side_open =
            matches!(reading, Reading::Descriptive(_, side) if side != Some(turn));
        match self.next_mover.take() {
            Some(numbered)
                if numbered != turn
                    && leaves_side_open
                    && game.settings().rules == Rules::Standard =>
            {
                Err(PgnError::OutOfTurn(text.to_owned(), numbered))
            }
            _ => Ok(()),
        }
    }
}
