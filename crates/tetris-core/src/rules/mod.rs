//! Rule sets as data.
//!
//! Each preset is just a [`Rules`] value, and the engine never checks which preset it is running.
//! Start from a preset and change any field:
//!
//! ```
//! use tetris_core::{Engine, Rules, rules::Gravity};
//!
//! let mut rules = Rules::guideline();
//! rules.width = 4;
//! rules.gravity = Gravity::Instant;
//! let game = Engine::new(rules, 7)?;
//! # Ok::<(), tetris_core::SetupError>(())
//! ```
//!
//! For shapes, kicks, speeds or points that no preset has, see [`Tables`].

mod attack;
mod corrections;
mod field;
mod field_list;
mod gravity;
mod levels;
mod mode;
mod points;
mod presets;
mod shapes;
mod steering;
#[cfg(feature = "serde")]
mod stored;
mod tables;
mod timing;
mod turning;
mod validate;
mod versus;

pub use attack::{Attack, AttackRows, AttackTable, ComboTable};
pub use corrections::Corrections;
pub use field::{BlockOut, Ceiling, Ghost, LockOut, RandomizerKind, Spawn, SpawnRow, TopOut};
pub(crate) use gravity::Speed;
pub use gravity::{Fall, Gravity};
pub use levels::{LevelSystem, Levels};
pub use mode::{Goal, Mode};
pub use points::{Points, ScoreCap, ScoreSystem, Scoring};
pub use presets::Preset;
pub use steering::{AutoShift, Controls, Drops, Reading, Repeat, Rotation, SoftDrop, SoftLock};
pub use tables::{TableError, Tables, TablesBuilder};
pub use timing::{ClearDelay, Delays, EntryDelay, Lock, LockReset, LockTrigger, TickRate};
pub use versus::Versus;

use self::tables::TableStorage;
use crate::rotation::Spins;

/// Everything that makes one game of Tetris differ from another. Times are in ticks.
///
/// An [`Engine`](crate::Engine) [validates](Self::validate) its rules when it is built.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// The number of columns, 4 to 64.
    pub width: u8,
    /// The number of visible rows, 4 to 60.
    pub height: u8,
    /// What is above the visible rows.
    pub ceiling: Ceiling,
    /// Whether cells above the visible rows fall when a row clears. On the NES they do not.
    pub hidden_cells_fall: bool,
    /// Ticks per second. Changing this changes the real length of every duration that is given in
    /// ticks.
    pub tick_rate: TickRate,
    /// How the default factory deals pieces.
    pub randomizer: RandomizerKind,
    /// How many next pieces are shown, up to 8.
    pub previews: u8,
    /// Whether the player can use hold. Hold works once, and then not again until a piece locks.
    pub hold: bool,
    /// When the ghost piece is shown.
    pub ghost: Ghost,
    /// How fast pieces fall.
    pub gravity: Gravity,
    /// Which rotations count as spins.
    pub spins: Spins,
    /// What wins the game.
    pub goal: Goal,
    /// Whether a front end may offer undo. The engine itself keeps no history.
    pub undo: bool,
    /// How pieces rotate.
    pub rotation: Rotation,
    /// Where pieces spawn.
    pub spawn: Spawn,
    /// How held buttons are read.
    pub controls: Controls,
    /// Soft and hard drops.
    pub drops: Drops,
    /// When a resting piece locks.
    pub lock: Lock,
    /// The pauses between pieces.
    pub delays: Delays,
    /// How points are scored.
    pub scoring: Scoring,
    /// How garbage is sent and received.
    pub attack: Attack,
    /// How the level rises.
    pub levels: Levels,
    /// How the game is lost.
    pub top_out: TopOut,
    /// Which corrections to released rules apply.
    pub corrections: Corrections,
    /// Lines per level under [`LevelSystem::Guideline`] and [`LevelSystem::Nes`]. It must be at
    /// least 1, and is 10 in every preset.
    pub lines_per_level: u16,
    /// The maximum score.
    pub score_cap: ScoreCap,
    /// Modern versus rules, such as surge and combo multipliers, that apply on top of `attack`.
    pub versus: Versus,
    tables: TableStorage,
}

/// [`Rules::guideline`].
impl Default for Rules {
    fn default() -> Self {
        Self::guideline()
    }
}
