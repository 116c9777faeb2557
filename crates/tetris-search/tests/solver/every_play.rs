//! Checks the studies against trying every way to play every queue, on small boards.

use std::collections::{BTreeMap, BTreeSet};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use tetris_core::rotation::Spins;
use tetris_core::{Board, Cell, Kind, Rules, Spin, Stack};
use tetris_search::{
    Goal, MoveGenerator, PatternBranch, PerfectClear, Plan, Queues, Solutions, Study,
};

const WIDTH: u8 = 5;

/// Each cell that pieces fill, on the starting board.
type Drawing = BTreeMap<(u8, u8), Kind>;

#[derive(Clone, Debug)]
struct Lock {
    kind: Kind,
    cells: Vec<(u8, u8)>,
    lines: u8,
    spin: Spin,
}

#[derive(Clone, Debug)]
struct Play {
    board: Board,
    /// For each row of the board, the row of the starting board that it was.
    first_rows: Vec<u8>,
    locks: Vec<Lock>,
}

fn drawing<'a>(locks: impl IntoIterator<Item = &'a Lock>) -> Drawing {
    locks.into_iter().flat_map(|lock| lock.cells.iter().map(|&cell| (cell, lock.kind))).collect()
}

struct Player {
    generator: MoveGenerator,
    start: Play,
    /// The cells of the starting board that pieces may fill.
    allowed: BTreeSet<(u8, u8)>,
}

impl Player {
    fn new(board: &Board, has_hold: bool, is_allowed: impl Fn(u8, u8) -> bool) -> Self {
        let mut rules = Rules::guideline();
        (rules.width, rules.hold, rules.spins) = (WIDTH, has_hold, Spins::TSpins);
        let cells = (0..WIDTH).flat_map(|x| (0..12).map(move |y| (x, y)));
        let start =
            Play { board: board.clone(), first_rows: Vec::from_iter(0..40), locks: Vec::new() };
        Self {
            generator: MoveGenerator::new(&rules).unwrap(),
            start,
            allowed: cells.filter(|&(x, y)| is_allowed(x, y)).collect(),
        }
    }

    fn rules(&self) -> &Rules {
        self.generator.rules()
    }

    fn after(&self, play: &Play, kind: Kind) -> Vec<Play> {
        let mut plays = Vec::new();
        self.generator.for_each_move(std::slice::from_ref(&play.board), kind, |_, placement| {
            let piece = self.generator.piece(placement);
            let cells = Vec::from_iter(
                piece.cells().iter().map(|&(x, y)| (x, play.first_rows[usize::from(y)])),
            );
            if cells.iter().all(|cell| self.allowed.contains(cell)) {
                let mut next = play.clone();
                next.board.lock(piece);
                let full = next.board.clear_full_rows();
                (0..20)
                    .rev()
                    .filter(|y| full >> y & 1 != 0)
                    .for_each(|y| _ = next.first_rows.remove(y));
                next.locks.push(Lock {
                    kind,
                    cells,
                    lines: full.count_ones() as u8,
                    spin: placement.spin,
                });
                plays.push(next);
            }
        });
        plays
    }

    /// Visits every play of one or more pieces, with the pieces that it has not placed.
    fn each_play(&self, play: &Play, queue: &[Kind], visit: &mut dyn FnMut(&[Lock], &[Kind])) {
        for index in 0..queue.len().min(1 + usize::from(self.rules().hold)) {
            let rest = [&queue[..index], &queue[index + 1..]].concat();
            for next in self.after(play, queue[index]) {
                visit(&next.locks, &rest);
                self.each_play(&next, &rest, visit);
            }
        }
    }

