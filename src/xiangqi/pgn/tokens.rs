//! Splits PGN text into tags, moves and the rest. Comments and variations are skipped.

use std::ops::Range;

use super::tags::{Tag, is_line_break, is_space};
use crate::xiangqi::notation::{Reading, narrow};

/// No move is this long. Looking no further ahead keeps the reading linear on any text.
const LONGEST_WORD: usize = 32;

pub const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];
const RESULTS_IN_WORDS: [&str; 16] = [
    "½-½",
    "0.5-0.5",
    "红胜",
    "紅勝",
    "黑胜",
    "黑勝",
    "和棋",
    "和局",
    "红先胜",
    "紅先勝",
    "红先负",
    "紅先負",
    "红先和",
    "紅先和",
    "红负",
    "紅負",
];

#[derive(Clone, Copy, Debug)]
pub enum Token<'a> {
    Tag(Tag<'a>),
    /// Its digits.
    MoveNumber(&'a str),
    Move(&'a str, Reading),
    Result,
    /// A word that is none of the above.
    Prose(&'a str),
    Unclosed(char),
}

/// Gives each token with its offset in the text.
#[derive(Clone)]
pub struct Tokens<'a> {
    rest: &'a str,
    end: usize,
    /// Set once a search has found no `}`, so that no other search is made.
    out_of_braces: bool,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = (usize, Token<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        let (mut depth, mut variation_start) = (0_usize, 0);
        loop {
            self.rest = self.rest.trim_start_matches(is_separator);
            let (start, before) = (self.end - self.rest.len(), self.rest);
            let mut characters = self.rest.chars();
            let Some(first) = characters.next() else {
                return (depth > 0).then_some((variation_start, Token::Unclosed('(')));
            };
            self.rest = characters.as_str();
            let token = match narrow(first) {
                '{' => self.skip_comment(),
                ';' | '%' => {
                    self.rest = self.rest.trim_start_matches(|character| !is_line_break(character));
                    None
                }
                '(' => {
                    variation_start = if depth == 0 { start } else { variation_start };
                    depth += 1;
                    None
                }
                ')' if depth > 0 => {
                    depth -= 1;
                    None
                }
                '[' => match Tag::parse(self.rest) {
                    Some(_) if depth > 0 => {
                        self.rest = before;
                        return Some((variation_start, Token::Unclosed('(')));
                    }
                    Some((tag, rest)) => {
                        self.rest = rest;
                        Some(Token::Tag(tag))
                    }
                    None => self.word(before),
                },
                _ if depth > 0 => None,
                _ => self.word(before),
            };
            if let Some(token) = token.filter(|_| depth == 0) {
                return Some((start, token));
            }
        }
    }
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str, range: Range<usize>) -> Self {
        Self { end: range.end, rest: &text[range], out_of_braces: false }
    }

    fn skip_comment(&mut self) -> Option<Token<'a>> {
        if !self.out_of_braces
            && let Some((_, rest)) = self.rest.split_once(['}', '｝'])
        {
            self.rest = rest;
            return None;
        }
        self.out_of_braces = true;
        Some(Token::Unclosed('{'))
    }

    /// Reads the word that starts `text`. Gives `None` for an annotation.
    fn word(&mut self, text: &'a str) -> Option<Token<'a>> {
        let mut later = text.char_indices().zip(0..).skip(1);
        let end = later.find(|&((_, next), count)| ends_word(next) || count == LONGEST_WORD);
        let word = end.map_or(text, |((index, _), _)| &text[..index]);
        let (length, token) = classify(word, text);
        self.rest = &text[length..];
        token
    }
}

/// The token that starts `text`, whose first word is given, and its length.
fn classify<'a>(word: &'a str, text: &'a str) -> (usize, Option<Token<'a>>) {
    let as_move = |text| Some((str::len(text), Some(Token::Move(text, Reading::in_pgn(text)?))));
    if let Some(found) = as_move(word).or_else(|| as_move(chinese_move(text)?)) {
        return found;
    }
    if RESULTS.iter().chain(&RESULTS_IN_WORDS).any(|result| starts_with_result(word, result)) {
        return (word.len(), Some(Token::Result));
    }
    let is_mark = |character| "!?+-=/#±∓∞".contains(narrow(character));
    move_number(word, text).unwrap_or_else(|| {
        let is_annotation = word.chars().all(is_mark) || is_numeric_annotation(word);
        (word.len(), (!is_annotation).then_some(Token::Prose(word)))
    })
}

/// Digits and their dots, which the move may follow without a space. Either part alone is skipped.
fn move_number<'a>(word: &'a str, text: &'a str) -> Option<(usize, Option<Token<'a>>)> {
    let after_digits = word.trim_start_matches(|character| narrow(character).is_ascii_digit());
    let (digits, rest) = text.split_at(word.len() - after_digits.len());
    let is_dot = |character| match narrow(character) {
        ')' => !digits.is_empty(),
        other => matches!(other, '.' | '…' | '、' | '。' | ':'),
    };
    match rest.len() - rest.trim_start_matches(is_dot).len() {
        0 if digits.is_empty() => None,
        0 => (after_digits.is_empty() || chinese_move(rest).is_some())
            .then_some((digits.len(), None)),
        dots => {
            Some((digits.len() + dots, (!digits.is_empty()).then_some(Token::MoveNumber(digits))))
        }
    }
}

/// Chinese needs no spaces between moves, and some people put them inside one. So a move is the
/// next four characters of the line, if the third is a direction.
fn chinese_move(text: &str) -> Option<&str> {
    let line = text.char_indices().take(LONGEST_WORD).take_while(|&(_, c)| !is_line_break(c));
    let mut characters = line.filter(|&(_, character)| !is_space(character));
    let ((_, direction), (index, last)) = (characters.nth(2)?, characters.next()?);
    "进進退平".contains(direction).then(|| &text[..index + last.len_utf8()])
}

/// An advertisement may follow a result without a space.
fn starts_with_result(word: &str, result: &str) -> bool {
    let mut characters = word.chars().map(narrow);
    result.chars().all(|wanted| characters.next() == Some(wanted))
        && characters.next().is_none_or(|next| result != "*" && !next.is_ascii_alphanumeric())
}

fn is_numeric_annotation(word: &str) -> bool {
    word.strip_prefix('$').is_some_and(|code| code.bytes().all(|byte| byte.is_ascii_digit()))
}

/// Joined files leave a byte order mark or a DOS end-of-file mark in the middle. The full-width
/// semicolon is everyday punctuation in Chinese, and starts no comment.
fn is_separator(character: char) -> bool {
    character.is_whitespace()
        || character == '；'
        || matches!(narrow(character), ',' | '\u{feff}' | '\u{200b}' | '\u{1a}' | '\0')
}

fn ends_word(character: char) -> bool {
    is_separator(character) || matches!(narrow(character), '{' | '}' | '(' | ')' | '[' | ';' | '$')
}
