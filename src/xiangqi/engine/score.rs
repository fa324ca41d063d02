//! Scores, for the side to move. A soldier across the river is worth about 100.

pub type Score = i32;

/// The deepest that a line is followed.
pub const MAX_PLY: usize = 96;

pub const INFINITE: Score = 31_000;
/// Mate is worth this, less the plies until it happens.
pub const MATE: Score = 30_000;
/// The same for a win by the repetition rules. Those depend on the path to a position, which the
/// table forgets, so they are never announced as mates.
pub const FORFEIT: Score = 20_000;
/// No evaluation reaches this, and every win exceeds it.
pub const DECISIVE: Score = 10_000;

pub fn is_decisive(score: Score) -> bool {
    score.abs() >= DECISIVE
}

/// Plies until either side is mated, if the score says that one is.
pub fn plies_to_mate(score: Score) -> Option<i32> {
    (score.abs() > FORFEIT).then_some(MATE - score.abs())
}

/// Moves a win or loss further off, or nearer if `plies` is negative.
pub fn delayed(score: Score, plies: i32) -> Score {
    if is_decisive(score) { score - score.signum() * plies } else { score }
}
