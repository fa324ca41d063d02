//! Undo, redo and the moves played.

use godot::global::Error;
use godot::prelude::*;
use qipan::ffi;

use super::play::{XiangqiMove, ends};
use super::{XiangqiBoard, XiangqiPiece};
use crate::arguments::narrow;
use crate::failure::{Fallible, answer, change, check};
use crate::output::{objects, single};

/// A move of a board's history, with the pieces that took part.
#[derive(GodotClass)]
#[class(no_init)]
pub struct XiangqiPlayedMove {
    /// The point that the piece left.
    #[var(no_set)]
    from: Vector2i,
    /// The point that it went to.
    #[var(no_set)]
    to: Vector2i,
    /// The piece that moved, as it stood before.
    #[var(no_set)]
    moved: Option<Gd<XiangqiPiece>>,
    /// The piece that it captured, or `null`.
    #[var(no_set)]
    captured: Option<Gd<XiangqiPiece>>,
    /// The number that a move list gives it. Red's move and Black's reply share one.
    #[var(no_set)]
    move_number: u32,
}

#[godot_api(secondary)]
impl XiangqiBoard {
    /// Takes back the last move. It is an error if [method get_ply_count] is 0.
    #[func]
    fn undo(&self) -> Error {
        change(|| check(ffi::xiangqi_undo(self.handle)))
    }

    /// Plays the move that was last undone. It is an error if [method get_redo_count] is 0.
    #[func]
    fn redo(&self) -> Error {
        change(|| check(ffi::xiangqi_redo(self.handle)))
    }

    /// Undoes or redoes moves until this many stand played, as a replay's slider does.
    #[func]
    fn seek(&self, ply: i64) -> Error {
        change(|| check(ffi::xiangqi_seek(self.handle, narrow(ply, "ply")?)))
    }

    /// The moves that stand played, from the first.
    #[func]
    fn get_history(&self) -> Array<Gd<XiangqiMove>> {
        answer(|| Ok(objects(list!(ffi::xiangqi_history, self.handle)?, XiangqiMove::from_c)))
    }

    /// One move of the game, counted from 0. Those that can be redone count too, and -1 is the latest
    /// that stands played.
    #[func]
    fn get_played_move(&self, #[opt(default = -1)] ply: i64) -> Option<Gd<XiangqiPlayedMove>> {
        answer(|| {
            let ply = self.ply_from_start(ply)?;
            // SAFETY: `out` is a reference.
            let played = single(|out| unsafe { ffi::xiangqi_played_move(self.handle, ply, out) })?;
            let (from, to) = ends(played.points);
            let [moved, captured] = [played.moved, played.captured].map(XiangqiPiece::if_any);
            let move_number = played.move_number;
            Ok(Some(Gd::from_object(XiangqiPlayedMove { from, to, moved, captured, move_number })))
        })
    }
}

impl XiangqiBoard {
    pub(super) fn ply_from_start(&self, ply: i64) -> Fallible<u32> {
        narrow(if ply < 0 { ply + i64::from(self.state().plies) } else { ply }, "ply")
    }
}
