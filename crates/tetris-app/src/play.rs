//! A game being played in real time.

use std::time::Duration;

use tetris_core::{Button, Event, Game, Input, Mode, SetupError, View};
use tetris_formats::{Recorder, Replay};

use crate::clock::Clock;
use crate::figures::ticks_to_next_second;
use crate::keyboard::Keyboard;
use crate::library::Place;
use crate::{Action, Choice, Feedback, KeyEvent, Motion, Scene, Seat, Settings};

const BEAT: Duration = Duration::from_millis(400);
const BEATS: u32 = 3;

#[derive(Debug)]
pub(crate) struct Play {
    pub choice: Choice,
    /// The file that holds this game as it once stood.
    pub kept_at: Option<Place>,
    /// Why it does not count for the records, if it does not.
    apart: Option<&'static str>,
    game: Recorder,
    clock: Clock,
    /// When the clock will start, during the countdown.
    starts_at: Option<Duration>,
    keyboard: Keyboard,
    feedback: Feedback,
    now: Duration,
}

impl Play {
    pub fn start(choice: Choice, now: Duration) -> Result<Self, SetupError> {
        let is_timed = matches!(choice.mode, Mode::Sprint | Mode::Ultra | Mode::Dig);
        let mut play = Self::resumed(Recorder::start(choice.setup.clone())?, choice, now);
        if !is_timed {
            play.resume(now);
        }
        Ok(play)
    }

    /// Goes on with a game, after a countdown.
    pub fn resumed(mut game: Recorder, choice: Choice, now: Duration) -> Self {
        if game.view().ticks() > 0 {
            Button::ALL.iter().for_each(|&button| game.release(button));
        }
        Self {
            clock: Clock::stopped(choice.setup.rules.tick_rate),
            choice,
            kept_at: None,
            apart: None,
            game,
            starts_at: Some(now + BEAT * BEATS),
            keyboard: Keyboard::default(),
            feedback: Feedback::default(),
            now,
        }
    }

    pub fn taken_over(game: Recorder, choice: Choice, now: Duration) -> Self {
        Self { apart: Some("taken over"), ..Self::resumed(game, choice, now) }
    }

    pub fn view(&self) -> View<'_> {
        self.game.view()
    }

    pub fn is_over(&self) -> bool {
        self.game.is_over()
    }

    pub fn replay(&self) -> Replay {
        let replay = self.choice.labelled(self.game.replay());
        self.apart.into_iter().fold(replay, |replay, why| replay.with_label("apart", why))
    }

    pub fn scene(&self, settings: &Settings) -> Scene<'_> {
        let beats_left = |start: Duration| (start - self.now).div_duration_f32(BEAT).ceil() as u32;
        Scene {
            title: self.choice.title(),
            seats: vec![Seat::new(self.view(), &self.feedback, settings)],
            help: settings.bindings.help(self.view().rules()),
            countdown: self.starts_at.map(beats_left),
            ..Scene::default()
        }
    }

    /// Releases every button too, as their releases may never arrive.
    pub fn pause(&mut self, now: Duration) {
        self.catch_up(now);
        for release in self.keyboard.release_all() {
            self.send(release);
        }
        self.clock.stop();
        self.starts_at = None;
    }

    pub fn resume(&mut self, now: Duration) {
        self.starts_at = None;
        self.clock.start(now);
    }

    pub fn catch_up(&mut self, now: Duration) {
        self.now = self.now.max(now);
        if let Some(start) = self.starts_at.filter(|&start| start <= now) {
            self.resume(start);
        }
        self.feedback.catch_up(now);
        self.game.advance(self.clock.take_ticks(now), &mut |event| {
            if let Event::Locked(_) = event {
                self.keyboard.note_automatic_lock(now);
            }
            self.feedback.note(event, now);
        });
    }

    /// Steers, undoes or redoes.
    pub fn act(&mut self, action: Action, event: KeyEvent) {
        self.catch_up(event.at);
        let input = match action {
            _ if !self.clock.is_running() => None,
            Action::Button(button) => self.keyboard.input(event, button),
            _ if event.motion == Motion::Release => None,
            Action::Undo => Some(Input::Undo),
            Action::Redo => Some(Input::Redo),
            Action::Pause | Action::Restart => None,
        };
        input.into_iter().for_each(|input| self.send(input));
    }

    pub fn send(&mut self, input: Input) {
        self.game.input(input, &mut |event| self.feedback.note(event, self.now));
    }

    /// When the picture will next change.
    pub fn next_change(&self) -> Option<Duration> {
        let view = self.view();
        let ticks = view.ticks_until_change().unwrap_or(u32::MAX).min(ticks_to_next_second(&view));
        let next_beat =
            |start: Duration| (0..BEATS).map(|beat| start - BEAT * beat).rfind(|&at| at > self.now);
        let changes = [
            self.clock.time_after(ticks),
            self.starts_at.and_then(next_beat),
            self.feedback.next_change(),
        ];
        changes.into_iter().flatten().min()
    }
}
