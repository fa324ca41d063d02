//! Varied starts for games between engines.

use qipan::xiangqi::engine::{Budget, Options, Report, Search};
use qipan::xiangqi::{Game, Settings};

use crate::Result;

const NODES_TO_JUDGE: u64 = 3000;

/// A few random moves, after which neither side leads by more than `lead`.
pub fn random(seed: u64, plies: usize, lead: i32, settings: Settings) -> Result<Game> {
    let mut random = fastrand::Rng::with_seed(seed);
    loop {
        let mut game = Game::new(settings)?;
        for _ in 0..plies {
            if let Some(mv) = random.choice(game.legal_moves().iter().copied()) {
                game.play(mv)?;
            }
        }
        if game.outcome().is_none() && think(&game, NODES_TO_JUDGE, seed)?.score.abs() <= lead {
            return Ok(game);
        }
    }
}

pub fn think(game: &Game, nodes: u64, seed: u64) -> Result<Report> {
    let mut options = Options::default();
    (options.nodes, options.seed) = (Some(nodes), seed);
    Ok(Search::start(game, &options)?.advance(Budget::UNLIMITED)?)
}
