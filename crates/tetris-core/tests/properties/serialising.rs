//! Rules, handling and inputs survive serde, and a misspelt field is never ignored.

use proptest::prelude::*;
use serde_json::Value;
use tetris_core::{Handling, Input, Rules};

use crate::generate::{handling, input, rules};
use crate::runner::check;

/// Returns one copy of `value` for each JSON object in it, at any depth, with an unknown field
/// added to that object.
fn with_a_stray_field(value: &Value) -> Vec<Value> {
    let Value::Object(fields) = value else { return Vec::new() };
    let with = |name: &str, field: Value| {
        let mut copy = value.clone();
        copy[name] = field;
        copy
    };
    let deeper = fields.iter().flat_map(|(name, field)| {
        with_a_stray_field(field).into_iter().map(move |field| with(name, field))
    });
    deeper.chain([with("stray", 1.into())]).collect()
}

macro_rules! check_serde {
    ($type:ty, $strategy:expr) => {
        check(300, $strategy, |original| {
            let text = serde_json::to_string(&original)?;
            prop_assert_eq!(&serde_json::from_str::<$type>(&text)?, &original);
            // Postcard stores no field names, so reading too few or too many bytes would corrupt
            // the trailing 7.
            let compact = postcard::to_extend(&(&original, 7u8), Vec::new()).unwrap();
            prop_assert_eq!(postcard::from_bytes(&compact), Ok((original.clone(), 7u8)));
            let mut cbor = Vec::new();
            ciborium::into_writer(&original, &mut cbor)?;
            prop_assert_eq!(ciborium::from_reader::<$type, _>(&cbor[..])?, original);
            for spoilt in with_a_stray_field(&serde_json::from_str(&text)?) {
                let text = spoilt.to_string();
                prop_assert!(serde_json::from_str::<$type>(&text).is_err(), "accepted {text}");
            }
            Ok(())
        })
    };
}

#[test]
fn rules_round_trip_and_refuse_unknown_fields() {
    check_serde!(Rules, rules());
}

#[test]
fn handling_round_trips_and_refuses_unknown_fields() {
    check_serde!(Handling, handling());
}

#[test]
fn inputs_round_trip_and_refuse_unknown_fields() {
    check_serde!(Input, input());
}
