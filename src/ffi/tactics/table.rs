//! The live tactics boards, each with the scratch memory of its queries.

use std::cell::Cell;
use std::sync::{Mutex, MutexGuard, OnceLock, TryLockError};

use super::TacticsBoard;
use crate::ffi::status::*;
use crate::ffi::support::{Failure, Kind, Table};
use crate::tactics::{Board, Error, ErrorKind, Scratch};

/// How many queries can run on one board at once before the next one waits.
const LANES: usize = 64;

static BOARDS: Table<Entry> = Table::new(Kind::TacticsBoard);

thread_local! {
    /// A thread keeps to its lane until it finds it taken, so lanes multiply only under real overlap.
    static LANE: Cell<usize> = const { Cell::new(0) };
}

#[derive(Default)]
#[repr(align(128))]
struct Lane(Mutex<Scratch>);

struct Entry {
    board: Board,
    lanes: [OnceLock<Box<Lane>>; LANES],
}

impl Entry {
    #[inline]
    fn scratch(&self) -> MutexGuard<'_, Scratch> {
        let lane = || &self.lanes[LANE.get()].get_or_init(Box::default).0;
        for _ in 0..LANES {
            match lane().try_lock() {
                Ok(scratch) => return scratch,
                // Every query resets what it uses, so a panic leaves nothing that matters.
                Err(TryLockError::Poisoned(scratch)) => return scratch.into_inner(),
                Err(TryLockError::WouldBlock) => LANE.set((LANE.get() + 1) % LANES),
            }
        }
        lane().lock().unwrap_or_else(|scratch| scratch.into_inner())
    }
}

pub fn insert(board: Board) -> Result<TacticsBoard, Failure> {
    let id = BOARDS.insert(Entry { board, lanes: [const { OnceLock::new() }; LANES] })?;
    Ok(TacticsBoard { id })
}

pub fn remove(board: TacticsBoard) -> Result<(), Failure> {
    BOARDS.remove(board.id)
}

pub fn read<R>(
    board: TacticsBoard,
    body: impl FnOnce(&Board) -> Result<R, Failure>,
) -> Result<R, Failure> {
    BOARDS.read(board.id, |entry| body(&entry.board))
}

#[inline]
pub fn query(
    board: TacticsBoard,
    body: impl FnOnce(&Board, &mut Scratch) -> Result<(), Failure>,
) -> Result<(), Failure> {
    BOARDS.read(board.id, |entry| body(&entry.board, &mut entry.scratch()))
}

pub fn change(
    board: TacticsBoard,
    body: impl FnOnce(&mut Board) -> Result<(), Error>,
) -> Result<(), Failure> {
    BOARDS.write(board.id, |entry| Ok(body(&mut entry.board)?))
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error.kind() {
            ErrorKind::OutOfBounds => QIPAN_OUT_OF_BOUNDS,
            ErrorKind::LimitExceeded => QIPAN_LIMIT_EXCEEDED,
            ErrorKind::OutOfMemory => QIPAN_OUT_OF_MEMORY,
            ErrorKind::InvalidArgument => QIPAN_INVALID_ARGUMENT,
        };
        Self::new(status, error)
    }
}
