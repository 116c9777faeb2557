//! Serde support for [`Rules`], designed so that stored rules still load after fields are added.
//!
//! A "later field" is one added after the first release. It is omitted while it has its default
//! value, which is enough for formats that name their fields, such as JSON.
//!
//! Compact formats such as postcard store only values, so the reader must be told how many follow.
//! In those formats, rules that use a later field start with a zero, which is never a valid width.
//! Next comes the number of later fields stored, up to the last one in use. So adding a field never
//! changes how existing rules are written.

use core::fmt;

use serde::de::{self, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::ser::{SerializeStruct, Serializer};
use serde::{Deserialize, Serialize};

use super::Rules;
use super::field_list::with_fields;

/// Written where the width would normally be, to signal that later fields are present.
const MARK: u8 = 0;

fn next<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(values: &mut A) -> Result<T, A::Error> {
    values.next_element()?.ok_or_else(|| de::Error::custom("the stored rules are truncated"))
}

struct RulesVisitor;

macro_rules! store_fields {
    (first: width, $($first:ident),+; later: $($later:ident = $default:expr),+) => {
        const FIRST: &[&str] = &["width", $(stringify!($first)),+];
        const LATER: &[&str] = &[$(stringify!($later)),+];
        const KEYS: &[&str] =
            &["mark", "later_fields", "width", $(stringify!($first),)+ $(stringify!($later)),+];

        #[derive(Deserialize)]
        #[serde(field_identifier)]
        #[expect(non_camel_case_types, reason = "serde spells each key as its variant")]
        enum Key { mark, later_fields, width, $($first,)+ $($later),+ }

        impl Serialize for Rules {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let in_use = [$(self.$later != $default),+];
                let up_to_last = in_use.iter().rposition(|&used| used).map_or(0, |last| last + 1);
                let marked = !serializer.is_human_readable() && (up_to_last > 0 || self.width == MARK);
                let mut is_written =
                    (0..LATER.len()).map(|index| in_use[index] || (marked && index < up_to_last));
                let later_count = is_written.clone().filter(|&written| written).count();
                let count = FIRST.len() + later_count + if marked { 2 } else { 0 };
                let mut fields = serializer.serialize_struct("Rules", count)?;
                if marked {
                    fields.serialize_field("mark", &MARK)?;
                    fields.serialize_field("later_fields", &(later_count as u8))?;
                }
                fields.serialize_field("width", &self.width)?;
                $(fields.serialize_field(stringify!($first), &self.$first)?;)+
                $(if is_written.next() == Some(true) {
                    fields.serialize_field(stringify!($later), &self.$later)?;
                })+
                fields.end()
            }
        }

        impl<'de> Visitor<'de> for RulesVisitor {
            type Value = Rules;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("struct Rules")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut values: A) -> Result<Rules, A::Error> {
                let (later_count, width): (u8, u8) = match next(&mut values)? {
                    MARK => (next(&mut values)?, next(&mut values)?),
                    width => (0, width),
                };
                if usize::from(later_count) > LATER.len() {
                    return Err(de::Error::custom("the rules are from a newer release"));
                }
                let mut stored = 0..later_count;
                Ok(Rules {
                    width,
                    $($first: next(&mut values)?,)+
                    $($later: match stored.next() {
                        Some(_) => next(&mut values)?,
                        None => $default,
                    },)+
                })
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Rules, A::Error> {
                let mut width = None;
                $(let mut $first = None;)+
                $(let mut $later = None;)+
                while let Some(key) = map.next_key()? {
                    match key {
                        Key::mark | Key::later_fields => _ = map.next_value::<IgnoredAny>()?,
                        Key::width => read_once(&mut map, &mut width, "width")?,
                        $(Key::$first => read_once(&mut map, &mut $first, stringify!($first))?,)+
                        $(Key::$later => read_once(&mut map, &mut $later, stringify!($later))?,)+
                    }
                }
                let missing = de::Error::missing_field;
                Ok(Rules {
                    width: width.ok_or_else(|| missing("width"))?,
                    $($first: $first.ok_or_else(|| missing(stringify!($first)))?,)+
                    $($later: $later.unwrap_or($default),)+
                })
            }
        }
    };
}

fn read_once<'de, T: Deserialize<'de>, A: MapAccess<'de>>(
    map: &mut A,
    slot: &mut Option<T>,
    name: &'static str,
) -> Result<(), A::Error> {
    match slot.replace(map.next_value()?) {
        Some(_) => Err(de::Error::duplicate_field(name)),
        None => Ok(()),
    }
}

with_fields!(store_fields);

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("Rules", KEYS, RulesVisitor)
    }
}
