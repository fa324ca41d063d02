//! Perpetual check and perpetual chase. `docs/xiangqi.md` states the test in words.

use super::attacks;
use super::bitboard::Bitboard;
use super::position::Position;
use super::{Color, Kind, Move, Outcome, Point, Reason, RepetitionRule};

/// Rules on a cycle: moves that lead from `position` back to it, the two sides taking turns.
/// Gives `None` only under `RepetitionRule::Ignore`. It allocates nothing.
pub(crate) fn judge(
    rule: RepetitionRule,
    position: &Position,
    cycle: impl Iterator<Item = Move> + Clone,
) -> Option<Outcome> {
    let draw = Outcome { winner: None, reason: Reason::Repetition };
    let checks = || blame(Reason::PerpetualCheck, always_checks(position, cycle.clone()));
    let chases = || blame(Reason::PerpetualChase, always_chases(position, cycle.clone()));
    match rule {
        RepetitionRule::Wxf => checks().or_else(chases).or(Some(draw)),
        RepetitionRule::CheckOnly => checks().or(Some(draw)),
        RepetitionRule::Draw => Some(draw),
        RepetitionRule::Ignore => None,
    }
}

/// An offence loses unless both sides commit it.
fn blame(reason: Reason, offenders: [bool; 2]) -> Option<Outcome> {
    match offenders {
        [false, false] => None,
        [true, false] => Some(Outcome { winner: Some(Color::Black), reason }),
        [false, true] => Some(Outcome { winner: Some(Color::Red), reason }),
        [true, true] => Some(Outcome { winner: None, reason: Reason::Repetition }),
    }
}

/// For each side, whether all of its moves give check.
fn always_checks(start: &Position, cycle: impl Iterator<Item = Move>) -> [bool; 2] {
    let (mut position, mut always) = (*start, [true; 2]);
    for mv in cycle {
        let mover = position.side_to_move() as usize;
        position.play(mv);
        always[mover] = always[mover] && position.in_check();
        if always == [false; 2] {
            break;
        }
    }
    always
}

/// For each side, whether all of its moves chase one and the same piece.
fn always_chases(start: &Position, cycle: impl Iterator<Item = Move> + Clone) -> [bool; 2] {
    // For each side, the enemy pieces that every move so far has chased, wherever they now stand.
    let mut victims = Color::ALL.map(|color| possible_victims(start, !color));
    let mut before = *start;
    for (mv, reply) in cycle.clone().zip(cycle.cycle().skip(1)) {
        let mover = before.side_to_move();
        let after = before.after(mv);
        let hunted = victims[mover as usize].into_iter();
        victims[mover as usize] =
            hunted.filter(|&at| chases(&before, mv, &after, reply, at)).collect();
        victims[!mover as usize] =
            victims[!mover as usize].into_iter().map(|at| follow(at, mv)).collect();
        if victims == [Bitboard::EMPTY; 2] {
            break;
        }
        before = after;
    }
    victims.map(|victims| !victims.is_empty())
}

/// Where the piece on a point stands after a move.
fn follow(point: Point, mv: Move) -> Point {
    if point == mv.from { mv.to } else { point }
}

/// Whether the move makes a new threat on the victim, which the reply lifts.
fn chases(before: &Position, mv: Move, after: &Position, reply: Move, victim: Point) -> bool {
    threateners(after, victim).any(|attacker| {
        let origin = follow(attacker, Move { from: mv.to, to: mv.from });
        let earlier = Move { from: origin, to: victim };
        let later = Move { from: attacker, to: follow(victim, reply) };
        let defends =
            || can_capture(before, earlier) && threateners(before, origin).next().is_some();
        !is_threat(before, earlier) && !is_threat(&after.after(reply), later) && !defends()
    })
}

/// The pieces that have a threat on the victim.
fn threateners(position: &Position, victim: Point) -> impl Iterator<Item = Point> {
    let enemies =
        position.piece_at(victim).map_or(Bitboard::EMPTY, |piece| position.side(!piece.color));
    enemies.into_iter().filter(move |&from| is_threat(position, Move { from, to: victim }))
}

/// Generals, and soldiers short of the river, are never chased.
fn possible_victims(position: &Position, color: Color) -> Bitboard {
    let exempt = position.kind(Kind::General) | position.kind(Kind::Soldier) & attacks::half(color);
    position.side(color) & !exempt
}

fn is_threat(position: &Position, capture: Move) -> bool {
    let Move { from, to } = capture;
    let (Some(attacker), Some(victim)) = (position.piece_at(from), position.piece_at(to)) else {
        return false;
    };
    let offers_exchange =
        || attacker.kind == victim.kind && can_capture(position, Move { from: to, to: from });
    let outranked = victim.kind == Kind::Chariot && attacker.kind != Kind::Chariot;
    !matches!(attacker.kind, Kind::General | Kind::Soldier)
        && possible_victims(position, victim.color).contains(to)
        && can_capture(position, capture)
        && !offers_exchange()
        && (outranked || !can_recapture(position, capture, victim.color))
}

fn can_capture(position: &Position, capture: Move) -> bool {
    is_playable(position, capture, position)
}

fn can_recapture(position: &Position, capture: Move, defender: Color) -> bool {
    let after = position.after(capture);
    let mut defenders = after.side(defender).into_iter();
    defenders.any(|from| is_playable(&after, Move { from, to: capture.to }, position))
}

/// Legality whoever's turn it is, and disregarding any check that already stands in `judged`.
fn is_playable(position: &Position, mv: Move, judged: &Position) -> bool {
    position.piece_at(mv.from).is_some_and(|piece| {
        position.reach(piece, mv.from).contains(mv.to)
            && !position.after(mv).checkers(piece.color).meets(!judged.checkers(piece.color))
    })
}
