//! Snapshots stored in format version 1 must still load. Never edit the fixtures.

use std::fs;

use serde_json::{Value, json};
use tetris_core::{Button, Engine, Game, Rules, Standard, Tiny};

use crate::through_json::{from_value, to_value};

fn fixture(name: &str) -> Vec<u8> {
    fs::read(format!("{}/tests/fixtures/snapshot-1/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn stored_snapshots_restore_to_the_future_that_their_games_had() {
    let futures = String::from_utf8(fixture("futures.txt")).unwrap();
    assert_eq!(futures.lines().skip(1).count(), 5);
    for line in futures.lines().skip(1) {
        let name = line.split(' ').next().unwrap();
        let restored: [Engine; 2] = [
            serde_json::from_str(str::from_utf8(&fixture(&format!("{name}.json"))).unwrap())
                .unwrap(),
            postcard::from_bytes(&fixture(&format!("{name}.postcard"))).unwrap(),
        ];
        for mut game in restored {
            game.wait(u32::MAX);
            let view = game.view();
            let columns =
                (0..view.width()).fold(0, |sum: u64, x| sum.rotate_left(7) ^ view.column(x));
            assert_eq!(
                format!("{name} {} {} {} {columns:x}", view.ticks(), view.pieces(), view.score()),
                line
            );
        }
    }
}

#[test]
fn an_error_tells_a_newer_snapshot_from_a_damaged_one() {
    let error = |pointer: &str, value: Value| {
        let mut snapshot: Value = serde_json::from_slice(&fixture("guideline.json")).unwrap();
        *snapshot.pointer_mut(pointer).unwrap() = value;
        from_value::<Engine>(snapshot).unwrap_err().to_string()
    };
    assert!(error("/version", json!(u16::MAX)).contains("newer release"));
    assert!(error("/game/progress/score", json!(1)).contains("damaged"));
    assert!(error("/rules/previews", json!(6)).contains("damaged"));
    assert!(error("/factory/seven-bag/state/0/seed", json!(99)).contains("damaged"));
}

#[test]
fn a_snapshot_moves_between_capacities_without_allocating() {
    static LED: Rules = Rules::led();
    let mut tiny = Engine::builder(&LED).capacity::<Tiny>().build().unwrap();
    tiny.press(Button::Left);
    tiny.wait(20_000);
    let counted = allocation_counter::measure(|| {
        let mut buffer = [0; 256];
        let saved = postcard::to_slice(&tiny, &mut buffer).unwrap();
        let standard: Engine<tetris_core::Randomizer, Standard> =
            postcard::from_bytes(saved).unwrap();
        assert_eq!(standard.board().to_capacity().as_ref(), Ok(tiny.board()));
    });
    assert_eq!((counted.count_total, tiny.view().pieces()), (0, 2));
}

#[test]
fn a_game_with_colours_restores_into_a_capacity_without_them() {
    let mut full = Engine::new(Rules::led(), 1).unwrap();
    full.wait(20_000);
    let saved = serde_json::to_string(&full).unwrap();
    let tiny: Engine<tetris_core::Randomizer, Tiny> = serde_json::from_str(&saved).unwrap();
    assert_eq!(tiny.board().to_capacity().as_ref(), Ok(full.board()));
}

#[test]
fn a_cheese_race_needs_version_2_and_more_room_than_tiny() {
    let rules = Rules::led().in_mode(tetris_core::Mode::Cheese);
    let saved = to_value(&Engine::new(rules.clone(), 1).unwrap());
    assert_eq!(
        (&saved["version"], &saved["extras"]["cheese"]["rows_to_come"]),
        (&json!(2), &json!(10))
    );
    let restored = from_value::<Engine<tetris_core::Randomizer, Tiny>>(saved);
    assert!(restored.unwrap_err().to_string().contains("Tiny"));
    assert_eq!(
        Engine::builder(rules).capacity::<Tiny>().build().unwrap_err().field(),
        "goal.cheese"
    );
}

#[test]
fn handling_is_stored_as_it_was_until_it_has_a_das_cut() {
    let (mut handling, mut buffer) = (tetris_core::Handling::default(), [0; 32]);
    assert_eq!(postcard::to_slice(&handling, &mut buffer).unwrap(), [167, 1, 33, 0, 20, 1]);
    assert_eq!(json!(handling).as_object().unwrap().len(), 4);
    handling.das_cut_ms = 40;
    assert_eq!(
        postcard::from_bytes(postcard::to_slice(&handling, &mut buffer).unwrap()),
        Ok(handling)
    );
    assert_eq!(from_value::<tetris_core::Handling>(json!(handling)).unwrap(), handling);
}
