//! Benchmarks of the board alone: collision tests, line clears, and a drop-lock-clear cycle.

use std::hint::black_box;

use falling_tetromino_engine as peer;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tetris_core::rotation::{SRS, Shape};
use tetris_core::{Board, Engine, Full, Game, Mode, Orientation, Piece, Rules, Standard};

use crate::Work;
use crate::game::peer_kind;
use crate::grid::Grid;
use tetris_benches::empty_board;

const MID_GAME: &str = "
    XX......XX
    XXX...XXXX
    XXX..XXXXX
    XXXX.XXXXX
    XXXXXX.XXX
    X.XXXXXXXX
    XXXXXXXX.X
    XXX.XXXXXX";

const POSES: usize = 1 << 16;

/// Random positions of these shapes between the walls, half of which collide. There are too many
/// for a branch predictor to learn.
fn poses(board: &Board, shapes: &[Shape]) -> Vec<Piece> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut pose = |fitting: bool| loop {
        let shape = shapes.choose(&mut random).unwrap();
        let piece =
            shape.at(random.random_range(0..=10 - shape.width()), random.random_range(0..17));
        if board.fits(piece) == fitting {
            return piece;
        }
    };
    let mut poses: Vec<Piece> = (0..POSES).map(|index| pose(index % 2 == 0)).collect();
    poses.shuffle(&mut random);
    poses
}

pub fn collision() -> Vec<Work> {
    const OF_PENTOMINOES: &str = "collision of pentominoes";
    let (board, rules) = (Board::<Standard>::parse(MID_GAME, 10, 20).unwrap(), Rules::pentomino());
    let any_pieces = board.to_capacity::<Full>().unwrap();
    let turns = |kind| Orientation::ALL.map(|facing| rules.shape(kind, facing));
    let pentominoes = poses(&any_pieces, &rules.kinds().flat_map(turns).collect::<Vec<_>>());
    let poses = poses(&any_pieces, &SRS.shapes());

    let grid = Grid::of(&board);
    let line =
        |y| std::array::from_fn(|x| board.is_filled(x as u8, y).then_some(peer::Tetromino::O));
    let peer_board: peer::Board = (0..board.stack_height()).map(|y| (line(y), false)).collect();
    let peer_pose = |piece: &Piece| peer::Piece {
        tetromino: peer_kind(piece.kind()),
        orientation: peer::Orientation::VARIANTS[piece.orientation() as usize],
        position: (piece.x().into(), piece.y().into()),
    };
    let peer_poses: Vec<_> = poses.iter().map(peer_pose).collect();

    fn count<B: 'static, P: 'static>(
        (group, name): (&str, &'static str),
        board: B,
        poses: Vec<P>,
        fits: impl Fn(&B, &P) -> bool + 'static,
    ) -> Work {
        Work::new(group, name, POSES, move || {
            let board = black_box(&board);
            poses.iter().filter(|pose| fits(board, pose)).count() as u64
        })
    }
    vec![
        count(("collision", "tetris-core"), board.clone(), poses.clone(), |board, &piece| {
            board.fits(piece)
        }),
        count(("collision", "grid"), grid.clone(), poses, |grid, &piece| grid.fits(piece)),
        count(("collision", "falling-tetromino-engine"), peer_board, peer_poses, |board, piece| {
            piece.fits_on(board)
        }),
        count((OF_PENTOMINOES, "tetris-core"), any_pieces, pentominoes.clone(), |board, &piece| {
            board.fits(piece)
        }),
        count((OF_PENTOMINOES, "grid"), grid, pentominoes, |grid, &piece| grid.fits(piece)),
    ]
}

/// Each operation copies a board and clears its full rows.
pub fn clears() -> Vec<Work> {
    const REPEATS: usize = 1000;
    fn repeat<B: Clone + 'static>(
        group: &str,
        name: &'static str,
        board: B,
        clear: impl Fn(&mut B) -> u64 + 'static,
    ) -> Work {
        Work::new(group, name, REPEATS, move || {
            let once = |_| {
                let mut copy = black_box(&board).clone();
                let rows = clear(&mut copy);
                black_box(&copy);
                rows
            };
            (0..REPEATS).map(once).sum()
        })
    }
    let cases = [
        ("0", 0b0),
        ("1", 0b1),
        ("2", 0b11),
        ("3", 0b111),
        ("4", 0b1111),
        ("5", 0b11111),
        ("2 split", 0b101),
        ("3 split", 0b1101),
    ];
    let contenders = |(name, rows): (&str, u8)| {
        let mut board = Board::<Standard>::parse(MID_GAME, 10, 20).unwrap();
        for y in (0..5).filter(|y| rows >> y & 1 != 0) {
            (0..10).for_each(|x| board.set(x, y + 1, true));
        }
        let (group, grid) = (format!("copy and clear {name}"), Grid::of(&board));
        [
            repeat(&group, "tetris-core", board, |board| board.clear_full_rows()),
            repeat(&group, "grid", grid, Grid::clear_full_rows),
        ]
    };
    let mut wide = <Board>::new(13, 21).unwrap();
    for (x, y) in (0..13).flat_map(|x| (0..8).map(move |y| (x, y))) {
        wide.set(x, y, (1..6).contains(&y) || x != y);
    }
    let group = "copy and clear 5 on the pentomino board";
    let wide = repeat(group, "tetris-core", wide, |board| board.clear_full_rows());
    cases.into_iter().flat_map(contenders).chain([wide]).collect()
}

pub fn long_game() -> Vec<Work> {
    const GROUP: &str = "drop, lock and clear";
    const PIECES: usize = 10_000;
    let landed = tetris_benches::game(1, PIECES);
    let starts: Vec<Piece> = landed.iter().map(|piece| piece.shape().at(piece.x(), 20)).collect();
    let (grid_starts, engine_starts) = (starts.clone(), starts.clone());
    vec![
        Work::new(GROUP, "tetris-core", PIECES, move || {
            let mut board = black_box(empty_board());
            let play = |&piece| {
                board.lock(board.dropped(piece));
                board.clear_full_rows()
            };
            starts.iter().map(play).sum()
        }),
        Work::new(GROUP, "grid", PIECES, move || {
            let mut grid = Grid::EMPTY;
            let play = |&piece| {
                grid.drop_and_lock(piece);
                grid.clear_full_rows()
            };
            grid_starts.iter().map(play).sum()
        }),
        // The full engine also handles colours, scoring, statistics and the next piece.
        Work::new(GROUP, "Engine::place", PIECES, move || {
            let rules = black_box(Rules::guideline().in_mode(Mode::Endless));
            let mut engine = Engine::builder(rules).seed(1).capacity::<Standard>().build().unwrap();
            let play =
                |&piece| engine.place(engine.board().dropped(piece).into()).unwrap().row_mask;
            let rows = engine_starts.iter().map(play).sum();
            assert!(!engine.is_over());
            rows
        }),
    ]
}
