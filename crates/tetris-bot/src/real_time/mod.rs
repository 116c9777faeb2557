//! A bot that plays in real time, by pressing and releasing buttons.

mod evaluate;
mod follower;
mod lookahead;
#[cfg(test)]
mod tests;
pub(crate) mod weights;

use std::collections::VecDeque;

use tetris_core::rules::{Fall, Gravity, LockTrigger};
use tetris_core::{Board, Event, Game, Placement, Standard, View};
use tetris_search::{RouteStart, TimedGenerator};

pub use self::follower::RouteFollower;
use self::lookahead::Lookahead;
use self::weights::{TUNED, Weights};
use crate::modern::weights::Style;
use crate::{Budget, Modern, Position};

/// A guess is trying all seven next pieces on one board. It costs about as much as this many nodes
/// of the beam search.
const NODES_FOR_A_GUESS: u64 = 10_000;
const MAX_GUESSES: u64 = 8;

/// A [`Modern`] bot with a human player's limits. It presses no faster than a tap rate, sees each
/// new piece only after a reaction time, and chooses only placements that it can reach.
///
/// ```
/// use tetris_bot::{Budget, InputSpeed, Modern, RealTimeBot, TimedGenerator};
/// use tetris_core::{Engine, Game, Rules};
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
pub struct RealTimeBot {
    bot: Modern,
    follower: RouteFollower,
    reaction: u32,
    /// Weights from the trainer, which override those for the rules.
    weights: Option<Weights>,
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
    /// A bot for a single game under the generator's rules, with no reaction time.
    pub fn new(bot: Modern, generator: TimedGenerator) -> Self {
        Self {
            bot,
            follower: RouteFollower::new(generator),
            reaction: 0,
            weights: None,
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

    #[doc(hidden)]
    pub fn with_weights(self, weights: [i32; TUNED.len()]) -> Self {
        Self { weights: Some(Weights::new(weights)), ..self }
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
        if !is_of_use || self.planned_for.replace(moment) == Some(moment) {
            return;
        }
        let position = Position::of(view).with_only_the_first(seen);
        let Some(start) = self.follower.start(view) else {
            return self.plan_initial_turn(view, position);
        };
        let early = self.chosen_early.take().filter(|_| seen == 1);
        let moves = early.map_or_else(|| self.choose(view, position, &start), |early| vec![early]);
        // Delay any drop until the bot has seen a preview, which may change its choice.
        let until_seen = self.unseen.front().filter(|_| seen == 1 && rules.previews > 0);
        let until_seen = until_seen.map_or(0, |&tick| (tick - view.ticks()) as u32);
        let between_hard_drops = if rules.drops.hard {
            self.follower.generator().input_speed().ticks_between_taps()
        } else {
            0
        };
        self.follower.aim_at(view, &moves, until_seen.max(between_hard_drops));
    }

    fn plan_initial_turn(&mut self, view: &View<'_>, position: Position) {
        let (start, board) =
            (RouteStart::entering(position.queue[0], view.level()), position.board.clone());
        self.chosen_early = self.choose(view, position, &start).first().copied();
        let route = self
            .chosen_early
            .and_then(|best| self.follower.generator().route(&board, &start, best));
        if let Some(turn) = route.and_then(|route| route.initial_turn()) {
            self.follower.keep_rotation_pressed(view.ticks(), turn);
        }
    }

    /// The placements to try, best first.
    fn choose(&self, view: &View<'_>, position: Position, start: &RouteStart) -> Vec<Placement> {
        let (generator, rules, level) = (self.follower.generator(), view.rules(), view.level());
        let plays_for_tetrises = self.bot.style(&position) == Style::Tetrises
            && (usize::from(rules.width), rules.previews, rules.hold)
                == (evaluate::WIDTH, 1, false);
        let board: Option<Board<Standard>> =
            position.board.to_capacity().ok().filter(|_| plays_for_tetrises);
        let Some(board) = board else {
            return self.bot.rank(&position.within_reach(generator, start, level));
        };
        let slides = rules.lock.trigger != LockTrigger::FailedFall;
        let tuned = Weights::new(TUNED.map(|(_, by_lock)| by_lock[usize::from(slides)]));
        // With lock delay, a piece can slide along the stack to a wall at any height.
        let fall = if slides { 6 } else { generator.rows_in_presses(level, 5).clamp(6, 16) + 1 };
        let guesses = match self.bot.budget() {
            Budget::Nodes(nodes) => (nodes / NODES_FOR_A_GUESS).min(MAX_GUESSES),
            Budget::Time(_) => MAX_GUESSES,
        };
        // With lock delay, plan the later pieces as if at 20G. That is safe at any speed, and fast
        // to search.
        let mut at_20g = rules.clone();
        at_20g.gravity = Gravity::Constant(Fall { rows: 64, ticks: 1 });
        let at_20g =
            slides.then(|| TimedGenerator::new(&at_20g, generator.input_speed()).ok()).flatten();
        let lookahead = Lookahead {
            generator,
            later: at_20g.as_ref().unwrap_or(generator),
            weights: self.weights.as_ref().unwrap_or(&tuned),
            level,
            safe_height: i32::from(rules.height) - fall as i32,
            first_moves: 4 + guesses as usize,
            boards_to_guess_from: guesses as usize / if slides { 2 } else { 1 },
        };
        lookahead.best(&board, start, position.queue.get(1).copied()).into_iter().collect()
    }
}
