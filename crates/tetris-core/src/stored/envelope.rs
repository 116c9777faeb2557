//! The outer fields of a snapshot, which depend on its version.

use serde::de::{DeserializeSeed, Deserializer, Error};
use serde::{Deserialize, Serialize};

use super::game::{AddedInVersion2, AddedInVersion3, ReadStack, StoredGame};
use super::in_place::fields_read_in_place;
use super::released::{ForChecksum, restore_quirks};
use super::rules::Keys;
use super::{Version, checksum, verify};
use crate::rules::Rules;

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
        (&mut fields).deserialize(deserializer)?;
        fields.checked()
    }
}

fields_read_in_place! {
    "Engine", "a snapshot of an Engine",
    Fields<F, H> {
        rules: AsStored,
        game: StoredGame,
        checksum: u32,
        factory: F,
        #[since(2)]
        extras: Option<AddedInVersion2>,
        #[since(3)]
        moment: Option<AddedInVersion3>,
        hooks: Option<H>,
    }
}

impl<F, H> Fields<F, H> {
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
