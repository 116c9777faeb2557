//! An episode's seed, start and inputs, from which its replay is made on request.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tetris_core::duel::Duel;
use tetris_core::{Game, Input, Rules};
use tetris_formats::{Recorder, Replay};

use super::driver::Driver;
use super::error::BatchError;
use super::inputs::Inputs;
use super::start::Start;
use super::task::Task;
use super::versus::{play_round, reseed_duel};

/// The replay of a whole game, or an error if the game outlasted its recording.
pub fn whole_replay(recorder: &Recorder) -> Result<Replay, BatchError> {
    if recorder.is_full() { Err(BatchError::TooLongToRecord) } else { Ok(recorder.replay()) }
}

/// The start and the inputs of an episode, which are enough to rebuild its replay. This is far
/// cheaper to keep than a [`Recorder`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Log {
    pub seed: u64,
    /// Stored separately, by `saved.rs`.
    #[serde(skip)]
    pub origin: Origin,
    pub steps: u64,
    /// The input of each step, for up to `max_recorded_steps` steps. In a match, each step has the
    /// opponent's input too.
    pub inputs: Inputs,
}

/// What decides an episode's pieces and first board, besides its seed.
#[derive(Clone, Debug, Default)]
pub(super) struct Origin {
    /// The ticks that passed before the episode began.
    pub idle_ticks: u8,
    pub start: Option<Arc<Start>>,
    pub reseeds: Vec<Reseed>,
}

/// A new seed for the unseen pieces.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Reseed {
    after_steps: u64,
    seed: u64,
}

impl Log {
    #[inline(always)]
    pub fn record<const SEATS: usize>(&mut self, task: &Task, inputs: [Option<Input>; SEATS]) {
        self.steps += 1;
        if self.inputs.len() / SEATS < task.settings.max_recorded_steps {
            inputs.into_iter().for_each(|input| self.inputs.push(input));
        }
    }

    pub fn record_reseed(&mut self, task: &Task, seed: u64) {
        let has_no_replay = self.steps > self.recorded_steps(task) as u64;
        let (reseeds, after_steps) = (&mut self.origin.reseeds, self.steps);
        // The last seed is of no use once it is replaced before a step, or if there is no replay.
        reseeds.pop_if(|last| last.after_steps == after_steps || has_no_replay);
        reseeds.push(Reseed { after_steps, seed });
    }

    fn recorded_steps(&self, task: &Task) -> usize {
        self.inputs.len() / if task.settings.opponent.is_some() { 2 } else { 1 }
    }

    pub fn latest_seed(&self) -> u64 {
        self.origin.reseeds.last().map_or(self.seed, |reseed| reseed.seed)
    }

    /// For each step and then for the present moment, the seed that was given just before it.
    fn reseeds(&self) -> impl Iterator<Item = Option<u64>> {
        let mut reseeds = self.origin.reseeds.iter().peekable();
        (0..=self.steps).map(move |step| Some(reseeds.next_if(|it| it.after_steps == step)?.seed))
    }

    pub fn replay(&self, task: &Task) -> Result<Replay, BatchError> {
        let recorded = self.recorded_steps(task);
        if self.steps > recorded as u64 {
            return Err(BatchError::NotRecorded { steps: self.steps, limit: recorded });
        }
        let start = self.origin.start.clone().unwrap_or_default();
        let mut recorder = Recorder::start(start.setup(Rules::clone(&task.rules), self.seed))?;
        task.begin(&mut recorder, self.origin.idle_ticks);
        let mut inputs = self.inputs.iter();
        if task.settings.opponent.is_some() {
            let mut duel = Duel::new([recorder.clone(), recorder], self.seed);
            for seed in self.reseeds() {
                seed.into_iter().for_each(|seed| reseed_duel(&mut duel, seed));
                if let (Some(Some(ours)), Some(Some(theirs))) = (inputs.next(), inputs.next()) {
                    play_round(task, &mut duel, [ours, theirs]);
                }
            }
            return whole_replay(&duel.games()[0]);
        }
        let mut driver = Driver::begin(task, &mut recorder, self.seed);
        for seed in self.reseeds() {
            if let Some(seed) = seed {
                recorder.reseed(seed);
                driver.iter_mut().for_each(|driver| driver.reseed(seed));
            }
            match (inputs.next(), &mut driver) {
                (Some(input), Some(driver)) => driver.play(task, &mut recorder, input),
                (Some(input), None) => task.play(&mut recorder, input),
                (None, _) => {}
            }
        }
        whole_replay(&recorder)
    }
}
