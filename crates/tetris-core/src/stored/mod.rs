//! The forms in which serde stores rules, games and their parts. They need no allocator, and
//! `docs/formats.md` specifies them.
//!
//! A stored layout is a type of its own, so that the engine's types can change while what a release
//! wrote still opens. Only plain choices and small records, such as a `Kind` or a `Placement`,
//! derive their form where they are declared. Their variants are only ever added to, at the end.

mod board;
mod by_lines;
mod checksum;
mod choices;
mod duel;
mod envelope;
mod event;
mod factory;
mod game;
mod handling;
mod in_place;
mod longer;
mod pieces;
mod released;
mod rules;
mod snapshot;
mod tables;
mod tally;
mod values;
mod wide;

use core::fmt::{self, Display};
use core::marker::PhantomData;

use checksum::{checksum, verify};
pub use rules::{RULE_KEYS, RuleKey};
use serde::de::{Deserializer, Error, SeqAccess, Visitor};
use serde::ser::{SerializeSeq, Serializer};
use serde::{Deserialize, Serialize};

use crate::list::{Filler, List};
use crate::piece::Kind;

/// The version of stored rules and of snapshots. It is stored first, so that data from a later
/// release is reported as newer instead of as damaged.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(transparent)]
struct Version(u16);

impl Version {
    const CURRENT: Self = Self(3);
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u16::deserialize(deserializer)? {
            0 => Err(D::Error::custom("there is no version 0")),
            number if number <= Self::CURRENT.0 => Ok(Self(number)),
            number => {
                Err(D::Error::custom(format_args!("version {number} is from a newer release")))
            }
        }
    }
}

/// A value that a format with named fields may leave out.
#[derive(Serialize)]
#[serde(transparent)]
struct Sparse<T> {
    value: T,
    #[serde(skip)]
    is_present: bool,
}

impl<T: PartialEq> Sparse<T> {
    fn new(value: T) -> Self {
        Self { value, is_present: true }
    }

    fn is_absent(&self) -> bool {
        !self.is_present
    }

    fn leave_out_if(&mut self, usual: T) {
        self.is_present = self.value != usual;
    }
}

impl<'de, T: Deserialize<'de> + PartialEq> Deserialize<'de> for Sparse<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(deserializer).map(Self::new)
    }
}

/// Implements serde for a type through its stored layout, which has `#[serde(remote)]`.
macro_rules! stored_as {
    ($Live:ty, $Stored:ty) => {
        impl Serialize for $Live {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                <$Stored>::serialize(self, serializer)
            }
        }

        impl<'de> Deserialize<'de> for $Live {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <$Stored>::deserialize(deserializer)
            }
        }
    };
}
use stored_as;

/// The next field of a struct, in a format without field names.
fn next<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(values: &mut A) -> Result<T, A::Error> {
    values.next_element()?.ok_or_else(|| Error::custom("the stored data is truncated"))
}

/// Writes a sequence. It counts the items first, since compact formats start with the length.
fn write_each<S: Serializer>(
    serializer: S,
    mut items: impl Iterator<Item: Serialize> + Clone,
) -> Result<S::Ok, S::Error> {
    let mut sequence = serializer.serialize_seq(Some(items.clone().count()))?;
    items.try_for_each(|item| sequence.serialize_element(&item))?;
    sequence.end()
}

/// Deserialises a sequence, calling `add` to put each item into `collection`.
fn read_each<'de, D: Deserializer<'de>, T: Deserialize<'de>, C, E: Display>(
    deserializer: D,
    collection: C,
    add: impl Fn(&mut C, T) -> Result<(), E>,
) -> Result<C, D::Error> {
    struct Each<C, A, T>(C, A, PhantomData<T>);

    impl<'de, C, T: Deserialize<'de>, E: Display, A: Fn(&mut C, T) -> Result<(), E>> Visitor<'de>
        for Each<C, A, T>
    {
        type Value = C;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a list")
        }

        fn visit_seq<S: SeqAccess<'de>>(self, mut items: S) -> Result<C, S::Error> {
            let Each(mut collection, add, _) = self;
            while let Some(item) = items.next_element()? {
                add(&mut collection, item).map_err(S::Error::custom)?;
            }
            Ok(collection)
        }
    }

    deserializer.deserialize_seq(Each(collection, add, PhantomData))
}

/// Deserialises a string, and converts it with `parse`.
fn read_text<'de, D: Deserializer<'de>, T>(
    deserializer: D,
    parse: fn(&str) -> Result<T, &'static str>,
) -> Result<T, D::Error> {
    struct Text<T>(fn(&str) -> Result<T, &'static str>);

    impl<T> Visitor<'_> for Text<T> {
        type Value = T;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a string")
        }

        fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
            self.0(text).map_err(E::custom)
        }
    }

    deserializer.deserialize_str(Text(parse))
}

impl Filler for Kind {
    fn filler() -> Self {
        Kind::I
    }
}

impl<T: Copy + Serialize, const N: usize> Serialize for List<T, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.as_slice().serialize(serializer)
    }
}

impl<'de, T: Filler + Deserialize<'de>, const N: usize> Deserialize<'de> for List<T, N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let too_many = || fmt::from_fn(|f| write!(f, "the list can have at most {N} entries"));
        read_each(deserializer, Self::default(), |list, item| {
            list.extend(&[item]).then_some(()).ok_or_else(too_many)
        })
    }
}
