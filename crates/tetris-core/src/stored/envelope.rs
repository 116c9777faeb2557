//! The outer fields of a snapshot, which depend on its version.

use core::fmt;

use serde::de::{Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};

use super::game::{AddedInVersion2, AddedInVersion3, ReadStack, StoredGame};
use super::released::{ForChecksum, restore_quirks};
use super::rules::Keys;
use super::{Version, checksum, fill, next, verify};
use crate::rules::Rules;

const FIELDS: &[&str] =
    &["version", "rules", "game", "checksum", "factory", "extras", "moment", "hooks"];

/// A field that is an `Option` may be left out.
#[derive(Serialize)]
#[serde(rename = "Engine")]
pub(super) struct Envelope<R, F, H, S = ReadStack> {
    version: Version,
    pub rules: R,
    pub game: StoredGame<S>,
    /// Covers all but the version, the factory and the hooks. This crate's factories store their own.
    checksum: u32,
    pub factory: F,
    /// From version 2.
    pub extras: Option<AddedInVersion2>,
    /// From version 3.
    pub moment: Option<AddedInVersion3<S>>,
    pub hooks: Option<H>,
}

impl<'a, F, H, S: Serialize> Envelope<&'a Rules, F, H, S> {
    pub fn seal(
        rules: &'a Rules,
        (game, extras, moment): (StoredGame<S>, AddedInVersion2, AddedInVersion3<S>),
        factory: F,
        hooks: H,
    ) -> Self {
        let (extras, moment, hooks) = (Some(extras), Some(moment), Some(hooks));
        let checksum = checksum(&(rules, &game, &extras, &moment));
        Self { version: Version::CURRENT, rules, game, checksum, factory, extras, moment, hooks }
    }
}

/// The rules as they were stored, which is what a checksum covers.
#[derive(Deserialize)]
#[serde(transparent)]
struct AsStored(#[serde(deserialize_with = "Keys::read")] Keys);

impl<'de, F: Deserialize<'de>, H: Deserialize<'de>> Envelope<Rules, F, H> {
    /// Reads a snapshot of any version, and checks its checksum.
    pub fn open<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut fields = Fields::NONE;
        deserializer.deserialize_struct("Engine", FIELDS, &mut fields)?;
        fields.checked()
    }
}

/// The fields that have been read so far.
struct Fields<F, H> {
    version: Option<Version>,
    rules: Option<AsStored>,
    game: Option<StoredGame>,
    checksum: Option<u32>,
    factory: Option<F>,
    extras: Option<Option<AddedInVersion2>>,
    moment: Option<Option<AddedInVersion3>>,
    hooks: Option<Option<H>>,
}

#[derive(Deserialize)]
#[serde(field_identifier, rename_all = "lowercase")]
enum Field {
    Version,
    Rules,
    Game,
    Checksum,
    Factory,
    Extras,
    Moment,
    Hooks,
}

impl<F, H> Fields<F, H> {
    const NONE: Self = Self {
        version: None,
        rules: None,
        game: None,
        checksum: None,
        factory: None,
        extras: None,
        moment: None,
        hooks: None,
    };

    #[inline(never)]
    fn checked<E: Error>(&mut self) -> Result<Envelope<Rules, F, H>, E> {
        let version = self.version.ok_or_else(|| E::missing_field("version"))?;
        let AsStored(mut keys) = self.rules.take().ok_or_else(|| E::missing_field("rules"))?;
        let game = self.game.take().ok_or_else(|| E::missing_field("game"))?;
        let checksum = self.checksum.ok_or_else(|| E::missing_field("checksum"))?;
        let factory = self.factory.take().ok_or_else(|| E::missing_field("factory"))?;
        let (extras, moment) = (self.extras.take().flatten(), self.moment.take().flatten());
        if version.0 < 3 {
            restore_quirks(&mut keys);
        }
        match (version.0, &extras, &moment) {
            (1, None, None) => verify(&(ForChecksum(&keys), &game), checksum)?,
            (2, Some(extras), None) => verify(&(ForChecksum(&keys), &game, extras), checksum)?,
            (3, Some(_), _) => {}
            _ => {
                return Err(E::custom(
                    "the snapshot is damaged: its version does not match its fields",
                ));
            }
        }
        let rules = keys.into_rules()?;
        if version.0 >= 3 {
            verify(&(&rules, &game, &extras, &moment), checksum)?;
        }
        let hooks = self.hooks.take().flatten();
        Ok(Envelope { version, rules, game, checksum, factory, extras, moment, hooks })
    }
}

impl<'de, F: Deserialize<'de>, H: Deserialize<'de>> Visitor<'de> for &mut Fields<F, H> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a snapshot of an Engine")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(field) = map.next_key()? {
            match field {
                Field::Version => fill(&mut self.version, || map.next_value()),
                Field::Rules => fill(&mut self.rules, || map.next_value()),
                Field::Game => fill(&mut self.game, || map.next_value()),
                Field::Checksum => fill(&mut self.checksum, || map.next_value()),
                Field::Factory => fill(&mut self.factory, || map.next_value()),
                Field::Extras => fill(&mut self.extras, || map.next_value()),
                Field::Moment => fill(&mut self.moment, || map.next_value()),
                Field::Hooks => fill(&mut self.hooks, || map.next_value()),
            }?;
        }
        Ok(())
    }

    /// In a format without field names, only the version says how many values follow.
    fn visit_seq<A: SeqAccess<'de>>(self, mut values: A) -> Result<(), A::Error> {
        let Version(version) = *self.version.insert(next(&mut values)?);
        fill(&mut self.rules, || next(&mut values))?;
        fill(&mut self.game, || next(&mut values))?;
        fill(&mut self.checksum, || next(&mut values))?;
        fill(&mut self.factory, || next(&mut values))?;
        if version >= 2 {
            fill(&mut self.extras, || next(&mut values))?;
        }
        if version >= 3 {
            fill(&mut self.moment, || next(&mut values))?;
            fill(&mut self.hooks, || next(&mut values))?;
        }
        Ok(())
    }
}
