//! Any text is refused as a FEN, or gives a position from which every move can be played.

#![no_main]

#[expect(dead_code, reason = "it writes no moves")]
mod support;

use qipan::xiangqi::Game;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for settings in support::each_rule_set() {
        match Game::from_fen(text, settings) {
            Ok(game) => play_every_move(game),
            Err(error) => assert!(!error.to_string().is_empty()),
        }
    }
});

fn play_every_move(mut game: Game) {
    let start = game.fen().to_string();
    for &mv in game.legal_moves().iter() {
        game.play(mv).expect("a listed move is legal");
        game.outcome();
        game.undo().expect("a move was played");
    }
    assert_eq!(game.fen().to_string(), start);
    support::check_game(game);
}
