//! How one kind of piece moves under a rule set: its shapes, kicks and spins, prepared as the data
//! that the vector search reads.
//!
//! Every offset here moves the bottom left of the piece's bounding box.

use std::ops::Range;

use tetris_core::rotation::{Kicks, Shape, Spins};
use tetris_core::{Kind, Orientation, Rules, Spin, Turn};

use super::kicks::{
    ANY_KICKS, Family, FixedTests, PLUS_I, SRS_I, THREE_WIDE, Test, before_turn, test_of,
};

/// The index of the kick test that makes a T-spin full under `Spins::ThreeCorner`.
pub(super) const FIFTH_TEST: usize = 4;

#[derive(Debug)]
pub(super) struct Motion {
    pub outlines: [Outline; 4],
    /// Whether turning can change the cells. It cannot for an O.
    pub turns: bool,
    /// For each orientation, the first that has the same cells.
    pub twins: [usize; 4],
    /// Indexed by the orientation that they end in, and by `Turn`, which is numbered from 1.
    rotations: [[Option<Rotation>; 4]; 4],
    tests: Vec<Test>,
    pub family: Family,
    /// For each orientation, whether the fifth test of a quarter turn into it upgrades a spin.
    pub fifth_test_upgrades: [bool; 4],
    /// How many rows above the stack a search from the sky must hold.
    pub headroom: u8,
    /// The most rows that a test moves the piece up.
    pub lift: u8,
    /// A stack may reach this many rows above the bottom of the turning box at its spawn, and the
    /// piece can still get to every position in open air that leads anywhere. Often negative.
    pub sky_margin: i32,
    pub room: Room,
    /// For a T that is judged by its corners, those of each orientation, the front two first.
    pub corners: Option<[[(i8, i8); 4]; 4]>,
    pub when_immobile: Spin,
}

/// The cells of one orientation.
#[derive(Debug)]
pub(super) struct Outline {
    cells: [(u8, u8); 8],
    count: usize,
    pub shape: Shape,
}

#[derive(Debug)]
pub(super) struct Rotation {
    tests: Range<usize>,
    /// A bit for each test by which a mini T-spin counts as a full one.
    upgrading: u128,
    pub condition: Option<Condition>,
}

impl Rotation {
    #[inline(always)]
    pub fn upgrades_spin(&self, test: usize) -> bool {
        self.upgrading >> test & 1 != 0
    }
}

/// A rule that allows a rotation's kicks only in some places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Condition {
    /// ARS: no kick if the first blocked cell is in the centre column.
    CentreColumn,
    /// Only the kick that just clears the wall, and only if the stack is not in the way as well.
    WallPush,
}

/// What a piece needs in order to fit anywhere. Bottom rows without it are left out of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Room {
    /// Two empty cells side by side, at most two rows above the piece's lowest cells.
    Pair,
    /// That, or four empty cells above one another.
    PairOrShaft,
    /// Nothing that is quick to look for.
    Unknown,
}

impl Outline {
    fn of(shape: Shape) -> Self {
        let (mut cells, listed) = ([(0, 0); 8], shape.cells());
        cells[..listed.len()].copy_from_slice(&listed);
        Self { cells, count: listed.len(), shape }
    }

    /// The top row first, and left to right.
    #[inline(always)]
    pub fn cells(&self) -> &[(u8, u8)] {
        &self.cells[..self.count]
    }

    fn room(&self) -> Room {
        match self.shape.columns() {
            [0b1111 | 0b11111, 0, 0, 0, 0] => Room::PairOrShaft,
            columns if columns.windows(2).any(|pair| pair[0] & pair[1] & 0b111 != 0) => Room::Pair,
            _ => Room::Unknown,
        }
    }

    /// The cells diagonally next to the centre of a T.
    fn corners(&self) -> [(i8, i8); 4] {
        match self.shape.columns() {
            [0b01, 0b11, ..] => [(0, 1), (2, 1), (0, -1), (2, -1)],
            [0b10, 0b11, ..] => [(0, 0), (2, 0), (0, 2), (2, 2)],
            [0b111, ..] => [(1, 0), (1, 2), (-1, 0), (-1, 2)],
            _ => [(0, 0), (0, 2), (2, 0), (2, 2)],
        }
    }
}

