//! What differs in the replays of versions 1 and 2. Never change this.

use serde_json::{Value, json};

/// The corrections that those versions could lack, as rules spell them.
const CORRECTIONS: [&str; 6] = [
    "nes_clear_timing",
    "nes_level_rise",
    "nes_drop_points",
    "tgm_stick",
    "tgm_lock_point",
    "opener_rows_sent",
];

/// Converts a header to the current version. The game was played without each correction that the
/// header does not name, and its undo did not stop at a hold. `None` if the header has the wrong form.
pub(super) fn upgrade(header: &mut Value) -> Option<()> {
    let header = header.as_object_mut()?;
    let rules = header.get_mut("rules")?.as_object_mut()?;
    let has_undo = rules.get("undo") == Some(&json!(true));
    let corrections = rules.entry("corrections").or_insert(json!({})).as_object_mut()?;
    for name in CORRECTIONS {
        corrections.entry(name).or_insert(json!(false));
    }
    header.insert("undo_skips_holds".to_owned(), json!(has_undo));
    Some(())
}
