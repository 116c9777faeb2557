//! Watching a replay, forwards and backwards.

use tetris_core::{Button, Engine, Event, Game, Outcome, View};

use super::cursor::Cursor;
use super::entry::Entry;
use super::{Recorder, Replay, ReplayError};
use crate::Dealer;

/// Plays a replay back. It can seek to any moment, and a player can take over from there.
///
/// ```
/// use tetris_core::{Button, Game, Rules};
/// use tetris_formats::{Playback, Recorder, Setup};
///
/// let mut game = Recorder::start(Setup::new(Rules::guideline(), 7))?;
/// for _ in 0..5 {
///     game.wait(1000);
///     game.tap(Button::HardDrop);
/// }
/// let mut playback = Playback::new(game.replay())?;
/// playback.seek(4500);
/// playback.seek(2500);
/// assert_eq!(playback.take_over().view().pieces(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Playback {
    replay: Replay,
    now: Cursor,
    /// Saved positions that make seeking fast, in order. The first is the start of the replay.
    snapshots: Vec<Cursor>,
}

impl Playback {
    /// Verifies a replay, and returns a playback positioned at its start.
    pub fn new(replay: Replay) -> Result<Self, ReplayError> {
        // Keep fewer snapshots of a game with undo: each includes the undo history, which can be a
        // thousand times the size of the game.
        let max_snapshots = if replay.setup.rules.undo { 4 } else { 512 };
        let spacing = (replay.entries.len() / max_snapshots).max(2048);
        let now = Cursor::new(replay.setup.start()?);
        let mut snapshots = vec![now.clone()];
        Cursor::verified(&replay, replay.setup.start()?, |cursor| {
            if cursor.offset >= snapshots.len() * spacing {
                snapshots.push(cursor.clone());
            }
        })?;
        Ok(Self { replay, now, snapshots })
    }

    /// The replay being played.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// The game at this moment.
    pub fn view(&self) -> View<'_> {
        self.now.game.view()
    }

    /// The current position, from 0 to [`Replay::ticks`].
    pub fn tick(&self) -> u64 {
        self.now.tick
    }

    /// How many pieces have locked so far, including any that were undone.
    pub fn locks(&self) -> u64 {
        self.now.heard.locks
    }

    /// Whether nothing is left to play.
    pub fn is_at_end(&self) -> bool {
        self.now.offset == self.replay.entries.len()
    }

    /// Ticks until the next entry of the replay or the next change in the game, so that a viewer
    /// can sleep until then. `None` at the end.
    pub fn ticks_until_change(&self) -> Option<u32> {
        let (entry, _) = Entry::read(&self.replay.entries[self.now.offset..])?;
        let until_entry = u32::try_from(entry.wait - self.now.waited).unwrap_or(u32::MAX);
        Some(self.view().ticks_until_change().map_or(until_entry, |due| due.min(until_entry)))
    }

    /// Plays forward by `ticks`, including the inputs made on the last of those ticks.
    pub fn advance(&mut self, ticks: u64, emit: &mut dyn FnMut(Event)) {
        let target = self.now.tick.saturating_add(ticks);
        while self.now.step(&self.replay.entries, target, emit).is_some() {}
    }

    /// Moves to a tick, just after that tick's inputs. Seeking past the end stops at the end.
    pub fn seek(&mut self, tick: u64) {
        self.restore_last(|cursor| cursor.tick <= tick);
        self.advance(tick - self.now.tick, &mut |_| {});
    }

    /// Moves to the moment of a lock, counted as in [`locks`](Self::locks). Lock 0 is the start.
    pub fn seek_lock(&mut self, lock: u64) {
        self.restore_last(|cursor| cursor.heard.locks < lock);
        while self.now.heard.locks < lock && self.next_lock().is_some() {}
    }

    /// Moves to where the player began the move that ended in this lock. That is the previous lock,
    /// or the last undo or redo between the two locks.
    pub fn seek_before_lock(&mut self, lock: u64) {
        self.seek_lock(lock.saturating_sub(1));
        let mut ahead = self.now.clone();
        while ahead.heard.locks < lock && ahead.offset < self.replay.entries.len() {
            let mut rewound = false;
            ahead.step(&self.replay.entries, u64::MAX, &mut |event| {
                rewound |= event == Event::Rewound
            });
            if rewound && ahead.heard.locks < lock {
                self.now.clone_from(&ahead);
            }
        }
    }

    /// Plays through the next lock. Returns the game as it was before that piece, and the outcome.
    pub fn next_lock(&mut self) -> Option<(Engine<Dealer>, Outcome)> {
        let mut before = self.now.game.inner().clone();
        loop {
            let (mut locked, mut rewound) = (None, false);
            let target = self.now.tick + u64::from(self.ticks_until_change()?);
            self.now.step(&self.replay.entries, target, &mut |event| match event {
                Event::Locked(outcome) => locked = Some(outcome),
                Event::Rewound => rewound = true,
                _ => {}
            });
            if let Some(outcome) = locked {
                return Some((before, outcome));
            } else if rewound {
                before.clone_from(self.now.game.inner());
            }
        }
    }

    /// Returns a playable game that starts at this moment, with every button released. Its
    /// recording includes everything up to this moment.
    pub fn take_over(&self) -> Recorder {
        let mut game = Recorder::resume(self.now.clone(), &self.replay);
        Button::ALL.iter().for_each(|&button| game.release(button));
        game
    }

    /// Moves to the latest snapshot that is early enough, or to the start if none is. Stays put if
    /// the current position is early enough and no earlier than that snapshot.
    fn restore_last(&mut self, is_early_enough: impl Fn(&Cursor) -> bool) {
        let snapshot =
            &self.snapshots[self.snapshots.partition_point(&is_early_enough).saturating_sub(1)];
        if !is_early_enough(&self.now) || self.now.offset < snapshot.offset {
            self.now.clone_from(snapshot);
        }
    }
}
