//! `Game`: one game, which records itself.

use std::hash::{DefaultHasher, Hasher};

use numpy::{PyArray1, PyArray2};
use pyo3::prelude::*;
use pyo3::types::PyType;
use tetris_bot::Position;
use tetris_core::{Engine, Event, Game, Garbage, Input, Placement, Stack};
use tetris_formats::{Dealer, Recorder, Script, Step, fumen};

use super::arguments::{self, invalid, within};
use super::pace::Pace;
use super::recorded::{PyGame, PyReplay};
use super::rules::PyRules;
use super::start::PyStart;
use super::values::{self, Pickled, Value};
use crate::batch::whole_replay;

type Values<'py> = PyResult<Vec<Bound<'py, PyAny>>>;

impl PyGame {
    /// The position as a bot sees it, or `None` if no piece is in play.
    pub fn position(&self) -> Option<Position> {
        let view = self.recorder.view();
        view.piece().map(|_| Position::of(&view))
    }

    fn engine(&self) -> &Engine<Dealer> {
        self.recorder.inner().inner()
    }

    /// Applies the steps, and returns an `Outcome` for each piece that locks.
    fn play<'py>(&mut self, py: Python<'py>, steps: impl IntoIterator<Item = Step>) -> Values<'py> {
        let mut locks = Vec::new();
        for step in steps {
            step.apply(&mut self.recorder, &mut |event| {
                if let Event::Locked(outcome) = event {
                    locks.push(outcome);
                }
            });
        }
        locks.into_iter().map(|outcome| values::outcome(py, outcome)).collect()
    }

    fn placement(&self, value: &Bound<'_, PyAny>) -> PyResult<Placement> {
        arguments::placement(value, self.recorder.view().rules().kinds())
    }

    fn position_or_error(&self) -> PyResult<Position> {
        self.position().ok_or_else(|| match self.is_over() {
            true => invalid("the game has ended"),
            false => invalid("no piece is in play yet; call wait_for_piece"),
        })
    }
}

