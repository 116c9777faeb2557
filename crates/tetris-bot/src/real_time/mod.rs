//! A bot that plays in real time, by pressing and releasing buttons.

mod evaluate;
mod follower;
mod lookahead;
mod planner;
#[cfg(test)]
mod tests;
pub(crate) mod weights;

use std::collections::VecDeque;

use tetris_core::{Event, Game, Placement, View};
use tetris_search::{RouteStart, TimedGenerator};

use self::follower::RouteFollower;
pub use self::planner::Planner;
use self::weights::Weights;
use crate::weights::TGM;
use crate::{Modern, Position};

/// A [`Modern`] bot with a human player's limits. It presses no faster than a tap rate, sees each
/// new piece only after a reaction time, and chooses only placements that it can reach. Any other
/// [`Planner`] can choose the placements instead.
///
/// ```
/// use tetris_bot::{Budget, Modern, RealTimeBot};
/// use tetris_core::{Engine, Game, Rules};
/// use tetris_search::{InputSpeed, TimedGenerator};
///
/// let mut rules = Rules::nes();
/// rules.levels.start = 18;
/// let generator = TimedGenerator::new(&rules, InputSpeed::tapping(&rules, 12)?)?;
/// let mut bot = RealTimeBot::new(Modern::new(Budget::Nodes(20_000)), generator).with_reaction(21);
/// let mut game = Engine::new(rules, 1)?;
/// bot.play(&mut game, 60 * 60, &mut |_| {});
/// assert!(!game.is_over() && game.view().lines() > 10);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct RealTimeBot<P = Modern> {
    planner: P,
    follower: RouteFollower,
    reaction: u32,
    /// How many pieces have left the queue.
    dealt: Option<u32>,
    /// For each piece that the bot has not yet seen, the tick at which its reaction time ends.
    unseen: VecDeque<u64>,
    planned_for: Option<Moment>,
    /// The placement chosen before the piece spawned, in order to plan an initial rotation.
    chosen_early: Option<Placement>,
}

/// When any of this changes, the bot plans again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Moment {
    pieces: u32,
    is_in_play: bool,
    can_hold: bool,
    pieces_seen: usize,
}

impl RealTimeBot {
    /// Plays for tetrises with these weights, in the order of
    /// [`tuning::TGM`](crate::tuning::TGM).
    #[must_use]
    pub fn with_weights(mut self, weights: [i32; TGM.len()]) -> Self {
        self.planner.real_time_weights = Some(Weights::new(weights));
        self
    }
}

impl<P: Planner> RealTimeBot<P> {
    /// A bot for a single game under the generator's rules, with no reaction time.
    pub fn new(planner: P, generator: TimedGenerator) -> Self {
        Self {
            planner,
            follower: RouteFollower::new(generator),
            reaction: 0,
            dealt: None,
            unseen: VecDeque::new(),
            planned_for: None,
            chosen_early: None,
        }
    }

    /// Sets the reaction time: the bot sees each new preview this many ticks late. If the rules
    /// have no previews, it sees the piece in play late instead.
    #[must_use]
    pub fn with_reaction(self, ticks: u32) -> Self {
        Self { reaction: ticks, ..self }
    }

    /// The planner.
    pub fn planner(&self) -> &P {
        &self.planner
    }

    /// The planner, to change between calls to [`act`](Self::act).
    pub fn planner_mut(&mut self) -> &mut P {
        &mut self.planner
    }

    /// Plays for `ticks` ticks, or until the game ends.
    pub fn play(
        &mut self,
        game: &mut (impl Game + ?Sized),
        mut ticks: u32,
        emit: &mut dyn FnMut(Event),
    ) {
        while ticks > 0 && !game.is_over() {
            let passing = self.act(game, emit).map_or(ticks, |wait| wait.min(ticks));
            game.advance(passing, emit);
            ticks -= passing;
        }
    }