    /// For each result that `result_of` sees in some play, the queues that have such a play.
    fn queues_by<K: Ord>(
        &self,
        pattern: &[PatternBranch],
        result_of: impl Fn(&[Lock], &[Kind]) -> Option<K>,
    ) -> BTreeMap<K, BTreeSet<Vec<Kind>>> {
        let mut results = BTreeMap::<K, BTreeSet<_>>::new();
        for queue in Queues::of(pattern).unwrap().iter() {
            self.each_play(&self.start, &queue, &mut |locks, rest| {
                result_of(locks, rest)
                    .into_iter()
                    .for_each(|key| _ = results.entry(key).or_default().insert(queue.clone()));
            });
        }
        results
    }

    /// The most of `queues` that one way of playing clears. The piece in play is at index `at`, and
    /// the queues agree in their first `known` pieces.
    fn best_with_previews(
        &self,
        play: &Play,
        queues: &[Vec<Kind>],
        (at, known, previews): (usize, usize, usize),
        (held, may_hold): (Option<Kind>, bool),
    ) -> usize {
        if 4 * play.locks.len() == self.allowed.len() {
            return queues.len();
        } else if known <= at + previews && known < queues[0].len() {
            let groups = queues.chunk_by(|a, b| a[known] == b[known]);
            return groups
                .map(|group| {
                    self.best_with_previews(
                        play,
                        group,
                        (at, known + 1, previews),
                        (held, may_hold),
                    )
                })
                .sum();
        }
        let (current, next) = (queues[0].get(at).copied(), (at + 1, known, previews));
        let swapped = held.filter(|_| may_hold).map(|kind| (kind, current));
        let choices = current.map(|kind| (kind, held)).into_iter().chain(swapped);
        let placing = choices.flat_map(|(kind, held)| {
            self.after(play, kind).into_iter().map(move |play| {
                self.best_with_previews(&play, queues, next, (held, self.rules().hold))
            })
        });
        let first_hold = current.filter(|_| may_hold && held.is_none());
        placing
            .chain(
                first_hold
                    .map(|kind| self.best_with_previews(play, queues, next, (Some(kind), false))),
            )
            .max()
            .unwrap_or(0)
    }
}

fn board_of(rows: &[u8]) -> Board {
    let mut board = Board::new(WIDTH, 20).unwrap();
    for (y, row) in (0..).zip(rows) {
        (0..WIDTH).for_each(|x| board.set(x, y, row >> x & 1 != 0));
    }
    board
}

/// Boards of up to `rows` rows, none of them full.
fn boards(rows: usize) -> impl Strategy<Value = Board> {
    vec(0..31u8, 0..=rows).prop_map(|rows| board_of(&rows))
}

fn kinds(count: usize) -> impl Strategy<Value = Vec<Kind>> {
    vec(select(&Kind::ALL[..]), count)
}

/// A board whose lowest three rows `pieces` pieces could fill.
fn boards_to_clear(pieces: u32) -> impl Strategy<Value = Board> {
    let cells = Just(Vec::from_iter(0..WIDTH)).prop_shuffle();
    (cells, any::<bool>()).prop_map(move |(columns, is_tower)| {
        let mut board = board_of(&[]);
        for cell in 0..15 - 4 * pieces as usize {
            let x = columns[cell / if is_tower { 3 } else { 2 }];
            board.set(x, board.column_height(x), true);
        }
        board
    })
}

fn queues_of_each(found: &Solutions) -> BTreeMap<Drawing, BTreeSet<Vec<Kind>>> {
    let cells = |stack: Stack| {
        let places = (0..WIDTH).flat_map(|x| (0..12).map(move |y| (x, y)));
        places.filter_map(|(x, y)| Some(((x, y), stack.cell(x, y)?.kind()?))).collect()
    };
    let mut all = BTreeMap::<Drawing, BTreeSet<_>>::new();
    found.list().iter().for_each(|each| {
        all.entry(cells(each.drawing())).or_default().extend(each.queues().unwrap())
    });
    all
}

