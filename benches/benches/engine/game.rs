//! Whole pieces through each engine's own interface: turn, shift, hard drop, and the next piece.
//!
//! Every engine plays the same pieces to the same places. Ours deals the pieces from its 7-bag,
//! while the peer crates are given the list.

use std::hint::black_box;
use std::rc::Rc;
use std::sync::LazyLock;
use std::time::Duration;

use falling_tetromino_engine as peer;
use tetris_core::rotation::SRS;
use tetris_core::{Button, Engine, Game, Input, Kind, Orientation, Piece, Rules};

use crate::Work;
use crate::grid::Grid;
use tetris_benches::{self as plan, keys_for};

const GAMES: usize = 30;
/// Just short of the 150 lines that win a marathon.
const PIECES: usize = 350;

struct Plan {
    seed: u64,
    landed: Vec<Piece>,
    keys: Vec<Button>,
}

impl Plan {
    fn new(rules: &Rules, seed: u64, landed: Vec<Piece>) -> Self {
        Self {
            seed,
            keys: landed.iter().flat_map(|&piece| keys_for(rules, piece)).collect(),
            landed,
        }
    }
}

/// No peer has pentominoes. The games are shorter, because the planning bot soon nears the top.
pub fn whole_pentominoes() -> Vec<Work> {
    let rules = Rules::pentomino();
    let plan = |seed| Plan::new(&rules, seed, plan::game_under(&rules, seed, 200));
    let plans: Vec<Plan> = (0..GAMES as u64).map(plan).collect();
    let pieces = plans.iter().map(|plan| plan.landed.len()).sum();
    let play = |plan: &Plan| ours(plan, Rules::pentomino(), press_and_release);
    vec![Work::new("whole pentomino", "tetris-core", pieces, move || plans.iter().map(play).sum())]
}

pub fn whole_pieces() -> Vec<Work> {
    // `no_std_tetris` always starts with an I.
    let seeds = (0..).filter(|&seed| plan::game(seed, 1)[0].kind() == Kind::I);
    let plan = |seed| Plan::new(&Rules::guideline(), seed, plan::game(seed, PIECES));
    let plans: Rc<[Plan]> = seeds.take(GAMES).map(plan).collect();
    let work = |name, play: fn(&Plan) -> u64| {
        let plans = Rc::clone(&plans);
        Work::new("whole piece", name, GAMES * PIECES, move || plans.iter().map(play).sum())
    };
    LazyLock::force(&SPELT_OUT);
    let simple_plans: Vec<_> = plans.iter().map(SimplePlan::of).collect();
    vec![
        work("tetris-core", |plan| ours(plan, Rules::guideline(), press_and_release)),
        work("tetris-core, own tables", |plan| ours(plan, SPELT_OUT.clone(), press_and_release)),
        work("tetris-core, taps", |plan| ours(plan, Rules::guideline(), |key| [Input::Tap(key)])),
        work("grid", grid),
        work("falling-tetromino-engine", falling_tetromino_engine),
        Work::new("whole piece", "no_std_tetris", GAMES * PIECES, move || {
            simple_plans.iter().map(SimplePlan::play).sum()
        }),
    ]
}

/// The `guideline` rules, with every built-in table replaced by an identical custom table.
static SPELT_OUT: LazyLock<Rules> =
    LazyLock::new(|| Rules::guideline().with_owned_tables(Rules::guideline().to_tables()));

fn press_and_release(key: Button) -> [Input; 2] {
    [Input::Press(key), Input::Release(key)]
}

/// Plays a plan on the default engine, through `dyn Game`. One millisecond passes for each piece.
fn ours<const N: usize>(plan: &Plan, rules: Rules, inputs: impl Fn(Button) -> [Input; N]) -> u64 {
    let mut engine = Engine::new(black_box(rules), plan.seed).unwrap();
    let game: &mut dyn Game = black_box(&mut engine);
    for &key in &plan.keys {
        for input in inputs(key) {
            game.input(input, &mut |_| {});
        }
        if key == Button::HardDrop {
            game.advance(1, &mut |_| {});
        }
    }
    assert_eq!(game.view().pieces() as usize, plan.landed.len());
    game.view().lines().into()
}

/// Plays a plan on the baseline grid, which has no kicks, timers, score or colours.
fn grid(plan: &Plan) -> u64 {
    let (mut grid, mut lines) = (Grid::EMPTY, 0);
    for (landed, keys) in plan.landed.iter().zip(plan.keys.split(|&key| key == Button::HardDrop)) {
        let mut piece = turned_at_spawn(landed.kind(), Orientation::North);
        for key in keys {
            let turned = |turn| turned_at_spawn(piece.kind(), piece.orientation().turned(turn));
            let moved = match key {
                Button::Left => piece.moved(-1, 0),
                Button::Right => piece.moved(1, 0),
                Button::Clockwise => turned(tetris_core::Turn::Clockwise),
                _ => turned(tetris_core::Turn::Anticlockwise),
            };
            piece = if grid.fits(moved) { moved } else { piece };
        }
        grid.drop_and_lock(piece);
        lines += u64::from(grid.clear_full_rows().count_ones());
    }
    lines
}

