//! The live tactics boards, each with the scratch memory of its queries.

use std::cell::Cell;
use std::sync::{Mutex, MutexGuard, OnceLock, TryLockError};

use super::TacticsBoard;
use crate::ffi::status::*;
use crate::ffi::support::{Failure, Kind, Table, try_box};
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
    #[inline(never)]
    fn scratch(&self) -> Result<MutexGuard<'_, Scratch>, Failure> {
        for _ in 0..LANES {
            match self.lane()?.try_lock() {
                Ok(scratch) => return Ok(scratch),
                // Every query resets what it uses, so a panic leaves nothing that matters.
                Err(TryLockError::Poisoned(scratch)) => return Ok(scratch.into_inner()),
                Err(TryLockError::WouldBlock) => LANE.set((LANE.get() + 1) % LANES),
            }
        }
        Ok(self.lane()?.lock().unwrap_or_else(|scratch| scratch.into_inner()))
    }

    #[inline]
    fn lane(&self) -> Result<&Mutex<Scratch>, Failure> {
        let place = &self.lanes[LANE.get()];
        Ok(&place.get().map_or_else(|| open_lane(place), |lane| Ok(&**lane))?.0)
    }
}

#[cold]
fn open_lane(place: &OnceLock<Box<Lane>>) -> Result<&Lane, Failure> {
    let lane = try_box(Lane::default())?;
    Ok(place.get_or_init(|| lane))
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
    BOARDS.read(board.id, |entry| body(&entry.board, &mut *entry.scratch()?))
}

pub fn change(
    board: TacticsBoard,
    body: impl FnOnce(&mut Board) -> Result<(), Error>,
) -> Result<(), Failure> {
    BOARDS.write(board.id, |entry| Ok(body(&mut entry.board)?))
}

impl From<Error> for Failure {
    #[cold]
    #[inline(never)]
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

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;
    use crate::ffi::support::guard;
    use crate::tactics::{BoardDef, Point, Rect, Topology, Unit};

    fn range_size(board: &Board, scratch: &mut Scratch) -> usize {
        board.move_range(&Unit::new(1, Point::new(4, 4), 0, f32::INFINITY), scratch).unwrap().len()
    }

    #[test]
    fn a_panic_is_a_status_and_every_board_carries_on() {
        let def = BoardDef::new(Topology::Square4, Rect::new(0, 0, 9, 9));
        let [struck, other] = [def; 2].map(|def| insert(Board::new(def).unwrap()).unwrap());
        type Call<'a> = &'a dyn Fn() -> Result<(), Failure>;
        let calls: [(Call, &CStr); 3] = [
            (
                &|| query(struck, |board, scratch| panic!("{} cells", range_size(board, scratch))),
                c"a bug in Qipan: 81 cells",
            ),
            (&|| change(struck, |_| panic!("in a change")), c"a bug in Qipan: in a change"),
            (&|| read(struck, |_| std::panic::panic_any(7)), c"a bug in Qipan: no message"),
        ];
        for (call, message) in calls {
            assert_eq!(guard(call), QIPAN_INTERNAL_ERROR);
            // SAFETY: the message is NUL-terminated, and this thread doesn't replace it meanwhile.
            assert_eq!(unsafe { CStr::from_ptr(qipan_last_error()) }, message);
            for board in [other, struck] {
                let mut size = 0;
                change(board, |board| board.set_allies(0, 2)).unwrap();
                query(board, |board, scratch| {
                    size = range_size(board, scratch);
                    Ok(())
                })
                .unwrap();
                assert_eq!(size, 81);
            }
        }
        [struck, other].into_iter().try_for_each(remove).unwrap();
    }
}
