//! Shapes and kick lists, read from the test vectors, read from pictures, or computed by rotation.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use serde_json::Value;
use tetris_core::rotation::{Kicks, Shapes};
use tetris_core::{Kind, Orientation, Turn};

use super::grid::Point;

static VECTORS: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(include_str!("../../vectors/rotation.json")).unwrap());

const STATE_NAMES: [&str; 4] = ["0", "R", "2", "L"];

/// In the order of `Kind::ALL`.
const WHOLE_BOX_SPAWNS: [&str; 7] = [
    ".#../.#../.#../.#..",
    ".##./.#../.#../....",
    "##../.#../.#../....",
    "..../.##./.##./....",
    "#.../##../.#../....",
    ".#../###./..../....",
    ".#../##../#.../....",
];

const LED_STATES: [&[&str]; 7] = [
    &["..../..../..../####", ".#../.#../.#../.#.."],
    &[".#../.#../##../....", "..../#.../###./....", ".##./.#../.#../....", "..../###./..#./...."],
    &[".#../.#../.##./....", "..../###./#.../....", "##../.#../.#../....", "..#./###./..../...."],
    &["##../##../..../...."],
    &["#.../##../.#../....", "..../.##./##../...."],
    &["..../###./.#../....", ".#../##../.#../....", "..../.#../###./....", ".#../.##./.#../...."],
    &[".#../##../#.../....", "..../##../.##./...."],
];

/// Up to eight cells in a square box, counted from its bottom left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Figure {
    pub size: i32,
    /// Only the first `count` are cells.
    places: [Point; 8],
    count: usize,
}

impl Figure {
    pub fn of(shapes: Shapes, kind: Kind, orientation: Orientation) -> Self {
        let turns = orientation as usize;
        let srs_spawn = || Self::from_vectors("SRS", kind, 0);
        match shapes {
            Shapes::Srs => Self::from_vectors("SRS", kind, turns),
            Shapes::Nes => Self::from_vectors("NRS", kind, turns),
            Shapes::Ars => Self::from_vectors("ARS", kind, turns),
            Shapes::WholeBox => Self::from_picture(WHOLE_BOX_SPAWNS[kind as usize]).turned(turns),
            Shapes::Pivot if kind == Kind::I => {
                // Only a box of five has one of the I's cells at its centre.
                Self::from_picture("...../...../.####/...../.....").turned(turns)
            }
            Shapes::Pivot => srs_spawn().turned(turns),
            Shapes::TopLeft => srs_spawn().turned(turns).pushed_to_top_left(),
            Shapes::Led => {
                let states = LED_STATES[kind as usize];
                Self::from_picture(states[turns % states.len()])
            }
            other => panic!("the model lacks {other:?}"),
        }
    }

    fn from_vectors(system: &str, kind: Kind, turns: usize) -> Self {
        let rows = &VECTORS["systems"][system][kind.to_string()]["states"][STATE_NAMES[turns]];
        Self::from_rows(rows.as_array().unwrap().iter().map(|row| row.as_str().unwrap()))
    }

    pub fn from_picture(picture: &str) -> Self {
        Self::from_rows(picture.split('/'))
    }

    fn from_rows<'a>(top_first: impl DoubleEndedIterator<Item = &'a str>) -> Self {
        let (mut size, mut cells) = (0, Vec::new());
        for row in top_first.rev() {
            cells.extend(row.match_indices('#').map(|(x, _)| (x as i32, size)));
            size += 1;
        }
        let places = std::array::from_fn(|index| cells.get(index).copied().unwrap_or_default());
        Self { size, places, count: cells.len() }
    }

    pub fn cells(self) -> impl Iterator<Item = Point> + Clone {
        self.places.into_iter().take(self.count)
    }

    pub fn turned(mut self, clockwise_turns: usize) -> Self {
        for _ in 0..clockwise_turns {
            self.places = self.places.map(|(x, y)| (y, self.size - 1 - x));
        }
        self
    }

    fn pushed_to_top_left(self) -> Self {
        let left = self.cells().map(|cell| cell.0).min().unwrap();
        let top = self.cells().map(|cell| cell.1).max().unwrap();
        Self { places: self.places.map(|(x, y)| (x - left, y + self.size - 1 - top)), ..self }
    }

    /// Whether this is the tetromino that `kind` is named after, in any orientation.
    pub fn shows(self, kind: Kind) -> bool {
        let form = |figure: Self| {
            BTreeSet::from_iter(Self { size: 0, ..figure }.pushed_to_top_left().cells())
        };
        let named = |turns| Self::from_vectors("SRS", kind, turns);
        Kind::ALL.contains(&kind) && (0..4).any(|turns| form(named(turns)) == form(self))
    }
}

/// The kick tests of SRS or SRS+, starting with the rotation in place.
pub fn srs_tests(kicks: Kicks, kind: Kind, from: Orientation, turn: Turn) -> Vec<Point> {
    let table = match (turn, kicks, kind) {
        (_, _, Kind::O) | (Turn::Half, Kicks::Srs, Kind::I) => return vec![(0, 0)],
        (Turn::Half, ..) => "TETRIO_180",
        (_, Kicks::Srs, _) => "SRS",
        _ => "SRS+",
    };
    let group = if kind == Kind::I { "I" } else { "JLSTZ" };
    let states = [from, from.turned(turn)].map(|state| STATE_NAMES[state as usize]);
    serde_json::from_value(VECTORS["kicks"][table][group][states.join(">")].clone()).unwrap()
}
