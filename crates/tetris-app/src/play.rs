//! A game being played in real time.

use std::time::Duration;

use tetris_core::{Engine, Event, Game, Input, SetupError, View};
use tetris_formats::{Dealer, Practice};

use crate::clock::Clock;
use crate::keyboard::Keyboard;
use crate::{Action, Choice, KeyEvent, Motion};

#[derive(Debug)]
pub struct Play {
    choice: Choice,
    game: Practice<Engine<Dealer>>,
    clock: Clock,
    keyboard: Keyboard,
}

impl Play {
    pub fn start(choice: Choice, now: Duration) -> Result<Self, SetupError> {
        let mut clock = Clock::stopped(choice.setup.rules.tick_rate);
        clock.start(now);
        Ok(Self { game: choice.setup.start()?, choice, clock, keyboard: Keyboard::default() })
    }

    pub fn choice(&self) -> &Choice {
        &self.choice
    }

    pub fn view(&self) -> View<'_> {
        self.game.view()
    }

    pub fn is_over(&self) -> bool {
        self.game.is_over()
    }

    pub fn is_paused(&self) -> bool {
        !self.clock.is_running()
    }

    /// Releases every button too, as their releases may never arrive.
    pub fn pause(&mut self, now: Duration) {
        self.catch_up(now);
        for release in self.keyboard.release_all() {
            self.game.input(release, &mut |_| {});
        }
        if !self.is_over() {
            self.clock.stop();
        }
    }

    pub fn resume(&mut self, now: Duration) {
        self.clock.start(now);
    }

    pub fn catch_up(&mut self, now: Duration) {
        let keyboard = &mut self.keyboard;
        self.game.advance(self.clock.take_ticks(now), &mut |event| {
            if let Event::Locked(_) = event {
                keyboard.note_automatic_lock(now);
            }
        });
    }

    /// Steers, undoes or redoes. Other actions are the front end's.
    pub fn act(&mut self, action: Action, event: KeyEvent) {
        if self.is_paused() {
            return;
        }
        self.catch_up(event.at);
        let input = match action {
            Action::Button(button) => self.keyboard.input(event, button),
            _ if event.motion == Motion::Release => None,
            Action::Undo => Some(Input::Undo),
            Action::Redo => Some(Input::Redo),
            Action::Pause | Action::Restart => None,
        };
        if let Some(input) = input {
            self.game.input(input, &mut |_| {});
        }
    }

    /// When the game or the seconds on its clock will next change.
    pub fn next_change(&self) -> Option<Duration> {
        if self.is_over() {
            return None;
        }
        let view = self.view();
        let next_second = Duration::from_secs(view.time().as_secs() + 1);
        let ticks = view.rules().tick_rate.ticks_in(next_second - Duration::from_nanos(1)) + 1;
        let to_next_second = ticks.saturating_sub(view.ticks()).max(1) as u32;
        self.clock.time_after(view.ticks_until_change().unwrap_or(u32::MAX).min(to_next_second))
    }
}
