//! Checks the solver against solution-finder's counts, in `vectors/perfect-clears.json`.

use serde_json::Value;
use tetris_core::{Board, Rules};
use tetris_formats::Pattern;
use tetris_search::PerfectClear;

#[test]
fn every_case_has_solution_finder_s_counts() {
    let vectors: Value = include_str!("../vectors/perfect-clears.json").parse().unwrap();
    let cases = vectors["cases"].as_array().unwrap();
    assert_eq!(cases.len(), 31);
    for case in cases {
        let rows = case["rows"].as_array().unwrap().iter().map(|row| row.as_str().unwrap());
        let board: Board = Board::parse(&Vec::from_iter(rows).join("\n"), 10, 20).unwrap();
        let solver = PerfectClear::new(&Rules::guideline(), &board)
            .lines(case["lines"].as_u64().unwrap() as u8);
        let solver = if case["hold"] == true { solver } else { solver.without_hold() };
        let solver = if case["drop"] == "harddrop" { solver.hard_drop_only() } else { solver };
        let pattern = Pattern::parse(case["pattern"].as_str().unwrap()).unwrap();

        let chance = solver.chance(pattern.branches()).unwrap().finish().unwrap();
        let check =
            |key: &str, ours: Value| assert_eq!(ours, case[key], "{key} of {}", case["name"]);
        check("pieces", solver.lines_and_pieces().unwrap().1.into());
        check("solvable", chance.solvable().into());
        check("total", chance.total().into());
        if case["failing"].is_array() {
            check(
                "failing",
                chance
                    .failing()
                    .map(|queue| String::from_iter(queue.iter().map(|kind| kind.letter())))
                    .collect(),
            );
        }
        if case["unique_solutions"].is_number() {
            let solutions = solver.solutions(pattern.branches()).unwrap().finish().unwrap();
            check("unique_solutions", solutions.list().len().into());
            check("solvable", solutions.chance().solvable().into());
        }
    }
}

/// Players have long known that the first perfect clear is always possible with hold.
#[test]
#[ignore = "it takes some seconds even in a release build"]
fn every_first_perfect_clear_is_possible() {
    let solver = PerfectClear::new(&Rules::guideline(), &<Board>::new(10, 20).unwrap());
    let chance =
        solver.chance(Pattern::parse("*p7,*p4").unwrap().branches()).unwrap().finish().unwrap();
    assert_eq!((chance.solvable(), chance.total()), (5040 * 840, 5040 * 840));
}
