//! Serde support for [`Tables`]. Deserialised tables go through the builder, which validates them.

use serde::de::{Deserializer, Error};
use serde::{Deserialize, Serialize, Serializer};

use super::{read_each, write_each};
use crate::list::List;
use crate::piece::{Kind, Orientation, Turn};
use crate::rotation::{KickLists, MAX_LIST_LEN, Picture, TableError, all_turns};
use crate::rules::by_level::{Delays, Speeds};
use crate::rules::{AttackRows, Points, Tables};

#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Tables", default, deny_unknown_fields)]
struct Stored {
    pictures: Pictures,
    kicks: KickLists,
    speeds: Speeds,
    entry_delays: Delays,
    clear_delays: Delays,
    lock_delays: Delays,
    points: Option<Points>,
    attack: Option<AttackRows>,
    combos: List<u8, 32>,
}

impl Serialize for Tables {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let pictures = Pictures(
            Kind::ALL
                .map(|kind| self.shapes.kinds.contains(kind).then(|| self.shapes.pictures(kind))),
        );
        let Tables {
            kicks, speeds, entry_delays, clear_delays, lock_delays, points, attack, ..
        } = *self;
        let combos = self.combos.map(|combos| combos.0).unwrap_or_default();
        Stored {
            pictures,
            kicks,
            speeds,
            entry_delays,
            clear_delays,
            lock_delays,
            points,
            attack,
            combos,
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Tables {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = Stored::deserialize(deserializer)?;
        let pairs = |delays: &Delays| delays.map(|step| (step.level, step.ticks));
        let mut builder = Tables { kicks: stored.kicks, ..Tables::builder().build() }
            .into_builder()
            .speeds(&stored.speeds.map(|step| (step.level, step.rows, step.ticks)))
            .entry_delays(&pairs(&stored.entry_delays))
            .clear_delays(&pairs(&stored.clear_delays))
            .lock_delays(&pairs(&stored.lock_delays))
            .combos(&stored.combos);
        for (kind, pictures) in Kind::ALL.into_iter().zip(stored.pictures.0) {
            if let Some(pictures) = pictures {
                builder = builder.redraw(kind, pictures);
            }
        }
        builder = stored.points.into_iter().fold(builder, |builder, points| builder.points(points));
        builder = stored.attack.into_iter().fold(builder, |builder, rows| builder.attack(rows));
        builder.try_build().map_err(D::Error::custom)
    }
}

/// The custom pictures, indexed by kind. Serialised as a list of only the kinds that have pictures.
#[derive(Default)]
struct Pictures([Option<[Picture; 4]>; 7]);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct KindPictures {
    kind: Kind,
    states: [Picture; 4],
}

impl Serialize for Pictures {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let entry = |kind| Some(KindPictures { kind, states: self.0[kind as usize]? });
        write_each(serializer, Kind::ALL.into_iter().filter_map(entry))
    }
}

impl<'de> Deserialize<'de> for Pictures {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_each(deserializer, Self::default(), |all, KindPictures { kind, states }| {
            let fault = match all.0.get_mut(kind as usize).map(|slot| slot.replace(states)) {
                Some(None) => return Ok(()),
                Some(Some(_)) => "a piece must be listed once",
                None => "only a tetromino can be redrawn here",
            };
            Err(TableError::picture(kind, None, fault))
        })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct TurnKicks<Offsets> {
    kind: Kind,
    from: Orientation,
    turn: Turn,
    offsets: Offsets,
}

impl Default for KickLists {
    fn default() -> Self {
        Self::NONE
    }
}

impl Serialize for KickLists {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let entry = |(kind, from, turn)| {
            Some(TurnKicks { kind, from, turn, offsets: &self.get(kind, from, turn)?[1..] })
        };
        write_each(serializer, all_turns().filter_map(entry))
    }
}

impl<'de> Deserialize<'de> for KickLists {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_each(
            deserializer,
            Self::NONE,
            |lists, entry: TurnKicks<List<(i8, i8), MAX_LIST_LEN>>| {
                let TurnKicks { kind, from, turn, offsets } = entry;
                let set = match lists.get(kind, from, turn) {
                    None => lists.set(kind, from, turn, &offsets),
                    Some(_) => Err("a turn must be listed once"),
                };
                set.map_err(|fault| TableError::kicks(kind, from, fault))
            },
        )
    }
}
