//! Checks the solver against a slow search that tries every key in the real engine.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config, TestRunner};
use tetris_core::factory::Sequence;
use tetris_core::rotation::ARS;
use tetris_core::rules::{
    ClearDelay, EntryDelay, Gravity, LockTrigger, Preset, Reading, SoftDrop, SoftLock, Tables,
};
use tetris_core::{
    Board, Button, Engine, Game, Kind, Mode, Orientation, Piece, Rules, Stack, Status, Turn,
};
use tetris_search::{MoveGenerator, PatternBranch, PerfectClear, Solution};

/// Each piece with its cells on the starting board.
type Tiling = BTreeSet<(Kind, Vec<(u8, u8)>)>;

#[derive(Clone, Debug)]
struct Case {
    rules: Rules,
    board: Board,
    lines: u8,
    is_hard_drop_only: bool,
    pattern: Vec<PatternBranch>,
}

fn any_rules() -> impl Strategy<Value = Rules> {
    (0..Preset::ALL.len(), any::<[bool; 3]>(), 8..=13u8).prop_map(
        |(preset, [hold, half_turn, has_own], height)| {
            let mut rules = Preset::ALL[preset].rules().in_mode(Mode::Endless);
            if has_own && half_turn {
                let tables = Tables::builder().shapes(&ARS).kicks(
                    &Kind::ALL,
                    Orientation::East,
                    Turn::Clockwise,
                    &[(2, -1), (-1, -3)],
                );
                rules = rules.with_owned_tables(tables.build());
            }
            // No gravity and no automatic lock, so there is unlimited time to move.
            (rules.hold, rules.rotation.half_turn, rules.height) =
                (hold || has_own, half_turn, height);
            (rules.gravity, rules.lock.trigger, rules.controls.reading) =
                (Gravity::None, LockTrigger::Manual, Reading::Immediate);
            (rules.drops.hard, rules.drops.soft, rules.drops.soft_lock) =
                (true, SoftDrop::Player, SoftLock::Never);
            (rules.delays.first_fall, rules.delays.entry, rules.delays.clear) =
                (0, EntryDelay::Ticks(0), ClearDelay::Ticks(0));
            rules
        },
    )
}

/// Boards are made by taking cells out of full rows, mostly from the top, so that many can be solved.
fn any_case() -> impl Strategy<Value = Case> {
    let draw = subsequence(&Kind::ALL, 2..=4).prop_flat_map(|kinds| (Just(kinds), 1..=2usize));
    let size = (select(&[4, 5, 10]), 1..=7u8, 2..=4usize);
    let digs = vec((0..4u8, prop::bool::weighted(0.1)), 60);
    (
        any_rules(),
        size,
        digs,
        0..7u8,
        prop::bool::weighted(0.2),
        vec(vec(draw, 6), 1..=2),
        0..=1usize,
    )
        .prop_filter_map(
            "the stack is too high",
            |(
                mut rules,
                (width, lines, pieces),
                digs,
                left,
                is_hard_drop_only,
                mut pattern,
                spare,
            )| {
                rules.width = width;
                let mut board = Engine::new(rules.clone(), 0).ok()?.board().clone();
                (0..width).for_each(|x| (0..lines).for_each(|y| board.set(x, y, true)));
                let places = digs.into_iter().filter_map(|(x, is_under_a_roof)| {
                    let x = x + left.min(width - 4);
                    let y = board.column_height(x).checked_sub(1 + u8::from(is_under_a_roof))?;
                    board.is_filled(x, y).then(|| board.set(x, y, false))
                });
                let is_sound = places.take(4 * pieces).count() == 4 * pieces
                    && PerfectClear::new(&rules, &board).lines(lines).lines_and_pieces().is_ok();
                for branch in &mut pattern {
                    let mut room = pieces + spare;
                    branch.iter_mut().for_each(|(_, count)| {
                        (*count, room) = (room.min(*count), room.saturating_sub(*count))
                    });
                }
                is_sound.then_some(Case { rules, board, lines, is_hard_drop_only, pattern })
            },
        )
}

fn start(rules: &Rules, board: &Board, queue: Vec<Kind>) -> Engine<Sequence<Vec<Kind>>> {
    Engine::builder(rules.clone())
        .stack(&Stack::from(board.clone()))
        .factory(Sequence::new(queue))
        .build()
        .unwrap()
}

struct SlowSearch<'a> {
    case: &'a Case,
    locks: HashMap<(Board, Kind), Vec<Piece>>,
}

