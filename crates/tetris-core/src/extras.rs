//! The state of features that a [`Tiny`](crate::Tiny) engine has no room for.

use crate::factory::Holes;
use crate::rules::{AutoShift, Goal};
use crate::{Handling, Rules, SetupError};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct Extras {
    /// [`Handling::das_cut_ms`] in ticks.
    pub(crate) das_cut: u16,
    pub(crate) cheese: Option<Cheese>,
    /// Rows sent to the opponent during the opener phase.
    pub(crate) opener_rows_sent: u32,
    /// Carries [`Streak::charge`](crate::Streak::charge) in a snapshot. In a running engine it is
    /// always 0.
    #[cfg(feature = "serde")]
    pub(crate) stored_charge: u16,
}

/// The garbage of a cheese race that is not on the board yet.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(crate) struct Cheese {
    pub rows_to_come: u32,
    /// How many garbage rows the board is refilled to.
    pub rows_at_once: u8,
    pub holes: Holes,
}

impl Extras {
    #[inline]
    pub(crate) fn das_cut(rules: &Rules, handling: &Handling) -> u16 {
        match (rules.controls.auto_shift, handling.das_cut_ms) {
            (AutoShift::Player, millis @ 1..) => rules.tick_rate.ticks_for_millis(millis),
            _ => 0,
        }
    }

    /// Returns an error if the rules or the DAS cut delay need `Extras` but the capacity does not
    /// store them. `has_room` says whether it does.
    #[inline]
    pub(crate) fn check_room(
        has_room: bool,
        rules: &Rules,
        das_cut: u16,
    ) -> Result<(), SetupError> {
        match (has_room, rules.goal, das_cut) {
            (false, Goal::Cheese(_), _) => Err(SetupError::conflict("goal.cheese", NEEDS_ROOM)),
            (false, _, 1..) => Err(SetupError::conflict("handling.das_cut_ms", NEEDS_ROOM)),
            (false, ..) if rules.versus.opener_pieces > 0 => {
                Err(SetupError::conflict("versus.opener_pieces", NEEDS_ROOM))
            }
            // A Tiny stack keeps no colours, so it cannot tell garbage from pieces.
            (false, ..) if rules.versus.garbage_bonus > 0 => {
                Err(SetupError::conflict("versus.garbage_bonus", NEEDS_ROOM))
            }
            _ => Ok(()),
        }
    }
}

const NEEDS_ROOM: &str = "needs a larger capacity than Tiny";
