//! `Replay`: a recorded game, in the file format of `tetris replay`.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyType;
use tetris_formats::text::{self, LARGE_FILE_LIMIT};
use tetris_formats::{Playback, Replay, ReplayFile, fumen};

use super::arguments::{file_error, invalid};
use super::recorded::{PyGame, PyReplay};
use super::rules::PyRules;
use super::values::{self, Pickled};

#[pymethods]
impl PyReplay {
    /// Reads a replay file.
    #[staticmethod]
    fn load(path: PathBuf) -> PyResult<Self> {
        let bytes =
            text::read_file(&path, LARGE_FILE_LIMIT).map_err(|it| file_error(&path, &it))?;
        let replay = Replay::from_bytes(&bytes);
        replay.map(Self).map_err(|error| invalid(format!("{}: {error}", path.display())))
    }

    /// Writes a replay file. Raises FileExistsError rather than overwrite a file that is not a
    /// valid replay, or replace a played game with one that placed no piece.
    fn save(&self, path: PathBuf) -> PyResult<()> {
        let written = ReplayFile::claim(&path).and_then(|file| file.write(&self.0));
        written.map_err(|error| file_error(&path, &error))
    }

    #[classmethod]
    fn from_bytes(_class: &Bound<'_, PyType>, data: &[u8]) -> PyResult<Self> {
        Replay::from_bytes(data).map(Self).map_err(invalid)
    }

    fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    /// Plays the replay back, verifies it, and returns the game in its final state.
    pub fn resume(&self) -> PyResult<PyGame> {
        let recorder = self.0.resume().map_err(invalid)?;
        Ok(PyGame { recorder, rules: self.rules(), seed: self.seed() })
    }

    /// The `Outcome` of each locked piece, in order.
    fn outcomes<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let mut playback = Playback::new(self.0.clone()).map_err(invalid)?;
        std::iter::from_fn(|| playback.next_lock()).map(|(_, it)| values::outcome(py, it)).collect()
    }

    /// The game as a fumen, with a page for each piece.
    fn to_fumen(&self) -> PyResult<String> {
        fumen::encode_replay(Playback::new(self.0.clone()).map_err(invalid)?).map_err(invalid)
    }

    #[getter]
    fn rules(&self) -> PyRules {
        PyRules::of_replay(&self.0)
    }

    #[getter]
    fn seed(&self) -> u64 {
        self.0.setup().seed
    }

    #[getter]
    fn ticks(&self) -> u64 {
        self.0.ticks()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Pickled<'py, (Vec<u8>,)> {
        Ok((py.get_type::<Self>().getattr("from_bytes")?, (self.to_bytes(),)))
    }

    fn __repr__(&self) -> String {
        format!("<Replay of seed {}, {} ticks>", self.seed(), self.ticks())
    }
}
