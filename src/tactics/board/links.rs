//! Portals and ladders: steps between any two cells.

use super::Board;
use crate::tactics::cost::{self, Ticks};
use crate::tactics::grid::Index;
use crate::tactics::limits::{self, MAX_LINKS};
use crate::tactics::memory::{OutOfMemory, Shared};
use crate::tactics::{Error, Point, Result};

/// A one-way step between any two cells, past walls and heights.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Link {
    /// Where it is entered.
    pub from: Point,
    /// Where it leads. The unit must be able to enter this cell.
    pub to: Point,
    /// What it costs, in place of the terrain's cost.
    pub cost: f32,
    /// The [`Unit::keys`](crate::tactics::Unit::keys) that a unit needs, all of them.
    pub keys: u32,
}

impl Link {
    /// A link that every unit can use.
    pub const fn new(from: Point, to: Point, cost: f32) -> Self {
        Self { from, to, cost, keys: 0 }
    }
}

/// A link as searches read it.
#[derive(Clone, Copy, Debug)]
pub struct Hop {
    pub from: Index,
    pub to: Index,
    pub cost: Ticks,
    pub keys: u32,
    given_cost: f32,
}

#[derive(Clone, Debug, Default)]
pub struct Links {
    /// Sorted by `(from, to)`.
    pub hops: Shared<Hop>,
    /// Each hop's `(to, from)`, sorted.
    arrivals: Shared<(Index, Index)>,
    entrances: Shared<u8>,
    free_hops: u32,
}

impl Links {
    /// A bit for each cell where a hop starts, which spares most cells a search. Empty if none does.
    #[inline]
    pub fn entrances(&self) -> &[u8] {
        if self.hops.is_empty() { &[] } else { &self.entrances }
    }

    #[inline(never)]
    pub fn leaving(&self, cell: Index) -> &[Hop] {
        let onwards = &self.hops[self.hops.partition_point(|hop| hop.from < cell)..];
        &onwards[..onwards.partition_point(|hop| hop.from == cell)]
    }

    /// The cells that have a link to this one.
    pub fn origins(&self, cell: Index) -> impl Iterator<Item = Index> {
        let onwards = &self.arrivals[self.arrivals.partition_point(|&(to, _)| to < cell)..];
        onwards.iter().map_while(move |&(to, from)| (to == cell).then_some(from))
    }

    pub fn any_free(&self) -> bool {
        self.free_hops > 0
    }

    /// Where the hop is in `hops`, or where it would go.
    pub fn position(&self, from: Index, to: Index) -> std::result::Result<usize, usize> {
        self.hops.binary_search_by_key(&(from, to), |hop| (hop.from, hop.to))
    }
}

impl Board {
    /// Adds a link, or replaces the one with the same ends.
    pub fn set_link(&mut self, link: Link) -> Result<()> {
        let from = self.grid.locate("the link's start", link.from)?;
        let to = self.grid.locate("the link's end", link.to)?;
        if from == to {
            return Err(Error::SameCell { what: "the link", at: link.from });
        }
        cost::check("link.cost", link.cost)?;
        let cost = cost::to_ticks(link.cost);
        let hop = Hop { from, to, cost, keys: link.keys, given_cost: link.cost };

        let links = &mut self.links;
        let position = links.position(from, to);
        let (hops, arrivals) = (links.hops.edit()?, links.arrivals.edit()?);
        match position {
            Ok(old) => {
                links.free_hops -= u32::from(std::mem::replace(&mut hops[old], hop).cost == 0)
            }
            Err(place) => {
                limits::check("the number of links", hops.len() as u64 + 1, MAX_LINKS)?;
                hops.try_reserve(1).and(arrivals.try_reserve(1)).map_err(OutOfMemory::from)?;
                let entrances = links.entrances.edit_plane(self.grid.plane_length().div_ceil(8))?;
                entrances[from as usize / 8] |= 1 << (from % 8);
                hops.insert(place, hop);
                arrivals.insert(arrivals.partition_point(|&ends| ends < (to, from)), (to, from));
            }
        }
        links.free_hops += u32::from(cost == 0);
        Ok(())
    }

    /// Removes the link from one cell to another. One in the other direction stays.
    pub fn remove_link(&mut self, from: Point, to: Point) -> Result<()> {
        let unknown = Error::UnknownLink { from, to };
        let (from, to) = (self.grid.locate("from", from)?, self.grid.locate("to", to)?);
        let links = &mut self.links;
        let position = links.position(from, to).map_err(|_| unknown)?;
        let was_last = links.leaving(from).len() == 1;
        let (hops, arrivals) = (links.hops.edit()?, links.arrivals.edit()?);
        links.entrances.edit()?[from as usize / 8] &= !(u8::from(was_last) << (from % 8));
        links.free_hops -= u32::from(hops.remove(position).cost == 0);
        arrivals.remove(arrivals.partition_point(|&ends| ends < (to, from)));
        Ok(())
    }

    /// Every link, by its start and then its end, each by y and then x.
    pub fn links(&self) -> impl ExactSizeIterator<Item = Link> {
        self.links.hops.iter().map(|hop| Link {
            from: self.grid.point(hop.from),
            to: self.grid.point(hop.to),
            cost: hop.given_cost,
            keys: hop.keys,
        })
    }
}
