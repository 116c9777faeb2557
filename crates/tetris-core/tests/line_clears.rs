//! Compares the vector line clears with deleting rows from a list. This is a test program of its
//! own, so that it is quick to build again with AVX2, which has other vectors.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tetris_core::{Capacity, Cell, Full, Kind, Stack, Standard};

type Row = Vec<Option<Cell>>;

/// Rows to fill: one run, a few rows close together, or any rows.
fn full_rows() -> impl Strategy<Value = u64> {
    prop_oneof![
        (0..64, 0..64).prop_map(|(shorter, y)| u64::MAX >> shorter << y),
        (0..32u64, 0..64).prop_map(|(rows, y)| rows << y),
        any::<u64>(),
    ]
}

fn cell() -> impl Strategy<Value = Cell> {
    (0..8usize).prop_map(|index| Kind::ALL.get(index).copied().map_or(Cell::Garbage, Cell::Piece))
}

fn stack_of<C: Capacity>(width: u8, rows: &[Row]) -> Stack<C> {
    let mut stack = Stack::new(width, 60).unwrap();
    for (y, row) in (0..).zip(rows) {
        (0..).zip(row).for_each(|(x, &cell)| stack.set(x, y, cell));
    }
    stack
}

/// Equal boards also have equal walls, so this checks that a clear leaves those standing.
fn check<C: Capacity>(width: u8, rows: &[Row]) {
    let is_full = |row: &Row| row[..width.into()].iter().all(Option::is_some);
    let full: u64 = (0..).zip(rows).map(|(y, row)| u64::from(is_full(row)) << y).sum();
    let kept: Vec<Row> = rows.iter().filter(|row| !is_full(row)).cloned().collect();
    let (mut stack, expected) = (stack_of::<C>(width, rows), stack_of::<C>(width, &kept));
    let mut board = stack.board().clone();

    assert_eq!((board.full_rows(), board.clear_full_rows()), (full, full));
    assert_eq!(&board, expected.board());
    assert_eq!(stack.clear_full_rows(), full);
    assert_eq!(stack, expected);
}

fn check_every_width(rows: &[Row]) {
    (4..=10).for_each(|width| check::<Standard>(width, rows));
    (4..=12).for_each(|width| check::<Full>(width, rows));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_clear_deletes_the_full_rows(
        full in full_rows(),
        cells in vec(vec((cell(), any::<bool>()), 12), 64),
    ) {
        let row = |(y, cells): (u8, Vec<_>)| {
            let fill = |(cell, is_filled)| (is_filled || full >> y & 1 != 0).then_some(cell);
            cells.into_iter().map(fill).collect()
        };
        check_every_width(&(0..).zip(cells).map(row).collect::<Vec<Row>>());
    }
}

#[test]
fn all_64_rows_clear_at_once() {
    check_every_width(&vec![vec![Some(Cell::Piece(Kind::T)); 12]; 64]);
}
