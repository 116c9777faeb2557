//! Serde support for [`Handling`]. Without a DAS cut, the format is the same as the first
//! release's.
//!
//! Compact formats such as postcard store only values, so a reader cannot detect an extra field. In
//! those formats, the DAS cut is stored inside an extra variant of the soft-drop speed.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Handling, SoftDropSpeed};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Handling", deny_unknown_fields)]
struct Readable {
    das_ms: u16,
    arr_ms: u16,
    soft_drop: SoftDropSpeed,
    keep_charge: bool,
    #[serde(default, skip_serializing_if = "is_zero")]
    das_cut_ms: u16,
}

fn is_zero(number: &u16) -> bool {
    *number == 0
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
        if serializer.is_human_readable() || das_cut_ms == 0 {
            return Readable { das_ms, arr_ms, soft_drop, keep_charge, das_cut_ms }
                .serialize(serializer);
        }
        let soft_drop = CompactSpeed::WithDasCut(soft_drop, das_cut_ms);
        Compact { das_ms, arr_ms, soft_drop, keep_charge }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Handling {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            let Readable { das_ms, arr_ms, soft_drop, keep_charge, das_cut_ms } =
                Readable::deserialize(deserializer)?;
            return Ok(Self { das_ms, arr_ms, soft_drop, keep_charge, das_cut_ms });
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