fn meets(goal: Goal, locks: &[Lock]) -> bool {
    match goal {
        Goal::AnyTSpin(lines) => {
            locks.iter().any(|lock| lock.spin != Spin::None && lock.lines >= lines)
        }
        Goal::TSpin(lines) => {
            locks.iter().any(|lock| lock.spin == Spin::Full && lock.lines >= lines)
        }
        Goal::BackToBack => {
            locks.iter().all(|lock| matches!(lock.lines, 0 | 4) || lock.spin != Spin::None)
        }
        _ => true,
    }
}

fn goals() -> impl Strategy<Value = Goal> {
    select(&[Goal::Build, Goal::AnyTSpin(1), Goal::TSpin(1), Goal::BackToBack][..])
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn spins_are_those_from_which_no_piece_can_be_left_out(
        board in boards(3), others in prop_oneof![kinds(2), kinds(3)], lines in 1..=2u8, has_hold: bool,
    ) {
        let pattern = [vec![(others.clone(), others.len()), (vec![Kind::T], 1)]];
        let height = if others.len() == 2 { 5 } else { 4 };
        let player = Player::new(&board, has_hold, |_, y| y < height);
        let all = player.queues_by(&pattern, |locks, _| {
            let last = &locks[locks.len() - 1..];
            meets(Goal::AnyTSpin(lines), last).then(|| (drawing(last), drawing(locks)))
        });
        let mut expected = BTreeMap::<Drawing, BTreeSet<_>>::new();
        for ((t, whole), queues) in &all {
            let is_part = |part: &Drawing| part != whole && part.iter().all(|(cell, kind)| whole.get(cell) == Some(kind));
            if !all.keys().any(|(other, part)| other == t && is_part(part)) {
                expected.entry(whole.clone()).or_default().extend(queues.clone());
            }
        }
        let search = Study::new(player.rules()).keeping_queues().spins(&board, lines, (Some(height), None), &pattern);
        prop_assert_eq!(queues_of_each(&search.unwrap().finish().unwrap()), expected, "on\n{}", board);
    }

    #[test]
    fn setups_are_the_ways_to_fill_the_cells(
        board in boards(1), fill in (0..WIDTH - 1, 1..=3u8), bag in kinds(3), pieces in 1..=3usize, has_hold: bool,
    ) {
        let (fill, margin) = (board_of(&[0, fill.1 << fill.0]), board_of(&[31; 4]));
        let (pattern, player) = ([vec![(bag.clone(), 3)]], Player::new(&board, has_hold, |_, y| y < 4));
        let touching = |locks: &[Lock]| {
            let locks = locks.iter().filter(|lock| lock.cells.iter().any(|&(x, y)| fill.is_filled(x, y)));
            BTreeSet::from_iter(locks.map(|lock| drawing([lock])))
        };
        let fills = |locks: &[Lock]| {
            let filled = drawing(locks).into_keys().filter(|&(x, y)| fill.is_filled(x, y)).count();
            filled == fill.row(1).count_ones() as usize && locks.iter().all(|lock| lock.lines == 0)
        };
        let is_alone = |locks: &[Lock]| fills(locks) && touching(locks).len() == locks.len();
        let alone = player.queues_by(&pattern, |locks, _| is_alone(locks).then(|| touching(locks)));
        let all = player.queues_by(&pattern, |locks, _| (locks.len() == pieces && fills(locks)).then(|| touching(locks)));
        let mut expected = BTreeMap::<Drawing, BTreeSet<_>>::new();
        for (tiles, queues) in all.into_iter().filter(|(tiles, _)| alone.contains_key(tiles)) {
            expected.entry(tiles.into_iter().flatten().collect()).or_default().extend(queues);
        }
        let search = Study::new(player.rules()).keeping_queues().setups(&board, (&fill, &margin), Some(pieces), &pattern);
        prop_assert_eq!(queues_of_each(&search.unwrap().finish().unwrap()), expected, "on\n{}", board);
    }

    #[test]
    fn a_drawing_is_covered_by_the_queues_that_can_draw_it(
        board in boards(3), mut bag in kinds(2), goal in goals(), has_hold: bool,
    ) {
        bag.push(Kind::T);
        let (pattern, player) = ([vec![(bag, 3)]], Player::new(&board, has_hold, |_, y| y < 4));
        let every = player.queues_by(&pattern, |locks, _| Some(drawing(locks)));
        let meeting = player.queues_by(&pattern, |locks, _| meets(goal, locks).then(|| drawing(locks)));
        let plan = |drawing: &Drawing| {
            let mut stack = Stack::from(board.clone());
            drawing.iter().for_each(|(&(x, y), &kind)| stack.set(x, y, Some(Cell::Piece(kind))));
            Plan::of(&stack, &[]).unwrap()
        };
        let plans = Vec::from_iter(every.keys().map(plan));
        let found = Study::new(player.rules()).cover(&plans, goal, &pattern).unwrap().finish().unwrap();
        for (drawing, (_, queues)) in every.keys().zip(found.list()) {
            prop_assert_eq!(BTreeSet::from_iter(queues.iter()), meeting.get(drawing).cloned().unwrap_or_default(), "{:?}", drawing);
        }
    }

    #[test]
    fn clears_are_filtered_by_their_goal_and_their_save(
        board in boards_to_clear(3), bag in kinds(3), goal in goals(), saved in select(&Kind::ALL[..]),
    ) {
        let pattern = [vec![([&bag[..], &[Kind::T]].concat(), 3), (vec![saved], 1)]];
        let player = Player::new(&board, true, |_, y| y < 3);
        let expected = player.queues_by(&pattern, |locks, rest| (rest == [saved] && meets(goal, locks)).then(|| drawing(locks)));
        let solver = PerfectClear::new(player.rules(), &board).lines(3).with_goal(goal).keeping_queues();
        let solver = solver.saving(move |_, left_over| left_over.contains(&Some(saved)));
        prop_assert_eq!(&queues_of_each(&solver.solutions(&pattern).unwrap().finish().unwrap()), &expected);
        let solvable = BTreeSet::from_iter(expected.into_values().flatten());
        prop_assert_eq!(solver.chance(&pattern).unwrap().finish().unwrap().solvable(), solvable.len() as u64);
        for queue in Queues::of(&pattern).unwrap().iter() {
            prop_assert_eq!(solver.solve(&queue).unwrap().finish().unwrap().is_some(), solvable.contains(&queue));
        }
    }

    #[test]
    fn the_chance_with_previews_is_that_of_the_best_way_to_play(
        board in boards_to_clear(3), bag in kinds(6), previews in 0..=3usize, has_hold: bool, is_short: bool,
    ) {
        let pattern = [vec![(bag, 3 + usize::from(has_hold && !is_short))]];
        let player = Player::new(&board, has_hold, |x, y| y < 3 && !board.is_filled(x, y));
        let queues = Vec::from_iter(Queues::of(&pattern).unwrap().iter());
        let expected = player.best_with_previews(&player.start, &queues, (0, 0, previews), (None, has_hold));
        let search = PerfectClear::new(player.rules(), &board).lines(3).chance_with_previews(&pattern, previews);
        prop_assert_eq!(search.unwrap().finish().unwrap().solvable(), expected as u64, "on\n{}", board);
    }

    #[test]
    fn no_play_has_a_longer_combo(rows in vec(select(&[3u8, 7, 19, 23, 15][..]), 4), queue in kinds(3), has_hold: bool) {
        let (board, pattern) = (board_of(&rows), [queue.iter().map(|&kind| (vec![kind], 1)).collect()]);
        let player = Player::new(&board, has_hold, |_, _| true);
        let runs = player.queues_by(&pattern, |locks, _| locks.iter().all(|lock| lock.lines > 0).then_some(locks.len()));
        let found = Study::new(player.rules()).combo(&board, &queue).unwrap().finish().unwrap();
        prop_assert_eq!(found.placements().len(), runs.into_keys().max().unwrap_or(0));
    }
}
