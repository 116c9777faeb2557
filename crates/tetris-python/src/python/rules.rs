//! `Rules`: a preset or a rules file, with a mode.

use std::path::PathBuf;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyType;
use tetris_core::rules::Preset;
use tetris_core::{Mode, Rules};
use tetris_formats::text::{self, SMALL_FILE_LIMIT};
use tetris_formats::{Replay, rules_file};

use super::arguments::{file_error, invalid, named, within};
use super::values::Pickled;

/// A rule set. Make one from a preset's name, the path of a rules file or other `Rules`, and use
/// the keywords to override settings.
#[pyclass(name = "Rules", module = "tetris_core", frozen, eq)]
#[derive(Clone, Debug, PartialEq)]
pub struct PyRules {
    /// The rules before the mode is applied. They are kept in this form because applying a second
    /// mode does not undo the first.
    without_mode: Rules,
    name: String,
    mode: Mode,
}

impl PyRules {
    pub fn rules(&self) -> Rules {
        self.without_mode.clone().in_mode(self.mode)
    }

    pub fn of_replay(replay: &Replay) -> Self {
        let rules = replay.setup().rules.clone();
        // Use the labelled mode only if applying it changes nothing. Otherwise the mode's default
        // goal would replace the game's own, such as a sprint of 20 lines.
        let fits = |&mode: &Mode| rules.clone().in_mode(mode) == rules;
        let mode = replay.label("mode").and_then(Mode::from_name).filter(fits);
        let name = text::printable(replay.label("rules").unwrap_or("custom"));
        Self { without_mode: rules, name, mode: mode.unwrap_or(Mode::Marathon) }
    }

    /// Adds the labels that the terminal and window games list a replay by. The replay is marked as
    /// a bot's, so that it sets no record.
    pub fn labelled(&self, replay: Replay) -> Replay {
        let replay = replay.with_label("rules", &self.name).with_label("mode", self.mode.name());
        replay.with_label("apart", "bot")
    }

    fn read(source: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        let with = |name: &str, without_mode| {
            Ok(Self { without_mode, name: text::printable(name), mode: Mode::Marathon })
        };
        let Some(source) = source else { return with("guideline", Rules::guideline()) };
        if let Ok(rules) = source.cast::<Self>() {
            return Ok(rules.get().clone());
        }
        let path: PathBuf = source.extract().map_err(|_| {
            PyTypeError::new_err("rules must be a preset's name, the path of a file, or Rules")
        })?;
        let name = path.to_string_lossy();
        if Preset::from_name(&name).is_some()
            || !(name.contains(['.', '/', '\\']) || path.is_file())
        {
            let preset = named("rules", &name, Preset::ALL.iter().map(|it| (it.name(), it)))?;
            return with(preset.name(), preset.rules());
        }
        let bytes =
            text::read_file(&path, SMALL_FILE_LIMIT).map_err(|it| file_error(&path, &it))?;
        let rules = rules_file::parse(&text::decode(bytes));
        let rules = rules.map_err(|error| invalid(format!("{name}: {error}")))?;
        with(&path.file_name().unwrap_or_default().to_string_lossy(), rules)
    }
}

fn mode_named(name: &str) -> PyResult<Mode> {
    named("mode", name, Mode::ALL.iter().map(|&mode| (mode.name(), mode)))
}

#[pymethods]
impl PyRules {
    #[new]
    #[pyo3(signature = (rules=None, *, mode=None, width=None, height=None, level=None))]
    pub fn new(
        rules: Option<&Bound<'_, PyAny>>,
        mode: Option<&str>,
        width: Option<i128>,
        height: Option<i128>,
        level: Option<i128>,
    ) -> PyResult<Self> {
        let mut chosen = Self::read(rules)?;
        chosen.mode = mode.map_or(Ok(chosen.mode), mode_named)?;
        let rules = &mut chosen.without_mode;
        rules.width = width.map_or(Ok(rules.width), |it| within("width", it, 4..=64))?;
        rules.height = height.map_or(Ok(rules.height), |it| within("height", it, 4..=60))?;
        rules.levels.start =
            level.map_or(Ok(rules.levels.start), |it| within("level", it, 0..=999))?;
        rules.validate().map_err(invalid)?;
        Ok(chosen)
    }

    /// Reads the text of a rules file.
    #[classmethod]
    #[pyo3(signature = (text, name="custom", mode="marathon"))]
    fn from_toml(_class: &Bound<'_, PyType>, text: &str, name: &str, mode: &str) -> PyResult<Self> {
        let without_mode = rules_file::parse(text).map_err(invalid)?;
        Ok(Self { without_mode, name: text::printable(name), mode: mode_named(mode)? })
    }

    /// Returns the complete rules as the text of a rules file.
    fn to_toml(&self) -> String {
        rules_file::to_string(&self.rules())
    }

    #[getter]
    fn name(&self) -> &str {
        &self.name
    }

    #[getter]
    fn mode(&self) -> &'static str {
        self.mode.name()
    }

    #[getter]
    fn width(&self) -> u8 {
        self.without_mode.width
    }

    #[getter]
    fn height(&self) -> u8 {
        self.without_mode.height
    }

    #[getter]
    fn previews(&self) -> u8 {
        self.without_mode.previews
    }

    /// The letters of the pieces, in the order in which arrays number them from 1.
    #[getter]
    fn kinds(&self) -> String {
        self.without_mode.kinds().to_string()
    }

    #[getter]
    fn ticks_per_second(&self) -> f64 {
        let rate = self.without_mode.tick_rate;
        f64::from(rate.ticks) / f64::from(rate.seconds)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Pickled<'py, (String, &str, &'static str)> {
        let text = rules_file::to_string(&self.without_mode);
        Ok((py.get_type::<Self>().getattr("from_toml")?, (text, &self.name, self.mode())))
    }

    fn __repr__(&self) -> String {
        format!("<Rules {} {}, {} by {}>", self.name, self.mode, self.width(), self.height())
    }
}
