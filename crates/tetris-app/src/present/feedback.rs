//! What has just happened in a game, for effects and sounds.

use std::collections::VecDeque;
use std::fmt;
use std::time::Duration;

use tetris_core::{Event, Kind, Outcome, Spin};

/// How long a clear's banner is shown, which is also how long events are kept.
const BANNER: Duration = Duration::from_millis(1500);
const FLASH: Duration = Duration::from_millis(120);
const MAX_EVENTS: usize = 128;

#[derive(Clone, Debug, Default)]
pub struct Feedback {
    events: VecDeque<(Event, Duration)>,
    now: Duration,
}

impl Feedback {
    pub(crate) fn note(&mut self, event: Event, now: Duration) {
        if event == Event::Rewound {
            self.events.clear();
        } else if self.events.len() == MAX_EVENTS {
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

    /// The last lock that cleared lines or was a spin, and its age.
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

    /// The banner for the last clear or spin, one entry for each line of text.
    pub fn banner(&self) -> Vec<Praise> {
        let Some((lock, _)) = self.last_feat() else { return Vec::new() };
        let lines = [
            lock.back_to_back.then_some(Praise::BackToBack),
            (lock.spin != Spin::None).then_some(Praise::Spin(lock.piece.kind(), lock.spin)),
            (lock.lines > 0).then_some(Praise::Lines(lock.lines)),
            (lock.combo > 0).then_some(Praise::Combo(lock.combo)),
            (lock.surge > 0).then_some(Praise::Surge(lock.surge)),
            lock.perfect_clear.then_some(Praise::PerfectClear),
        ];
        lines.into_iter().flatten().collect()
    }

    /// When the flash or the banner next ends.
    pub(crate) fn next_change(&self) -> Option<Duration> {
        self.last_feat().map(|(_, age)| self.now - age + if age < FLASH { FLASH } else { BANNER })
    }
}

/// One line of a banner. It displays in capitals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Praise {
    BackToBack,
    Spin(Kind, Spin),
    /// A surge attack, with the number of garbage rows that it sends.
    Surge(u16),
    Lines(u8),
    Combo(u16),
    PerfectClear,
}

impl fmt::Display for Praise {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match *self {
            Self::BackToBack => "BACK-TO-BACK",
            Self::Spin(kind, Spin::Mini) => return write!(f, "MINI {kind}-SPIN"),
            Self::Spin(kind, _) => return write!(f, "{kind}-SPIN"),
            Self::Surge(rows) => return write!(f, "SURGE {rows}"),
            Self::Lines(1) => "SINGLE",
            Self::Lines(2) => "DOUBLE",
            Self::Lines(3) => "TRIPLE",
            Self::Lines(4) => "TETRIS",
            Self::Lines(5) => "PENTRIS",
            Self::Lines(lines) => return write!(f, "{lines} LINES"),
            Self::Combo(combo) => return write!(f, "{combo} COMBO"),
            Self::PerfectClear => "PERFECT CLEAR",
        })
    }
}
