use std::collections::HashSet;

use proptest::prelude::*;
use tetris_bot::Features;
use tetris_core::rules::{Ceiling, LockOut, Preset};
use tetris_core::{Engine, Game, Kind, Mode, PieceFactory, Placement, Rules, Spin};

use super::start::LiveEngine;
use super::*;

const KEYS: Actions = Actions::Keys { ticks_per_step: 30 };

fn settings(rules: Rules, actions: Actions) -> Settings {
    Settings {
        rules,
        actions,
        spare_actions: 600,
        reward: Reward::Lines,
        board: BoardFormat::Cells,
        afterstates: None,
        max_steps: u64::MAX,
        max_recorded_steps: 1000,
        starts: Vec::new(),
        garbage_every: None,
        reflexes: None,
        opponent: None,
    }
}

#[derive(Clone, Debug, PartialEq)]
struct Arrays {
    board: Vec<u8>,
    pieces: Vec<u8>,
    status: Vec<f32>,
    totals: Vec<i64>,
    mask: Vec<i8>,
    features: Vec<f32>,
    boards: Vec<u8>,
}

impl Arrays {
    fn borrow(&mut self) -> Observations<'_> {
        let Self { board, pieces, status, totals, mask, features, boards } = self;
        Observations { board, pieces, status, totals, mask, features, boards }
    }
}

/// A batch with its arrays, and a player that picks legal actions at random.
struct Run {
    batch: Batch,
    arrays: Arrays,
    dice: u64,
}

impl Run {
    fn new(settings: Settings, games: usize, threads: usize, seed: u64) -> Self {
        let mut batch = Batch::new(settings, games, threads).unwrap();
        let [board, pieces, status, totals, mask, features, boards] =
            Observations::lengths(&batch.task).map(|length| length * games);
        // Fill with nines, so that any value that is never written stands out.
        let mut arrays = Arrays {
            board: vec![9; board],
            pieces: vec![9; pieces],
            status: vec![9.0; status],
            totals: vec![9; totals],
            mask: vec![9; mask],
            features: vec![9.0; features],
            boards: vec![9; boards],
        };
        let seeds = Vec::from_iter((0..games as u64).map(|game| Some(seed.wrapping_add(game))));
        batch.reset(&vec![true; games], &seeds, &[], arrays.borrow()).unwrap();
        Self { batch, arrays, dice: seed | 1 }
    }

    fn random_actions(&mut self) -> Vec<i64> {
        let count = self.batch.action_count();
        let choose = |game: usize| {
            let is_legal =
                |&action: &usize| self.arrays.mask.get(game * count + action) != Some(&0);
            let legal = Vec::from_iter((0..count).filter(is_legal));
            self.dice = self.dice.wrapping_mul(0xd134_2543_de82_ef95).wrapping_add(1);
            legal.get((self.dice >> 33) as usize % legal.len().max(1)).map_or(0, |&it| it as i64)
        };
        (0..self.batch.episodes.len()).map(choose).collect()
    }

    fn step_with(&mut self, actions: &[i64]) {
        self.batch.step(actions, true, self.arrays.borrow()).unwrap();
    }

    fn step(&mut self) -> Vec<i64> {
        let actions = self.random_actions();
        self.step_with(&actions);
        actions
    }
}

fn any_rules() -> impl Strategy<Value = Rules> {
    let size = prop_oneof![Just(None), (4..20u8, 4..26u8).prop_map(Some)];
    (0..Preset::ALL.len(), size, 0..Mode::ALL.len(), prop::bool::weighted(0.2)).prop_map(
        |(preset, size, mode, has_solid_ceiling)| {
            let mut rules = Preset::ALL[preset].rules().in_mode(Mode::ALL[mode]);
            (rules.width, rules.height) = size.unwrap_or((rules.width, rules.height));
            if !rules.has_only_tetrominoes() {
                (rules.width, rules.height) = (rules.width.max(5), rules.height.max(5));
            }
            rules.ceiling = if has_solid_ceiling { Ceiling::Solid } else { Ceiling::Open };
            rules
        },
    )
}

fn any_actions() -> impl Strategy<Value = Actions> {
    prop::sample::select(&[KEYS, Actions::Drops, Actions::Placements][..])
}