/// A piece at its guideline spawn position, turned to `orientation`.
fn turned_at_spawn(kind: Kind, orientation: Orientation) -> Piece {
    let shape = SRS.shape(kind, orientation);
    shape.at((10 - shape.box_size()) / 2 + shape.left(), 18 + shape.bottom())
}

pub fn peer_kind(kind: Kind) -> peer::Tetromino {
    use peer::Tetromino::{I, J, L, O, S, T, Z};
    [I, J, L, O, S, T, Z][kind as usize]
}

/// A piece generator for both peer crates. It deals a list of pieces, and then a filler piece.
#[derive(Clone, Debug, Default)]
struct Listed<T>(std::vec::IntoIter<T>);

impl peer::TetrominoGenerator for Listed<Kind> {
    fn from_rng(_: &mut peer::GameRng) -> Self {
        Self(Vec::new().into_iter())
    }

    fn using_rng<'a>(
        &'a mut self,
        _: &'a mut peer::GameRng,
    ) -> impl Iterator<Item = peer::Tetromino> + 'a {
        std::iter::repeat_with(|| peer_kind(self.0.next().unwrap_or(Kind::O)))
    }
}

fn falling_tetromino_engine(plan: &Plan) -> u64 {
    let kinds: Vec<Kind> = plan.landed.iter().map(|piece| piece.kind()).collect();
    let mut game = peer::prelude_generic::Game::<_, _, peer::Tetromino>::builder()
        .seed(0)
        .tetromino_generator(Listed(kinds.into_iter()))
        .rotation_system(peer::MiscPceRots::Super)
        .generate_piece_preview(5)
        .spawn_delay(Duration::ZERO)
        .line_clear_duration(Duration::ZERO)
        .send_notifications(false)
        .build();
    let mut now = Duration::from_millis(1);
    for key in &plan.keys {
        let button = match key {
            Button::Left => peer::Button::MoveLeft,
            Button::Right => peer::Button::MoveRight,
            Button::Clockwise => peer::Button::RotateRight,
            Button::Anticlockwise => peer::Button::RotateLeft,
            _ => peer::Button::DropHard,
        };
        game.update(now, Some(peer::Input::Activate(button))).unwrap();
        game.update(now, Some(peer::Input::Deactivate(button))).unwrap();
        if button == peer::Button::DropHard {
            now += Duration::from_millis(1);
        }
    }
    game.state().lineclears.into()
}

impl tetris_game::RandomGenerator for Listed<usize> {
    fn next_random(&mut self) -> usize {
        self.0.next().unwrap_or(0)
    }
}

/// A plan translated for `no_std_tetris`, which has its own rotation system.
struct SimplePlan {
    kinds: Vec<usize>,
    turns_and_shifts: Vec<(u8, i8)>,
}

impl SimplePlan {
    fn of(plan: &Plan) -> Self {
        let kinds = plan.landed[1..]
            .iter()
            .map(|piece| [0, 3, 4, 1, 6, 2, 5][piece.kind() as usize])
            .collect();
        let mut simple = Self { kinds, turns_and_shifts: Vec::new() };
        let mut game = simple.start();
        for landed in &plan.landed {
            let mut cells = game.current_piece.shape;
            let found = (0..4).find_map(|turns| {
                let left = cells.iter().map(|cell| cell.0).min()?;
                let bottom = cells.iter().map(|cell| cell.1).max()?;
                let same = cells
                    .iter()
                    .all(|&(x, y)| landed.shape().cells().contains(&(x - left, bottom - y)));
                cells = cells.map(|(x, y)| (y, 3 - x));
                same.then_some((turns, landed.x() as i8 - game.piece_pos.0 - left as i8))
            });
            simple.turns_and_shifts.push(found.unwrap());
            Self::play_piece(&mut game, found.unwrap());
        }
        simple
    }

    fn start(&self) -> tetris_game::Tetris<Listed<usize>> {
        tetris_game::Tetris::new(Listed(self.kinds.clone().into_iter()))
    }

    fn play_piece(game: &mut tetris_game::Tetris<Listed<usize>>, (turns, shift): (u8, i8)) {
        for _ in 0..turns {
            game.rotate();
        }
        for _ in 0..shift.abs() {
            _ = if shift < 0 { game.move_left() } else { game.move_right() };
        }
        while !game.move_down() && !game.is_game_over() {}
    }

    fn play(&self) -> u64 {
        let mut game = self.start();
        self.turns_and_shifts.iter().for_each(|&moves| Self::play_piece(&mut game, moves));
        u64::from(game.score / 100)
    }
}
