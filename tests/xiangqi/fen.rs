//! FEN. What we write is a stored format.

use qipan::xiangqi::*;

use crate::support::*;

#[test]
fn the_written_form_is_pinned() {
    let mut game = Game::default();
    assert_eq!(fen(&game), OPENING);
    play(&mut game, "h2e2 h9g7 h0g2");
    assert_eq!(
        fen(&game),
        "rnbakab1r/9/1c4nc1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C1N2/9/RNBAKAB1R b - - 3 2"
    );
}

#[test]
fn dialects_mean_the_same() {
    let board = OPENING.split(' ').next().unwrap();
    let wxf = board.replace('n', "h").replace('b', "e").replace('N', "H").replace('B', "E");
    for text in [
        board.to_owned(),
        format!("{wxf} r"),
        format!("{board} W - -"),
        format!("{board} w 0 1"),
        format!("{board} w - - 0 0"),
        format!("{board}[] w - - 0 1"),
        format!("{board} w - - 0 1 []"),
        format!("\u{feff} {}\u{a0}\tw  -  - 0  1\r\n", board.replace('/', " / ")),
        board.replace("/9/", "/45/"),
    ] {
        assert_eq!(fen(&standard(&text)), OPENING, "{text:?}");
    }
}

#[test]
fn each_fault_has_its_message() {
    let kings = |rest: &str| format!("3k5/9/9/9/9/9/9/9/9/4K4 {rest}");
    for (text, message) in [
        ("", "a FEN has 10 ranks with / between them, but this has 1"),
        ("9/9/9/9/9/9/9/9/9/9/9", "a FEN has 10 ranks with / between them, but this has 11"),
        ("4k99/9/9/9/9/9/9/9/9/3K5", "rank 9 of the FEN has 23 points, not 9"),
        ("4k4/9/9/9/9/9/9/9/9/3K4", "rank 0 of the FEN has 8 points, not 9"),
        (
            "4k4/9/9/q8/9/9/9/9/9/3K5",
            "rank 6 of the FEN has 'q', which is not a piece or a digit from 1 to 9",
        ),
        (&kings("red"), "the FEN's side to move is \"red\", not w, r or b"),
        (&kings("w - - -1 1"), "the FEN has \"-1\" where a counter from 0 to 4294967295 should be"),
        (&kings("w - - 0 1 moves h2e2"), "the FEN goes on after its move number, with \"moves\""),
        (
            &kings(&" ".repeat(1001)),
            "the text has 1025 bytes, but a FEN or a move has at most 1024",
        ),
        ("9/9/9/9/9/9/9/9/9/3K5", "Black has no general, which only free rules allow"),
        ("4k4/9/9/9/9/9/9/9/9/3KK4", "Red has more than 1 general"),
        ("4k4/rrr6/9/9/9/9/9/9/9/3K5", "Black has more than 2 chariots"),
        ("4k4/9/9/9/9/9/9/9/9/K8", "Red's general on a0 is outside its palace"),
        ("4k4/9/9/9/9/9/9/9/9/4K4", "the generals face each other, which only free rules allow"),
        ("R3k4/9/9/9/9/9/9/9/9/3K5 w", "Black is in check from a9, but it is not Black's turn"),
    ] {
        assert_eq!(Game::from_fen(text, Settings::default()).unwrap_err().to_string(), message);
    }
    standard(&kings(&" ".repeat(1000)));
}

#[test]
fn counters_stop_at_their_greatest_value_and_undo_restores_them() {
    let start = "3k5/9/9/9/9/9/9/9/9/5K3 b - - 4294967294 4294967295";
    let mut game = standard(start);
    play(&mut game, "d9d8 f0f1 d8d9");
    assert_eq!((game.plies_since_capture(), game.move_number()), (u32::MAX, u32::MAX));
    game.seek(0).unwrap();
    assert_eq!(fen(&game), start);
}

#[test]
fn a_position_reads_back_with_the_same_hash() {
    for game in sample_games(4, 500) {
        let again = Game::from_fen(&fen(&game), game.settings()).unwrap();
        assert_eq!((fen(&again), again.position_hash()), (fen(&game), game.position_hash()));
    }
}

#[test]
fn a_mangled_fen_is_refused_or_can_be_played_from() {
    let (mut rng, mut accepted) = (fastrand::Rng::with_seed(5), 0);
    for _ in 0..20_000 {
        if let Ok(mut game) = Game::from_fen(&mangle(OPENING, &mut rng), Settings::default()) {
            play_randomly(&mut game, 4, &mut rng);
            assert_eq!(fen(&standard(&fen(&game))), fen(&game));
            accepted += 1;
        }
    }
    assert!((100..10_000).contains(&accepted), "{accepted}");
}
