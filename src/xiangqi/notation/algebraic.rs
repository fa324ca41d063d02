//! WinBoard's algebraic notation, which is read in PGN: `Che2`, `Hxg6`, `ed6`, `a5`.

use super::reading::{parse_file, parse_point, parse_rank};
use crate::xiangqi::{Kind, Move, Point};

#[derive(Clone, Copy, Debug)]
pub struct Algebraic {
    pub kind: Kind,
    from_x: Option<i32>,
    from_y: Option<i32>,
    to: Point,
}

impl Algebraic {
    pub fn parse(ascii: &[u8]) -> Option<Self> {
        let [start @ .., file @ b'a'..=b'i', rank] = ascii else { return None };
        let to = parse_point(*file, *rank)?;
        let (kind, start) = match start.strip_suffix(b"x").unwrap_or(start) {
            [letter @ b'A'..=b'Z', rest @ ..] => (Kind::from_letter((*letter).into())?, rest),
            rest => (Kind::Soldier, rest),
        };
        let (from_x, from_y) = match *start {
            [] => (None, None),
            [file @ b'a'..=b'i'] => (parse_file(file), None),
            [rank] if kind != Kind::Soldier => (None, Some(parse_rank(rank)?)),
            // Without a piece's letter, two whole points are ICCS.
            [file @ b'a'..=b'i', rank] if ascii[0].is_ascii_uppercase() => {
                (parse_file(file), Some(parse_rank(rank)?))
            }
            _ => return None,
        };
        // A soldier that goes sideways names the file that it leaves.
        let from_x = from_x.or((ascii.len() == 2).then_some(to.x()));
        Some(Self { kind, from_x, from_y, to })
    }

    pub fn fits(self, Move { from, to }: Move) -> bool {
        to == self.to
            && self.from_x.is_none_or(|x| x == from.x())
            && self.from_y.is_none_or(|y| y == from.y())
    }
}
