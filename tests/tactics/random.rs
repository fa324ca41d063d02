//! Seeded boards, each with a twin in the model, that mix the rules and are edited between queries.

use fastrand::Rng;
use qipan::tactics::{
    Board, BoardDef, Corners, Edge, Link, Point, Rect, Scratch, TerrainRules, Topology, Unit, VOID,
    attack_distances,
};

use crate::model::{World, overlap, reading_order};

pub const TOPOLOGIES: [Topology; 7] = [
    Topology::Square4,
    Topology::Square8,
    Topology::HexOddR,
    Topology::HexEvenR,
    Topology::HexOddQ,
    Topology::HexEvenQ,
    Topology::HexAxial,
];
const ROUNDS: u32 = 4;
const TEAMS: [u32; 4] = [0, 1, 7, 63];
const MOVEMENTS: [u32; 3] = [0, 1, 255];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Rule {
    Alliances,
    Crossing,
    Zones,
    Surcharges,
    Heights,
    Edges,
    Links,
    EndingTerrain,
    LargeUnits,
    Fog,
    FreeSteps,
    Sight,
}

const RULES: [Rule; 12] = {
    use Rule::*;
    [
        Alliances,
        Crossing,
        Zones,
        Surcharges,
        Heights,
        Edges,
        Links,
        EndingTerrain,
        LargeUnits,
        Fog,
        FreeSteps,
        Sight,
    ]
};

pub struct Case {
    pub rng: Rng,
    pub world: World,
    pub board: Board,
    seed: u64,
    rules: Vec<Rule>,
    terrains: Vec<u8>,
    prices: &'static [f32],
    asker: Option<Unit>,
}

/// Runs `test` several times on each of `boards` boards. One scratch serves them all.
pub fn for_each_case(boards: u64, mut test: impl FnMut(&mut Case, &mut Scratch)) {
    let effort = std::env::var("QIPAN_EFFORT").map_or(1, |text| text.parse().unwrap());
    let mut scratch = Scratch::default();
    for seed in 0..boards * effort {
        let mut case = Case::new(seed);
        let mut earlier = (case.world.clone(), case.board.clone());
        for _ in 0..ROUNDS {
            test(&mut case, &mut scratch);
            // Going back to a clone shows that it didn't share in the edits since.
            match case.rng.u8(0..4) {
                0 => earlier = (case.world.clone(), case.board.clone()),
                1 => {
                    std::mem::swap(&mut earlier.0, &mut case.world);
                    std::mem::swap(&mut earlier.1, &mut case.board);
                }
                _ => {}
            }
            case.edit();
        }
    }
}

impl Drop for Case {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let Self { seed, rules, asker, world, .. } = self;
            eprintln!("seed {seed} with {rules:?}\nasking for {asker:?}\n{world:?}");
        }
    }
}

impl Case {
    fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let def = random_def(&mut rng);
        // Boards with few rules or none are the ones that the fast kernels serve.
        let share = rng.choice([0.0, 0.0, 0.1, 0.25, 0.5, 1.0]).unwrap();
        let mut rules: Vec<_> = RULES.into_iter().filter(|_| rng.f32() < share).collect();
        rules.extend(rng.choice([Some(Rule::Zones), None, None]).unwrap());
        let prices: [&[f32]; 7] = [
            &[1.0],
            &[1.0, 1.0, 2.0, 3.0],
            &[1.0, 1.0, 2.0, 3.0],
            &[0.5, 1.0, 1.5, 2.0],
            &[1.0, 0.67, 1.5, 2.5],
            &[2.0, 3.0, 4.0, 5.0, 7.0, 9.0],
            &[0.2, 1.0, 1.0 / 3.0, 0.000_1, 99_999.0],
        ];
        let mut terrains: Vec<_> = (0..rng.usize(1..7)).map(|_| rng.u8(..)).collect();
        if rng.bool() {
            terrains = (0..terrains.len() as u8).collect();
        }
        let (world, board) = (World::new(def), Board::new(def).unwrap());
        let prices = rng.choice(prices).unwrap();
        let mut case = Self { rng, world, board, seed, rules, terrains, prices, asker: None };

