//! The kick tables, both as listed and in play, and the centre-column rule of ARS.

use tetris_core::rotation::Kicks;
use tetris_core::{Board, Kind, Orientation, Piece, Rules, Turn};

use crate::support::*;
use crate::vectors::*;

/// The top left corner of the turning box, well away from the walls.
const LEFT: i32 = 3;
const TOP: i32 = 8;

fn offsets(kicks: Kicks, kind: Kind, from: Orientation, turn: Turn) -> Vec<(i32, i32)> {
    kicks.offsets(kind, from, turn).iter().map(|&(x, y)| (x.into(), y.into())).collect()
}

fn in_the_box(rules: &Rules, kind: Kind, facing: Orientation) -> Piece {
    let shape = rules.shape(kind, facing);
    shape.at(LEFT as u8 + shape.left(), TOP as u8 + 1 - shape.box_size() + shape.bottom())
}

fn turned(rules: &Rules, filled: &Cells, piece: Piece, turn: Turn) -> Option<Cells> {
    let mut board: Board = Board::new(10, 20).unwrap();
    filled.iter().for_each(|&(x, y)| board.set(x as u8, y as u8, true));
    rules.turn(&board, piece, turn).map(|(piece, _)| cells(piece))
}

fn ars_tests(kind: Kind) -> Vec<(i32, i32)> {
    let group = if matches!(kind, Kind::I | Kind::O) { "I" } else { "JLSTZ" };
    pairs(&ROTATION["kicks"]["ARS"][group])
}

#[test]
fn every_transition_lists_the_offsets_of_the_tables() {
    for (kind, from) in states() {
        for turn in Turn::ALL {
            let listed = |rules: &Rules| offsets(rules.rotation.kicks, kind, from, turn);
            let case = format!("{kind} {from:?} {turn:?}");
            assert_eq!(listed(GUIDELINE), kick_tests("SRS", kind, from, turn), "{case}");
            assert_eq!(listed(SRS_PLUS), kick_tests("SRS+", kind, from, turn), "{case}");
            assert_eq!(listed(TGM), ars_tests(kind), "{case}");
            assert_eq!(listed(NES), pairs(&ROTATION["kicks"]["NRS"]["all"]), "{case}");
        }
    }
}

/// For every subset of the kick positions in `places`, carves that subset out of a solid board, and
/// checks that the rotation ends on the first free position.
fn assert_first_free_place_wins(rules: &Rules, piece: Piece, turn: Turn, places: &[Cells]) {
    let solid: Cells = (0..10).flat_map(|x| (2..12).map(move |y| (x, y))).collect();
    for subset in 0..1 << places.len() {
        let mut free = cells(piece);
        let carved = places.iter().enumerate().filter(|(index, _)| subset >> index & 1 != 0);
        free.extend(carved.flat_map(|(_, place)| place));
        let expected = places.iter().find(|place| place.is_subset(&free));
        let found = turned(rules, &(&solid - &free), piece, turn);
        assert_eq!(found.as_ref(), expected, "{piece:?} {turn:?} with tests {subset:b} free");
    }
}

#[test]
fn every_srs_and_srs_plus_turn_takes_the_first_test_that_fits() {
    let with_half_turns = changed(GUIDELINE, |rules| rules.rotation.half_turn = true);
    for (system, rules) in [("SRS", &with_half_turns), ("SRS+", SRS_PLUS)] {
        for (kind, from) in states() {
            for turn in Turn::ALL {
                let place = |(x, y)| picture("SRS", kind, from.turned(turn), LEFT + x, TOP + y);
                let places =
                    Vec::from_iter(kick_tests(system, kind, from, turn).into_iter().map(place));
                assert_first_free_place_wins(rules, in_the_box(rules, kind, from), turn, &places);
            }
        }
    }
}

#[test]
fn a_blocked_nes_turn_is_refused() {
    for (kind, from) in states() {
        for turn in [Turn::Clockwise, Turn::Anticlockwise] {
            let piece = in_the_box(NES, kind, from);
            let in_place = picture("NRS", kind, from.turned(turn), LEFT, TOP);
            for &block in in_place.difference(&cells(piece)) {
                assert_eq!(turned(NES, &[block].into(), piece, turn), None, "{piece:?} {turn:?}");
            }
        }
    }
}

#[test]
fn every_ars_turn_among_up_to_three_blocks_follows_the_table_and_the_centre_column_rule() {
    let around = Vec::from_iter((0..15).map(|index| (LEFT - 1 + index % 5, TOP - index / 5)));
    let choose = |mask: u32| (0..15).filter(move |bit| mask >> bit & 1 != 0).map(|bit| around[bit]);
    let masks = (0u32..1 << 15).filter(|mask| mask.count_ones() <= 3);
    let layouts: Vec<Cells> = masks.map(|mask| choose(mask).collect()).collect();
    for (kind, from) in states() {
        let piece = in_the_box(TGM, kind, from);
        let rule_applies = "JLT".contains(kind.letter()) && "02".contains(state(from));
        for turn in [Turn::Clockwise, Turn::Anticlockwise] {
            let place = |(x, y)| picture("ARS", kind, from.turned(turn), LEFT + x, TOP + y);
            let places = Vec::from_iter(ars_tests(kind).into_iter().map(place));
            for blocks in layouts.iter().filter(|blocks| blocks.is_disjoint(&cells(piece))) {
                let first_blocked = places[0].intersection(blocks).min_by_key(|(x, y)| (-y, *x));
                let refused = rule_applies && first_blocked.is_some_and(|cell| cell.0 == LEFT + 1);
                let expected = places.iter().find(|place| !refused && place.is_disjoint(blocks));
                let found = turned(TGM, blocks, piece, turn);
                assert_eq!(found.as_ref(), expected, "{piece:?} {turn:?} among {blocks:?}");
            }
        }
    }
}

#[test]
fn the_centre_column_examples_play_out() {
    for example in list(&TGM_DATA["centre_column"]["examples"]) {
        let kind = kinds(text(&example["piece"]))[0];
        let from = Orientation::ALL.into_iter().find(|&from| example["state"] == state(from));
        let from = from.unwrap();
        let turn = if example["turn"] == "cw" { Turn::Clockwise } else { Turn::Anticlockwise };
        let rows =
            Vec::from_iter(list(&example["blocks"]).iter().map(|row| text(row).replace('X', "#")));
        let blocks = drawn(rows.iter().map(String::as_str), LEFT - 1, TOP);
        let kicked = |dx| picture("ARS", kind, from.turned(turn), LEFT + dx as i32, TOP);
        let expected = example["dx"].as_i64().map(kicked);
        assert_eq!(turned(TGM, &blocks, in_the_box(TGM, kind, from), turn), expected, "{example}");
    }
}

#[test]
fn only_srs_plus_league_and_jstris_have_a_half_turn() {
    for (name, rules) in presets() {
        let expected = if matches!(name, "srs-plus" | "league" | "jstris") {
            Orientation::South
        } else {
            Orientation::North
        };
        assert_eq!(play(&rules, "", "T", "flip").piece().orientation(), expected, "{name}");
    }
}
