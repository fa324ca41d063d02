//! The result of a game.

use godot::prelude::*;
use qipan::ffi;

use super::{GameResult, ResultReason, XiangqiBoard};
use crate::failure::{Fallible, answer};
use crate::output::single;

#[godot_api(secondary)]
impl XiangqiBoard {
    /// Judges the current position. A repetition or the move limit doesn't block further moves, so
    /// stopping the game is up to you.
    #[func]
    fn get_result(&self) -> GameResult {
        answer(|| self.verdict()).0.into()
    }

    /// The first reason for [method get_result] that applies.
    #[func]
    fn get_result_reason(&self) -> ResultReason {
        answer(|| self.verdict()).1.into()
    }

    /// What [method get_result] would say after a legal move, which is not played. Use it to warn a
    /// player that a move would lose by repetition.
    #[func]
    fn get_result_after(&self, from: Vector2i, to: Vector2i) -> GameResult {
        answer(|| self.verdict_after(from, to)).0.into()
    }

    /// What [method get_result_reason] would say after a legal move, which is not played.
    #[func]
    fn get_result_reason_after(&self, from: Vector2i, to: Vector2i) -> ResultReason {
        answer(|| self.verdict_after(from, to)).1.into()
    }
}

impl XiangqiBoard {
    fn verdict(&self) -> Fallible<(i32, i32)> {
        // SAFETY: both are references.
        single(|(result, reason)| unsafe { ffi::xiangqi_result(self.handle, result, reason) })
    }

    fn verdict_after(&self, from: Vector2i, to: Vector2i) -> Fallible<(i32, i32)> {
        // SAFETY: both are references.
        single(|(result, reason)| unsafe {
            ffi::xiangqi_result_after(self.handle, from.x, from.y, to.x, to.y, result, reason)
        })
    }
}