        MOVEMENTS.into_iter().for_each(|movement| case.set_movement(movement));
        case.paint(def.bounds);
        let cells = case.world.terrain.len();
        for _ in 0..case.rng.usize(0..=(cells / 4).min(40)) {
            case.place_unit();
        }
        (0..case.rng.usize(0..=cells / 3)).for_each(|_| case.set_edge());
        (0..case.rng.usize(0..8)).for_each(|_| case.set_link());
        (0..2).for_each(|_| case.set_allies());
        case.set_opacity();
        case
    }

    fn edit(&mut self) {
        for _ in 0..self.rng.usize(0..6) {
            match self.rng.u8(0..11) {
                0 | 1 => {
                    let (at, bounds) = (self.cell(), self.world.def.bounds);
                    let width = self.rng.u32(1..=bounds.width - (at.x - bounds.x) as u32);
                    let height = self.rng.u32(1..=bounds.height - (at.y - bounds.y) as u32);
                    self.paint(Rect::new(at.x, at.y, width, height));
                }
                2 => {
                    let movement = self.pick(&MOVEMENTS);
                    self.set_movement(movement);
                }
                3 => self.place_unit(),
                4 => self.remove_unit(),
                5 => self.swap_units(),
                6 => self.set_edge(),
                7 => self.set_link(),
                8 => self.remove_link(),
                9 => self.set_allies(),
                _ => self.set_opacity(),
            }
        }
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    /// True one time in `odds`, on a board that has the rule.
    fn uses(&mut self, rule: Rule, odds: u32) -> bool {
        self.rules.contains(&rule) && self.rng.u32(..odds) == 0
    }

    pub fn cell(&mut self) -> Point {
        let Rect { x, y, width, height } = self.world.def.bounds;
        Point::new(x + self.rng.u32(..width) as i32, y + self.rng.u32(..height) as i32)
    }

    /// Mostly a cell near `at`.
    pub fn cell_near(&mut self, at: Point) -> Point {
        let radius = self.pick(&[1, 2, 4, 8]);
        let near: Vec<_> = self.world.near(at, radius).collect();
        if self.rng.u8(..4) == 0 { self.cell() } else { self.pick(&near) }
    }

    pub fn team(&mut self) -> u32 {
        self.pick(&TEAMS)
    }

    /// A unit to ask about: one on the board, the same somewhere else, or a stranger.
    pub fn asker(&mut self) -> Unit {
        let mut unit = self.unit();
        if let Some(&placed) = self.rng.choice(&self.world.units) {
            match self.rng.u8(..4) {
                0 | 1 => unit = placed,
                2 => unit.id = placed.id,
                _ => {}
            }
        }
        if self.rng.u8(..3) == 0 {
            unit.points = self.pick(&[9.0, 12.0, 15.0, 16.0, 20.0, 31.0, 33.0, 1e5, f32::INFINITY]);
        }
        if self.world.terrain.len() < 200 && self.rng.u8(..12) == 0 {
            unit.attack_distances = self.rng.u64(..) >> self.pick(&[0, 40, 55]);
        }
        *self.asker.insert(unit)
    }

    fn unit(&mut self) -> Unit {
        let id = if self.rng.u8(..8) == 0 { self.rng.u32(1..) } else { self.rng.u32(1..100) };
        let most = if self.rng.u8(..20) == 0 { 34 } else { 8 };
        let points = self.rng.u8(..=most) as f32 + self.pick(&[0.0, 0.0, 0.0, 0.5, 0.99]);
        let mut unit = Unit::new(id, self.cell(), self.team(), points);
        unit.movement = self.pick(&MOVEMENTS);
        let bands = [(1, 1), (1, 1), (1, 2), (2, 2), (2, 3), (0, 1), (3, 5), (1, 0)];
        for _ in 0..self.pick(&[1, 1, 2]) {
            let (min, max) = self.pick(&bands);
            unit.attack_distances |= attack_distances(min, max);
        }
        unit.move_or_fire = self.rng.u8(..8) == 0;
        unit.needs_sight = self.uses(Rule::Sight, 2);
        unit.exerts_zoc = self.uses(Rule::Zones, 2) || self.uses(Rule::Surcharges, 2);
        unit.ignores_zoc = self.uses(Rule::Zones, 6);
        if self.uses(Rule::Surcharges, 2) {
            unit.zoc_cost = self.pick(&[0.5, 1.0, 1.0, 2.0, f32::INFINITY]);
        }
        unit.crosses_enemies = self.uses(Rule::Crossing, 3);
        unit.solid = self.uses(Rule::Crossing, 4);
        unit.climb = self.uses(Rule::Heights, 2).then(|| self.pick(&[0, 1, 2, u32::MAX]));
        unit.drop = self.uses(Rule::Heights, 2).then(|| self.pick(&[0, 1, 3]));
        unit.ignores_walls = self.uses(Rule::Edges, 5);
        unit.keys = self.rng.u32(..4);
        unit.sees_hidden = self.uses(Rule::Fog, 5);
        if self.uses(Rule::Fog, 2) {
            unit.hidden_from = self.rng.u64(..) | self.rng.u64(..);
        }
        if self.uses(Rule::LargeUnits, 3) && !self.world.is_hex() {
            (unit.width, unit.height) = self.pick(&[(2, 2), (2, 1), (1, 2), (3, 2), (1, 8)]);
            if !self.world.holds(&unit, unit.at) {
                (unit.width, unit.height) = (1, 1);
            }
        }
        unit
    }

    fn place_unit(&mut self) {
        let unit = self.unit();
        self.set_units(&[unit]);
    }

    fn swap_units(&mut self) {
        if let [mut a, mut b] = self.rng.choose_multiple(self.world.units.iter().copied(), 2)[..] {
            std::mem::swap(&mut a.at, &mut b.at);
            self.set_units(&[a, b]);
        }
    }

    /// Sets the units if the model has room for them, and checks that the board agrees.
    fn set_units(&mut self, units: &[Unit]) {
        let mut all = self.world.units.clone();
        all.retain(|old| units.iter().all(|new| new.id != old.id));
        all.extend(units);
        all.sort_by_key(|unit| unit.id);
        let fits = units.iter().all(|unit| {
            self.world.holds(unit, unit.at)
                && all.iter().all(|other| other.id == unit.id || !overlap(unit, other))
        });
        assert_eq!(self.board.set_units(units).is_ok(), fits, "{units:?}");
        if fits {
            self.world.units = all;
        }
    }

    fn remove_unit(&mut self) {
        if let Some(place) = self.rng.choice(0..self.world.units.len()) {
            self.board.remove_unit(self.world.units.remove(place).id).unwrap();
        }
    }

    fn paint(&mut self, area: Rect) {
        let (holes, rough) = (self.pick(&[0.0, 0.1, 0.1, 0.3]), self.pick(&[0.0, 0.4, 1.0]));
        let (mut terrain, mut heights) = (Vec::new(), Vec::new());
        for at in area.points() {
            let kinds = if self.rng.f32() < rough { self.terrains.len() } else { 1 };
            let kind = self.terrains[self.rng.usize(..kinds)];
            let kind = if self.rng.f32() < holes { VOID } else { kind };
            let mut height = if self.uses(Rule::Heights, 2) { self.rng.i16(-1..3) } else { 0 };
            if self.uses(Rule::Heights, 50) {
                height = self.pick(&[i16::MIN, i16::MAX]);
            }
            let offset = self.world.offset(at);
            (self.world.terrain[offset], self.world.heights[offset]) = (kind, height);
            terrain.push(kind);
            heights.push(height);
        }
        self.board.set_terrain(area, &terrain).unwrap();
        if self.uses(Rule::Heights, 1) {
            self.board.set_heights(area, &heights).unwrap();
        }
    }

    fn price(&mut self) -> f32 {
        if self.uses(Rule::FreeSteps, 4) {
            return 0.0;
        }
        if self.rng.u8(..12) == 0 { f32::INFINITY } else { self.pick(self.prices) }
    }

    fn set_movement(&mut self, number: u32) {
        let highest = usize::from(*self.terrains.iter().max().unwrap());
        let length = self.pick(&[highest, highest + 1, highest + 1, 256, 256]);
        let costs: Vec<_> = (0..length).map(|_| self.price()).collect();
        self.board.set_costs(number, &costs).unwrap();
        self.world.movements.entry(number).or_default().costs = costs;

        if self.uses(Rule::EndingTerrain, 2) {
            let ender = *self.rng.choice(&self.terrains).unwrap();
            let mut rules = vec![TerrainRules::default(); usize::from(ender) + 1];
            rules[usize::from(ender)].ends_move = true;
            self.board.set_terrain_rules(number, rules.into_iter()).unwrap();
            self.world.movements.entry(number).or_default().ends_move = [ender].into();
        }
    }

    fn set_opacity(&mut self) {
        if self.uses(Rule::Sight, 1) {
            let kinds = self.terrains[1..].iter().copied().chain([VOID]);
            self.world.opaque = kinds.filter(|_| self.rng.bool()).collect();
            let table = (0..=VOID).map(|kind| self.world.opaque.contains(&kind));
            self.board.set_opacity(table).unwrap();
        }
    }

    fn set_edge(&mut self) {
        let from = self.cell();
        let sides = self.world.near(from, 1).filter(|&to| self.world.edges_between(from, to) == 1);
        let Some(to) = self.rng.choice(sides.collect::<Vec<_>>()) else { return };
        if !self.uses(Rule::Edges, 1) {
            return;
        }
        let mut edge = Edge::OPEN;
        [edge.blocks_forward, edge.blocks_back, edge.blocks_sight] =
            std::array::from_fn(|_| self.rng.u8(..3) != 0);
        self.board.set_edge(from, to, edge).unwrap();
        for (step, barred) in [((from, to), edge.blocks_forward), ((to, from), edge.blocks_back)] {
            self.world.barred.remove(&step);
            self.world.barred.extend(barred.then_some(step));
            self.world.screened.remove(&step);
            self.world.screened.extend(edge.blocks_sight.then_some(step));
        }
    }

    fn set_link(&mut self) {
        let reused = self.rng.choice(&self.world.links).filter(|_| self.rng.u8(..3) == 0);
        let from = reused.map(|link| link.from).unwrap_or_else(|| self.cell());
        let mut link = Link::new(from, self.cell_near(from), self.price());
        link.keys = self.pick(&[0, 0, 1, 3]);
        if link.from != link.to && self.uses(Rule::Links, 1) {
            self.board.set_link(link).unwrap();
            let links = &mut self.world.links;
            links.retain(|old| (old.from, old.to) != (link.from, link.to));
            links.push(link);
            links.sort_by_key(|link| (reading_order(link.from), reading_order(link.to)));
        }
    }

    fn remove_link(&mut self) {
        if let Some(place) = self.rng.choice(0..self.world.links.len()) {
            let link = self.world.links.remove(place);
            self.board.remove_link(link.from, link.to).unwrap();
        }
    }

    fn set_allies(&mut self) {
        if self.uses(Rule::Alliances, 1) {
            let (team, allies) = (self.team(), self.rng.u64(..));
            self.board.set_allies(team, allies).unwrap();
            self.world.alliances.retain(|&(a, b)| a != team && b != team);
            for ally in (0..64).filter(|ally| allies >> ally & 1 == 1) {
                self.world.alliances.extend([(team, ally), (ally, team)]);
            }
        }
    }
}

fn random_def(rng: &mut Rng) -> BoardDef {
    let topology = match rng.u8(..4) {
        0 => Topology::Square4,
        1 => Topology::Square8,
        _ => rng.choice(TOPOLOGIES).unwrap(),
    };
    let most = rng.choice([3, 6, 6, 9, 9, 12, 12, 12, 20, 20, 40, 80]).unwrap();
    let least = if rng.bool() { 1 } else { most / 2 };
    let (width, height) = (rng.u32(least..=most), rng.u32(least..=most));
    let mut origin = |side: u32| {
        let near_zero = rng.i32(-20..5);
        rng.choice([0, near_zero, near_zero, -1_000_000, 1_000_001 - side as i32]).unwrap()
    };
    let mut def = BoardDef::new(topology, Rect::new(origin(width), origin(height), width, height));
    def.diagonal_cost = rng.choice([None, None, Some(1.0), Some(1.5), Some(2.0)]).unwrap();
    let corners = [Corners::BothOpen, Corners::BothOpen, Corners::OneOpen, Corners::Ignored];
    def.corners = rng.choice(corners).unwrap();
    def.eye_height = rng.u32(..3);
    def
}
