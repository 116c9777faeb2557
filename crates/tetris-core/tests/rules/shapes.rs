//! The shapes of SRS, the NES and ARS, and where pieces enter.

use tetris_core::{Kind, Rules};

use crate::support::*;
use crate::vectors::*;

const SYSTEMS: [(&str, &Rules); 4] =
    [("SRS", GUIDELINE), ("SRS", SRS_PLUS), ("NRS", NES), ("ARS", TGM)];

#[test]
fn every_shape_lies_in_its_box_as_pictured() {
    for (system, rules) in SYSTEMS {
        for (kind, facing) in states() {
            let shape = rules.shape(kind, facing);
            let size = signed(&entry(system, kind)["box_size"]);
            assert_eq!((shape.kind(), shape.orientation()), (kind, facing));
            assert_eq!(i32::from(shape.box_size()), size, "{system} {kind}");
            let in_box = cells(shape.at(shape.left(), shape.bottom()));
            assert_eq!(in_box, picture(system, kind, facing, 0, size - 1), "{system} {shape:?}");
        }
    }
}

#[test]
fn the_masks_and_bounds_of_every_shape_agree_with_its_cells() {
    for (_, rules) in all_presets() {
        for shape in rules
            .kinds()
            .flat_map(|kind| tetris_core::Orientation::ALL.map(|facing| rules.shape(kind, facing)))
        {
            let (mut columns, mut rows, mut size) = ([0; 5], [0; 5], (0, 0));
            for (x, y) in shape.cells() {
                columns[usize::from(x)] |= 1 << y;
                rows[usize::from(y)] |= 1 << x;
                size = (size.0.max(x + 1), size.1.max(y + 1));
            }
            assert_eq!((shape.columns(), shape.rows()), (columns, rows));
            assert_eq!((shape.width(), shape.height()), size);
        }
    }
}

#[test]
fn every_piece_enters_on_its_listed_cells() {
    for (system, rules) in SYSTEMS {
        for kind in Kind::ALL {
            let listed = Cells::from_iter(pairs(&entry(system, kind)["spawn_cells"]));
            assert_eq!(cells(rules.spawn_piece(kind)), listed, "{system} {kind}");
        }
    }
}

#[test]
fn a_new_piece_turns_through_its_pictures_inside_its_spawn_box() {
    for (system, rules) in SYSTEMS {
        let immediate_drop = i32::from(system == "SRS");
        for (kind, facing) in states() {
            let left = signed(&entry(system, kind)["spawn_box_left"]);
            let top = signed(&entry(system, kind)["spawn_box_top"]) - immediate_drop;
            let quarters = facing as usize;
            for script in [format!("cw*{quarters}"), format!("ccw*{}", 4 - quarters)] {
                let piece = play(rules, "", &kind.to_string(), &script).piece();
                let expected = picture(system, kind, facing, left, top);
                assert_eq!(cells(piece), expected, "{system} {kind} {script}");
            }
        }
    }
}

#[test]
fn the_immediate_drop_is_skipped_when_it_is_blocked() {
    assert_eq!(game(GUIDELINE, &tower(GUIDELINE, 4, 19), "T").at(), (3, 19));
    assert_eq!(game(GUIDELINE, &tower(GUIDELINE, 4, 20), "T").at(), (3, 20));
}

#[test]
fn the_spawn_keeps_its_place_relative_to_the_centre_and_the_top() {
    for (name, rules) in presets() {
        let larger = sized(&rules, rules.width + 6, rules.height + 9);
        for kind in Kind::ALL {
            assert_eq!(larger.spawn_piece(kind), rules.spawn_piece(kind).moved(3, 9), "{name}");
        }
    }
}

#[test]
fn every_piece_enters_inside_a_board_of_any_size() {
    for (name, rules) in presets() {
        for (width, height) in [(4, 4), (5, 4), (4, 60), (63, 45), (64, 60)] {
            for kind in Kind::ALL {
                let game = game(&sized(&rules, width, height), "", &kind.to_string());
                assert!(game.engine.board().fits(game.piece()), "{name} {width}x{height} {kind}");
                assert_eq!(game.engine.board().ceiling(), (height + 20).min(64));
            }
        }
    }
}

#[test]
fn every_piece_of_every_preset_can_turn_on_its_first_tick() {
    let scripts = [("cw", 1), ("+cw 1", 1), ("ccw", 3), ("+ccw 1", 3)];
    for (name, rules) in all_presets() {
        for kind in rules.kinds() {
            for (script, quarters) in scripts {
                let allowed = quarters == 1 || rules.rotation.anticlockwise;
                let facing = play(&rules, "", &kind.to_string(), script).piece().orientation();
                let expected = if allowed { quarters } else { 0 };
                assert_eq!(facing as usize, expected, "{name} {kind} {script}");
            }
        }
    }
}
