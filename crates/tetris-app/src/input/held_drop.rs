//! Tells a held hard-drop key from real presses, in a terminal that reports no key releases.
//!
//! There a held key arrives as one tap, a silence, and then a quick run of taps. The first tap of
//! that run looks just like a second press, so it is held back until it is clear that no run
//! follows.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::key::{Key, KeyEvent, KeyPhase};

/// How long keyboards wait before they start to repeat a key.
const FIRST_REPEAT: RangeInclusive<Duration> =
    Duration::from_millis(200)..=Duration::from_millis(1100);
/// How long a possible first repeat is held back. The slowest keyboards repeat every 100 ms.
const HELD_BACK_FOR: Duration = Duration::from_millis(130);
/// A run of repeats lasts until a silence this long, which allows for a busy machine.
const END_OF_A_RUN: Duration = Duration::from_millis(180);
/// No player presses one key twice within this time.
const QUICKEST_DOUBLE_TAP: Duration = Duration::from_millis(90);
/// Key events this close together arrived in one read, so their timing says nothing about how they
/// were typed.
pub(super) const SAME_READ: Duration = Duration::from_millis(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Verdict {
    Press,
    Repeat,
    Undecided,
}

#[derive(Debug, Default)]
pub(crate) struct HardDropRepeatFilter {
    last_tap: Option<(Key, Duration, Verdict)>,
    held_back: Vec<KeyEvent>,
}

impl HardDropRepeatFilter {
    /// Takes every key event, and returns those to act on now. `drops` says whether this key would
    /// drop a piece.
    pub fn filter(&mut self, event: KeyEvent, drops: bool) -> Vec<KeyEvent> {
        let verdict = self.judge(event);
        self.last_tap = (event.phase == KeyPhase::Tap).then_some((event.key, event.at, verdict));
        match verdict {
            Verdict::Repeat if drops => self.held_back.clear(),
            Verdict::Undecided if drops => self.held_back.push(event),
            // Another key ends any repeating, so the taps before it were real.
            _ => return self.held_back.drain(..).chain([event]).collect(),
        }
        Vec::new()
    }

    /// When to deliver the taps that are held back. If no repeat has followed by then, they were real presses.
    pub fn due_at(&self) -> Option<Duration> {
        self.held_back.last().map(|event| event.at + HELD_BACK_FOR)
    }

    pub fn take_held_back(&mut self) -> Vec<KeyEvent> {
        std::mem::take(&mut self.held_back)
    }

    fn judge(&self, event: KeyEvent) -> Verdict {
        let same_key = self.last_tap.filter(|(key, ..)| *key == event.key);
        let Some((_, at, last)) = same_key.filter(|_| event.phase == KeyPhase::Tap) else {
            return Verdict::Press;
        };
        let gap = event.at.saturating_sub(at);
        let repeats_within = match last {
            Verdict::Press => QUICKEST_DOUBLE_TAP,
            Verdict::Undecided => HELD_BACK_FOR,
            Verdict::Repeat => END_OF_A_RUN,
        };
        match gap {
            _ if gap < SAME_READ => last,
            _ if gap < repeats_within => Verdict::Repeat,
            _ if FIRST_REPEAT.contains(&gap) => Verdict::Undecided,
            _ => Verdict::Press,
        }
    }
}
