//! Replays: the format in which games are stored. `docs/formats.md` specifies it.

mod checksum;
mod cursor;
mod entry;
mod error;
mod file;
mod playback;
mod recorder;
mod released;
#[cfg(not(target_family = "wasm"))]
mod save;

use std::collections::BTreeMap;
use std::iter;
use std::sync::Arc;

pub use error::ReplayError;
pub use playback::Playback;
pub use recorder::Recorder;
#[cfg(not(target_family = "wasm"))]
pub use save::ReplayFile;
use tetris_core::{Game, PieceFactory};

use self::cursor::Cursor;
use self::entry::{Entry, Payload};
use crate::{LiveGame, Setup, Step};

/// A recorded game: its set-up and every input. A saved game is a replay that has not ended.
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
    /// Boxed, because a set-up takes over 10 KB and replays are moved about.
    setup: Box<Setup>,
    labels: BTreeMap<String, String>,
    /// The encoded entries. They are always well formed, and the last is a checksum of the game's
    /// state.
    entries: Arc<[u8]>,
    ticks: u64,
}

/// Limits on labels, which keep a replay's header within its size limit.
const MAX_LABELS: usize = 64;
const LONGEST_LABEL: usize = 1000;

impl Replay {
    /// How the game started.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The length of the replay in ticks. If the player used undo, this is more than the game's own
    /// clock shows.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Returns the text of a label, such as `player`. A label may contain any characters, so show
    /// it through [`printable`](crate::text::printable).
    pub fn label(&self, name: &str) -> Option<&str> {
        self.labels.get(name).map(String::as_str)
    }

    /// Sets a label. A replay keeps up to 64 labels, and cuts each name and text to 1,000 bytes.
    #[must_use]
    pub fn with_label(mut self, name: &str, text: &str) -> Self {
        let [name, text] =
            [name, text].map(|part| &part[..part.floor_char_boundary(LONGEST_LABEL)]);
        if self.labels.len() < MAX_LABELS || self.labels.contains_key(name) {
            self.labels.insert(name.to_owned(), text.to_owned());
        }
        self
    }

    /// Sets the factory with which to resume a game that had a custom one.
    ///
    /// A replay stores the pieces that a custom factory dealt, but not the factory. `factory`
    /// deals only after those pieces, starting from its present state. To continue the original
    /// sequence, pass a factory that has already dealt them.
    #[must_use]
    pub fn with_factory(self, factory: impl PieceFactory + Send + 'static) -> Self {
        Self { setup: Box::new(self.setup.with_factory(factory)), ..self }
    }

    /// Plays the replay back, verifies every checksum, and returns the game in its final state.
    pub fn verify(&self) -> Result<LiveGame, ReplayError> {
        self.verify_with(self.setup.start()?)
    }

    /// Like [`verify`](Self::verify), but plays into a game of your own. `game` must have just
    /// started from this replay's [set-up](Self::setup).
    pub fn verify_with<G: Game>(&self, game: G) -> Result<G, ReplayError> {
        Ok(Cursor::verified(self, game, |_| {})?.game)
    }

    /// Restores the game exactly, and continues recording it.
    ///
    /// Buttons that were down when the game was saved are still down, so release them. A game that
    /// had a custom factory runs out of pieces unless you first call
    /// [`with_factory`](Self::with_factory).
    pub fn resume(&self) -> Result<Recorder, ReplayError> {
        self.resume_with(self.setup.start()?)
    }

    /// Like [`resume`](Self::resume), but plays into a game of your own. `game` must have just
    /// started from this replay's [set-up](Self::setup).
    pub fn resume_with<G: Game>(&self, game: G) -> Result<Recorder<G>, ReplayError> {
        Ok(Recorder::resume(Cursor::verified(self, game, |_| {})?, self))
    }

    /// Every input and wait, in order. Applying the steps yourself verifies no checksums; use
    /// [`verify_with`](Self::verify_with) for that.
    ///
    /// ```
    /// use tetris_core::{Button, Game, Input, Rules};
    /// use tetris_formats::{Recorder, Setup, Step};
    ///
    /// let mut game = Recorder::start(Setup::new(Rules::guideline(), 7))?;
    /// game.wait(30);
    /// game.tap(Button::Left);
    /// let steps: Vec<Step> = game.replay().steps().collect();
    /// assert_eq!(steps, [Step::Wait(30), Step::Input(Input::Tap(Button::Left))]);
    /// # Ok::<(), tetris_core::SetupError>(())
    /// ```
    pub fn steps(&self) -> impl Iterator<Item = Step> + '_ {
        let entries = iter::successors(Entry::read(&self.entries), |(_, rest)| Entry::read(rest));
        entries.flat_map(|(Entry { mut wait, payload }, _)| {
            let waits = iter::from_fn(move || {
                let ticks = u32::try_from(wait).unwrap_or(u32::MAX);
                wait -= u64::from(ticks);
                (ticks > 0).then_some(Step::Wait(ticks))
            });
            waits.chain(match payload {
                Payload::Input(input) => Some(Step::Input(input)),
                Payload::Reseed(seed) => Some(Step::Reseed(seed)),
                Payload::Checksum(_) => None,
            })
        })
    }
}
