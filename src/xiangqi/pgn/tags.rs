//! Tags: `[Name "value"]`, and what real files make of that.

use std::fmt::{self, Write};

use crate::xiangqi::Error;
use crate::xiangqi::notation::narrow;

#[derive(Clone, Copy, Debug)]
pub struct Tag<'a> {
    pub name: &'a str,
    /// Still with its escapes.
    pub raw_value: &'a str,
    pub is_quoted: bool,
}

pub fn is_name_character(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '-')
}

fn is_quote(character: char) -> bool {
    matches!(narrow(character), '"' | '“' | '”')
}

pub fn is_line_break(character: char) -> bool {
    matches!(character, '\n' | '\r')
}

pub fn is_space(character: char) -> bool {
    character.is_whitespace() && !is_line_break(character)
}

impl<'a> Tag<'a> {
    /// Reads what follows a `[`, and gives the text after the tag. A tag ends with its line at the
    /// latest. Without a quote or a capital, the brackets hold something else.
    pub fn parse(text: &'a str) -> Option<(Self, &'a str)> {
        let text = text.trim_start_matches(is_space);
        let (name, rest) =
            text.split_at(text.find(|c| !is_name_character(c)).unwrap_or(text.len()));
        let rest = rest.trim_start_matches(|c| is_space(c) || matches!(narrow(c), ':' | '='));
        let quoted = rest.strip_prefix(is_quote).filter(|_| !name.is_empty());
        let (raw_value, rest) = match quoted {
            Some(value) => split_quoted(value),
            None if name.starts_with(|c: char| c.is_ascii_uppercase()) => {
                let end = rest.split_once(|c| narrow(c) == ']' || is_line_break(c));
                let (value, rest) = end.unwrap_or((rest, ""));
                (value.trim_end().trim_end_matches(is_quote), rest)
            }
            None => return None,
        };
        Some((Self { name, raw_value, is_quoted: quoted.is_some() }, rest))
    }

    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    /// A backslash that starts no escape stands for itself, as in a Windows path.
    pub fn value(&self) -> Result<String, Error> {
        let mut value = String::new();
        value.try_reserve_exact(self.raw_value.len())?;
        let mut rest = self.raw_value;
        while let Some((plain, escaped)) = rest.split_once('\\') {
            let (character, length) = unescape(escaped).unwrap_or(('\\', 0));
            value.push_str(plain);
            value.push(character);
            rest = &escaped[length..];
        }
        value.push_str(rest);
        Ok(value)
    }
}

/// Splits the value from what follows its `"]`. Quotes that nobody escaped mostly come in pairs.
fn split_quoted(text: &str) -> (&str, &str) {
    let (mut is_escaped, mut in_inner_quotes) = (false, false);
    let mut line_end = text.len();
    for (index, character) in text.char_indices() {
        if is_line_break(character) {
            line_end = index;
            break;
        }
        if narrow(character) == '"' && !is_escaped {
            let after = text[index + character.len_utf8()..].trim_start_matches(is_space);
            match after.strip_prefix(|c| narrow(c) == ']') {
                Some(rest) if !in_inner_quotes => return (&text[..index], rest),
                _ => in_inner_quotes = !in_inner_quotes,
            }
        }
        is_escaped = character == '\\' && !is_escaped;
    }
    let line = text[..line_end].trim_end();
    let line = line.strip_suffix(|c| narrow(c) == ']').unwrap_or(line).trim_end();
    (line.strip_suffix(is_quote).unwrap_or(line), &text[line_end..])
}

/// PGN has no escape for a line break, so these are written as `\u000A`. `\n` would misread paths.
fn needs_code(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}' | '\u{2029}' | '＂')
}

/// The character that the text after a backslash stands for, and how many bytes say so.
fn unescape(text: &str) -> Option<(char, usize)> {
    match text.chars().next()? {
        plain @ ('"' | '\\') => Some((plain, 1)),
        'u' => {
            let code = u32::from_str_radix(text.get(1..5)?, 16).ok()?;
            Some((char::from_u32(code).filter(|&character| needs_code(character))?, 5))
        }
        _ => None,
    }
}

/// The most bytes that `write` makes of one byte of a value.
pub const MOST_GROWTH: usize = 6;

pub fn write(out: &mut String, name: &str, value: &str) -> fmt::Result {
    write!(out, "[{name} \"")?;
    for character in value.chars() {
        match character {
            '"' | '\\' => write!(out, "\\{character}"),
            _ if needs_code(character) => write!(out, "\\u{:04X}", u32::from(character)),
            _ => out.write_char(character),
        }?;
    }
    out.write_str("\"]\n")
}
