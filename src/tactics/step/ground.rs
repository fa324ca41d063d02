//! What terrain, walls, heights and links do to a step.
//!
//! A rule that forbids a step sets its cost to [`IMPASSABLE`] without a branch, because the CPU
//! can't guess what a map holds. `LARGE` says whether the unit covers several cells, so that
//! ordinary units run none of that code.

use std::hint::select_unpredictable;

use super::{Mover, Step};
use crate::tactics::board::links::Hop;
use crate::tactics::cost::{IMPASSABLE, Ticks};
use crate::tactics::grid::Index;
use crate::tactics::{Corners, Topology};

type Table = [Ticks; 256];

impl Step {
    #[inline(always)]
    fn forbid_if(&mut self, is_forbidden: bool) {
        self.cost = select_unpredictable(is_forbidden, IMPASSABLE, self.cost);
    }
}

impl Mover<'_> {
    /// Whether the terrain lets the unit be on a cell.
    pub fn fits(&self, cell: Index) -> bool {
        self.entry(cell, &self.movement.entry) != IMPASSABLE
    }

    pub(super) fn along(&self, hop: &Hop) -> Step {
        let is_usable = hop.keys & !self.unit.keys == 0 && self.fits(hop.to);
        Step { to: hop.to, cost: if is_usable { hop.cost } else { IMPASSABLE } }
    }

    #[inline(never)]
    pub(super) fn large_steps(&self, from: Index) -> [Step; 8] {
        if self.grid.topology == Topology::Square8 {
            return self.eight_ways::<true>(from);
        }
        let [a, b, c, d] = self.across_sides::<4, true>(from, self.grid.square_steps());
        let no_corner = Step { to: from, cost: IMPASSABLE };
        [a, b, c, d, no_corner, no_corner, no_corner, no_corner]
    }

    #[inline(always)]
    pub(super) fn eight_ways<const LARGE: bool>(&self, from: Index) -> [Step; 8] {
        let sides @ [a, b, c, d] = self.across_sides::<4, LARGE>(from, self.grid.square_steps());
        let [e, f, g, h] = self.across_corners::<LARGE>(from, sides);
        [a, b, c, d, e, f, g, h]
    }

    #[inline(always)]
    pub fn across_sides<const N: usize, const LARGE: bool>(
        &self,
        from: Index,
        offsets: &[i32; N],
    ) -> [Step; N] {
        let mut steps = self.onto::<_, LARGE>(from, offsets, &self.movement.entry);
        if !self.walls.is_empty() {
            let walled = self.walled_sides::<LARGE>(from);
            for (side, step) in steps.iter_mut().enumerate() {
                step.forbid_if(walled >> side & 1 != 0);
            }
        }
        steps
    }

    /// Corner `i` lies between side `i` and the next.
    #[inline(always)]
    fn across_corners<const LARGE: bool>(&self, from: Index, sides: [Step; 4]) -> [Step; 4] {
        let [a, b, c, d] = *self.grid.square_steps();
        let mut steps = self.onto::<_, LARGE>(
            from,
            &[a + b, b + c, c + d, d + a],
            &self.movement.diagonal_entry,
        );
        let corners = self.board.def.corners;
        // There are two ways round a corner: by its first side, and by the next. A bit for each corner.
        let mut by_first = match corners {
            Corners::Ignored if self.walls.is_empty() => 0b1111,
            Corners::Ignored => !self.walled_sides::<LARGE>(from) & 0b1111,
            _ => sides.iter().rfold(0, |open, side| 2 * open + u8::from(side.cost != IMPASSABLE)),
        };
        let mut by_next = by_first >> 1 | by_first << 3;
        if !self.walls.is_empty() {
            for (side, step) in sides.iter().enumerate() {
                let (walled, next, before) =
                    (self.walled_sides::<LARGE>(step.to), (side + 1) % 4, (side + 3) % 4);
                by_first &= !((walled >> next & 1) << side);
                by_next &= !((walled >> before & 1) << before);
            }
        }
        let allowed =
            if corners == Corners::BothOpen { by_first & by_next } else { by_first | by_next };
        for (corner, step) in steps.iter_mut().enumerate() {
            step.forbid_if(allowed >> corner & 1 == 0);
        }
        steps
    }

    /// The steps by `offsets` as terrain and heights have them. Each cell of a large unit must be
    /// able to make the step.
    #[inline(always)]
    fn onto<const N: usize, const LARGE: bool>(
        &self,
        from: Index,
        offsets: &[i32; N],
        table: &Table,
    ) -> [Step; N] {
        let mut steps = [Step::default(); N];
        for (step, &offset) in steps.iter_mut().zip(offsets) {
            let to = from.wrapping_add_signed(offset);
            *step = Step {
                to,
                cost: if LARGE { self.entry(to, table) } else { self.terrain_cost(to, table) },
            };
        }
        if !self.heights.is_empty() {
            for step in &mut steps {
                let is_too_steep = |part| self.is_too_steep(from + part, step.to + part);
                step.forbid_if(if LARGE {
                    self.parts().any(is_too_steep)
                } else {
                    is_too_steep(0)
                });
            }
        }
        steps
    }

    /// A unit pays for the dearest terrain under it, and can't straddle a wall.
    fn entry(&self, cell: Index, table: &Table) -> Ticks {
        let (mut dearest, [_, up, right, _]) = (0, *self.grid.square_steps());
        let walled = |part: Index, side: usize, offset: i32| {
            let beyond = part.wrapping_add_signed(offset) as usize;
            !self.walls.is_empty()
                && (self.walls[part as usize].blocks_exit(side)
                    || self.walls[beyond].blocks_exit((side + 2) % 4))
        };
        for row in 0..self.unit.height {
            for column in 0..self.unit.width {
                // The void border is met before any cell beyond it.
                let part = cell + row * self.grid.stride + column;
                dearest = dearest.max(self.terrain_cost(part, table));
                if dearest == IMPASSABLE
                    || (row + 1 < self.unit.height && walled(part, 1, up))
                    || (column + 1 < self.unit.width && walled(part, 2, right))
                {
                    return IMPASSABLE;
                }
            }
        }
        dearest
    }

    #[inline(always)]
    fn terrain_cost(&self, cell: Index, table: &Table) -> Ticks {
        table[usize::from(self.terrain[cell as usize])]
    }

    #[inline(always)]
    fn is_too_steep(&self, from: Index, to: Index) -> bool {
        let rise = i32::from(self.heights[to as usize]) - i32::from(self.heights[from as usize]);
        // Too great a fall wraps round to a large number, so one comparison tests both limits.
        (rise + self.drop) as u32 > (self.climb + self.drop) as u32
    }

    /// A bit for each side across which a wall stops some cell of the unit.
    #[inline(always)]
    fn walled_sides<const LARGE: bool>(&self, from: Index) -> u8 {
        let sides_of = |part: Index| self.walls[(from + part) as usize].blocked_exits();
        if LARGE { self.parts().fold(0, |sides, part| sides | sides_of(part)) } else { sides_of(0) }
    }
}
