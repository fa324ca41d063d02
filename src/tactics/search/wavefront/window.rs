//! The part of the board round a mover, as bits.

use std::ops::Range;

use super::classes::{Classes, Level, MOST_CLASSES, NO_LEVEL};
use super::cpu::{Block, Cells, Cpu, RUN, WORDS};
use super::lattice::{Column, Lattice};
use crate::tactics::Point;
use crate::tactics::step::{Mover, Zones};

/// Loops over classes do this many whether they exist or not, which is cheaper than testing.
pub const USUAL_CLASSES: usize = 3;

/// `(x, y)` from the mover. Whole words let the compiler turn a row's multiplication into a sum.
pub type Offset = (isize, isize);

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
    pub closed: Block,
    controllers: Block,
    pub classes: [Block; MOST_CLASSES],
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
    /// The mover's cell. This and the rest are copies, which the compiler can keep at hand.
    pub middle: Point,
    middle_index: usize,
    stride: isize,
    pub class_count: usize,
    held: &'a [u8],
}

impl<'a, C: Cpu, L: Lattice, const RUNS: usize> Window<'a, C, L, RUNS> {
    pub const COLUMNS: usize = RUNS * RUN;

    #[inline(always)]
    pub fn new(cpu: C, lattice: L, mover: &'a Mover, extent: Extent<'a>) -> Self {
        let (middle, middle_index, stride) =
            (mover.unit.at, mover.start as usize, mover.grid.stride as isize);
        Self {
            cpu,
            lattice,
            mover,
            extent,
            middle,
            middle_index,
            stride,
            class_count: extent.classes.count,
            held: &mover.roster.held,
        }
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
    pub fn strips_within(self, radius: u32) -> Range<usize> {
        let strip_of = |row: usize| row * RUNS / WORDS;
        strip_of(self.middle_row() - radius as usize)
            ..strip_of(self.middle_row() + radius as usize) + 1
    }

    /// The rows that are on the board and within `radius` of the middle one.
    #[inline(always)]
    fn rows_within(self, radius: u32) -> Range<usize> {
        let (bounds, middle) = (self.mover.grid.bounds, self.middle_row());
        let below = (self.middle.y - bounds.y) as u32;
        let above = bounds.height - 1 - below;
        middle - radius.min(below) as usize..middle + 1 + radius.min(above) as usize
    }

    /// Where a row's first column lies, relative to the mover.
    #[inline(always)]
    pub fn row_offset(self, row: usize) -> Offset {
        let rise = row as isize - self.middle_row() as isize;
        (self.lattice.slide(rise) - Self::COLUMNS as isize / 2, rise)
    }

    #[inline(always)]
    fn index_at(self, (x, y): Offset) -> usize {
        self.middle_index.wrapping_add_signed(y * self.stride + x)
    }

    /// Fills the strips from the board, with the wave on the start.
    #[inline(always)]
    pub fn cut(self, strips: &mut [Strip]) {
        for strip in &mut *strips {
            let Strip { occupied, ending, wave, reached, closed, controllers, classes, .. } = strip;
            (*occupied, *ending, *wave, *reached, *closed, *controllers) = Default::default();
            classes[..USUAL_CLASSES].fill(Block::default());
            if self.class_count > USUAL_CLASSES {
                classes[USUAL_CLASSES..].fill(Block::default());
            }
        }
        self.read_units(strips);
        self.read_terrain(strips);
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
        let (strip, word, bit) = locate(self.middle_spot());
        let Strip { occupied, ending, wave, reached, closed, .. } = &mut strips[strip];
        for has_start in [wave, reached, closed] {
            has_start.0[word] |= bit;
        }
        for lacks_start in [occupied, ending] {
            lacks_start.0[word] &= !bit;
        }
    }

    #[inline(always)]
    fn read_terrain(self, strips: &mut [Strip]) {
        let (cpu, classes, terrain) = (self.cpu, self.extent.classes, self.mover.terrain);
        let table = cpu.prepare(classes);
        self.for_each_run(
            strips,
            self.extent.radius,
            #[inline(always)]
            |strip, word, offset| {
                let mut bytes = cpu.classify(&chunk(terrain, self.index_at(offset)), table);
                strip.ending.0[word] = cpu.take_top_bits(&mut bytes);
                for (number, class) in strip.classes.iter_mut().enumerate() {
                    if number >= USUAL_CLASSES && number >= self.class_count {
                        break;
                    }
                    class.0[word] = cpu.take_top_bits(&mut bytes);
                }
            },
        );
    }

    /// Visits each word of the [rows within](Self::rows_within) `radius`, with its strip and where
    /// its first cell lies relative to the mover.
    #[inline(always)]
    pub fn for_each_run(
        self,
        strips: &mut [Strip],
        radius: u32,
        mut visit: impl FnMut(&mut Strip, usize, Offset),
    ) {
        let (rows, rows_per_strip) = (self.rows_within(radius), WORDS / RUNS);
        let mut row = rows.start;
        for strip in &mut strips[row / rows_per_strip..rows.end.div_ceil(rows_per_strip)] {
            let first = row % rows_per_strip;
            for place in first..rows_per_strip.min(first + rows.end - row) {
                let (x, y) = self.row_offset(row);
                for run in 0..RUNS {
                    visit(strip, place * RUNS + run, (x + (run * RUN) as isize, y));
                }
                row += 1;
            }
        }
    }

    /// A bit for each row that has a unit near enough to matter.
    #[inline(always)]
    fn find_units(self) -> u64 {
        let rows = self.rows_within(self.extent.unit_radius);
        let near = Self::middle_columns(self.extent.unit_radius);
        let mut rows_with_units = 0;
        for row in rows.clone().rev() {
            rows_with_units = 2 * rows_with_units + u64::from(self.held_in(row) & near != 0);
        }
        rows_with_units << rows.start
    }

    #[inline(always)]
    fn held_in(self, row: usize) -> u64 {
        let first = self.index_at(self.row_offset(row));
        match RUNS {
            1 => u64::from_le_bytes(chunk(self.held, first / 8)) >> (first % 8),
            _ => (u128::from_le_bytes(chunk(self.held, first / 8)) >> (first % 8)) as u64,
        }
    }

    #[inline(always)]
    fn middle_columns(radius: u32) -> u64 {
        ((2 << (2 * radius)) - 1) << (Self::COLUMNS as u32 / 2 - radius)
    }

    /// Units are few, so the mover is asked about each.
    #[inline(always)]
    fn read_units(self, strips: &mut [Strip]) {
        let (outlook, roster) = (self.mover.outlook, self.mover.roster);
        let (holders, units) = (&*roster.holders, &*roster.units);
        let feels_zones = self.mover.zones == Zones::Stop;
        for row in set_bits(self.find_units()) {
            // On squares, the corners of the window are out of reach.
            let corner = if L::SIDES == 4 { row.abs_diff(self.middle_row()) as u32 } else { 0 };
            let near = Self::middle_columns(self.extent.unit_radius - corner);
            // A unit on the start matters only for its zone, and there is nearly always one.
            let start = u64::from(row == self.middle_row() && !feels_zones) << (Self::COLUMNS / 2);
            for column in set_bits(self.held_in(row) & near & !start) {
                let other =
                    &units[usize::from(holders[self.index_at(self.row_offset(row)) + column]) - 1];
                let (strip, word, bit) = locate(row * Self::COLUMNS + column);
                let (strip, bit) = (&mut strips[strip], bit * u32::from(outlook.notices(other)));
                strip.occupied.0[word] |= bit;
                strip.closed.0[word] |= bit * u32::from(outlook.is_blocked_by(other));
                if feels_zones {
                    strip.controllers.0[word] |= bit * u32::from(outlook.is_controlled_by(other));
                }
            }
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
        for number in 0..strips.len() {
            let above = if let Some(next) = strips.get(number + 1) {
                read(next)
            } else {
                self.cpu.no_cells()
            };
            update(&mut strips[number], [below, here, above]);
            (below, here) = (here, above);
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
    // Indices fit in 32 bits. Saying so spares a test for overflow.
    let first = first as u32 as usize;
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
