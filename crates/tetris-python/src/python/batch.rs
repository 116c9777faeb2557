//! `Batch`: what the Gymnasium environments are built on. It is private to the package.

use std::sync::Arc;

use numpy::{PyArray1, PyReadonlyArray1, PyReadwriteArrayDyn};
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use tetris_core::{Engine, Full, Standard};

use super::arguments::{invalid, named, within};
use super::bot::PyBot;
use super::recorded::PyReplay;
use super::rules::PyRules;
use super::start::PyStart;
use super::state::{PyState, StateCapacity, state_in};
use super::values::{self, Value};
use crate::batch::{
    Actions, Afterstates, Batch, BatchError, BoardFormat, Observations, Opponent, Reflexes, Reward,
    Settings, Start, StepResult, Threats,
};

const MAX_GAMES: usize = 1 << 18;
/// The default limit on recorded steps, divided equally among the games. A step takes six bytes.
const RECORDED_STEPS: usize = 1 << 24;

const REWARDS: [(&str, Reward); 5] = [
    ("lines", Reward::Lines),
    ("score", Reward::Score),
    ("attack", Reward::Attack),
    ("survival", Reward::Survival),
    ("win", Reward::Win),
];
const BOARD_FORMATS: [(&str, BoardFormat); 2] =
    [("cells", BoardFormat::Cells), ("packed", BoardFormat::Packed)];
const AFTERSTATES: [(&str, Afterstates); 2] =
    [("features", Afterstates::Features), ("boards", Afterstates::Boards)];

pyo3::import_exception!(gymnasium.error, ResetNeeded);

impl From<BatchError> for PyErr {
    fn from(error: BatchError) -> Self {
        match error {
            BatchError::NeedsReset { .. } => ResetNeeded::new_err(error.to_string()),
            BatchError::NoSuchGame { .. } => PyIndexError::new_err(error.to_string()),
            _ => PyValueError::new_err(error.to_string()),
        }
    }
}

/// The arrays of [`Observations`], in the order of its fields.
#[derive(FromPyObject)]
struct Arrays<'py>(
    PyReadwriteArrayDyn<'py, u8>,
    PyReadwriteArrayDyn<'py, u8>,
    PyReadwriteArrayDyn<'py, f32>,
    PyReadwriteArrayDyn<'py, i64>,
    PyReadwriteArrayDyn<'py, i8>,
    PyReadwriteArrayDyn<'py, f32>,
    PyReadwriteArrayDyn<'py, u8>,
);

impl Arrays<'_> {
    fn observations(&mut self) -> PyResult<Observations<'_>> {
        Ok(Observations {
            board: self.0.as_slice_mut()?,
            pieces: self.1.as_slice_mut()?,
            status: self.2.as_slice_mut()?,
            totals: self.3.as_slice_mut()?,
            mask: self.4.as_slice_mut()?,
            features: self.5.as_slice_mut()?,
            boards: self.6.as_slice_mut()?,
        })
    }
}

/// The arrays of [`Threats`], in the order of its fields.
#[derive(FromPyObject)]
struct ThreatArrays<'py>(
    PyReadwriteArrayDyn<'py, f32>,
    PyReadwriteArrayDyn<'py, f32>,
    PyReadwriteArrayDyn<'py, u8>,
    PyReadwriteArrayDyn<'py, i8>,
);

/// Where each game starts. It is empty if none has a start of its own.
type Starts<'py> = Vec<Option<Bound<'py, PyStart>>>;
type Flags<'py> = Bound<'py, PyArray1<bool>>;
/// The rewards, and whether each episode is terminated, truncated, or ended by an illegal action.
type Results<'py> = (Bound<'py, PyArray1<f64>>, Flags<'py>, Flags<'py>, Flags<'py>);

/// A batch in the smallest capacity that fits its rules.
#[derive(Debug)]
enum AnyBatch {
    Standard(Batch<Standard>),
    Full(Batch<Full>),
}

/// Runs the same code on a batch of either capacity.
macro_rules! on_any {
    ($any:expr, |$batch:ident| $code:expr) => {
        match $any {
            AnyBatch::Standard($batch) => $code,
            AnyBatch::Full($batch) => $code,
        }
    };
}

#[pyclass(name = "Batch", module = "tetris_core._native")]
#[derive(Debug)]
pub struct PyBatch {
    batch: AnyBatch,
    rules: PyRules,
}

