//! Finds the poor moves of a replay, in the order in which they were played.

use tetris_formats::Playback;

use crate::play::Coach;
use crate::present::Advice;

/// A search through the moves of one or both players. It plays its own copies of their games, so
/// that it can run ahead of what is shown.
#[derive(Clone, Debug)]
pub(super) struct PoorMoves(Vec<Search>);

#[derive(Clone, Debug)]
struct Search {
    seat: usize,
    coach: Coach,
    playback: Playback,
    /// Set while `playback` stands at the lock of a poor move that has not been reported yet.
    found: Option<Advice>,
}

pub(super) enum Progress {
    Looking,
    /// `lock` is the number of the move's lock in that seat's playback.
    Found {
        seat: usize,
        lock: u64,
        advice: Advice,
    },
    NoMore,
}

impl PoorMoves {
    /// Starts from the piece that is in play in each seat.
    pub fn new<'a>(seats: impl Iterator<Item = &'a Playback>) -> Self {
        let search = |(seat, playback): (usize, &Playback)| {
            let mut playback = playback.clone();
            playback.seek_lock(playback.locks());
            Search { seat, coach: Coach::new(playback.replay()), playback, found: None }
        };
        Self(seats.enumerate().map(search).collect())
    }

    /// Judges at most one move. The search that is furthest behind goes next, so a move is reported
    /// only when no earlier one can still be found.
    pub fn judge_a_move(&mut self) -> Progress {
        let earliest = (0..self.0.len()).min_by_key(|&index| self.0[index].playback.tick());
        let Some(index) = earliest else { return Progress::NoMore };
        let Search { seat, coach, playback, found } = &mut self.0[index];
        if let Some(advice) = found.take() {
            return Progress::Found { seat: *seat, lock: playback.locks(), advice };
        }
        match coach.judge_next(playback) {
            Some(verdict) => *found = verdict,
            None => _ = self.0.remove(index),
        }
        Progress::Looking
    }
}