#[pymethods]
impl PyGame {
    #[new]
    #[pyo3(signature = (
        rules=None, *, seed=None, mode=None, width=None, height=None, level=None,
        board=None, page=None, queue=None, then_random=false, held=None,
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        py: Python<'_>,
        rules: Option<&Bound<'_, PyAny>>,
        seed: Option<i128>,
        mode: Option<&str>,
        width: Option<i128>,
        height: Option<i128>,
        level: Option<i128>,
        board: Option<&Bound<'_, PyAny>>,
        page: Option<i128>,
        queue: Option<&str>,
        then_random: bool,
        held: Option<&str>,
    ) -> PyResult<Self> {
        let rules = PyRules::new(rules, mode, width, height, level)?;
        let seed = match seed {
            Some(seed) => within("seed", seed, 0..=u64::MAX)?,
            None => py.import("secrets")?.call_method1("randbits", (32,))?.extract()?,
        };
        let start = PyStart::new(py, &rules, board, page, queue, then_random, held)?;
        let setup = start.0.setup(rules.rules(), seed);
        Ok(Self { recorder: Recorder::start(setup).map_err(invalid)?, rules, seed })
    }

    /// Taps a button: it acts once, immediately.
    fn tap<'py>(&mut self, py: Python<'py>, button: &str) -> Values<'py> {
        self.play(py, [Step::Input(Input::Tap(arguments::button(button)?))])
    }

    /// Presses a button, which stays down until `release`.
    fn press<'py>(&mut self, py: Python<'py>, button: &str) -> Values<'py> {
        self.play(py, [Step::Input(Input::Press(arguments::button(button)?))])
    }

    /// Releases a button.
    fn release<'py>(&mut self, py: Python<'py>, button: &str) -> Values<'py> {
        self.play(py, [Step::Input(Input::Release(arguments::button(button)?))])
    }

    /// Advances the game by `ticks`.
    fn wait<'py>(&mut self, py: Python<'py>, ticks: i128) -> Values<'py> {
        self.play(py, [Step::Wait(within("ticks", ticks, 0..=u32::MAX)?)])
    }

    /// Waits out any delay, until a piece is in play or the game ends.
    fn wait_for_piece(&mut self) {
        self.recorder.wait_for_piece();
    }

    /// Plays a script, such as "cw left hard 250 garbage:3:7".
    fn run<'py>(&mut self, py: Python<'py>, script: &str) -> Values<'py> {
        let script = Script::parse(script, self.recorder.view().rules()).map_err(invalid)?;
        self.play(py, script.steps())
    }

    /// Every placement that the current piece, or the piece from hold, can reach from its spawn
    /// position.
    fn legal_moves<'py>(&self, py: Python<'py>) -> Values<'py> {
        values::placements(py, &self.position().map(|it| it.moves()).unwrap_or_default())
    }

    /// Locks a piece at a legal placement, using hold if needed, and waits for the next piece.
    /// First 400 ms of game time pass, or less if the piece would lock by itself sooner.
    fn place<'py>(&mut self, placement: &Bound<'py, PyAny>) -> Value<'py> {
        let not_legal = || invalid(format!("{placement:?} is not one of legal_moves()"));
        let legal = self.position_or_error()?.find_legal(self.placement(placement)?);
        let input = Input::Place(legal.ok_or_else(not_legal)?);
        let Pace { ticks_before, ticks_after } = Pace::of(&self.recorder);
        let steps = [Step::Wait(ticks_before), Step::Input(input), Step::Wait(ticks_after)];
        let outcome = self.play(placement.py(), steps)?.pop().ok_or_else(not_legal);
        self.wait_for_piece();
        outcome
    }

    /// Queues rows of garbage, all with their hole in one column. Attack cancels them, and the rest
    /// rise when a piece locks without a clear.
    fn receive(&mut self, rows: i128, hole: i128) -> PyResult<()> {
        let rows = within("rows", rows, 0..=u16::MAX)?;
        let hole = within("hole", hole, 0..=self.engine().rules().width - 1)?;
        self.recorder.input(Input::Garbage(Garbage::new(rows, hole)), &mut |_| {});
        Ok(())
    }

    /// Draws the pieces that cannot be seen yet from a new seed. The visible ones stay, as does a
    /// given `queue`, and the rest of a bag is still the rest of that bag.
    fn reseed(&mut self, seed: i128) -> PyResult<()> {
        self.recorder.reseed(within("seed", seed, 0..=u64::MAX)?);
        Ok(())
    }

    /// A 128-bit hash of the position, for a transposition table under one set of rules. It leaves
    /// out the unseen pieces and the colours, and the score and the time unless the rules act on
    /// them.
    fn key(&self) -> u128 {
        let half = |salt| {
            let mut hasher = DefaultHasher::new();
            hasher.write_u8(salt);
            self.engine().hash_position(&mut hasher);
            u128::from(hasher.finish())
        };
        half(0) << 64 | half(1)
    }

    /// The nine classic features of a placement, in the order of `FEATURES`.
    fn features<'py>(&self, placement: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArray1<f32>>> {
        let features = self.position_or_error()?.features(self.placement(placement)?);
        let features = features.ok_or_else(|| invalid(format!("{placement:?} does not fit")))?;
        Ok(PyArray1::from_slice(placement.py(), &features.to_array()))
    }

    /// The locked cells, top row first: 0 is empty, the letters of `rules.kinds` count from 1, and
    /// garbage comes after them. With the tetrominoes, 1 to 7 are IJLOSTZ and 8 is garbage.
    #[pyo3(signature = (hidden_rows=0))]
    fn board<'py>(&self, py: Python<'py>, hidden_rows: i128) -> PyResult<Bound<'py, PyArray2<u8>>> {
        let view = self.recorder.view();
        let rows = view.height() + within("hidden_rows", hidden_rows, 0..=20)?;
        values::cells(py, view.rules(), rows, &|x, y| view.cell(x, y))
    }

    /// The game as it looks now, to be drawn as text, pixels or SVG.
    fn picture<'py>(&self, py: Python<'py>) -> Value<'py> {
        values::picture(py, &self.recorder.view())
    }

    /// The locked cells as a fumen of one page.
    fn to_fumen(&self) -> PyResult<String> {
        self.recorder.view().rules().require_tetrominoes("fumen").map_err(invalid)?;
        let stack: Stack = self.recorder.view().to_stack().map_err(invalid)?;
        Ok(fumen::encode([fumen::Page::new(&stack).map_err(invalid)?]))
    }

    /// Returns a replay of the game so far. Raises ValueError past a week of game time.
    fn replay(&self) -> PyResult<PyReplay> {
        Ok(PyReplay(self.rules.labelled(whole_replay(&self.recorder)?)))
    }

    /// Returns an independent copy of the game. Given the same inputs, it plays out the same way.
    fn copy(&self) -> Self {
        self.clone()
    }

    #[getter]
    fn rules(&self) -> PyRules {
        self.rules.clone()
    }

    #[getter]
    fn seed(&self) -> u64 {
        self.seed
    }

    #[getter]
    fn piece<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.recorder.view().piece().map(|piece| values::placement(py, piece.into())).transpose()
    }

    #[getter]
    fn previews(&self) -> String {
        String::from_iter(self.recorder.view().previews())
    }

    #[getter]
    fn held(&self) -> Option<char> {
        self.recorder.view().held().map(|kind| kind.letter())
    }

    #[getter]
    fn can_hold(&self) -> bool {
        self.recorder.view().can_hold()
    }

    #[getter]
    fn score(&self) -> u64 {
        self.recorder.view().score()
    }

    #[getter]
    fn lines(&self) -> u32 {
        self.recorder.view().lines()
    }

    #[getter]
    fn level(&self) -> u32 {
        self.recorder.view().level()
    }

    #[getter]
    fn pieces(&self) -> u32 {
        self.recorder.view().pieces()
    }

    #[getter]
    fn attack(&self) -> u32 {
        self.recorder.view().attack()
    }

    #[getter]
    fn garbage_queued(&self) -> u32 {
        self.recorder.view().garbage_queued()
    }

    #[getter]
    fn ticks(&self) -> u64 {
        self.recorder.view().ticks()
    }

    #[getter]
    fn status(&self) -> String {
        self.recorder.view().status().to_string()
    }

    #[getter]
    fn is_over(&self) -> bool {
        self.recorder.is_over()
    }

    /// Games are equal if they have the same rules, show the same and will play on alike.
    fn __eq__(&self, other: &Self) -> bool {
        self.engine() == other.engine()
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.clone()
    }

    /// A game is pickled as its replay, because every later release can open that format.
    fn __reduce__<'py>(&self, py: Python<'py>) -> Pickled<'py, (PyReplay, PyRules)> {
        Ok((py.get_type::<Self>().getattr("_unpickle")?, (self.replay()?, self.rules())))
    }

    #[classmethod]
    fn _unpickle(_class: &Bound<'_, PyType>, replay: &PyReplay, rules: &PyRules) -> PyResult<Self> {
        Ok(Self { rules: rules.clone(), ..replay.resume()? })
    }

    fn __str__<'py>(&self, py: Python<'py>) -> Value<'py> {
        self.picture(py)?.call_method0("to_text")
    }

    fn __repr__(&self) -> String {
        format!("<Game {}, {} pieces, {} lines>", self.status(), self.pieces(), self.lines())
    }

    fn _repr_svg_<'py>(&self, py: Python<'py>) -> Value<'py> {
        self.picture(py)?.call_method0("to_svg")
    }
}
