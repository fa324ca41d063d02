//! Turns a wave into a range: cells in order, each with its cost, parent and flags.

use super::Job;
use super::bits::{Bits, Row};
use super::cpu::Cpu;
use super::lattice::Lattice;
use super::window::Window;
use crate::tactics::cell::{CAN_STOP, ENDS_MOVE};
use crate::tactics::memory::Allocated;
use crate::tactics::{Cell, Point, cost};

/// Few rows of a level have more cells than this. Writing this many whether they exist or not is
/// quicker than a loop whose end the CPU can't predict.
const BATCH: usize = 4;

const NO_PLACE: u16 = u16::MAX;

/// A *spot* is `row * COLUMNS + column`.
#[derive(Default)]
pub struct Listing {
    /// Each cell's level in the high half and spot in the low, in the range's order.
    found: Vec<u32>,
    /// For each spot that can be left, its place in the range.
    places: Vec<u16>,
}

pub struct ListRange<'a> {
    pub cells: &'a mut Vec<Cell>,
}

impl Job for ListRange<'_> {
    #[inline(always)]
    fn run<C: Cpu, L: Lattice, R: Row, const ROWS: usize>(
        self,
        window: &Window<C, L, R, ROWS>,
        touched: &mut Vec<Bits<R, ROWS>>,
        listing: &mut Listing,
    ) -> Allocated {
        let spots = (ROWS + 2) * R::COLUMNS;
        let found = first_of(&mut listing.found, spots)?;
        let mut count = 0;
        window.flood(
            touched,
            #[inline(always)]
            |level, wave| {
                for row in window.rows(level.min(window.extent.radius)) {
                    let base = level << 16 | (row * R::COLUMNS) as u32;
                    count += list_bits(wave.0[row].into(), base, &mut found[count..]);
                }
            },
        )?;

        let places = first_of(&mut listing.places, spots)?;
        places.fill(NO_PLACE);
        self.cells.clear();
        self.cells.try_reserve(count)?;
        let room = &mut self.cells.spare_capacity_mut()[..count];
        for (place, (&entry, cell)) in found.iter().zip(room).enumerate() {
            cell.write(describe(window, entry, place as u16, places));
        }
        // SAFETY: the loop wrote `count` cells. Pushing them one by one is measurably slower.
        unsafe { self.cells.set_len(count) };
        self.cells[0].previous = -1;
        Ok(())
    }
}

#[inline(always)]
fn first_of<T: Clone + Default>(items: &mut Vec<T>, length: usize) -> Allocated<&mut [T]> {
    if items.len() < length {
        items.try_reserve(length - items.len())?;
        items.resize(length, T::default());
    }
    Ok(&mut items[..length])
}

/// Writes `base` plus the position of each bit, with junk after them, and gives their number.
#[inline(always)]
fn list_bits(mut bits: u64, base: u32, mut out: &mut [u32]) -> usize {
    let count = bits.count_ones() as usize;
    loop {
        let (batch, rest) = out.split_at_mut(BATCH);
        for entry in batch {
            *entry = base + bits.trailing_zeros();
            bits &= bits.wrapping_sub(1);
        }
        if bits == 0 {
            return count;
        }
        out = rest;
    }
}

#[inline(always)]
fn describe<C: Cpu, L: Lattice, R: Row, const ROWS: usize>(
    window: &Window<C, L, R, ROWS>,
    entry: u32,
    place: u16,
    places: &mut [u16],
) -> Cell {
    let (level, spot) = (entry >> 16, usize::from(entry as u16));
    let (row, column) = (spot / R::COLUMNS, spot % R::COLUMNS);
    let has = |bits: &Bits<R, ROWS>| bits.0[row].into() >> column & 1 != 0;
    let (can_stop, ends_move) = (!has(&window.occupied), has(&window.ending));

    // The earliest neighbour in the list is the cheapest, so it is the parent.
    let around = &mut places[spot - R::COLUMNS - 1..][..2 * R::COLUMNS + 3];
    let middle = R::COLUMNS + 1;
    let at =
        |(x, y): (isize, isize)| around[middle.wrapping_add_signed(y * R::COLUMNS as isize + x)];
    let mut parent = at((0, -1)).min(at((-1, 0))).min(at((1, 0)).min(at((0, 1))));
    if let Some([first, second]) = window.lattice.diagonals(column) {
        parent = parent.min(at(first).min(at(second)));
    }
    around[middle] = place | (u16::from(ends_move) * NO_PLACE);

    Cell {
        at: window.mover.unit.at + window.row_offset(row) + Point::new(column as i32, 0),
        cost: cost::to_points(u64::from(level) * window.classes.level_cost),
        previous: parent.into(),
        flags: (u32::from(can_stop) * CAN_STOP) | (u32::from(ends_move) * ENDS_MOVE),
    }
}
