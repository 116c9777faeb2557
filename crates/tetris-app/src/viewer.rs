//! Watching a replay in real time.

use std::time::Duration;

use tetris_core::rules::TickRate;
use tetris_formats::{Playback, Replay, ReplayError};

use crate::choice::label;
use crate::coach::{self, Advice};
use crate::figures::ticks_to_next_second;
use crate::play::Play;
use crate::{Choice, Feedback, Key, Scene, Seat, Settings, Timeline};

const SPEEDS: [f64; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const JUMP: Duration = Duration::from_secs(5);
/// At high speed, changes come faster than any screen shows them.
const FRAME: Duration = Duration::from_millis(10);
const MOVES_A_FRAME: usize = 2;

const HELP: &[(&str, &str)] = &[
    ("pause", "Space"),
    ("seek", "Left Right"),
    ("step", ", ."),
    ("speed", "Up Down"),
    ("jump", "0-9 End"),
    ("poor move", "N"),
    ("take over", "T"),
    ("back", "Esc"),
];

#[derive(Debug)]
pub(crate) struct Viewer {
    playback: Playback,
    speed: usize,
    /// The moment and the tick from which it has been playing, unless it is paused.
    since: Option<(Duration, u64)>,
    coaching: Coaching,
    feedback: Feedback,
    now: Duration,
}

#[derive(Debug)]
enum Coaching {
    Off,
    /// A few moves at a time, so that keys still work.
    Looking,
    /// The replay stands just before this move.
    Found(Advice),
    NoMore,
}

impl Viewer {
    pub fn new(replay: Replay, now: Duration) -> Result<Self, ReplayError> {
        Ok(Self {
            playback: Playback::new(replay)?,
            speed: 2,
            since: Some((now, 0)),
            coaching: Coaching::Off,
            feedback: Feedback::default(),
            now,
        })
    }

    pub fn replay(&self) -> &Replay {
        self.playback.replay()
    }

    fn rate(&self) -> TickRate {
        self.playback.replay().setup().rules.tick_rate
    }

    pub fn scene(&self, settings: &Settings) -> Scene<'_> {
        let replay = self.playback.replay();
        let state = match self.since {
            Some(_) => format!("{}x", SPEEDS[self.speed]),
            None if matches!(self.coaching, Coaching::Looking) => "looking".to_owned(),
            None if matches!(self.coaching, Coaching::NoMore) => "no more poor moves".to_owned(),
            None if self.playback.is_at_end() => "end".to_owned(),
            None => "paused".to_owned(),
        };
        let [at, length] =
            [self.playback.tick(), replay.ticks()].map(|ticks| self.rate().duration_of(ticks));
        let by = label(replay, "player").map(|player| format!(" by {player}")).unwrap_or_default();
        let mut seat = Seat::new(self.playback.view(), &self.feedback, settings);
        seat.advice =
            if let Coaching::Found(advice) = &self.coaching { Some(advice) } else { None };
        Scene {
            title: Choice::of(replay).title() + &by,
            seats: vec![seat],
            help: HELP.iter().map(|&(action, keys)| (action, keys.to_owned())).collect(),
            timeline: Some(Timeline { at, length, state, is_playing: self.since.is_some() }),
            ..Scene::default()
        }
    }

    pub fn catch_up(&mut self, now: Duration) {
        self.now = self.now.max(now);
        self.feedback.catch_up(now);
        for _ in 0..MOVES_A_FRAME {
            if let Coaching::Looking = self.coaching {
                self.judge_a_move();
            }
        }
        let Some((then, tick)) = self.since else { return };
        let target =
            tick + self.rate().ticks_in(self.now.saturating_sub(then).mul_f64(SPEEDS[self.speed]));
        self.playback
            .advance(target - self.playback.tick(), &mut |event| self.feedback.note(event, now));
        if self.playback.is_at_end() {
            self.pause();
        }
    }

    fn judge_a_move(&mut self) {
        match coach::judge_next(&mut self.playback) {
            None => self.coaching = Coaching::NoMore,
            Some(None) => {}
            Some(Some(advice)) => {
                self.playback.seek_lock(self.playback.locks() - 1);
                self.coaching = Coaching::Found(advice);
            }
        }
    }

    /// From the start of the piece in play, or of the one after a move that has just been shown.
    fn look_for_a_poor_move(&mut self) {
        self.step_to(
            self.playback.locks() + u64::from(matches!(self.coaching, Coaching::Found(_))),
        );
        self.coaching = Coaching::Looking;
    }

    pub fn next_change(&self) -> Option<Duration> {
        if let Coaching::Looking = self.coaching {
            return Some(self.now);
        }
        let playing =
            self.since.zip(self.playback.ticks_until_change()).map(|((then, tick), ticks)| {
                let due = self.playback.tick()
                    + u64::from(ticks.min(ticks_to_next_second(&self.playback.view())));
                (then + self.rate().duration_of(due - tick).div_f64(SPEEDS[self.speed]))
                    .max(self.now + FRAME)
            });
        playing.into_iter().chain(self.feedback.next_change()).min()
    }

    pub fn pause(&mut self) {
        self.since = None;
    }

    pub fn key(&mut self, key: Key) {
        let (tick, locks, jump) =
            (self.playback.tick(), self.playback.locks(), self.rate().ticks_in(JUMP));
        match key {
            Key::SPACE | Key::Char('p') if self.since.is_some() => self.pause(),
            Key::SPACE | Key::Char('p') => {
                if self.playback.is_at_end() {
                    self.playback.seek_lock(0);
                }
                (self.since, self.coaching) =
                    (Some((self.now, self.playback.tick())), Coaching::Off);
            }
            Key::LEFT | Key::Char('h') => {
                self.go(|playback| playback.seek(tick.saturating_sub(jump)))
            }
            Key::RIGHT | Key::Char('l') => self.go(|playback| playback.seek(tick + jump)),
            Key::Char('n') => self.look_for_a_poor_move(),
            Key::Char(',') => self.step_to(locks.saturating_sub(1)),
            Key::Char('.') => self.step_to(locks + 1),
            Key::UP | Key::Char('+' | '=' | 'k') => self.set_speed(self.speed + 1),
            Key::DOWN | Key::Char('-' | 'j') => self.set_speed(self.speed.saturating_sub(1)),
            Key::Named("Home") | Key::Char('0') => self.go(|playback| playback.seek_lock(0)),
            Key::Named("End") => self.seek_fraction(1.0),
            Key::Char(digit @ '1'..='9') => {
                self.seek_fraction(f64::from(digit as u8 - b'0') / 10.0)
            }
            _ => {}
        }
    }

    pub fn seek_fraction(&mut self, fraction: f64) {
        self.go(|playback| playback.seek((playback.replay().ticks() as f64 * fraction) as u64));
    }

    /// `None` where the game has ended.
    pub fn take_over(&self) -> Option<Play> {
        Play::taken_over(self.playback.take_over(), Choice::of(self.playback.replay()), self.now)
    }

    fn step_to(&mut self, lock: u64) {
        self.pause();
        self.go(|playback| playback.seek_lock(lock));
    }

    fn set_speed(&mut self, speed: usize) {
        self.speed = speed.min(SPEEDS.len() - 1);
        self.go(|_| {});
    }

    fn go(&mut self, seek: impl FnOnce(&mut Playback)) {
        seek(&mut self.playback);
        self.since = self.since.map(|_| (self.now, self.playback.tick()));
        (self.feedback, self.coaching) = (Feedback::default(), Coaching::Off);
    }
}
