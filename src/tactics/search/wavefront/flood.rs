//! The wave that runs over a window.
//!
//! A cell costs the same from every side, so the first neighbour to touch it is on a cheapest way.
//! It joins the wave at the level that is dearer by the cost of its class.

use std::ops::Range;

use super::classes::{Level, MOST_CLASSES, NO_LEVEL};
use super::cpu::{Block, Cells, Cpu};
use super::lattice::Lattice;
use super::window::{Strip, USUAL_CLASSES, Window};

impl<C: Cpu, L: Lattice, const RUNS: usize> Window<'_, C, L, RUNS> {
    /// Runs the wave through every level after 0, and shows `visit` each level's cells strip by
    /// strip, with the strip's number.
    #[inline(always)]
    pub fn flood(self, strips: &mut [Strip], mut visit: impl FnMut(&Level, usize, C::Cells)) {
        // The window is mostly empty at first, so only the strips in reach are worked on.
        let mut active = self.strips_within(self.extent.radius.min(1));
        let mut covered = self.radius_within(&active);
        for (previous, level) in (0..NO_LEVEL).zip(&self.extent.levels[1..]) {
            // One level more adds one step at most.
            let reach = u32::from(self.extent.levels[usize::from(previous)].radius) + 1;
            if reach > covered && reach <= self.extent.radius {
                active = self.widen(active, strips, reach, previous);
                covered = self.radius_within(&active);
            }
            self.advance(previous, level, active.start, &mut strips[active.clone()], &mut visit);
        }
    }

    /// Moves the wave from level number `previous` to the next, on the strips from number `first`.
    #[inline(always)]
    fn advance(
        self,
        previous: u8,
        level: &Level,
        first: usize,
        strips: &mut [Strip],
        visit: &mut impl FnMut(&Level, usize, C::Cells),
    ) {
        let (cpu, mut number) = (self.cpu, first);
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
                    if class >= USUAL_CLASSES && class >= self.class_count {
                        break;
                    }
                    let before = level.before[class];
                    // What was only just stored takes a while to load.
                    let is_fresh = class == 0 && before == previous;
                    let touched = if is_fresh {
                        fresh
                    } else {
                        cpu.load(&strip.touched[usize::from(before)])
                    };
                    wave = wave | (touched & cpu.load(&strip.classes[class]));
                }
                strip.wave = wave.store();
                strip.reached = (cpu.load(&strip.reached) | wave).store();
                visit(level, number, wave);
                number += 1;
            },
        );
    }

    /// The strips within `reach`. Those that join have touched nothing before this level.
    #[inline(always)]
    fn widen(
        self,
        active: Range<usize>,
        strips: &mut [Strip],
        reach: u32,
        level: u8,
    ) -> Range<usize> {
        let wider = self.strips_within(reach);
        for joining in (wider.start..active.start).chain(active.end..wider.end) {
            strips[joining].touched[..level.into()].fill(Block::default());
        }
        wider
    }
}
