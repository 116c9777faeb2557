//! Watching a replay, forwards and backwards.

use tetris_core::{Button, Engine, Event, Game, Outcome, View};

use super::entry::{Entry, Then};
use super::{Recorder, Replay, ReplayError, checksum};
use crate::{Dealer, LiveGame};

/// A replay at one moment. It can move to any other, and a player can take over from there.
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
    /// In order, and the first is the start.
    snapshots: Vec<Cursor>,
}

impl Playback {
    /// Verifies a replay, and stands at its start.
    pub fn new(replay: Replay) -> Result<Self, ReplayError> {
        // A game with undo carries its history, which can be a thousand times its own size.
        let most_snapshots = if replay.setup.rules.undo { 8 } else { 512 };
        let spacing = (replay.entries.len() / most_snapshots).max(2048);
        let now = Cursor::start(&replay)?;
        let mut snapshots = vec![now.clone()];
        Cursor::verified(&replay, |cursor| {
            if cursor.offset >= snapshots.len() * spacing {
                snapshots.push(cursor.clone());
            }
        })?;
        Ok(Self { replay, now, snapshots })
    }

    /// What is being watched.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// The game at this moment.
    pub fn view(&self) -> View<'_> {
        self.now.game.view()
    }

    /// The moment, from 0 to [`Replay::ticks`].
    pub fn tick(&self) -> u64 {
        self.now.tick
    }

    /// The pieces locked up to here, with any that were later undone.
    pub fn locks(&self) -> u64 {
        self.now.locks
    }

    /// Whether nothing is left to play.
    pub fn is_at_end(&self) -> bool {
        self.now.offset == self.replay.entries.len()
    }

    /// How many ticks until the next input, change or end, so that a viewer can sleep.
    pub fn ticks_until_change(&self) -> Option<u32> {
        let (entry, _) = Entry::read(&self.replay.entries[self.now.offset..])?;
        let until_entry = u32::try_from(entry.wait - self.now.waited).unwrap_or(u32::MAX);
        Some(self.view().ticks_until_change().map_or(until_entry, |due| due.min(until_entry)))
    }

    /// Plays on by some ticks, through the inputs of the last one.
    pub fn advance(&mut self, ticks: u64, emit: &mut dyn FnMut(Event)) {
        let target = self.now.tick.saturating_add(ticks);
        while self.now.step(&self.replay.entries, target, emit).is_some() {}
    }

    /// Moves to a tick, just after its inputs. Any tick past the end is the end.
    pub fn seek(&mut self, tick: u64) {
        self.restore_last(|cursor| cursor.tick <= tick);
        self.advance(tick - self.now.tick, &mut |_| {});
    }

    /// Moves to the moment of a lock, counted as in [`locks`](Self::locks). Lock 0 is the start.
    pub fn seek_lock(&mut self, lock: u64) {
        self.restore_last(|cursor| cursor.locks < lock);
        while self.now.locks < lock && self.next_lock().is_some() {}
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

    /// A live game from this moment, with every button released. Its replay holds all up to here.
    pub fn take_over(&self) -> Recorder {
        let mut game = self.now.clone().into_recorder(&self.replay);
        Button::ALL.iter().for_each(|&button| game.release(button));
        game
    }

    /// Moves to the latest known place that is early enough, or else to the start.
    fn restore_last(&mut self, is_early_enough: impl Fn(&Cursor) -> bool) {
        let snapshot =
            &self.snapshots[self.snapshots.partition_point(&is_early_enough).saturating_sub(1)];
        if !is_early_enough(&self.now) || self.now.offset < snapshot.offset {
            self.now.clone_from(snapshot);
        }
    }
}

/// A game, and how far into its entries it is.
#[derive(Clone, Debug)]
pub(super) struct Cursor {
    pub game: LiveGame,
    offset: usize,
    /// The ticks of the next entry that have already passed.
    waited: u64,
    tick: u64,
    locks: u64,
}

impl Cursor {
    fn start(replay: &Replay) -> Result<Self, ReplayError> {
        Ok(Self { game: replay.setup.start()?, offset: 0, waited: 0, tick: 0, locks: 0 })
    }

    /// Plays to the end, and shows `passing` each place where a checksum holds.
    pub fn verified(
        replay: &Replay,
        mut passing: impl FnMut(&Cursor),
    ) -> Result<Self, ReplayError> {
        let (mut cursor, mut agreed_at) = (Self::start(replay)?, 0);
        while let Some(then) = cursor.step(&replay.entries, u64::MAX, &mut |_| {}) {
            if let Then::Checksum(recorded) = then {
                if recorded != checksum::of(&cursor.game.view()) {
                    return Err(ReplayError::Diverged { tick: cursor.tick, agreed_at });
                }
                agreed_at = cursor.tick;
                passing(&cursor);
            }
        }
        Ok(cursor)
    }

    pub fn into_recorder(self, replay: &Replay) -> Recorder {
        Recorder::from_place(self.game, replay, (self.offset, self.waited), self.tick)
    }

    /// Plays the next entry, or only its ticks up to `last_tick` if it comes later.
    #[inline(always)]
    fn step(
        &mut self,
        entries: &[u8],
        last_tick: u64,
        emit: &mut dyn FnMut(Event),
    ) -> Option<Then> {
        let (entry, rest) = Entry::read(&entries[self.offset..])?;
        let emit = &mut |event| {
            self.locks += u64::from(matches!(event, Event::Locked(_)));
            emit(event);
        };
        let mut ticks = (entry.wait - self.waited).min(last_tick - self.tick);
        (self.waited, self.tick) = (self.waited + ticks, self.tick + ticks);
        while ticks > 0 {
            let passing = u32::try_from(ticks).unwrap_or(u32::MAX);
            self.game.advance(passing, emit);
            ticks -= u64::from(passing);
        }
        if self.waited < entry.wait {
            return None;
        }
        (self.offset, self.waited) = (entries.len() - rest.len(), 0);
        if let Then::Input(input) = entry.then {
            self.game.input(input, emit);
        }
        Some(entry.then)
    }
}
