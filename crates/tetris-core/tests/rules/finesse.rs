//! Finesse faults, against the reference table and against a search for the fewest presses.

use std::collections::{BTreeMap, HashSet, VecDeque};

use tetris_core::{Kind, Orientation, Rules, Spin, Turn};

use crate::support::*;
use crate::vectors::*;

/// Moves cells down to the floor.
fn landed(cells: &Cells) -> Cells {
    let lowest = cells.iter().map(|cell| cell.1).min().unwrap();
    cells.iter().map(|&(x, y)| (x, y - lowest)).collect()
}

/// The shortest script for each landing position on an empty board, with one entry per press.
fn shortest_scripts(kind: Kind, width: u8) -> BTreeMap<Cells, Vec<&'static str>> {
    let width = i32::from(width);
    let place = |facing, left| picture("SRS", kind, facing, left, 0);
    let fits = |facing, left| place(facing, left).iter().all(|cell| (0..width).contains(&cell.0));
    let spawn = (Orientation::North, (width - signed(&entry("SRS", kind)["box_size"])) / 2);
    let mut queue = VecDeque::from([(spawn, Vec::new())]);
    let (mut seen, mut scripts) = (HashSet::new(), BTreeMap::new());
    while let Some(((facing, left), script)) = queue.pop_front() {
        if !fits(facing, left) || !seen.insert((facing, left)) {
            continue;
        }
        let wall =
            |step: i32| (0..).map(|n| left + n * step).find(|x| !fits(facing, x + step)).unwrap();
        let turned = |turn| {
            let mut kicked =
                kick_tests("SRS", kind, facing, turn).into_iter().map(|(x, _)| left + x);
            let to = facing.turned(turn);
            kicked.find(|&x| fits(to, x)).map_or((facing, left), |x| (to, x))
        };
        let presses = [
            ("left", (facing, left - 1)),
            ("right", (facing, left + 1)),
            ("+left 3000 -left", (facing, wall(-1))),
            ("+right 3000 -right", (facing, wall(1))),
            ("cw", turned(Turn::Clockwise)),
            ("ccw", turned(Turn::Anticlockwise)),
        ];
        queue.extend(presses.map(|(press, next)| (next, [&script[..], &[press]].concat())));
        scripts.entry(landed(&place(facing, left))).or_insert(script);
    }
    scripts
}

fn faults(rules: &Rules, board: &str, queue: &str, script: &str) -> u32 {
    play(rules, board, queue, script).view().finesse_faults().unwrap()
}

/// Checks that `presses` is not a fault, and that one more press is. A block to the left of the
/// landing position lets the extra press be made without moving the piece.
fn assert_one_more_press_is_a_fault(width: u8, kind: Kind, place: &Cells, presses: &[&str]) {
    let rules = without_gravity(&sized(GUIDELINE, width, 20));
    let &(x, y) = place.first().unwrap();
    let board = dots(&rules, (x > 0).then(|| (x as u8 - 1, y as u8)));
    for (wasted, faults) in [("", 0), ("left", 1)] {
        let script = format!("{} soft*20 {wasted} hard", presses.join(" "));
        let game = play(&rules, &board, &kind.to_string(), &script);
        assert_eq!(&cells(game.outcome().piece), place, "{kind} at width {width}: {script}");
        assert_eq!(game.view().finesse_faults(), Some(faults), "{kind} at width {width}: {script}");
    }
}

#[test]
fn each_minimum_of_the_table_is_clean_and_one_more_press_is_a_fault() {
    for (kind, facing) in states() {
        let scripts = shortest_scripts(kind, 10);
        let inset = picture("SRS", kind, facing, 0, 0).first().unwrap().0;
        for (x, fewest) in (0..).zip(numbers(&ROTATION["finesse"][kind.to_string()][state(facing)]))
        {
            let place = landed(&picture("SRS", kind, facing, x - inset, 0));
            assert_eq!(scripts[&place].len() as u32, fewest, "{kind} {facing:?} at {x}");
            assert_one_more_press_is_a_fault(10, kind, &place, &scripts[&place]);
        }
    }
}

#[test]
fn the_minimum_at_other_widths_is_that_of_a_search() {
    for width in [4, 5, 6, 7, 9, 15, 64] {
        for kind in Kind::ALL {
            for (place, presses) in shortest_scripts(kind, width) {
                assert_one_more_press_is_a_fault(width, kind, &place, &presses);
            }
        }
    }
}

#[test]
fn a_piece_is_one_fault_however_many_presses_it_wastes() {
    assert_eq!(faults(GUIDELINE, "", "TT", "cw*8 hard"), 1);
    assert_eq!(faults(GUIDELINE, "", "TT", "cw*8 hard left right hard"), 2);
}

#[test]
fn a_half_turn_counts_two_presses() {
    assert_eq!(faults(SRS_PLUS, "", "T", "flip hard"), 0);
    assert_eq!(faults(SRS_PLUS, "", "T", "flip ccw hard"), 1);
    assert_eq!(faults(SRS_PLUS, "", "S", "flip hard"), 1);
}

#[test]
fn hold_restarts_the_count() {
    assert_eq!(faults(GUIDELINE, "", "TT", "left right hold hard"), 0);
}

#[test]
fn a_piece_under_an_overhang_is_not_judged() {
    let board = "XX........
                 ..........
                 ..........";
    assert_eq!(faults(GUIDELINE, board, "O", "soft*20 left*4 hard"), 0);
    assert_eq!(faults(GUIDELINE, "", "O", "soft*20 left*4 hard"), 1);
}

#[test]
fn a_piece_that_rests_in_the_top_two_rows_is_not_judged() {
    assert_eq!(faults(GUIDELINE, &tower(GUIDELINE, 4, 18), "O", "cw hard"), 0);
    assert_eq!(faults(GUIDELINE, &tower(GUIDELINE, 4, 17), "O", "cw hard"), 1);
}

#[test]
fn an_open_spin_has_two_spare_presses() {
    // Without the spin this position takes two presses. Each `left` against the wall wastes one
    // more.
    for (wasted, faults) in [(2, 0), (3, 1)] {
        let script = format!("+left 300 -left left*{wasted} soft*20 cw hard");
        let game = play(GUIDELINE, ".XXXXXXXXX", "T", &script);
        assert_eq!((game.outcome().spin, game.view().finesse_faults()), (Spin::Mini, Some(faults)));
    }
}

#[test]
fn only_the_presets_with_srs_shapes_count_faults() {
    for (name, rules) in presets() {
        let counted = game(&rules, "", "T").view().finesse_faults().is_some();
        assert_eq!(counted, is_modern(name) || name == "papers", "{name}");
    }
}
