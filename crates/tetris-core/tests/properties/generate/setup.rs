//! All that a game starts from: rules, handling, pieces and a board.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use tetris_core::factory::Sequence;
use tetris_core::rules::Ceiling;
use tetris_core::{Builder, Cell, Engine, Full, Handling, Kind, Randomizer, Rules, Stack};

use super::{OwnTables, any_rules, handling, own_tables};

#[derive(Clone, Debug)]
pub struct Setup {
    pub rules: Rules,
    /// The rules' custom tables, in the form that the model reads. Only `setups_with_own_tables`
    /// fills this in.
    pub tables: OwnTables,
    pub handling: Handling,
    pub seed: u64,
    pub pieces: Vec<Kind>,
    /// The starting board, from the floor up. Rows that do not fit are left out.
    layers: Vec<Layer>,
}

/// A few rows of a starting board. `at` is a horizontal position, in 256ths of the width.
#[derive(Clone, Debug)]
enum Layer {
    /// Rows that are full except for one gap, `gap` columns wide. A `gap` of 0 makes full rows.
    Well { rows: usize, at: u8, gap: usize, cell: Cell },
    /// A tower of this many rows in the first column, so that garbage can push cells to the
    /// ceiling.
    Tower(usize),
    /// One row, with a bit for each column.
    Rubble(u64, Cell),
    /// A slot drawn as a picture, top row first. Each row's first and last cells are repeated out
    /// to the walls.
    Slot { picture: &'static [&'static str], at: u8, mirrored: bool },
}

const SLOTS: &[&[&str]] = &[
    &["##...", "#...#", "##.##"],
    &["##...", "#....", "#.###", "#..##", "#.###"],
    &["##...", "#....", "##.##"],
    &["##...", "#....", "#.###", "#..##", "#.##."],
    &["#...#", "#.###"],
    &["....#", "#...#", "##.##"],
    &["#...#", "##.##"],
    &["#..##", "##..#"],
];

impl Layer {
    /// The layer's rows, from the bottom up.
    fn rows(&self, width: usize) -> Vec<Vec<Option<Cell>>> {
        let left = |at: u8, span: usize| usize::from(at) * (width + 1 - span) / 256;
        let row = |cell: Cell, filled: &dyn Fn(usize) -> bool| {
            (0..width).map(|x| filled(x).then_some(cell)).collect::<Vec<_>>()
        };
        match *self {
            Layer::Well { rows, at, gap, cell } => {
                let gap = left(at, gap)..left(at, gap) + gap;
                vec![row(cell, &|x| !gap.contains(&x)); rows]
            }
            Layer::Tower(rows) => vec![row(Cell::Garbage, &|x| x == 0); rows],
            Layer::Rubble(bits, cell) => vec![row(cell, &|x| bits >> x & 1 != 0)],
            Layer::Slot { picture, at, mirrored } => {
                let column = |x: usize| {
                    let x = if mirrored { width - 1 - x } else { x };
                    (x + 1).saturating_sub(left(at, 3)).min(4)
                };
                let drawn = picture.iter().rev().map(|line| line.as_bytes());
                drawn.map(|line| row(Cell::Garbage, &|x| line[column(x)] == b'#')).collect()
            }
        }
    }
}

impl Setup {
    pub fn stack(&self) -> Stack {
        let Rules { width, height, ceiling, .. } = self.rules;
        let room = if ceiling == Ceiling::Solid { height } else { 64 };
        let mut stack = Stack::new(width, height).unwrap();
        let rows = self.layers.iter().flat_map(|layer| layer.rows(width.into()));
        for (y, row) in (0..room).zip(rows) {
            (0..).zip(row).for_each(|(x, cell)| stack.set(x, y, cell));
        }
        stack
    }

    pub fn builder<'a>(&self, stack: &'a Stack) -> Builder<'a, Randomizer, Full, Rules> {
        Engine::builder(self.rules.clone()).handling(self.handling).seed(self.seed).stack(stack)
    }

    /// A game that deals from the seed.
    pub fn seeded(&self) -> Engine {
        self.builder(&self.stack()).build().unwrap()
    }

    /// A game that deals `pieces`.
    pub fn scripted(&self) -> Engine<Sequence<Vec<Kind>>> {
        self.builder(&self.stack()).factory(Sequence::new(self.pieces.clone())).build().unwrap()
    }
}

pub fn kind() -> impl Strategy<Value = Kind> {
    select(&Kind::ALL)
}

pub fn cell() -> impl Strategy<Value = Cell> {
    prop_oneof![Just(Cell::Garbage), kind().prop_map(Cell::Piece)]
}

fn slot() -> impl Strategy<Value = Layer> {
    (select(SLOTS), any::<u8>(), any::<bool>()).prop_map(|(picture, at, mirrored)| Layer::Slot {
        picture,
        at,
        mirrored,
    })
}

fn layer() -> impl Strategy<Value = Layer> {
    let gap = prop_oneof![10 => Just(1), 10 => 2..=4usize, 1 => Just(0)];
    prop_oneof![
        1 => (1..=44usize).prop_map(Layer::Tower),
        4 => (1..=8usize, any::<u8>(), gap, cell())
            .prop_map(|(rows, at, gap, cell)| Layer::Well { rows, at, gap, cell }),
        4 => (any::<u64>(), cell()).prop_map(|(bits, cell)| Layer::Rubble(bits, cell)),
        5 => slot(),
    ]
}

/// Random layers, with an unrelated random queue of pieces.
fn random_start() -> impl Strategy<Value = (Vec<Layer>, Vec<Kind>)> {
    let piece = || prop_oneof![4 => kind(), 1 => select(&[Kind::T, Kind::I])];
    let layers = prop_oneof![6 => vec(layer(), 0..3), 1 => vec(layer(), 0..20)];
    (layers, prop_oneof![1 => vec(piece(), 0..8), 6 => vec(piece(), 0..50)])
}

/// T-spin slots with a queue of Ts, or a well with a queue of Is, to produce consecutive spins and
/// tetrises.
fn drill() -> impl Strategy<Value = (Vec<Layer>, Vec<Kind>)> {
    let well = (4..=13usize, any::<u8>())
        .prop_map(|(rows, at)| vec![Layer::Well { rows, at, gap: 1, cell: Cell::Garbage }]);
    prop_oneof![
        3 => (vec(slot(), 1..4), Just(vec![Kind::T; 12])),
        1 => (well, Just(vec![Kind::I; 12])),
    ]
}

pub fn setups(rules: impl Strategy<Value = Rules>) -> impl Strategy<Value = Setup> {
    let start = prop_oneof![3 => random_start(), 1 => drill()];
    (rules, handling(), any::<u64>(), start).prop_map(
        |(rules, handling, seed, (layers, pieces))| Setup {
            rules,
            tables: OwnTables::default(),
            handling,
            seed,
            pieces,
            layers,
        },
    )
}

pub fn setups_with_own_tables() -> impl Strategy<Value = Setup> {
    (setups(prop_oneof![any_rules(), Just(Rules::srs_plus())]), own_tables()).prop_map(
        |(setup, mut tables)| Setup { rules: tables.apply_to(setup.rules), tables, ..setup },
    )
}
