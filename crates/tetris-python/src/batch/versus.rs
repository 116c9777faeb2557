//! Episodes against an opponent.
//!
//! Each episode has a whole [`Duel`], and plays its seat 0. No seat has an advantage, so two
//! learners can each be seat 0 of their own copy, and be told the other's moves.

use serde::{Deserialize, Serialize};
use tetris_bot::Position;
use tetris_core::duel::{Duel, Verdict};
use tetris_core::{Capacity, Event, Game, Input, Placement};

use super::driver::seed_of_new_holes;
use super::episode::{Episode, StepResult};
use super::player::BuiltInBot;
use super::start::LiveEngine;
use super::task::{Reward, Task};

/// Whom the games of a batch play against.
#[derive(Clone, Debug)]
pub enum Opponent {
    /// Each game has its own match against this bot.
    Bot(BuiltInBot),
    /// The batch has two games, which play each other. They must be reset together and alike.
    OtherGame,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(bound = "")]
pub(super) struct Match<C: Capacity> {
    pub duel: Duel<LiveEngine<C>>,
    /// Once it is over: 1 if seat 0 won, -1 if it lost, and 0 for a draw.
    pub outcome: Option<i8>,
}

impl<C: Capacity> Match<C> {
    pub fn new(game: &LiveEngine<C>, seed: u64) -> Self {
        Self { duel: Duel::new([game.clone(), game.clone()], seed), outcome: None }
    }

    /// Whether `other` is this match, seen from the other seat.
    pub fn mirrors(&self, other: &Self) -> bool {
        let ([ours, theirs], [their_own, our_copy]) = (self.duel.games(), other.duel.games());
        ours == our_copy && theirs == their_own && self.outcome == other.outcome.map(|it| -it)
    }
}

/// Both seats place a piece at the same moment, and time passes up to their next decisions. Live
/// games and replays both go through this.
pub(super) fn play_round(task: &Task, duel: &mut Duel<impl Game>, inputs: [Input; 2]) {
    (0..).zip(inputs).for_each(|(seat, input)| duel.seat(seat).input(input, &mut Event::ignore));
    (0..2).for_each(|seat| duel.seat(seat).wait_for_piece());
    duel.seat(0).wait(task.ticks_per_step);
}

/// Draws both seats' unseen pieces, and the holes of garbage not yet sent, from `seed`.
pub(super) fn reseed_duel(duel: &mut Duel<impl Game + Clone>, seed: u64) {
    // Between two rounds no garbage is on its way, so a new duel loses nothing.
    *duel = Duel::new(duel.games().clone(), seed_of_new_holes(seed));
    duel.games_mut().iter_mut().for_each(|game| game.reseed(seed));
}

impl<C: Capacity> Episode<C> {
    /// Plays a round. `other_game` is the move of [`Opponent::OtherGame`]. A seat without a legal
    /// move loses, and then neither move is played.
    pub(super) fn step_against(
        &mut self,
        task: &Task,
        action: usize,
        other_game: Option<Placement>,
    ) {
        let ours = self.placement(task, action);
        let truncated = self.begin_step(task);
        let Some(versus) = &mut self.versus else { return };
        let theirs = match &task.settings.opponent {
            Some(Opponent::Bot(bot)) => {
                bot.best(&Position::of(&versus.duel.games()[1].view())).ok().flatten()
            }
            _ => other_game,
        };
        let (Some(ours), Some(theirs)) = (ours, theirs) else {
            self.result = StepResult { truncated, illegal: ours.is_none(), ..Default::default() };
            return self.end_match(task, i8::from(ours.is_some()) - i8::from(theirs.is_some()));
        };
        let inputs = [ours, theirs].map(Input::Place);
        self.log.record(task, inputs.map(Some));
        play_round(task, &mut versus.duel, inputs);
        self.engine.clone_from(&versus.duel.games()[0]);
        let verdict = versus.duel.verdict();
        self.end_step(task, truncated);
        match verdict {
            Some(Verdict::Winner(seat)) => self.end_match(task, if seat == 0 { 1 } else { -1 }),
            Some(Verdict::Draw) => self.end_match(task, 0),
            None => {}
        }
    }

    fn end_match(&mut self, task: &Task, outcome: i8) {
        self.versus.iter_mut().for_each(|versus| versus.outcome = Some(outcome));
        self.result.terminated = true;
        self.legal.mask.fill(0);
        if task.settings.reward == Reward::Win {
            self.result.reward = outcome.into();
        }
    }
}

/// Ends each match in which a learner has just been found to have no legal action.
#[inline(never)]
pub(super) fn end_stuck_matches<C: Capacity>(task: &Task, episodes: &mut [Episode<C>]) {
    let is_stuck = |episode: &Episode<C>| {
        episode.result.terminated && episode.versus.as_ref().is_some_and(|it| it.outcome.is_none())
    };
    for learners in episodes.chunks_mut(if task.is_pair() { 2 } else { 1 }) {
        let stuck = [0, 1].map(|seat| i8::from(learners.get(seat).is_some_and(is_stuck)));
        for (seat, episode) in learners.iter_mut().enumerate().filter(|_| stuck != [0, 0]) {
            episode.end_match(task, stuck[1 - seat] - stuck[seat]);
        }
    }
}
