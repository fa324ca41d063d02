//! Game records in PGN.

mod index;
mod numbering;
mod tags;
mod tokens;
mod writing;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use self::index::{GameSpan, count_line_breaks};
use self::numbering::Numbering;
use self::tokens::{RESULTS, Token, Tokens};
use super::{Color, Error, Game, NotationError, Settings};

/// The most bytes in a PGN file.
pub const MAX_PGN_BYTES: usize = 256 << 20;

/// Why a game record can't be read or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PgnError {
    /// The file has this many bytes, which is past [`MAX_PGN_BYTES`].
    #[error("the PGN has {0} bytes, but the limit is {MAX_PGN_BYTES}")]
    TooLarge(usize),
    /// This label names no encoding.
    #[error("encoding is {0:?}, which is not a WHATWG label such as utf-8, gbk or big5")]
    Encoding(String),
    /// The file is in this other format.
    #[error("this file is in the {0} format, which Qipan doesn't read: export it as PGN")]
    OtherFormat(&'static str),
    /// The file has no tags and no moves.
    #[error("the file holds no game")]
    Empty,
    /// The file has fewer games than were asked for.
    #[error("game is {game}, but the file's games run from 0 to {}", games - 1)]
    NoSuchGame {
        /// The one asked for.
        game: usize,
        /// How many there are.
        games: usize,
    },
    /// A comment or a variation opens with this bracket and never closes.
    #[error("this '{0}' is never closed")]
    Unclosed(char),
    /// This move's number makes it that side's, but it is the other's turn.
    #[error("{0:?} is numbered as {1}'s move: a move before it, or a FEN tag, is missing")]
    OutOfTurn(String, Color),
    /// This can't be written as the name of a tag.
    #[error("{0:?} can't name a tag: use letters, digits and underscores")]
    TagName(String),
    /// One game of the file has a fault.
    #[error("game {game}, line {line}, {}: {cause}{}", place(*at), advice(*guess))]
    #[non_exhaustive]
    InGame {
        /// Counted from 0.
        game: usize,
        /// Of the file, counted from 1.
        line: usize,
        /// The move's number and side, or `None` for the FEN tag.
        at: Option<(u32, Color)>,
        /// What is wrong.
        cause: Box<Error>,
        /// The encoding that the text was read in, if that was a guess.
        guess: Option<&'static str>,
    },
}

fn place(at: Option<(u32, Color)>) -> String {
    at.map_or("FEN tag".to_owned(), |(number, side)| format!("{side}'s move {number}"))
}

fn advice(guess: Option<&str>) -> String {
    let advise = |name| {
        format!(" (the text was read as {name}, a guess: if that is wrong, pass `encoding`)")
    };
    guess.map(advise).unwrap_or_default()
}

/// A file of games, decoded and indexed. Reading one game then costs only that game's length.
///
/// ```
/// use qipan::xiangqi::{Pgn, Settings};
///
/// let file = Pgn::open("[Red \"Ann\"]\n1. 炮二平五 马８进７ *".as_bytes(), Some("utf-8"))?;
/// assert_eq!(file.tag(0, "Red")?.as_deref(), Some("Ann"));
/// assert_eq!(file.game(0, Settings::default())?.history().len(), 2);
/// # Ok::<(), qipan::xiangqi::Error>(())
/// ```
#[derive(Debug)]
pub struct Pgn {
    text: String,
    games: Vec<GameSpan>,
    guess: Option<&'static str>,
}

impl Pgn {
    /// Decodes a file and finds its games. `encoding` is a WHATWG label, and `None` takes a guess.
    /// A byte order mark overrides either.
    pub fn open(bytes: &[u8], encoding: Option<&str>) -> Result<Self, Error> {
        if bytes.len() > MAX_PGN_BYTES {
            return Err(PgnError::TooLarge(bytes.len()).into());
        }
        if let [b'X', b'Q', 0..b' ', ..] = bytes {
            return Err(PgnError::OtherFormat("XQF").into());
        }
        let chosen = match encoding {
            Some(label) => Encoding::for_label_no_replacement(label.as_bytes())
                .ok_or_else(|| PgnError::Encoding(excerpt(label)))?,
            None => {
                let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
                detector.feed(bytes, true);
                detector.guess(None, Utf8Detection::Allow)
            }
        };
        // `Encoding::decode` would abort when memory runs out.
        let (mut decoder, mut text) = (chosen.new_decoder(), String::new());
        text.try_reserve_exact(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(usize::MAX))?;
        let _ = decoder.decode_to_string(bytes, &mut text, true);
        text.shrink_to_fit();
        let may_be_wrong = encoding.is_none() && decoder.encoding() == chosen && !bytes.is_ascii();
        let guess = may_be_wrong.then(|| chosen.name());
        Ok(Self { games: index::find_games(&text)?, text, guess })
    }

