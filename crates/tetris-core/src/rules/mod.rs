//! Rule sets as data.
//!
//! A preset is a value of [`Rules`], and no code asks which one is running. Start from one and
//! change any field:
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

use self::tables::HeldTables;
use crate::rotation::Spins;

/// Everything that makes one game of Tetris differ from another. Times are in ticks.
///
/// An [`Engine`](crate::Engine) [validates](Self::validate) its rules when it is built.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// Columns, 4 to 64.
    pub width: u8,
    /// Visible rows, 4 to 60.
    pub height: u8,
    /// What is above the visible rows.
    pub ceiling: Ceiling,
    /// Whether cells above the visible rows fall when a row clears. On the NES they do not.
    pub hidden_cells_fall: bool,
    /// How fast ticks pass. Changing it changes the real length of every time that is in ticks.
    pub tick_rate: TickRate,
    /// How the default factory deals pieces.
    pub randomizer: RandomizerKind,
    /// How many coming pieces are shown, up to 8.
    pub previews: u8,
    /// Whether a piece can be put aside, once for each lock.
    pub hold: bool,
    /// When the landing place is shown.
    pub ghost: Ghost,
    /// How fast pieces fall.
    pub gravity: Gravity,
    /// Which turns count as spins.
    pub spins: Spins,
    /// What wins the game.
    pub goal: Goal,
    /// Whether a game that keeps a history may use it. The engine itself keeps none.
    pub undo: bool,
    /// How pieces turn.
    pub rotation: Rotation,
    /// Where pieces enter.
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
    /// The lines that make a level, from 1, under [`LevelSystem::Guideline`] and
    /// [`LevelSystem::Nes`]. It is 10 in every preset.
    pub lines_per_level: u16,
    /// The most that the score can reach.
    pub score_cap: ScoreCap,
    /// What today's versus games add to `attack`.
    pub versus: Versus,
    tables: HeldTables,
}

/// [`Rules::guideline`].
impl Default for Rules {
    fn default() -> Self {
        Self::guideline()
    }
}
