//! What the bot plays for.

use tetris_core::rotation::Spins;
use tetris_core::rules::{Goal, ScoreSystem};
use tetris_core::{Mode, Rules};

use super::weights::Style;

/// What a [`Modern`](super::Modern) bot plays for.
///
/// With no previews to plan by, the best that the bot can do for attack or score is to survive. So
/// `Attack` and `Score` then play like `Lines`. They also do with other pieces than the tetrominoes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Aim {
    /// Rows sent to an opponent.
    Attack,
    /// Points.
    Score,
    /// Rows cleared, from a low and safe stack.
    Lines,
    /// Rows of garbage cleared, with as few pieces as possible.
    Dig,
}

impl Aim {
    /// The aim that suits a single-player game in this mode.
    ///
    /// ```
    /// use tetris_bot::Aim;
    /// use tetris_core::{Mode, Rules};
    ///
    /// assert_eq!(Aim::of_mode(Mode::Sprint, &Rules::guideline()), Aim::Lines);
    /// ```
    pub fn of_mode(mode: Mode, rules: &Rules) -> Self {
        match (mode, Self::of_rules(rules)) {
            (Mode::Sprint, _) => Self::Lines,
            (Mode::Marathon | Mode::Endless, Self::Attack) => Self::Score,
            (_, aim) => aim,
        }
    }

    /// The aim that the rules suggest. A goal of lines is ignored, because it could mean either a
    /// sprint or a marathon.
    pub(super) fn of_rules(rules: &Rules) -> Self {
        match (rules.goal, rules.scoring.system.built_in()) {
            (Goal::Dig(_) | Goal::Cheese(_), _) => Self::Dig,
            (Goal::Seconds(_), _) | (_, ScoreSystem::Nes | ScoreSystem::Tgm) => Self::Score,
            _ => Self::Attack,
        }
    }

    pub(super) fn style(self, rules: &Rules) -> Style {
        let pays_by_the_row =
            rules.points().is_some_and(|points| points.lines[4] <= 4 * points.lines[1]);
        match self {
            Self::Dig => Style::Dig,
            _ if self == Self::Lines || rules.previews == 0 || !rules.has_only_tetrominoes() => {
                Style::Lines
            }
            Self::Score if pays_by_the_row => Style::Lines,
            _ if rules.spins == Spins::None => Style::Tetrises,
            Self::Score => Style::Points,
            _ if rules.attack.surge_from > 0 => Style::Surge,
            _ => Style::Attack,
        }
    }
}
