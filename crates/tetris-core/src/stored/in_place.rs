//! Deserialises a snapshot or a duel with little stack, by reading each field straight into a struct
//! that the caller owns.
//!
//! A derived `Deserialize` returns its value instead. In an unoptimised build that keeps some twenty
//! copies of a game on the stack, which overflows a stack of 1 MB.

use serde::de::Error;

/// Declares `Fields`, which holds a `version` and then these fields, each in an `Option`.
/// Deserialising into it fills those that were stored. `#[since(N)]` marks where version N's fields
/// start.
macro_rules! fields_read_in_place {
    (
        $struct_name:literal, $expected:literal,
        Fields<$($Param:ident),+> { $($(#[since($since:literal)])? $name:ident: $Type:ty,)+ }
    ) => {
        struct Fields<$($Param),+> {
            version: Option<$crate::stored::Version>,
            $($name: Option<$Type>,)+
        }

        impl<$($Param),+> Fields<$($Param),+> {
            const NONE: Self = Self { version: None, $($name: None,)+ };
        }

        // A block of its own keeps these imports out of the module that calls the macro.
        const _: () = {
            use core::fmt;

            use serde::Deserialize;
            use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
            use $crate::stored::in_place::fill;
            use $crate::stored::next;

            #[derive(Deserialize)]
            #[serde(field_identifier)]
            #[allow(non_camel_case_types, reason = "each variant is spelt as its field")]
            enum Field {
                version,
                $($name,)+
            }

            impl<'de, $($Param: Deserialize<'de>),+> DeserializeSeed<'de>
                for &mut Fields<$($Param),+>
            {
                type Value = ();

                fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
                    let names = &["version", $(stringify!($name),)+];
                    input.deserialize_struct($struct_name, names, self)
                }
            }

            impl<'de, $($Param: Deserialize<'de>),+> Visitor<'de> for &mut Fields<$($Param),+> {
                type Value = ();

                fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                    f.write_str($expected)
                }

                fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
                    while let Some(field) = map.next_key()? {
                        match field {
                            Field::version => fill(&mut self.version, || map.next_value()),
                            $(Field::$name => fill(&mut self.$name, || map.next_value()),)+
                        }?;
                    }
                    Ok(())
                }

                /// In a format without field names, only the version says how many values follow.
                fn visit_seq<A: SeqAccess<'de>>(self, mut values: A) -> Result<(), A::Error> {
                    fill(&mut self.version, || next(&mut values))?;
                    $(
                        $(if self.version.is_some_and(|version| version.0 < $since) {
                            return Ok(());
                        })?
                        fill(&mut self.$name, || next(&mut values))?;
                    )+
                    Ok(())
                }
            }
        };
    };
}
pub(super) use fields_read_in_place;

/// Reads one field into `slot`. It is never inlined, so that only one field's copies are on the stack
/// at a time.
#[inline(never)]
pub(super) fn fill<T, E: Error>(
    slot: &mut Option<T>,
    read: impl FnOnce() -> Result<T, E>,
) -> Result<(), E> {
    if slot.is_some() {
        return Err(E::custom("the snapshot has a field twice"));
    }
    read().map(|value| *slot = Some(value))
}
