//! The solver on one thread, from the board's text to the answer.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use serde_json::Value;
use tetris_core::{Board, Rules};
use tetris_formats::{Outline, Pattern, Sketch};
use tetris_search::{Goal, PerfectClear, Plan, Search, SolveError, Study};

const CASES: &str = include_str!("../../../crates/tetris-search/tests/vectors/perfect-clears.json");

fn on_one_thread<T>(search: Result<Search<T>, SolveError>) -> T {
    search.unwrap().run(1, |_| ControlFlow::Continue(())).unwrap()
}

/// Times `runs` runs, and returns the times sorted from the quickest.
fn times(runs: usize, mut run: impl FnMut(usize)) -> Vec<Duration> {
    let timed = |index| {
        let start = Instant::now();
        run(index);
        start.elapsed()
    };
    let mut times = Vec::from_iter((0..runs).map(timed));
    times.sort_unstable();
    times
}

/// The three jobs of `vectors/studies.json` that take solution-finder longest.
fn studies(runs: usize) {
    let heavy = &include_str!("../../../crates/tetris-search/tests/vectors/studies.json")
        .parse::<Value>()
        .unwrap()["heavy"];
    let lines = |list: &Value| {
        Vec::from_iter(list.as_array().unwrap().iter().filter_map(Value::as_str)).join("\n")
    };
    let (rules, bag) = (Rules::guideline(), Pattern::parse("*p7").unwrap());
    let (study, bag) = (Study::new(&rules), bag.branches());
    let cover = times(runs, |_| {
        let outlines = Outline::read_each(&lines(&heavy[0]["setups"]), &rules).unwrap();
        let plans =
            Vec::from_iter(outlines.iter().map(|each| Plan::of(&each.stack, &each.moves).unwrap()));
        assert_eq!(
            on_one_thread(study.cover(&plans, Goal::TSpin(2), bag)).chance().solvable(),
            heavy[0]["any"]
        );
    });
    let setups = times(runs, |_| {
        let boards = Sketch::read_boards(&lines(&heavy[1]["board"]), None, &rules).unwrap();
        let Sketch { board, fill, margin, .. } = &Sketch::of(&boards[0].stack, None, None).unwrap();
        assert_eq!(
            on_one_thread(study.setups(board, (fill, margin), Some(7), bag)).list().len(),
            heavy[1]["count"]
        );
    });
    let spins = times(runs, |_| {
        let board: Board = Board::parse(&lines(&heavy[2]["board"]), 10, 20).unwrap();
        assert!(!on_one_thread(study.spins(&board, 2, (Some(6), None), bag)).list().is_empty());
    });
    let [cover, setups, spins] = [cover, setups, spins].map(|times| times[runs / 2]);
    println!("A cover: {cover:.1?}, set-ups: {setups:.1?}, spins: {spins:.1?}\n");
}

fn main() {
    let [runs, seeds, max_pieces, first_bag] =
        tetris_benches::sized([5, 1000, 10, 0], [1, 3, 4, 1]);
    studies(runs);
    let (rules, cases) = (Rules::guideline(), CASES.parse::<Value>().unwrap());
    println!("{:32}{:>12}{:>12}  (the median of {runs})", "", "chance", "solutions");
    for case in cases["cases"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|case| case["pieces"].as_u64() <= Some(max_pieces as u64))
    {
        let rows =
            Vec::from_iter(case["rows"].as_array().unwrap().iter().filter_map(Value::as_str));
        let board: Board = Board::parse(&rows.join("\n"), 10, 20).unwrap();
        let solver = PerfectClear::new(&rules, &board).lines(case["lines"].as_u64().unwrap() as u8);
        let solver = if case["hold"] == true { solver } else { solver.without_hold() };
        let solver = if case["drop"] == "harddrop" { solver.hard_drop_only() } else { solver };
        let pattern = Pattern::parse(case["pattern"].as_str().unwrap()).unwrap();
        let chance = times(runs, |_| {
            assert_eq!(
                case["solvable"],
                on_one_thread(solver.chance(pattern.branches())).solvable()
            )
        });
        let solutions = case["unique_solutions"].as_u64().map(|count| {
            times(runs, |_| {
                assert_eq!(
                    on_one_thread(solver.solutions(pattern.branches())).list().len() as u64,
                    count
                )
            })
        });
        let solutions =
            solutions.map(|times| format!("{:.1?}", times[runs / 2])).unwrap_or_default();
        println!("{:32}{:>12.1?}{solutions:>12}", case["name"].as_str().unwrap(), chance[runs / 2]);
    }

    let solver = PerfectClear::new(&rules, &<Board>::new(10, 20).unwrap());
    for (lines, text) in [(4, "*p7,*p4"), (8, "*p7,*p7,*p7")] {
        let (solver, pattern) = (solver.clone().lines(lines), Pattern::parse(text).unwrap());
        let times = times(seeds, |seed| {
            assert!(on_one_thread(solver.solve(&pattern.draw(seed as u64))).is_some())
        });
        println!(
            "Solving {lines} lines, {seeds} seeds: median {:.2?}, worst {:.2?}",
            times[seeds / 2],
            times[seeds - 1]
        );
    }
    let text = ["*p7,*p4", "TIOSLJZ,*p4"][first_bag];
    let pattern = Pattern::parse(text).unwrap();
    let time = times(1, |_| {
        assert_eq!(on_one_thread(solver.chance(pattern.branches())).failing().next(), None)
    });
    println!("The chance of {text} on an empty board: {:.1?}", time[0]);
}