    /// How many games the file holds.
    pub fn game_count(&self) -> usize {
        self.games.len()
    }

    /// The names of a game's tags, in the file's order.
    pub fn tag_names(&self, game: usize) -> Result<impl Iterator<Item = &str>, Error> {
        Ok(self.tags(self.span(game)?).map(|(_, tag)| tag.name))
    }

    /// The value of a game's first tag of this name, in any case. A game without a `Result` tag
    /// gives the `1-0`, `0-1`, `1/2-1/2` or `*` that ends its moves.
    pub fn tag(&self, game: usize, name: &str) -> Result<Option<String>, Error> {
        let span = self.span(game)?;
        if let Some((_, tag)) = self.tags(span).find(|(_, tag)| tag.is(name)) {
            return tag.value().map(Some);
        }
        let ending =
            RESULTS.into_iter().find(|result| self.text[span.moves.end..].starts_with(result));
        Ok(ending.filter(|_| name.eq_ignore_ascii_case("Result")).map(str::to_owned))
    }

    /// Plays a game's main line, from its FEN tag or else the opening position.
    pub fn game(&self, game: usize, settings: Settings) -> Result<Game, Error> {
        let span = self.span(game)?;
        let fault = |offset: usize, at, cause| {
            // It is no fault of the game's, and saying where it happened would take more memory.
            if matches!(cause, Error::OutOfMemory(_)) {
                return cause;
            }
            let line = span.line + count_line_breaks(&self.text[span.header.start..offset]);
            PgnError::InGame { game, line, at, cause: Box::new(cause), guess: self.guess }.into()
        };
        let mut played = Game::new(settings)?;
        let has_fen = |(_, tag): &(_, tags::Tag)| tag.is("FEN") && !tag.raw_value.trim().is_empty();
        if let Some((offset, tag)) = self.tags(span).find(has_fen) {
            played = Game::from_fen(tag.raw_value, settings)
                .map_err(|cause| fault(offset, None, cause))?;
        }
        let mut numbering = Numbering::new(&played);
        for (offset, token) in Tokens::new(&self.text, span.moves.clone()) {
            if let Token::MoveNumber(digits) = token {
                numbering.note(digits, &self.text[offset + digits.len()..]);
            }
            let at = Some((played.move_number(), played.side_to_move()));
            follow(&mut played, &mut numbering, token).map_err(|cause| fault(offset, at, cause))?;
        }
        Ok(played)
    }

    fn span(&self, game: usize) -> Result<&GameSpan, PgnError> {
        self.games.get(game).ok_or(match self.games.len() {
            0 => PgnError::Empty,
            games => PgnError::NoSuchGame { game, games },
        })
    }

    fn tags(&self, span: &GameSpan) -> impl Iterator<Item = (usize, tags::Tag<'_>)> + use<'_> {
        Tokens::new(&self.text, span.header.clone()).filter_map(|(offset, token)| match token {
            Token::Tag(tag) => Some((offset, tag)),
            _ => None,
        })
    }
}

fn follow(game: &mut Game, numbering: &mut Numbering, token: Token) -> Result<(), Error> {
    match token {
        Token::Move(text, reading) => {
            numbering.check(game, text, reading)?;
            game.play(reading.resolve(game, text)?).map(drop)
        }
        Token::Prose(text) => Err(NotationError::Unreadable(text.to_owned()).into()),
        Token::Unclosed(bracket) => Err(PgnError::Unclosed(bracket).into()),
        Token::Tag(_) | Token::MoveNumber(_) | Token::Result => Ok(()),
    }
}

/// As much of the caller's text as a message needs.
fn excerpt(text: &str) -> String {
    text.chars().take(40).collect()
}
