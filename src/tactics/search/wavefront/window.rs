//! The part of the board round a mover, as bits, and the wave that runs over it.

use std::ops::Range;

use super::bits::{Bits, Row};
use super::classes::{Classes, ENDS_MOVE_BIT, MOST_CLASSES};
use super::cpu::{Cpu, RUN};
use super::lattice::Lattice;
use crate::tactics::Point;
use crate::tactics::memory::Allocated;
use crate::tactics::step::{Mover, Zones};

/// How far from the mover things matter.
#[derive(Clone, Copy)]
pub struct Extent {
    pub levels: u32,
    /// Of the range.
    pub radius: u32,
    /// Of the units that can affect the range.
    pub unit_radius: u32,
    /// Of everything that the job looks at.
    pub whole_radius: u32,
}

/// The mover is in the middle. Columns past the board's edge hold stray cells of other rows, but
/// the void border keeps the wave from them.
pub struct Window<'a, C, L, R, const ROWS: usize> {
    pub cpu: C,
    pub lattice: L,
    pub mover: &'a Mover<'a>,
    pub extent: Extent,
    pub classes: &'a Classes,
    terrain: [Bits<R, ROWS>; MOST_CLASSES],
    blocked: Bits<R, ROWS>,
    /// Cells that can be crossed but not stopped on. Never the start.
    pub occupied: Bits<R, ROWS>,
    /// Cells that end the move. Never the start.
    pub ending: Bits<R, ROWS>,
}

impl<'a, C: Cpu, L: Lattice, R: Row, const ROWS: usize> Window<'a, C, L, R, ROWS> {
    #[inline(always)]
    pub fn cut(cpu: C, lattice: L, mover: &'a Mover, extent: Extent) -> Self {
        let classes = mover.movement.survey.classes.as_ref().expect("only classes give an extent");
        let none = Bits::empty();
        let mut window = Self {
            cpu,
            lattice,
            mover,
            extent,
            classes,
            terrain: [none; _],
            blocked: none,
            occupied: none,
            ending: none,
        };
        window.read_terrain();
        window.read_units();
        window.occupied = window.occupied.without(Bits::centre());
        window.ending = window.ending.without(Bits::centre());
        window
    }

    /// The rows that are on the board and within `radius` of the middle one.
    #[inline(always)]
    pub fn rows(&self, radius: u32) -> Range<usize> {
        let bounds = self.mover.grid.bounds;
        let below = (self.mover.unit.at.y - bounds.y) as u32;
        let above = bounds.height - 1 - below;
        ROWS / 2 - radius.min(below) as usize..(ROWS / 2 + 1 + radius.min(above) as usize).min(ROWS)
    }

    /// Where a row's first column lies, relative to the mover.
    #[inline(always)]
    pub fn row_offset(&self, row: usize) -> Point {
        let rise = row as i32 - ROWS as i32 / 2;
        Point::new(self.lattice.slide(rise) - R::COLUMNS as i32 / 2, rise)
    }

    #[inline(always)]
    fn row_start(&self, row: usize) -> usize {
        let offset = self.row_offset(row);
        self.mover.start.wrapping_add_signed(offset.y * self.mover.grid.stride as i32 + offset.x)
            as usize
    }

    #[inline(always)]
    fn read_terrain(&mut self) {
        let (cpu, class_count) = (self.cpu, self.classes.weights().len());
        for row in self.rows(self.extent.radius) {
            let runs = self.mover.terrain[self.row_start(row)..][..R::COLUMNS].as_chunks::<RUN>().0;
            let low = cpu.classify(&runs[0], self.classes);
            let high = if R::COLUMNS > RUN { cpu.classify(&runs[1], self.classes) } else { low };
            for class in 0..class_count {
                self.terrain[class].0[row] = Self::gather(cpu, [low, high], class);
            }
            self.ending.0[row] = Self::gather(cpu, [low, high], ENDS_MOVE_BIT);
        }
    }

    #[inline(always)]
    fn gather(cpu: C, [low, high]: [C::Bytes; 2], bit: usize) -> R {
        R::from_bits(u64::from(cpu.gather(high, bit)) << RUN | u64::from(cpu.gather(low, bit)))
    }

    /// Units are few, so the mover is asked about each.
    #[inline(always)]
    fn read_units(&mut self) {
        let (mover, radius) = (self.mover, self.extent.unit_radius);
        let (mut controllers, held) = (Bits::empty(), &*mover.roster.held);
        for row in self.rows(radius) {
            let first = self.row_start(row);
            let bytes = held[first / 8..].first_chunk().expect("planes have slack");
            // On squares, the corners of the window are out of reach.
            let half = if L::SIDES == 4 { radius - row.abs_diff(ROWS / 2) as u32 } else { radius };
            let near = ((2 << (2 * half)) - 1) << (R::COLUMNS as u32 / 2 - half);
            let mut units = (u128::from_le_bytes(*bytes) >> (first % 8)) as u64 & near;
            while units != 0 {
                let column = units.trailing_zeros();
                units &= units - 1;
                let Some(other) = mover.other_on(first as u32 + column) else { continue };
                let add = |bits: &mut Bits<R, ROWS>, applies: bool| {
                    bits.0[row] = bits.0[row] | R::from_bits(u64::from(applies) << column);
                };
                add(&mut self.occupied, true);
                add(&mut self.blocked, mover.is_blocked_by(other));
                add(&mut controllers, mover.is_controlled_by(other));
            }
        }
        if mover.zones == Zones::Stop {
            self.ending = self.ending | self.lattice.spread(controllers);
        }
    }

    /// Shows `visit` the cells of each level of cost in turn, from the start at level 0.
    ///
    /// A cell costs the same from every side, so the first neighbour to touch it is on a cheapest
    /// way. It joins the wave as many levels later as its class weighs.
    #[inline(always)]
    pub fn flood(
        &self,
        touched: &mut Vec<Bits<R, ROWS>>,
        mut visit: impl FnMut(u32, &Bits<R, ROWS>),
    ) -> Allocated {
        touched.clear();
        touched.try_reserve(self.extent.levels as usize)?;
        let mut wave = Bits::centre();
        let mut closed = self.blocked | wave;
        visit(0, &wave);
        for level in 1..=self.extent.levels {
            let fresh = self.lattice.spread(wave.without(self.ending)).without(closed);
            closed = closed | fresh;
            touched.push(fresh);
            wave = Bits::empty();
            for (&weight, &class) in self.classes.weights().iter().zip(&self.terrain) {
                let Some(then) = level.checked_sub(weight) else { break };
                wave = wave | (touched[then as usize] & class);
            }
            visit(level, &wave);
        }
        Ok(())
    }
}
