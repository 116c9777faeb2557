//! Control settings that the player chooses, as opposed to the rules.

use crate::error::{SetupError, check_range};
use crate::rules::{AutoShift, Reading, Repeat, Rules, SoftDrop, Speed};

/// The player's settings for held buttons: DAS, ARR and soft drop speed. The rules may override
/// some of them: see [`AutoShift`](crate::rules::AutoShift) and
/// [`SoftDrop`](crate::rules::SoftDrop).
///
/// ```
/// use tetris_core::{Button, Engine, Game, Handling, Rules};
///
/// let mut handling = Handling::default();
/// (handling.das_ms, handling.arr_ms) = (100, 0);
/// let mut game = Engine::builder(Rules::guideline()).handling(handling).build()?;
/// game.press(Button::Left);
/// game.wait(100);
/// assert_eq!(game.view().piece().unwrap().x(), 0);
/// # Ok::<(), tetris_core::SetupError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Handling {
    /// Delayed auto-shift (DAS): milliseconds from pressing a direction to its first repeat.
    pub das_ms: u16,
    /// Auto-repeat rate (ARR): milliseconds between repeats. With 0 the piece slides to the wall
    /// instantly.
    pub arr_ms: u16,
    /// How fast a held soft drop falls.
    pub soft_drop: SoftDropSpeed,
    /// When both directions are held, the one pressed last wins. This sets what happens when that
    /// one is released: if `true`, the other direction keeps its DAS charge, and if `false`, it
    /// waits for the full delay again.
    pub keep_charge: bool,
    /// The DAS cut delay: milliseconds for which auto-shift pauses after a turn or a spawn, so that
    /// the piece does not slide away immediately.
    pub das_cut_ms: u16,
}

impl Default for Handling {
    fn default() -> Self {
        Self {
            das_ms: 167,
            arr_ms: 33,
            soft_drop: SoftDropSpeed::Times(20),
            keep_charge: true,
            das_cut_ms: 0,
        }
    }
}

/// How fast a held soft drop falls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum SoftDropSpeed {
    /// This multiple of gravity, which must be at least 1. If there is no gravity, this many rows
    /// per second.
    Times(u8),
    /// The piece falls all the way immediately.
    Instant,
}

impl SoftDropSpeed {
    #[inline]
    pub(crate) fn validate(self) -> Result<(), SetupError> {
        match self {
            Self::Times(times) => {
                check_range("handling.soft_drop.times", times, 1..=u8::MAX.into())
            }
            Self::Instant => Ok(()),
        }
    }

    #[inline]
    pub(crate) fn times_or_zero(self) -> u8 {
        if let Self::Times(times) = self { times } else { 0 }
    }
}

/// The handling that applies in a game: the player's, converted to ticks, or else the rules' own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TickHandling {
    pub repeat: Repeat,
    pub das_cut: u16,
    pub keep_charge: bool,
    /// The factor of the soft drop, or 0 if it is instant. One byte keeps firmware's engine small.
    pub soft_drop_times: u8,
}

impl TickHandling {
    #[inline]
    pub fn new(rules: &Rules, handling: &Handling) -> Self {
        let Handling { das_ms, arr_ms, soft_drop, keep_charge, das_cut_ms } = *handling;
        let soft_drop_times = soft_drop.times_or_zero();
        let ticks = |millis| rules.tick_rate.ticks_for_millis(millis);
        match rules.controls.auto_shift {
            AutoShift::Fixed(repeat) => {
                Self { repeat, das_cut: 0, keep_charge: true, soft_drop_times }
            }
            AutoShift::Player => Self {
                repeat: Repeat::new(ticks(das_ms), ticks(arr_ms)),
                das_cut: ticks(das_cut_ms),
                keep_charge: keep_charge || rules.controls.reading == Reading::Console,
                soft_drop_times,
            },
        }
    }

    /// How fast a held soft drop falls.
    #[inline(always)]
    pub fn soft_speed(&self, rules: &Rules, gravity: Speed) -> Speed {
        match (rules.drops.soft, self.soft_drop_times) {
            (SoftDrop::Off, _) => Speed::STILL,
            (SoftDrop::Every(ticks), _) => Speed { step: 1, span: ticks.into() },
            (SoftDrop::Player, 0) => Speed::INSTANT,
            (SoftDrop::Player, times) => {
                let least = rules.drops.least_soft_gravity;
                let step = u32::from(least.max(1)) * rules.tick_rate.micros();
                let is_slower = least > 0
                    && u64::from(gravity.step) * 1_000_000
                        < u64::from(step) * u64::from(gravity.span);
                let base = if gravity == Speed::STILL || is_slower {
                    Speed { step, span: 1_000_000 }
                } else {
                    gravity
                };
                Speed { step: base.step.saturating_mul(times.into()), span: base.span }
            }
        }
    }
}
