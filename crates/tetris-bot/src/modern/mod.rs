//! The bot for the modern game: a beam search over the previews and hold.

mod aim;
mod beam;
mod budget;
mod evaluate;
mod judge;
mod layer;
mod learned;
mod outlook;
mod perfect_clear;
mod plan;
pub(crate) mod practice;
mod shortlist;
mod slices;
#[cfg(test)]
mod tests;
pub(crate) mod weights;

use std::sync::Arc;
use std::time::Instant;

use tetris_core::Placement;

pub use self::aim::Aim;
use self::beam::{Found, Search};
pub use self::budget::Budget;
use self::slices::Slice;
pub use self::slices::Thinking;
use self::weights::{ROW, Style, Weights};
use crate::network::Network;
use crate::weights::{MODERN, NES, VERSUS};
use crate::{Bot, Forfeit, Position, nes, real_time};

/// With a budget below this, the bot is meant to be fast or weak, so it does not run the
/// perfect-clear solver.
const NODES_TO_SOLVE: u64 = 5000;
/// The network is used from this budget on. With far fewer nodes its beam would be one board wide.
const NODES_FOR_THE_NETWORK: u64 = 10_000;
/// Below this, the search sees too little to keep a stack as high as points reward, and tops out.
const NODES_FOR_POINTS: u64 = 2000;

/// A beam-search bot that plays for an [`Aim`] and defends against queued garbage, under any rules
/// and on any board size. For attack on 10 by 20, and for score in games like the NES's, it values
/// boards with a trained network. It takes a perfect clear if it finds one with the visible pieces, and it
/// searches one piece past the previews.
///
/// A search uses under 256 MB of memory, whatever the budget.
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
    aim: Option<Aim>,
    /// Weights from the trainer, which override those for the aim.
    weights: Option<Weights>,
    /// A network from a trainer, which replaces the built-in one of its size.
    network: Option<Arc<Network>>,
    /// Weights from the trainer for playing for tetrises in real time.
    pub(crate) real_time_weights: Option<real_time::weights::Weights>,
}

/// How a placement compares with the bot's choice, as returned by [`Modern::review`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Review {
    /// What the bot would have played.
    pub best: Placement,
    /// How much worse the reviewed placement is than `best`, in units of one row of attack. In a game
    /// like the NES's, a unit is a quarter of the points of a tetris. Never negative.
    pub loss: f32,
}

impl Modern {
    /// A bot that searches on one thread, and takes its aim from the rules. It digs if the goal is
    /// to dig, plays for score in a timed game or under NES or TGM scoring, and otherwise attacks.
    pub fn new(budget: Budget) -> Self {
        Self {
            budget,
            in_parallel: false,
            aim: None,
            weights: None,
            network: None,
            real_time_weights: None,
        }
    }

    /// Plays for `aim`, whatever the rules' goal.
    #[must_use]
    pub fn playing_for(self, aim: Aim) -> Self {
        Self { aim: Some(aim), ..self }
    }

    /// Splits each search among the threads of the current rayon pool. The default pool uses every
    /// core.
    #[must_use]
    pub fn in_parallel(self) -> Self {
        Self { in_parallel: true, ..self }
    }

    /// Evaluates with these weights whatever the aim, in the order of
    /// [`tuning::MODERN`](crate::tuning::MODERN).
    #[must_use]
    pub fn with_weights(self, weights: [i32; MODERN[0].len()]) -> Self {
        Self { weights: Some(Weights::new(weights)), ..self }
    }

    /// Uses this network in place of the built-in one that has as many inputs.
    #[must_use]
    pub fn with_network(self, network: Arc<Network>) -> Self {
        Self { network: Some(network), ..self }
    }

    /// The legal placements: the best first, and then the rest, ordered by the board that each
    /// leaves. A placement of a different kind from the current piece means using hold first. The
    /// list is empty if no piece can spawn.
    pub fn rank(&self, position: &Position) -> Vec<Placement> {
        Slice::whole(async |slice| self.rank_in_slices(position, slice).await)
    }

