//! `Bot`: the modern bot, or the classic one with any of its weights.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use tetris_bot::{Aim, Budget, Classic, Modern, Policy};
use tetris_core::Placement;

use super::arguments::{invalid, named, within};
use super::recorded::PyGame;
use super::values::{self, Pickled};
use crate::batch::BuiltInBot;

const DEFAULT_NODES: i128 = 20_000;
const MAX_NODES: u64 = 1_000_000_000;

/// Each bot's name and its classic policy. The modern bot has no policy.
const NAMES: [(&str, Option<Policy>); 5] = [
    ("modern", None),
    ("classic", Some(Policy::Trained)),
    ("dellacherie", Some(Policy::Dellacherie)),
    ("dt10", Some(Policy::Dt10)),
    ("dt20", Some(Policy::Dt20)),
];
const AIMS: [(&str, Aim); 4] =
    [("attack", Aim::Attack), ("score", Aim::Score), ("lines", Aim::Lines), ("dig", Aim::Dig)];

/// A built-in bot. It chooses the same moves on every machine.
#[pyclass(name = "Bot", module = "tetris_core", frozen)]
#[derive(Debug)]
pub struct PyBot {
    pub player: BuiltInBot,
    /// The arguments that the bot was made with, for pickling.
    keywords: Py<PyDict>,
}

impl BuiltInBot {
    fn new(name: &str, nodes: Option<i128>, aim: Option<&str>) -> PyResult<Self> {
        if let Some(policy) = named("name", name, NAMES)? {
            return match nodes.is_some() || aim.is_some() {
                true => Err(invalid("nodes and aim are for the modern bot only")),
                false => Ok(Self::Classic(Classic::new(policy))),
            };
        }
        let nodes = within("nodes", nodes.unwrap_or(DEFAULT_NODES), 0..=MAX_NODES)?;
        let bot = Modern::new(Budget::Nodes(nodes));
        Ok(Self::Modern(Box::new(match aim {
            Some(aim) => bot.playing_for(named("aim", aim, AIMS)?),
            None => bot,
        })))
    }
}

impl PyBot {
    fn best(&self, py: Python<'_>, game: &PyGame) -> PyResult<Option<Placement>> {
        let Some(position) = game.position() else { return Ok(None) };
        py.detach(|| self.player.best(&position)).map_err(invalid)
    }
}

#[pymethods]
impl PyBot {
    #[new]
    #[pyo3(signature = (name="modern", *, nodes=None, aim=None))]
    fn new(py: Python<'_>, name: &str, nodes: Option<i128>, aim: Option<&str>) -> PyResult<Self> {
        let keywords = PyDict::new(py);
        keywords.set_item("name", name)?;
        keywords.set_item("nodes", nodes)?;
        keywords.set_item("aim", aim)?;
        Ok(Self { player: BuiltInBot::new(name, nodes, aim)?, keywords: keywords.unbind() })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Pickled<'py, Bound<'py, PyTuple>> {
        values::pickled_as_call::<Self>(self.keywords.bind(py))
    }

    /// Returns the placement that the bot would play, or None if there is no legal placement.
    fn choose<'py>(&self, py: Python<'py>, game: &PyGame) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.best(py, game)?.map(|placement| values::placement(py, placement)).transpose()
    }
}
