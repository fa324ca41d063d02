//! The rules of movement as plainly as they can be put: make the move, and look for a capture of
//! the general. It shares no code with the library.

use qipan::xiangqi::*;

use crate::support::points;

#[derive(Clone)]
pub struct Model([[Option<Piece>; 10]; 9]);

impl Model {
    pub fn of(game: &Game) -> Self {
        let mut model = Self([[None; 10]; 9]);
        game.pieces().for_each(|placed| model.set(placed.point, Some(placed.piece)));
        model
    }

    pub fn at(&self, point: Point) -> Option<Piece> {
        self.0[point.x() as usize][point.y() as usize]
    }

    pub fn set(&mut self, point: Point, piece: Option<Piece>) {
        self.0[point.x() as usize][point.y() as usize] = piece;
    }

    pub fn after(&self, Move { from, to }: Move) -> Self {
        let mut next = self.clone();
        next.set(to, self.at(from));
        next.set(from, None);
        next
    }

    /// How many pieces lie between two points on a line.
    fn between(&self, from: Point, to: Point) -> Option<usize> {
        let (dx, dy) = (to.x() - from.x(), to.y() - from.y());
        let taken = |&step: &i32| self.is_taken(from, step * dx.signum(), step * dy.signum());
        ((dx == 0) != (dy == 0)).then(|| (1..(dx + dy).abs()).filter(taken).count())
    }

    fn is_taken(&self, from: Point, dx: i32, dy: i32) -> bool {
        self.at(Point::new(from.x() + dx, from.y() + dy).unwrap()).is_some()
    }

    pub fn piece_can_go(&self, Move { from, to }: Move) -> bool {
        let Some(Piece { color, kind }) = self.at(from) else { return false };
        let depth = |point: Point| if color == Color::Red { point.y() } else { 9 - point.y() };
        let (dx, dy) = (to.x() - from.x(), to.y() - from.y());
        let (across, along, advance) = (dx.abs(), dy.abs(), depth(to) - depth(from));
        let in_palace = (3..=5).contains(&to.x()) && depth(to) <= 2;
        self.at(to).is_none_or(|other| other.color != color)
            && match kind {
                Kind::General => across + along == 1 && in_palace,
                Kind::Advisor => (across, along) == (1, 1) && in_palace,
                Kind::Elephant => {
                    (across, along) == (2, 2)
                        && depth(to) <= 4
                        && !self.is_taken(from, dx / 2, dy / 2)
                }
                Kind::Horse => across * along == 2 && !self.is_taken(from, dx / 2, dy / 2),
                Kind::Chariot => self.between(from, to) == Some(0),
                Kind::Cannon => self.between(from, to) == Some(self.at(to).iter().len()),
                Kind::Soldier => {
                    (across, advance) == (0, 1) || (across, advance) == (1, 0) && depth(from) > 4
                }
            }
    }

    pub fn checkers(&self, color: Color) -> Vec<Point> {
        let general = |color| Some(Piece { color, kind: Kind::General });
        let to = points().find(|&point| self.at(point) == general(color)).unwrap();
        let faces = |from| self.at(from) == general(!color) && self.between(from, to) == Some(0);
        points().filter(|&from| faces(from) || self.piece_can_go(Move { from, to })).collect()
    }

    pub fn legal_moves(&self, rules: Rules, side: Color) -> Vec<Move> {
        let is_free = rules == Rules::Free;
        let starts = points()
            .filter(|&from| self.at(from).is_some_and(|piece| is_free || piece.color == side));
        let moves = starts.flat_map(|from| points().map(move |to| Move { from, to }));
        let is_safe = |&mv: &Move| is_free || self.after(mv).checkers(side).is_empty();
        moves.filter(|&mv| self.piece_can_go(mv)).filter(is_safe).collect()
    }
}
