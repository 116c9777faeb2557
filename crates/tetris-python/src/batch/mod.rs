//! A batch of games that step together, one action each, and write their observations into arrays.

mod codes;
mod driver;
mod drops;
mod episode;
mod error;
mod inputs;
mod legal;
mod log;
mod observe;
mod picture;
mod player;
mod refresh;
mod saved;
mod start;
mod state;
mod task;
#[cfg(test)]
mod tests;
mod threats;
mod timed;
mod versus;
mod workers;

use std::slice;
use std::sync::Arc;

use rayon::prelude::*;
use tetris_bot::placing;
use tetris_core::{Capacity, Engine, Full, Game, Placement, Rules, View};
use tetris_formats::Replay;

pub use self::codes::Codes;
use self::episode::Episode;
pub use self::episode::StepResult;
pub use self::error::BatchError;
pub use self::log::whole_replay;
pub use self::observe::Observations;
pub use self::picture::ROWS_ABOVE;
pub use self::player::BuiltInBot;
use self::refresh::refresh;
pub use self::start::Start;
use self::state::SharedSettings;
pub use self::state::State;
use self::task::Task;
pub use self::task::{Actions, Afterstates, BoardFormat, Reward, Settings};
pub use self::threats::Threats;
pub use self::timed::Reflexes;
pub use self::versus::Opponent;
use self::workers::Workers;

/// A change to one game of a batch, which is given with its index.
type Change<'a, C> = &'a (dyn Fn(&Task, usize, &mut Episode<C>) + Sync);

/// Many games with the same settings. Each game depends only on its own seed and actions, so the
/// results are the same for any number of threads.
///
/// The smallest capacity that fits the rules is the fastest, as more games stay in the cache.
#[derive(Debug)]
pub struct Batch<C: Capacity = Full> {
    task: Task,
    shared_settings: Arc<SharedSettings>,
    episodes: Vec<Episode<C>>,
    workers: Workers,
}

impl<C: Capacity> Batch<C> {
    /// Creates a batch of `games` games. They all use seed 0 until they are [reset](Self::reset).
    pub fn new(settings: Settings, games: usize, threads: usize) -> Result<Self, BatchError> {
        let task = Task::new(settings)?;
        Engine::builder(&*task.rules).capacity::<C>().build()?;
        check_starts::<C>(&task, &task.settings.starts)?;
        if task.is_pair() {
            BatchError::check_length("a match", games, 2)?;
        }
        let mut first = [Episode::new(&task)];
        refresh(&task, &mut first);
        let ([first], shared_settings) = (first, SharedSettings::of(&task.settings).into());
        Ok(Self {
            episodes: vec![first; games],
            task,
            shared_settings,
            workers: Workers::new(threads),
        })
    }

    /// The number of actions, legal or not.
    pub fn action_count(&self) -> usize {
        self.task.action_count
    }

    /// The shape of the array that shows one board.
    pub fn board_shape(&self) -> Vec<usize> {
        self.task.painter.dimensions()
    }

    /// The ticks that pass in one step, not counting any delay between pieces. With
    /// [`Reflexes`] each step lasts as long as its presses, and this is only a pace to show it at.
    pub fn ticks_per_step(&self) -> u32 {
        match self.task.timing {
            Some(_) => placing::ticks_per_piece(&self.task.rules),
            None => self.task.ticks_per_step,
        }
    }

    /// Starts a new episode in each game that is `chosen`. If a game's entry in `seeds` is `None`,
    /// its new seed is derived from its previous one. An entry in `starts` replaces the game's usual
    /// start, for this episode only.
    pub fn reset(
        &mut self,
        chosen: &[bool],
        seeds: &[Option<u64>],
        starts: &[Option<Arc<Start>>],
        observations: Observations<'_>,
    ) -> Result<(), BatchError> {
        self.check_one_each("reset_mask", chosen.len())?;
        self.check_one_each("seed", seeds.len())?;
        check_starts::<C>(&self.task, starts)?;
        self.update_by(observations, &|task, index, episode| {
            if chosen[index] {
                let start = starts.get(index).and_then(Option::as_ref);
                episode.restart(task, seeds[index], start.or(task.start_of(index)));
            }
        })
    }

