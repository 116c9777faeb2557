//! The list of an episode's inputs.

use std::sync::Arc;
use std::{fmt, iter, mem};

use serde::{Deserialize, Serialize};
use tetris_core::Input;

/// The input of each step, or `None` for a step without one.
///
/// The newest inputs are kept inside the struct, and move to the heap together. Each game's list
/// is in a different place, so appending to it at every step would miss the cache every time.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Vec<Option<Input>>", into = "Vec<Option<Input>>")]
pub(super) struct Inputs {
    oldest: Option<Arc<Shared>>,
    older: Vec<Option<Input>>,
    newest: [Option<Input>; 16],
    /// How much of `newest` is in use.
    count: usize,
    len: usize,
}

/// Inputs that the copies of a list have in common.
struct Shared {
    earlier: Option<Arc<Shared>>,
    inputs: Vec<Option<Input>>,
}

/// Frees a chain in a loop, because a long one would overflow the stack by recursion.
impl Drop for Shared {
    fn drop(&mut self) {
        while let Some(mut earlier) = self.earlier.take().and_then(Arc::into_inner) {
            self.earlier = earlier.earlier.take();
        }
    }
}

impl fmt::Debug for Shared {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Shared").field("inputs", &self.inputs).finish_non_exhaustive()
    }
}

impl Inputs {
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn push(&mut self, input: Option<Input>) {
        self.newest[self.count] = input;
        (self.count, self.len) = (self.count + 1, self.len + 1);
        if self.count == self.newest.len() {
            self.older.extend_from_slice(&self.newest);
            self.count = 0;
        }
    }

    pub fn clear(&mut self) {
        self.older.clear();
        (self.oldest, self.count, self.len) = (None, 0, 0);
    }

    /// Makes the list cheap to clone, however long it is.
    pub fn share(&mut self) {
        if !self.older.is_empty() {
            let (earlier, inputs) = (self.oldest.take(), mem::take(&mut self.older));
            self.oldest = Some(Arc::new(Shared { earlier, inputs }));
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Option<Input>> {
        let parts = iter::successors(self.oldest.as_deref(), |part| part.earlier.as_deref());
        let oldest = Vec::from_iter(parts).into_iter().rev().flat_map(|part| &part.inputs);
        oldest.chain(&self.older).chain(&self.newest[..self.count]).copied()
    }
}

impl From<Vec<Option<Input>>> for Inputs {
    fn from(older: Vec<Option<Input>>) -> Self {
        Self { len: older.len(), older, ..Self::default() }
    }
}

impl From<Inputs> for Vec<Option<Input>> {
    fn from(inputs: Inputs) -> Self {
        inputs.iter().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_that_was_shared_at_every_step_keeps_its_order_and_can_be_freed() {
        let all = || (0..2_000_000u32).map(|step| Some(Input::Own(step as u16)));
        let mut inputs = Inputs::default();
        for input in all() {
            inputs.push(input);
            inputs.share();
        }
        assert!(inputs.len() == 2_000_000 && inputs.iter().eq(all()));
    }
}
