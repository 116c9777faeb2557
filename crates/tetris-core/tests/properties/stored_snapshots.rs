//! Snapshots that earlier releases stored must still load. Never edit the fixtures.

use std::fs;

use serde_json::{Value, json};
use tetris_core::{Button, Engine, Game, Garbage, Input, Rules, Tiny};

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

/// The inputs that the games of a9014c2 were given after their snapshots were taken.
fn play_on(game: &mut Engine) {
    let mut seed = 7u32;
    for _ in 0..3000 {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let button = Button::ALL[(seed >> 8) as usize % 8];
        match seed >> 28 {
            0..=4 => game.press(button),
            5..=9 => game.release(button),
            10 if seed >> 20 & 15 == 0 => {
                game.input(Input::Garbage(Garbage::new(1, 1)), &mut |_| {})
            }
            _ => game.wait(seed >> 16 & 15),
        }
    }
}

#[test]
fn snapshots_of_a9014c2_play_on_exactly_even_after_being_stored_again() {
    let fixture = |name: &str| fixture(&format!("../a9014c2/{name}"));
    let futures = String::from_utf8(fixture("futures.txt")).unwrap();
    assert_eq!(futures.lines().skip(1).count(), 9);
    for line in futures.lines().skip(1) {
        let name = line.split(' ').next().unwrap();
        let [json, compact, cbor] =
            ["json", "postcard", "cbor"].map(|kind| fixture(&format!("{name}.{kind}")));
        let from_json: Engine = serde_json::from_str(str::from_utf8(&json).unwrap()).expect(name);
        let restored = [
            from_value(to_value(&from_json)).expect(name),
            postcard::from_bytes(&postcard::to_extend(&from_json, Vec::new()).unwrap())
                .expect(name),
            from_json,
            postcard::from_bytes(&compact).expect(name),
            ciborium::from_reader(&cbor[..]).expect(name),
        ];
        for mut game in restored {
            play_on(&mut game);
            let view = game.view();
            let columns =
                (0..view.width()).fold(0, |sum: u64, x| sum.rotate_left(7) ^ view.column(x));
            let (status, ticks, pieces, score, attack) =
                (view.status(), view.ticks(), view.pieces(), view.score(), view.attack());
            assert_eq!(
                format!("{name} {status} {ticks} {pieces} {score} {attack} {columns:x}"),
                line
            );
        }
    }
}

#[test]
fn a_snapshot_survives_ron_and_a_reader_that_keeps_every_number_as_a_double() {
    fn round(value: &mut Value) {
        match value {
            Value::Number(number) if number.is_u64() => {
                *value = json!(number.as_f64().unwrap() as u64)
            }
            Value::Array(items) => items.iter_mut().for_each(round),
            Value::Object(fields) => fields.values_mut().for_each(round),
            _ => {}
        }
    }
    let mut tall = Rules::league();
    (tall.height, tall.spawn.rows_up) = (60, 0);
    for rules in [Rules::guideline(), Rules::nes_pal(), Rules::tgm(), tall] {
        let mut game = Engine::new(rules, u64::MAX - 12_345).unwrap();
        game.set_score(u64::MAX / 3).ok();
        (0..40).for_each(|_| game.tap(Button::HardDrop));
        let mut rounded = to_value(&game);
        round(&mut rounded);
        let restored: [Engine; 2] =
            [from_value(rounded).unwrap(), ron::from_str(&ron::to_string(&game).unwrap()).unwrap()];
        assert_eq!(restored.map(|game| to_value(&game)), [to_value(&game), to_value(&game)]);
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
fn a_game_with_colours_restores_into_a_capacity_without_them() {
    let mut full = Engine::new(Rules::led(), 1).unwrap();
    full.wait(20_000);
    let saved = serde_json::to_string(&full).unwrap();
    let tiny: Engine<tetris_core::Randomizer, Tiny> = serde_json::from_str(&saved).unwrap();
    assert_eq!(tiny.board().to_capacity().as_ref(), Ok(full.board()));
}

#[test]
fn a_cheese_race_needs_more_room_than_tiny() {
    let rules = Rules::led().in_mode(tetris_core::Mode::Cheese);
    let saved = to_value(&Engine::new(rules.clone(), 1).unwrap());
    let restored = from_value::<Engine<tetris_core::Randomizer, Tiny>>(saved);
    assert!(restored.unwrap_err().to_string().contains("Tiny"));
    assert_eq!(
        Engine::builder(rules).capacity::<Tiny>().build().unwrap_err().field(),
        "goal.cheese"
    );
}

#[test]
fn handling_opens_from_before_and_after_it_had_a_das_cut() {
    let (mut handling, mut buffer) = (tetris_core::Handling::default(), [0; 32]);
    assert_eq!(postcard::from_bytes(&[167, 1, 33, 0, 20, 1]), Ok(handling));
    handling.das_cut_ms = 40;
    assert_eq!(
        postcard::from_bytes(postcard::to_slice(&handling, &mut buffer).unwrap()),
        Ok(handling)
    );
    assert_eq!(from_value::<tetris_core::Handling>(json!(handling)).unwrap(), handling);
}