/// The legal placements according to the slow move generator. Drops are recognised by checking
/// every cell above the piece.
fn slow_placements(task: &Task, engine: &LiveEngine<Full>) -> HashSet<Placement> {
    let (view, board) = (engine.view(), engine.board());
    let has_all = task.settings.actions == Actions::Placements;
    let from_hold = view.kind_from_hold().filter(|_| has_all);
    let kinds = view.piece().map(|piece| piece.kind()).into_iter().chain(from_hold);
    let is_drop = |placement: &Placement| {
        let is_open = |&(x, y): &(u8, u8)| (y..64).all(|above| !board.is_filled(x, above));
        placement.spin == Spin::None && task.rules.piece(*placement).cells().iter().all(is_open)
    };
    let moves = |kind| match Vec::from_iter(task.generator.plain_moves(board, kind)) {
        // After a clear, the clutch lifts a piece whose spawn is blocked.
        none if none.is_empty() && view.clears_in_a_row() > 0 => {
            Vec::from_iter(task.generator.moves_after_a_clear(board, kind))
        }
        moves => moves,
    };
    let all = kinds.flat_map(moves);
    let is_masked = |placement: &Placement| {
        task.rules.top_out.lock_out == LockOut::BeforeClears
            && task.rules.piece(*placement).cells().iter().any(|&(_, y)| y >= task.rules.height)
    };
    all.filter(|placement| (has_all || is_drop(placement)) && !is_masked(placement)).collect()
}

fn check_masks(rules: Rules, has_all: bool, seed: u64) {
    let actions = if has_all { Actions::Placements } else { Actions::Drops };
    let mut run = Run::new(settings(rules, actions), 3, 1, seed);
    for _ in 0..30 {
        for (game, mask) in run.arrays.mask.chunks(run.batch.action_count()).enumerate() {
            let offered = run.batch.placements(game).unwrap();
            assert!(offered.iter().zip(mask).all(|(it, &flag)| i8::from(it.is_some()) == flag));
            let offered = Vec::from_iter(offered.into_iter().flatten());
            let expected = slow_placements(&run.batch.task, &run.batch.episodes[game].engine);
            assert_eq!(offered.len(), expected.len());
            assert_eq!(HashSet::from_iter(offered), expected);
            assert_eq!(run.batch.episodes[game].result.terminated, expected.is_empty());
        }
        run.step();
    }
}

#[test]
fn a_game_with_no_drop_on_the_smallest_board_is_terminated() {
    let mut rules = Rules::wide().in_mode(Mode::Dig);
    (rules.width, rules.height) = (4, 4);
    check_masks(rules, false, 1_542_483_979_474);
}

#[test]
fn a_piece_that_the_clutch_lifts_has_its_placements() {
    let mut rules = Rules::league().in_mode(Mode::Dig);
    (rules.width, rules.height) = (18, 4);
    check_masks(rules, true, 18_008_602_538_494_632_874);
}

fn slow_picture(engine: &LiveEngine<Full>, shows_piece: bool) -> Vec<u8> {
    let (rules, piece) = (engine.rules(), engine.view().piece().filter(|_| shows_piece));
    let cell = |x, y| match piece.is_some_and(|piece| piece.covers(x, y)) {
        true => 2,
        false => engine.board().is_filled(x, y).into(),
    };
    (0..rules.height + 4).rev().flat_map(|y| (0..rules.width).map(move |x| cell(x, y))).collect()
}

