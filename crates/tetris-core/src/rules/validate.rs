//! The limits on each field of the rules.

use super::{
    AttackRows, Formula, Goal, Gravity, LevelSystem, LockReset, MAX_PREVIEWS, RandomizerKind,
    Rules, ScoreSystem, SoftDrop,
};
use crate::board::{Capacity, Full};
use crate::error::{SetupError, check_range};
use crate::piece::{Kind, Orientation};
use crate::rotation::Shape;

const WEEK_SECONDS: u32 = 7 * 24 * 60 * 60;

impl Rules {
    /// Checks every field. Any rules that pass can be played without a panic or a hang.
    pub fn validate(&self) -> Result<(), SetupError> {
        check_range("width", self.width, 4..=Full::WIDTH.into())?;
        check_range("height", self.height, 4..=Full::HEIGHT.into())?;
        check_range("previews", self.previews, 0..=MAX_PREVIEWS.into())?;
        check_range("attack.garbage_cap", self.attack.garbage_cap, 1..=64)?;
        check_range("lines_per_level", self.lines_per_level, 1..=u16::MAX.into())?;
        self.validate_timing()?;
        self.validate_levels()?;
        self.validate_pieces()?;
        self.validate_tables()
    }

    fn validate_pieces(&self) -> Result<(), SetupError> {
        if self.randomizer == RandomizerKind::Nes && !self.deals_the_seven() {
            let reason = "is \"nes\", which deals only I, J, L, O, S, T and Z, once each";
            return Err(SetupError::conflict("randomizer", reason));
        }
        match self.piece_too_large() {
            Some(kind) => Err(SetupError::conflict(
                kind.key(),
                "is too large for the board: it needs 5 columns and 5 rows",
            )),
            None => Ok(()),
        }
    }

    /// The first kind that is wider or taller than the board, in any orientation.
    #[inline]
    fn piece_too_large(&self) -> Option<Kind> {
        let is_too_large =
            |shape: Shape| shape.width() > self.width || shape.height() > self.height;
        let mut kinds =
            self.rotation.shapes.own().filter(|_| self.width.min(self.height) < 5)?.kinds;
        kinds.find(|&kind| {
            Orientation::ALL.iter().any(|&facing| is_too_large(self.shape(kind, facing)))
        })
    }

    /// Checks what the builder of the tables could not.
    fn validate_tables(&self) -> Result<(), SetupError> {
        if matches!(&self.gravity, Gravity::Table(speeds) if speeds.is_empty()) {
            Err(SetupError::conflict("gravity", "is \"table\", but there is no table of speeds"))
        } else if let ScoreSystem::Own(_, Formula::Tgm) = self.scoring.system {
            Err(SetupError::conflict("tables.points", "cannot be used with TGM's score formula"))
        } else if self.attack.table.sends_without_lines() {
            Err(SetupError::conflict("attack.table", AttackRows::NEEDS_LINES))
        } else {
            Ok(())
        }
    }

    fn validate_timing(&self) -> Result<(), SetupError> {
        let seconds = self.tick_rate.seconds;
        check_range("tick_rate.seconds", seconds, 1..=u32::MAX / 10)?;
        let accepted = seconds * 10..=seconds.saturating_mul(10_000);
        check_range("tick_rate.ticks", self.tick_rate.ticks, accepted)
            .map_err(|error| error.because("10 to 10000 a second"))?;

        if let micros @ 1.. = self.table_tick_micros {
            check_range("tick_rate.table_micros", micros, 100..=100_000)?;
        }

        let positive = |field, value: u16| check_range(field, value, 1..=u16::MAX.into());
        if let Gravity::Constant(fall) = self.gravity {
            positive("gravity.constant.rows", fall.rows)?;
            positive("gravity.constant.ticks", fall.ticks)?;
        }
        if let SoftDrop::Every(ticks) = self.drops.soft {
            positive("drops.soft.every", ticks)?;
        }
        if let Some(ticks) = self.lock.trigger.usual() {
            positive("lock.trigger.delay", ticks)?;
        }
        if let LockReset::Moves(moves) = self.lock.reset {
            check_range("lock.reset.moves", moves, 1..=u8::MAX.into())?;
        }
        check_range("delays.first_fall", self.delays.first_fall, 0..=60_000)
    }

    fn validate_levels(&self) -> Result<(), SetupError> {
        let last = self.levels.system.last_level();
        let starts = match self.levels.system {
            LevelSystem::None => 0..=0,
            LevelSystem::Guideline => 1..=999,
            LevelSystem::Nes => 0..=255,
            LevelSystem::Tgm => 0..=last - 1,
        };
        let explain = |error: SetupError| match self.levels.system {
            LevelSystem::None => error.because("these rules have no levels"),
            _ => error,
        };
        let start = self.levels.start;
        check_range("levels.start", start, starts).map_err(explain)?;
        match self.goal {
            Goal::None => Ok(()),
            Goal::Lines(lines) => check_range("goal.lines", lines, 1..=u32::MAX),
            Goal::Level(level) => {
                check_range("goal.level", level, start + 1..=last).map_err(explain)
            }
            Goal::Seconds(seconds) => check_range("goal.seconds", seconds, 1..=WEEK_SECONDS),
            Goal::Cheese(rows) => check_range("goal.cheese", rows, 1..=u32::MAX),
            Goal::Dig(rows) => check_range("goal.dig", rows, 1..=Full::HEIGHT.into()),
        }
    }
}
