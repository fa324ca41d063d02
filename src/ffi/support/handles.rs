//! Generational handles. An id is a kind (8 bits), a generation (40) and a slot (16).

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use super::sharded_lock::ShardedLock;
use super::{Failure, try_box};
use crate::ffi::status::{QIPAN_INVALID_HANDLE, QIPAN_LIMIT_EXCEEDED, QIPAN_MAX_HANDLES};

const SLOT_BITS: u32 = 16;
const KIND_SHIFT: u32 = 56;
const GENERATION_MASK: u64 = (1 << (KIND_SHIFT - SLOT_BITS)) - 1;
const CHUNK_SLOTS: usize = 32;
const CHUNKS: usize = (1 << SLOT_BITS) / CHUNK_SLOTS;

static LIVE_HANDLES: AtomicU32 = AtomicU32::new(0);

/// What a handle refers to.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    TacticsBoard = 1,
    XiangqiBoard,
    #[cfg(feature = "pgn")]
    XiangqiPgn,
    #[cfg(feature = "engine")]
    XiangqiSearch,
}

/// Holds a value with the id that it was given.
type Slot<T> = ShardedLock<Option<(u64, Box<T>)>>;

/// The live objects of one kind.
pub struct Table<T> {
    kind: Kind,
    /// Chunks are never freed or moved, so finding a slot takes no lock.
    /// The list is on the heap because a static one would be part of the library's file.
    chunks: OnceLock<Vec<OnceLock<Vec<Slot<T>>>>>,
    vacancies: Mutex<Vacancies>,
}

struct Vacancies {
    slots: Vec<u16>,
    chunks_made: usize,
    generation: u64,
}

impl<T> Table<T> {
    pub const fn new(kind: Kind) -> Self {
        let vacancies = Vacancies { slots: Vec::new(), chunks_made: 0, generation: 0 };
        Self { kind, chunks: OnceLock::new(), vacancies: Mutex::new(vacancies) }
    }

    /// Don't call this while reading or writing another object: it takes a lock of its own, and
    /// locks taken in no fixed order can deadlock.
    pub fn insert(&self, value: T) -> Result<u64, Failure> {
        let value = try_box(value)?;
        let one_more = |live| (live < QIPAN_MAX_HANDLES).then_some(live + 1);
        if LIVE_HANDLES.fetch_update(Ordering::AcqRel, Ordering::Acquire, one_more).is_err() {
            let message = format_args!("{QIPAN_MAX_HANDLES} handles are alive: destroy some");
            return Err(Failure::new(QIPAN_LIMIT_EXCEEDED, message));
        }
        let id = self.vacant_id().inspect_err(|_| {
            LIVE_HANDLES.fetch_sub(1, Ordering::AcqRel);
        })?;
        self.slot(id)?.write(|slot| *slot = Some((id, value)));
        Ok(id)
    }

    /// Waits for the calls that are using the object, then drops it.
    pub fn remove(&self, id: u64) -> Result<(), Failure> {
        let removed = self.slot(id)?.write(|slot| slot.take_if(|(held, _)| *held == id));
        removed.ok_or_else(|| self.invalid(id))?;
        self.vacancies().slots.push(id as u16);
        LIVE_HANDLES.fetch_sub(1, Ordering::AcqRel);
        Ok(())
    }

    #[inline]
    pub fn read<R>(
        &self,
        id: u64,
        body: impl FnOnce(&T) -> Result<R, Failure>,
    ) -> Result<R, Failure> {
        self.slot(id)?.read(|slot| match slot {
            Some((held, value)) if *held == id => body(value),
            _ => Err(self.invalid(id)),
        })
    }

    pub fn write<R>(
        &self,
        id: u64,
        body: impl FnOnce(&mut T) -> Result<R, Failure>,
    ) -> Result<R, Failure> {
        self.slot(id)?.write(|slot| match slot {
            Some((held, value)) if *held == id => body(value),
            _ => Err(self.invalid(id)),
        })
    }

    #[inline(never)]
    fn slot(&self, id: u64) -> Result<&Slot<T>, Failure> {
        let index = usize::from(id as u16);
        let chunk = self.chunks.get().and_then(|chunks| chunks[index / CHUNK_SLOTS].get());
        let chunk = chunk.ok_or_else(|| self.invalid(id))?;
        Ok(&chunk[index % CHUNK_SLOTS])
    }

    fn vacancies(&self) -> MutexGuard<'_, Vacancies> {
        self.vacancies.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn vacant_id(&self) -> Result<u64, Failure> {
        let mut vacancies = self.vacancies();
        let slot = match vacancies.slots.pop() {
            Some(slot) => slot,
            None => self.add_chunk(&mut vacancies)?,
        };
        vacancies.generation = (vacancies.generation + 1) & GENERATION_MASK;
        Ok((self.kind as u64) << KIND_SHIFT | vacancies.generation << SLOT_BITS | u64::from(slot))
    }

    /// Gives the new chunk's first slot, and lists the others as vacant.
    fn add_chunk(&self, vacancies: &mut Vacancies) -> Result<u16, Failure> {
        let first = vacancies.chunks_made * CHUNK_SLOTS;
        // Room for every slot, so that destroying never allocates.
        vacancies.slots.try_reserve(first + CHUNK_SLOTS)?;
        let chunk = defaults(CHUNK_SLOTS)?;
        let chunks = defaults(if self.chunks.get().is_none() { CHUNKS } else { 0 })?;
        self.chunks.get_or_init(|| chunks)[vacancies.chunks_made].get_or_init(|| chunk);
        vacancies.chunks_made += 1;
        vacancies.slots.extend((first + 1..first + CHUNK_SLOTS).rev().map(|slot| slot as u16));
        Ok(first as u16)
    }

    #[cold]
    #[inline(never)]
    fn invalid(&self, id: u64) -> Failure {
        let cause = match id {
            0 => "is null",
            _ if id >> KIND_SHIFT == self.kind as u64 => "was destroyed, or never created",
            _ => "is of another kind, or made up",
        };
        Failure::new(QIPAN_INVALID_HANDLE, format_args!("the {:?} handle {cause}", self.kind))
    }
}

fn defaults<T: Default>(length: usize) -> Result<Vec<T>, Failure> {
    let mut items = Vec::new();
    items.try_reserve_exact(length)?;
    items.resize_with(length, T::default);
    Ok(items)
}
