//! The stored form of [`Handling`].
//!
//! Older values have no DAS cut. A compact format such as postcard stores only values,
//! so its reader could not detect another field. There, the cut is inside the soft-drop speed.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::sim::handling::{Handling, SoftDropSpeed};

#[derive(Serialize, Deserialize)]
#[serde(
    remote = "Handling",
    rename = "Handling",
    default = "Handling::default",
    deny_unknown_fields
)]
struct Readable {
    das_ms: u16,
    arr_ms: u16,
    soft_drop: SoftDropSpeed,
    keep_charge: bool,
    das_cut_ms: u16,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Handling", deny_unknown_fields)]
struct Compact {
    das_ms: u16,
    arr_ms: u16,
    soft_drop: CompactSpeed,
    keep_charge: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "SoftDropSpeed", rename_all = "kebab-case")]
enum CompactSpeed {
    Times(u8),
    Instant,
    WithDasCut(SoftDropSpeed, u16),
}

impl Serialize for Handling {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { das_ms, arr_ms, soft_drop, keep_charge, das_cut_ms } = *self;
        if serializer.is_human_readable() {
            return Readable::serialize(self, serializer);
        }
        let soft_drop = CompactSpeed::WithDasCut(soft_drop, das_cut_ms);
        Compact { das_ms, arr_ms, soft_drop, keep_charge }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Handling {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            return Readable::deserialize(deserializer);
        }
        let Compact { das_ms, arr_ms, soft_drop, keep_charge } =
            Compact::deserialize(deserializer)?;
        let (soft_drop, das_cut_ms) = match soft_drop {
            CompactSpeed::Times(times) => (SoftDropSpeed::Times(times), 0),
            CompactSpeed::Instant => (SoftDropSpeed::Instant, 0),
            CompactSpeed::WithDasCut(speed, millis) => (speed, millis),
        };
        Ok(Self { das_ms, arr_ms, soft_drop, keep_charge, das_cut_ms })
    }
}
