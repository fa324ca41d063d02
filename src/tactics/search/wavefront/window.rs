//! The part of the board round a mover, as bits, and the wave that runs over it.

use std::ops::Range;

use super::classes::{Classes, Level, MOST_CLASSES, NO_LEVEL};
use super::cpu::{Block, Cells, Cpu, RUN, WORDS};
use super::lattice::{Column, Lattice};
use crate::tactics::Point;
use crate::tactics::grid::Index;
use crate::tactics::step::{Mover, Zones};

/// Loops over classes do this many whether they exist or not, which is cheaper than testing.
const USUAL_CLASSES: usize = 3;

/// For each radius, the columns of the widest window that are within it of the middle.
const MIDDLE_COLUMNS: [u64; RUN] = {
    let (mut masks, mut radius) = ([0; RUN], 0);
    while radius < RUN {
        masks[radius] = ((2 << (2 * radius)) - 1) << (RUN - radius);
        radius += 1;
    }
    masks
};

/// How far from the mover things matter.
#[derive(Clone, Copy)]
pub struct Extent<'a> {
    pub classes: &'a Classes,
    pub levels: &'a [Level],
    /// Of the range.
    pub radius: u32,
    /// Of the units that can affect the range.
    pub unit_radius: u32,
    /// Of everything that the job looks at, and so of the window.
    pub whole_radius: u32,
}

/// Everything about one block's worth of a window's rows.
pub struct Strip {
    /// Cells that can be crossed but not stopped on. Never the start.
    pub occupied: Block,
    /// Cells that end the move. Never the start.
    pub ending: Block,
    /// The cells of the latest level.
    pub wave: Block,
    /// The cells of every level so far.
    pub reached: Block,
    /// Cells that are blocked, or that the wave has touched.
    closed: Block,
    controllers: Block,
    classes: [Block; MOST_CLASSES],
    /// The cells that each level was the first to touch. Jobs may reuse all but the entry for
    /// [`NO_LEVEL`], which stays empty.
    pub touched: [Block; NO_LEVEL as usize + 1],
}

impl Default for Strip {
    fn default() -> Self {
        let [occupied, ending, wave, reached, closed, controllers] = Default::default();
        let (classes, touched) = (Default::default(), [Block::default(); _]);
        Self { occupied, ending, wave, reached, closed, controllers, classes, touched }
    }
}

/// The mover is in the middle, and a row is `RUNS` words. Columns past the board's edge hold stray
/// cells of other rows, but the void border keeps the wave from them.
#[derive(Clone, Copy)]
pub struct Window<'a, C, L, const RUNS: usize> {
    pub cpu: C,
    pub lattice: L,
    pub mover: &'a Mover<'a>,
    pub extent: Extent<'a>,
    /// The mover's cell. This and the next two are copies, which the compiler can keep at hand.
    pub middle: Point,
    middle_index: Index,
    stride: i32,
}

impl<'a, C: Cpu, L: Lattice, const RUNS: usize> Window<'a, C, L, RUNS> {
    pub const COLUMNS: usize = RUNS * RUN;

    #[inline(always)]
    pub fn new(cpu: C, lattice: L, mover: &'a Mover, extent: Extent<'a>) -> Self {
        let (middle, middle_index, stride) = (mover.unit.at, mover.start, mover.grid.stride as i32);
        Self { cpu, lattice, mover, extent, middle, middle_index, stride }
    }

    #[inline(always)]
    pub fn middle_row(self) -> usize {
        self.extent.whole_radius as usize
    }

    /// The *spot* of a cell is `row * COLUMNS + column`, which is also the number of its bit.
    #[inline(always)]
    pub fn middle_spot(self) -> usize {
        self.middle_row() * Self::COLUMNS + Self::COLUMNS / 2
    }

    #[inline(always)]
    pub fn strip_count(self) -> usize {
        self.strips_within(self.extent.whole_radius).end
    }

    #[inline(always)]
    fn strips_within(self, radius: u32) -> Range<usize> {
        let strip_of = |row: usize| row * RUNS / WORDS;
        strip_of(self.middle_row() - radius as usize)
            ..strip_of(self.middle_row() + radius as usize) + 1
    }

