//! The moves of a game, and where each position occurred before.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, DefaultHasher};

use super::{Color, Error, PlayedMove};

/// The most plies in a game.
pub const MAX_PLIES: usize = 100_000;

/// A move, with what is needed to take it back.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ply {
    pub played: PlayedMove,
    /// These three describe the position before the move.
    pub hash: u64,
    pub plies_since_capture: u32,
    pub side_to_move: Color,
}

#[derive(Clone, Debug, Default)]
pub(super) struct History {
    /// The moves that were played, then those that were undone. Each has the latest earlier ply
    /// that started from the same position.
    line: Vec<(Ply, Option<u32>)>,
    played: usize,
    /// For each hash, the latest played ply that started from it. With the links in `line`, this
    /// finds a repetition without a search through the game.
    latest: HashMap<u64, u32, BuildHasherDefault<DefaultHasher>>,
}

impl History {
    pub fn try_clone(&self) -> Result<Self, Error> {
        let mut copy = Self { played: self.played, ..Self::default() };
        copy.line.try_reserve_exact(self.line.len())?;
        copy.line.extend(&self.line);
        copy.latest.try_reserve(self.latest.len())?;
        copy.latest.extend(&self.latest);
        Ok(copy)
    }

    /// The played plies from number `first` on.
    pub fn since(
        &self,
        first: usize,
    ) -> impl DoubleEndedIterator<Item = &Ply> + ExactSizeIterator + Clone {
        self.line[first..self.played].iter().map(|(ply, _)| ply)
    }

    /// A ply that is played or undone.
    pub fn get(&self, number: usize) -> Option<&Ply> {
        self.line.get(number).map(|(ply, _)| ply)
    }

    pub fn played(&self) -> usize {
        self.played
    }

    pub fn undone(&self) -> usize {
        self.line.len() - self.played
    }

    /// The played plies that started from a position, latest first.
    pub fn occurrences(&self, hash: u64) -> impl Iterator<Item = usize> {
        let latest = self.latest.get(&hash).copied();
        std::iter::successors(latest, |&ply| self.line[ply as usize].1).map(|ply| ply as usize)
    }

    /// Makes room for `plies` to be redone.
    pub fn reserve_redo(&mut self, plies: usize) -> Result<(), Error> {
        Ok(self.latest.try_reserve(plies)?)
    }

    /// Makes `ply` the next to redo. The undone moves are dropped unless it is their first.
    pub fn branch(&mut self, ply: Ply) -> Result<(), Error> {
        if self.played == MAX_PLIES {
            return Err(Error::GameTooLong);
        }
        self.reserve_redo(1)?;
        if self.line.get(self.played).is_none_or(|(next, _)| next.played != ply.played) {
            self.line.try_reserve(1)?;
            self.line.truncate(self.played);
            self.line.push((ply, None));
        }
        Ok(())
    }

    pub fn redo(&mut self) -> Option<Ply> {
        let (ply, earlier) = self.line.get_mut(self.played)?;
        *earlier = self.latest.insert(ply.hash, self.played as u32);
        self.played += 1;
        Some(*ply)
    }

    pub fn undo(&mut self) -> Option<Ply> {
        self.played = self.played.checked_sub(1)?;
        let (ply, earlier) = self.line[self.played];
        if let Some((earlier, latest)) = earlier.zip(self.latest.get_mut(&ply.hash)) {
            *latest = earlier;
        } else {
            self.latest.remove(&ply.hash);
        }
        Some(ply)
    }
}
