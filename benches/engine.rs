//! The opponent in a frame loop: what slicing costs, and how well a slice keeps to its time.

mod support;

use std::time::{Duration, Instant};

use qipan::xiangqi::engine::{Budget, Options, Search, State};
use qipan::xiangqi::{Game, Settings};

const SLICE: Duration = Duration::from_millis(2);
const MOST_OVERRUN: Duration = Duration::from_millis(1);
/// Slices must keep this much of the speed of one long call.
const LEAST_SPEED: f64 = 0.9;

const POSITIONS: [(&str, &str); 3] = [
    ("opening", "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w"),
    ("middle game", "2bakab2/3r5/2n1c1n2/p3p1R1p/2p6/6P2/P1Pr4P/C1N1C1N2/4A4/1RB1KAB2 w"),
    ("ending", "2b1ka3/4a4/4b4/p3n4/8p/2P1N4/P7P/3CB4/4A4/2BAK4 w"),
];

fn start(game: &Game) -> Search {
    Search::start(game, &Options::default()).unwrap()
}

/// Gives the time of each call.
fn advance_to_the_end(search: &Search, budget: Budget) -> Vec<Duration> {
    let mut times = Vec::new();
    while search.report().state == State::Running {
        let began = Instant::now();
        search.advance(budget).unwrap();
        times.push(began.elapsed());
    }
    times
}

fn main() {
    if !support::wanted("opponent") {
        return;
    }
    let mut slices = Vec::new();
    for (name, fen) in POSITIONS {
        let game = Game::from_fen(fen, Settings::default()).unwrap();
        let mut sliced = || slices.extend(advance_to_the_end(&start(&game), Budget::time(SLICE)));
        let mut nodes = 0;
        let mut whole = || nodes = start(&game).advance(Budget::UNLIMITED).unwrap().nodes;
        let [sliced, whole, starting] =
            support::race([&mut sliced, &mut whole, &mut || drop(start(&game))]);
        support::report(
            &format!("opponent, {name}: slices against one call"),
            sliced,
            whole,
            LEAST_SPEED,
        );
        let (speed, kept) = (nodes as f64 / whole.as_secs_f64(), whole.div_duration_f64(sliced));
        println!(
            "  {speed:.0} nodes a second, {:.1}% of it in slices; {starting:.0?} to start",
            100.0 * kept
        );
    }
    slices.sort();
    let overrun = |percent: usize| slices[slices.len() * percent / 100].saturating_sub(SLICE);
    let verdict = if overrun(99) < MOST_OVERRUN { "met" } else { "MISSED" };
    println!(
        "opponent, overrun of {} slices of {SLICE:?}: median {:.0?}, 99th percentile {:.0?}  under {MOST_OVERRUN:?} {verdict}",
        slices.len(),
        overrun(50),
        overrun(99),
    );
}
