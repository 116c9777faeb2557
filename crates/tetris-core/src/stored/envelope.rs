//! The outer fields of a snapshot, which depend on its version.

use core::fmt;
use core::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};

use super::game::{Extras, StoredGame};
use super::released::{ForChecksum, restore_quirks};
use super::rules::Keys;
use super::{Version, checksum, next, verify};
use crate::rules::Rules;

const FIELDS: &[&str] = &["version", "rules", "game", "checksum", "factory", "extras", "gravity"];

#[derive(Serialize, Deserialize)]
#[serde(rename = "Engine", deny_unknown_fields)]
pub(super) struct Envelope<R, F> {
    version: Version,
    pub rules: R,
    pub game: StoredGame,
    /// Covers all but the version and the factory. This crate's factories store their own.
    checksum: u32,
    pub factory: F,
    /// From version 2.
    #[serde(default)]
    pub extras: Option<Extras>,
    /// From version 3: the rows that the piece in play falls in so many ticks, if gravity grows.
    #[serde(default)]
    pub gravity: Option<(u32, u32)>,
}

impl<'a, F> Envelope<&'a Rules, F> {
    pub fn seal(
        rules: &'a Rules,
        game: StoredGame,
        extras: Extras,
        gravity: Option<(u32, u32)>,
        factory: F,
    ) -> Self {
        let extras = Some(extras);
        let checksum = checksum(&(rules, &game, &extras, gravity));
        Self { version: Version::CURRENT, rules, game, checksum, factory, extras, gravity }
    }
}

/// The rules as they were stored, which is what a checksum covers.
#[derive(Deserialize)]
#[serde(transparent)]
struct AsStored(#[serde(deserialize_with = "Keys::read")] Keys);

impl<'de, F: Deserialize<'de>> Envelope<Rules, F> {
    /// Reads a snapshot of any version, and checks its checksum.
    pub fn open<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Envelope {
            version,
            rules: AsStored(mut keys),
            game,
            checksum,
            factory,
            extras,
            gravity,
        } = deserializer.deserialize_struct("Engine", FIELDS, Reader(PhantomData))?;
        if version != Version::CURRENT {
            restore_quirks(&mut keys);
        }
        match (version.0, &extras, gravity) {
            (1, None, None) => verify(&(ForChecksum(&keys), &game), checksum)?,
            (2, Some(extras), None) => verify(&(ForChecksum(&keys), &game, extras), checksum)?,
            (3, Some(_), _) => {}
            _ => {
                return Err(D::Error::custom(
                    "the snapshot is damaged: its version does not match its fields",
                ));
            }
        }
        let rules = keys.into_rules()?;
        if version == Version::CURRENT {
            verify(&(&rules, &game, &extras, gravity), checksum)?;
        }
        Ok(Self { version, rules, game, checksum, factory, extras, gravity })
    }
}

/// In a format without field names, only the version says how many values follow.
struct Reader<F>(PhantomData<F>);

impl<'de, F: Deserialize<'de>> Visitor<'de> for Reader<F> {
    type Value = Envelope<AsStored, F>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a snapshot of an Engine")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        Envelope::deserialize(MapAccessDeserializer::new(map))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut values: A) -> Result<Self::Value, A::Error> {
        let values = &mut values;
        let version: Version = next(values)?;
        let (rules, game, checksum, factory) =
            (next(values)?, next(values)?, next(values)?, next(values)?);
        let extras = if version.0 >= 2 { next(values)? } else { None };
        let gravity = if version.0 >= 3 { next(values)? } else { None };
        Ok(Envelope { version, rules, game, checksum, factory, extras, gravity })
    }
}
