//! Move ranges, by whichever kernel suits the mover.

use super::{NO_PARENT, Search, wavefront};
use crate::tactics::memory::TryGrow;
use crate::tactics::step::Mover;
use crate::tactics::{Result, Scratch};

/// Leaves the range in `scratch.cells`.
#[inline]
pub fn move_range(mover: &Mover, scratch: &mut Scratch) -> Result<()> {
    match wavefront::move_range(mover, &mut scratch.waves, &mut scratch.cells) {
        Some(listed) => Ok(listed?),
        None => general_range(mover, scratch),
    }
}

pub(super) fn general_range(mover: &Mover, scratch: &mut Scratch) -> Result<()> {
    let search = &mut scratch.search;
    search.reset(mover)?;
    search.offer(mover.start, 0, 0, NO_PARENT)?;
    search.flood(mover)?;
    if mover.has_free_steps() {
        restore_order(search);
    }
    Ok(scratch.cells.refill(search.settled.iter().map(|node| node.to_cell(mover.grid)))?)
}

/// A free step can reach a cell that belongs earlier in the list than the one that it came from.
fn restore_order(Search { settled, marks, .. }: &mut Search) {
    for place in 1..settled.len() {
        settled[place].parent = settled[settled[place].parent as usize].cell;
    }
    settled[1..].sort_unstable_by_key(|node| (node.cost, node.cell));
    for (place, node) in (0..).zip(settled.iter()) {
        marks.update(node.cell, place);
    }
    for node in &mut settled[1..] {
        node.parent = marks.get(node.parent) as u32;
    }
}
