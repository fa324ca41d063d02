//! Finds where each game of a file starts and ends.

use std::ops::Range;

use super::PgnError;
use super::tags::{Tag, is_line_break};
use super::tokens::{Token, Tokens};
use crate::xiangqi::Error;

#[derive(Debug)]
pub struct GameSpan {
    /// The tags, and any title or broken line among them.
    pub header: Range<usize>,
    /// Without the result, and whatever follows that.
    pub moves: Range<usize>,
    /// The line that the header starts on.
    pub line: usize,
}

/// Lines end in LF, CR LF or CR.
pub fn count_line_breaks(text: &str) -> usize {
    let bytes = text.as_bytes();
    let ends_line = |&(index, &byte): &(usize, &u8)| {
        byte == b'\n' || byte == b'\r' && bytes.get(index + 1) != Some(&b'\n')
    };
    bytes.iter().enumerate().filter(ends_line).count()
}

/// A game whose end has not been found yet.
#[derive(Default)]
struct OpenGame<'a> {
    start: usize,
    first_tag: Option<Tag<'a>>,
    /// Where the prose since the last tag starts. A tag or move 1 after it shows that it was a
    /// title. Otherwise it was meant as a move, and is reported when the game is loaded.
    prose: Option<usize>,
    moves_start: Option<usize>,
    moves: usize,
    result: Option<usize>,
}

impl<'a> OpenGame<'a> {
    fn at(start: usize) -> Self {
        Self { start, ..Self::default() }
    }

    /// Whether this token, which `before` leads up to, starts the next game.
    fn ends_at(&self, token: Token, before: &str, mut following: Tokens) -> bool {
        let follows_blank_line = || {
            let gap = &before[before.trim_end().len()..];
            gap.contains(is_line_break) && count_line_breaks(gap) > 1
        };
        match token {
            Token::Tag(_) if self.moves_start.is_some() => true,
            Token::Tag(tag) => {
                self.first_tag.is_some_and(|first| first.is(tag.name)) && follows_blank_line()
            }
            Token::MoveNumber("1" | "１")
                if self.result.is_some() || self.moves > 1 && follows_blank_line() =>
            {
                matches!(following.next(), Some((_, Token::Move(..))))
            }
            _ => false,
        }
    }

    fn add(&mut self, offset: usize, token: Token<'a>) {
        match token {
            Token::Tag(tag) => (self.first_tag, self.prose) = (self.first_tag.or(Some(tag)), None),
            Token::Prose(_) => self.prose = self.prose.or(Some(offset)),
            Token::MoveNumber("1" | "１") => self.moves_start = self.moves_start.or(Some(offset)),
            Token::MoveNumber(_) | Token::Move(..) | Token::Unclosed(_) | Token::Result => {
                self.moves_start = self.moves_start.or(self.prose).or(Some(offset));
            }
        }
        match token {
            Token::Move(..) => self.moves += 1,
            Token::Result => self.result = self.result.or(Some(offset)),
            _ => {}
        }
    }

    fn close(self, end: usize, text: &str, games: &mut Vec<GameSpan>) -> Result<(), Error> {
        let (earlier, line) = games.last().map_or((0, 1), |game| (game.header.start, game.line));
        let line = line + count_line_breaks(&text[earlier..self.start]);
        let moves = self.moves_start.or(self.prose).unwrap_or(end)..self.result.unwrap_or(end);
        games.try_reserve(1)?;
        games.push(GameSpan { header: self.start..moves.start, moves, line });
        Ok(())
    }
}

pub fn find_games(text: &str) -> Result<Vec<GameSpan>, Error> {
    let (mut games, mut open) = (Vec::new(), None::<OpenGame>);
    let mut tokens = Tokens::new(text, 0..text.len());
    while let Some((offset, token)) = tokens.next() {
        if matches!(token, Token::Tag(tag) if !tag.is_quoted && tag.name.starts_with("DhtmlXQ")) {
            return Err(PgnError::OtherFormat("DhtmlXQ").into());
        }
        if let Some(game) =
            open.take_if(|game| game.ends_at(token, &text[..offset], tokens.clone()))
        {
            // A date or a result in a title is no game of its own.
            let awaits_token = game.first_tag.is_none() || matches!(token, Token::MoveNumber(_));
            if game.moves == 0 && awaits_token {
                open = Some(OpenGame { first_tag: game.first_tag, ..OpenGame::at(game.start) });
            } else {
                game.close(offset, text, &mut games)?;
            }
        }
        open.get_or_insert_with(|| OpenGame::at(offset)).add(offset, token);
    }
    open.map_or(Ok(()), |game| game.close(text.len(), text, &mut games))?;
    Ok(games)
}
