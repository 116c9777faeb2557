//! A game's history, piece by piece, from which the live figures and the charts are computed.

use std::time::Duration;

use tetris_core::rules::Goal;
use tetris_core::{Event, Input, Kind, View};
use tetris_formats::Replay;

use crate::Tracked;

/// The game just after one lock.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    pub kind: Kind,
    pub time: Duration,
    /// Presses and taps so far.
    pub keys: u32,
    pub score: u64,
    pub level: u32,
    pub stack_height: u8,
    pub rows_left: u32,
}

/// A snapshot for each placed piece. Snapshots of undone pieces are kept until they are replaced,
/// in case of a redo.
#[derive(Clone, Debug, Default)]
pub struct Track {
    marks: Vec<Mark>,
    keys: u32,
}

impl Track {
    pub(crate) fn of(replay: &Replay) -> Self {
        Tracked::verify(replay).map(|game| game.track).unwrap_or_default()
    }

    pub(crate) fn note_input(&mut self, input: Input) {
        let is_key = matches!(input, Input::Press(_) | Input::Tap(_) | Input::Slide(_));
        self.keys = self.keys.saturating_add(is_key.into());
    }

    /// Records the events of one input or wait. `view` is the game after those events.
    pub(crate) fn note_events(&mut self, events: &[Event], view: &View<'_>) {
        let locks = events.iter().filter_map(|event| match event {
            Event::Locked(lock) => Some(lock.piece.kind()),
            _ => None,
        });
        if let count @ 1.. = locks.clone().count() {
            self.marks.truncate((view.pieces() as usize).saturating_sub(count));
            self.marks.extend(locks.map(|kind| Mark {
                kind,
                time: view.time(),
                keys: self.keys,
                score: view.score(),
                level: view.level(),
                stack_height: view.stack_height(),
                rows_left: rows_left(view),
            }));
        } else if events.contains(&Event::Rewound) {
            self.keys = self.marks(view).last().map_or(0, |mark| mark.keys);
        }
    }

    /// The snapshots of the pieces placed so far in `view`, excluding undone pieces.
    pub(crate) fn marks(&self, view: &View<'_>) -> &[Mark] {
        &self.marks[..self.marks.len().min(view.pieces() as usize)]
    }

    /// The average number of presses and taps per placed piece, including hard drops and holds.
    pub fn keys_per_piece(&self, view: &View<'_>) -> f64 {
        self.marks(view).last().map_or(0.0, |mark| f64::from(mark.keys) / f64::from(view.pieces()))
    }

    /// The pieces that have been placed since the last I.
    pub fn drought(&self, view: &View<'_>) -> usize {
        self.marks(view).iter().rev().take_while(|mark| mark.kind != Kind::I).count()
    }

    pub(crate) fn longest_drought(&self, view: &View<'_>) -> usize {
        self.marks(view).split(|mark| mark.kind == Kind::I).map(<[Mark]>::len).max().unwrap_or(0)
    }

    pub(crate) fn score_at_first_level_up(&self, view: &View<'_>) -> Option<u64> {
        let marks = self.marks(view);
        marks
            .get(marks.partition_point(|mark| mark.level <= view.rules().levels.start))
            .map(|mark| mark.score)
    }

    /// In a race, how many seconds later than `other` this game reached its current number of rows
    /// left. Negative if it is ahead.
    pub(crate) fn seconds_behind(&self, view: &View<'_>, other: &Track) -> Option<f64> {
        let (marks, left) = (self.marks(view), rows_left(view));
        let reached = |marks: &[Mark]| {
            marks.iter().find(|mark| mark.rows_left <= left).map(|mark| mark.time.as_secs_f64())
        };
        Some(reached(marks).filter(|_| view.lines() > 0)? - reached(&other.marks)?)
    }
}

/// The rows that are still to clear in a race.
pub(crate) fn rows_left(view: &View<'_>) -> u32 {
    match view.rules().goal {
        Goal::Lines(goal) => goal.saturating_sub(view.lines()),
        _ => view.cheese_to_come().saturating_add(view.rows_to_dig().into()),
    }
}

/// The share of the lines that were cleared four at once, from 0 to 1.
pub fn tetris_rate(view: &View<'_>) -> f64 {
    let spins = [tetris_core::Spin::None, tetris_core::Spin::Mini, tetris_core::Spin::Full];
    let tetrises: u32 =
        view.tally().map_or(0, |tally| spins.map(|spin| tally.clears(4, spin)).iter().sum());
    4.0 * f64::from(tetrises) / f64::from(view.lines().max(1))
}
