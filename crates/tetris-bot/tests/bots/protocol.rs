//! Our bot's side of the protocol, and the rules that other bots can play.

use serde_json::{Value, json};
use tetris_bot::protocol::{External, serve};
use tetris_bot::{Budget, Modern};
use tetris_core::Rules;
use tetris_core::rotation::Kicks;

/// A `start` message. Any character but a dot becomes a filled cell with a two-letter name.
fn start(rows_from_floor: &[&str], hold: Option<&str>, queue: &[&str]) -> Value {
    let row = |row: &&str| Vec::from_iter(row.chars().map(|cell| (cell != '.').then_some("GB")));
    let board = Vec::from_iter(rows_from_floor.iter().map(row));
    json!({"type": "start", "hold": hold, "queue": queue, "board": board})
}

fn play(kind: &str, x: i32, y: i32) -> Value {
    json!({"type": "play", "move": {"location": {"type": kind, "orientation": "north", "x": x, "y": y}}})
}

/// The locations that the bot suggests after these messages.
fn suggested(messages: &[Value]) -> Result<Vec<Value>, String> {
    let input: String = messages
        .iter()
        .chain([&json!({"type": "suggest"})])
        .map(|each| format!("{each}\n"))
        .collect();
    let mut output = Vec::new();
    serve(&mut Modern::new(Budget::Nodes(1000)), "ours", input.as_bytes(), &mut output)
        .map_err(|error| error.to_string())?;
    let last: Value =
        serde_json::from_str(String::from_utf8(output).unwrap().lines().last().unwrap()).unwrap();
    Ok(last["moves"].as_array().unwrap().iter().map(|each| each["location"].clone()).collect())
}

#[test]
fn the_held_piece_is_played_when_the_queue_is_empty() {
    let only_hold = start(&[], Some("T"), &[]);
    assert_eq!(suggested(std::slice::from_ref(&only_hold)).unwrap()[0]["type"], "T");
    let next = json!({"type": "new_piece", "piece": "I"});
    assert_eq!(suggested(&[only_hold, play("T", 4, 0), next]).unwrap()[0]["type"], "I");
}

#[test]
fn a_cell_of_any_text_is_filled() {
    let places = suggested(&[start(&["XXXXXXXXX."], None, &["O"])]).unwrap();
    assert!(places.len() == 9 && places.iter().all(|place| place["y"] == 1), "{places:?}");
}

#[test]
fn a_place_is_named_by_an_orientation_that_reaches_it() {
    let rows = ["XX..X..XXX", "XX......XX", "XX.....XX.", ".......XX."];
    let places = suggested(&[start(&rows, None, &["S"])]).unwrap();
    let has = |orientation, y| {
        places.contains(&json!({"type": "S", "orientation": orientation, "x": 6, "y": y}))
    };
    assert!(has("south", 1) && !has("north", 0), "{places:?}");
}

#[test]
fn a_play_outside_the_board_or_in_the_stack_is_refused() {
    for (x, y) in [(9, 1), (-1, 1), (4, 39), (4, 200), (4, 0)] {
        let error = suggested(&[start(&["XXXXXXXXX."], None, &["T", "O"]), play("T", x, y)]);
        assert!(error.unwrap_err().contains("outside the board or already filled"), "{x} {y}");
    }
}

#[test]
fn other_bots_need_the_kicks_of_srs() {
    let mut without_kicks = Rules::guideline();
    without_kicks.rotation.kicks = Kicks::None;
    let rules = [Rules::guideline(), Rules::league(), without_kicks, Rules::tgm()];
    assert_eq!(rules.each_ref().map(External::can_play), [true, true, false, false]);
}
