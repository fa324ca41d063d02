//! Turns a wave into the cells that its mover could strike, without listing any.

use super::Job;
use super::bits::{Bits, Row};
use super::cpu::{Cpu, RUN};
use super::lattice::Lattice;
use super::range::Listing;
use super::window::Window;
use crate::tactics::grid::SLACK;
use crate::tactics::memory::Allocated;
use crate::tactics::weapon::Weapon;

pub struct CountStrikes<'a> {
    pub weapon: Weapon<'a>,
    pub counts: &'a mut [u8],
}

impl Job for CountStrikes<'_> {
    #[inline(always)]
    fn run<C: Cpu, L: Lattice, R: Row, const ROWS: usize>(
        self,
        window: &Window<C, L, R, ROWS>,
        touched: &mut Vec<Bits<R, ROWS>>,
        _: &mut Listing,
    ) -> Allocated {
        let mut stands = Bits::centre();
        if !self.weapon.unit.move_or_fire {
            window.flood(
                touched,
                #[inline(always)]
                |_, &wave| stands = stands | wave,
            )?;
        }
        let distances = self.weapon.unit.attack_distances;
        let struck = rings(window.lattice, stands.without(window.occupied), distances);

        let bounds = window.mover.grid.bounds;
        let (start, width) = (window.mover.unit.at, bounds.width as i32);
        for row in window.rows(window.extent.whole_radius) {
            let first = start + window.row_offset(row);
            let (x, y) = (first.x - bounds.x, first.y - bounds.y);
            let columns_before = |x: i32| !u64::MAX.unbounded_shl(x.max(0) as u32);
            let bits = struck.0[row].into() & columns_before(width - x) & !columns_before(-x);
            let counts = &mut self.counts[(SLACK as i32 + y * width + x) as usize..][..R::COLUMNS];
            for (run, counts) in counts.as_chunks_mut().0.iter_mut().enumerate() {
                window.cpu.count((bits >> (run * RUN)) as u32, counts);
            }
        }
        Ok(())
    }
}

/// The cells at any of the `distances` from any of the `centres`.
///
/// A ring has as many straight parts as a cell has sides. Each part is where `distance` steps lead
/// if every one crosses either of two neighbouring sides.
#[inline(always)]
fn rings<L: Lattice, R: Row, const ROWS: usize>(
    lattice: L,
    centres: Bits<R, ROWS>,
    distances: u64,
) -> Bits<R, ROWS> {
    let parts = if distances & 1 != 0 { centres } else { Bits::empty() };
    // Spelt out so that each side is a constant.
    let parts = add_parts::<0, L, R, ROWS>(parts, lattice, centres, distances);
    let parts = add_parts::<1, L, R, ROWS>(parts, lattice, centres, distances);
    let parts = add_parts::<2, L, R, ROWS>(parts, lattice, centres, distances);
    let parts = add_parts::<3, L, R, ROWS>(parts, lattice, centres, distances);
    let parts = add_parts::<4, L, R, ROWS>(parts, lattice, centres, distances);
    add_parts::<5, L, R, ROWS>(parts, lattice, centres, distances)
}

#[inline(always)]
fn add_parts<const SIDE: usize, L: Lattice, R: Row, const ROWS: usize>(
    mut parts: Bits<R, ROWS>,
    lattice: L,
    mut part: Bits<R, ROWS>,
    mut distances: u64,
) -> Bits<R, ROWS> {
    while SIDE < L::SIDES && distances > 1 {
        part = lattice.across(part, SIDE) | lattice.across(part, (SIDE + 1) % L::SIDES);
        distances >>= 1;
        if distances & 1 != 0 {
            parts = parts | part;
        }
    }
    parts
}
