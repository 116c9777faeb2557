//! Threads, slices, cancelling, large boards and the limits.

use std::ops::ControlFlow;
use std::time::Duration;

use tetris_core::{Board, Engine, Game, Kind, Rules};
use tetris_formats::{Pattern, parse_queue};
use tetris_search::{PatternBranch, PerfectClear, Search, SolveError};

const BOX_OF_SEVEN: &str = "XXX.......\nXXX.......\nXXX.......\nXXX.......";

fn solver(rows: &str) -> PerfectClear {
    PerfectClear::new(&Rules::guideline(), &<Board>::parse(rows, 10, 20).unwrap())
}

fn pattern(text: &str) -> Vec<PatternBranch> {
    Pattern::parse(text).unwrap().branches().to_vec()
}

/// The answers from one thread, from five, and from slices.
fn answers<T>(search: impl Fn() -> Result<Search<T>, SolveError>) -> [T; 3] {
    let on = |threads| search().unwrap().run(threads, |_| ControlFlow::Continue(())).unwrap();
    let sliced = std::iter::repeat(()).try_fold(search().unwrap(), |rest, ()| rest.step());
    [on(1), on(5), sliced.break_value().unwrap().unwrap()]
}

#[test]
fn the_answer_is_the_same_on_any_number_of_threads_and_in_slices() {
    let (boxed, empty) = (solver(BOX_OF_SEVEN), solver(""));
    let [one, many, sliced] =
        answers(|| boxed.fewest_solutions(&pattern("T,[^T]!"))).map(|all| all.list().to_vec());
    assert!(one == many && one == sliced && one.len() > 1);
    let saves = |chance: tetris_search::Chance| {
        (Vec::from_iter(chance.failing()), Kind::ALL.map(|kind| chance.saves(kind)))
    };
    let [one, many, sliced] =
        answers(|| boxed.chance_with_saves(&pattern("S,Z,[SZO]!,*p3"))).map(saves);
    assert!(one == many && one == sliced && !one.0.is_empty());
    for seed in 0..40 {
        let queue = Pattern::parse("*,*,*,*,*,*,*,*,*,*").unwrap().draw(seed);
        let [one, many, sliced] = answers(|| empty.clone().without_hold().solve(&queue));
        assert!(one == many && one == sliced, "{queue:?}");
    }
}

