//! Checks the SIMD code against features counted cell by cell.

use proptest::collection::vec;
use proptest::prelude::*;
use tetris_core::rules::Preset;
use tetris_core::{Board, Engine, Game, Kind, Orientation, Piece, Rules, Status};
use tetris_search::simd::levels;

use super::drops::{Drops, all_drops};
use super::table::tabulate;
use super::{Classic, Features, Policy};
use crate::Position;
use crate::weights::CLASSIC;

fn features(before: &Board, piece: Piece) -> [f32; CLASSIC.len()] {
    let mut board = before.clone();
    board.lock(piece);
    let rows = board.clear_full_rows();
    let (width, top) = (i32::from(board.width()), i32::from(board.height()));
    let filled = |x: i32, y: i32| {
        y < 0 || (y < top && (x < 0 || x >= width)) || (x >= 0 && board.is_filled(x as u8, y as u8))
    };
    let count = |xs: std::ops::Range<i32>, ys: i32, test: &dyn Fn(i32, i32) -> bool| {
        xs.map(|x| (0..ys).filter(|&y| test(x, y)).count()).sum::<usize>()
    };
    let cells = |test: &dyn Fn(i32, i32) -> bool| count(0..width, top, test);
    let height = |x: i32| {
        if (0..width).contains(&x) {
            (0..top).rfind(|&y| filled(x, y)).map_or(0, |y| y + 1)
        } else {
            top + 3
        }
    };
    let is_hole = |x, y| !filled(x, y) && y < height(x);
    let is_well = |x, y| !filled(x, y) && filled(x - 1, y) && filled(x + 1, y);
    let holed_rows: Vec<i32> = (0..top).filter(|&y| (0..width).any(|x| is_hole(x, y))).collect();
    let steps: Vec<i32> = (1..width).map(|x| height(x) - height(x - 1)).collect();
    let depths = || (0..width).map(|x| height(x - 1).min(height(x + 1)) - height(x));
    let has = |pattern: &[i32]| steps.windows(pattern.len()).any(|window| window == pattern);
    let (lines, deep_wells) =
        (rows.count_ones() as usize, depths().filter(|&depth| depth >= 3).count());
    let mut all = [
        0,
        lines * piece.cells().iter().filter(|cell| rows >> cell.1 & 1 != 0).count(),
        count(0..width + 1, top, &|x, y| filled(x - 1, y) != filled(x, y)),
        count(0..width, top + 1, &|x, y| filled(x, y - 1) != filled(x, y)),
        cells(&is_hole),
        (0..top).map(|depth| cells(&|x, y| (0..=depth).all(|down| is_well(x, y - down)))).sum(),
        cells(&|x, y| filled(x, y) && (0..y).any(|below| is_hole(x, below))),
        holed_rows.len(),
        (-2..=2).filter(|&step| has(&[step])).count(),
        lines,
        board.stack_height().into(),
        (height(0) + height(width - 1)) as usize,
        cells(&|x, y| filled(x, y) && y >= top - 3),
        cells(&|x, y| filled(x, y) && y >= top - 5),
        holed_rows.last().map_or(0, |&y| y as usize + 1),
        cells(&|x, y| {
            filled(x, y) && (0..top).rfind(|&at| is_hole(x, at)).is_some_and(|hole| hole < y)
        }),
        steps.iter().map(|step| step.unsigned_abs() as usize).sum(),
        steps.iter().filter(|step| step.abs() >= 3).count(),
        steps.iter().filter(|&&step| step == 0).count(),
        depths().filter(|&depth| depth == 2).count(),
        deep_wells,
        deep_wells.saturating_sub(1),
        (!has(&[0])).into(),
        usize::from(!has(&[-1]) && !has(&[0, 1])) + usize::from(!has(&[1]) && !has(&[-1, 0])),
    ]
    .map(|feature| feature as f32);
    all[0] = f32::from(piece.y()) + f32::from(piece.shape().height() - 1) / 2.0;
    all
}