    /// Takes one action in each game. If a game's episode has ended, that game starts a new episode
    /// instead when `autoreset` is true, and the call fails otherwise. A failed call changes no
    /// game.
    pub fn step(
        &mut self,
        actions: &[i64],
        autoreset: bool,
        observations: Observations<'_>,
    ) -> Result<(), BatchError> {
        self.check_one_each("actions", actions.len())?;
        let count = self.action_count();
        if let Some(game) = actions.iter().position(|action| !(0..count as i64).contains(action)) {
            return Err(BatchError::NoSuchAction { game, action: actions[game], count });
        }
        if !autoreset && let Some(game) = self.results().position(StepResult::has_ended) {
            return Err(BatchError::NeedsReset { game });
        }
        if self.task.settings.opponent.is_some() {
            return self.step_matches(actions, observations);
        }
        self.update(
            observations,
            #[inline(always)]
            |task, index, episode| match episode.result.has_ended() {
                true => episode.restart(task, None, task.start_of(index)),
                false => episode.step(task, actions[index] as usize),
            },
        )
    }

    fn step_matches(
        &mut self,
        actions: &[i64],
        observations: Observations<'_>,
    ) -> Result<(), BatchError> {
        let pair = self.episodes.iter().zip(actions).filter(|_| self.task.is_pair());
        let moves = Vec::from_iter(pair.map(|(game, &it)| game.placement(&self.task, it as usize)));
        self.update_by(observations, &|task, index, episode| match episode.result.has_ended() {
            true => episode.restart(task, None, task.start_of(index)),
            false => {
                let other_game = moves.get(index ^ 1).copied().flatten();
                episode.step_against(task, actions[index] as usize, other_game);
            }
        })
    }

    /// Writes the observations of the games as they are.
    pub fn observe(&mut self, observations: Observations<'_>) -> Result<(), BatchError> {
        self.update_by(observations, &|_, _, _| {})
    }

    /// Writes what the games' observations say about garbage and opponents.
    pub fn observe_threats(&self, threats: Threats<'_>) -> Result<(), BatchError> {
        threats.write(&self.task, &self.episodes)
    }

    /// The state of one game.
    pub fn state(&mut self, game: usize) -> Result<State<C>, BatchError> {
        self.episode(game)?;
        Ok(State::of(&self.shared_settings, &mut self.episodes[game]))
    }

    /// Puts each game that has an entry in that state. A failed call changes no game.
    pub fn set_states(&mut self, states: &[Option<&State<C>>]) -> Result<(), BatchError> {
        self.check_one_each("state", states.len())?;
        states
            .iter()
            .flatten()
            .try_for_each(|state| self.shared_settings.check_same(&state.shared_settings))?;
        if self.task.is_pair() {
            let seat = |index: usize| states[index]?.episode.versus.as_deref();
            if !seat(0).zip(seat(1)).is_some_and(|(first, second)| first.mirrors(second)) {
                return Err(BatchError::NotOneMatch);
            }
        }
        for (episode, state) in self.episodes.iter_mut().zip(states) {
            state.iter().for_each(|state| state.copy_to(episode));
            // An unpickled state has no legal actions yet.
            if !episode.legal.is_current {
                refresh(&self.task, slice::from_mut(episode));
            }
        }
        Ok(())
    }

    /// Gives each game that has an entry new unseen pieces. What its player can see stays the same.
    pub fn reseed(&mut self, seeds: &[Option<u64>]) -> Result<(), BatchError> {
        self.check_one_each("seed", seeds.len())?;
        for (episode, seed) in self.episodes.iter_mut().zip(seeds) {
            seed.iter().for_each(|&seed| episode.reseed(&self.task, seed));
        }
        Ok(())
    }

    /// The result of each game's last step.
    pub fn results(&self) -> impl ExactSizeIterator<Item = StepResult> {
        self.episodes.iter().map(|episode| episode.result)
    }

    /// Whether any game has more tucks and spins available than there are spare actions.
    pub fn has_left_out_placements(&self) -> bool {
        self.task.settings.actions == Actions::Placements
            && self.episodes.iter().any(|episode| episode.legal.has_left_out)
    }

