//! A batch of games that step together, one action each, and write their observations into arrays.

mod codes;
mod drops;
mod episode;
mod error;
mod inputs;
mod legal;
mod observe;
mod picture;
mod refresh;
mod task;
#[cfg(test)]
mod tests;
mod workers;

use rayon::prelude::*;
use tetris_core::{Capacity, Engine, Full, Game, Placement, View};
use tetris_formats::Replay;

pub use self::codes::Codes;
use self::episode::Episode;
pub use self::episode::{StepResult, whole_replay};
pub use self::error::BatchError;
pub use self::observe::Observations;
pub use self::picture::ROWS_ABOVE;
use self::refresh::refresh;
use self::task::Task;
pub use self::task::{Actions, Afterstates, BoardFormat, Reward, Settings};
use self::workers::Workers;

/// How many games a thread takes at a time. That is enough to fill the move generator's SIMD
/// vectors with boards, for each kind of piece.
const GAMES_IN_A_CHUNK: usize = 256;

/// Many games with the same settings. Each game depends only on its own seed and actions, so the
/// results are the same for any number of threads.
///
/// The smallest capacity that fits the rules is the fastest, as more games stay in the cache.
#[derive(Debug)]
pub struct Batch<C: Capacity = Full> {
    task: Task,
    episodes: Vec<Episode<C>>,
    workers: Workers,
}

impl<C: Capacity> Batch<C> {
    /// Creates a batch of `games` games. They all use seed 0 until they are [reset](Self::reset).
    pub fn new(settings: Settings, games: usize, threads: usize) -> Result<Self, BatchError> {
        let task = Task::new(settings)?;
        Engine::builder(&*task.rules).capacity::<C>().build()?;
        let mut first = [Episode::new(&task)];
        refresh(&task, &mut first);
        let [first] = first;
        Ok(Self { episodes: vec![first; games], task, workers: Workers::new(threads) })
    }

    /// The number of actions, legal or not.
    pub fn action_count(&self) -> usize {
        self.task.action_count
    }

    /// The shape of the array that shows one board.
    pub fn board_shape(&self) -> Vec<usize> {
        self.task.painter.dimensions()
    }

    /// The ticks that pass in one step, not counting any delay between pieces.
    pub fn ticks_per_step(&self) -> u32 {
        self.task.ticks_per_step
    }

    /// Starts a new episode in each game that is `chosen`. If a game's entry in `seeds` is `None`,
    /// its new seed is derived from its previous one.
    pub fn reset(
        &mut self,
        chosen: &[bool],
        seeds: &[Option<u64>],
        observations: Observations<'_>,
    ) -> Result<(), BatchError> {
        self.check_one_each("reset_mask", chosen.len())?;
        self.check_one_each("seed", seeds.len())?;
        self.update(observations, |task, index, episode| {
            if chosen[index] {
                episode.restart(task, seeds[index]);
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
        self.update(
            observations,
            #[inline(always)]
            |task, index, episode| match episode.result.has_ended() {
                true => episode.restart(task, None),
                false => episode.step(task, actions[index] as usize),
            },
        )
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
        let log = if previous { episode.previous_log.as_ref() } else { Some(&episode.log) };
        log.ok_or(BatchError::NoPreviousEpisode { game })?.replay(&self.task)
    }

    /// Serialises the state of every game, for [`restore`](Self::restore).
    pub fn save(&self) -> Result<Vec<u8>, BatchError> {
        let idle_ticks = Vec::from_iter(self.episodes.iter().map(Episode::idle_ticks));
        postcard::to_allocvec(&(&self.episodes, idle_ticks)).map_err(|_| BatchError::BadState)
    }

    /// Restores a state that was saved by a batch with the same settings.
    pub fn restore(&mut self, saved: &[u8]) -> Result<(), BatchError> {
        let (mut episodes, rest): (Vec<Episode<C>>, _) =
            postcard::take_from_bytes(saved).map_err(|_| BatchError::BadState)?;
        // Release 0.1 saved no idle ticks, and kept the score cap whatever the reward.
        if !rest.is_empty() {
            let idle_ticks: Vec<[u8; 2]> =
                postcard::from_bytes(rest).map_err(|_| BatchError::BadState)?;
            episodes
                .iter_mut()
                .zip(idle_ticks)
                .for_each(|(game, ticks)| game.set_idle_ticks(ticks));
        }
        let has_our_rules = |episode: &Episode<C>| {
            let mut rules = episode.engine.rules().clone();
            rules.score_cap = self.task.rules.score_cap;
            // Earlier releases did not give soft drop to rules that lose their gravity.
            if rules.drops.soft == self.task.settings.rules.drops.soft {
                rules.drops.soft = self.task.rules.drops.soft;
            }
            rules == *self.task.rules
        };
        if episodes.len() != self.episodes.len() || !episodes.iter().all(has_our_rules) {
            return Err(BatchError::BadState);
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

    /// Applies `change` to each game, then finds its legal actions and writes its observation.
    fn update(
        &mut self,
        mut observations: Observations<'_>,
        change: impl Fn(&Task, usize, &mut Episode<C>) + Sync,
    ) -> Result<(), BatchError> {
        let task = &self.task;
        observations.check(task, self.episodes.len())?;
        let lengths = Observations::lengths(task);
        let chunks =
            self.episodes.chunks_mut(GAMES_IN_A_CHUNK).enumerate().map(|(chunk, games)| {
                (chunk * GAMES_IN_A_CHUNK, observations.split_off(lengths, games.len()), games)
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
