//! The bot for the modern game: a beam search over the previews and hold.

mod beam;
mod evaluate;
mod line;
mod shortlist;
mod slots;
#[cfg(test)]
mod tests;
pub(crate) mod weights;

use std::time::Duration;

use tetris_core::Placement;

use self::weights::{ROW, Weights};
use crate::{Bot, Forfeit, Position};

/// How much a bot may think about one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Budget {
    /// About this many boards. The choice is then the same on any machine and any number of threads.
    Nodes(u64),
    /// About this long.
    Time(Duration),
}

/// Plays for attack, digs, and defends against queued garbage, under any rules and at any size.
/// Whatever its budget, it takes under 256 MB.
///
/// ```
/// use tetris_bot::{Budget, Modern, Position};
/// use tetris_core::{Engine, Game, Rules};
///
/// let mut game = Engine::new(Rules::guideline(), 1)?;
/// let ranked = Modern::new(Budget::Nodes(5000)).rank(&Position::of(&game.view()));
/// game.place(ranked[0])?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Modern {
    budget: Budget,
    in_parallel: bool,
    weights: Weights,
}

/// A placement beside the bot's own. It comes from [`Modern::review`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Review {
    /// What the bot would have played.
    pub best: Placement,
    /// How much worse the other is, in rows of attack or their worth. It is never below 0.
    pub loss: f32,
}

impl Modern {
    /// On one thread.
    pub fn new(budget: Budget) -> Self {
        Self {
            budget,
            in_parallel: false,
            weights: Weights::new(weights::TUNED.map(|(_, weight)| weight)),
        }
    }

    /// Shares each search among the threads of the current rayon pool, which is every core unless
    /// you install another.
    #[must_use]
    pub fn in_parallel(self) -> Self {
        Self { in_parallel: true, ..self }
    }

    /// Plays to clear rows, and not to attack. For the games in this repository.
    #[doc(hidden)]
    #[must_use]
    pub fn for_lines(self) -> Self {
        Self { weights: self.weights.for_lines(), ..self }
    }

    #[doc(hidden)]
    pub fn with_weights(self, weights: [i32; weights::TUNED.len()]) -> Self {
        Self { weights: Weights::new(weights), ..self }
    }

    /// The best placement, and then every other by the board that it leaves. One of another kind
    /// than the piece in play means holding first. There are none if no piece can enter.
    pub fn rank(&self, position: &Position) -> Vec<Placement> {
        beam::search(self, position, None).moves
    }

    /// Compares a placement with the best, giving each the whole budget. `None` if it is not legal.
    ///
    /// ```
    /// use tetris_bot::{Budget, Modern, Position};
    /// use tetris_core::factory::Sequence;
    /// use tetris_core::{Engine, Game, Kind, Orientation, Placement, Rules, Stack};
    ///
    /// let well: Stack = "XXXXXXXXX.\n".repeat(4).parse()?;
    /// let game = Engine::builder(Rules::guideline()).stack(&well).factory(Sequence::new([Kind::I])).build()?;
    /// let covering = Placement::new(Kind::I, Orientation::North, 6, 4);
    /// let review = Modern::new(Budget::Nodes(1000)).review(&Position::of(&game.view()), covering).unwrap();
    /// assert!(review.best.x == 9 && review.loss > 4.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn review(&self, position: &Position, placement: Placement) -> Option<Review> {
        let (played, best) = (position.find_legal(placement)?, *self.rank(position).first()?);
        let value = |first| beam::search(self, position, Some(first)).value;
        let loss =
            if played == best { 0 } else { value(best).saturating_sub(value(played)).max(0) };
        Some(Review { best, loss: loss as f32 / ROW as f32 })
    }
}

impl Bot for Modern {
    fn choose(&mut self, position: &Position) -> Result<Vec<Placement>, Forfeit> {
        Ok(self.rank(position))
    }
}
