//! Fits the evaluation's weights to the opponent's games against itself. See `docs/opponent.md`.

mod fit;
#[path = "../match/opening.rs"]
mod opening;
mod self_play;
// The evaluation is no part of the library's interface, so the tuner compiles its own copy.
#[allow(dead_code, unused_imports, clippy::all)]
#[path = "../../src/xiangqi/mod.rs"]
mod xiangqi;

use std::error::Error;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const USAGE: &str = "usage: tune play FIRST_SEED GAMES NODES > SAMPLES
       tune fit WEIGHTS_RS < SAMPLES";

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["play", first, games, nodes] => {
            let (first, games, nodes): (u64, u64, u64) =
                (first.parse()?, games.parse()?, nodes.parse()?);
            (first..first + games).try_for_each(|seed| self_play::print_samples(seed, nodes))
        }
        ["fit", path] => fit::rewrite(path),
        _ => {
            eprintln!("{USAGE}");
            std::process::exit(2)
        }
    }
}
