//! The stored form of a [`PieceSet`]. A deserialised set goes through the builder, which checks it.

use core::fmt::{self, Write};

use serde::de::{Deserializer, Error};
use serde::{Deserialize, Serialize, Serializer};

use super::read_text;
use crate::list::{Filler, List};
use crate::piece::{Kind, Kinds};
use crate::rotation::{Deal, Picture, PieceSet};

#[derive(Serialize, Deserialize)]
#[serde(rename = "PieceSet", deny_unknown_fields)]
struct Stored {
    kinds: List<StoredKind, { Kind::COUNT }>,
    #[serde(default)]
    deal: Option<Letters>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredKind {
    kind: Kind,
    /// Four pictures, or one that is turned for the other three.
    states: List<Picture, 4>,
    #[serde(default)]
    colour: Option<[u8; 3]>,
    #[serde(default)]
    spawn: (i8, i8),
}

impl Filler for StoredKind {
    fn filler() -> Self {
        Self { kind: Kind::I, states: List::default(), colour: None, spawn: (0, 0) }
    }
}

impl Serialize for PieceSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = |kind| {
            let states = self.pictures(kind);
            let count = if states == states[0].with_turns() { 1 } else { 4 };
            let (colour, spawn) = (self.colours[kind as usize], self.spawns[kind as usize]);
            StoredKind { kind, states: states.into_iter().take(count).collect(), colour, spawn }
        };
        Stored { kinds: self.kinds.map(stored).collect(), deal: self.own_deal.map(Letters) }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for PieceSet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { kinds, deal } = Stored::deserialize(deserializer)?;
        let mut set = Self::EMPTY;
        set.own_deal = deal.map(|deal| deal.0);
        let mut builder = set.into_builder();
        for StoredKind { kind, states, colour, spawn } in kinds {
            let states = match *states {
                [picture] => picture.with_turns(),
                [a, b, c, d] => [a, b, c, d],
                _ => return Err(D::Error::custom("a piece must have 1 or 4 pictures")),
            };
            builder = builder.draw(kind, states).spawn(kind, spawn.0, spawn.1);
            builder = colour.into_iter().fold(builder, |builder, rgb| builder.colour(kind, rgb));
        }
        builder.try_build().map_err(D::Error::custom)
    }
}

/// A deal, stored as its letters.
#[derive(Clone, Copy)]
pub(super) struct Letters(pub Deal);

impl fmt::Display for Letters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut counts = Kinds::EVERY.zip(self.0);
        counts
            .try_for_each(|(kind, count)| (0..count).try_for_each(|_| f.write_char(kind.letter())))
    }
}

impl Serialize for Letters {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Letters {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_text(deserializer, |letters| crate::rotation::read_deal(letters).map(Self))
    }
}
