//! Serde helpers that need no allocator. Each type's serde implementation is next to the type, or
//! in `values`.

mod checksum;
mod handling;
mod values;

use core::fmt::{self, Display};
use core::marker::PhantomData;

pub(crate) use checksum::{checksum, verify};
use serde::de::{Deserializer, Error, SeqAccess, Visitor};
use serde::ser::{SerializeSeq, Serializer};
use serde::{Deserialize, Serialize};

use crate::list::{Filler, List};

/// Writes a sequence. It counts the items first, since compact formats start with the length.
pub(crate) fn write_each<S: Serializer>(
    serializer: S,
    mut items: impl Iterator<Item: Serialize> + Clone,
) -> Result<S::Ok, S::Error> {
    let mut sequence = serializer.serialize_seq(Some(items.clone().count()))?;
    items.try_for_each(|item| sequence.serialize_element(&item))?;
    sequence.end()
}

/// Deserialises a sequence, calling `add` to put each item into `collection`.
pub(crate) fn read_each<'de, D: Deserializer<'de>, T: Deserialize<'de>, C, E: Display>(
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
pub(crate) fn read_text<'de, D: Deserializer<'de>, T>(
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
