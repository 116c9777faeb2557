//! Which format version a replay needs, and which behaviour it was played under.

use serde_json::Value;
use tetris_core::Rules;

/// The newest format version that this release reads.
pub(super) const NEWEST_VERSION: u16 = 2;

/// The revision of the engine's behaviour, for a correction that cannot be expressed in the rules.
/// A replay keeps the revision that its game began under, even if the game is resumed later.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Revision(pub u16);

impl Revision {
    const FIRST: Self = Self(1);
    /// It differs from the first only in how undo treats a hold.
    pub const NEWEST: Self = Self(2);

    pub fn undoes_holds(self) -> bool {
        self != Self::FIRST
    }

    /// The revision to write in a file. Rules without undo play alike under both, so they get the
    /// first, which earlier releases can read.
    pub(super) fn to_file(self, rules: &Rules) -> Self {
        if self == Self::NEWEST && !rules.undo { Self::FIRST } else { self }
    }

    /// Reverses [`to_file`](Self::to_file), so that a set-up is read back equal.
    pub(super) fn of_file(stored: Self, rules: &Rules) -> Self {
        if stored == Self::FIRST && !rules.undo { Self::NEWEST } else { stored }
    }
}

/// Each field that a version 1 header can have, with the choices or keys that the field can hold.
/// Never add to this list: anything missing from it marks a replay as needing a later version.
#[rustfmt::skip]
const VERSION_1_FIELDS: &[(&str, &[&str])] = &[
    ("", &["rules", "handling", "seed", "own_pieces", "board", "labels"]),
    ("handling", &["das_ms", "arr_ms", "keep_charge", "soft_drop"]),
    ("handling.soft_drop", &["times", "instant"]),
    ("rules", &[
        "width", "height", "ceiling", "hidden_cells_fall", "tick_rate", "randomizer", "previews",
        "hold", "ghost", "gravity", "spins", "goal", "undo", "rotation", "spawn", "controls",
        "drops", "lock", "delays", "scoring", "attack", "levels", "top_out",
    ]),
    ("rules.ceiling", &["open", "solid"]),
    ("rules.tick_rate", &["ticks", "seconds"]),
    ("rules.randomizer", &["uniform", "seven-bag", "history", "nes"]),
    ("rules.ghost", &["never", "always", "below-level"]),
    ("rules.gravity", &["none", "instant", "guideline", "nes", "tgm", "constant"]),
    ("rules.gravity.constant", &["rows", "ticks"]),
    ("rules.spins", &["none", "three-corner"]),
    ("rules.goal", &["none", "lines", "level", "seconds", "dig"]),
    ("rules.rotation", &["shapes", "kicks", "anticlockwise", "half_turn", "initial"]),
    ("rules.rotation.shapes", &["srs", "nes", "ars", "whole-box", "pivot", "top-left", "led"]),
    ("rules.rotation.kicks", &["none", "srs", "srs-plus", "ars", "wall-push", "nudge"]),
    ("rules.spawn", &["row", "half_cells_right", "drop"]),
    ("rules.spawn.row", &["cells-above", "cells-inside", "box-above", "box-inside"]),
    ("rules.controls", &["reading", "auto_shift"]),
    ("rules.controls.reading", &["immediate", "console", "arcade"]),
    ("rules.controls.auto_shift", &["player", "fixed"]),
    ("rules.controls.auto_shift.fixed", &["delay", "interval"]),
    ("rules.drops", &["hard", "soft", "soft_lock"]),
    ("rules.drops.soft", &["off", "player", "every"]),
    ("rules.drops.soft_lock", &["never", "when-blocked", "on-contact"]),
    ("rules.lock", &["trigger", "reset"]),
    ("rules.lock.trigger", &["failed-fall", "manual", "delay"]),
    ("rules.lock.reset", &["fall", "any-move", "moves"]),
    ("rules.delays", &["first_fall", "entry", "clear"]),
    ("rules.delays.entry", &["by-height", "ticks"]),
    ("rules.delays.clear", &["five-steps", "ticks"]),
    ("rules.scoring", &["system", "per_piece", "per_row"]),
    ("rules.scoring.system", &["none", "guideline", "nes", "tgm"]),
    ("rules.attack", &["table", "combos", "perfect_clear", "garbage_wait", "garbage_cap"]),
    ("rules.attack.table", &["lines", "guideline"]),
    ("rules.attack.combos", &["none", "classic", "effect", "ninety-nine"]),
    ("rules.levels", &["system", "start", "grades"]),
    ("rules.levels.system", &["none", "guideline", "nes", "tgm"]),
    ("rules.top_out", &["block_out", "lock_out"]),
    ("rules.top_out.block_out", &["at-spawn", "at-lock"]),
    ("rules.top_out.lock_out", &["never", "wholly-above", "partly-above", "top-row"]),
];

/// The lowest format version that can hold this header. A higher version would stop earlier
/// releases from playing replays that they could play. A lower one would make them report "invalid"
/// instead of "newer".
pub(super) fn lowest_version(header: &Value) -> u16 {
    if fits_version_1("", header) { 1 } else { 2 }
}

fn fits_version_1(path: &str, value: &Value) -> bool {
    // A field that is not listed holds a number, a boolean or free text, so any value fits.
    let Some((_, known)) = VERSION_1_FIELDS.iter().find(|(field, _)| *field == path) else {
        return true;
    };
    match value {
        Value::String(choice) => known.contains(&choice.as_str()),
        Value::Object(fields) => fields.iter().all(|(key, inner)| {
            known.contains(&key.as_str())
                && fits_version_1(format!("{path}.{key}").trim_start_matches('.'), inner)
        }),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;
    use tetris_core::{Button, Game};

    use super::*;
    use crate::{Recorder, Replay, Setup};

    #[test]
    fn any_new_field_or_choice_needs_a_later_version() {
        let version = |rules| lowest_version(&json!({ "rules": rules, "labels": { "new": "" } }));
        assert_eq!(version(json!({ "spins": "none", "lock": { "reset": { "moves": 3 } } })), 1);
        assert_eq!(version(json!({ "spins": "every-piece" })), 2);
        assert_eq!(version(json!({ "attack": { "table": "nes" } })), 2);
        assert_eq!(version(json!({ "lock": { "reset": { "turns": 3 } } })), 2);
        assert_eq!(version(json!({ "lock": { "grace": 3 } })), 2);
        assert_eq!(lowest_version(&json!({ "weather": null })), 2);
    }

    #[test]
    fn a_resumed_game_keeps_its_revision() {
        // No release wrote revision 0, but under rules without undo only it differs from the newest.
        let setup = Setup { revision: Revision(0), ..Setup::new(Rules::guideline(), 1) };
        let saved = Recorder::start(setup).unwrap().replay().to_bytes();
        let mut game = Replay::from_damaged_bytes(&saved).unwrap().resume().unwrap();
        game.tap(Button::HardDrop);
        assert_eq!(game.replay().to_bytes()[10..12], [0, 0]);
    }
}
