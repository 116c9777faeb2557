//! The stored form of an engine's state. The fields of the engine's own types explain these.

use serde::{Deserialize, Serialize};

use super::wide;
use crate::board::{Detailed, Stack};
use crate::event::Status;
use crate::factory::Holes;
use crate::list::List;
use crate::piece::{Kind, Placement};
use crate::rules::Repeat;
use crate::sim::handling::SoftDropSpeed;
use crate::sim::pad::Side;
use crate::stats::Tally;

/// A stack is read with its colours, links and tags, because the checksum covers them even if the
/// engine's capacity will discard them.
pub(super) type ReadStack = Stack<Detailed>;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredGame<S = ReadStack> {
    pub stack: S,
    pub phase: StoredPhase,
    pub previews: List<Kind, 8>,
    pub held: Option<Kind>,
    pub hold_used: bool,
    pub pad: StoredPad,
    pub soft_drop_speed: SoftDropSpeed,
    pub garbage: List<StoredBatch, 32>,
    pub progress: StoredProgress,
    pub tally: Option<Tally>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(super) enum StoredPhase {
    Falling(StoredPiece),
    Clearing {
        ticks_left: u16,
        entry_delay: u16,
        #[serde(with = "wide")]
        rows: u64,
    },
    Entering {
        ticks_left: u16,
    },
    Over(Status),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredPiece {
    pub place: Placement,
    pub lowest_row: u8,
    pub moves_spent: u8,
    pub presses: u8,
    pub soft_rows: u8,
    pub rested: u16,
    #[serde(rename = "hang")]
    pub start_delay: u16,
    pub fall_count: u32,
    pub soft_count: u32,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredPad {
    pub held: u8,
    pub latched: u8,
    pub changed: bool,
    pub soft_dropping: bool,
    pub newest: Side,
    pub until_repeat: [u16; 2],
    pub repeat: Repeat,
    pub keep_charge: bool,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredBatch {
    pub rows: u16,
    pub ticks_to_wait: u16,
    pub hole: u8,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredProgress {
    #[serde(with = "wide")]
    pub ticks: u64,
    #[serde(with = "wide")]
    pub score: u64,
    pub lines: u32,
    pub level: u32,
    pub pieces: u32,
    pub attack: u32,
    pub streak: StoredStreak,
    pub multiplier: u16,
    pub checkpoints_passed: u8,
    pub rows_to_dig: u8,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredStreak {
    pub clears_in_a_row: u16,
    pub back_to_back: bool,
}

/// The state that version 2 added. A snapshot stores it under the key `extras`.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct AddedInVersion2 {
    pub das_cut: u16,
    pub cheese: Option<StoredCheese>,
    pub opener_rows_sent: u32,
    /// The back-to-back charge.
    pub stored_charge: u16,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredCheese {
    pub rows_to_come: u32,
    pub rows_at_once: u8,
    pub holes: Holes,
}

/// The state that version 3 added. A snapshot stores it under the key `moment`.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct AddedInVersion3<S = ReadStack> {
    /// The rows that the piece in play falls in so many ticks, if gravity grows.
    pub gravity: Option<(u32, u32)>,
    pub holds_on_entry: bool,
    pub delay_length: u16,
    /// During a line clear, the stack with its full rows, and the rows that have risen since.
    pub before_clear: Option<(S, u8)>,
}

impl AddedInVersion3 {
    pub const NONE: Self =
        Self { gravity: None, holds_on_entry: false, delay_length: 0, before_clear: None };
}