    /// A view of one game.
    pub fn view(&self, game: usize) -> Result<View<'_>, BatchError> {
        Ok(self.episode(game)?.engine.view())
    }

    /// The placement that each action of one game stands for, or `None` where it is not legal.
    pub fn placements(&self, game: usize) -> Result<Vec<Option<Placement>>, BatchError> {
        let episode = self.episode(game)?;
        Ok((0..self.action_count()).map(|action| episode.placement(&self.task, action)).collect())
    }

    /// A replay of one game's current episode or, with `previous`, of the episode before it.
    pub fn replay(&self, game: usize, previous: bool) -> Result<Replay, BatchError> {
        let episode = self.episode(game)?;
        let log = if previous { episode.previous_log.as_deref() } else { Some(&episode.log) };
        log.ok_or(BatchError::NoPreviousEpisode { game })?.replay(&self.task)
    }

    /// Serialises the state of every game, for [`restore`](Self::restore).
    pub fn save(&self) -> Result<Vec<u8>, BatchError> {
        saved::write(&self.episodes)
    }

    /// Restores a state that was saved by a batch with the same settings.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<(), BatchError> {
        let mut episodes = saved::read(bytes)?;
        let rules_of = |episode: &Episode<C>| {
            let mut rules = episode.engine.rules().clone();
            // Older states have the score cap whatever the reward.
            rules.score_cap = self.task.rules.score_cap;
            // Older states lack the soft drop that rules get when they lose their gravity.
            if rules.drops.soft == self.task.settings.rules.drops.soft {
                rules.drops.soft = self.task.rules.drops.soft;
            }
            rules
        };
        let rules = episodes.first().map(rules_of).ok_or(BatchError::BadState)?;
        if episodes.len() != self.episodes.len()
            || episodes.iter().any(|episode| rules_of(episode) != rules)
            || rules.clone().corrected() != Rules::clone(&self.task.rules).corrected()
        {
            return Err(BatchError::BadState);
        }
        // The games of an earlier release play on without the corrections that were made since.
        if rules != *self.task.rules {
            self.task = Task::new(Settings { rules, ..self.task.settings.clone() })?;
            self.shared_settings = SharedSettings::of(&self.task.settings).into();
        }
        refresh(&self.task, &mut episodes);
        self.episodes = episodes;
        Ok(())
    }

    fn episode(&self, game: usize) -> Result<&Episode<C>, BatchError> {
        self.episodes.get(game).ok_or(BatchError::NoSuchGame { game, games: self.episodes.len() })
    }

    fn check_one_each(&self, name: &'static str, found: usize) -> Result<(), BatchError> {
        BatchError::check_length(name, found, self.episodes.len())
    }

    /// Like [`update`](Self::update), but compiled once for all the changes that need no inlining.
    fn update_by(
        &mut self,
        observations: Observations<'_>,
        change: Change<'_, C>,
    ) -> Result<(), BatchError> {
        self.update(observations, change)
    }

    /// Applies `change` to each game, then finds its legal actions and writes its observation.
    fn update(
        &mut self,
        mut observations: Observations<'_>,
        change: impl Fn(&Task, usize, &mut Episode<C>) + Sync,
    ) -> Result<(), BatchError> {
        let task = &self.task;
        observations.check(task, self.episodes.len())?;
        let (lengths, each) = (Observations::lengths(task), task.games_in_a_chunk());
        let chunks = self.episodes.chunks_mut(each).enumerate().map(|(chunk, games)| {
            (chunk * each, observations.split_off(lengths, games.len()), games)
        });
        let work = |(first, observations, games): (usize, Observations<'_>, &mut [Episode<C>])| {
            (first..).zip(games.iter_mut()).for_each(|(index, game)| change(task, index, game));
            refresh(task, games);
            observations.write(task, games);
        };
        match self.workers.pool()? {
            None => chunks.for_each(work),
            Some(pool) => {
                let chunks = Vec::from_iter(chunks);
                pool.install(|| chunks.into_par_iter().for_each(work));
            }
        }
        Ok(())
    }
}

fn check_starts<C: Capacity>(task: &Task, starts: &[Option<Arc<Start>>]) -> Result<(), BatchError> {
    // Games usually share one start, which needs only one check.
    let mut starts = Vec::from_iter(starts.iter().flatten());
    starts.dedup_by(|a, b| Arc::ptr_eq(a, b));
    starts.into_iter().try_for_each(|start| start.check::<C>(&task.rules))
}