/// The cells of a picture that hold `value`, packed into bits.
fn slow_layer(picture: &[u8], width: usize, value: u8) -> Vec<u8> {
    let stride = (picture.len() / width).div_ceil(8);
    let mut bytes = vec![0; width * stride];
    for (y, row) in picture.chunks(width).rev().enumerate() {
        for (x, &cell) in row.iter().enumerate() {
            bytes[x * stride + y / 8] |= u8::from(cell == value) << (y % 8);
        }
    }
    bytes
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(60))]

    #[test]
    fn masks_are_those_of_the_slow_generator(rules in any_rules(), has_all: bool, seed: u64) {
        check_masks(rules, has_all, seed);
    }

    #[test]
    fn observations_and_replays_show_the_game(rules in any_rules(), actions in any_actions(), seed: u64) {
        let mut run = Run::new(settings(rules, actions), 1, 1, seed);
        let mut rewards = 0.0;
        for _ in 0..80 {
            let (engine, result) =
                (run.batch.episodes[0].engine.clone(), run.batch.results().next().unwrap());
            let view = engine.view();
            rewards += result.reward;
            assert_eq!(run.arrays.board, slow_picture(&engine, actions == KEYS));
            assert_eq!(run.arrays.totals, [rewards as i64, view.score() as i64, view.pieces().into()]);
            run.step();
            if result.terminated {
                let replayed = run.batch.replay(0, true).unwrap().verify().unwrap();
                assert_eq!(replayed.inner().stack(), engine.stack());
                assert_eq!((replayed.view().ticks(), replayed.view().score()), (view.ticks(), view.score()));
                rewards = 0.0;
            }
        }
    }

    #[test]
    fn pictures_of_any_size_show_every_cell(
        (width, height) in (4..=64u8, 4..=60u8),
        actions in prop::sample::select(&[KEYS, Actions::Drops][..]),
        seed: u64,
    ) {
        let mut rules = Rules::guideline();
        (rules.width, rules.height) = (width, height);
        let with = |board| Run::new(Settings { board, ..settings(rules.clone(), actions) }, 4, 1, seed);
        let (mut cells, mut packed) = (with(BoardFormat::Cells), with(BoardFormat::Packed));
        for _ in 0..8 {
            (0..11).for_each(|_| packed.step_with(&cells.step()));
            let games = cells.batch.episodes.iter();
            let pictures = Vec::from_iter(games.map(|game| slow_picture(&game.engine, actions == KEYS)));
            assert_eq!(cells.arrays.board, pictures.concat());
            let layers: &[u8] = if actions == KEYS { &[1, 2] } else { &[1] };
            let expected = pictures.iter().flat_map(|picture| {
                layers.iter().flat_map(|&value| slow_layer(picture, width.into(), value))
            });
            assert_eq!(packed.arrays.board, Vec::from_iter(expected));
        }
    }

    #[test]
    fn an_afterstate_is_what_the_action_leaves(rules in any_rules(), seed: u64) {
        let with = |afterstates| {
            let settings = Settings { afterstates, spare_actions: 30, ..settings(rules.clone(), Actions::Placements) };
            Run::new(settings, 1, 1, seed)
        };
        let (mut boards, mut features) = (with(Some(Afterstates::Boards)), with(Some(Afterstates::Features)));
        for _ in 0..10 {
            let (before, engine) = (boards.arrays.clone(), boards.batch.episodes[0].engine.clone());
            let offered = boards.batch.placements(0).unwrap();
            let expected = offered.iter().map(|placement| {
                placement.map(|it| Features::of(engine.board(), rules.piece(it)).unwrap()).unwrap_or_default()
            });
            assert_eq!(features.arrays.features, Vec::from_iter(expected.flat_map(Features::to_array)));
            let actions = boards.step();
            features.step_with(&actions);
            for (action, board) in before.boards.chunks(before.board.len()).enumerate() {
                match offered[action] {
                    None => assert!(!board.contains(&1) && !board.contains(&9)),
                    Some(_) if action as i64 == actions[0] => assert_eq!(board, boards.arrays.board),
                    Some(_) => {}
                }
            }
        }
    }
}

#[test]
fn the_capacity_changes_no_result() {
    for actions in [KEYS, Actions::Drops, Actions::Placements] {
        let settings = settings(Rules::league(), actions);
        let mut full = Run::new(settings.clone(), 20, 1, 0);
        let mut standard = Batch::<tetris_core::Standard>::new(settings, 20, 1).unwrap();
        let mut arrays = full.arrays.clone();
        standard
            .reset(&[true; 20], &Vec::from_iter((0..20).map(Some)), &[], arrays.borrow())
            .unwrap();
        for _ in 0..200 {
            standard.step(&full.step(), true, arrays.borrow()).unwrap();
            assert!(arrays == full.arrays && standard.results().eq(full.batch.results()));
        }
    }
}

#[test]
fn a_game_is_the_same_alone_in_a_batch_and_on_any_threads() {
    for actions in [KEYS, Actions::Drops, Actions::Placements] {
        let start = |games, threads, seed| {
            Run::new(settings(Rules::league(), actions), games, threads, seed)
        };
        let (mut one, mut three, mut last) = (start(600, 1, 0), start(600, 3, 0), start(1, 1, 599));
        for _ in 0..240 {
            let actions = one.step();
            three.step_with(&actions);
            last.step_with(&actions[599..]);
            assert!(one.arrays == three.arrays && one.batch.results().eq(three.batch.results()));
            assert!(one.arrays.board.ends_with(&last.arrays.board));
            assert!(one.arrays.mask.ends_with(&last.arrays.mask));
        }
        assert!(last.batch.replay(0, true).is_ok(), "a second episode must have begun");
    }
}

#[test]
fn a_seed_deals_the_pieces_of_the_engine() {
    let run = Run::new(settings(Rules::guideline(), Actions::Drops), 3, 1, 0);
    for (seed, pieces) in (0..).zip(run.arrays.pieces.chunks(7)) {
        let engine = Engine::new(Rules::guideline(), seed).unwrap();
        let code = |kind: Kind| kind as u8 + 1;
        assert_eq!(pieces[..2], [code(engine.view().piece().unwrap().kind()), 0]);
        assert_eq!(pieces[2..], Vec::from_iter(engine.view().previews().map(code)));
    }
}

#[test]
fn an_illegal_action_ends_the_episode_and_is_not_played() {
    let mut run = Run::new(settings(Rules::guideline(), Actions::Drops), 1, 1, 0);
    // No piece lies flat in the last column.
    run.step_with(&[9]);
    assert!(run.batch.results().eq([StepResult {
        reward: 0.0,
        terminated: true,
        truncated: false,
        illegal: true
    }]));
    assert!(run.arrays.totals == [0; 3] && !run.arrays.mask.contains(&1));
    let refused = run.batch.step(&[0], false, run.arrays.borrow());
    assert_eq!(refused, Err(BatchError::NeedsReset { game: 0 }));
}

