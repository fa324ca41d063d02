//! Placing and removing pieces.

use std::collections::HashSet;

use qipan::xiangqi::*;

use crate::support::*;

fn red(kind: Kind) -> Piece {
    Piece { color: Color::Red, kind }
}

#[test]
fn an_edit_starts_a_new_game_and_keeps_the_other_ids() {
    let mut game = Game::default();
    play(&mut game, "h2e2 h9g7");
    let mut expected: Vec<_> = game.pieces().collect();
    game.remove_piece(point("a0")).unwrap();
    expected.remove(0);
    assert_eq!(game.pieces().collect::<Vec<_>>(), expected);
    assert_eq!((game.history().len(), game.move_number(), game.plies_since_capture()), (0, 1, 0));
}

#[test]
fn placing_a_general_moves_it() {
    let mut game = Game::default();
    let id = game.piece_at(point("e0")).unwrap().id;
    game.place_piece(red(Kind::General), point("d0")).unwrap();
    assert_eq!((game.piece_at(point("d0")).unwrap().id, game.piece_at(point("e0"))), (id, None));
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut game = Game::default();
    play(&mut game, "h2e2 h7e7 e2e6");
    let before = (fen(&game), line(&game));
    assert_eq!(game.remove_piece(point("e4")), Err(Error::EmptyPoint(point("e4"))));
    assert_eq!(game.remove_piece(point("e0")), Err(PositionError::NoGeneral(Color::Red).into()));
    let too_many = PositionError::TooMany(red(Kind::Horse));
    assert_eq!(game.place_piece(red(Kind::Horse), point("e4")), Err(too_many.into()));
    let in_check = PositionError::CheckOutOfTurn(Color::Black, point("e6"));
    assert_eq!(game.set_side_to_move(Color::Red), Err(in_check.into()));
    assert_eq!((fen(&game), line(&game)), before);
}

#[test]
fn only_a_change_of_rules_drops_the_history() {
    let mut game = Game::default();
    play(&mut game, "h2e2");
    let mut no_limit = Settings::default();
    no_limit.move_limit = None;
    game.set_settings(no_limit).unwrap();
    assert_eq!(line(&game), "h2e2");
    game.set_settings(settings(Rules::Free)).unwrap();
    assert_eq!(line(&game), "");
    game.remove_piece(point("e9")).unwrap();
    assert_eq!(game.set_settings(no_limit), Err(PositionError::NoGeneral(Color::Black).into()));
    assert_eq!(game.settings().rules, Rules::Free);
}

#[test]
fn ids_stay_distinct_through_any_edits() {
    let (mut game, mut rng) = (free(OPENING), fastrand::Rng::with_seed(7));
    for _ in 0..5000 {
        let piece =
            Piece { color: rng.choice(Color::ALL).unwrap(), kind: rng.choice(Kind::ALL).unwrap() };
        let _ = game.place_piece(piece, points().nth(rng.usize(..90)).unwrap());
        let plies = usize::from(rng.u8(..10) == 0);
        play_randomly(&mut game, plies, &mut rng);
        let ids: HashSet<_> = game.pieces().map(|placed| placed.id).collect();
        assert!(ids.len() == game.pieces().count() && ids.iter().all(|id| (1..=32).contains(id)));
    }
}
