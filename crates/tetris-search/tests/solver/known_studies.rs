//! Checks the studies against solution-finder's answers, in `vectors/studies.json`.

use serde_json::{Value, json};
use tetris_core::{Board, Kind, Rules, Stack};
use tetris_formats::share::Card;
use tetris_formats::{Outline, PastedBoard, Pattern, Sketch, parse_queue};
use tetris_search::{PerfectClear, Plan, Queues, Solution, Study};

/// The cases of one list, and the heavy one that goes with them.
fn cases(list: &str, command: &str) -> Vec<Value> {
    let vectors: Value = include_str!("../vectors/studies.json").parse().unwrap();
    let heavy =
        vectors["heavy"].as_array().unwrap().iter().filter(|case| case["command"] == command);
    let cases = Vec::from_iter(vectors[list].as_array().unwrap().iter().chain(heavy).cloned());
    assert!(cases.len() >= 4);
    cases
}

fn lines(list: &Value) -> String {
    Vec::from_iter(list.as_array().unwrap().iter().map(|line| line.as_str().unwrap())).join("\n")
}

fn pattern(case: &Value) -> Pattern {
    Pattern::parse(case["pattern"].as_str().unwrap()).unwrap()
}

fn study(case: &Value) -> Study {
    let study = Study::new(&Rules::guideline());
    let study = if case["hold"] == false { study.without_hold() } else { study };
    if case["drop"] == "hard" { study.hard_drop_only() } else { study }
}

fn board(case: &Value) -> Board {
    Board::parse(&lines(&case["board"]), 10, 20).unwrap()
}

fn rows(solution: &Solution) -> Vec<String> {
    Card::new(solution.drawing()).rows()
}

fn rows_in(list: &Value) -> Vec<String> {
    Card::new(Stack::parse(&lines(list), 10, 20).unwrap()).rows()
}

#[test]
fn covers() {
    for case in cases("cover", "cover") {
        let outlines = Outline::read_each(&lines(&case["setups"]), &Rules::guideline()).unwrap();
        let plans =
            outlines.iter().map(|outline| Plan::of(&outline.stack, &outline.moves).unwrap());
        let sides = if case["mirror"] == true { 2 } else { 1 };
        let plans = Vec::from_iter(
            plans.flat_map(|plan| [plan.clone(), plan.mirrored()].into_iter().take(sides)),
        );
        let goal = case["goal"].as_str().unwrap().parse().unwrap();
        let found =
            study(&case).cover(&plans, goal, pattern(&case).branches()).unwrap().finish().unwrap();
        let each = Vec::from_iter(found.list().iter().map(|(_, queues)| queues.count()));
        let ours = json!([each, found.chance().solvable(), found.chance().total()]);
        assert_eq!(ours, json!([case["each"], case["any"], case["queues"]]), "{}", case["name"]);
    }
}

#[test]
fn setups() {
    for case in cases("setups", "setup") {
        let boards =
            Sketch::read_boards(&lines(&case["board"]), Some(1), &Rules::guideline()).unwrap();
        let Sketch { board, fill, margin, .. } = &Sketch::of(&boards[0].stack, None, None).unwrap();
        let pieces = case["pieces"].as_u64().map(|pieces| pieces as usize);
        let search = study(&case).setups(board, (fill, margin), pieces, pattern(&case).branches());
        let found = Vec::from_iter(search.unwrap().finish().unwrap().list().iter().map(rows));
        assert_eq!(found.len(), case["count"], "{}", case["name"]);
        for expected in case["solutions"].as_array().into_iter().flatten() {
            assert!(found.contains(&rows_in(expected)), "{}: {expected}", case["name"]);
        }
    }
}

#[test]
fn spins() {
    for case in cases("spins", "spin") {
        let pattern = Pattern::parse(&format!("[{}]!", case["pieces"].as_str().unwrap())).unwrap();
        let lines = case["lines"].as_u64().unwrap() as u8;
        let search = study(&case).spins(&board(&case), lines, (None, None), pattern.branches());
        let found = search.unwrap().finish().unwrap();
        assert_eq!(!found.list().is_empty(), case["possible"], "{}", case["name"]);
        if case["example"].is_array() {
            assert!(
                found.list().iter().any(|each| rows(each) == rows_in(&case["example"])),
                "{}",
                case["name"]
            );
        }
        for last in found.list().iter().map(|each| each.clears().pop().unwrap()) {
            assert!(last.to_string().starts_with("T-spin") && last.lines >= lines);
        }
    }
}

#[test]
fn combos() {
    for case in cases("combo", "none") {
        let queue = parse_queue(case["queue"].as_str().unwrap()).unwrap();
        let found = study(&case).combo(&board(&case), &queue).unwrap().finish().unwrap();
        assert_eq!(
            json!([found.placements().len(), found.clears().len()]),
            json!([case["longest"], case["longest"]]),
            "{}",
            case["name"]
        );
    }
}

#[test]
fn patterns() {
    for case in cases("patterns", "none") {
        let queues = Queues::of(pattern(&case).branches()).unwrap();
        assert_eq!(queues.count(), case["queues"], "{}", case["name"]);
        let list = Value::from_iter(
            queues.iter().map(|queue| String::from_iter(queue.into_iter().map(Kind::letter))),
        );
        assert!(case["list"].is_null() || list == case["list"], "{}", case["name"]);
    }
}

#[test]
fn the_half_turns_of_jstris_give_solution_finder_s_chance() {
    let board = PastedBoard::read("v115@DhzhFeR4Atg0EeR4Btg0GeAth0JeAgH", 10, 20).unwrap().stack;
    let solver = PerfectClear::new(&Rules::jstris(), board.board());
    let chance =
        solver.chance(Pattern::parse("*p7").unwrap().branches()).unwrap().finish().unwrap();
    assert_eq!((chance.solvable(), chance.total()), (4808, 5040));
}
