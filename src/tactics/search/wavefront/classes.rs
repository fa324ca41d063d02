//! A movement's terrain, sorted into a few classes by cost.

use crate::tactics::cost::{IMPASSABLE, Ticks};

/// A bit for each class and one for ending the move make a byte.
pub const MOST_CLASSES: usize = 7;
pub const ENDS_MOVE_BIT: usize = 7;

/// With more levels than this to the cheapest step, most levels are empty.
const MOST_LEVELS_PER_STEP: Ticks = 4;

#[derive(Clone, Debug)]
pub struct Classes {
    /// The greatest amount that every class's cost is a multiple of.
    pub(super) level_cost: Ticks,
    /// Each class's cost in levels, rising.
    weights: [u32; MOST_CLASSES],
    count: usize,
    /// The least cost that has no class. A budget below it can't tell.
    pub(super) unclassed: Ticks,
    /// For each terrain, its class's bit and maybe [`ENDS_MOVE_BIT`]. 0 if it has no class.
    pub(super) bits: [u8; 256],
    /// A bit for each run of 16 terrains in which one has a class.
    pub(super) pages: u16,
}

impl Classes {
    /// Takes each passable terrain with its cost and whether it ends a move. Gives `None` if the
    /// costs don't suit the wavefront.
    pub fn new(terrains: impl Iterator<Item = (usize, Ticks, bool)> + Clone) -> Option<Self> {
        let costs = terrains.clone().map(|(_, cost, _)| cost);
        let next_above = |floor: &Ticks| costs.clone().filter(|cost| cost > floor).min();
        let cheapest = costs.clone().min().filter(|&cost| cost > 0)?;
        let mut rising = std::iter::successors(Some(cheapest), next_above);

        let (mut class_costs, mut count, mut level_cost) = ([0; MOST_CLASSES], 0, cheapest);
        let unclassed = rising.find(|&cost| {
            let finer = greatest_common_divisor(level_cost, cost);
            let fits = count < MOST_CLASSES && cheapest / finer <= MOST_LEVELS_PER_STEP;
            if fits {
                (class_costs[count], count, level_cost) = (cost, count + 1, finer);
            }
            !fits
        });

        let (mut bits, mut pages) = ([0; 256], 0);
        for (terrain, cost, ends_move) in terrains {
            if let Some(class) = class_costs.iter().position(|&known| known == cost) {
                bits[terrain] = 1 << class | u8::from(ends_move) << ENDS_MOVE_BIT;
                pages |= 1 << (terrain / 16);
            }
        }
        let weights = class_costs.map(|cost| (cost / level_cost) as u32);
        Some(Self {
            level_cost,
            weights,
            count,
            unclassed: unclassed.unwrap_or(IMPASSABLE),
            bits,
            pages,
        })
    }

    #[inline(always)]
    pub(super) fn weights(&self) -> &[u32] {
        &self.weights[..self.count]
    }
}

fn greatest_common_divisor(a: Ticks, b: Ticks) -> Ticks {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
