//! Turns a wave into a range: cells in order, each with its cost, parent and flags.
//!
//! The loops here avoid branches that depend on the map, since a wrong guess costs the CPU more
//! than listing a cell does.

use super::Job;
use super::cpu::{Block, Cells, Cpu, PAIRS, RUN, WORDS};
use super::lattice::Lattice;
use super::window::{Strip, Window, set_bits};
use crate::tactics::cell::{CAN_STOP, ENDS_MOVE};
use crate::tactics::memory::{Allocated, TryGrow};
use crate::tactics::{Cell, Point};

/// Greater than any place. A spot that is not yet listed holds this and its flags.
const UNLISTED: u16 = 0x4000;
/// Makes a spot lose to every other as a parent.
const DEAD_END: u16 = 0x8000;
const FLAGS: u32 = CAN_STOP | ENDS_MOVE;

/// Few pairs of words have more cells of one level than this.
const BATCH: usize = 4;

/// A cell's spot in the low half, and the bits of its cost in the high.
type Find = u64;

#[derive(Default)]
pub struct Listing {
    /// Each level's cells, strip by strip, with the find for the block's first spot.
    blocks: Vec<Block>,
    first_finds: Vec<Find>,
    filled_pairs: Vec<u8>,
    /// In the range's order.
    finds: Vec<Find>,
    /// For each listed spot that can be left, its place in the range. It has a margin of one row and
    /// one cell.
    places: Vec<u16>,
}

pub struct ListRange<'a> {
    pub cells: &'a mut Vec<Cell>,
    pub listing: &'a mut Listing,
}

impl Job for ListRange<'_> {
    #[inline(always)]
    fn run<C: Cpu, L: Lattice, const RUNS: usize>(
        self,
        window: Window<C, L, RUNS>,
        strips: &mut [Strip],
    ) -> Allocated {
        let (columns, rows) = (RUNS * RUN, 2 * window.middle_row() + 1);
        let count = self.listing.find_cells(window, strips)?;
        let places = self.listing.places.first_few((rows + 2) * columns + 2)?;
        places.fill(UNLISTED | CAN_STOP as u16);
        note_flags(strips, &mut places[columns + 1..]);

        self.cells.clear();
        self.cells.try_reserve(count)?;
        let room = &mut self.cells.spare_capacity_mut()[..count];
        for (place, (cell, &find)) in room.iter_mut().zip(&self.listing.finds[..count]).enumerate()
        {
            cell.write(describe(window, find, place as u16, places));
        }
        // SAFETY: the loop wrote `count` cells. `extend` would be compiled without the CPU's features.
        unsafe { self.cells.set_len(count) };
        self.cells[0].previous = -1;
        Ok(())
    }
}

impl Listing {
    /// Runs the wave, fills `finds`, and gives their number.
    #[inline(always)]
    fn find_cells<C: Cpu, L: Lattice, const RUNS: usize>(
        &mut self,
        window: Window<C, L, RUNS>,
        strips: &mut [Strip],
    ) -> Allocated<usize> {
        let most = ((window.extent.levels.len() - 1) * strips.len()).next_multiple_of(8);
        let (blocks, first_finds) =
            (self.blocks.first_few(most)?, self.first_finds.first_few(most)?);
        let filled_pairs = self.filled_pairs.first_few(most)?;
        filled_pairs.fill(0);
        let mut logged = 0;
        window.flood(
            strips,
            #[inline(always)]
            |level, strip, wave| {
                blocks[logged] = wave.store();
                first_finds[logged] =
                    Find::from(level.points.to_bits()) << 32 | (strip * WORDS * RUN) as Find;
                filled_pairs[logged] = wave.filled_pairs();
                logged += 1;
            },
        );

        let finds = self.finds.first_few(strips.len() * WORDS * RUN + BATCH)?;
        finds[0] = window.middle_spot() as Find;
        let mut count = 1;
        for (eight, &filled) in filled_pairs.as_chunks::<8>().0.iter().enumerate() {
            for bit in set_bits(u64::from_le_bytes(filled)) {
                let (block, pair) = (8 * eight + bit / 8, bit % PAIRS);
                let first = first_finds[block] + (pair * 2 * RUN) as Find;
                count += list_bits(blocks[block].pair(pair), first, &mut finds[count..]);
            }
        }
        Ok(count)
    }
}

/// Writes `first` plus the position of each bit, with junk after them, and gives their number.
#[inline(always)]
fn list_bits(mut bits: u64, first: Find, out: &mut [Find]) -> usize {
    let count = bits.count_ones() as usize;
    for batch in out.as_chunks_mut::<BATCH>().0 {
        for find in batch {
            *find = first + Find::from(bits.trailing_zeros());
            bits &= bits.wrapping_sub(1);
        }
        if bits == 0 {
            break;
        }
    }
    count
}

/// Puts the flags of the unusual cells in `places`.
#[inline(always)]
fn note_flags(strips: &[Strip], places: &mut [u16]) {
    let mut unusual_pairs = 0;
    let unusual = |strip: &Strip, pair| {
        strip.reached.pair(pair) & (strip.occupied.pair(pair) | strip.ending.pair(pair))
    };
    for (number, strip) in strips.iter().enumerate() {
        for pair in 0..PAIRS {
            unusual_pairs |= u64::from(unusual(strip, pair) != 0) << (number * PAIRS + pair);
        }
    }
    for number in set_bits(unusual_pairs) {
        let (strip, pair) = (&strips[number / PAIRS], number % PAIRS);
        for bit in set_bits(unusual(strip, pair)) {
            let (can_stop, ends_move) =
                (!strip.occupied.pair(pair) >> bit & 1, strip.ending.pair(pair) >> bit & 1);
            let if_ending = ends_move as u16 * (ENDS_MOVE as u16 | DEAD_END);
            places[number * 2 * RUN + bit] =
                UNLISTED | (can_stop as u16 * CAN_STOP as u16) | if_ending;
        }
    }
}

#[inline(always)]
fn describe<C: Cpu, L: Lattice, const RUNS: usize>(
    window: Window<C, L, RUNS>,
    find: Find,
    place: u16,
    places: &mut [u16],
) -> Cell {
    let (columns, spot) = (RUNS * RUN, find as u32 as usize);
    let (row, column) = (spot / columns, spot % columns);

    // The earliest neighbour in the list is the cheapest, so it is the parent.
    let (around, middle) = (&mut places[spot..spot + 2 * columns + 3], columns + 1);
    let at = |(x, y): (isize, isize)| around[middle.wrapping_add_signed(y * columns as isize + x)];
    let mut parent = at((0, -1)).min(at((-1, 0))).min(at((1, 0)).min(at((0, 1))));
    if let Some([first, second]) = window.lattice.diagonals(column) {
        parent = parent.min(at(first).min(at(second)));
    }
    let flags = u32::from(around[middle]) & FLAGS;
    around[middle] = place | (around[middle] & DEAD_END);

    let (x, y) = window.row_offset(row);
    Cell {
        at: window.middle + Point::new((x + column as isize) as i32, y as i32),
        cost: f32::from_bits((find >> 32) as u32),
        previous: parent.into(),
        flags,
    }
}
