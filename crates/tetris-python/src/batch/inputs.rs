//! The list of an episode's inputs.

use serde::{Deserialize, Serialize};
use tetris_core::Input;

/// The input of each step, or `None` for a step without one.
///
/// The newest inputs are kept inside the struct, and move to the heap together. Each game's list
/// is in a different place, so appending to it at every step would miss the cache every time.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Vec<Option<Input>>", into = "Vec<Option<Input>>")]
pub(super) struct Inputs {
    older: Vec<Option<Input>>,
    newest: [Option<Input>; 16],
    /// How much of `newest` is in use.
    count: usize,
}

impl Inputs {
    #[inline]
    pub fn len(&self) -> usize {
        self.older.len() + self.count
    }

    #[inline]
    pub fn push(&mut self, input: Option<Input>) {
        self.newest[self.count] = input;
        self.count += 1;
        if self.count == self.newest.len() {
            self.older.extend_from_slice(&self.newest);
            self.count = 0;
        }
    }

    pub fn clear(&mut self) {
        self.older.clear();
        self.count = 0;
    }

    pub fn iter(&self) -> impl Iterator<Item = Option<Input>> {
        self.older.iter().chain(&self.newest[..self.count]).copied()
    }
}

impl From<Vec<Option<Input>>> for Inputs {
    fn from(older: Vec<Option<Input>>) -> Self {
        Self { older, ..Self::default() }
    }
}

impl From<Inputs> for Vec<Option<Input>> {
    fn from(inputs: Inputs) -> Self {
        inputs.iter().collect()
    }
}
