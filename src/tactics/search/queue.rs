//! A priority queue for searches whose priorities never fall.
//!
//! Entries in the near future wait unsorted in a ring of buckets, and a bucket is sorted when its
//! turn comes. The few that don't fit that scheme go to a heap, so any costs are handled exactly.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::tactics::cost::Ticks;
use crate::tactics::grid::Index;
use crate::tactics::memory::{Allocated, TryGrow};

const BUCKETS: u64 = 64;
const FEW: usize = 24;
const END: u32 = u32::MAX;

/// Ordered by priority and then by cell, which is the order that ranges are listed in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry(u128);

impl Entry {
    #[inline(always)]
    pub fn new(priority: Ticks, cell: Index, parent: u32) -> Self {
        Self(u128::from(priority) << 64 | u128::from(cell) << 32 | u128::from(parent))
    }

    #[inline(always)]
    pub fn priority(self) -> Ticks {
        (self.0 >> 64) as Ticks
    }

    #[inline(always)]
    pub fn cell(self) -> Index {
        (self.0 >> 32) as Index
    }

    /// Orders the entries of one bucket, whose priorities differ only in their low half.
    #[inline(always)]
    fn key(self) -> u64 {
        (self.0 >> 32) as u64
    }

    #[inline(always)]
    pub fn parent(self) -> u32 {
        self.0 as u32
    }
}

pub struct Queue {
    /// The buckets' entries, each with the place of the next one in its bucket.
    waiting: Vec<(Entry, u32)>,
    heads: [u32; BUCKETS as usize],
    /// A bit for each bucket that has entries.
    filled: u64,
    /// The bucket being served, with its least entry last.
    serving: Vec<Entry>,
    others: BinaryHeap<Reverse<Entry>>,
    /// A bucket spans `1 << width_bits` ticks.
    width_bits: u32,
    /// The priority of the latest entry served.
    now: Ticks,
}

impl Default for Queue {
    fn default() -> Self {
        Self {
            waiting: Vec::new(),
            heads: [END; _],
            filled: 0,
            serving: Vec::new(),
            others: BinaryHeap::new(),
            width_bits: 0,
            now: 0,
        }
    }
}

impl Queue {
    /// Empties the queue. It is fastest if priorities tend to rise by `stride` or a little more.
    pub fn reset(&mut self, now: Ticks, stride: Ticks) {
        self.waiting.clear();
        self.serving.clear();
        self.others.clear();
        (self.heads, self.filled) = ([END; _], 0);
        (self.now, self.width_bits) = (now, stride.max(1).ilog2());
    }

    #[inline(always)]
    pub fn now(&self) -> Ticks {
        self.now
    }

    /// An entry of the priority being served jumps the queue.
    #[inline(always)]
    pub fn push(&mut self, entry: Entry) -> Allocated {
        let bucket = entry.priority() >> self.width_bits;
        if (1..BUCKETS).contains(&(bucket - (self.now >> self.width_bits))) {
            let (slot, place) = (bucket % BUCKETS, self.waiting.len() as u32);
            self.waiting.try_push((entry, self.heads[slot as usize]))?;
            self.heads[slot as usize] = place;
            self.filled |= 1 << slot;
            Ok(())
        } else if entry.priority() == self.now {
            self.serving.try_push(entry)
        } else {
            self.push_other(entry)
        }
    }

    #[inline(never)]
    fn push_other(&mut self, entry: Entry) -> Allocated {
        self.others.try_reserve(1)?;
        self.others.push(Reverse(entry));
        Ok(())
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Allocated<Option<Entry>> {
        if self.serving.is_empty() && self.filled != 0 {
            self.open_next_bucket()?;
        }
        let entry = match self.others.peek() {
            Some(Reverse(other)) if self.serving.last().is_none_or(|next| other < next) => {
                self.others.pop().map(|Reverse(other)| other)
            }
            _ => self.serving.pop(),
        };
        self.now = entry.map_or(self.now, Entry::priority);
        Ok(entry)
    }

    fn open_next_bucket(&mut self) -> Allocated {
        let current = self.now >> self.width_bits;
        let ahead = self.filled.rotate_right((current % BUCKETS) as u32).trailing_zeros();
        let bucket = current + u64::from(ahead);
        if self.others.peek().is_some_and(|other| other.0.priority() >> self.width_bits < bucket) {
            return Ok(());
        }
        self.filled &= !(1 << (bucket % BUCKETS));
        let mut place = std::mem::replace(&mut self.heads[(bucket % BUCKETS) as usize], END);
        let (mut few, mut count) = ([Entry(0); FEW], 0);
        while let (Some(&(entry, next)), Some(room)) =
            (self.waiting.get(place as usize), few.get_mut(count))
        {
            (*room, place, count) = (entry, next, count + 1);
        }
        let few = &few[..count];
        self.serving.refill(few.iter().copied())?;
        if place == END {
            // Counting the entries that follow each one takes more comparisons than a sort, but no
            // guesses. No two are alike, since a cell is queued again only for less.
            for entry in few {
                let later = few.iter().filter(|other| other.key() > entry.key()).count();
                self.serving[later] = *entry;
            }
            return Ok(());
        }
        while let Some(&(entry, next)) = self.waiting.get(place as usize) {
            self.serving.try_push(entry)?;
            place = next;
        }
        self.serving.sort_unstable_by_key(|entry| Reverse(entry.key()));
        Ok(())
    }
}
