//! Rules that earlier releases serialised must still load. Never edit the fixtures.

use std::fs;

use serde_json::json;
use tetris_core::rules::{Preset, SoftDrop};
use tetris_core::{Handling, Rules};

use crate::through_json::{from_value, to_value};

/// The same list of named rules, as read from JSON and from postcard.
fn stored(path: &str) -> Vec<(Rules, String)> {
    let read = |kind| {
        fs::read(format!("{}/tests/fixtures/{path}.{kind}", env!("CARGO_MANIFEST_DIR"))).unwrap()
    };
    let stored: Vec<(Rules, String)> =
        serde_json::from_str(str::from_utf8(&read("json")).unwrap()).unwrap();
    assert_eq!(postcard::from_bytes(&read("postcard")).as_ref(), Ok(&stored));
    stored
}

/// Asserts that `now` has every field of `then`, with the same value.
fn assert_holds(now: &serde_json::Value, then: &serde_json::Value, path: &str) {
    match then.as_object() {
        Some(fields) => fields
            .iter()
            .for_each(|(key, then)| assert_holds(&now[key], then, &format!("{path}/{key}"))),
        None => assert_eq!(now, then, "{path}"),
    }
}

#[test]
fn the_presets_of_each_release_open_as_themselves() {
    let (first, second) = (stored("5b1f1c3/presets"), stored("a9014c2/rules"));
    assert_eq!((first.len(), second.len()), (9, 12));
    for (rules, name) in first.iter().chain(&second) {
        // The league has since gained rules, and the last of the list is no preset.
        if let Some(preset) = Preset::from_name(name).filter(|_| name != "league") {
            assert_eq!(rules, &preset.rules(), "{name}");
        }
    }
}

#[test]
fn rules_of_version_3_open_with_every_value() {
    let then: serde_json::Value =
        include_str!("../fixtures/snapshot-3/rules.json").parse().unwrap();
    let all = stored("snapshot-3/rules");
    assert_eq!(all.len(), 17);
    for (index, (rules, name)) in all.iter().enumerate() {
        assert_holds(&to_value(rules), &then[index][0], name);
        assert!(Preset::from_name(name).is_none_or(|preset| preset.rules() == *rules), "{name}");
    }
}

#[test]
fn every_value_that_a_release_stored_is_still_there() {
    let then: serde_json::Value = include_str!("../fixtures/a9014c2/rules.json").parse().unwrap();
    for (index, (rules, name)) in stored("a9014c2/rules").iter().enumerate() {
        let mut then = then[index][0].clone();
        // Corrections are now stored only where one is lacking.
        then.as_object_mut().unwrap().remove("corrections");
        if name == "own-tables" {
            // The kinds without pictures of their own now have those of the built-in shapes.
            let own = then["tables"].as_object_mut().unwrap().remove("pictures").unwrap();
            assert!(to_value(rules)["tables"]["pictures"].as_array().unwrap().contains(&own[0]));
            then["rotation"].as_object_mut().unwrap().remove("shapes");
            let t = |rules: &Rules| rules.spawn_piece(tetris_core::Kind::T).shape().cells();
            assert_eq!(t(rules), t(&Rules::nes()));
            then["attack"]
                .as_object_mut()
                .unwrap()
                .retain(|key, _| key != "table" && key != "combos");
        }
        assert_holds(&to_value(rules), &then, name);
    }
}

#[test]
fn rules_from_a_later_release_are_reported_as_newer() {
    let error = from_value::<Rules>(json!({ "version": 4, "weather": "rain" })).unwrap_err();
    assert!(error.to_string().contains("newer release"), "{error}");
    let mut bytes = postcard::to_extend(&Rules::nes(), Vec::new()).unwrap();
    assert_eq!(bytes[..3], [0, 255, 3]);
    bytes[2] += 1;
    assert!(postcard::from_bytes::<Rules>(&bytes).is_err());
}

#[test]
fn a_field_that_is_left_out_has_its_default() {
    let mut expected = Rules::guideline();
    (expected.width, expected.drops.soft) = (6, SoftDrop::Off);
    assert_eq!(
        from_value::<Rules>(json!({ "width": 6, "drops": { "soft": "off" } })).unwrap(),
        expected
    );
    let mut expected = Handling::default();
    expected.arr_ms = 0;
    assert_eq!(from_value::<Handling>(json!({ "arr_ms": 0 })).unwrap(), expected);
}