#[pymethods]
impl PyBatch {
    #[new]
    #[pyo3(signature = (
        actions, rules, *, num_envs, threads, reward, board_format, afterstates, ticks_per_step,
        spare_actions, max_episode_steps, max_recorded_steps, starts, garbage_every, taps, reaction,
        opponent,
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        actions: &str,
        rules: &PyRules,
        num_envs: i128,
        threads: i128,
        reward: &str,
        board_format: &str,
        afterstates: Option<&str>,
        ticks_per_step: i128,
        spare_actions: i128,
        max_episode_steps: Option<i128>,
        max_recorded_steps: Option<i128>,
        starts: Starts<'_>,
        garbage_every: Option<i128>,
        taps: Option<i128>,
        reaction: Option<i128>,
        opponent: Option<&PyBot>,
    ) -> PyResult<Self> {
        let games = within("num_envs", num_envs, 1..=MAX_GAMES)?;
        let ticks_per_step = within("ticks_per_step", ticks_per_step, 1..=1_000_000)?;
        let all_actions = [
            ("keys", Actions::Keys { ticks_per_step }),
            ("pad", Actions::Pad { ticks_per_step }),
            ("drops", Actions::Drops),
            ("placements", Actions::Placements),
            ("versus", Actions::Placements),
        ];
        let reflexes = match (taps, reaction) {
            (None, None) => None,
            (None, Some(_)) => return Err(invalid("reaction needs taps")),
            (Some(taps), reaction) => Some(Reflexes {
                taps: within("taps", taps, 1..=u32::MAX)?,
                reaction: within("reaction", reaction.unwrap_or(0), 0..=1_000_000)?,
            }),
        };
        let opponent = actions
            .eq_ignore_ascii_case("versus")
            .then(|| opponent.map_or(Opponent::OtherGame, |bot| Opponent::Bot(bot.player.clone())));
        let settings = Settings {
            rules: rules.rules(),
            actions: named("actions", actions, all_actions)?,
            spare_actions: within("spare_actions", spare_actions, 0..=100_000)?,
            reward: named("reward", reward, REWARDS)?,
            board: named("board_format", board_format, BOARD_FORMATS)?,
            afterstates: afterstates.map(|it| named("afterstates", it, AFTERSTATES)).transpose()?,
            max_steps: max_episode_steps
                .map_or(Ok(u64::MAX), |it| within("max_episode_steps", it, 1..=u64::MAX))?,
            max_recorded_steps: max_recorded_steps.map_or(Ok(RECORDED_STEPS / games), |it| {
                within("max_recorded_steps", it, 0..=usize::MAX)
            })?,
            starts: shared(&starts),
            garbage_every: garbage_every
                .map(|it| within("garbage_every", it, 1..=u32::MAX))
                .transpose()?,
            reflexes,
            opponent,
        };
        if settings.reward == Reward::Win && settings.opponent.is_none() {
            return Err(invalid("the reward `win` is only for versus"));
        }
        let threads = within("threads", threads, 1..=1024)?;
        let batch = if Engine::builder(&settings.rules).capacity::<Standard>().build().is_ok() {
            AnyBatch::Standard(Batch::new(settings, games, threads)?)
        } else {
            AnyBatch::Full(Batch::new(settings, games, threads)?)
        };
        Ok(Self { batch, rules: rules.clone() })
    }

    #[getter]
    fn action_count(&self) -> usize {
        on_any!(&self.batch, |batch| batch.action_count())
    }

    #[getter]
    fn board_shape(&self) -> Vec<usize> {
        on_any!(&self.batch, |batch| batch.board_shape())
    }

    #[getter]
    fn ticks_per_step(&self) -> u32 {
        on_any!(&self.batch, |batch| batch.ticks_per_step())
    }

    /// Starts a new episode in each chosen game. Without `seeds`, each game's new seed is derived
    /// from its previous one.
    fn reset(
        &mut self,
        chosen: PyReadonlyArray1<'_, bool>,
        seeds: Option<Vec<Option<i128>>>,
        starts: Starts<'_>,
        mut arrays: Arrays<'_>,
    ) -> PyResult<()> {
        let (py, chosen) = (chosen.py(), chosen.as_array().to_vec());
        let seeds = checked(seeds.unwrap_or_else(|| vec![None; chosen.len()]))?;
        let starts = shared(&starts);
        let observations = arrays.observations()?;
        Ok(py.detach(|| {
            on_any!(&mut self.batch, |batch| batch.reset(&chosen, &seeds, &starts, observations))
        })?)
    }

    /// Steps every game. Returns the results, and whether any game had too few spare actions for
    /// its placements.
    fn step<'py>(
        &mut self,
        actions: PyReadonlyArray1<'py, i64>,
        autoreset: bool,
        mut arrays: Arrays<'py>,
    ) -> PyResult<(Results<'py>, bool)> {
        // The actions are copied, as another thread could change them while the GIL is released.
        let (py, actions) = (actions.py(), actions.as_array().to_vec());
        let observations = arrays.observations()?;
        let (results, has_left_out) = py.detach(|| {
            on_any!(&mut self.batch, |batch| batch
                .step(&actions, autoreset, observations)
                .map(|()| (Vec::from_iter(batch.results()), batch.has_left_out_placements())))
        })?;
        let flags =
            |flag: fn(&StepResult) -> bool| PyArray1::from_iter(py, results.iter().map(flag));
        let rewards = PyArray1::from_iter(py, results.iter().map(|it| it.reward));
        let results =
            (rewards, flags(|it| it.terminated), flags(|it| it.truncated), flags(|it| it.illegal));
        Ok((results, has_left_out))
    }

    fn observe(&mut self, mut arrays: Arrays<'_>) -> PyResult<()> {
        let (py, observations) = (arrays.0.py(), arrays.observations()?);
        Ok(py.detach(|| on_any!(&mut self.batch, |batch| batch.observe(observations)))?)
    }

    fn observe_threats(&self, mut arrays: ThreatArrays<'_>) -> PyResult<()> {
        let threats = Threats {
            garbage: arrays.0.as_slice_mut()?,
            opponent_garbage: arrays.1.as_slice_mut()?,
            opponent_board: arrays.2.as_slice_mut()?,
            outcome: arrays.3.as_slice_mut()?,
        };
        Ok(on_any!(&self.batch, |batch| batch.observe_threats(threats))?)
    }

    fn has_ended(&self, index: usize) -> bool {
        on_any!(&self.batch, |batch| batch.results().nth(index).is_some_and(StepResult::has_ended))
    }

    fn get_state(&mut self, index: i128) -> PyResult<PyState> {
        Ok(on_any!(&mut self.batch, |batch| StateCapacity::wrap(batch.state(game(index)?)?)))
    }

    /// Takes a state, or None, for each game.
    fn set_states(&mut self, states: Vec<Option<Bound<'_, PyAny>>>) -> PyResult<()> {
        on_any!(&mut self.batch, |batch| {
            let states = states.iter().map(|state| state.as_ref().map(state_in).transpose());
            Ok(batch.set_states(&states.collect::<PyResult<Vec<_>>>()?)?)
        })
    }

    fn reseed(&mut self, seeds: Vec<Option<i128>>) -> PyResult<()> {
        Ok(on_any!(&mut self.batch, |batch| batch.reseed(&checked(seeds)?))?)
    }

    fn picture<'py>(&self, py: Python<'py>, index: i128) -> Value<'py> {
        values::picture(py, &on_any!(&self.batch, |batch| batch.view(game(index)?))?)
    }

    fn placements<'py>(
        &self,
        py: Python<'py>,
        index: i128,
    ) -> PyResult<Vec<Option<Bound<'py, PyAny>>>> {
        let placements = on_any!(&self.batch, |batch| batch.placements(game(index)?))?.into_iter();
        placements.map(|it| it.map(|it| values::placement(py, it)).transpose()).collect()
    }

    fn replay(&self, index: i128, previous: bool) -> PyResult<PyReplay> {
        let replay = on_any!(&self.batch, |batch| batch.replay(game(index)?, previous))?;
        Ok(PyReplay(self.rules.labelled(replay)))
    }

    fn save(&self) -> PyResult<Vec<u8>> {
        Ok(on_any!(&self.batch, |batch| batch.save())?)
    }

    fn restore(&mut self, saved: &[u8]) -> PyResult<()> {
        Ok(on_any!(&mut self.batch, |batch| batch.restore(saved))?)
    }
}

fn checked(seeds: Vec<Option<i128>>) -> PyResult<Vec<Option<u64>>> {
    let check = |seed: Option<i128>| seed.map(|it| within("seed", it, 0..=u64::MAX)).transpose();
    seeds.into_iter().map(check).collect()
}

fn shared(starts: &Starts<'_>) -> Vec<Option<Arc<Start>>> {
    starts.iter().map(|start| Some(Arc::clone(&start.as_ref()?.get().0))).collect()
}

fn game(index: i128) -> PyResult<usize> {
    index.try_into().map_err(|_| invalid(format!("index is {index}, but games count from 0")))
}
