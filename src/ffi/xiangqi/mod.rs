//! Xiangqi
//!
//! A point is (x, y). x runs from 0 to 8 and y from 0 to 9, with Red's back rank at y = 0, so the
//! move `h2e2` goes from (7, 2) to (4, 2). A ply is one move by one side.

mod errors;
mod text;

pub use self::{board::*, editor::*, history::*, pieces::*, play::*, referee::*};

pub mod board;

pub mod pieces;

pub mod play;

pub mod history;

pub mod referee;

pub mod editor;
