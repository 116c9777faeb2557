//! Quirks are private, so tests reach them as stored games do: through serde.

use serde_json::Value;
use tetris_core::Rules;

/// The corrections that a stored game can lack.
pub const CORRECTIONS: [&str; 6] = [
    "nes_clear_timing",
    "nes_level_rise",
    "nes_drop_points",
    "tgm_stick",
    "tgm_lock_point",
    "opener_rows_sent",
];

/// The rules without these corrections.
pub fn without<'a>(rules: &Rules, corrections: impl IntoIterator<Item = &'a str>) -> Rules {
    let mut stored: Value = serde_json::to_string(rules).unwrap().parse().unwrap();
    corrections.into_iter().for_each(|name| stored["corrections"][name] = false.into());
    serde_json::from_str(&stored.to_string()).unwrap()
}
