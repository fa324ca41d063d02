//! Makes the samples: lines of `FEN;score;result`, both for the side to move.

use qipan::xiangqi::Settings;

use crate::{Result, opening};

/// Lopsided starts teach what material is worth.
const OPENING_LEAD: i32 = 350;
/// A game is given to the side that leads by this much.
const WINNING_LEAD: i32 = 1300;
/// Shuffling teaches little, so it is cut short.
const PLIES_WITHOUT_CAPTURE: u32 = 50;

pub fn print_samples(seed: u64, nodes: u64) -> Result<()> {
    let mut game = opening::random(seed, 4 + seed as usize % 8, OPENING_LEAD, Settings::default())?;
    let mut samples = Vec::new();
    let winner = loop {
        if let Some(outcome) = game.outcome() {
            break outcome.winner;
        }
        let (report, mover) = (opening::think(&game, nodes, seed)?, game.side_to_move());
        let leader = if report.score > 0 { mover } else { !mover };
        if report.score.abs() >= WINNING_LEAD {
            break Some(leader);
        }
        if game.plies_since_capture() >= PLIES_WITHOUT_CAPTURE {
            break (report.score.abs() >= WINNING_LEAD / 2).then_some(leader);
        }
        // An evaluation is asked only to judge quiet positions.
        let is_quiet =
            game.checkers().count() == 0 && game.piece_at(report.best_move().to).is_none();
        if is_quiet && game.plies_since_capture() < PLIES_WITHOUT_CAPTURE / 2 {
            samples.push((game.fen(), report.score, mover));
        }
        game.play(report.best_move())?;
    };
    for (fen, score, mover) in samples {
        let result = winner.map_or(0.5, |winner| f32::from(winner == mover));
        println!("{fen};{score};{result}");
    }
    Ok(())
}
