//! Distances, lines and sight.

use qipan::tactics::{Point, Rect, Topology};

use super::World;

/// Which way a line is bent where it runs exactly between two cells.
#[derive(Clone, Copy)]
pub enum Side {
    Left = 1,
    Right = -1,
}

pub fn reading_order(at: Point) -> (i32, i32) {
    (at.y, at.x)
}

fn square_round(at: Point, radius: u32) -> impl Iterator<Item = Point> {
    let side = 2 * radius + 1;
    Rect::new(at.x - radius as i32, at.y - radius as i32, side, side).points()
}

impl World {
    pub fn is_hex(&self) -> bool {
        !matches!(self.def.topology, Topology::Square4 | Topology::Square8)
    }

    fn axial(&self, Point { x, y }: Point) -> Point {
        match self.def.topology {
            Topology::HexOddR => Point::new(x - (y - (y & 1)) / 2, y),
            Topology::HexEvenR => Point::new(x - (y + (y & 1)) / 2, y),
            Topology::HexOddQ => Point::new(x, y - (x - (x & 1)) / 2),
            Topology::HexEvenQ => Point::new(x, y - (x + (x & 1)) / 2),
            _ => Point::new(x, y),
        }
    }

    pub fn distance(&self, from: Point, to: Point) -> u32 {
        let Point { x, y } = self.axial(to) - self.axial(from);
        match self.def.topology {
            Topology::Square8 => x.abs().max(y.abs()) as u32,
            _ => self.edges_between(from, to),
        }
    }

    /// The distance when only edges may be crossed, and not corners.
    pub fn edges_between(&self, from: Point, to: Point) -> u32 {
        let Point { x, y } = self.axial(to) - self.axial(from);
        let sum = x.abs() + y.abs();
        (if self.is_hex() { (sum + (x + y).abs()) / 2 } else { sum }) as u32
    }

    /// The board's cells within `radius` columns and rows.
    pub fn near(&self, at: Point, radius: u32) -> impl Iterator<Item = Point> {
        square_round(at, radius).filter(|&cell| self.def.bounds.contains(cell))
    }

    pub fn neighbours(&self, at: Point) -> impl Iterator<Item = Point> {
        self.near(at, 1).filter(move |&cell| self.distance(at, cell) == 1)
    }

    /// How far `at` lies along the ray from `origin` through `toward`, and how far to its left.
    /// Each has a scale of its own, in which it is a whole number.
    pub fn bearing(&self, origin: Point, toward: Point, at: Point) -> (i64, i64) {
        let on_screen = |cell: Point| {
            let Point { x, y } = self.axial(cell) - self.axial(origin);
            (i64::from(if self.is_hex() { 2 * x + y } else { x }), i64::from(y))
        };
        let ((ax, ay), (bx, by)) = (on_screen(toward), on_screen(at));
        (ax * bx + ay * by * if self.is_hex() { 3 } else { 1 }, ax * by - ay * bx)
    }

    pub fn degrees_off(&self, origin: Point, toward: Point, at: Point) -> f64 {
        let (along, left) = self.bearing(origin, toward, at);
        let stretch = if self.is_hex() { 3_f64.sqrt() } else { 1.0 };
        (left as f64 * stretch).atan2(along as f64).abs().to_degrees()
    }

    /// The ray's cells, on the board or off it, from the origin: each is one farther by `measure`.
    pub fn ray(
        &self,
        (origin, toward): (Point, Point),
        side: Side,
        measure: fn(&Self, Point, Point) -> u32,
    ) -> impl Iterator<Item = Point> {
        std::iter::successors(Some(origin), move |&last| {
            let length = measure(self, origin, last) + 1;
            square_round(last, 1)
                .filter(|&at| measure(self, origin, at) == length)
                .map(|at| (at, self.bearing(origin, toward, at)))
                .filter(|&(_, (along, _))| along > self.bearing(origin, toward, last).0)
                .min_by_key(|&(_, (_, left))| (left.abs(), left * side as i64))
                .map(|(at, _)| at)
        })
    }

    pub fn sees(&self, from: Point, to: Point) -> bool {
        [Side::Left, Side::Right].into_iter().any(|side| {
            let length = self.edges_between(from, to) as usize + 1;
            let line: Vec<_> =
                self.ray((from, to), side, Self::edges_between).take(length).collect();
            let mut between = line.iter().filter(|&&at| at != from && at != to);
            !line.windows(2).any(|pair| self.screened.contains(&(pair[0], pair[1])))
                && !between.any(|&at| self.obscures(at, from, to))
        })
    }

    fn obscures(&self, at: Point, from: Point, to: Point) -> bool {
        if !self.def.bounds.contains(at) || self.opaque.contains(&self.terrain[self.offset(at)]) {
            return true;
        }
        let (part, whole) = (self.bearing(from, to, at).0, self.bearing(from, to, to).0);
        let eye = |cell| self.height(cell) + i64::from(self.def.eye_height);
        self.def.eye_height > 0
            && self.height(at) * whole >= eye(from) * (whole - part) + eye(to) * part
    }
}
