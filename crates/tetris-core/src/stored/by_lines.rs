//! The stored forms of the points and the attack for each number of lines.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::longer::{Number, ShortForm};
use super::stored_as;
use crate::rules::{AttackRows, Points};

/// The short form has entries for 0 to 4 lines. Reading it gives five lines the entry for four.
const TO_FOUR_LINES: ShortForm = ShortForm { length: 5, repeats: true };

fn serialize<T: Number, S: Serializer>(entries: &[T; 6], to: S) -> Result<S::Ok, S::Error> {
    TO_FOUR_LINES.write(entries, to)
}

fn deserialize<'de, T: Number, D: Deserializer<'de>>(from: D) -> Result<[T; 6], D::Error> {
    TO_FOUR_LINES.read(from)
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Points", rename = "Points", deny_unknown_fields)]
struct StoredPoints {
    #[serde(with = "self")]
    lines: [u32; 6],
    #[serde(with = "self")]
    mini: [u32; 6],
    #[serde(with = "self")]
    spin: [u32; 6],
    back_to_back_percent: u16,
    combo: u32,
    #[serde(with = "self")]
    perfect_clear: [u32; 6],
    back_to_back_perfect_clear: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "AttackRows", rename = "AttackRows", deny_unknown_fields)]
struct StoredAttack {
    #[serde(with = "self")]
    lines: [u8; 6],
    #[serde(with = "self")]
    mini: [u8; 6],
    #[serde(with = "self")]
    spin: [u8; 6],
    back_to_back: u8,
}

stored_as!(Points, StoredPoints);
stored_as!(AttackRows, StoredAttack);
