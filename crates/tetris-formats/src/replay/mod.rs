//! The one durable form of a game. `docs/replay-format.md` specifies it.

mod checksum;
mod entry;
mod error;
mod file;
mod playback;
mod recorder;
mod version;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use error::ReplayError;
pub use playback::Playback;
pub use recorder::Recorder;
use tetris_core::PieceFactory;
pub(crate) use version::Revision;

use self::playback::Cursor;
use crate::{LiveGame, Setup};

/// A whole game: its set-up and all that happened to it. A saved game is a replay that has not ended.
///
/// ```
/// use tetris_core::{Button, Game, Rules};
/// use tetris_formats::{Recorder, Replay, Setup};
///
/// let mut game = Recorder::start(Setup::new(Rules::guideline(), 7))?;
/// game.tap(Button::HardDrop);
/// let bytes = game.replay().to_bytes();
///
/// let mut restored = Replay::from_bytes(&bytes)?.resume()?;
/// restored.tap(Button::HardDrop);
/// assert_eq!(restored.view().pieces(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    setup: Setup,
    labels: BTreeMap<String, String>,
    /// Known to be well formed, and to end with a checksum.
    entries: Arc<[u8]>,
    ticks: u64,
}

/// Bounds on labels, so that no replay's header passes its limit.
const MOST_LABELS: usize = 64;
const LONGEST_LABEL: usize = 1000;

impl Replay {
    /// How the game started.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// How many ticks it takes to watch. With undo, that is more than the game's own clock shows.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Free text, such as the `player`. It may hold anything, so show it through
    /// [`printable`](crate::text::printable).
    pub fn label(&self, name: &str) -> Option<&str> {
        self.labels.get(name).map(String::as_str)
    }

    /// Sets a label. A replay keeps up to 64, each name and text cut to 1,000 bytes.
    #[must_use]
    pub fn with_label(mut self, name: &str, text: &str) -> Self {
        let [name, text] =
            [name, text].map(|part| &part[..part.floor_char_boundary(LONGEST_LABEL)]);
        if self.labels.len() < MOST_LABELS || self.labels.contains_key(name) {
            self.labels.insert(name.to_owned(), text.to_owned());
        }
        self
    }

    /// Gives a game that had a custom factory one to go on with, after the recorded pieces.
    #[must_use]
    pub fn with_factory(self, factory: impl PieceFactory + Send + 'static) -> Self {
        Self { setup: self.setup.with_factory(factory), ..self }
    }

    /// Plays it again, checks every checksum, and returns the game as it was left.
    pub fn verify(&self) -> Result<LiveGame, ReplayError> {
        Ok(Cursor::verified(self, |_| {})?.game)
    }

    /// Restores the game exactly, and goes on recording it. Buttons that were down still are, so
    /// release them. A game that had a custom factory runs out of pieces unless it is first given
    /// one again by [`with_factory`](Self::with_factory).
    pub fn resume(&self) -> Result<Recorder, ReplayError> {
        Ok(Cursor::verified(self, |_| {})?.into_recorder(self))
    }
}
