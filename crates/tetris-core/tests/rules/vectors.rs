//! Readers for the reference tables in `tests/vectors`.

use std::sync::LazyLock;

use serde_json::Value;
use tetris_core::{Kind, Orientation, Turn};

use crate::support::{Cells, drawn};

pub static ROTATION: LazyLock<Value> =
    LazyLock::new(|| parse(include_str!("../vectors/rotation.json")));
pub static NES_DATA: LazyLock<Value> = LazyLock::new(|| parse(include_str!("../vectors/nes.json")));
pub static NES_GAMES: LazyLock<Value> =
    LazyLock::new(|| parse(include_str!("../vectors/nes-games.json")));
pub static TGM_DATA: LazyLock<Value> = LazyLock::new(|| parse(include_str!("../vectors/tgm.json")));
pub static LEAGUE_ATTACK: LazyLock<Value> =
    LazyLock::new(|| parse(include_str!("../vectors/league-attack.json")));
pub static LEAGUE_SPINS: LazyLock<Value> =
    LazyLock::new(|| parse(include_str!("../vectors/league-spins.json")));

fn parse(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[track_caller]
pub fn list(value: &Value) -> &[Value] {
    value.as_array().filter(|list| !list.is_empty()).expect("a list with entries")
}

#[track_caller]
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

#[track_caller]
pub fn number(value: &Value) -> u32 {
    value.as_u64().unwrap().try_into().unwrap()
}

#[track_caller]
pub fn signed(value: &Value) -> i32 {
    value.as_i64().unwrap().try_into().unwrap()
}

pub fn numbers(value: &Value) -> Vec<u32> {
    list(value).iter().map(number).collect()
}

pub fn pair(value: &Value) -> (i32, i32) {
    (signed(&value[0]), signed(&value[1]))
}

pub fn pairs(value: &Value) -> Vec<(i32, i32)> {
    list(value).iter().map(pair).collect()
}

/// The name of an orientation in the reference tables.
pub fn state(orientation: Orientation) -> &'static str {
    ["0", "R", "2", "L"][orientation as usize]
}

pub fn states() -> impl Iterator<Item = (Kind, Orientation)> {
    Kind::ALL.into_iter().flat_map(|kind| Orientation::ALL.map(|facing| (kind, facing)))
}

pub fn entry(system: &str, kind: Kind) -> &'static Value {
    &ROTATION["systems"][system][kind.to_string()]
}

/// The cells of a piece whose turning box has its top left corner at `(left, top)`.
pub fn picture(system: &str, kind: Kind, facing: Orientation, left: i32, top: i32) -> Cells {
    drawn(list(&entry(system, kind)["states"][state(facing)]).iter().map(text), left, top)
}

/// The kick tests of a rotation under `SRS` or `SRS+`.
pub fn kick_tests(system: &str, kind: Kind, from: Orientation, turn: Turn) -> Vec<(i32, i32)> {
    if kind == Kind::O || (system, kind, turn) == ("SRS", Kind::I, Turn::Half) {
        return vec![(0, 0)];
    }
    let table = if turn == Turn::Half { "TETRIO_180" } else { system };
    let group = if kind == Kind::I { "I" } else { "JLSTZ" };
    pairs(&ROTATION["kicks"][table][group][format!("{}>{}", state(from), state(from.turned(turn)))])
}
