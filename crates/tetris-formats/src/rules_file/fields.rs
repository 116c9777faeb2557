//! Every key of a rules file, with the descriptions used in printed files and in error messages.

use toml::{Table, Value};

pub(super) struct Field {
    /// The key with its section, such as `lock.reset`.
    pub path: &'static str,
    pub meaning: &'static str,
    pub accepts: &'static str,
}

impl Field {
    /// Splits the path into section and key. The section is empty for a top-level key.
    pub fn section_and_key(&self) -> (&'static str, &'static str) {
        self.path.split_once('.').unwrap_or(("", self.path))
    }

    /// This field's value in serialised rules, or `None` if they omit the field.
    pub fn value_in<'a>(&self, rules: &'a Table) -> Option<&'a Value> {
        match self.section_and_key() {
            ("", key) => rules.get(key),
            (section, key) => rules.get(section)?.get(key),
        }
    }

    /// Sets this field in serialised rules, and adds its section if that is missing.
    pub fn set_in(&self, rules: &mut Table, value: Value) {
        let (section, key) = self.section_and_key();
        let table = match section {
            "" => rules,
            _ => (rules.entry(section).or_insert(Table::new().into()).as_table_mut())
                .expect("every section is a table"),
        };
        table.insert(key.to_owned(), value);
    }
}

const fn field(path: &'static str, meaning: &'static str, accepts: &'static str) -> Field {
    Field { path, meaning, accepts }
}

const SWITCH: &str = "true or false";

/// Every field, in the order of the printed file. In the descriptions, N is a whole number.
#[rustfmt::skip]
pub(super) const FIELDS: &[Field] = &[
    field("width", "Columns", "4 to 64"),
    field("height", "Visible rows", "4 to 60"),
    field("ceiling", "Above the top", r#""open" or "solid""#),
    field("hidden_cells_fall", "Cells above the top fall when rows clear", SWITCH),
    field("randomizer", "Pieces", r#""uniform", "seven-bag", "history" or "nes""#),
    field("previews", "Coming pieces shown", "0 to 8"),
    field("hold", "Hold", SWITCH),
    field("ghost", "Ghost", r#""never", "always" or { below-level = N }"#),
    field("gravity", "Gravity",
        r#""none", "instant", "guideline", "nes", "tgm", "table" or { constant = { rows = N, ticks = N } }"#),
    field("spins", "Spins",
        r#""none", "three-corner", "t-spins", "all-mini", "all-mini-plus", "all" or "all-plus""#),
    field("goal", "The goal of a marathon",
        r#""none", { lines = N }, { level = N }, { seconds = N }, { dig = N } or { cheese = N }"#),
    field("undo", "Undo and redo", SWITCH),
    field("lines_per_level", "Lines in a guideline or nes level", "1 to 65535"),
    field("score_cap", "The highest score, where usual is 999999 for nes points", r#""usual", "none" or { at = N }"#),
    field("tick_rate.ticks", "This many ticks", "a whole number that makes 10 to 10000 a second"),
    field("tick_rate.seconds", "In this many seconds", "a whole number from 1"),
    field("rotation.shapes", "Shapes",
        r#""srs", "nes", "ars", "whole-box", "pivot", "top-left" or "led""#),
    field("rotation.kicks", "Kicks", r#""none", "srs", "srs-plus", "ars", "wall-push" or "nudge""#),
    field("rotation.anticlockwise", "Anticlockwise turns", SWITCH),
    field("rotation.half_turn", "Half turns", SWITCH),
    field("rotation.initial", "A held turn acts as a piece enters", SWITCH),
    field("spawn.row", "What lines up with the top",
        r#""cells-above", "cells-inside", "box-above" or "box-inside""#),
    field("spawn.half_cells_right", "Half cells right of the centre", "-128 to 127"),
    field("spawn.drop", "A new piece falls one row at once", SWITCH),
    field("controls.reading", "When presses act", r#""immediate", "console" or "arcade""#),
    field("controls.auto_shift", "Auto-shift",
        r#""player" or { fixed = { delay = N, interval = N } }"#),
    field("drops.hard", "Hard drop", SWITCH),
    field("drops.soft", "Soft drop", r#""off", "player" or { every = N }"#),
    field("drops.soft_lock", "A soft drop locks", r#""never", "when-blocked" or "on-contact""#),
    field("lock.trigger", "What locks a resting piece", r#""failed-fall", "manual" or { delay = N }"#),
    field("lock.reset", "What restarts the delay", r#""fall", "any-move" or { moves = N }"#),
    field("delays.first_fall", "Ticks for which the first piece hangs", "0 to 60000"),
    field("delays.entry", "Before a piece enters", r#""by-height" or { ticks = N }"#),
    field("delays.clear", "While rows clear", r#""five-steps" or { ticks = N }"#),
    field("scoring.system", "Points", r#""none", "guideline", "nes" or "tgm""#),
    field("scoring.per_piece", "More points for each piece", "0 to 65535"),
    field("scoring.per_row", "More points for each row", "0 to 65535"),
    field("attack.table", "Rows sent for a clear", r#""lines", "guideline" or "league""#),
    field("attack.combos", "Rows added for a combo", r#""none", "classic", "effect" or "ninety-nine""#),
    field("attack.perfect_clear", "Rows added for a perfect clear", "0 to 255"),
    field("attack.garbage_wait", "Ticks before queued garbage can rise", "0 to 65535"),
    field("attack.garbage_cap", "The most rows that rise at once", "1 to 64"),
    field("versus.multiplied_combos", "Each step of a combo adds a quarter to a clear", SWITCH),
    field("versus.charging", "Back-to-back is counted, and a perfect clear adds to it", SWITCH),
    field("versus.surge_from", "Ending a back-to-back count this high sends it as rows", "0 for never, or up to 255"),
    field("versus.garbage_bonus", "Rows added when a tetris or a spin clears garbage", "0 to 255"),
    field("versus.opener_pieces", "The first pieces, whose attack can cancel twice", "0 to 255"),
    field("versus.separate_perfect_clear", "A perfect clear's rows are a packet of their own", SWITCH),
    field("versus.holes_may_repeat", "A packet's hole may be under the last one's", SWITCH),
    field("levels.system", "Levels", r#""none", "guideline", "nes" or "tgm""#),
    field("levels.start", "The first level",
        "0 with no levels, 1 to 999 for guideline, 0 to 255 for nes or 0 to 998 for tgm"),
    field("levels.grades", "TGM's grades", SWITCH),
    field("top_out.block_out", "An overlap ends the game", r#""at-spawn" or "at-lock""#),
    field("top_out.lock_out", "A high lock ends the game",
        r#""never", "wholly-above", "partly-above" or "top-row""#),
    field("corrections.nes_clear_timing", "Five-step clears keep the console's timing", SWITCH),
    field("corrections.nes_level_rise", "NES levels rise at the console's line counts", SWITCH),
    field("corrections.nes_drop_points", "NES drop points are the console's from level 29", SWITCH),
];

/// Top-level fields and their defaults. Serialised rules omit these fields when they are default.
pub(super) const DEFAULTS: &[(&str, &str)] =
    &[("lines_per_level", "10"), ("score_cap", "\"usual\"")];
