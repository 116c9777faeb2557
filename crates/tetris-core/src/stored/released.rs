//! Rules as the releases before version 3 laid them out. Never change this layout.
//!
//! It had 23 fields, and then up to five later ones. A compact format stored the later fields up to
//! the last one in use. If there were any, it began with [`MARK`] and their count.

use serde::de::{Error, SeqAccess};
use serde::ser::{Serialize, SerializeTuple, Serializer};

use super::choices::Corrected;
use super::next;
use super::rules::{Keys, Versus};
use crate::rules::{ScoreCap, Tables};

/// Written in place of the width, which is never 0.
pub(super) const MARK: u8 = 0;

/// Calls `$each` with `$context` and the place of each field after the width, in the stored order.
/// A section is a tuple of places, which a compact format stores as it does a struct.
macro_rules! for_each_field {
    ($each:ident, $context:tt) => {
        $each!($context, height);
        $each!($context, ceiling);
        $each!($context, hidden_cells_fall);
        $each!($context, tick_rate: ticks seconds);
        $each!($context, randomizer);
        $each!($context, previews);
        $each!($context, hold);
        $each!($context, ghost);
        $each!($context, gravity);
        $each!($context, spins);
        $each!($context, goal);
        $each!($context, undo);
        $each!($context, rotation: shapes kicks anticlockwise half_turn initial);
        $each!($context, spawn: row half_cells_right drop);
        $each!($context, controls: reading auto_shift);
        $each!($context, drops: hard soft soft_lock);
        $each!($context, lock: trigger reset);
        $each!($context, delays: first_fall entry clear);
        $each!($context, scoring: system per_piece per_row);
        $each!($context, attack: table combos perfect_clear garbage_wait garbage_cap);
        $each!($context, levels: system start grades);
        $each!($context, top_out: block_out lock_out);
        // The later fields.
        $each!($context, corrections: nes_clear_timing nes_level_rise nes_drop_points);
        $each!($context, lines_per_level);
        $each!($context, score_cap);
        $each!($context, tables);
        $each!($context, versus: multiplied_combos charging surge_from garbage_bonus opener_pieces
            separate_perfect_clear holes_may_repeat);
    };
}

const FIELDS_AFTER_WIDTH: u8 = 22;

macro_rules! read {
    (($keys:ident, $values:ident, $left:ident), $key:ident $(: $($inner:ident)+)?) => {
        if $left.next().is_some() {
            read!(@ $keys, $values, $key $(: $($inner)+)?);
        }
    };
    (@ $keys:ident, $values:ident, $key:ident) => { $keys.$key = next($values)? };
    (@ $keys:ident, $values:ident, $key:ident: $($inner:ident)+) => {{
        ($($keys.$key.value.$inner,)+) = next($values)?;
        $keys.$key.is_present = true;
    }};
}

/// Reads the values of a compact format that follow the width.
pub(super) fn read_rules<'de, A: SeqAccess<'de>>(
    width: u8,
    later_fields: u8,
    values: &mut A,
) -> Result<Keys, A::Error> {
    if later_fields > 5 {
        return Err(A::Error::custom("the rules are damaged"));
    }
    let (mut keys, mut left) = (Keys::default(), 0..FIELDS_AFTER_WIDTH + later_fields);
    keys.width = width;
    for_each_field!(read, (keys, values, left));
    Ok(keys)
}

/// Turns off each correction that a game of those releases was played without.
pub(super) fn restore_quirks(keys: &mut Keys) {
    let (off, corrections) = (Corrected(false), &mut keys.corrections.value);
    if !keys.corrections.is_present {
        (corrections.nes_clear_timing, corrections.nes_level_rise, corrections.nes_drop_points) =
            (off, off, off);
    }
    (corrections.tgm_stick, corrections.tgm_lock_point, corrections.opener_rows_sent) =
        (off, off, off);
}

macro_rules! write {
    (($keys:ident, $values:ident, $left:ident), $key:ident $(: $($inner:ident)+)?) => {
        if $left.next().is_some() {
            $values.serialize_element(&write!(@ $keys, $key $(: $($inner)+)?))?;
        }
    };
    (@ $keys:ident, $key:ident) => { &$keys.$key };
    (@ $keys:ident, $key:ident: $($inner:ident)+) => { ($($keys.$key.value.$inner,)+) };
}

/// The values that an old snapshot's checksum was made from. They are never stored.
pub(super) struct ForChecksum<'a>(pub &'a Keys);

impl Serialize for ForChecksum<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (keys, corrections) = (self.0, &self.0.corrections.value);
        let in_use = [
            corrections.nes_clear_timing.0
                || corrections.nes_level_rise.0
                || corrections.nes_drop_points.0,
            keys.lines_per_level != 10,
            keys.score_cap != ScoreCap::Usual,
            keys.tables.value != Tables::builder().build(),
            keys.versus.value != Versus::default(),
        ];
        let later_fields = in_use.iter().rposition(|&used| used).map_or(0, |last| last as u8 + 1);
        // Postcard, which the checksum uses, ignores a tuple's length.
        let (mut values, mut left) =
            (serializer.serialize_tuple(0)?, 0..FIELDS_AFTER_WIDTH + later_fields);
        if later_fields > 0 {
            values.serialize_element(&(MARK, later_fields))?;
        }
        values.serialize_element(&keys.width)?;
        for_each_field!(write, (keys, values, left));
        values.end()
    }
}