    /// The rows that are on the board and within `radius` of the middle one.
    #[inline(always)]
    pub fn rows_within(self, radius: u32) -> Range<usize> {
        let (bounds, middle) = (self.mover.grid.bounds, self.middle_row());
        let below = (self.middle.y - bounds.y) as u32;
        let above = bounds.height - 1 - below;
        middle - radius.min(below) as usize..middle + 1 + radius.min(above) as usize
    }

    /// Where a row's first column lies, relative to the mover.
    #[inline(always)]
    pub fn row_offset(self, row: usize) -> Point {
        let rise = row as i32 - self.middle_row() as i32;
        Point::new(self.lattice.slide(rise) - Self::COLUMNS as i32 / 2, rise)
    }

    #[inline(always)]
    fn row_start(self, row: usize) -> usize {
        let offset = self.row_offset(row);
        self.middle_index.wrapping_add_signed(offset.y * self.stride + offset.x) as usize
    }

    /// Fills the strips from the board, with the wave on the start.
    #[inline(always)]
    pub fn cut(self, strips: &mut [Strip]) {
        for strip in &mut *strips {
            let Strip { occupied, ending, wave, reached, closed, controllers, classes, .. } = strip;
            (*occupied, *ending, *wave, *reached, *closed, *controllers, *classes) =
                Default::default();
        }
        let rows_with_units = self.read_rows(strips);
        let (strip, word, bit) = locate(self.middle_spot());
        if self.mover.zones != Zones::Stop {
            // A unit on the start matters only for its zone, and there is nearly always one.
            strips[strip].occupied.0[word] &= !bit;
        }
        self.read_units(strips, rows_with_units);
        if self.mover.zones == Zones::Stop {
            self.sweep(
                strips,
                #[inline(always)]
                |strip| self.cpu.load(&strip.controllers),
                #[inline(always)]
                |strip, controllers| {
                    let zones = self.lattice.spread::<C, RUNS>(self.cpu, controllers);
                    strip.ending = (self.cpu.load(&strip.ending) | zones).store();
                },
            );
        }
        let Strip { occupied, ending, wave, reached, closed, .. } = &mut strips[strip];
        for has_start in [wave, reached, closed] {
            has_start.0[word] |= bit;
        }
        for lacks_start in [occupied, ending] {
            lacks_start.0[word] &= !bit;
        }
    }

    /// Reads the terrain, and marks as occupied every cell that has a unit. Gives a bit for each row
    /// that has one.
    #[inline(always)]
    fn read_rows(self, strips: &mut [Strip]) -> u64 {
        let (cpu, classes, radius) = (self.cpu, self.extent.classes, self.extent.unit_radius);
        let (terrain, held, class_count) =
            (self.mover.terrain, &*self.mover.roster.held, classes.count);
        let (table, rows) = (cpu.prepare(classes), self.rows_within(radius));
        let mut rows_with_units = 0;
        for row in rows {
            let first = self.row_start(row);
            // On squares, the corners of the window are out of reach.
            let corner = if L::SIDES == 4 { row.abs_diff(self.middle_row()) } else { 0 };
            let near =
                MIDDLE_COLUMNS[(radius as usize - corner) % RUN] >> (RUN - Self::COLUMNS / 2);
            for run in 0..RUNS {
                let (first, word) = (first + run * RUN, row * RUNS + run);
                let (strip, word) = (&mut strips[word / WORDS], word % WORDS);
                let units = u64::from_le_bytes(chunk(held, first / 8)) >> (first % 8);
                strip.occupied.0[word] = (units & near >> (run * RUN)) as u32;
                rows_with_units |= u64::from(strip.occupied.0[word] != 0) << row;

                let mut bytes = cpu.classify(&chunk(terrain, first), table);
                strip.ending.0[word] = cpu.take_top_bits(&mut bytes);
                for (number, class) in strip.classes.iter_mut().enumerate() {
                    if number >= USUAL_CLASSES && number >= class_count {
                        break;
                    }
                    class.0[word] = cpu.take_top_bits(&mut bytes);
                }
            }
        }
        rows_with_units
    }

