//! Walls, fences and one-way drops between neighbouring cells.

use super::Board;
use crate::tactics::{Error, Point, Result};

/// What the edge from one cell to its neighbour blocks. Start from a constant and set fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edge {
    /// Steps from the first cell to the second.
    pub blocks_forward: bool,
    /// Steps from the second cell to the first.
    pub blocks_back: bool,
    /// Sight, both ways.
    pub blocks_sight: bool,
}

impl Edge {
    /// Blocks nothing.
    pub const OPEN: Self = Self { blocks_forward: false, blocks_back: false, blocks_sight: false };
    /// Can be crossed from the first cell only.
    pub const ONE_WAY: Self = Self { blocks_back: true, ..Self::OPEN };
    /// Blocks movement but not sight.
    pub const FENCE: Self = Self { blocks_forward: true, ..Self::ONE_WAY };
    /// Blocks movement and sight.
    pub const WALL: Self = Self { blocks_sight: true, ..Self::FENCE };
}

/// One cell's sides, a bit for each.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sides {
    no_exit: u8,
    no_sight: u8,
}

impl Sides {
    #[inline]
    pub fn blocked_exits(self) -> u8 {
        self.no_exit
    }

    pub fn blocks_exit(self, side: usize) -> bool {
        self.no_exit >> side & 1 != 0
    }

    pub fn blocks_sight(self, side: usize) -> bool {
        self.no_sight >> side & 1 != 0
    }

    fn set(&mut self, side: usize, blocks_exit: bool, blocks_sight: bool) {
        self.no_exit = self.no_exit & !(1 << side) | u8::from(blocks_exit) << side;
        self.no_sight = self.no_sight & !(1 << side) | u8::from(blocks_sight) << side;
    }
}

impl Board {
    /// Replaces the edge between two cells that share one.
    pub fn set_edge(&mut self, from: Point, to: Point, edge: Edge) -> Result<()> {
        let [(from, forward), (to, back)] = self.locate_edge(from, to)?;
        let plane = self.edges.edit_plane(self.grid.plane_length())?;
        plane[from].set(forward, edge.blocks_forward, edge.blocks_sight);
        plane[to].set(back, edge.blocks_back, edge.blocks_sight);
        Ok(())
    }

    /// The edge between two cells that share one.
    pub fn edge(&self, from: Point, to: Point) -> Result<Edge> {
        let [(from, forward), (to, back)] = self.locate_edge(from, to)?;
        let [from, to] = [from, to].map(|cell| self.edges.get(cell).copied().unwrap_or_default());
        Ok(Edge {
            blocks_forward: from.blocks_exit(forward),
            blocks_back: to.blocks_exit(back),
            blocks_sight: from.blocks_sight(forward),
        })
    }

    /// Each cell, with its side that faces the other.
    fn locate_edge(&self, from: Point, to: Point) -> Result<[(usize, usize); 2]> {
        let cells = (self.grid.locate("from", from)?, self.grid.locate("to", to)?);
        let side = |a, b| self.grid.topology.side_between(a, b).ok_or(Error::NoEdge { from, to });
        Ok([(cells.0 as usize, side(from, to)?), (cells.1 as usize, side(to, from)?)])
    }
}
