//! Writes a game as PGN. Saved files must keep loading, so this format only ever grows.

use std::fmt::{self, Write};

use super::tokens::RESULTS;
use super::{MAX_PGN_BYTES, PgnError, excerpt, tags};
use crate::xiangqi::fen::Fen;
use crate::xiangqi::notation::MoveText;
use crate::xiangqi::{Color, Error, Game, Notation, Rules};

/// Enough for a move with its number, and for the tags that we add.
const PLY_BYTES: usize = 32;
const OWN_TAGS_BYTES: usize = 256;

impl Game {
    /// The moves that stand played, as PGN with these tags, each a name and a value.
    ///
    /// `FEN` and `Format` tags come from the game, and any given here are dropped. `Game` and
    /// `Result` are added unless given. WXF can't say which side moves, so under free rules it is
    /// replaced by ICCS.
    pub fn to_pgn(&self, notation: Notation, tags: &[(&str, &str)]) -> Result<String, Error> {
        let mut room = OWN_TAGS_BYTES + PLY_BYTES * self.history().len();
        for (name, value) in tags {
            if name.is_empty() || !name.chars().all(tags::is_name_character) {
                return Err(PgnError::TagName(excerpt(name)).into());
            }
            let line = name.len().saturating_add(value.len()).saturating_add(1);
            room = room.saturating_add(line.saturating_mul(tags::MOST_GROWTH));
        }
        let lacks_side = notation == Notation::Wxf && self.settings().rules == Rules::Free;
        let mut text = String::new();
        text.try_reserve_exact(room)?;
        let written =
            self.write_pgn(&mut text, if lacks_side { Notation::Iccs } else { notation }, tags);
        written.expect("writing to a String can't fail");
        if text.len() > MAX_PGN_BYTES {
            Err(PgnError::TooLarge(text.len()).into())
        } else {
            Ok(text)
        }
    }

    fn write_pgn(
        &self,
        out: &mut String,
        notation: Notation,
        given: &[(&str, &str)],
    ) -> fmt::Result {
        let value_of = |wanted: &str| {
            given
                .iter()
                .find(|(name, _)| name.eq_ignore_ascii_case(wanted))
                .map(|&(_, value)| value)
        };
        let judged = match self.outcome().map(|outcome| outcome.winner) {
            Some(Some(Color::Red)) => "1-0",
            Some(Some(Color::Black)) => "0-1",
            Some(None) => "1/2-1/2",
            None => "*",
        };
        let start = self.before(0);

        if value_of("Game").is_none() {
            tags::write(out, "Game", "Chinese Chess")?;
        }
        for (name, value) in given {
            if !name.eq_ignore_ascii_case("FEN") && !name.eq_ignore_ascii_case("Format") {
                tags::write(out, name, value)?;
            }
        }
        if value_of("Result").is_none() {
            tags::write(out, "Result", judged)?;
        }
        if start != Fen::opening() {
            writeln!(out, "[FEN \"{start}\"]")?;
        }
        let format = match notation {
            Notation::Iccs => "ICCS",
            Notation::Wxf => "WXF",
            Notation::Simplified | Notation::Traditional => "Chinese",
        };
        tags::write(out, "Format", format)?;
        self.write_moves(out, start, notation)?;
        let result = value_of("Result").filter(|value| RESULTS.contains(value)).unwrap_or(judged);
        write!(out, "\n{result}\n\n")
    }

    /// One move number to a line.
    fn write_moves(&self, out: &mut String, mut now: Fen, notation: Notation) -> fmt::Result {
        let mut last_mover = Color::Black;
        for played in self.history() {
            let (piece, number) = (played.moved.piece, played.move_number);
            match (last_mover, piece.color) {
                (Color::Red, Color::Black) => out.write_char(' '),
                (Color::Black, Color::Black) => write!(out, "\n{number}... "),
                (_, Color::Red) => write!(out, "\n{number}. "),
            }?;
            let text_start = out.len();
            match MoveText::new(&now.position, piece, played.mv, notation) {
                // Xiangqi's PGN spells ICCS as `H2-E2`.
                MoveText::Iccs(mv) => {
                    write!(out, "{}-{}", mv.from, mv.to)?;
                    out[text_start..].make_ascii_uppercase();
                }
                text => write!(out, "{text}")?,
            }
            now.play(played.mv);
            last_mover = piece.color;
        }
        Ok(())
    }
}
