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
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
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

/// Room to sort a small bucket in.
#[derive(Default)]
struct Sorter {
    entries: [Entry; FEW],
    keys: [u64; FEW],
    order: [u8; FEW],
}

pub struct Queue {
    /// The buckets' entries, each with the place of the next one in its bucket.
    waiting: Vec<(Entry, u32)>,
    heads: [u32; BUCKETS as usize],
    /// A bit for each bucket that has entries.
    filled: u64,
    /// The bucket being served, with its least entry last.
    serving: Vec<Entry>,
    sorter: Sorter,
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
            sorter: Sorter::default(),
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

    /// Entries for cells that are not `wanted` any more may be dropped on the way.
    #[inline(always)]
    pub fn pop(&mut self, wanted: impl Fn(Index) -> bool) -> Allocated<Option<Entry>> {
        if self.serving.is_empty() {
            self.open_buckets(wanted)?;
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

    #[inline(never)]
    fn open_buckets(&mut self, wanted: impl Fn(Index) -> bool) -> Allocated {
        while self.serving.is_empty() && self.open_next_bucket(&wanted)? {}
        Ok(())
    }

    /// Says whether there was one to open before the heap's next entry.
    #[inline(always)]
    fn open_next_bucket(&mut self, wanted: impl Fn(Index) -> bool) -> Allocated<bool> {
        let current = self.now >> self.width_bits;
        let ahead = self.filled.rotate_right((current % BUCKETS) as u32).trailing_zeros();
        let bucket = current + u64::from(ahead);
        let heap_is_first =
            self.others.peek().is_some_and(|other| other.0.priority() >> self.width_bits < bucket);
        if self.filled == 0 || heap_is_first {
            return Ok(false);
        }
        self.filled &= !(1 << (bucket % BUCKETS));
        let mut place = std::mem::replace(&mut self.heads[(bucket % BUCKETS) as usize], END);
        let (Sorter { entries, keys, order }, mut count) = (&mut self.sorter, 0);
        while count < FEW
            && let Some(&(entry, next)) = self.waiting.get(place as usize)
        {
            (entries[count], keys[count], place) = (entry, entry.key(), next);
            count += usize::from(wanted(entry.cell()));
        }
        if place == END {
            // Counting the entries that follow each one takes more comparisons than a sort, but no
            // guesses. No two are alike, since a cell is queued again only for less.
            for (number, &key) in (0..).zip(&keys[..count]) {
                order[keys[..count].iter().filter(|&&other| other > key).count()] = number;
            }
            self.serving
                .refill(order[..count].iter().map(|&number| entries[usize::from(number)]))?;
            return Ok(true);
        }
        self.serving.refill(entries.iter().copied())?;
        while let Some(&(entry, next)) = self.waiting.get(place as usize) {
            self.serving.try_push(entry)?;
            place = next;
        }
        self.serving.sort_unstable_by_key(|entry| Reverse(entry.key()));
        Ok(true)
    }
}
