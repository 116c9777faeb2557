//! One game of a batch, and the log from which its replay is made.

use std::mem;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tetris_core::rules::RandomizerKind;
use tetris_core::{Button, Capacity, Engine, Game, Input, Placement, Randomizer, Rules, Status};
use tetris_formats::{Recorder, Replay, Setup};

use super::error::BatchError;
use super::inputs::Inputs;
use super::legal::Legal;
use super::task::Task;

/// The engine of a game in a batch. All the games share one copy of the rules.
pub(super) type LiveEngine<C> = Engine<Randomizer, C, Arc<Rules>>;

/// The result of a game's last step, in Gymnasium's terms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StepResult {
    /// What the step earned.
    pub reward: f64,
    /// Whether the episode ended: the game was won or lost, no action is legal, or the last action
    /// was illegal.
    pub terminated: bool,
    /// Whether the limit on steps was reached.
    pub truncated: bool,
    /// Whether the action was not legal, and so was not played.
    pub illegal: bool,
}

impl StepResult {
    /// Whether the episode is over.
    pub fn has_ended(self) -> bool {
        self.terminated || self.truncated
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(bound = "")]
pub(super) struct Episode<C: Capacity> {
    pub engine: LiveEngine<C>,
    pub result: StepResult,
    /// The sum of this episode's rewards.
    earned: u64,
    pub log: Log,
    pub previous_log: Option<Log>,
    /// False until the first reset. The game before that is only a placeholder, so its log is not
    /// kept.
    has_been_reset: bool,
    #[serde(skip)]
    pub legal: Legal,
}

impl<C: Capacity> Episode<C> {
    pub fn new(task: &Task) -> Self {
        Self {
            engine: start(task, 0, 0),
            result: StepResult::default(),
            log: Log::default(),
            previous_log: None,
            has_been_reset: false,
            legal: Legal::default(),
            earned: 0,
        }
    }

    #[inline(never)]
    pub fn restart(&mut self, task: &Task, seed: Option<u64>) {
        let (seed, idle_ticks) =
            seed.map_or_else(|| next_start(task, self.log.seed), |seed| (seed, 0));
        if mem::replace(&mut self.has_been_reset, true) {
            // Swap the two logs, so that their allocations are reused.
            mem::swap(&mut self.log, self.previous_log.get_or_insert_default());
        }
        self.log.inputs.clear();
        (self.log.seed, self.log.idle_ticks, self.log.steps) = (seed, idle_ticks, 0);
        self.engine = start(task, seed, idle_ticks);
        self.earned = task.settings.reward.total(&self.engine.view());
        self.result = StepResult::default();
        self.legal.is_current = false;
    }

    #[inline(always)]
    pub fn step(&mut self, task: &Task, action: usize) {
        self.legal.is_current = false;
        let truncated = self.log.steps + 1 >= task.settings.max_steps;
        let input = if task.uses_keys() {
            action.checked_sub(1).map(|button| Input::Tap(Button::ALL[button]))
        } else if let Some(placement) = self.placement(task, action) {
            Some(Input::Place(placement))
        } else {
            self.result = StepResult { reward: 0.0, terminated: true, truncated, illegal: true };
            return;
        };
        self.log.steps += 1;
        if self.log.inputs.len() < task.settings.max_recorded_steps {
            self.log.inputs.push(input);
        }
        task.play(&mut self.engine, input);
        let view = self.engine.view();
        let earned = task.settings.reward.total(&view);
        let reward = (earned - mem::replace(&mut self.earned, earned)).cast_signed() as f64;
        let terminated = view.status() != Status::Playing;
        self.result = StepResult { reward, terminated, truncated, illegal: false };
    }

    /// The idle ticks of this episode and of the previous one.
    pub fn idle_ticks(&self) -> [u8; 2] {
        [self.log.idle_ticks, self.previous_log.as_ref().map_or(0, |log| log.idle_ticks)]
    }

    pub fn set_idle_ticks(&mut self, [current, previous]: [u8; 2]) {
        self.log.idle_ticks = current;
        self.previous_log.iter_mut().for_each(|log| log.idle_ticks = previous);
    }

    /// The placement that an action stands for, if it is legal.
    #[inline]
    pub fn placement(&self, task: &Task, action: usize) -> Option<Placement> {
        self.legal.placement(task, action)
    }
}

fn start<C: Capacity>(task: &Task, seed: u64, idle_ticks: u8) -> LiveEngine<C> {
    let builder = Engine::builder(Arc::clone(&task.rules)).capacity().seed(seed);
    let mut engine = builder.build().expect("the task has checked its rules");
    task.begin(&mut engine, idle_ticks);
    engine
}

/// The seed of a game's next episode, and the ticks to let pass before that episode begins.
///
/// The seed is one step of Knuth's MMIX generator. Simply adding 1 would give the seed of the next
/// game in the batch.
///
/// Seeds reach only every seventh state of the NES randomizer's register. The register steps on
/// each tick, so waiting 0 to 6 ticks reaches the states in between.
fn next_start(task: &Task, seed: u64) -> (u64, u8) {
    let seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
    let is_nes = task.rules.randomizer == RandomizerKind::Nes;
    (seed, if is_nes { ((seed >> 32) % 7) as u8 } else { 0 })
}

/// The replay of a whole game, or an error if the game outlasted its recording.
pub fn whole_replay(recorder: &Recorder) -> Result<Replay, BatchError> {
    if recorder.is_full() { Err(BatchError::TooLongToRecord) } else { Ok(recorder.replay()) }
}

/// The seed and inputs of an episode, which are enough to rebuild its replay. This is far cheaper
/// to keep than a [`Recorder`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Log {
    seed: u64,
    /// The ticks that passed before the episode began. See [`next_start`]. A batch saves these
    /// after all its episodes, so that states saved without them still load.
    #[serde(skip)]
    idle_ticks: u8,
    steps: u64,
    /// The input of each step, for up to `max_recorded_steps` steps.
    inputs: Inputs,
}

impl Log {
    pub fn replay(&self, task: &Task) -> Result<Replay, BatchError> {
        if self.steps > self.inputs.len() as u64 {
            return Err(BatchError::NotRecorded { steps: self.steps, limit: self.inputs.len() });
        }
        let mut recorder = Recorder::start(Setup::new(Rules::clone(&task.rules), self.seed))?;
        task.begin(&mut recorder, self.idle_ticks);
        self.inputs.iter().for_each(|input| task.play(&mut recorder, input));
        whole_replay(&recorder)
    }
}