#[test]
fn a_refused_step_changes_no_game() {
    let mut run = Run::new(settings(Rules::guideline(), Actions::Drops), 2, 1, 0);
    let before = run.batch.save();
    for actions in [&[0, 40][..], &[0, -1], &[0]] {
        assert!(run.batch.step(actions, true, run.arrays.borrow()).is_err());
    }
    assert!(run.batch.step(&[0, 0], true, Observations::default()).is_err());
    assert_eq!(run.batch.save(), before);
}

#[test]
fn placements_that_find_no_spare_action_are_reported() {
    let with = |spare_actions| {
        let settings =
            Settings { spare_actions, ..settings(Rules::guideline(), Actions::Placements) };
        let mut run = Run::new(settings, 20, 1, 0);
        (0..10).for_each(|_| _ = run.step());
        run.batch.has_left_out_placements()
    };
    assert_eq!((with(1), with(240)), (true, false));
}

#[test]
fn a_restored_batch_plays_on_as_the_saved_one() {
    let start = |seed| Run::new(settings(Rules::nes(), Actions::Placements), 4, 1, seed);
    let (mut saved, mut restored) = (start(1), start(50));
    (0..20).for_each(|_| _ = saved.step());
    restored.batch.restore(&saved.batch.save().unwrap()).unwrap();
    for _ in 0..40 {
        restored.step_with(&saved.step());
        assert_eq!(restored.arrays, saved.arrays);
    }
    let mut other: Batch = Batch::new(settings(Rules::led(), Actions::Placements), 4, 1).unwrap();
    assert_eq!(other.restore(&saved.batch.save().unwrap()), Err(BatchError::BadState));
}

#[test]
fn an_endless_episode_stops_taking_memory_and_says_why_it_has_no_replay() {
    let mut run = Run::new(settings(Rules::guideline().in_mode(Mode::Practice), KEYS), 1, 1, 0);
    let mut wait = || (0..1000).for_each(|_| run.step_with(&[0]));
    wait();
    assert_eq!(allocation_counter::measure(wait).count_total, 0);
    let refused = run.batch.replay(0, false).map(|_| ());
    assert_eq!(refused, Err(BatchError::NotRecorded { steps: 2000, limit: 1000 }));
}

#[test]
fn later_nes_episodes_reach_the_register_states_that_no_seed_gives() {
    let mut run = Run::new(settings(Rules::nes(), Actions::Drops), 1000, 1, 0);
    let mut sequences = HashSet::new();
    for _ in 0..10 {
        run.batch.reset(&[true; 1000], &[None; 1000], &[], run.arrays.borrow()).unwrap();
        for episode in &run.batch.episodes {
            let mut factory = episode.engine.factory().clone();
            sequences.insert([(); 24].map(|()| {
                factory.elapse(40);
                factory.next_piece()
            }));
        }
    }
    // Seeds alone give 4,681. Drawing 10,000 of 32,767 states gives about 8,600 different ones.
    assert!(sequences.len() > 8000, "{}", sequences.len());
}

#[test]
fn a_restored_batch_has_the_same_replays() {
    let start = || Run::new(settings(Rules::nes(), Actions::Drops), 8, 1, 0);
    let (mut saved, mut restored) = (start(), start());
    (0..60).for_each(|_| _ = saved.step());
    restored.batch.restore(&saved.batch.save().unwrap()).unwrap();
    for (game, previous) in (0..8).flat_map(|game| [(game, false), (game, true)]) {
        assert_eq!(restored.batch.replay(game, previous), saved.batch.replay(game, previous));
    }
    let without_idle_ticks = postcard::to_allocvec(&saved.batch.episodes).unwrap();
    assert_eq!(restored.batch.restore(&without_idle_ticks), Ok(()));
}

#[test]
fn games_that_were_saved_before_a_correction_play_on_without_it() {
    let old =
        tetris_formats::rules_file::parse("base = 'tgm'\ncorrections.tgm_stick = false").unwrap();
    assert_ne!(old, Rules::tgm());
    let [mut saved, mut restored] =
        [old, Rules::tgm()].map(|rules| Run::new(settings(rules, KEYS), 2, 1, 1));
    restored.batch.restore(&saved.batch.save().unwrap()).unwrap();
    (0..200).for_each(|_| restored.step_with(&saved.step()));
    assert_eq!(restored.arrays, saved.arrays);
    assert_eq!(restored.batch.replay(0, false), saved.batch.replay(0, false));
}
