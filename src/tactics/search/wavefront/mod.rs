//! The bit-parallel kernel, for costs that are small multiples of one amount.
//!
//! It cuts a window round the mover out of the board, one bit a cell, and advances the whole
//! frontier with a few shifts and masks for each *level* of cost. A level's bits, read in order,
//! are its cells by y and then x: the order in which ranges are listed.
//!
//! The kernel is written once, over a [`Cpu`], a [`Lattice`] and a window size. This file picks them.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod bits;
mod classes;
mod cpu;
mod lattice;
mod range;
mod strikes;
#[cfg(test)]
mod tests;
mod window;

pub use classes::Classes;

use crate::tactics::memory::Allocated;
use crate::tactics::step::{Mover, Zones};
use crate::tactics::weapon::Weapon;
use crate::tactics::{Cell, Topology};
use bits::{Bits, Row};
use cpu::{Cpu, Portable};
use lattice::{Axial, Lattice, ShiftedColumns, Square};
use window::{Extent, Window};

/// More levels than this are quicker in the general search.
const MOST_LEVELS: u64 = 64;

/// Memory for each size of window.
#[derive(Default)]
pub struct Waves {
    small: Vec<Bits<u32, 24>>,
    medium: Vec<Bits<u32, 32>>,
    large: Vec<Bits<u64, 64>>,
    listing: range::Listing,
}

/// What to make of a window once it is cut.
trait Job {
    fn run<C: Cpu, L: Lattice, R: Row, const ROWS: usize>(
        self,
        window: &Window<C, L, R, ROWS>,
        touched: &mut Vec<Bits<R, ROWS>>,
        listing: &mut range::Listing,
    ) -> Allocated;
}

/// Lists the mover's range, or gives `None` if this kernel can't.
#[inline]
pub fn move_range(mover: &Mover, waves: &mut Waves, cells: &mut Vec<Cell>) -> Option<Allocated> {
    run(mover, extent(mover, 0)?, waves, range::ListRange { cells })
}

/// Adds 1 for each cell that the mover could strike, or gives `None` if this kernel can't.
/// `counts` covers the board, with [`SLACK`](crate::tactics::grid::SLACK) at each end.
#[inline]
pub fn count_strikes(
    mover: &Mover,
    weapon: Weapon,
    waves: &mut Waves,
    counts: &mut [u8],
) -> Option<Allocated> {
    if weapon.unit.needs_sight {
        return None;
    }
    run(mover, extent(mover, weapon.reach())?, waves, strikes::CountStrikes { weapon, counts })
}

/// How much of the board a search needs, with `margin` more cells round the range.
#[inline]
fn extent(mover: &Mover, margin: u32) -> Option<Extent> {
    let classes = mover.movement.survey.classes.as_ref()?;
    if !mover.is_plain()
        || matches!(mover.zones, Zones::Charge(_))
        || mover.budget >= classes.unclassed
    {
        return None;
    }
    let levels = mover.budget / classes.level_cost;
    if levels > MOST_LEVELS {
        return None;
    }
    let radius = levels as u32 / classes.weights()[0];
    // A unit just out of range can have a zone within it.
    let unit_radius = radius + u32::from(mover.zones == Zones::Stop);
    let whole_radius = unit_radius.max(radius + margin);
    Some(Extent { levels: levels as u32, radius, unit_radius, whole_radius })
}

#[inline]
fn run(mover: &Mover, extent: Extent, waves: &mut Waves, job: impl Job) -> Option<Allocated> {
    #[cfg(target_arch = "x86_64")]
    if let Some(cpu) = avx2::Avx2::detect() {
        return run_on(cpu, mover, extent, waves, job);
    }
    run_on(Portable, mover, extent, waves, job)
}

#[inline]
fn run_on(
    cpu: impl Cpu,
    mover: &Mover,
    extent: Extent,
    waves: &mut Waves,
    job: impl Job,
) -> Option<Allocated> {
    match mover.grid.topology {
        Topology::Square8 => None,
        Topology::Square4 => run_in(cpu, Square, mover, extent, waves, job),
        Topology::HexOddQ | Topology::HexEvenQ => {
            run_in(cpu, ShiftedColumns::around(mover), mover, extent, waves, job)
        }
        Topology::HexOddR | Topology::HexEvenR | Topology::HexAxial => {
            run_in(cpu, Axial::around(mover), mover, extent, waves, job)
        }
    }
}

#[inline]
fn run_in(
    cpu: impl Cpu,
    lattice: impl Lattice,
    mover: &Mover,
    extent: Extent,
    Waves { small, medium, large, listing }: &mut Waves,
    job: impl Job,
) -> Option<Allocated> {
    macro_rules! run_with {
        ($touched:expr) => {
            Some(cpu.enable(
                #[inline(always)]
                || job.run(&Window::cut(cpu, lattice, mover, extent), $touched, listing),
            ))
        };
    }
    match extent.whole_radius {
        0..12 => run_with!(small),
        12..16 => run_with!(medium),
        16..32 => run_with!(large),
        _ => None,
    }
}
