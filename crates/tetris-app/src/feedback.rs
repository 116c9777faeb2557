//! What has just happened in a game, for effects and sounds.

use std::collections::VecDeque;
use std::time::Duration;

use tetris_core::{Event, Outcome, Spin};

/// How long the words for a clear stay up, and so how long any event is remembered.
const BANNER: Duration = Duration::from_millis(1500);
const FLASH: Duration = Duration::from_millis(120);
const MOST_EVENTS: usize = 128;

#[derive(Clone, Debug, Default)]
pub struct Feedback {
    events: VecDeque<(Event, Duration)>,
    now: Duration,
}

impl Feedback {
    pub(crate) fn note(&mut self, event: Event, now: Duration) {
        if event == Event::Rewound {
            self.events.clear();
        } else if self.events.len() == MOST_EVENTS {
            self.events.pop_front();
        }
        self.events.push_back((event, now));
        self.catch_up(now);
    }

    pub(crate) fn catch_up(&mut self, now: Duration) {
        self.now = self.now.max(now);
        self.events.retain(|&(_, at)| self.now < at + BANNER);
    }

    /// Each event with its age, the oldest first.
    pub fn recent(&self) -> impl DoubleEndedIterator<Item = (Event, Duration)> {
        self.events.iter().map(|&(event, at)| (event, self.now - at))
    }

    /// The last lock that cleared or spun, and its age.
    fn last_feat(&self) -> Option<(Outcome, Duration)> {
        self.recent().rev().find_map(|(event, age)| match event {
            Event::Locked(outcome) if outcome.lines > 0 || outcome.spin != Spin::None => {
                Some((outcome, age))
            }
            _ => None,
        })
    }

    /// The rows that have only just cleared, with bit `y` for row `y`.
    pub fn flashing_rows(&self) -> u64 {
        self.last_feat().filter(|&(_, age)| age < FLASH).map_or(0, |(outcome, _)| outcome.row_mask)
    }

    /// A few words on the last clear or spin.
    pub fn banner(&self) -> Vec<String> {
        let Some((outcome, _)) = self.last_feat() else { return Vec::new() };
        let clear = ["", "SINGLE", "DOUBLE", "TRIPLE", "TETRIS"][usize::from(outcome.lines.min(4))];
        let spin = match outcome.spin {
            Spin::None => "",
            Spin::Mini => "MINI T-SPIN",
            _ => "T-SPIN",
        };
        let when = |is_so: bool, words: &str| if is_so { words.to_owned() } else { String::new() };
        let mut lines = vec![
            when(outcome.back_to_back, "BACK-TO-BACK"),
            spin.to_owned(),
            clear.to_owned(),
            when(outcome.combo > 0, &format!("{} COMBO", outcome.combo)),
            when(outcome.perfect_clear, "PERFECT CLEAR"),
        ];
        lines.retain(|line| !line.is_empty());
        lines
    }

    /// When the flash or the banner next ends.
    pub(crate) fn next_change(&self) -> Option<Duration> {
        self.last_feat().map(|(_, age)| self.now - age + if age < FLASH { FLASH } else { BANNER })
    }
}