    async fn rank_in_slices(&self, position: &Position, slice: &Slice) -> Vec<Placement> {
        if let Some(search) = self.nes_search(position) {
            slice.spend(search.nodes()).await;
            return search.rank(position);
        }
        // There is no clock in a browser, so only a budget of time may read one.
        let started = matches!(self.budget, Budget::Time(_)).then(Instant::now);
        let to_clear = self.move_to_perfect_clear(position, slice).await;
        let budget = match (self.budget, started) {
            _ if to_clear.is_some() => Budget::Nodes(0),
            (Budget::Time(time), Some(started)) => {
                Budget::Time(time.saturating_sub(started.elapsed()))
            }
            (budget, _) => budget,
        };
        let mut moves = self.search(position, budget, None, slice).await.moves;
        if let Some(to_clear) = to_clear {
            moves.retain(|&placement| placement != to_clear);
            moves.insert(0, to_clear);
        } else if moves.is_empty() {
            // The search takes a blocked spawn for the end, but a clutch may have saved the piece.
            moves = position.moves();
            moves.sort_by_key(|placement| placement.y);
        }
        moves
    }

    /// Compares a placement with the bot's choice, and searches each with the whole budget. `None`
    /// if the placement is not legal.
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
        if let Some(search) = self.nes_search(position) {
            return Some(Review { best, loss: search.loss(position, best, played) });
        }
        let value = |first| {
            Slice::whole(async |slice| self.search(position, self.budget, Some(first), slice).await)
                .value
        };
        let to_clear =
            Slice::whole(async |slice| self.move_to_perfect_clear(position, slice).await);
        let loss = match to_clear {
            _ if played == best => 0,
            Some(_) if self.keeps_perfect_clear(position, played) => 0,
            _ => value(best).saturating_sub(value(played)).max(0),
        };
        Some(Review { best, loss: loss as f32 / ROW as f32 })
    }

    /// The search of its own that a game like the NES's has, if it is played for tetrises.
    pub(crate) fn nes_search(&self, position: &Position) -> Option<nes::Search<'_>> {
        let stage = position.stage.filter(|_| self.style(position) == Style::Tetrises)?;
        let network = self.network_for(&NES);
        self.weights.is_none().then(|| nes::Search::new(network, stage, self.budget))
    }

    fn network_for(&self, built_in: &'static Network) -> &Network {
        let own = self.network.as_deref().filter(|own| own.input_count() == built_in.input_count());
        own.unwrap_or(built_in)
    }

    /// Whether the budget is at least this many nodes, or is one of time.
    fn has_nodes(&self, least: u64) -> bool {
        !matches!(self.budget, Budget::Nodes(nodes) if nodes < least)
    }

    pub(crate) fn budget(&self) -> Budget {
        self.budget
    }

    pub(crate) fn style(&self, position: &Position) -> Style {
        self.aim.unwrap_or_else(|| Aim::of_rules(&position.rules)).style(&position.rules)
    }

    async fn search(
        &self,
        position: &Position,
        budget: Budget,
        first: Option<Placement>,
        slice: &Slice,
    ) -> Found {
        let style = match self.style(position) {
            Style::Points if !self.has_nodes(NODES_FOR_POINTS) => Style::Attack,
            style => style,
        };
        let is_learned = self.weights.is_none()
            && style == Style::Attack
            && self.has_nodes(NODES_FOR_THE_NETWORK)
            && learned::knows(&position.rules);
        let network = is_learned.then(|| self.network_for(&VERSUS));
        let weights = &match (&self.weights, network) {
            (Some(weights), _) => weights.clone(),
            (None, Some(_)) => Weights::of_clears_alone(),
            (None, None) => Weights::of(style),
        };
        let in_parallel = self.in_parallel;
        Search { position, weights, network, budget, slice, in_parallel }.run(first).await
    }

    async fn move_to_perfect_clear(&self, position: &Position, slice: &Slice) -> Option<Placement> {
        let is_wanted = self.has_nodes(NODES_TO_SOLVE)
            && !position.queue.is_empty()
            && self.style(position) != Style::Dig;
        if is_wanted { perfect_clear::first_move(position, slice).await } else { None }
    }

    fn keeps_perfect_clear(&self, position: &Position, played: Placement) -> bool {
        let (next, lock) = position.after_unchecked(played);
        lock.perfect_clear
            || Slice::whole(async |slice| perfect_clear::first_move(&next, slice).await).is_some()
    }
}

impl Bot for Modern {
    fn choose(&mut self, position: &Position) -> Result<Vec<Placement>, Forfeit> {
        Ok(self.rank(position))
    }
}
