//! Compares the bitboard with a plain grid of cells at each capacity, and tests boards as text.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestCaseResult;
use tetris_core::rotation::{PieceSet, SRS};
use tetris_core::{
    Board, Capacity, Cell, Full, Garbage, Kind, Kinds, Piece, Rules, Stack, Standard, Tiny,
};

use crate::generate::{cell, picture, placement};
use crate::model::Grid;
use crate::runner::check;

#[derive(Clone, Debug)]
enum Edit {
    Set(u8, u8, bool),
    FillRow(u8),
    Lock(Piece),
    Drop(Piece),
    Clear,
    Garbage(Garbage),
}

fn edit(has_any_pieces: bool) -> impl Strategy<Value = Edit> {
    let near = || prop_oneof![4 => 0..12u8, 4 => 0..66u8, 1 => any::<u8>()];
    let piece = move || {
        (placement(), prop::option::of(picture()), near(), near()).prop_map(
            move |(of, picture, x, y)| {
                let Some(picture) = picture.filter(|_| has_any_pieces) else {
                    return SRS.shape(of.kind, of.orientation).at(x, y);
                };
                let set = PieceSet::builder().piece(Kind::P, &picture).build();
                Rules::plain().with_owned_pieces(set).shape(Kind::P, of.orientation).at(x, y)
            },
        )
    };
    let rows = prop_oneof![10 => 0..4u16, 2 => 0..70u16, 1 => any::<u16>()];
    prop_oneof![
        2 => (near(), near(), any::<bool>()).prop_map(|(x, y, filled)| Edit::Set(x, y, filled)),
        2 => near().prop_map(Edit::FillRow),
        2 => piece().prop_map(Edit::Lock),
        6 => piece().prop_map(Edit::Drop),
        1 => Just(Edit::Clear),
        1 => (rows, near()).prop_map(|(rows, hole)| Edit::Garbage(Garbage::new(rows, hole))),
    ]
}

fn size<C: Capacity>() -> impl Strategy<Value = (u8, u8)> {
    let up_to = |most: u8| prop_oneof![3 => 4..=most, 1 => Just(most)];
    (up_to(C::WIDTH), up_to(C::HEIGHT))
}

#[test]
fn a_board_of_any_capacity_behaves_as_a_grid() {
    check_against_grid::<Tiny>();
    check_against_grid::<Standard>();
    check_against_grid::<Full>();
}

fn check_against_grid<C: Capacity>() {
    check(200, (size::<C>(), vec(edit(C::ANY_PIECES), 0..60)), |((width, height), edits)| {
        let mut board = Board::<C>::new(width, height)?;
        let mut grid = Grid::new(width, (height + 20).min(64));
        for edit in edits {
            apply(edit, &mut board, &mut grid)?;
            for (y, row) in (0..).zip(&grid.rows) {
                let same = (0..).zip(row).all(|(x, cell)| board.is_filled(x, y) == cell.is_some());
                prop_assert!(same, "row {y} of\n{board}");
            }
            prop_assert_eq!(usize::from(board.stack_height()), grid.stack_height());
            prop_assert_eq!(board.is_empty(), grid.stack_height() == 0);
        }
        prop_assert_eq!(Board::parse(&board.to_string(), width, height)?, board);
        Ok(())
    });
}

fn apply<C: Capacity>(edit: Edit, board: &mut Board<C>, grid: &mut Grid) -> TestCaseResult {
    let cells = |piece: Piece, fallen: i32| {
        let (left, bottom) = (i32::from(piece.x()), i32::from(piece.y()) - fallen);
        piece
            .shape()
            .cells()
            .into_iter()
            .map(move |(x, y)| (left + i32::from(x), bottom + i32::from(y)))
    };
    match edit {
        Edit::Set(x, y, filled) => {
            board.set(x, y, filled);
            grid.set((x.into(), y.into()), filled.then_some(Cell::Garbage));
        }
        Edit::FillRow(y) => {
            (0..board.width()).try_for_each(|x| apply(Edit::Set(x, y, true), board, grid))?;
        }
        Edit::Lock(piece) => {
            board.lock(piece);
            if cells(piece, 0).all(|cell| grid.contains(cell)) {
                cells(piece, 0).for_each(|cell| grid.set(cell, Some(Cell::Garbage)));
            }
        }
        Edit::Drop(piece) => {
            let fits = |fallen| cells(piece, fallen).all(|cell| grid.is_free(cell));
            let landed = board.dropped(piece);
            prop_assert_eq!(board.fits(piece), fits(0));
            if fits(0) {
                let rows = (1..).take_while(|&fallen| fits(fallen)).count();
                prop_assert_eq!(landed, piece.moved(0, -(rows as i8)));
                apply(Edit::Lock(landed), board, grid)?;
            }
        }
        Edit::Clear => {
            let full: u64 = grid.clear_full_rows(grid.rows.len()).iter().map(|y| 1 << y).sum();
            prop_assert_eq!((board.full_rows(), board.clear_full_rows()), (full, full));
        }
        Edit::Garbage(garbage) => {
            // Rows beyond the first 65 make no further difference.
            let losses = (0..garbage.rows.min(65)).filter(|_| !grid.raise(garbage.hole)).count();
            prop_assert_eq!(board.add_garbage(garbage), losses == 0);
        }
    }
    Ok(())
}

#[test]
fn a_stack_keeps_its_colours_through_text() {
    let cells = vec((0..64u8, 0..64u8, cell()), 0..200);
    check(200, (size::<Full>(), cells), |((width, height), cells)| {
        let mut stack = Stack::<Full>::new(width, height)?;
        cells.into_iter().for_each(|(x, y, cell)| stack.set(x, y, Some(cell)));
        prop_assert_eq!(Stack::parse_with(&stack.to_string(), width, height, Kinds::EVERY)?, stack);
        Ok(())
    });
}

#[test]
fn any_text_is_either_refused_with_a_reason_or_read_as_a_board() {
    let letter = || select(&['.', '.', 'X', 't', '#', '0']);
    let stray = prop_oneof![select(&['\n', '\r', ' ', '\t', '\u{feff}']), any::<char>()];
    let noise = vec(prop_oneof![letter(), stray], 0..40).prop_map(String::from_iter);
    let rows = (vec(letter(), 0..70), 0..70usize)
        .prop_map(|(row, count)| format!("{}\n", String::from_iter(row)).repeat(count));
    let text = vec(prop_oneof![noise, rows], 0..3).prop_map(|parts| parts.concat());
    check(1000, (text, any::<u8>(), any::<u8>()), |(text, width, height)| {
        check_parse::<Tiny>(&text, width, height)?;
        check_parse::<Standard>(&text, width, height)?;
        check_parse::<Full>(&text, width, height)
    });
}

fn check_parse<C: Capacity>(text: &str, width: u8, height: u8) -> TestCaseResult {
    for parsed in [text.parse(), Stack::<C>::parse(text, width, height)] {
        match parsed {
            Ok(stack) => {
                let (width, height) = (stack.board().width(), stack.board().height());
                prop_assert_eq!(Stack::parse(&stack.to_string(), width, height)?, stack);
            }
            Err(error) => prop_assert_ne!(error.to_string(), ""),
        }
    }
    Ok(())
}
