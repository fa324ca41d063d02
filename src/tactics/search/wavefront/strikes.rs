//! Turns a wave into the cells that its mover could strike, without listing any.

use super::Job;
use super::cpu::{Cells, Cpu, RUN, WORDS};
use super::lattice::Lattice;
use super::window::{Strip, Window};
use crate::tactics::Point;
use crate::tactics::grid::SLACK;
use crate::tactics::memory::Allocated;
use crate::tactics::weapon::Weapon;

pub struct CountStrikes<'a> {
    pub weapon: Weapon<'a>,
    pub counts: &'a mut [u8],
}

impl Job for CountStrikes<'_> {
    #[inline(always)]
    fn run<C: Cpu, L: Lattice, const RUNS: usize>(
        self,
        window: Window<C, L, RUNS>,
        strips: &mut [Strip],
    ) -> Allocated {
        if !self.weapon.unit.move_or_fire {
            window.flood(strips, |_, _, _| ());
        }
        strike(window, strips, self.weapon.unit.attack_distances);

        let (bounds, start) = (window.mover.grid.bounds, window.middle);
        let width = bounds.width as i32;
        let on_board = |x: i32| {
            let columns_before = |x: i32| !u64::MAX.unbounded_shl(x.max(0) as u32);
            columns_before(width - x) & !columns_before(-x)
        };
        let corner = start - Point::new(bounds.x, bounds.y);
        for row in window.rows_within(window.extent.whole_radius) {
            let Point { x, y } = corner + window.row_offset(row);
            let counts = &mut self.counts[(SLACK as i32 + y * width + x) as usize..][..RUNS * RUN];
            for (run, counts) in counts.as_chunks_mut().0.iter_mut().enumerate() {
                let word = row * RUNS + run;
                let struck = strips[word / WORDS].wave.0[word % WORDS];
                window.cpu.count(struck & (on_board(x) >> (run * RUN)) as u32, counts);
            }
        }
        Ok(())
    }
}

/// Leaves in `wave` the cells at any of the `distances` from any cell that can be stopped on.
///
/// A ring has as many straight parts as a cell has sides. Each part is where `distance` steps lead
/// if every one crosses either of two neighbouring sides. The parts are kept in `touched`.
#[inline(always)]
fn strike<C: Cpu, L: Lattice, const RUNS: usize>(
    window: Window<C, L, RUNS>,
    strips: &mut [Strip],
    mut distances: u64,
) {
    let cpu = window.cpu;
    for strip in &mut *strips {
        let stands = cpu.load(&strip.reached).without(cpu.load(&strip.occupied));
        strip.touched[..L::SIDES].fill(stands.store());
        strip.wave = if distances & 1 != 0 { stands } else { cpu.no_cells() }.store();
    }
    while distances > 1 {
        distances >>= 1;
        let mut below = [cpu.no_cells(); 6];
        let mut rest = &mut *strips;
        while let Some((strip, later)) = rest.split_first_mut() {
            let mut ring = cpu.no_cells();
            for (side, below) in below.iter_mut().enumerate().take(L::SIDES) {
                let here = cpu.load(&strip.touched[side]);
                let above = if let Some(next) = later.first() {
                    cpu.load(&next.touched[side])
                } else {
                    cpu.no_cells()
                };
                let moved = window.lattice.across::<C, RUNS>(cpu, [*below, here, above]);
                let part = moved[side] | moved[(side + 1) % L::SIDES];
                (strip.touched[side], *below, ring) = (part.store(), here, ring | part);
            }
            if distances & 1 != 0 {
                strip.wave = (cpu.load(&strip.wave) | ring).store();
            }
            rest = later;
        }
    }
}
