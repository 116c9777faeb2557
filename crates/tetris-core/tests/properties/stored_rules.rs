//! Data serialised by earlier releases must still load. Never edit the fixtures.

use tetris_core::Rules;
use tetris_core::rules::{Corrections, Preset};

const JSON: &str = include_str!("../fixtures/5b1f1c3/presets.json");
const POSTCARD: &[u8] = include_bytes!("../fixtures/5b1f1c3/presets.postcard");

#[test]
fn stored_rules_open_and_are_written_back_unchanged() {
    let stored: Vec<(Rules, String)> = serde_json::from_str(JSON).unwrap();
    assert_eq!(stored.len(), 9);
    for (rules, name) in &stored {
        let mut preset = Preset::from_name(name).unwrap().rules();
        preset.corrections = Corrections::NONE;
        assert_eq!(rules, &preset, "{name}");
    }
    assert_eq!(serde_json::to_string(&stored).unwrap(), JSON.trim_end());
    assert_eq!(postcard::to_extend(&stored, Vec::new()).unwrap(), POSTCARD);
    assert_eq!(postcard::from_bytes(POSTCARD), Ok(stored));
}

#[test]
fn compact_rules_with_more_fields_than_we_know_are_refused() {
    let mut bytes = postcard::to_extend(&Rules::nes(), Vec::new()).unwrap();
    bytes[1] += 1;
    assert!(postcard::from_bytes::<Rules>(&bytes).is_err());
}