    /// Units are few, so the mover is asked about each.
    #[inline(always)]
    fn read_units(self, strips: &mut [Strip], rows: u64) {
        let (outlook, roster) = (self.mover.outlook, self.mover.roster);
        let (holders, units) = (&*roster.holders, &*roster.units);
        for row in set_bits(rows) {
            for run in 0..RUNS {
                let (first, word) = (self.row_start(row) + run * RUN, row * RUNS + run);
                let (strip, word) = (&mut strips[word / WORDS], word % WORDS);
                let (mut occupied, mut blocked, mut controllers) = (0, 0, 0);
                for column in set_bits(strip.occupied.0[word].into()) {
                    let other = &units[usize::from(holders[first + column]) - 1];
                    occupied |= u32::from(outlook.notices(other)) << column;
                    blocked |= u32::from(outlook.is_blocked_by(other)) << column;
                    controllers |= u32::from(outlook.is_controlled_by(other)) << column;
                }
                strip.occupied.0[word] = occupied;
                strip.closed.0[word] = occupied & blocked;
                strip.controllers.0[word] = occupied & controllers;
            }
        }
    }

    /// Runs the wave through every level after 0, and shows `visit` each level's new cells strip by
    /// strip, with the strip's number.
    ///
    /// A cell costs the same from every side, so the first neighbour to touch it is on a cheapest
    /// way. It joins the wave at the level that is dearer by the cost of its class.
    #[inline(always)]
    pub fn flood(self, strips: &mut [Strip], mut visit: impl FnMut(&Level, usize, C::Cells)) {
        let (cpu, class_count) = (self.cpu, self.extent.classes.count);
        let within = self.strips_within(self.extent.radius);
        let (first, strips) = (within.start, &mut strips[within]);
        for (previous, level) in (0..NO_LEVEL).zip(self.extent.levels[1..].iter().copied()) {
            let mut number = first;
            self.sweep(
                strips,
                #[inline(always)]
                |strip| cpu.load(&strip.wave).without(cpu.load(&strip.ending)),
                #[inline(always)]
                |strip, leaving| {
                    let closed = cpu.load(&strip.closed);
                    let fresh = self.lattice.spread::<C, RUNS>(cpu, leaving).without(closed);
                    strip.closed = (closed | fresh).store();
                    strip.touched[usize::from(previous)] = fresh.store();
                    let mut wave = cpu.no_cells();
                    for class in 0..MOST_CLASSES {
                        if class >= USUAL_CLASSES && class >= class_count {
                            break;
                        }
                        let touched = &strip.touched[usize::from(level.before[class])];
                        wave = wave | (cpu.load(touched) & cpu.load(&strip.classes[class]));
                    }
                    strip.wave = wave.store();
                    strip.reached = (cpu.load(&strip.reached) | wave).store();
                    visit(&level, number, wave);
                    number += 1;
                },
            );
        }
    }

    /// Updates each strip from what `read` gave, before any update, for it and the two beside it.
    #[inline(always)]
    pub fn sweep(
        self,
        strips: &mut [Strip],
        read: impl Fn(&Strip) -> C::Cells,
        mut update: impl FnMut(&mut Strip, Column<C>),
    ) {
        let (mut below, mut here) = (self.cpu.no_cells(), read(&strips[0]));
        let mut rest = strips;
        while let Some((strip, later)) = rest.split_first_mut() {
            let above =
                if let Some(next) = later.first() { read(next) } else { self.cpu.no_cells() };
            update(strip, [below, here, above]);
            (below, here, rest) = (here, above, later);
        }
    }
}

/// A spot's strip, its word there, and its bit in that word.
#[inline(always)]
fn locate(spot: usize) -> (usize, usize, u32) {
    (spot / RUN / WORDS, spot / RUN % WORDS, 1 << (spot % RUN))
}

#[inline(always)]
fn chunk<const N: usize>(plane: &[u8], first: usize) -> [u8; N] {
    plane[first..first + N].try_into().expect("the range has that length")
}

#[inline(always)]
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