proptest! {
    #![proptest_config(thorough::random_cases(150))]

    #[test]
    fn the_best_drop_is_that_of_a_count_cell_by_cell(
        width in prop_oneof![Just(10), 4..14u8, Just(40)],
        height in prop::sample::select(vec![4, 10, 12, 13, 28, 29]),
        rows in vec(any::<[u64; 3]>(), 0..12),
        kind in prop::sample::select(&Kind::ALL[..]),
        // Whole numbers, so that no sum is rounded.
        weights in vec((-9..=9i8).prop_map(f32::from), CLASSIC.len()),
    ) {
        let mut board = Board::new(width, height).unwrap();
        for (y, [a, b, c]) in (0..height).zip(rows) {
            let row = if y < 3 { a | b | c } else { a } & !(1 << (c % 2));
            (0..width).for_each(|x| board.set(x, y, row >> x & 1 != 0));
        }
        let score = |&piece: &Piece| features(&board, piece).iter().zip(&weights).map(|(feature, weight)| feature * weight).sum::<f32>();
        let landed = all_drops(&Rules::guideline(), kind, width).into_iter().map(|piece| board.dropped(piece.moved(0, height as i8)));
        let fitting = landed.filter(|piece| piece.y() + piece.shape().height() <= height);
        for piece in fitting.clone() {
            prop_assert_eq!(Features::of(&board, piece).unwrap().to_array(), &features(&board, piece)[..9]);
        }
        let expected = fitting.min_by_key(|piece| (-2.0 * score(piece)) as i64);
        let mut drops = Drops::new(&Rules::guideline(), width, height);
        for level in levels() {
            drops.level = level;
            prop_assert_eq!(drops.best(&board, kind, &weights), expected, "{:?} on\n{}", level, board);
        }
    }

    #[test]
    fn a_table_holds_the_features_of_each_piece(
        preset in 0..Preset::ALL.len(),
        width in prop_oneof![Just(10), 5..14u8, Just(64)],
        height in prop_oneof![Just(20), 5..=60u8],
        rows in vec(any::<[u64; 3]>(), 0..64),
        headroom in 0..7usize,
        kind: prop::sample::Index,
    ) {
        let (rules, mut board) = (Preset::ALL[preset].rules(), <Board>::new(width, height).unwrap());
        // The stack can reach into the hidden rows, and many rows lack only one cell.
        for (y, [a, b, c]) in (0..board.ceiling()).zip(&rows) {
            let row = if c % 3 == 0 { a & b } else { !(1 << (c % 5)) };
            (0..width).for_each(|x| board.set(x, y, row >> x & 1 != 0));
        }
        let kind = *kind.get(&Vec::from_iter(rules.kinds()));
        let places = (0..width).flat_map(|x| (0..rows.len() + headroom).map(move |y| (x, y as u8)));
        let anywhere = places.flat_map(|(x, y)| Orientation::ALL.map(|facing| rules.shape(kind, facing).at(x, y)));
        let anywhere = Vec::from_iter(anywhere);
        let pieces = Vec::from_iter(anywhere.iter().copied().enumerate().filter(|&(_, piece)| board.fits(piece)));
        let expected = Vec::from_iter(anywhere.iter().map(|&piece| Features::of(&board, piece).unwrap_or_default().to_array()));
        let columns = Vec::from_iter((0..width).map(|x| board.column(x)));
        for level in levels() {
            let mut table = vec![[-1.0; 9]; anywhere.len()];
            tabulate(level, &columns, height, &pieces, &mut table);
            prop_assert_eq!(&table, &expected, "{:?} on\n{}", level, board);
        }
    }
}

#[test]
fn the_trained_policy_outlasts_the_published_ones_and_plays_any_size() {
    let lines = |policy| {
        (0..150)
            .map(|seed| Classic::new(policy).run(10, 7, seed, 100_000).unwrap().lines)
            .sum::<u64>()
    };
    assert!(
        lines(Policy::Trained) > lines(Policy::Dt10)
            && lines(Policy::Dt10) > lines(Policy::Dellacherie)
    );
    for (width, height) in [(7, 60), (64, 60), (15, 16)] {
        assert!(!Classic::new(Policy::Trained).run(width, height, 1, 1000).unwrap().topped_out);
    }
}

#[test]
fn a_run_is_the_engine_s_game_under_the_rules_of_the_papers() {
    let sizes = [(10, 6), (4, 4), (5, 9), (12, 5), (4, 60)];
    for ((width, height), seed) in sizes.into_iter().cycle().zip(0..20) {
        let mut rules = Rules::papers();
        (rules.width, rules.height) = (width, height);
        let mut game = Engine::new(rules, seed).unwrap();
        let bot = Classic::new(Policy::Dellacherie);
        let run = bot.run_reporting(width, height, seed, u64::MAX, &mut |piece| {
            assert!(Position::of(&game.view()).find_legal(piece.into()).is_some());
            game.place(piece.into()).unwrap();
            assert!(!game.is_over());
        });
        let (run, view) = (run.unwrap(), game.view());
        let counts = [view.pieces(), view.lines(), view.attack()].map(u64::from);
        assert_eq!([run.pieces, run.lines, run.attack], counts);
        let last_moves = Position::of(&view).moves();
        let kind = view.piece().unwrap().kind();
        assert_eq!(last_moves.len(), all_drops(game.rules(), kind, width).len());
        for placement in last_moves {
            let mut lost = game.clone();
            assert_eq!(lost.place(placement).unwrap().lines, 0);
            assert_eq!(lost.view().status(), Status::LockOut);
        }
    }
}
