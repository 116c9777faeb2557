//! One game of a batch.

use std::mem;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tetris_core::rules::RandomizerKind;
use tetris_core::{Button, Capacity, Game, Input, Placement, Status};

use super::driver::Driver;
use super::legal::Legal;
use super::log::{Log, Origin};
use super::start::{self, LiveEngine, Start};
use super::task::{Actions, Task};
use super::versus::{Match, reseed_duel};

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

/// One game. Do not reorder the fields: pickles store them in this order. `saved.rs` stores those that
/// serde skips.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(bound = "")]
pub(super) struct Episode<C: Capacity> {
    /// In a match, this is a copy of the duel's seat 0.
    pub engine: LiveEngine<C>,
    pub result: StepResult,
    /// The sum of this episode's rewards.
    earned: u64,
    pub log: Log,
    /// Boxed, as every byte of an episode counts against the processor's cache.
    pub previous_log: Option<Box<Log>>,
    /// False until the first reset. The game before that is only a placeholder, so its log is not
    /// kept.
    has_been_reset: bool,
    #[serde(skip)]
    pub legal: Legal,
    #[serde(skip)]
    pub driver: Option<Box<Driver>>,
    #[serde(skip)]
    pub versus: Option<Box<Match<C>>>,
}

impl<C: Capacity> Episode<C> {
    pub fn new(task: &Task) -> Self {
        let mut episode = Self {
            engine: start::engine(&task.rules, 0, None),
            result: StepResult::default(),
            log: Log::default(),
            previous_log: None,
            has_been_reset: false,
            legal: Legal::default(),
            earned: 0,
            driver: None,
            versus: None,
        };
        episode.begin(task);
        episode
    }

    #[inline(never)]
    pub fn restart(&mut self, task: &Task, seed: Option<u64>, start: Option<&Arc<Start>>) {
        let (seed, idle_ticks) =
            seed.map_or_else(|| next_start(task, self.log.latest_seed()), |seed| (seed, 0));
        if mem::replace(&mut self.has_been_reset, true) {
            // Swap the two logs, so that their allocations are reused.
            mem::swap(&mut self.log, self.previous_log.get_or_insert_default().as_mut());
        }
        let start = start.map(|start| start.for_seed(seed));
        self.engine = start::engine(&task.rules, seed, start.as_ref());
        self.log.inputs.clear();
        (self.log.seed, self.log.steps) = (seed, 0);
        self.log.origin = Origin { idle_ticks, start, reseeds: Vec::new() };
        self.begin(task);
    }

    #[inline(always)]
    fn begin(&mut self, task: &Task) {
        let seed = self.log.seed;
        task.begin(&mut self.engine, self.log.origin.idle_ticks);
        self.driver = Driver::begin(task, &mut self.engine, seed);
        self.versus =
            task.settings.opponent.as_ref().map(|_| Box::new(Match::new(&self.engine, seed)));
        self.earned = task.settings.reward.total(&self.engine.view());
        self.result = StepResult::default();
        self.legal.is_current = false;
    }

    #[inline(always)]
    pub fn step(&mut self, task: &Task, action: usize) {
        let truncated = self.begin_step(task);
        let input = if let Actions::Keys { .. } = task.settings.actions {
            action.checked_sub(1).map(|button| Input::Tap(Button::ALL[button]))
        } else if task.uses_buttons() {
            Some(Input::Own(action as u16))
        } else if let Some(placement) = self.placement(task, action) {
            Some(Input::Place(placement))
        } else {
            self.result = StepResult { reward: 0.0, terminated: true, truncated, illegal: true };
            return;
        };
        self.log.record(task, [input]);
        // Test the task's flag first: it is in the processor's cache, and `self.driver` may not be.
        if task.has_driver
            && let Some(driver) = &mut self.driver
        {
            driver.play(task, &mut self.engine, input);
        } else {
            task.play(&mut self.engine, input);
        }
        self.end_step(task, truncated);
    }

    /// Returns whether this step reaches the limit on steps.
    #[inline(always)]
    pub fn begin_step(&mut self, task: &Task) -> bool {
        // With buttons, every action is legal. Leave `legal` untouched, to avoid a cache miss.
        if !task.uses_buttons() {
            self.legal.is_current = false;
        }
        self.log.steps + 1 >= task.settings.max_steps
    }

    /// Works out the result of a step that has been played.
    #[inline(always)]
    pub fn end_step(&mut self, task: &Task, truncated: bool) {
        let view = self.engine.view();
        let earned = task.settings.reward.total(&view);
        let reward = (earned - mem::replace(&mut self.earned, earned)).cast_signed() as f64;
        let terminated = view.status() != Status::Playing;
        self.result = StepResult { reward, terminated, truncated, illegal: false };
    }

    /// Draws the unseen pieces, the holes of garbage not yet sent and later episodes from `seed`.
    pub fn reseed(&mut self, task: &Task, seed: u64) {
        self.log.record_reseed(task, seed);
        self.engine.reseed(seed);
        self.driver.iter_mut().for_each(|driver| driver.reseed(seed));
        self.versus.iter_mut().for_each(|versus| reseed_duel(&mut versus.duel, seed));
    }

    /// The episode's engine, and then those of its match.
    pub fn engines(&self) -> impl Iterator<Item = &LiveEngine<C>> {
        [&self.engine].into_iter().chain(self.versus.iter().flat_map(|it| it.duel.games()))
    }

    pub fn engines_mut(&mut self) -> impl Iterator<Item = &mut LiveEngine<C>> {
        let seats = self.versus.iter_mut().flat_map(|versus| versus.duel.games_mut());
        [&mut self.engine].into_iter().chain(seats)
    }

    /// The placement that an action stands for, if it is legal.
    #[inline]
    pub fn placement(&self, task: &Task, action: usize) -> Option<Placement> {
        self.legal.placement(task, action)
    }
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