impl Motion {
    pub fn of(rules: &Rules, kind: Kind) -> Self {
        let shapes = Orientation::ALL.map(|facing| rules.shape(kind, facing));
        let outlines = shapes.map(Outline::of);
        let first_like = |shape: Shape| {
            shapes.iter().take_while(|other| other.columns() != shape.columns()).count()
        };
        let never_moves = shapes.iter().all(|&shape| {
            first_like(shape) == 0
                && (shape.left(), shape.bottom()) == (shapes[0].left(), shapes[0].bottom())
        });
        let is_t = kind == Kind::T && rules.has_t_spins();
        let needs = |room| outlines.iter().any(|outline| outline.room() == room);
        let mut motion = Self {
            turns: !never_moves,
            twins: shapes.map(first_like),
            rotations: Default::default(),
            family: ANY_KICKS,
            fifth_test_upgrades: [false; 4],
            tests: Vec::with_capacity(64),
            // One row to rest in, and one to see whether the piece can move up from there.
            headroom: 2,
            lift: 0,
            sky_margin: shapes.iter().fold(i32::MAX, |least, each| least.min(each.bottom().into())),
            room: [Room::Unknown, Room::PairOrShaft]
                .into_iter()
                .find(|&room| needs(room))
                .unwrap_or(Room::Pair),
            corners: is_t.then(|| outlines.each_ref().map(Outline::corners)),
            when_immobile: rules.spins.when_immobile(if is_t { Kind::T } else { Kind::I }),
            outlines,
        };
        for to in (0..4).filter(|_| !never_moves) {
            for turn in Turn::ALL.into_iter().filter(|&turn| rules.rotation.allows(turn)) {
                motion.add_rotation(rules, shapes[before_turn(to, turn)], turn, shapes[to]);
            }
        }
        motion.fifth_test_upgrades = [0, 1, 2, 3].map(|to| {
            motion.rotation(to, Turn::Clockwise).is_some_and(|each| each.upgrades_spin(FIFTH_TEST))
        });
        let families = [THREE_WIDE, SRS_I, PLUS_I];
        motion.family =
            families.into_iter().find(|&each| motion.kicks_like(each)).unwrap_or(ANY_KICKS);
        motion
    }

    fn add_rotation(&mut self, rules: &Rules, from: Shape, turn: Turn, to: Shape) {
        let computed;
        let (kicks, condition) = match rules.kick_list(from.kind(), from.orientation(), turn) {
            Some(kicks) => (kicks, None),
            None => {
                computed = computed_kicks(&rules.rotation.kicks.built_in(), from, to);
                (&computed.0[..], computed.1)
            }
        };
        let (first, mut upgrading, mut lift, mut drop) = (self.tests.len(), 0, 0, 0);
        for (index, &kick) in [(0, 0)].iter().chain(kicks).enumerate() {
            let Some(test) = test_of(from, to, kick) else { continue };
            let upgrades = match rules.spins {
                _ if turn == Turn::Half || self.corners.is_none() => false,
                Spins::ThreeCorner => index == FIFTH_TEST,
                _ => to.orientation() as usize % 2 == 1 && matches!(kick, (-1 | 1, -2)),
            };
            upgrading |= u128::from(upgrades) << (self.tests.len() - first);
            (lift, drop) = (lift.max(i32::from(test.1)), drop.max(-i32::from(test.1)));
            self.tests.push(test);
        }
        self.rotations[to.orientation() as usize][turn as usize] =
            Some(Rotation { tests: first..self.tests.len(), upgrading, condition });
        // Only a kick that ends below the top of the stack can reach anything new.
        self.headroom = self.headroom.max((lift + drop) as u8);
        self.lift = self.lift.max(lift as u8);
        self.sky_margin = self.sky_margin.min(i32::from(from.bottom()) + 1 - drop);
    }

    fn kicks_like(&self, family: Family) -> bool {
        let is_like = |to, turn| {
            self.rotation(to, turn).map_or(turn == Turn::Half, |rotation| {
                let upgrades = self.fifth_test_upgrades[to] && turn != Turn::Half;
                rotation.condition.is_none()
                    && rotation.upgrading == u128::from(upgrades) << FIFTH_TEST
                    && self.tests(rotation) == FixedTests::into(family, to, turn).all()
            })
        };
        (0..4).all(|to| Turn::ALL.into_iter().all(|turn| is_like(to, turn)))
    }

    /// The rotation that ends in orientation `to`, if the rules allow that turn.
    #[inline(always)]
    pub fn rotation(&self, to: usize, turn: Turn) -> Option<&Rotation> {
        self.rotations[to % 4][turn as usize].as_ref()
    }

    #[inline(always)]
    pub fn tests(&self, rotation: &Rotation) -> &[Test] {
        &self.tests[rotation.tests.clone()]
    }

    #[inline(always)]
    pub fn has_spins(&self) -> bool {
        self.corners.is_some() || self.when_immobile != Spin::None
    }
}

/// The kicks of a system that `Rules::kick_list` cannot list, and the condition for trying them.
fn computed_kicks(system: &Kicks, from: Shape, to: Shape) -> (Vec<(i8, i8)>, Option<Condition>) {
    match system {
        Kicks::Ars => (vec![(1, 0), (-1, 0)], Some(Condition::CentreColumn)),
        Kicks::WallPush => {
            let pushes = (1..to.box_size() as i8).flat_map(|by| [(by, 0), (-by, 0)]);
            (pushes.collect(), Some(Condition::WallPush))
        }
        _ => {
            let left = (1..=to.width() as i8 - from.width() as i8).map(|by| (-by, 0));
            let up = (1..=to.height() as i8 - from.height() as i8).map(|by| (0, by));
            (left.chain(up).collect(), None)
        }
    }
}
