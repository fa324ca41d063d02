//! A reader-writer lock whose readers don't slow each other down.
//!
//! Readers of one `RwLock` all write to its cache line, which costs a fair part of a query that
//! takes half a microsecond. Here a reader locks only its thread's shard, and a writer locks all.

use std::cell::UnsafeCell;
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

const SHARDS: usize = 8;

#[derive(Default)]
#[repr(align(128))]
struct Shard(RwLock<()>);

/// Poisoning is ignored: a panic has already been reported to the call that met it.
#[derive(Default)]
pub struct ShardedLock<T> {
    shards: [Shard; SHARDS],
    value: UnsafeCell<T>,
}

// SAFETY: the shards give the guarantees of an `RwLock<T>`, and these are its bounds.
unsafe impl<T: Send + Sync> Sync for ShardedLock<T> {}

static THREADS_SEEN: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    static THREAD_NUMBER: usize = THREADS_SEEN.fetch_add(1, Ordering::Relaxed);
}

impl<T> ShardedLock<T> {
    #[inline]
    pub fn read<R>(&self, body: impl FnOnce(&T) -> R) -> R {
        let _held = hold_one(&self.shards);
        // SAFETY: a writer needs every shard, and one is held here.
        body(unsafe { &*self.value.get() })
    }

    #[inline]
    pub fn write<R>(&self, body: impl FnOnce(&mut T) -> R) -> R {
        let _held = AllHeld::new(&self.shards);
        // SAFETY: every shard is held, so there is no reader and no other writer.
        body(unsafe { &mut *self.value.get() })
    }
}

// What follows is kept out of line: every export would otherwise carry its own copy.

#[inline(never)]
fn hold_one(shards: &[Shard; SHARDS]) -> RwLockReadGuard<'_, ()> {
    let shard = &shards[THREAD_NUMBER.with(|number| number % SHARDS)];
    shard.0.read().unwrap_or_else(PoisonError::into_inner)
}

struct AllHeld<'a>(ManuallyDrop<[RwLockWriteGuard<'a, ()>; SHARDS]>);

impl<'a> AllHeld<'a> {
    /// Writers take the shards in one order, so they can't deadlock each other.
    #[inline(never)]
    fn new(shards: &'a [Shard; SHARDS]) -> Self {
        let hold = |shard: &'a Shard| shard.0.write().unwrap_or_else(PoisonError::into_inner);
        Self(ManuallyDrop::new(shards.each_ref().map(hold)))
    }
}

impl Drop for AllHeld<'_> {
    #[inline(never)]
    fn drop(&mut self) {
        // SAFETY: the guards are dropped only here.
        unsafe { ManuallyDrop::drop(&mut self.0) }
    }
}
