//! The five simple presets (`wide`, `pivot`, `plain`, `nudge` and `led`): their shapes, spawn
//! positions and blocked rotations.

use tetris_core::Orientation::{East, North, West};
use tetris_core::{Kind, Orientation, Rules, Turn};

use crate::support::*;
use crate::vectors::*;

fn after(rules: &Rules, kind: Kind, script: &str) -> Cells {
    cells(play(rules, "", &kind.to_string(), script).piece())
}

/// The left, top, right and bottom of some cells.
fn bounds(cells: &Cells) -> (i32, i32, i32, i32) {
    let (xs, ys) = (cells.iter().map(|cell| cell.0), cells.iter().map(|cell| cell.1));
    (xs.clone().min().unwrap(), ys.clone().max().unwrap(), xs.max().unwrap(), ys.min().unwrap())
}

fn with_corner(cells: &Cells, left: i32, top: i32) -> Cells {
    let (old_left, old_top, ..) = bounds(cells);
    cells.iter().map(|&(x, y)| (x - old_left + left, y - old_top + top)).collect()
}

/// A clockwise quarter turn about the centre of cell `(x, y)`.
fn turned_about(cells: &Cells, (x, y): (i32, i32)) -> Cells {
    cells.iter().map(|cell| (x + cell.1 - y, y - cell.0 + x)).collect()
}

/// The SRS spawn shape at the top centre, rounded to the left.
fn at_top_centre(rules: &Rules, kind: Kind) -> Cells {
    let shape = picture("SRS", kind, North, 0, 0);
    let width = bounds(&shape).2 + 1;
    with_corner(&shape, (i32::from(rules.width) - width) / 2, i32::from(rules.height) - 1)
}

/// The piece's `(x, y)` after it rotates on a board with these blocks, or `None` if it cannot
/// rotate.
fn turn(
    rules: &Rules,
    blocks: &[(u8, u8)],
    piece: (Kind, Orientation, u8, u8),
    turn: Turn,
) -> Option<(u8, u8)> {
    let stack = stack(rules, &dots(rules, blocks.iter().copied()));
    let piece = rules.shape(piece.0, piece.1).at(piece.2, piece.3);
    assert!(stack.board().fits(piece));
    rules.turn(stack.board(), piece, turn).map(|(piece, _)| (piece.x(), piece.y()))
}

fn clockwise(
    rules: &Rules,
    blocks: &[(u8, u8)],
    piece: (Kind, Orientation, u8, u8),
) -> Option<(u8, u8)> {
    turn(rules, blocks, piece, Turn::Clockwise)
}

#[test]
fn wide_and_pivot_turn_both_ways_and_the_others_only_clockwise() {
    let facing = [WIDE, PIVOT, PLAIN, NUDGE, LED].map(|rules| play(rules, "", "T", "ccw").pose().0);
    assert_eq!(facing, [West, West, North, North, North]);
}

#[test]
fn wide_turns_the_whole_box_which_enters_at_the_top_four_from_the_left() {
    let pictures = [
        (Kind::I, ".#../.#../.#../.#.."),
        (Kind::O, "..../.##./.##./...."),
        (Kind::L, "##../.#../.#../...."),
        (Kind::J, ".##./.#../.#../...."),
        (Kind::T, ".#../###./..../...."),
        (Kind::Z, ".#../##../#.../...."),
        (Kind::S, "#.../##../.#../...."),
    ];
    for (kind, picture) in pictures {
        let mut expected = drawn(picture.split('/'), 4, 15);
        for turns in 0..=4 {
            assert_eq!(after(WIDE, kind, &format!("cw*{turns}")), expected, "{kind} {turns}");
            assert_eq!(
                after(WIDE, kind, &format!("ccw*{}", 4 - turns)),
                expected,
                "{kind} {turns}"
            );
            // The top row of the box becomes its right column.
            expected = expected.iter().map(|&(x, y)| (7 - (15 - y), 15 - (x - 4))).collect();
        }
    }
}

#[test]
fn the_wide_i_has_its_four_bounding_boxes() {
    let boxes = [0, 1, 2, 3].map(|turns| {
        let (left, top, right, bottom) = bounds(&after(WIDE, Kind::I, &format!("cw*{turns}")));
        (left - 4, 15 - top, right - 4, 15 - bottom)
    });
    assert_eq!(boxes, [(1, 0, 1, 3), (0, 1, 3, 1), (2, 0, 2, 3), (0, 2, 3, 2)]);
}

#[test]
fn wide_pushes_a_turn_back_inside_the_walls() {
    assert_eq!(play(WIDE, "", "I", "left*9 cw").pose(), (East, 0, 14));
    assert_eq!(play(WIDE, "", "I", "right*9 cw").pose(), (East, 8, 14));
    assert_eq!(play(WIDE, "", "I", "cw cw left*9 cw").pose(), (West, 0, 13));
}

#[test]
fn wide_refuses_a_turn_that_meets_the_stack_or_the_floor() {
    assert_eq!(clockwise(WIDE, &[(7, 2)], (Kind::I, North, 5, 0)), None);
    assert_eq!(clockwise(WIDE, &[], (Kind::I, East, 4, 1)), None);
    assert_eq!(clockwise(WIDE, &[], (Kind::I, East, 4, 2)), Some((6, 0)));
}

