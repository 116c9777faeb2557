//! Undo and redo.

use tetris_core::rules::Preset;
use tetris_core::{Button, Game, Input, Kind, Mode, Rules, Status};
use tetris_formats::{Replay, Script, Setup};

/// Runs a script, and returns the visible state of the game, without the clock.
fn after(rules: &Rules, script: &str) -> (String, Status) {
    let mut game = Setup::new(rules.clone(), 5).start().unwrap();
    for step in Script::parse(script, rules).unwrap().steps() {
        step.apply(&mut game, &mut |_| {});
    }
    let view = game.view();
    let seen = (view.piece(), view.held(), view.previews().collect::<Vec<_>>(), view.score());
    (format!("{}{seen:?}", game.inner().stack()), view.status())
}

fn practice() -> Rules {
    Rules::guideline().in_mode(Mode::Practice)
}

#[test]
fn undo_and_redo_step_between_pieces_under_every_preset() {
    for rules in Preset::ALL.iter().map(|preset| preset.rules().in_mode(Mode::Practice)) {
        let two = "left hard 99 hold cw hard 99";
        assert_ne!(after(&rules, two), after(&rules, "left hard 99"));
        assert_eq!(after(&rules, &format!("{two} undo 99")), after(&rules, "left hard 99"));
        assert_eq!(after(&rules, &format!("{two} undo undo undo")), after(&rules, ""));
        assert_eq!(
            after(&rules, &format!("{two} undo undo redo redo redo 99")),
            after(&rules, two)
        );
    }
}

#[test]
fn undo_reaches_back_a_thousand_pieces_in_a_game_and_in_its_clone() {
    let mut setup = Setup::new(practice(), 0);
    (setup.rules.width, setup.queue) = (4, Some(vec![Kind::O; 1020]));
    let mut game = setup.start().unwrap();
    for side in [Button::Left, Button::Right].repeat(505) {
        game.tap(side);
        game.tap(Button::HardDrop);
    }
    for mut game in [game.clone(), game] {
        (0..1010).for_each(|_| game.input(Input::Undo, &mut |_| {}));
        assert_eq!(game.view().pieces(), 10);
        (0..1010).for_each(|_| game.input(Input::Redo, &mut |_| {}));
        assert_eq!(game.view().pieces(), 1010);
    }
}

#[test]
fn a_new_lock_forgets_what_could_be_redone() {
    assert_eq!(after(&practice(), "hard undo left hard redo"), after(&practice(), "left hard"));
}

#[test]
fn a_hold_is_undone_before_the_piece_that_came_before_it() {
    for (script, same) in [
        ("hold undo", ""),
        ("hard hold left undo", "hard"),
        ("hard hold undo undo", ""),
        ("hold hard undo", ""),
        ("hard undo hold undo redo", "hard"),
    ] {
        assert_eq!(after(&practice(), script), after(&practice(), same), "{script}");
    }
}

#[test]
fn a_replay_from_before_holds_were_undone_plays_as_it_did() {
    // Release a9014c2 recorded `hold undo hard hold undo hard` with seed 5.
    let bytes = include_bytes!("../fixtures/a9014c2/undo-after-hold.replay");
    let replay = Replay::from_bytes(bytes).unwrap();
    assert_eq!(replay.verify().unwrap().view().pieces(), 1);
    let mut resumed = Replay::from_bytes(&replay.to_bytes()).unwrap().resume().unwrap();
    resumed.tap(tetris_core::Button::Hold);
    resumed.input(tetris_core::Input::Undo, &mut |_| {});
    assert_eq!(resumed.view().pieces(), 0);
}

#[test]
fn undo_revives_a_lost_game() {
    let lost = "hard ".repeat(30);
    assert_ne!(after(&practice(), &lost).1, Status::Playing);
    assert_eq!(after(&practice(), &(lost + "undo")).1, Status::Playing);
}

#[test]
fn no_button_stays_pressed_across_an_undo() {
    let undone = after(&practice(), "+left hard -left hard undo 5000");
    assert_eq!(undone, after(&practice(), "left hard"));
}

#[test]
fn locks_within_one_wait_are_undone_one_at_a_time() {
    let mut rules = Rules::plain();
    rules.undo = true;
    assert_eq!(after(&rules, "30000 undo"), after(&rules, "7000 7000 7000 9000 undo"));
    assert_ne!(after(&rules, "30000 undo"), after(&rules, ""));
}

#[test]
fn other_modes_ignore_undo() {
    assert_eq!(after(&Rules::guideline(), "hard undo"), after(&Rules::guideline(), "hard"));
}
