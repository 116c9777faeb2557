//! The outer fields of a snapshot, which depend on its version.

use core::fmt;
use core::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};

use crate::extras::Extras;

const FIELDS: &[&str] = &["version", "rules", "game", "checksum", "factory", "extras"];

#[derive(Serialize, Deserialize)]
#[serde(rename = "Engine", deny_unknown_fields)]
pub(super) struct Envelope<R, G, F> {
    pub version: Version,
    pub rules: R,
    pub game: G,
    /// Covers the rules, the game and any extras. This crate's factories store their own checksums.
    pub checksum: u32,
    pub factory: F,
    /// Present only in version 2. A snapshot is written as version 2 only if the extras are in use.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub extras: Option<Extras>,
}

/// The snapshot's format version. It is the first field, so that a snapshot from a later release is
/// reported as too new instead of as damaged.
#[derive(Serialize, Deserialize)]
#[serde(try_from = "u16")]
pub(super) struct Version(pub u16);

impl TryFrom<u16> for Version {
    type Error = &'static str;

    fn try_from(number: u16) -> Result<Self, Self::Error> {
        match number {
            0 => Err("the snapshot is damaged: there is no version 0"),
            1 | 2 => Ok(Self(number)),
            _ => Err("the snapshot is from a newer release"),
        }
    }
}

impl<'de, R: Deserialize<'de>, G: Deserialize<'de>, F: Deserialize<'de>> Envelope<R, G, F> {
    /// Deserializes an envelope. This needs a custom visitor because, in a format without field
    /// names, only the version says how many values follow.
    pub fn read<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("Engine", FIELDS, Reader(PhantomData))
    }
}

struct Reader<T>(PhantomData<T>);

impl<'de, R: Deserialize<'de>, G: Deserialize<'de>, F: Deserialize<'de>> Visitor<'de>
    for Reader<Envelope<R, G, F>>
{
    type Value = Envelope<R, G, F>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a snapshot of an Engine")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        Envelope::deserialize(MapAccessDeserializer::new(map))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut values: A) -> Result<Self::Value, A::Error> {
        fn next<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(
            values: &mut A,
        ) -> Result<T, A::Error> {
            values.next_element()?.ok_or_else(|| Error::custom("the snapshot is truncated"))
        }
        let values = &mut values;
        let version: Version = next(values)?;
        let (rules, game, checksum, factory) =
            (next(values)?, next(values)?, next(values)?, next(values)?);
        let extras = if version.0 >= 2 { next(values)? } else { None };
        Ok(Envelope { version, rules, game, checksum, factory, extras })
    }
}