impl SlowSearch<'_> {
    /// Every place where some keys lock a piece, without ending the game.
    fn locks(&mut self, board: &Board, kind: Kind) -> Vec<Piece> {
        const STEERING: [Button; 6] = [
            Button::Left,
            Button::Right,
            Button::SoftDrop,
            Button::Clockwise,
            Button::Anticlockwise,
            Button::HalfTurn,
        ];
        let Case { rules, is_hard_drop_only, .. } = self.case;
        let search = || {
            let (mut pending, mut seen, mut locks) =
                (vec![start(rules, board, vec![kind])], HashSet::new(), Vec::new());
            while let Some(mut game) = pending.pop() {
                for button in STEERING {
                    let mut next = game.clone();
                    next.tap(button);
                    pending.extend(seen.insert(next.view().piece()).then_some(next));
                }
                let rests = |piece: &Piece| board.fits(*piece) && !board.fits(piece.moved(0, -1));
                let Some(piece) = game.view().piece().filter(rests) else { continue };
                let is_open = piece.cells().iter().all(|&(x, y)| board.column(x) >> y == 0);
                game.tap(Button::HardDrop);
                if game.view().status() == Status::OutOfPieces && (is_open || !is_hard_drop_only) {
                    locks.push(piece);
                }
            }
            locks
        };
        self.locks.entry((board.clone(), kind)).or_insert_with(search).clone()
    }

    /// `rows` gives each remaining row's `y` on the starting board.
    fn tilings(&mut self, board: &Board, rows: &[u8], order: &[Kind]) -> BTreeSet<Tiling> {
        let Some((&kind, rest)) = order.split_first() else {
            return BTreeSet::from([Tiling::new()]);
        };
        let mut found = BTreeSet::new();
        // Pressing keys is slow, so first see whether the pieces could fit at all.
        let has_room = could_fit(&self.case.rules, board, rows.len(), order);
        for piece in if has_room { self.locks(board, kind) } else { Vec::new() } {
            if usize::from(piece.y() + piece.shape().height()) <= rows.len() {
                let (mut after, mut cells) = (
                    board.clone(),
                    Vec::from_iter(piece.cells().iter().map(|&(x, y)| (x, rows[usize::from(y)]))),
                );
                after.lock(piece);
                cells.sort_unstable();
                let cleared = after.clear_full_rows();
                let left = Vec::from_iter(
                    (0..rows.len()).filter(|y| cleared >> y & 1 == 0).map(|y| rows[y]),
                );
                found.extend(
                    self.tilings(&after, &left, rest)
                        .into_iter()
                        .map(|tiling| &tiling | &Tiling::from([(kind, cells.clone())])),
                );
            }
        }
        found
    }
}

/// Whether the pieces could fill `rows` rows if every resting position were reachable.
fn could_fit(rules: &Rules, board: &Board, rows: usize, order: &[Kind]) -> bool {
    let Some((&kind, rest)) = order.split_first() else { return true };
    let places = (0..board.width()).flat_map(|x| (0..rows as u8).map(move |y| (x, y)));
    let mut pieces =
        places.flat_map(|(x, y)| Orientation::ALL.map(|facing| rules.shape(kind, facing).at(x, y)));
    pieces.any(|piece| {
        let is_low = usize::from(piece.y() + piece.shape().height()) <= rows;
        is_low && board.fits(piece) && !board.fits(piece.moved(0, -1)) && {
            let mut after = board.clone();
            after.lock(piece);
            let cleared = after.clear_full_rows().count_ones() as usize;
            could_fit(rules, &after, rows - cleared, rest)
        }
    })
}

fn queues_of(draws: &[(Vec<Kind>, usize)]) -> Vec<Vec<Kind>> {
    match draws {
        [] => vec![Vec::new()],
        [(_, 0), rest @ ..] => queues_of(rest),
        [(kinds, count), rest @ ..] => Vec::from_iter(kinds.iter().flat_map(|&first| {
            let others =
                (Vec::from_iter(kinds.iter().copied().filter(|&kind| kind != first)), count - 1);
            queues_of(&[&[others], rest].concat())
                .into_iter()
                .map(move |queue| [vec![first], queue].concat())
        })),
    }
}

/// Each order in which `pieces` pieces can be played, followed by any piece left over.
fn orders_of(queue: &[Kind], pieces: usize, has_hold: bool) -> Vec<Vec<Kind>> {
    if pieces == 0 {
        return vec![queue.to_vec()];
    }
    let choices = 0..queue.len().min(1 + usize::from(has_hold));
    Vec::from_iter(choices.flat_map(|index| {
        let rest =
            orders_of(&[&queue[..index], &queue[index + 1..]].concat(), pieces - 1, has_hold);
        rest.into_iter().map(move |order| [vec![queue[index]], order].concat())
    }))
}

