//! One game at one moment, to go back to or to copy into other games.

use std::slice;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tetris_core::{Capacity, Rules};

use super::episode::Episode;
use super::error::BatchError;
use super::saved;
use super::task::{Actions, Reward, Settings};
use super::timed::Reflexes;

/// The settings that two batches must share for one to play on from the other's state.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SharedSettings {
    actions: Actions,
    has_opponent: bool,
    reflexes: Option<Reflexes>,
    garbage_every: Option<u32>,
    reward: Reward,
    rules: Rules,
    spare_actions: usize,
}

impl SharedSettings {
    pub fn of(settings: &Settings) -> Self {
        let &Settings { actions, reflexes, garbage_every, reward, spare_actions, .. } = settings;
        let (rules, has_opponent) = (settings.rules.clone(), settings.opponent.is_some());
        Self { actions, has_opponent, reflexes, garbage_every, reward, rules, spare_actions }
    }

    /// Fails if `other` differs, and names the first setting that does.
    pub fn check_same(self: &Arc<Self>, other: &Arc<Self>) -> Result<(), BatchError> {
        if Arc::ptr_eq(self, other) {
            return Ok(());
        }
        let differences = [
            (self.rules != other.rules, "other rules"),
            (self.actions != other.actions, "other actions, or another ticks_per_step"),
            (self.has_opponent != other.has_opponent, "another number of players"),
            (self.reflexes != other.reflexes, "other taps or another reaction"),
            (self.garbage_every != other.garbage_every, "another garbage_every"),
            (self.reward != other.reward, "another reward"),
            (self.spare_actions != other.spare_actions, "other spare_actions"),
        ];
        let first = differences.into_iter().find(|&(differs, _)| differs);
        first.map_or(Ok(()), |(_, what)| Err(BatchError::ForeignState(what)))
    }
}

/// One game of a [`Batch`](super::Batch) at one moment, with the record of its episode so far.
#[derive(Debug)]
pub struct State<C: Capacity> {
    pub(super) shared_settings: Arc<SharedSettings>,
    pub(super) episode: Episode<C>,
}

impl<C: Capacity> State<C> {
    /// It takes no longer for a long episode, because the log's inputs are shared and not copied.
    pub(super) fn of(shared_settings: &Arc<SharedSettings>, episode: &mut Episode<C>) -> Self {
        episode.log.inputs.share();
        let previous_log = episode.previous_log.take();
        let state = Self { shared_settings: Arc::clone(shared_settings), episode: episode.clone() };
        episode.previous_log = previous_log;
        state
    }

    pub(super) fn copy_to(&self, episode: &mut Episode<C>) {
        let previous_log = episode.previous_log.take();
        *episode = self.episode.clone();
        episode.previous_log = previous_log;
    }

    /// Serialises the state, for [`restore`](Self::restore).
    pub fn save(&self) -> Result<Vec<u8>, BatchError> {
        let episode = saved::write(slice::from_ref(&self.episode))?;
        postcard::to_allocvec(&(&*self.shared_settings, episode)).map_err(|_| BatchError::BadState)
    }

    /// Reads a state that was saved with the same capacity.
    pub fn restore(bytes: &[u8]) -> Result<Self, BatchError> {
        let (shared_settings, episode): (SharedSettings, &[u8]) =
            postcard::from_bytes(bytes).map_err(|_| BatchError::BadState)?;
        let episode = saved::read(episode)?.pop().ok_or(BatchError::BadState)?;
        Ok(Self { shared_settings: shared_settings.into(), episode })
    }
}
