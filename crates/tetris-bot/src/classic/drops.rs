//! Evaluates every straight drop of a piece, one drop in each lane of a SIMD vector.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use tetris_core::rotation::Shape;
use tetris_core::{Board, Capacity, Kind, Orientation, Piece, Rules};

use super::features::{self, Landing};
use super::lanes::{LANES, LaneColumn, with_columns};

/// Up to `LANES` drops of one kind of piece.
struct Group<W> {
    pieces: Vec<Piece>,
    /// The height of each drop's piece, minus 1.
    heights: [W; LANES],
    /// For each column of the board, the cells that each drop's piece has in that column.
    cells: Vec<[W; LANES]>,
    /// For each column, `1 << (most_gap - gap)`, where `gap` is the empty rows under this column of
    /// the piece.
    lifts: Vec<[W; LANES]>,
}

impl<W: LaneColumn> Group<W> {
    fn new(pieces: &[Piece], width: u8, most_gap: u8) -> Self {
        let lanes = |of: &dyn Fn(Piece) -> u8| {
            std::array::from_fn(|lane| W::of(of(pieces[lane % pieces.len()]).into()))
        };
        let cells = |piece: Piece, x: u8| {
            *piece.shape().columns().get(usize::from(x.wrapping_sub(piece.x()))).unwrap_or(&0)
        };
        Self {
            pieces: pieces.to_vec(),
            heights: lanes(&|piece| piece.shape().height() - 1),
            cells: (0..width).map(|x| lanes(&|piece| cells(piece, x))).collect(),
            lifts: (0..width)
                .map(|x| {
                    lanes(&|piece| {
                        (1u8 << most_gap).unbounded_shr(cells(piece, x).trailing_zeros())
                    })
                })
                .collect(),
        }
    }
}

type ByKind<W> = [Vec<Group<W>>; Kind::COUNT];

enum Groups {
    Low(ByKind<u16>),
    Middling(ByKind<u32>),
    High(ByKind<u64>),
}

pub(super) struct Drops {
    pub level: Level,
    groups: Groups,
    rows: Rows,
}

#[derive(Clone, Copy)]
struct Rows {
    /// No drop may reach above this many rows.
    height: u8,
    /// One less than the height of the tallest piece. A column needs this many spare bits, and one.
    most_gap: u8,
}

impl Drops {
    pub fn new(rules: &Rules, width: u8, height: u8) -> Self {
        fn groups<W: LaneColumn>(rules: &Rules, width: u8, most_gap: u8) -> ByKind<W> {
            let mut by_kind = [const { Vec::new() }; Kind::COUNT];
            for kind in rules.kinds() {
                let drops = all_drops(rules, kind, width);
                let groups = drops.chunks(LANES).map(|pieces| Group::new(pieces, width, most_gap));
                by_kind[kind as usize] = groups.collect();
            }
            by_kind
        }
        let shapes =
            rules.kinds().flat_map(|kind| Orientation::ALL.map(|facing| rules.shape(kind, facing)));
        let most_gap = shapes.fold(0, |most, shape| most.max(shape.height() - 1));
        let height = height.min(63 - most_gap);
        let groups = match height + most_gap {
            ..16 => Groups::Low(groups(rules, width, most_gap)),
            16..32 => Groups::Middling(groups(rules, width, most_gap)),
            _ => Groups::High(groups(rules, width, most_gap)),
        };
        Self { level: Level::new(), groups, rows: Rows { height, most_gap } }
    }

    /// Whether [`best`](Self::best) can be asked about a stack this high.
    pub fn holds(&self, stack_height: u8) -> bool {
        stack_height <= self.rows.height
    }

    /// The best drop that stays within the board's height, or the first of them if several tie.
    pub fn best(&self, board: &Board<impl Capacity>, kind: Kind, weights: &[f32]) -> Option<Piece> {
        with_columns(board, |columns| self.best_on(columns, kind, weights))
    }

