//! All that a game starts from: rules, handling, pieces and a board.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use tetris_core::factory::Sequence;
use tetris_core::rules::Ceiling;
use tetris_core::{Builder, Cell, Engine, Full, Handling, Kind, Randomizer, Rules, Stack};

use super::{OwnPieces, OwnTables, any_kind, any_rules, handling, own_pieces, own_tables};

#[derive(Clone, Debug)]
pub struct Setup {
    pub rules: Rules,
    /// The rules' custom tables, in the form that the model reads. Only `setups_with_own_tables`
    /// fills this in.
    pub tables: OwnTables,
    /// Likewise the rules' own pieces, from `setups_with_own_pieces`.
    pub own_pieces: Option<OwnPieces>,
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
        // The smaller capacities have no colours for other kinds.
        let known = |cell: Cell| match cell.kind() {
            Some(kind) if self.rules.has_only_tetrominoes() && !Kind::ALL.contains(&kind) => {
                Cell::Garbage
            }
            _ => cell,
        };
        let rows = self.layers.iter().flat_map(|layer| layer.rows(width.into()));
        for (y, row) in (0..room).zip(rows) {
            (0..).zip(row).for_each(|(x, cell)| stack.set(x, y, cell.map(known)));
        }
        stack
    }

    /// Replaces each piece of the queue with one of the rules' own, unless those are the seven.
    fn with_pieces_of_its_rules(mut self) -> Self {
        let kinds = Vec::from_iter(self.rules.kinds());
        for (place, piece) in self.pieces.iter_mut().enumerate().filter(|_| kinds != Kind::ALL) {
            *piece = kinds[(*piece as usize + 7 * place) % kinds.len()];
        }
        self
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
    prop_oneof![4 => Just(Cell::Garbage), 3 => kind().prop_map(Cell::Piece), 1 => any_kind().prop_map(Cell::Piece)]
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

/// Boxed, as nested strategies would otherwise overflow the call stack in an unoptimised build.
pub fn setups(rules: impl Strategy<Value = Rules> + 'static) -> impl Strategy<Value = Setup> {
    let start = prop_oneof![3 => random_start().boxed(), 1 => drill().boxed()];
    (rules, handling(), any::<u64>(), start)
        .prop_map(|(rules, handling, seed, (layers, pieces))| {
            let tables = OwnTables::default();
            Setup { rules, tables, own_pieces: None, handling, seed, pieces, layers }
                .with_pieces_of_its_rules()
        })
        .boxed()
}

pub fn setups_with_own_tables() -> impl Strategy<Value = Setup> {
    (setups(prop_oneof![any_rules(), Just(Rules::srs_plus())]), own_tables()).prop_map(
        |(setup, mut tables)| Setup { rules: tables.apply_to(setup.rules), tables, ..setup },
    )
}

pub fn setups_with_own_pieces() -> impl Strategy<Value = Setup> {
    (setups(any_rules()), own_pieces(), own_tables()).prop_map(|(mut setup, pieces, mut tables)| {
        OwnPieces::make_room(&mut setup.rules);
        // Some of the lists of kicks go to the new kinds.
        let new_kinds = Vec::from_iter(pieces.drawn.keys().copied());
        let lists = tables.kicks.into_iter().map(|((kind, from, turn), list)| {
            ((new_kinds.get(kind as usize).copied().unwrap_or(kind), from, turn), list)
        });
        let mut lists = Vec::from_iter(lists);
        lists.sort_by_key(|(_, list)| list.clone());
        (tables.kicks, tables.pictures) = (lists.into_iter().collect(), Default::default());
        let rules = pieces.apply_to(tables.apply_to(setup.rules));
        Setup { rules, tables, own_pieces: Some(pieces), ..setup }.with_pieces_of_its_rules()
    })
}