/// The board on which the first piece is played, and the `y` that each of its rows had at the start.
fn without_full_rows(case: &Case) -> (Board, Vec<u8>) {
    let mut board = case.board.clone();
    let cleared = board.clear_full_rows();
    (board, (0..case.lines).filter(|y| cleared >> y & 1 == 0).collect())
}

fn plays_to_a_clear(case: &Case, queue: Vec<Kind>, solution: &Solution) -> bool {
    let (board, rows) = without_full_rows(case);
    let (mut game, generator) =
        (start(&case.rules, &board, queue), MoveGenerator::new(&case.rules).unwrap());
    for &placement in solution.placements() {
        if game.view().piece().unwrap().kind() != placement.kind {
            game.tap(Button::Hold);
        }
        generator
            .keys(game.board(), placement)
            .unwrap()
            .iter()
            .for_each(|key| key.apply(&mut game, &mut |_| {}));
    }
    game.board().is_empty() && game.view().lines() as usize == rows.len()
}

/// Returns whether some queues can clear and others cannot.
fn check(case: &Case) -> Result<bool, TestCaseError> {
    let solver = PerfectClear::new(&case.rules, &case.board).lines(case.lines);
    let solver = if case.is_hard_drop_only { solver.hard_drop_only() } else { solver };
    let (pieces, has_hold) = (solver.lines_and_pieces()?.1, case.rules.hold);
    let cut =
        |queue: Vec<Kind>| Vec::from_iter(queue.into_iter().take(pieces + usize::from(has_hold)));
    let queues: BTreeSet<_> =
        case.pattern.iter().flat_map(|branch| queues_of(branch)).map(cut).collect();

    let (board, rows) = without_full_rows(case);
    let (mut slow, mut by_order) = (SlowSearch { case, locks: HashMap::new() }, HashMap::new());
    let (mut failing, mut saves, mut served) = (Vec::new(), [0; 7], BTreeMap::<Tiling, u64>::new());
    for (index, queue) in queues.iter().enumerate() {
        let (mut tilings, mut left_over) = (BTreeSet::new(), BTreeSet::<Kind>::new());
        for order in orders_of(queue, pieces, has_hold) {
            let found = by_order
                .entry(order[..pieces].to_vec())
                .or_insert_with_key(|order| slow.tilings(&board, &rows, order));
            left_over.extend(order.get(pieces).filter(|_| !found.is_empty()));
            tilings.extend(found.iter().cloned());
        }
        if index % 16 == 0 {
            let solution = solver.solve(queue)?.finish()?;
            prop_assert_eq!(
                solution.map(|found| plays_to_a_clear(case, queue.clone(), &found)),
                tilings.first().map(|_| true)
            );
        }
        failing.extend(tilings.is_empty().then(|| queue.clone()));
        left_over.into_iter().for_each(|kind| saves[kind as usize] += 1);
        tilings.into_iter().for_each(|tiling| *served.entry(tiling).or_default() += 1);
    }

    let chance = solver.chance_with_saves(&case.pattern)?.finish()?;
    prop_assert_eq!(
        (chance.total(), &Vec::from_iter(chance.failing())),
        (queues.len() as u64, &failing)
    );
    prop_assert_eq!(Kind::ALL.map(|kind| chance.saves(kind).unwrap()), saves);
    let solutions = solver.solutions(&case.pattern)?.finish()?;
    let mut counts = Vec::from_iter(served.into_values());
    counts.sort_unstable_by(|a, b| b.cmp(a));
    prop_assert_eq!(Vec::from_iter(solutions.list().iter().map(Solution::queues_solved)), counts);
    for solution in solutions.list() {
        prop_assert!(plays_to_a_clear(
            case,
            solution.placements().iter().map(|each| each.kind).collect(),
            solution
        ));
    }
    Ok(!failing.is_empty() && failing.len() < queues.len())
}

#[test]
fn chances_saves_and_solutions_are_those_that_keys_can_reach() {
    let config = Config { max_shrink_iters: 60, ..thorough::fixed_cases(100) };
    // A fifth of the cases must be telling.
    let floor = config.cases / 5;
    let telling_cases = Cell::new(0);
    let result = TestRunner::new(config).run(&any_case(), |case| {
        check(&case)
            .map(|is_telling| telling_cases.set(telling_cases.get() + u32::from(is_telling)))
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
    assert!(telling_cases.get() > floor, "only {telling_cases:?} cases had both kinds of queue");
}
