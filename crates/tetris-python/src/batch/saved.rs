//! The bytes that episodes are pickled as.
//!
//! First come the episodes, in a layout that never changes. Their other fields are in an appendix,
//! which the oldest pickles lack.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tetris_core::Capacity;

use super::driver::Driver;
use super::episode::Episode;
use super::error::BatchError;
use super::log::{Origin, Reseed};
use super::start::Start;
use super::versus::Match;

/// One episode's part of the appendix.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
struct Appendix<C: Capacity> {
    /// The fields of the [`Origin`] of the episode, and then of the previous one.
    origins: Vec<(u8, Option<Start>, Vec<Reseed>)>,
    /// How many pieces of the start's queue each engine has dealt.
    dealt: Vec<usize>,
    driver: Option<Box<Driver>>,
    versus: Option<Box<Match<C>>>,
}

impl<C: Capacity> Appendix<C> {
    fn of(episode: &Episode<C>) -> Self {
        let origins =
            [&episode.log].into_iter().chain(episode.previous_log.as_deref()).map(|log| {
                let Origin { idle_ticks, start, reseeds } = &log.origin;
                (*idle_ticks, start.as_deref().cloned(), reseeds.clone())
            });
        Self {
            origins: origins.collect(),
            dealt: episode.engines().map(|engine| engine.factory().dealt).collect(),
            driver: episode.driver.clone(),
            versus: episode.versus.clone(),
        }
    }

    fn add_to(self, episode: &mut Episode<C>) {
        (episode.driver, episode.versus) = (self.driver, self.versus);
        let logs = [&mut episode.log].into_iter().chain(episode.previous_log.as_deref_mut());
        for (log, (idle_ticks, start, reseeds)) in logs.zip(self.origins) {
            log.origin = Origin { idle_ticks, start: start.map(Arc::new), reseeds };
        }
        let start = episode.log.origin.start.clone();
        for (engine, dealt) in episode.engines_mut().zip(self.dealt) {
            let supply = engine.factory_mut();
            (supply.start, supply.dealt) = (start.clone(), dealt);
        }
    }
}

pub(super) fn write<C: Capacity>(episodes: &[Episode<C>]) -> Result<Vec<u8>, BatchError> {
    let appendix = Vec::from_iter(episodes.iter().map(Appendix::of));
    postcard::to_allocvec(&(episodes, appendix)).map_err(|_| BatchError::BadState)
}

/// The episodes' legal actions are not stored, and have to be found again.
pub(super) fn read<C: Capacity>(bytes: &[u8]) -> Result<Vec<Episode<C>>, BatchError> {
    let (mut episodes, rest): (Vec<Episode<C>>, _) =
        postcard::take_from_bytes(bytes).map_err(|_| BatchError::BadState)?;
    if !rest.is_empty() {
        let appendix: Vec<Appendix<C>> =
            postcard::from_bytes(rest).map_err(|_| BatchError::BadState)?;
        appendix.into_iter().zip(&mut episodes).for_each(|(part, episode)| part.add_to(episode));
    }
    Ok(episodes)
}
