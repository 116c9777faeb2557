//! A restored snapshot plays on exactly as the original game does. A damaged or forged snapshot is
//! either rejected or harmless.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};
use tetris_core::{Engine, Event, Game, Stack, Tally};

use crate::generate::{Step, play, rules, setups, steps};
use crate::runner::check;
use crate::seen::Seen;
use crate::through_json::{from_value, to_value};

fn play_all(game: &mut Engine, steps: &[Step]) -> Vec<Event> {
    let mut events = Vec::new();
    for step in steps {
        step.acts(game).into_iter().for_each(|act| events.extend(play(game, act)));
    }
    events
}

/// Games in progress, with the steps that follow.
fn games() -> impl Strategy<Value = (Engine, Vec<Step>)> {
    (setups(rules()), steps(5000), any::<Index>()).prop_map(|(setup, mut steps, at)| {
        let (mut game, later) = (setup.seeded(), steps.split_off(at.index(steps.len() / 2 + 1)));
        play_all(&mut game, &steps);
        (game, later)
    })
}

fn to_postcard(game: &Engine) -> Vec<u8> {
    postcard::to_extend(game, Vec::new()).unwrap()
}

#[test]
fn a_restored_game_has_the_same_future_in_every_format() {
    check(400, games(), |(mut game, later)| {
        let mut cbor = Vec::new();
        ciborium::into_writer(&game, &mut cbor)?;
        let restored: [Engine; 3] = [
            serde_json::from_str(&serde_json::to_string(&game)?)?,
            postcard::from_bytes(&to_postcard(&game)).unwrap(),
            ciborium::from_reader(&cbor[..])?,
        ];
        for restored in &restored {
            prop_assert_eq!((restored, restored.checksum()), (&game, game.checksum()));
        }
        let events = play_all(&mut game, &later);
        for mut restored in restored {
            prop_assert_eq!(&play_all(&mut restored, &later), &events);
            prop_assert_eq!(Seen::of(&restored.view()), Seen::of(&game.view()));
            prop_assert_eq!(restored.view().tally(), game.view().tally());
        }
        Ok(())
    });
}

#[test]
fn events_stacks_and_tallies_round_trip() {
    check(100, games(), |(mut game, later)| {
        let events = play_all(&mut game, &later);
        let parts = (events, game.stack().clone(), game.view().tally());
        type Parts = (Vec<Event>, Stack, Option<Tally>);
        prop_assert_eq!(&serde_json::from_str::<Parts>(&serde_json::to_string(&parts)?)?, &parts);
        prop_assert_eq!(
            postcard::from_bytes(&postcard::to_extend(&parts, Vec::new()).unwrap()),
            Ok(parts)
        );
        Ok(())
    });
}

#[test]
fn a_cut_or_changed_byte_never_gives_another_game() {
    check(400, (games(), any::<Index>(), 1..=u8::MAX), |((game, _), at, change)| {
        let mut bytes = to_postcard(&game);
        let at = at.index(bytes.len());
        prop_assert!(postcard::from_bytes::<Engine>(&bytes[..at]).is_err());
        bytes[at] ^= change;
        if let Ok(restored) = postcard::from_bytes::<Engine>(&bytes) {
            prop_assert_eq!(to_postcard(&restored), to_postcard(&game));
        }
        Ok(())
    });
}

/// The JSON pointers of all numbers.
fn numbers(value: &Value, path: &str) -> Vec<String> {
    let within = |(key, inner): (String, &Value)| numbers(inner, &format!("{path}/{key}"));
    match value {
        Value::Number(_) => vec![path.to_owned()],
        Value::Array(items) => {
            (0..).map(|index: u32| index.to_string()).zip(items).flat_map(within).collect()
        }
        Value::Object(fields) => {
            fields.keys().cloned().zip(fields.values()).flat_map(within).collect()
        }
        _ => Vec::new(),
    }
}

#[test]
fn an_invented_game_with_a_right_checksum_is_refused_or_plays_without_a_panic() {
    let extreme = select(&[0, 1, 63, 64, 255, 65_535, u32::MAX as u64, u64::MAX]);
    let changes = prop::collection::vec((any::<Index>(), extreme), 1..3);
    let accepted = std::cell::Cell::new(0);
    check(1500, (games(), changes), |((game, later), changes)| {
        let mut snapshot = to_value(&game);
        snapshot["game"]["tally"] = Value::Null;
        let places = numbers(&snapshot["game"], "/game");
        for (place, number) in changes {
            *snapshot.pointer_mut(&places[place.index(places.len())]).unwrap() = json!(number);
        }
        // The error message gives the correct checksum just before the position, so copy it.
        let error = from_value::<Engine>(snapshot.clone()).unwrap_err().to_string();
        snapshot["checksum"] = json!(
            error.split(" at line").next().unwrap().rsplit(' ').next().unwrap().parse::<u32>().ok()
        );
        if let Ok(mut invented) = from_value::<Engine>(snapshot) {
            accepted.set(accepted.get() + 1);
            play_all(&mut invented, &later);
            prop_assert_ne!(invented.view().ticks_until_change(), Some(0));
        }
        Ok(())
    });
    assert!(accepted.get() > 0, "no invented game got past the checksum");
}
