//! Playing a replay's entries into a game.

use tetris_core::{Event, Game};

use super::checksum::EventDigest;
use super::entry::{Entry, Payload};
use super::{Replay, ReplayError, checksum};
use crate::LiveGame;

/// A game being replayed, and its position in the replay's entries.
#[derive(Clone, Debug)]
pub(super) struct Cursor<G = LiveGame> {
    pub game: G,
    pub offset: usize,
    /// How many ticks of the next entry's wait have already passed.
    pub waited: u64,
    pub tick: u64,
    pub heard: EventDigest,
}

impl<G: Game> Cursor<G> {
    /// Creates a cursor at the first entry. `game` must have just started.
    pub fn new(game: G) -> Self {
        Self { game, offset: 0, waited: 0, tick: 0, heard: EventDigest::default() }
    }

    /// Plays the whole replay into a new game and verifies every checksum. Calls `passing` after
    /// each checksum that matches.
    pub fn verified(
        replay: &Replay,
        game: G,
        mut passing: impl FnMut(&Self),
    ) -> Result<Self, ReplayError> {
        let (mut cursor, mut agreed_at) = (Self::new(game), 0);
        while let Some(payload) = cursor.step(&replay.entries, u64::MAX, &mut |_| {}) {
            if let Payload::Checksum(recorded) = payload {
                if recorded != checksum::of(&cursor.game.view(), cursor.heard) {
                    return Err(ReplayError::Diverged { tick: cursor.tick, agreed_at });
                }
                agreed_at = cursor.tick;
                passing(&cursor);
            }
        }
        Ok(cursor)
    }

    /// Plays the next entry and returns what it holds. If the entry falls after
    /// `last_tick`, only advances the game to `last_tick` and returns `None`. Also returns `None`
    /// at the end.
    #[inline(always)]
    pub fn step(
        &mut self,
        entries: &[u8],
        last_tick: u64,
        emit: &mut dyn FnMut(Event),
    ) -> Option<Payload> {
        let (entry, rest) = Entry::read(&entries[self.offset..])?;
        let emit = &mut |event| {
            self.heard.note(&event);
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
        match entry.payload {
            Payload::Input(input) => self.game.input(input, emit),
            Payload::Reseed(seed) => self.game.reseed(seed),
            Payload::Checksum(_) => {}
        }
        Some(entry.payload)
    }
}
