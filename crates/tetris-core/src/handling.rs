//! The settings that belong to the player and not to the rules.

use crate::SetupError;
use crate::error::check_range;

/// How held buttons feel. A rule set may override some of it: see
/// [`AutoShift`](crate::rules::AutoShift) and [`SoftDrop`](crate::rules::SoftDrop).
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
    /// Delayed auto-shift: milliseconds from a press to its first repeat.
    pub das_ms: u16,
    /// Auto-repeat rate: milliseconds between repeats. With 0 the piece slides to the wall.
    pub arr_ms: u16,
    /// How fast a held soft drop falls.
    pub soft_drop: SoftDropSpeed,
    /// With both directions held, the newer wins. When it is let go, the older either keeps its
    /// charge, or waits out the delay again.
    pub keep_charge: bool,
    /// The DAS cut delay: milliseconds for which a held direction waits after a turn or a new piece,
    /// so that the piece does not slide away at once. A `Tiny` engine takes only 0.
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
    /// This many times gravity, at least 1. Without gravity, this many rows a second.
    Times(u8),
    /// To the floor at once.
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
}
