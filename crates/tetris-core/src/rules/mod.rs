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
//!
//! # Stored games
//!
//! When a rule turns out to be wrong, it is corrected everywhere. A replay or a snapshot from before
//! the correction still plays exactly as it did, because its rules carry a private mark.

mod attack;
pub(crate) mod by_level;
mod field;
mod ghost;
mod gravity;
mod growth;
mod kicks;
mod levels;
mod mode;
pub(crate) mod outcome;
mod pieces;
mod points;
mod presets;
mod quirks;
mod spins;
mod steering;
mod tables;
mod tick_rate;
mod timing;
mod turning;
mod validate;

pub use attack::{Attack, AttackRows, ComboTable};
pub use field::{BlockOut, LockOut, Spawn, SpawnRow, TopOut};
pub use ghost::Ghost;
pub(crate) use gravity::Speed;
pub use gravity::{Fall, Gravity};
pub use growth::Growth;
pub use levels::{LevelSystem, Levels};
pub use mode::{Goal, Mode};
pub(crate) use outcome::Outcome;
pub use pieces::{NotTetrominoes, RandomizerKind};
pub(crate) use points::Formula;
pub use points::{Points, ScoreCap, ScoreSystem, Scoring};
pub use presets::Preset;
pub use steering::{AutoShift, Controls, Drops, Reading, Repeat, Rotation, SoftDrop, SoftLock};
pub use tables::{Tables, TablesBuilder};
pub use tick_rate::TickRate;
pub use timing::{ClearDelay, Delays, EntryDelay, Lock, LockReset, LockTrigger};

use self::quirks::Quirks;
pub use crate::board::Ceiling;
use crate::rotation::Spins;

pub(crate) const MAX_PREVIEWS: u8 = 8;

/// Everything that makes one game of Tetris differ from another. Times are in ticks.
///
/// Each field holds all of its rule, be it built in or your own, so assigning to a field always
/// takes effect. An [`Engine`](crate::Engine) [validates](Self::validate) its rules when it is
/// built.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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
    /// ticks. To keep the lengths, use [`at_tick_rate`](Self::at_tick_rate).
    pub tick_rate: TickRate,
    /// The length in microseconds of the ticks that [tables](Tables) and the NES's delays count, or
    /// 0 if they count the game's own. [`at_tick_rate`](Self::at_tick_rate) sets it.
    pub table_tick_micros: u32,
    /// How the default factory deals pieces.
    pub randomizer: RandomizerKind,
    /// How many next pieces are shown, up to 8.
    pub previews: u8,
    /// Whether the player can use hold. Hold works once, and then not again until a piece locks.
    pub hold: bool,
    /// Initial hold (IHS): whether hold, pressed during a delay, acts as the next piece enters.
    pub initial_hold: bool,
    /// When the ghost piece is shown.
    pub ghost: Ghost,
    /// How fast pieces fall.
    pub gravity: Gravity,
    /// How gravity grows late in a game, in rows per sixtieth of a second. A piece keeps the speed
    /// that it spawned with. Where there is no gravity, none grows.
    pub gravity_growth: Growth,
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
    /// Lines per level under [`LevelSystem::Guideline`] and [`LevelSystem::Nes`]. It must be at
    /// least 1, and is 10 in every preset.
    pub lines_per_level: u16,
    /// The maximum score.
    pub score_cap: ScoreCap,
    pub(crate) quirks: Quirks,
}

/// [`Rules::guideline`].
impl Default for Rules {
    fn default() -> Self {
        Self::guideline()
    }
}