    /// Sends the inputs that are due on this tick, and returns how many ticks may pass before the
    /// next call. `None` means that the game is over, or that no input or timer is pending.
    pub fn act(
        &mut self,
        game: &mut (impl Game + ?Sized),
        emit: &mut dyn FnMut(Event),
    ) -> Option<u32> {
        if game.view().piece().is_none() {
            self.follower.press_what_is_due(game, emit);
        }
        // A hard drop or a hold can bring another piece within the tick.
        while !game.is_over() && {
            self.plan(&game.view());
            self.follower.press_what_is_due(game, emit)
        } {}
        let (view, now) = (game.view(), game.view().ticks());
        let next_seen = self.unseen.front().map(|&tick| tick.saturating_sub(now) as u32);
        let waits = [self.follower.ticks_until_input(now), next_seen, view.ticks_until_change()];
        waits.into_iter().flatten().min().map(|ticks| ticks.max(1)).filter(|_| !game.is_over())
    }

    /// Notes any newly dealt pieces, and returns how many pieces the bot has seen, counting the
    /// piece in play and the previews.
    fn update_seen_pieces(&mut self, view: &View<'_>) -> usize {
        let (now, in_play) = (view.ticks(), view.piece().is_some());
        let dealt = view.pieces() + u32::from(view.held().is_some()) + u32::from(in_play);
        for _ in self.dealt.replace(dealt).unwrap_or(dealt.saturating_sub(1))..dealt {
            self.unseen.push_back(now + u64::from(self.reaction));
        }
        self.unseen.retain(|&tick| tick > now);
        (usize::from(in_play) + view.previews().count()).saturating_sub(self.unseen.len())
    }

    fn plan(&mut self, view: &View<'_>) {
        let (seen, rules) = (self.update_seen_pieces(view), view.rules());
        // Once two pieces have been seen, seeing another is no reason to plan again.
        let moment = Moment {
            pieces: view.pieces(),
            is_in_play: view.piece().is_some(),
            can_hold: view.can_hold(),
            pieces_seen: seen.min(2),
        };
        let is_of_use = seen > 0 && (moment.is_in_play || rules.rotation.initial);
        if !is_of_use || self.planned_for == Some(moment) {
            return;
        }
        let generator = self.follower.generator();
        let until_seen = self.unseen.front().map_or(0, |&tick| (tick - view.ticks()) as u32);
        let position =
            Position::of(view).with_only_the_first(seen).at_the_speed_of(view, generator);
        let position = Position { ticks_until_seen: until_seen, ..position };
        let in_play = self.follower.start(view);
        let start =
            in_play.unwrap_or_else(|| RouteStart::entering(position.queue[0], view.level()));
        let early = self.chosen_early.take().filter(|_| in_play.is_some() && seen == 1);
        let moves = early.map(|early| vec![early]);
        let Some(moves) = moves.or_else(|| self.planner.plan(view, position, generator, &start))
        else {
            return;
        };
        self.planned_for = Some(moment);
        if in_play.is_none() {
            self.chosen_early = moves.first().copied();
            return self.plan_initial_turn(view, &start);
        }
        // Delay any drop until the bot has seen a preview, which may change its choice.
        let until_seen = if seen == 1 && rules.previews > 0 { until_seen } else { 0 };
        let between_hard_drops =
            if rules.drops.hard { generator.input_speed().ticks_between_taps() } else { 0 };
        let drop_after =
            until_seen.max(between_hard_drops).max(self.planner.ticks_before_drop(view));
        self.follower.aim_at(view, &moves, drop_after);
    }

    fn plan_initial_turn(&mut self, view: &View<'_>, start: &RouteStart) {
        if let Some(best) = self.chosen_early
            && let Some(route) =
                self.follower.generator().route(Position::of(view).board(), start, best)
            && let Some(turn) = route.initial_turn()
        {
            self.follower.keep_rotation_pressed(view.ticks(), turn);
        }
    }
}