#[test]
fn a_long_search_stops_when_it_is_told_to() {
    let mut calls = 0;
    let stopped = solver("").chance(&pattern("*p7,*p4")).unwrap().run(3, |_| {
        calls += 1;
        if calls < 20 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert_eq!((stopped.unwrap_err(), calls), (SolveError::Cancelled, 20));
}

#[test]
#[should_panic]
fn a_panic_on_another_thread_reaches_the_caller() {
    let caller = std::thread::current().id();
    let solver = solver("").saving(move |_, _| {
        assert_eq!(std::thread::current().id(), caller);
        true
    });
    _ = solver
        .solutions(&pattern("I,O,J,L,S,Z,T,*p4"))
        .unwrap()
        .run(4, |_| ControlFlow::Continue(()));
}

#[test]
fn a_search_ends_at_its_time_limit() {
    let search = solver("").chance(&pattern("*p7,*p4")).unwrap();
    let answer = search.run_within(Duration::ZERO, 2, |_| ControlFlow::Continue(()));
    assert_eq!(answer.unwrap_err(), SolveError::OutOfTime(Duration::ZERO));
}

#[test]
fn a_tall_search_of_one_queue_reports_progress() {
    let mut seen = Vec::new();
    _ = solver("").lines(6).solve(&[Kind::T; 16]).unwrap().run(1, |progress| {
        seen.push(progress);
        if seen.len() < 200 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert!(seen.is_sorted() && seen[0] < seen[199] && seen[199] < 1.0, "{seen:?}");
}

#[test]
fn a_tall_queue_that_cannot_fill_the_columns_is_soon_ruled_out() {
    let search = solver("").lines(6).solve(&parse_queue("SZSZSZSZSZSZSZSZ").unwrap()).unwrap();
    let ended = (0..5000).try_fold(search, |rest, _| rest.step());
    assert_eq!(ended.break_value(), Some(Ok(None)));
}

/// `solutions` lists every tiling and never checks the columns, so it is an independent answer.
#[test]
fn checking_the_columns_loses_no_queue() {
    let tall = solver(&"XXXX......\n".repeat(6)).lines(6).without_hold();
    let queues = pattern("[SO],[OL],O,[SZ],I,[JO],[OS],O,[LI]");
    let chance = tall.chance(&queues).unwrap().finish().unwrap();
    let listed = tall.solutions(&queues).unwrap().finish().unwrap();
    assert!(chance.failing().eq(listed.chance().failing()));
    assert!((1..chance.total()).contains(&chance.solvable()));
}

#[test]
fn solve_takes_the_lowest_height_that_works() {
    for (rows, queue, lines) in [
        ("", "OOOOO", Some(2)),
        ("", "OOOOOOOOOOO", Some(2)),
        ("", "IIIIIIIIIII", Some(4)),
        ("XXXXXX....", "I", Some(1)),
        ("XXXXXXXXXX", "OOOOO", Some(3)),
        ("", "SZSZSZSZSZS", None),
    ] {
        for found in answers(|| solver(rows).solve(&parse_queue(queue).unwrap())) {
            assert_eq!(found.map(|solution| solution.lines()), lines, "{queue}");
        }
    }
    assert_eq!(solver("").heights(15), Ok(vec![(2, 5), (4, 10), (6, 15)]));
    assert_eq!(solver("").lines(4).heights(15), Ok(vec![(4, 10)]));
    let error = solver("").solve(&[Kind::O; 4]).unwrap_err().to_string();
    assert_eq!(error, "2 lines need 5 pieces, but the queue has only 4");
}

#[test]
fn high_and_wide_boards_are_cleared() {
    for (width, lines, seed) in [(10, 4, 1), (10, 6, 2), (10, 8, 3), (4, 12, 4), (16, 4, 5)] {
        let mut rules = Rules::guideline();
        rules.width = width;
        let mut game = Engine::new(rules.clone(), seed).unwrap();
        let mut dealer = tetris_core::Randomizer::new(rules.randomizer, seed);
        let queue = Vec::from_iter(
            (0..33).filter_map(|_| tetris_core::PieceFactory::next_piece(&mut dealer)),
        );
        let solver = PerfectClear::new(&rules, game.board()).lines(lines);
        for &placement in solver.solve(&queue).unwrap().finish().unwrap().unwrap().placements() {
            game.place(placement).unwrap();
        }
        assert!(
            game.board().is_empty() && game.view().lines() == u32::from(lines),
            "{width} by {lines}"
        );
    }
}

#[test]
fn a_spent_hold_cannot_be_the_first_to_be_placed() {
    // The O can only go in once the I has cleared the row over its place.
    let board = solver("XXXXXX....\n..XXXXXXXX\n..XXXXXXXX").lines(3);
    let can_clear = |solver: PerfectClear, queue| {
        solver.solve(&parse_queue(queue).unwrap()).unwrap().finish().unwrap().is_some()
    };
    let spent = board.clone().with_hold_used();
    assert_eq!(
        [can_clear(board, "IO"), can_clear(spent.clone(), "IO"), can_clear(spent, "OI")],
        [true, false, true]
    );
}

#[test]
fn a_job_that_cannot_be_done_is_refused_with_its_cause() {
    let all = "*,*,*,*,*,*,*,*,*,*,*";
    for (solver, queues, cause) in [
        (solver("X........."), "*!", "not a multiple of four at any height"),
        (solver("").lines(3), all, "30 empty cells"),
        (solver(BOX_OF_SEVEN).lines(2), "*!", "the stack is 4 rows high"),
        (solver("XXXXXXXXXX").lines(1), all, "already full"),
        (solver("").lines(14), all, "limit of 12"),
        (solver(""), "*!", "4 lines need 10 pieces, but the queue has only 7"),
        (solver(""), all, "limit of 50 million"),
    ] {
        let error = solver.chance(&pattern(queues)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let error = solver("").solutions(&pattern("*p7,*p4")).unwrap_err().to_string();
    assert!(error.contains("limit of 1 million"), "{error}");
}