#[test]
fn wide_refuses_a_turn_that_meets_the_stack_before_or_after_the_push() {
    let at_the_wall = (Kind::L, North, 10, 1);
    assert_eq!(turn(WIDE, &[], at_the_wall, Turn::Anticlockwise), Some((9, 0)));
    assert_eq!(turn(WIDE, &[(10, 0)], at_the_wall, Turn::Anticlockwise), None);
    assert_eq!(turn(WIDE, &[(9, 0)], at_the_wall, Turn::Anticlockwise), None);
}

#[test]
fn pivot_enters_at_the_top_centre_and_turns_about_the_centre_cell_of_srs() {
    for kind in Kind::ALL {
        let mut expected = at_top_centre(PIVOT, kind);
        let (column, row) = pair(&entry("SRS", kind)["true_centre_col_row"]["0"]);
        let in_the_box = bounds(&picture("SRS", kind, North, 0, 0));
        let (left, top, ..) = bounds(&expected);
        let centre = (left + column, top - row - in_the_box.1);
        for turns in 0..=4 {
            assert_eq!(after(PIVOT, kind, &format!("cw*{turns}")), expected, "{kind} {turns}");
            assert_eq!(
                after(PIVOT, kind, &format!("ccw*{}", 4 - turns)),
                expected,
                "{kind} {turns}"
            );
            if kind != Kind::O {
                expected = turned_about(&expected, centre);
            }
        }
    }
}

#[test]
fn plain_and_nudge_enter_at_the_top_centre_and_turn_into_the_top_left_of_the_box() {
    for rules in [PLAIN, NUDGE] {
        for kind in Kind::ALL {
            let mut expected = at_top_centre(rules, kind);
            let (left, top, ..) = bounds(&expected);
            for turns in 0..=4 {
                assert_eq!(after(rules, kind, &format!("cw*{turns}")), expected, "{kind} {turns}");
                expected = with_corner(&turned_about(&expected, (0, 0)), left, top);
            }
        }
    }
}

#[test]
fn pivot_plain_and_led_refuse_a_turn_into_a_wall_the_floor_or_the_stack() {
    for rules in [PIVOT, PLAIN, LED] {
        assert_eq!(play(rules, "", "I", "cw right*9 cw").pose().0, East);
        let mut game = game(rules, "", "I");
        let (x, y) = game.at();
        let upright = game.run("cw").piece();
        let block = upright.cells().into_iter().find(|cell| cell.1 != y).unwrap();
        assert_eq!(clockwise(rules, &[block], (Kind::I, North, x, y)), None);
    }
    assert_eq!(clockwise(PIVOT, &[], (Kind::T, North, 3, 0)), None);
    assert_eq!(clockwise(PLAIN, &[], (Kind::T, North, 3, 0)), None);
    assert_eq!(clockwise(LED, &[], (Kind::L, West, 3, 0)), None);
}

#[test]
fn nudge_tries_further_left_nearest_first() {
    for x in 7..=10 {
        assert_eq!(clockwise(NUDGE, &[], (Kind::I, East, x, 0)), Some((7, 3)));
    }
    assert_eq!(clockwise(NUDGE, &[(8, 3)], (Kind::I, East, 5, 0)), Some((4, 3)));
    assert_eq!(clockwise(NUDGE, &[(6, 2)], (Kind::T, East, 4, 0)), Some((3, 1)));
}

#[test]
fn nudge_tries_further_up_nearest_first() {
    for y in 0..=3 {
        assert_eq!(clockwise(NUDGE, &[], (Kind::I, North, 3, y)), Some((3, 0)));
    }
    assert_eq!(clockwise(NUDGE, &[(3, 2)], (Kind::I, North, 3, 5)), Some((3, 3)));
    assert_eq!(clockwise(NUDGE, &[], (Kind::S, North, 4, 0)), Some((4, 0)));
}

#[test]
fn nudge_goes_no_further_than_the_piece_grew_and_never_right() {
    // The first piece would fit two columns left, and the second two rows up, but a nudge does not
    // go that far.
    assert_eq!(clockwise(NUDGE, &[(5, 2)], (Kind::T, East, 4, 0)), None);
    assert_eq!(clockwise(NUDGE, &[(4, 1)], (Kind::S, North, 4, 0)), None);
    assert_eq!(clockwise(NUDGE, &[(1, 3)], (Kind::I, East, 0, 0)), None);
}

#[test]
fn led_turns_through_its_pictures_in_a_box_three_from_the_left_and_wholly_above_the_field() {
    let pictures = [
        (Kind::I, "..../..../..../#### .#../.#../.#../.#.."),
        (
            Kind::L,
            ".#../.#../.##./.... ..../###./#.../.... ##../.#../.#../.... ..#./###./..../....",
        ),
        (
            Kind::J,
            ".#../.#../##../.... ..../#.../###./.... .##./.#../.#../.... ..../###./..#./....",
        ),
        (
            Kind::T,
            "..../###./.#../.... .#../##../.#../.... ..../.#../###./.... .#../.##./.#../....",
        ),
        (Kind::S, "#.../##../.#../.... ..../.##./##../...."),
        (Kind::Z, ".#../##../#.../.... ..../##../.##./...."),
        (Kind::O, "##../##../..../...."),
    ];
    for (kind, states) in pictures {
        for (turns, picture) in (0..=4).zip(states.split(' ').cycle()) {
            let expected = drawn(picture.split('/'), 3, 19);
            assert_eq!(after(LED, kind, &format!("cw*{turns}")), expected, "{kind} {turns}");
        }
    }
}
