//! Forced wins.

use qipan::xiangqi::engine::{Budget, Options, Search, State};
use qipan::xiangqi::{Game, Reason};

use crate::{game, think};

const NODES: u64 = 50_000;

/// Each with the number of moves in its quickest mate.
const MATES: &[(i32, &str)] = &[
    (1, "9/5R1C1/3ak4/3P5/9/p5P2/9/4B4/9/1cBAKA1r1 w"),
    (1, "5a3/4a4/2C2k3/1N6p/p3p4/2Bn5/8P/B5n2/9/3AKA3 w"),
    (2, "4ka3/9/b8/4R4/9/9/2P1r3P/5K3/9/5c3 b"),
    (2, "2bk5/4a1N2/9/8p/9/1p7/4p4/3np4/9/2cK1A3 b"),
    (3, "3akab2/9/4b4/p8/4PN3/6P1p/3r5/n3B4/4A4/3AK1B2 b"),
    (3, "9/3k3r1/3aRR3/9/8p/9/6P1P/9/4AC3/3AK4 w"),
    (4, "2ba1ab2/5k2C/2R6/p1p6/6p1p/9/P1P1N1P1P/9/4C4/2BAKAB2 w"),
    (4, "2baka3/8r/4b4/4p4/p3c4/9/6p2/4B1n2/4A4/2B1KA3 b"),
    (5, "2baka3/8r/4b4/4p4/p5c2/9/6p2/4B1n2/9/2BAKA3 b"),
];

/// Plays the opponent's choice against every defence, until the referee says that it has won.
fn assert_wins_within(game: &mut Game, moves: i32) {
    let attacker = game.side_to_move();
    let search = Search::start(game, &Options::default()).unwrap();
    while !search.report().mate().is_some_and(|mate| (1..=moves).contains(&mate)) {
        assert_eq!(search.report().state, State::Running, "{}", game.fen());
        search.advance(Budget::nodes(100)).unwrap();
    }
    let report = search.report();
    game.play(report.best_move()).unwrap();
    assert!(game.outcome().is_none_or(|outcome| outcome.winner == Some(attacker)));
    for defence in game.legal_moves() {
        game.play(defence).unwrap();
        assert_wins_within(game, moves - 1);
        game.undo().unwrap();
    }
    game.undo().unwrap();
}

#[test]
fn it_mates_in_one_to_five_against_every_defence() {
    for &(moves, fen) in MATES {
        assert_eq!(think(&game(fen, ""), NODES).mate(), Some(moves), "{fen}");
        assert_wins_within(&mut game(fen, ""), moves);
    }
}

#[test]
fn the_defender_sees_the_mate_coming() {
    for &(moves, fen) in MATES.iter().filter(|(moves, _)| *moves > 1) {
        let mut game = game(fen, "");
        game.play(think(&game, NODES).best_move()).unwrap();
        assert_eq!(think(&game, NODES).mate(), Some(1 - moves), "{fen}");
    }
}

#[test]
fn stalemate_is_a_win() {
    let mut game = game("3k5/9/4P4/9/9/9/9/9/9/5K3 w", "");
    let report = think(&game, NODES);
    assert_eq!(report.mate(), Some(1));
    game.play(report.best_move()).unwrap();
    assert_eq!(game.outcome().unwrap().reason, Reason::Stalemate);
}
