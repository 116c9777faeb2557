//! The keys of stored rules. Serde, the headers of replays and rules files all use this one list.

use core::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Serialize, Serializer};

use super::choices::{self, Corrected};
use super::{Sparse, Version, next, released};
use crate::rotation::{KickSystem, PieceSet, Spins};
use crate::rules::{self, Formula, Rules, Tables};

/// One key of stored rules, as a rules file spells it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct RuleKey {
    /// The key with its section, such as `lock.reset`.
    pub path: &'static str,
    /// What it sets.
    pub meaning: &'static str,
    /// The values that it takes. N is a whole number.
    pub accepts: &'static str,
}

/// Makes the stored type, its conversions and [`RULE_KEYS`] from one line for each key: its name,
/// its stored type, the field of [`Rules`] that it stands for, its meaning and its values.
macro_rules! stored_rules {
    (
        $($key:ident: $type:ty = $($field:ident).+, $meaning:expr, $accepts:expr;)+
        $([$section:ident $Section:ident]
            $($inner:ident: $inner_type:ty = $($inner_field:ident).+, $inner_meaning:expr, $inner_accepts:expr;)+
        )+
    ) => {
        /// Every key but those for own tables and pieces, in the order of a printed rules file.
        pub const RULE_KEYS: &[RuleKey] = &[
            $(RuleKey { path: stringify!($key), meaning: $meaning, accepts: $accepts },)+
            $($(RuleKey {
                path: concat!(stringify!($section), ".", stringify!($inner)),
                meaning: $inner_meaning,
                accepts: $inner_accepts,
            },)+)+
        ];

        /// A compact format reads at most as many values as there are names here.
        const NAMES: &[&str] =
            &["mark", "later_fields", "version", $(stringify!($key),)+ $(stringify!($section),)+ "tables", "pieces"];

        /// A key that is left out has its value in [`Rules::default`].
        #[derive(Serialize, Deserialize)]
        #[serde(rename = "Rules", default, deny_unknown_fields)]
        pub(super) struct Keys {
            #[serde(skip_serializing_if = "Sparse::is_absent")]
            mark: Sparse<u8>,
            #[serde(skip_serializing_if = "Sparse::is_absent")]
            later_fields: Sparse<u8>,
            version: Version,
            $(pub $key: $type,)+
            $(#[serde(skip_serializing_if = "Sparse::is_absent")] pub $section: Sparse<$Section>,)+
            #[serde(skip_serializing_if = "Sparse::is_absent")]
            pub tables: Sparse<Tables>,
            /// The whole set, unless `rotation.shapes` and `tables` can describe it.
            #[serde(skip_serializing_if = "Sparse::is_absent")]
            pieces: Sparse<Option<PieceSet>>,
        }

        $(
            #[derive(PartialEq, Serialize, Deserialize)]
            #[serde(default, deny_unknown_fields)]
            pub(super) struct $Section {
                $(pub $inner: $inner_type,)+
            }

            impl $Section {
                fn of(rules: &Rules) -> Self {
                    Self { $($inner: rules.$($inner_field).+.into(),)+ }
                }
            }

            impl Default for $Section {
                fn default() -> Self {
                    Self::of(&DEFAULT)
                }
            }
        )+

        impl Keys {
            /// Every key, as compact formats store them.
            pub fn of(rules: &Rules) -> Self {
                let mut keys = Self {
                    mark: Sparse::new(released::MARK),
                    later_fields: Sparse::new(HAS_A_VERSION),
                    version: Version::CURRENT,
                    $($key: rules.$($field).+.into(),)+
                    $($section: Sparse::new($Section::of(rules)),)+
                    tables: Sparse::new(choices::tables_to_store(rules)),
                    pieces: Sparse::new(rules.rotation.shapes.own().filter(|_| !rules.has_plain_tetrominoes()).copied()),
                };
                if keys.pieces.value.is_some() {
                    keys.rotation.value.shapes = choices::Shapes::None;
                }
                keys
            }

            fn without_tables(&self) -> Rules {
                let mut rules = Rules::default();
                $(rules.$($field).+ = self.$key.into();)+
                $($(rules.$($inner_field).+ = self.$section.value.$inner.into();)+)+
                rules
            }

            fn read_in_order<'de, A: SeqAccess<'de>>(values: &mut A) -> Result<Self, A::Error> {
                Ok(Self {
                    version: next(values)?,
                    $($key: next(values)?,)+
                    $($section: next(values)?,)+
                    tables: next(values)?,
                    pieces: next(values)?,
                    ..Self::default()
                })
            }
        }
    };
}

static DEFAULT: Rules = Rules::guideline();
/// Fills the byte where earlier layouts count their fields, so that earlier releases report a newer format.
const HAS_A_VERSION: u8 = u8::MAX;
const SWITCH: &str = "true or false";

// Compact formats store only the values, in this order. Once a release has written an order, a new
// key needs a new version, and `released` a reader for the old order.
stored_rules! {
    width: u8 = width, "Columns", "4 to 64";
    height: u8 = height, "Visible rows", "4 to 60";
    ceiling: rules::Ceiling = ceiling, "Above the top", r#""open" or "solid""#;
    hidden_cells_fall: bool = hidden_cells_fall, "Cells above the top fall when rows clear", SWITCH;
    randomizer: rules::RandomizerKind = randomizer, "Pieces", r#""uniform", "seven-bag", "history" or "nes""#;
    previews: u8 = previews, "Coming pieces shown", "0 to 8";
    hold: bool = hold, "Hold", SWITCH;
    initial_hold: bool = initial_hold, "Hold, pressed during a delay, acts as the piece enters", SWITCH;
    ghost: rules::Ghost = ghost, "Ghost", r#""never", "always" or { below-level = N }"#;
    gravity: choices::Gravity = gravity, "Gravity",
        r#""none", "instant", "guideline", "nes", "tgm", "table" or { constant = { rows = N, ticks = N } }"#;
    spins: Spins = spins, "Spins",
        r#""none", "three-corner", "t-spins", "all-mini", "all-mini-plus", "all" or "all-plus""#;
    goal: rules::Goal = goal, "The goal of a marathon",
        r#""none", { lines = N }, { level = N }, { seconds = N }, { dig = N } or { cheese = N }"#;
    undo: bool = undo, "Undo and redo", SWITCH;
    lines_per_level: u16 = lines_per_level, "Lines in a guideline or nes level", "1 to 65535";
    score_cap: rules::ScoreCap = score_cap, "The highest score, where usual is 999999 for nes points",
        r#""usual", "none" or { at = N }"#;

    [tick_rate TickRate]
    ticks: u32 = tick_rate.ticks, "This many ticks", "a whole number that makes 10 to 10000 a second";
    seconds: u32 = tick_rate.seconds, "In this many seconds", "a whole number from 1";
    table_micros: u32 = table_tick_micros, "Microseconds in a tick of a table, or of the NES's delays",
        "0 for the rate above, or 100 to 100000";

    [rotation Rotation]
    shapes: choices::Shapes = rotation.shapes, "The seven tetrominoes",
        r#""srs", "nes", "ars", "whole-box", "pivot", "top-left", "led" or "none""#;
    kicks: KickSystem = rotation.kicks, "Kicks", r#""none", "srs", "srs-plus", "ars", "wall-push", "nudge" or "nearby""#;
    anticlockwise: bool = rotation.anticlockwise, "Anticlockwise turns", SWITCH;
    half_turn: bool = rotation.half_turn, "Half turns", SWITCH;
    initial: bool = rotation.initial, "A held turn acts as a piece enters", SWITCH;

    [spawn Spawn]
    row: rules::SpawnRow = spawn.row, "What lines up with the top",
        r#""cells-above", "cells-inside", "box-above" or "box-inside""#;
    rows_up: u8 = spawn.rows_up, "Rows above that", "0 to 255";
    half_cells_right: i8 = spawn.half_cells_right, "Half cells right of the centre", "-128 to 127";
    drop: bool = spawn.drop, "A new piece falls one row at once", SWITCH;
    clutch: bool = spawn.clutch, "After a clear, a blocked piece spawns higher", SWITCH;

    [controls Controls]
    reading: rules::Reading = controls.reading, "When presses act", r#""immediate", "console" or "arcade""#;
    auto_shift: rules::AutoShift = controls.auto_shift, "Auto-shift",
        r#""player" or { fixed = { delay = N, interval = N } }"#;

    [drops Drops]
    hard: bool = drops.hard, "Hard drop", SWITCH;
    soft: rules::SoftDrop = drops.soft, "Soft drop", r#""off", "player" or { every = N }"#;
    soft_lock: rules::SoftLock = drops.soft_lock, "A soft drop locks", r#""never", "when-blocked" or "on-contact""#;
    least_soft_gravity: u8 = drops.least_soft_gravity,
        "The least gravity that the player's soft drop multiplies, in rows a second", "0 to 255";

    [lock Lock]
    trigger: choices::LockTrigger = lock.trigger, "What locks a resting piece",
        r#""failed-fall", "manual" or { delay = N }"#;
    reset: rules::LockReset = lock.reset, "What restarts the delay", r#""fall", "any-move" or { moves = N }"#;

    [delays Delays]
    first_fall: u16 = delays.first_fall, "Ticks for which the first piece hangs", "0 to 60000";
    entry: choices::EntryDelay = delays.entry, "Before a piece enters", r#""by-height" or { ticks = N }"#;
    clear: choices::ClearDelay = delays.clear, "While rows clear", r#""five-steps" or { ticks = N }"#;

    [scoring Scoring]
    system: Formula = scoring.system, "Points", r#""none", "guideline", "nes" or "tgm""#;
    per_piece: u16 = scoring.per_piece, "More points for each piece", "0 to 65535";
    per_row: u16 = scoring.per_row, "More points for each row", "0 to 65535";

    [attack Attack]
    table: choices::AttackTable = attack.table, "Rows sent for a clear", r#""lines", "guideline" or "league""#;
    combos: choices::ComboTable = attack.combos, "Rows added for a combo",
        r#""none", "classic", "effect" or "ninety-nine""#;
    perfect_clear: u8 = attack.perfect_clear, "Rows added for a perfect clear", "0 to 255";
    garbage_wait: u16 = attack.garbage_wait, "Ticks before queued garbage can rise", "0 to 65535";
    garbage_cap: u8 = attack.garbage_cap, "The most rows that rise at once", "1 to 64";

    [versus Versus]
    multiplied_combos: bool = attack.multiplied_combos, "Each step of a combo adds a quarter to a clear", SWITCH;
    charging: bool = attack.charging, "Back-to-back is counted, and a perfect clear adds to it", SWITCH;
    surge_from: u8 = attack.surge_from, "Ending a back-to-back count this high sends it as rows",
        "0 for never, or up to 255";
    garbage_bonus: u8 = attack.garbage_bonus, "Rows added when a tetris or a spin clears garbage", "0 to 255";
    opener_pieces: u8 = attack.opener_pieces, "The first pieces, whose attack can cancel twice", "0 to 255";
    separate_perfect_clear: bool = attack.separate_perfect_clear,
        "A perfect clear's rows are a packet of their own", SWITCH;
    holes_may_repeat: bool = attack.holes_may_repeat, "A packet's hole may be under the last one's", SWITCH;

    [growth Growth]
    gravity_from: u16 = gravity_growth.from_second, "The second from which gravity grows", "0 to 65535";
    gravity: u16 = gravity_growth.per_second,
        "What it gains each second, in ten-thousandths of a row a frame", "0 to 65535";
    attack_from: u16 = attack.growth.from_second, "The second from which attack grows", "0 to 65535";
    attack: u16 = attack.growth.per_second,
        "What its multiplier gains each second, in ten-thousandths", "0 to 65535";

    [levels Levels]
    system: rules::LevelSystem = levels.system, "Levels", r#""none", "guideline", "nes" or "tgm""#;
    start: u32 = levels.start, "The first level",
        "0 with no levels, 1 to 999 for guideline, 0 to 255 for nes or 0 to 998 for tgm";
    grades: bool = levels.grades, "TGM's grades", SWITCH;

    [top_out TopOut]
    block_out: rules::BlockOut = top_out.block_out, "An overlap ends the game", r#""at-spawn" or "at-lock""#;
    lock_out: rules::LockOut = top_out.lock_out, "A high lock ends the game",
        r#""never", "wholly-above", "partly-above", "top-row" or "before-clears""#;

    [corrections Corrections]
    nes_clear_timing: Corrected = quirks.clear_is_timed_from_lock, "Five-step clears keep the console's timing", SWITCH;
    nes_level_rise: Corrected = quirks.level_rises_by_formula, "NES levels rise at the console's line counts", SWITCH;
    nes_drop_points: Corrected = quirks.gravity_lock_pays_every_row,
        "NES drop points are the console's from level 29", SWITCH;
    tgm_stick: Corrected = quirks.stick_has_diagonals, "The arcade's stick reads one direction", SWITCH;
    tgm_lock_point: Corrected = quirks.lock_by_soft_drop_is_unpaid, "Locking with Down counts in TGM's score", SWITCH;
    opener_rows_sent: Corrected = quirks.opener_counts_every_packet,
        "The opener phase counts one packet of each lock", SWITCH;
}

impl Default for Keys {
    fn default() -> Self {
        Self::of(&DEFAULT).for_people()
    }
}

impl Keys {
    /// Leaves out what only compact formats need, and the sections that most rules do not use.
    fn for_people(mut self) -> Self {
        (self.mark.is_present, self.later_fields.is_present) = (false, false);
        self.versus.leave_out_if(Versus::default());
        self.growth.leave_out_if(Growth::default());
        self.corrections.leave_out_if(Corrections::default());
        self.tables.leave_out_if(Tables::builder().build());
        self.pieces.leave_out_if(None);
        self
    }

    pub fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("Rules", NAMES, AnyVersion)
    }

    pub fn into_rules<E: Error>(self) -> Result<Rules, E> {
        let mut rules = choices::fill_in_tables(self.without_tables(), self.tables.value)?;
        if let Some(pieces) = self.pieces.value {
            rules = rules.with_owned_pieces(pieces);
        } else if self.rotation.value.shapes == choices::Shapes::None {
            return Err(E::custom("rotation.shapes is \"none\", but there are no other pieces"));
        }
        rules.drop_idle_quirks();
        Ok(rules)
    }
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let keys = Keys::of(self);
        if serializer.is_human_readable() { keys.for_people() } else { keys }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Keys::read(deserializer)?.into_rules()
    }
}

struct AnyVersion;

impl<'de> Visitor<'de> for AnyVersion {
    type Value = Keys;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("struct Rules")
    }

    /// Every earlier key is still a key, so where keys have names, one reader serves every version.
    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Keys, A::Error> {
        Keys::deserialize(MapAccessDeserializer::new(map))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut values: A) -> Result<Keys, A::Error> {
        let values = &mut values;
        match next(values)? {
            released::MARK => match next(values)? {
                HAS_A_VERSION => Keys::read_in_order(values),
                later_fields => released::read_rules(next(values)?, later_fields, values),
            },
            width => released::read_rules(width, 0, values),
        }
    }
}
