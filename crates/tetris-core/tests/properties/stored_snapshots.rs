//! Snapshots that earlier releases stored must still load. Never edit the fixtures.

use std::fs;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tetris_core::duel::Duel;
use tetris_core::{
    Button, Detailed, Engine, Event, Game, Garbage, Input, Randomizer, Rules, Tiny, View,
};

use crate::through_json::{from_value, to_value};

fn fixture(name: &str) -> Vec<u8> {
    fs::read(format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn snapshots_of_version_1_restore_to_the_future_that_their_games_had() {
    let futures = String::from_utf8(fixture("snapshot-1/futures.txt")).unwrap();
    assert_eq!(futures.lines().skip(1).count(), 5);
    for line in futures.lines().skip(1) {
        let name = line.split(' ').next().unwrap();
        for mut game in read_both::<Engine>(&format!("snapshot-1/{name}")) {
            game.wait(u32::MAX);
            let view = game.view();
            let columns = folded(&view);
            assert_eq!(
                format!("{name} {} {} {} {columns:x}", view.ticks(), view.pieces(), view.score()),
                line
            );
        }
    }
}

/// Gives a game the inputs that followed its snapshot, and says how it ends, as `futures.txt` does.
fn future_of(mut game: impl Game) -> String {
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
    let view = game.view();
    let (status, ticks, pieces) = (view.status(), view.ticks(), view.pieces());
    format!("{status} {ticks} {pieces} {} {} {:x}", view.score(), view.attack(), folded(&view))
}

/// A hash of the filled cells, so that a fixture can record a board as one number.
fn folded(view: &View<'_>) -> u64 {
    (0..view.width()).fold(0, |sum, x| sum.rotate_left(7) ^ view.column(x))
}

/// The same value as read from JSON and from postcard.
fn read_both<T: DeserializeOwned>(path: &str) -> impl Iterator<Item = T> {
    [from_json, from_postcard].into_iter().map(move |read| read(path))
}

fn from_json<T: DeserializeOwned>(path: &str) -> T {
    serde_json::from_str(str::from_utf8(&fixture(&format!("{path}.json"))).unwrap()).expect(path)
}

fn from_postcard<T: DeserializeOwned>(path: &str) -> T {
    postcard::from_bytes(&fixture(&format!("{path}.postcard"))).expect(path)
}

#[test]
fn later_snapshots_play_on_exactly_even_after_being_stored_again() {
    for folder in ["a9014c2", "snapshot-3"] {
        let futures = String::from_utf8(fixture(&format!("{folder}/futures.txt"))).unwrap();
        assert_eq!(futures.lines().skip(1).count(), 9);
        for (name, future) in futures.lines().skip(1).map(|line| line.split_once(' ').unwrap()) {
            let path = format!("{folder}/{name}");
            let mut games = Vec::from_iter(read_both::<Engine>(&path));
            games.push(ciborium::from_reader(&fixture(&format!("{path}.cbor"))[..]).expect(&path));
            games.push(from_value(to_value(&games[0])).expect(&path));
            let again = postcard::to_extend(&games[0], Vec::new()).unwrap();
            games.push(postcard::from_bytes(&again).expect(&path));
            games.into_iter().for_each(|game| assert_eq!(future_of(game), future, "{path}"));
        }
    }
}

#[test]
fn a_stored_duel_keeps_its_tags_and_plays_on_exactly() {
    for duel in read_both::<Duel<Engine<Randomizer, Detailed>>>("snapshot-3/duel") {
        assert_eq!(duel.games()[1].stack().tag(0, 0), 200);
        assert_eq!(
            Vec::from_iter(duel.games().iter().cloned().map(future_of)),
            [
                "block-out 4832 19 171 0 b96ac50f976e3c06",
                "block-out 4832 19 171 0 7fe368459922fdf6"
            ]
        );
    }
}

/// Windows gives the main thread that much, and an unoptimised build needs the most.
#[test]
fn a_duel_is_read_within_a_stack_of_one_megabyte() {
    let read = || {
        let text = include_str!("../fixtures/snapshot-3/duel.json");
        serde_json::from_str::<Duel<Engine<Randomizer, Detailed>>>(text).is_ok()
    };
    assert!(std::thread::Builder::new().stack_size(1 << 20).spawn(read).unwrap().join().unwrap());
}

#[test]
fn a_duel_with_a_wrong_field_or_target_is_refused() {
    let error = |change: fn(&mut Value)| {
        let mut duel: Value = include_str!("../fixtures/snapshot-3/duel.json").parse().unwrap();
        change(&mut duel);
        from_value::<Duel<Engine<Randomizer, Detailed>>>(duel).unwrap_err().to_string()
    };
    assert!(error(|duel| duel[1]["target"] = json!(2)).contains("does not exist"));
    assert!(error(|duel| duel[0]["stray"] = json!(2)).contains("unknown field `stray`"));
    assert!(error(|duel| _ = duel[0].as_object_mut().unwrap().remove("sent")).contains("lacks"));
    let add_a_seat = |duel: &mut Value| *duel = json!([duel[0], duel[1], duel[0]]);
    assert!(error(add_a_seat).contains("another number of seats"));
}

#[test]
fn stored_events_open() {
    let events: Vec<Event> = from_json("snapshot-3/events");
    assert_eq!((events.len(), &events), (11, &from_postcard("snapshot-3/events")));
    assert_eq!(events[3..5], [Event::GarbageQueued(2), Event::Shifted(-1)]);
    assert_eq!(events[9..], [Event::Blocked(Button::Right), Event::Own(7)]);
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
        let mut snapshot: Value =
            serde_json::from_slice(&fixture("snapshot-1/guideline.json")).unwrap();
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
    let tiny: Engine<Randomizer, Tiny> = serde_json::from_str(&saved).unwrap();
    assert_eq!(tiny.board().to_capacity().as_ref(), Ok(full.board()));
}

#[test]
fn a_cheese_race_needs_more_room_than_tiny() {
    let rules = Rules::led().in_mode(tetris_core::Mode::Cheese);
    let saved = to_value(&Engine::new(rules.clone(), 1).unwrap());
    let restored = from_value::<Engine<Randomizer, Tiny>>(saved);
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