    #[inline(never)]
    fn best_on(&self, columns: &[u64], kind: Kind, weights: &[f32]) -> Option<Piece> {
        let (kind, rows) = (kind as usize, self.rows);
        match &self.groups {
            Groups::Low(all) => {
                dispatch!(self.level, simd => best_of(simd, &all[kind], columns, rows, weights))
            }
            Groups::Middling(all) => {
                dispatch!(self.level, simd => best_of(simd, &all[kind], columns, rows, weights))
            }
            Groups::High(all) => {
                dispatch!(self.level, simd => best_of(simd, &all[kind], columns, rows, weights))
            }
        }
    }
}

/// One piece for each possible drop: every column of every distinct orientation, placed in row 0.
pub(super) fn all_drops(rules: &Rules, kind: Kind, width: u8) -> Vec<Piece> {
    let shapes = Orientation::ALL.map(|facing| rules.shape(kind, facing));
    let is_new = |&(index, shape): &(usize, Shape)| {
        shapes[..index].iter().all(|other| other.columns() != shape.columns())
    };
    let distinct = shapes.into_iter().enumerate().filter(is_new);
    distinct
        .flat_map(|(_, shape)| (0..=width - shape.width()).map(move |x| shape.at(x, 0)))
        .collect()
}

#[inline(always)]
fn best_of<S: Simd, W: LaneColumn>(
    simd: S,
    groups: &[Group<W>],
    columns: &[u64],
    Rows { height, most_gap }: Rows,
    weights: &[f32],
) -> Option<Piece> {
    let len = W::Native::<S>::LEN;
    let (zero, one) =
        (W::Native::<S>::splat(simd, W::of(0)), W::Native::<S>::splat(simd, W::of(1)));
    let all_rows = (one << u32::from(height)) - one;
    // The columns between two walls.
    let mut walled = [all_rows; 66];
    let (mut best, mut best_score) = (None, f32::NEG_INFINITY);
    for group in groups {
        for first in (0..group.pieces.len()).step_by(len) {
            // A row `y` is held as `1 << y`. Multiplying by it then shifts each lane by a different
            // amount.
            let mut row = zero;
            for (&column, lifts) in columns.iter().zip(&group.lifts) {
                let surface = W::of(1 << (u64::BITS - column.leading_zeros()));
                row = row.max(W::Native::<S>::from_slice(simd, &lifts[first..][..len]) * surface);
            }
            row >>= u32::from(most_gap);
            let (mut full, mut filled) = (all_rows, zero);
            for ((after, &column), cells) in walled[1..].iter_mut().zip(columns).zip(&group.cells) {
                *after = (W::Native::<S>::from_slice(simd, &cells[first..][..len]) * row)
                    | W::of(column);
                (full, filled) = (full & *after, filled | *after);
            }
            let lines = full.count_ones();
            let eroded =
                features::clear_rows::<S, W>(simd, &mut walled[1..=columns.len()], columns, full);
            let y = (row - one).count_ones();
            let twice_height =
                y + y + W::Native::<S>::from_slice(simd, &group.heights[first..][..len]);
            let landing = Landing { twice_height, eroded, lines };
            let scores =
                features::scores::<S, W>(simd, landing, &walled[..columns.len() + 2], weights);

            let mut fitting = (filled & !all_rows).simd_eq(zero).to_bitmask()
                & u64::MAX >> (64 - len.min(group.pieces.len() - first));
            while fitting != 0 {
                let lane = fitting.trailing_zeros() as usize % LANES;
                fitting &= fitting - 1;
                let is_better = scores[lane] > best_score;
                best = if is_better { Some((group, first + lane, y[lane].into())) } else { best };
                best_score = if is_better { scores[lane] } else { best_score };
            }
        }
    }
    best.map(|(group, index, y): (_, _, u64)| group.pieces[index].moved(0, y as i8))
}
