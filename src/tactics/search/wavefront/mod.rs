//! The bit-parallel kernel, for movements with only a few different costs.
//!
//! It [`cut`]s a [`window`] round the mover out of the board, one bit a cell. The [`flood`] then
//! advances the whole frontier with a few shifts and masks for each *level*, or total that the costs
//! can add up to. A level's bits, read in order, are its cells by y and then x: the order in which a
//! [`range`] is listed. For danger, [`strikes`] goes on with bits and lists nothing.
//!
//! The kernel is written once, over a [`Cpu`], a [`Lattice`] and a window's width. This file picks
//! them. The kernel is inlined into [`Cpu::enable`], so that it gets that CPU's instructions.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod classes;
mod cpu;
mod cut;
mod flood;
mod lattice;
mod range;
mod strikes;
#[cfg(test)]
mod tests;
mod window;

pub use classes::Classes;
pub use strikes::Tally;

use crate::tactics::memory::{Allocated, TryGrow};
use crate::tactics::step::{Mover, Zones};
use crate::tactics::weapon::Weapon;
use crate::tactics::{Cell, Topology};
use cpu::{Cpu, Portable};
use lattice::{Axial, Lattice, ShiftedColumns, Square};
use window::{Extent, Strip, Window};

/// The kernel's memory.
#[derive(Default)]
pub struct Waves {
    strips: Vec<Strip>,
    listing: range::Listing,
}

/// What to make of a window once it is cut.
trait Job {
    fn run<C: Cpu, L: Lattice, const RUNS: usize>(
        self,
        window: Window<C, L, RUNS>,
        strips: &mut [Strip],
    ) -> Allocated;
}

/// Lists the mover's range, or gives `None` if this kernel can't.
#[inline]
pub fn move_range(mover: &Mover, waves: &mut Waves, cells: &mut Vec<Cell>) -> Option<Allocated> {
    let Waves { strips, listing } = waves;
    run(mover, extent(mover, 0)?, strips, range::ListRange { cells, listing })
}

/// Adds 1 for each cell that the mover could strike, or gives `None` if this kernel can't.
#[inline]
pub fn count_strikes(
    mover: &Mover,
    weapon: Weapon,
    waves: &mut Waves,
    tally: &mut Tally,
) -> Option<Allocated> {
    if weapon.unit.needs_sight {
        return None;
    }
    run(
        mover,
        extent(mover, weapon.reach())?,
        &mut waves.strips,
        strikes::CountStrikes { weapon, tally },
    )
}

/// How much of the board a search needs, with `margin` more cells round the range.
#[inline]
fn extent<'a>(mover: &Mover<'a>, margin: u32) -> Option<Extent<'a>> {
    let classes = mover.movement.survey.classes.as_ref()?;
    if !mover.is_plain() || matches!(mover.zones, Zones::Charge(_)) {
        return None;
    }
    let levels = classes.levels_within(mover.budget)?;
    let radius = u32::from(levels.last()?.radius);
    // A unit just out of range can have a zone within it.
    let unit_radius = radius + u32::from(mover.zones == Zones::Stop);
    let whole_radius = unit_radius.max(radius + margin);
    Some(Extent { classes, levels, radius, unit_radius, whole_radius })
}

#[inline]
fn run(mover: &Mover, extent: Extent, strips: &mut Vec<Strip>, job: impl Job) -> Option<Allocated> {
    #[cfg(target_arch = "x86_64")]
    if let Some(cpu) = avx2::Avx2::detect() {
        return run_on(cpu, mover, extent, strips, job);
    }
    run_on(Portable, mover, extent, strips, job)
}

#[inline]
fn run_on(
    cpu: impl Cpu,
    mover: &Mover,
    extent: Extent,
    strips: &mut Vec<Strip>,
    job: impl Job,
) -> Option<Allocated> {
    match mover.grid.topology {
        Topology::Square8 => None,
        Topology::Square4 => run_in(cpu, Square, mover, extent, strips, job),
        Topology::HexOddQ | Topology::HexEvenQ => {
            run_in(cpu, ShiftedColumns::around(mover), mover, extent, strips, job)
        }
        Topology::HexOddR | Topology::HexEvenR | Topology::HexAxial => {
            run_in(cpu, Axial::around(mover), mover, extent, strips, job)
        }
    }
}

#[inline]
fn run_in<C: Cpu, L: Lattice>(
    cpu: C,
    lattice: L,
    mover: &Mover,
    extent: Extent,
    strips: &mut Vec<Strip>,
    job: impl Job,
) -> Option<Allocated> {
    match extent.whole_radius {
        0..16 => Some(cut_and_run::<C, L, 1>(cpu, lattice, mover, extent, strips, job)),
        16..=classes::MOST_RADIUS => {
            Some(cut_and_run::<C, L, 2>(cpu, lattice, mover, extent, strips, job))
        }
        _ => None,
    }
}

#[inline]
fn cut_and_run<C: Cpu, L: Lattice, const RUNS: usize>(
    cpu: C,
    lattice: L,
    mover: &Mover,
    extent: Extent,
    strips: &mut Vec<Strip>,
    job: impl Job,
) -> Allocated {
    cpu.enable(
        #[inline(always)]
        move || {
            let window = Window::<C, L, RUNS>::new(cpu, lattice, mover, extent);
            let strips = strips.first_few(window.strip_count())?;
            window.cut(strips);
            job.run(window, strips)
        },
    )
}
