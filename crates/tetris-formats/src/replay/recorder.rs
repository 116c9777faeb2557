//! Records a game as it is played.

use std::collections::BTreeMap;

use tetris_core::{Event, Game, Input, SetupError, View};

use super::checksum::EventDigest;
use super::cursor::Cursor;
use super::entry::{Entry, Payload};
use super::{Replay, checksum};
use crate::piece_log::PieceLog;
use crate::step::max_ticks;
use crate::text::{LARGE_FILE_LIMIT, SMALL_FILE_LIMIT};
use crate::{LiveGame, Setup};

const LOCKS_BETWEEN_CHECKSUMS: u64 = 10;
/// The most bytes that the entries and the pieces may take. The rest of the file size limit is
/// reserved for the header.
const MAX_BODY_BYTES: u64 = LARGE_FILE_LIMIT - 2 * SMALL_FILE_LIMIT;

/// Wraps a game and records its inputs and waits, to make a [`Replay`].
///
/// A replay holds at most a week of game time and 64 MiB. Past either limit the recording stops,
/// but the game continues. [`is_full`](Self::is_full) says when that has happened.
///
/// ```
/// use tetris_core::{Game, Rules};
/// use tetris_formats::{Recorder, Setup};
///
/// let mut game = Recorder::start(Setup::new(Rules::nes(), 7))?;
/// game.wait(600);
/// assert_eq!(game.replay().ticks(), 600);
/// # Ok::<(), tetris_core::SetupError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Recorder<G = LiveGame> {
    game: G,
    setup: Box<Setup>,
    labels: BTreeMap<String, String>,
    entries: Vec<u8>,
    /// Ticks since the last entry.
    waited: u64,
    ticks_left: u64,
    heard: EventDigest,
    locks_checked: u64,
    is_full: bool,
}

impl Recorder {
    /// Starts a game from a set-up, and records it.
    pub fn start(setup: Setup) -> Result<Self, SetupError> {
        Ok(Self::new(setup.start()?, setup))
    }
}

impl<G: Game> Recorder<G> {
    /// Records a game of your own, which must have just started from `setup`. If that game plays by
    /// rules of its own, check its replay with [`verify_with`](Replay::verify_with).
    pub fn new(game: G, setup: Setup) -> Self {
        Self {
            game,
            ticks_left: max_ticks(&setup.rules),
            setup: Box::new(setup),
            labels: BTreeMap::new(),
            entries: Vec::new(),
            waited: 0,
            heard: EventDigest::default(),
            locks_checked: 0,
            is_full: false,
        }
    }

    /// Continues recording from a position in a replay.
    pub(super) fn resume(cursor: Cursor<G>, replay: &Replay) -> Self {
        let fresh = Self::new(cursor.game, replay.setup().clone());
        let (labels, entries) = (replay.labels.clone(), replay.entries[..cursor.offset].to_vec());
        Self {
            labels,
            entries,
            waited: cursor.waited,
            heard: cursor.heard,
            locks_checked: cursor.heard.locks,
            ticks_left: fresh.ticks_left - cursor.tick,
            ..fresh
        }
    }

    /// The wrapped game.
    pub fn inner(&self) -> &G {
        &self.game
    }

    /// Whether the recording has stopped at a limit, so that [`replay`](Self::replay) lacks the
    /// rest of the game.
    pub fn is_full(&self) -> bool {
        self.is_full
    }

    /// Returns a replay of the game so far.
    pub fn replay(&self) -> Replay {
        let mut entries = self.entries.clone();
        if !self.is_full {
            self.checksum().write(&mut entries);
        }
        let mut setup = self.setup.clone();
        setup.piece_log = setup.piece_log.map(|log| PieceLog::closed(log.dealt()));
        let ticks = max_ticks(&setup.rules) - self.ticks_left;
        Replay { setup, labels: self.labels.clone(), entries: entries.into(), ticks }
    }

    fn checksum(&self) -> Entry {
        Entry {
            wait: self.waited,
            payload: Payload::Checksum(checksum::of(&self.game.view(), self.heard)),
        }
    }

    fn write(&mut self, entry: Entry) {
        if !self.is_full && entry.write(&mut self.entries).is_some() {
            self.waited = 0;
        }
    }

    fn stop_recording(&mut self) {
        self.write(self.checksum());
        self.is_full = true;
    }

    fn play(
        &mut self,
        emit: &mut dyn FnMut(Event),
        step: impl FnOnce(&mut G, &mut dyn FnMut(Event)),
    ) {
        step(&mut self.game, &mut |event| {
            self.heard.note(&event);
            emit(event);
        });
    }

    fn check_if_due(&mut self) {
        if self.heard.locks >= self.locks_checked + LOCKS_BETWEEN_CHECKSUMS {
            self.locks_checked = self.heard.locks;
            self.write(self.checksum());
        }
        let pieces = self.setup.queue.as_ref().map_or(self.heard.locks, |queue| queue.len() as u64);
        if self.entries.len() as u64 + pieces > MAX_BODY_BYTES {
            self.stop_recording();
        }
    }
}

impl<G: Game> Game for Recorder<G> {
    fn input(&mut self, input: Input, emit: &mut dyn FnMut(Event)) {
        if !self.game.is_over() || matches!(input, Input::Undo | Input::Redo | Input::Own(_)) {
            self.write(Entry { wait: self.waited, payload: Payload::Input(input) });
        }
        self.play(emit, |game, emit| game.input(input, emit));
        self.check_if_due();
    }

    fn advance(&mut self, ticks: u32, emit: &mut dyn FnMut(Event)) {
        let allowed = if self.is_full { 0 } else { self.ticks_left.min(ticks.into()) as u32 };
        let before = self.game.view().ticks();
        self.play(emit, |game, emit| game.advance(allowed, emit));
        // The game's clock stops when the game ends, so record only the ticks that really passed.
        let view = self.game.view();
        let passed =
            if self.game.is_over() { view.ticks().saturating_sub(before) } else { u64::MAX };
        let passed = passed.min(allowed.into());
        (self.waited, self.ticks_left) = (self.waited + passed, self.ticks_left - passed);
        self.check_if_due();
        if allowed < ticks && !self.game.is_over() {
            self.stop_recording();
            self.game.advance(ticks - allowed, emit);
        }
    }

    fn reseed(&mut self, seed: u64) {
        if !self.game.is_over() {
            self.write(Entry { wait: self.waited, payload: Payload::Reseed(seed) });
            self.game.reseed(seed);
            self.check_if_due();
        }
    }

    #[inline]
    fn view(&self) -> View<'_> {
        self.game.view()
    }
}
